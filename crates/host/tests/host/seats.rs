//! Who gets which seat.

use metagine_core::{Device, Event, Key, Pad, Side, Vec2};
use metagine_host::Options;
use metagine_shell::SeatView;

use crate::{game::DROP_IN, rig::*};

fn shots<const HAS: u8>(rig: &Rig<HAS>, players: usize) -> Vec<u32> {
    rig.game().players[..players].iter().map(|player| player.shots).collect()
}

fn present<const HAS: u8>(rig: &Rig<HAS>) -> Vec<usize> {
    (0..8).filter(|&player| rig.game().players[player].present).collect()
}

#[test]
fn eight_players_join_in_the_order_in_which_they_press_on_any_mix_of_gamepads_and_keys() {
    let mut rig: Rig = Rig::new(options());
    rig.pad("vvv<^^^a");
    let pads = [4, 0, 9, 2];
    for (pad, key) in pads.into_iter().zip([Key::KeyJ, Key::ArrowLeft, Key::Numpad0, Key::KeyD]) {
        rig.wait(100);
        assert!(rig.host.timeline().is_none());
        rig.tap(pad, Pad::North);
        rig.keys(&[Key::KeyQ, key, key]);
    }
    assert_eq!(rig.host.view().seats[..2], [Device::Pad(4), Device::Keys(2)].map(SeatView::Taken));
    rig.wait(50);
    for (number, (pad, key)) in pads.into_iter().zip([Key::KeyU, Key::Period, Key::Numpad0, Key::Space]).enumerate() {
        for _ in 0..=number {
            rig.tap(pad, Pad::South);
            rig.keys(&[key, key]);
        }
    }
    assert_eq!(shots(&rig, 8), [1, 2, 2, 4, 3, 6, 4, 8]);
    assert!(rig.host.rumble(2) > 0.0 && rig.host.rumble(4) == 0.0);

    // The next game keeps the seats.
    rig.pad("x.sa");
    rig.tap(9, Pad::South);
    assert_eq!((shots(&rig, 8), rig.host.view().scores.table("mission")[0].players), (vec![0, 0, 0, 0, 1, 0, 0, 0], 8));
}

#[test]
fn the_wait_for_players_can_be_left() {
    let mut rig: Rig = Rig::new(Options { players: 2, ..options() });
    rig.pad("ab.vvv<^^^a");
    assert!(rig.is_running() && present(&rig) == [0]);
}

#[test]
fn start_begins_without_the_others_who_can_sit_down_later() {
    let mut rig: Rig = Rig::new(Options { players: 3, ..options() });
    rig.pad("as.");
    assert!(rig.host.timeline().is_none());
    rig.pad("s");
    rig.keys(&[Key::Space]);
    assert_eq!((present(&rig), shots(&rig, 3)), (vec![0, 1, 2], vec![0, 1, 0]));

    let mut rig = Rig::<DROP_IN>::new(Options { players: 3, ..options() });
    rig.pad("aas.");
    assert_eq!(present(&rig), [0]);
}

#[test]
fn with_no_cabinet_two_players_have_their_own_keys_and_gamepads_and_one_has_all() {
    let fire = |players| {
        let mut rig: Rig = Rig::new(Options { players, ..bare() });
        rig.keys(&[Key::Period, Key::Period, Key::Space]);
        rig.tap(1, Pad::South);
        rig.tap(0, Pad::South);
        shots(&rig, 4)
    };
    assert_eq!([1, 2, 4].map(fire), [[5, 0, 0, 0], [2, 3, 0, 0], [1, 2, 1, 1]]);
}

#[test]
fn a_gamepad_that_comes_back_has_its_seat_and_another_can_stand_in_for_it() {
    let mut rig: Rig = Rig::new(Options { players: 3, ..bare() });
    for pad in [0, 1, 2] {
        rig.tap(pad, Pad::South);
    }
    rig.send(&[Event::Plugged(0, false), Event::Plugged(2, false), Event::Plugged(2, true)]);
    rig.tap(2, Pad::South);
    assert_eq!(shots(&rig, 3), [1, 1, 2]);
    rig.tap(4, Pad::South);
    rig.send(&[Event::Stick { pad: 4, side: Side::Left, tilt: Vec2::Y }]);
    assert_eq!((shots(&rig, 3), rig.game().players[0].stick), (vec![2, 1, 2], Vec2::Y));
}

#[test]
fn a_gamepad_that_nobody_holds_neither_pauses_nor_rumbles() {
    let mut rig: Rig = Rig::new(Options { players: 2, ..options() });
    rig.pad("aa");
    rig.keys(&[Key::Space]);
    rig.wait(50);
    rig.send(&[Event::Plugged(1, false)]);
    assert!(rig.is_running());

    let mut alone: Rig = Rig::new(bare());
    alone.pad("a");
    assert_eq!([0, 1].map(|pad| alone.host.rumble(pad)), [0.5, 0.0]);
    alone.keys(&[Key::Space]);
    assert_eq!(alone.host.rumble(0), 0.0);
}

