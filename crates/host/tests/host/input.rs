//! From one player's events to what the game reads.

use metagine_core::{Control, Cursor, Event, Key, Mouse, Pad, Side, TouchPhase, Vec2, vec2};

use crate::{game::SPINNER, rig::*};

fn stick(side: Side, tilt: Vec2) -> Event {
    Event::Stick { pad: 0, side, tilt }
}

#[test]
fn the_shortest_taps_in_one_tick_after_another_are_a_press_each() {
    let mut rig: Rig = Rig::new(bare());
    rig.keys(&[Key::Space; 3]);
    assert!(rig.game().players[0].firing);
    rig.wait(1);
    assert_eq!((rig.game().players[0].shots, rig.game().players[0].firing), (3, false));
}

#[test]
fn an_action_is_held_until_its_last_control_is_released() {
    let mut rig: Rig = Rig::new(bare());
    let steps = [
        [Event::key(Key::Space, true), Event::key(Key::Period, true)],
        [Event::key(Key::Space, false), Event::pad(3, Pad::South, true)],
        [Event::key(Key::Period, false), Event::Plugged(2, false)],
    ];
    for events in steps {
        rig.send(&events);
        assert_eq!((rig.game().players[0].shots, rig.game().players[0].firing), (1, true));
    }
    rig.send(&[Event::pad(3, Pad::South, false)]);
    assert!(!rig.game().players[0].firing);
}

#[test]
fn losing_the_focus_or_a_gamepad_releases_by_the_next_tick() {
    for (loss, stick_left) in [(Event::Focus(false), Vec2::ZERO), (Event::Plugged(0, false), Vec2::NEG_X)] {
        let mut rig: Rig = Rig::new(bare());
        let trigger = Event::Trigger { pad: 0, side: Side::Right, pull: 1.0 };
        rig.send(&[Event::key(Key::KeyA, true), Event::pad(0, Pad::South, true), stick(Side::Left, Vec2::Y), trigger]);
        let read =
            |rig: &Rig| (rig.game().players[0].firing, rig.game().players[0].stick, rig.game().players[0].trigger);
        assert_eq!(read(&rig), (true, Vec2::Y, 1.0));
        rig.send(&[loss]);
        assert_eq!(read(&rig), (false, stick_left, 0.0));
    }
}

#[test]
fn a_stick_rests_in_its_dead_zone_and_is_1_long_at_full_tilt() {
    let mut rig: Rig = Rig::new(bare());
    let tilts = [vec2(0.14, -0.14), Vec2::NAN, vec2(0.575, 0.0), vec2(0.68, 0.68), vec2(-1.0, 1.0)];
    let expected = [Vec2::ZERO, Vec2::ZERO, vec2(0.5, 0.0), Vec2::ONE.normalize(), vec2(-1.0, 1.0).normalize()];
    for (tilt, expected) in tilts.into_iter().zip(expected) {
        rig.send(&[stick(Side::Left, tilt)]);
        assert!(rig.game().players[0].stick.distance(expected) < 1e-6, "{tilt}");
    }
}

#[test]
fn the_aim_follows_whichever_of_the_pointer_and_the_gamepad_was_used_last() {
    let mut rig: Rig = Rig::new(bare());
    let steps: [(&[Event], _); 5] = [
        (&[], None),
        (&[Event::Pointer(vec2(50.0, 0.0))], Some(Vec2::X)),
        (&[stick(Side::Right, Vec2::NEG_Y), Event::pad(0, Pad::AimUp, true)], Some(Vec2::NEG_Y)),
        (&[stick(Side::Right, Vec2::ZERO), Event::pad(0, Pad::AimUp, false)], None),
        (&[Event::Button { control: Control::Mouse(Mouse::Left), pad: 0, down: true }], Some(Vec2::X)),
    ];
    for (events, aim) in steps {
        rig.send(events);
        assert_eq!(rig.game().players[0].aim, aim, "{events:?}");
    }
}

#[test]
fn the_first_finger_is_the_pointer_and_its_button() {
    let mut rig: Rig = Rig::new(bare());
    let touch = |finger, at, phase| Event::Touch { finger, at, phase };
    rig.send(&[touch(7, vec2(0.0, 30.0), TouchPhase::Down), touch(8, vec2(30.0, 0.0), TouchPhase::Down)]);
    rig.send(&[touch(8, vec2(30.0, 0.0), TouchPhase::Up)]);
    assert_eq!((rig.game().players[0].aim, rig.game().players[0].firing), (Some(Vec2::Y), true));
    rig.send(&[touch(7, vec2(9.0, 0.0), TouchPhase::Up)]);
    let player = rig.game().players[0];
    assert_eq!((player.aim, player.firing, player.shots), (Some(Vec2::X), false, 1));
}

#[test]
fn fractions_of_motion_and_of_the_wheel_add_up_and_what_happens_in_a_menu_is_dropped() {
    let mut rig = Rig::<SPINNER>::new(options());
    let nudge = [Event::Motion(vec2(-0.25, 3.0)), Event::Wheel(0.5), Event::Motion(Vec2::NAN)];
    rig.send(&[Event::Motion(Vec2::splat(99.0)), Event::Wheel(9.0), Event::Typed { letter: 'x', repeat: false }]);
    rig.pad("a");
    for _ in 0..8 {
        rig.send(&nudge);
    }
    assert_eq!(
        (rig.game().players[0].travel, rig.game().players[0].wheel, &*rig.game().text),
        (vec2(-2.0, 24.0), 4, "")
    );
}

#[test]
fn typed_text_arrives_whole_with_its_repeats_and_neither_pauses_nor_rewinds() {
    let mut rig = Rig::<SPINNER>::new(options());
    rig.pad("a.");
    let typed = |letter, repeat| Event::Typed { letter, repeat };
    rig.send(&[Event::key(Key::KeyP, true), typed('p', false), typed('p', true), typed('é', false)]);
    rig.send(&[Event::key(Key::Backspace, true), typed('\u{8}', false)]);
    rig.wait(5);
    assert_eq!(rig.game().text, "ppé\u{8}");
}

#[test]
fn the_cursor_is_hidden_or_captured_only_while_the_game_runs() {
    let mut rig: Rig = Rig::new(options());
    let cursors = ["a", "a", "s"].map(|taps| {
        rig.pad(taps);
        rig.host.cursor()
    });
    assert_eq!(cursors, [Cursor::Shown, Cursor::Hidden, Cursor::Shown]);
    let mut rig = Rig::<SPINNER>::new(options());
    let cursors = ["a.", "s"].map(|taps| {
        rig.pad(taps);
        rig.host.cursor()
    });
    assert_eq!(cursors, [Cursor::Captured, Cursor::Shown]);
}

#[test]
fn a_game_that_has_p_for_an_action_does_not_pause_on_it() {
    let mut rig: Rig = Rig::new(options());
    rig.pad("^^a^^avvva");
    rig.keys(&[Key::KeyP]);
    rig.pad("bbvva");
    rig.keys(&[Key::KeyP]);
    assert!(rig.is_running() && rig.game().players[0].shots == 1);
}
