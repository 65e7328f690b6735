//! Bindings, and what a game reads of its input.

use metagine_core::*;

fn bindings(most_players: usize, rebinds: &Rebinds) -> Bindings {
    Bindings::new(Action::ARCADE, most_players, rebinds)
}

fn bit(action: &str) -> u64 {
    Actions::new(Action::ARCADE).bit(action)
}

/// What `read` gives in each tick of `script`. Its ticks are apart by spaces, each is the actions that are held joined
/// by `+`, and `*N` repeats one.
fn in_each_tick<T>(script: &str, read: impl Fn(Input) -> T) -> Vec<T> {
    let actions = Actions::new(Action::ARCADE);
    let mut state = InputState::new(1, 1);
    let mut results = Vec::new();
    for word in script.split(' ') {
        let (held, ticks) = word.split_once('*').map_or((word, 1), |(held, ticks)| (held, ticks.parse().unwrap()));
        for _ in 0..ticks {
            let mut inputs = state.inputs();
            inputs[0].hold(held.split('+').filter(|name| *name != "-").map(bit).sum());
            state.advance(&inputs);
            results.push(read(state.player(&actions, 0)));
        }
    }
    results
}

fn ticks_in_which(script: &str, read: impl Fn(Input) -> bool) -> Vec<usize> {
    in_each_tick(script, read).into_iter().enumerate().filter(|(_, is_true)| *is_true).map(|(tick, _)| tick).collect()
}

#[test]
fn an_action_is_pressed_then_held_then_released() {
    let read = |input: Input| [input.pressed("fire"), input.held("fire"), input.released("fire")].map(u8::from);
    assert_eq!(in_each_tick("fire*2 -*2", read), [[1, 1, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]]);
}

#[test]
fn the_same_input_again_is_nothing_new() {
    let actions = Actions::new(Action::ARCADE);
    let mut state = InputState::new(1, 1);
    let mut inputs = state.inputs();
    inputs[0].hold(bit("fire"));
    inputs[0].add_motion([i16::MIN, 3]);
    inputs[0].turn_wheel(-2);
    inputs[0].type_char('é');
    let events = [(); 2].map(|()| {
        state.advance(&inputs);
        let input = state.player(&actions, 0);
        (input.pressed("fire"), input.motion(), input.wheel(), input.typed())
    });
    assert_eq!(events, [(true, vec2(-32768.0, 3.0), -2, Some('é')), (false, Vec2::ZERO, 0, None)]);
}

#[test]
fn a_press_is_remembered_for_some_ticks_or_until_it_is_used() {
    assert_eq!(ticks_in_which("- fire*6", |input| input.pressed_within("fire", 3)), [1, 2, 3]);
    assert_eq!(ticks_in_which("fire", |input| input.pressed_within("fire", 0)), []);
    let jumps_on_landing = |input: Input| input.held("down") && input.use_press("fire", 4);
    assert_eq!(ticks_in_which("fire -*2 down*5", jumps_on_landing), [3]);
    assert_eq!(ticks_in_which("fire -*3 down*5", jumps_on_landing), []);
}

#[test]
fn a_quarter_circle_counts_once_when_it_is_made_in_order_and_in_time() {
    let fireball =
        |script| ticks_in_which(script, |input| input.sequence(&["down", "down+right", "right", "fire"], 12));
    assert_eq!(fireball("down down+right right right+fire*9"), [3]);
    assert_eq!(fireball("down down+right right+fire"), [2]);
    assert_eq!(fireball("down down+right right - fire"), [4]);
    assert_eq!(fireball("down*200 down+right right fire"), [202]);
    assert_eq!(fireball("down down+right right fire - fire - fire"), [3]);
    assert_eq!(fireball("down down+right right fire down down+right right fire"), [3, 7]);
    for fumbled in
        ["down right fire", "right down+right down fire", "down+right*3 fire", "down down+right right*11 fire"]
    {
        assert_eq!(fireball(fumbled), [], "{fumbled}");
    }
}

#[test]
fn a_double_tap_needs_two_quick_presses() {
    let dash = |script| ticks_in_which(script, |input| input.sequence(&["right", "right"], 10));
    assert_eq!(dash("right*2 -*2 right*5"), [4]);
    assert_eq!(dash("right - right - right - right"), [2, 6]);
    assert_eq!((dash("right*9"), dash("right*30 - right"), dash("right right+fire")), (vec![], vec![], vec![]));
}

#[test]
fn a_full_tilt_is_1_long_and_within_half_a_degree_however_the_stick_got_there() {
    let mut tilt = Tilt::REST;
    for step in 0..36_000 {
        let direction = math::direction((step as f32 / 100.0).to_radians());
        tilt = tilt.follow(direction);
        assert!((tilt.vector().length() - 1.0).abs() < 1e-6);
        assert!(tilt.vector().distance(direction) < 0.5_f32.to_radians(), "{step}");
    }
    assert_eq!(Tilt([1, 0]).follow(vec2(0.001, 0.0)).follow(Vec2::ZERO), Tilt::REST);
}

#[test]
fn the_third_and_fourth_players_have_keys_unless_the_game_has_taken_them() {
    let actions = [Action::LEFT, Action::new("kick", &[Key::KeyJ])];
    let bindings = Bindings::new(&actions, 8, &Rebinds::default());
    assert_eq!(bindings.controls(2, 0), [Control::Pad(Pad::Left)]);
    assert_eq!(bindings.controls(3, 0), [Control::Key(Key::Numpad4), Control::Pad(Pad::Left)]);
    assert!(!Bindings::new(Action::ARCADE, 2, &Rebinds::default()).uses(Control::Key(Key::KeyJ)));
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
