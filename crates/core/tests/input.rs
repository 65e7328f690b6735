//! From events to what a game reads.

use std::cell::Cell;

use metagine_core::*;

fn bindings(most_players: usize, rebinds: &Rebinds) -> Bindings {
    Bindings::new(Action::ARCADE, most_players, rebinds)
}

fn latch(players: usize) -> Latch {
    let mut latch = Latch::new(bindings(2, &Rebinds::default()));
    latch.set_players(players);
    latch
}

fn bit(action: &str) -> u64 {
    Actions::new(Action::ARCADE).bit(action)
}

fn pad(pad: usize, button: Pad, down: bool) -> Event {
    Event::Button { control: Control::Pad(button), pad, down }
}

fn after(latch: &mut Latch, events: &[Event]) -> Inputs {
    events.iter().for_each(|&event| latch.event(event));
    latch.tick()
}

#[test]
fn an_action_is_pressed_then_held_then_released() {
    let (actions, mut before, seen) = (Actions::new(Action::ARCADE), Inputs::default(), Cell::default());
    let states = [bit("fire"), bit("fire"), 0, 0].map(|held| {
        let now = before.players[0].then(held).into();
        let [input, _] = Input::each(&actions, &now, &std::mem::replace(&mut before, now), &seen);
        [input.pressed("fire"), input.held("fire"), input.released("fire")].map(u8::from)
    });
    assert_eq!(states, [[1, 1, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]]);
}

#[test]
fn an_action_is_held_until_its_last_control_is_released() {
    let (mut latch, held) = (latch(1), Buttons { held: bit("left"), pressed: 0 }.into());
    after(&mut latch, &[Event::key(Key::KeyA, true)]);
    assert_eq!(after(&mut latch, &[Event::key(Key::ArrowLeft, true), Event::key(Key::KeyA, false)]), held);
    assert_eq!(after(&mut latch, &[pad(3, Pad::Left, true), Event::key(Key::ArrowLeft, false)]), held);
    assert_eq!(after(&mut latch, &[Event::Stick(3, vec2(0.01, 0.0))]), held);
    assert_eq!(after(&mut latch, &[pad(3, Pad::Left, false)]), Inputs::default());
}

#[test]
fn losing_focus_or_a_gamepad_releases_by_the_next_tick() {
    let all = [Event::key(Key::KeyW, true), pad(0, Pad::South, true), Event::Stick(0, Vec2::X)];
    for (loss, left) in [(Event::Focus(false), 0), (Event::Plugged(0, false), bit("up"))] {
        let mut latch = latch(1);
        assert_eq!(after(&mut latch, &all).players[0].held, bit("up") | bit("fire") | bit("right"));
        assert_eq!(after(&mut latch, &[loss]), Buttons { held: left, pressed: 0 }.into());
    }
}

#[test]
fn two_players_have_their_own_keys_and_gamepads_and_one_player_has_all() {
    let events = [
        Event::key(Key::KeyA, true),
        Event::key(Key::ArrowUp, true),
        pad(0, Pad::East, true),
        pad(1, Pad::South, true),
    ];
    let (first, second) = (bit("left") | bit("alt"), bit("up") | bit("fire"));
    assert_eq!(after(&mut latch(2), &events).players.map(|it| it.held), [first, second]);
    assert_eq!(after(&mut latch(1), &events).players.map(|it| it.held), [first | second, 0]);
}

#[test]
fn a_stick_rests_in_its_dead_zone_and_does_not_chatter_at_its_threshold() {
    let mut latch = latch(1);
    assert_eq!(after(&mut latch, &[Event::Stick(0, vec2(0.14, -0.14))]), Inputs::default());
    assert_eq!(after(&mut latch, &[Event::Stick(0, Vec2::NAN)]), Inputs::default());
    let presses = [0.49, 0.51, 0.49, 0.51, 0.3, 0.6]
        .map(|x| after(&mut latch, &[Event::Stick(0, vec2(x, 0.0))]).players[0].pressed.count_ones());
    assert_eq!(presses, [0, 1, 0, 0, 0, 1]);
    let (actions, now, seen) = (Actions::new(Action::ARCADE), latch.tick(), Cell::default());
    assert_eq!(Input::each(&actions, &now, &now, &seen)[0].stick(), vec2(0.5, 0.0));
}

#[test]
fn taking_the_last_key_of_another_action_swaps_the_two() {
    let mut rebinds = Rebinds::default();
    bindings(2, &rebinds).rebind(0, 0, Control::Key(Key::ArrowUp), &mut rebinds);
    let bindings = bindings(2, &rebinds);
    assert_eq!(bindings.controls(0, 0), [Control::Key(Key::ArrowUp), Control::Pad(Pad::Left)]);
    assert_eq!(bindings.bits(1, Control::Key(Key::KeyA)), bit("up"));
}

#[test]
fn no_rebinding_leaves_an_action_without_controls_or_a_control_with_two_actions() {
    let keys = [Key::KeyA, Key::KeyW, Key::Space, Key::KeyZ, Key::Period, Key::ArrowUp, Key::KeyJ].map(Control::Key);
    let controls = [&keys[..], &[Pad::South, Pad::Left, Pad::West].map(Control::Pad)].concat();
    let (mut rng, mut rebinds) = (Rng::new(1), Rebinds::default());
    for _ in 0..500 {
        let (player, action, &control) = (rng.int(0..2) as usize, rng.int(0..7) as usize, rng.pick(&controls).unwrap());
        bindings(2, &rebinds).rebind(player, action, control, &mut rebinds);
        let bound = bindings(2, &rebinds);
        assert_eq!(bound.bits(player, control), 1 << action);
        assert!(keys.iter().all(|&key| bound.bits(0, key).count_ones() + bound.bits(1, key).count_ones() <= 1));
        for list in (0..14).map(|slot| bound.controls(slot / 7, slot % 7)) {
            assert!(list.iter().any(|it| it.is_pad()) && list.iter().any(|it| !it.is_pad()), "{list:?}");
        }
    }
}

#[test]
fn controls_have_short_names() {
    let keys = [Key::KeyW, Key::Digit1, Key::ControlRight, Key::NumpadEnter, Key::ArrowLeft].map(Control::Key);
    assert_eq!(keys.map(|it| it.to_string()), ["W", "1", "R CTRL", "NUM ENTER", "←"]);
    assert_eq!(Control::Pad(Pad::LeftTrigger).to_string(), "L TRIGGER");
}
