//! Every kind of input, from the bot into a replay and out again.

use metagine_core::{Action, Actions, Input, Key, Rng, Tilt, Vec2, math, vec2};
use metagine_sim::*;

use crate::{dice::*, game};

fn describe(input: &Input) -> String {
    let buttons = (input.is_present(), input.dropped_in(), input.held("fire"), input.pressed("fire"));
    let pad = (input.stick(), input.right_stick(), input.left_trigger(), input.right_trigger());
    let desk = (input.mouse(), input.is_pointing(), input.motion(), input.wheel(), input.typed());
    format!("{buttons:?} {pad:?} {desk:?}")
}

game!(Diary { lines: Vec<String> }, |game, tick| game.lines = tick.players.iter().map(describe).collect(),
    const PLAYERS: usize = 8;
    const DROP_IN: bool = true;
);

#[test]
fn all_that_eight_players_do_is_the_same_in_every_tick_of_the_replay() {
    let mut timeline = Timeline::new(run::<Diary>(), Label::default(), true);
    let mut rng = Rng::new(1);
    let mut diary = Vec::new();
    for _ in 0..2500 {
        let mut inputs = timeline.run().inputs();
        for (player, input) in inputs.iter_mut().enumerate() {
            // Some are restless and some are not, so that there are both runs and changes.
            let mut sometimes = || rng.chance(1.0 / (1 << player) as f32).then(|| rng.bits());
            input.present = sometimes().map_or(input.present, |bits| bits & 1 == 1);
            input.pointing = sometimes().map_or(input.pointing, |bits| bits & 1 == 1);
            input.hold(sometimes().map_or(input.held, |bits| u64::from(bits) << 28 | u64::from(bits)));
            input.press(sometimes().map_or(0, u64::from));
            input.sticks =
                input.sticks.map(|old| sometimes().map_or(old, |bits| Tilt([bits as i8, (bits >> 8) as i8])));
            input.triggers = input.triggers.map(|old| sometimes().map_or(old, |bits| bits as u8));
            input.pointer = input.pointer.map(|old| sometimes().map_or(old, |bits| bits as i16));
            input.add_motion([(); 2].map(|()| sometimes().unwrap_or(0) as i16));
            input.turn_wheel(sometimes().unwrap_or(0) as i16);
            if let Some(letter) = sometimes().and_then(|bits| char::from_u32(bits % 0x11_0000)) {
                input.type_char(letter);
            }
        }
        timeline.step(inputs);
        diary.push(timeline.run().game().lines.clone());
    }
    let replay = Replay::from_bytes(&timeline.replay().to_bytes().unwrap()).unwrap();
    let mut again = Timeline::<Diary>::open(assets("6", "()"), "", replay, false).unwrap();
    for lines in diary {
        assert!(again.play_on().unwrap() && again.run().game().lines == lines, "{}", again.run().ticks());
    }
}

#[test]
fn the_bot_has_all_that_a_player_has_and_knows_the_tick() {
    let mut run = run::<Diary>();
    run.play(3, |bot| {
        if bot.count == 2 && bot.player == 1 {
            bot.hold("fire");
            bot.stick(Vec2::X);
            bot.right_stick(vec2(0.0, -0.5));
            bot.left_trigger(0.25);
            bot.right_trigger(1.0);
            bot.mouse(vec2(3.5, 4.0));
            bot.motion(vec2(-2.0, 0.0));
            bot.wheel(1);
            bot.type_char('x');
            bot.drop_in(5);
        }
    });
    let lines = &run.game().lines;
    let expected = "(true, false, true, true) (Vec2(1.0, 0.0), Vec2(0.0, -0.5), 0.25, 1.0) \
        (Vec2(3.0, 4.0), true, Vec2(-2.0, 0.0), 1, Some('x'))";
    assert!(lines[1] == expected && lines[5].starts_with("(true, true"), "{lines:?}");
    run.check_determinism(700).unwrap();
}

#[test]
fn the_aim_is_the_right_stick_or_else_the_way_to_the_pointer() {
    game!(Gunner { aim: Option<Vec2> }, |game, tick| game.aim = tick.input.aim(vec2(10.0, 10.0)));
    let mut run = Run::<Gunner>::new(assets("6", "()"), Start::default()).unwrap();
    let scripts: [fn(&mut Bot); 5] =
        [|_| (), |bot| bot.mouse(vec2(10.0, 90.0)), |_| (), |bot| bot.right_stick(vec2(-0.3, 0.0)), |_| ()];
    let aims = scripts.map(|script| {
        run.play(1, script);
        run.game().aim
    });
    assert_eq!(aims, [None, Some(Vec2::Y), Some(Vec2::Y), Some(Vec2::NEG_X), None]);
}

#[test]
fn an_hour_of_two_sticks_that_never_rest_is_under_300_kb() {
    game!(Drifter { pos: Vec2 }, |game, tick| game.pos += tick.input.stick() + tick.input.right_stick());
    let mut timeline =
        Timeline::new(Run::<Drifter>::new(assets("6", "()"), Start::default()).unwrap(), Label::default(), false);
    let mut rng = Rng::new(1);
    // Each thumb swings to a new direction about twice a second, and the stick's sensor is noisy.
    let (mut angles, mut goals) = ([0.0; 2], [0.0; 2]);
    let memory = allocation_counter::measure(|| {
        for _ in 0..216_000 {
            let mut inputs = timeline.run().inputs();
            for side in 0..2 {
                goals[side] += if rng.chance(1.0 / 30.0) { rng.float(-2.0..2.0) } else { 0.0 };
                angles[side] += (goals[side] - angles[side]) * 0.15;
                let tilt = math::direction(angles[side] + rng.float(-0.004..0.004));
                inputs[0].sticks[side] = inputs[0].sticks[side].follow(tilt);
            }
            timeline.step(inputs);
        }
    });
    let bytes = timeline.replay().to_bytes().unwrap().len();
    println!("{bytes} bytes in the file, and {} in memory", memory.bytes_max);
    assert!(bytes < 300_000 && memory.bytes_max < 2 << 20);
}

#[test]
fn keys_aim_in_a_game_that_has_actions_for_that() {
    game!(Gunner { aim: Option<Vec2> }, |game, tick| game.aim = tick.input.aim(Vec2::ZERO),
        const ACTIONS: &[Action] = &[Action::new("aim_left", &[Key::KeyJ]), Action::new("aim_down", &[Key::KeyK])];
    );
    let mut run = Run::<Gunner>::new(assets("6", "()"), Start::default()).unwrap();
    run.hold(&["aim_left"], 1);
    assert_eq!(run.game().aim, Some(Vec2::NEG_X));
    run.hold(&["aim_down"], 1);
    assert_eq!(run.game().aim, Some(Vec2::Y));
}

#[test]
fn a_player_whom_the_bot_takes_out_drops_out_once() {
    let mut run = run::<Diary>();
    let seen = [(); 2].map(|()| {
        run.play(1, |bot| bot.drop_out(1));
        let dropped_out = run.input_state().player(&Actions::new(Diary::ACTIONS), 1).dropped_out();
        (run.inputs()[1].present, dropped_out)
    });
    assert_eq!(seen, [(false, true), (false, false)]);
}