#[test]
fn players_drop_in_by_a_button_and_out_by_the_menu_the_game_or_their_cable() {
    let mut rig = Rig::<DROP_IN>::new(Options { record: Some("out/run.replay".into()), ..options() });
    rig.keys(&[Key::Space, Key::KeyD]);
    rig.send(&[Event::key(Key::ArrowLeft, true)]);
    assert_eq!((present(&rig), rig.game().players[0].stick), (vec![0], Vec2::NEG_X));
    rig.tap(0, Pad::Start);
    rig.tap(1, Pad::South);
    rig.keys(&[Key::Period]);
    assert!(rig.is_running() && present(&rig) == [0, 1, 2, 3] && shots(&rig, 4) == [0, 0, 1, 1]);

    rig.pad("svvvva.");
    assert_eq!(present(&rig), [0, 1, 2]);
    rig.tap(0, Pad::Select);
    rig.send(&[Event::Plugged(1, false)]);
    rig.keys(&[Key::Escape, Key::KeyA]);
    assert_eq!(present(&rig), [0]);
    rig.tap(5, Pad::South);
    rig.send(&[Event::Plugged(1, true)]);
    assert!(present(&rig) == [0, 1, 2] && rig.game().players[2].arrivals == 2);

    let game = rig.game().clone();
    assert_eq!(*verify::<DROP_IN>(&files_in(&rig.quit(), "out")[0]).run().game(), game);
}

#[test]
fn the_last_player_cannot_drop_out_and_can_go_on_with_other_controls() {
    let mut rig = Rig::<DROP_IN>::new(bare());
    rig.tap(0, Pad::Select);
    rig.send(&[Event::Plugged(0, false)]);
    rig.keys(&[Key::Space]);
    assert_eq!((present(&rig), shots(&rig, 2)), (vec![0], vec![1, 0]));
}

#[test]
fn someone_who_plays_with_the_arrows_keeps_them_and_their_fire_key_unless_they_steer_with_their_own() {
    let mut rig = Rig::<DROP_IN>::new(options());
    rig.keys(&[Key::Enter, Key::Period, Key::ArrowLeft, Key::Space]);
    rig.tap(0, Pad::South);
    rig.keys(&[Key::Period, Key::ArrowRight]);
    assert_eq!((present(&rig), shots(&rig, 1), rig.game().players[0].stick), (vec![0, 1], vec![3], Vec2::X));
    rig.keys(&[Key::KeyA, Key::Period, Key::ArrowLeft]);
    assert_eq!([0, 2].map(|player| rig.game().players[player].stick), [Vec2::ZERO, Vec2::NEG_X]);
}

#[test]
fn a_new_gamepad_goes_to_the_player_who_has_lost_one_even_if_they_have_keys_too() {
    let mut rig: Rig = Rig::new(Options { players: 2, ..bare() });
    rig.tap(0, Pad::North);
    rig.tap(1, Pad::North);
    rig.keys(&[Key::ArrowLeft]);
    rig.send(&[Event::Plugged(1, false)]);
    rig.tap(2, Pad::South);
    assert_eq!(shots(&rig, 2), [0, 1]);
}

#[test]
fn going_back_to_before_the_game_dismissed_a_player_seats_them_again() {
    let mut rig = Rig::<DROP_IN>::new(bare());
    rig.keys(&[Key::Space]);
    rig.tap(0, Pad::South);
    rig.keys(&[Key::F5]);
    rig.tap(0, Pad::Select);
    rig.wait(2);
    assert_eq!(present(&rig), [0]);
    rig.keys(&[Key::F9]);
    rig.wait(2);
    assert_eq!(present(&rig), [0, 1]);
}

#[test]
fn a_game_does_not_begin_with_a_gamepad_that_is_unplugged_or_run_without_the_focus() {
    let mut rig: Rig = Rig::new(Options { players: 2, ..options() });
    rig.pad("aa");
    rig.keys(&[Key::Space]);
    rig.send(&[Event::Plugged(0, false)]);
    rig.wait(100);
    assert_eq!(rig.host.view().seats[0], SeatView::Waiting);
    rig.tap(1, Pad::South);
    rig.send(&[Event::Focus(false)]);
    rig.wait(100);
    assert!(rig.host.shell().unwrap().is_paused());
}

#[test]
fn the_tenth_button_of_an_encoder_pauses_and_goes_on() {
    let mut rig: Rig = Rig::new(options());
    rig.pad("a");
    for is_running in [false, true] {
        rig.tap(0, Pad::Button(9));
        assert_eq!(rig.is_running(), is_running);
    }
}
