use metagine_collision::Wrap;
use metagine_core::{AssetFile, Rng, Vec2, math, vec2};
use metagine_draw::Cues;
use metagine_entity::{Id, Playhead};

use crate::{crowds::Scene, stage::assert_near};

const START: Vec2 = vec2(240.0, 100.0);

/// An entity that runs the file `script`.
struct Show {
    scene: Scene<u8>,
    boss: Id,
    playhead: Playhead,
    tick: u32,
    /// Each of the game's steps so far, with its tick.
    done: Vec<(u32, u32)>,
}

impl Show {
    fn new(script: &str, more: &[(&str, &str)]) -> Self {
        let mut scene = Scene::with_data(&[&[("script", script), ("orb", "(edge: Free)")], more].concat());
        let boss = scene.world.spawn(metagine_entity::Entity::new("dot", START, ()));
        Self { scene, boss, playhead: Playhead::new("script"), tick: 0, done: Vec::new() }
    }

    fn run(&mut self, ticks: u32) {
        self.run_holding(ticks, None);
    }

    fn run_holding(&mut self, ticks: u32, held: Option<u32>) {
        for _ in 0..ticks {
            let Scene { assets, world, crowd } = &mut self.scene;
            while let Some(step) = self.playhead.next_firing(world, self.boss, crowd, assets) {
                self.done.push((self.tick, step));
                if held == Some(step) {
                    self.playhead.hold();
                }
            }
            self.scene.run(1);
            self.tick += 1;
        }
    }

    fn pos(&self) -> Vec2 {
        self.scene.world[self.boss].pos
    }

    fn degrees(&self) -> Vec<i32> {
        self.scene.members().iter().map(|orb| (orb.heading.to_degrees().round() as i32).rem_euclid(360)).collect()
    }
}

/// Some steps by chance, as text, with the ticks of their `Do`s and their length. It keeps a plain list of events.
fn random_steps(rng: &mut Rng, depth: u32, next_number: &mut u32) -> (String, Vec<(u32, u32)>, u32) {
    let mut text = String::new();
    let mut events = Vec::new();
    let mut length = 0;
    for _ in 0..rng.int(0..5) {
        match rng.int(0..if depth == 0 { 2 } else { 4 }) {
            0 => {
                let ticks = rng.int(0..4) as u32;
                text += &format!("Wait({ticks}),");
                length += ticks;
            }
            1 => {
                *next_number += 1;
                text += &format!("Do({next_number}),");
                events.push((length, *next_number));
            }
            2 => {
                let times = rng.int(0..4);
                let (inner, inner_events, inner_length) = random_steps(rng, depth - 1, next_number);
                text += &format!("Repeat(times: {times}, steps: {inner}),");
                for _ in 0..times {
                    events.extend(inner_events.iter().map(|(tick, number)| (length + tick, *number)));
                    length += inner_length;
                }
            }
            _ => {
                let branches = [(); 2].map(|()| random_steps(rng, depth - 1, next_number));
                text += &format!("Parallel([{}, {}]),", branches[0].0, branches[1].0);
                events.extend(
                    branches.iter().flat_map(|branch| &branch.1).map(|(tick, number)| (length + tick, *number)),
                );
                length += branches[0].2.max(branches[1].2);
            }
        }
    }
    (format!("[{text}]"), events, length)
}

#[test]
fn any_script_does_its_steps_at_their_ticks_and_in_order_across_snapshots() {
    let mut total = 0;
    for seed in 0..150 {
        let (text, mut expected, length) = random_steps(&mut Rng::new(seed), 3, &mut 0);
        expected.sort_by_key(|(tick, _)| *tick);
        let mut show = Show::new(&text, &[]);
        for _ in 0..=length {
            assert!(!show.playhead.is_done());
            show.playhead = postcard::from_bytes(&postcard::to_stdvec(&show.playhead).unwrap()).unwrap();
            show.run(1);
        }
        assert!(show.playhead.is_done(), "{text}");
        assert_eq!(show.done, expected, "{text}");
        total += expected.len();
    }
    assert!(total > 500, "{total}");
}

#[test]
fn rings_fans_spirals_and_aimed_shots_leave_at_their_angles() {
    for (script, expected) in [
        (r#"[Fire(kind: "orb", speed: 1)]"#, vec![90]),
        (r#"[Fire(kind: "orb", pattern: Ring(4), turn: 10, speed: 1)]"#, vec![100, 190, 280, 10]),
        (r#"[Fire(kind: "orb", pattern: Fan(3, 15), aim: Angle(0), speed: 1)]"#, vec![345, 0, 15]),
        (r#"[Fire(kind: "orb", pattern: Fan(2, 20), aim: At(1), speed: 0)]"#, vec![125, 145]),
        (r#"[Fire(kind: "orb", aim: At(2), speed: 1)]"#, vec![90]),
        (r#"[Forever(turn: 7, steps: [Fire(kind: "orb", speed: 1), Wait(3)])]"#, vec![90, 97, 104, 111]),
        (
            r#"[Repeat(times: 2, turn: 90, steps: [Repeat(times: 2, turn: -5, steps: [Fire(kind: "orb", speed: 1)])])]"#,
            vec![90, 85, 180, 175],
        ),
    ] {
        let mut show = Show::new(script, &[]);
        show.scene.ship(START + vec2(-50.0, 50.0));
        show.run(10);
        assert_eq!(show.degrees(), expected, "{script}");
    }
}

#[test]
fn shots_start_where_they_are_told_with_the_data_of_their_kind() {
    let script = r#"[Fire(kind: "bat", pattern: Fan(2, 0), speed: 1, faster: 0.5, offset: (10, 0), radius: 20)]"#;
    let mut show = Show::new(script, &[("bat", "(data: 3)")]);
    show.run(2);
    let found = show.scene.members().into_iter().map(|bat| (bat.pos - START, bat.data));
    assert!(found.eq([(vec2(10.0, 22.0), 3), (vec2(10.0, 23.0), 3)]));
}

#[test]
fn a_bullet_runs_its_own_script_and_hands_its_data_on() {
    let shell = r#"(data: 5, script: [
        Speed(to: 0, ticks: 4), Wait(2), Face(At(1)), Speed(to: 3), Turn(by: 90, ticks: 2),
        Do("pop"), Fire(kind: "orb", pattern: Ring(2), aim: Ahead, speed: 1), Become("husk"),
    ])"#;
    let mut show = Show::new(r#"[Fire(kind: "shell", speed: 4)]"#, &[("shell", shell), ("husk", "()")]);
    show.scene.ship(START + vec2(-100.0, 6.0));
    show.run(6);
    assert_eq!(show.scene.members()[0].pos, START + vec2(0.0, 6.0));
    show.run(2);
    assert!(show.scene.crowd.cues().is_empty());
    show.run(1);
    assert!(show.scene.crowd.cues().iter().map(|cue| (cue.name, cue.member.kind)).eq([("pop".into(), "shell".into())]));
    assert_eq!(show.degrees(), [270, 90, 270]);
    assert!(
        show.scene.members().iter().map(|it| (it.kind, it.data)).eq(["orb", "orb", "husk"].map(|it| (it.into(), 5)))
    );
}

#[test]
fn a_move_lands_and_stops_with_any_ease_and_at_any_time_scale() {
    for ease in ["Linear", "Out", "InOut", "Back", "Bounce", "Elastic"] {
        for time_scale in [1.0, 0.3, 1.5, 4.0] {
            let script = format!(
                "[MoveTo(pos: (100, 50), ticks: 60, ease: {ease}), MoveAlong(points: [(40, 40), (80, 0)], ticks: 30, ease: {ease})]"
            );
            let mut show = Show::new(&script, &[]);
            show.scene.world.time_scale = time_scale;
            show.run((12.0 / time_scale).round() as u32);
            let eased =
                AssetFile::embedded("ease.ron", ease.as_bytes()).ron::<metagine_entity::Ease>().unwrap().at(0.2);
            assert!(show.pos().distance(START.lerp(vec2(100.0, 50.0), eased)) < 0.2, "{ease} {time_scale}");
            show.run((90.0 / time_scale) as u32);
            assert!(show.pos().distance(vec2(180.0, 50.0)) < 0.01, "{ease} {time_scale}: {}", show.pos());
            assert!(show.playhead.is_done() && show.scene.world[show.boss].velocity == Vec2::ZERO);
        }
    }
}

#[test]
fn moves_in_parallel_add_up_and_a_member_can_follow_one() {
    let moves = "[Parallel([[MoveAlong(points: [(30, 0)], ticks: 10)], [MoveAlong(points: [(0, 40)], ticks: 20)]])]";
    let mut show = Show::new(moves, &[("wasp", &format!("(script: {moves})"))]);
    let wasp = show.scene.fire("wasp", START, math::direction(2.0));
    for (ticks, expected) in [(10, vec2(30.0, 20.0)), (20, vec2(30.0, 40.0))] {
        show.run(ticks);
        assert_near(show.pos(), START + expected);
        assert_near(show.scene.member(wasp).pos, START + expected);
    }
}

#[test]
fn a_move_lands_without_a_leap_whatever_else_moves_its_member() {
    for ease in ["Linear", "In", "Out", "InOut", "Back", "Bounce", "Elastic"] {
        for time_scale in [1.0, 0.37, 2.5] {
            let script = format!(
                "(script: [Parallel([[MoveTo(pos: (140, 100), ticks: 60, ease: {ease})], [MoveAlong(points: [(0, 30)], ticks: 50)]])])"
            );
            let mut scene = Scene::new(&[("wasp", &script)]);
            scene.world.time_scale = time_scale;
            let wasp = scene.fire("wasp", START, Vec2::ZERO);
            for _ in 0..(70.0 / time_scale) as u32 {
                scene.run(1);
                let pos = scene.member(wasp).pos;
                // No ease overshoots by as much as its whole way.
                assert!(pos.distance(vec2(140.0, 100.0)) < 101.0, "{ease} {time_scale}: {pos}");
            }
            assert!(scene.member(wasp).pos.distance(vec2(140.0, 100.0)) < 3.0, "{ease} {time_scale}");
        }
    }
}

#[test]
fn a_move_crosses_a_joined_edge_once() {
    let moves = "[MoveTo(pos: (520, 100), ticks: 40)]";
    let mut show = Show::new(moves, &[("wasp", &format!("(script: {moves})"))]);
    show.scene.world.wrap = Wrap::Both;
    show.scene.world[show.boss].pos.x = 440.0;
    let wasp = show.scene.fire("wasp", vec2(440.0, 100.0), Vec2::ZERO);
    show.run(30);
    assert_near(show.pos(), vec2(20.0, 100.0));
    assert_near(show.scene.member(wasp).pos, vec2(20.0, 100.0));
}

#[test]
fn another_script_ends_a_move_and_may_set_a_course_of_its_own() {
    for (next, velocity) in [("[Wait(50)]", Vec2::ZERO), ("[Speed(to: 3), Do(1), Wait(50)]", vec2(3.0, 0.0))] {
        let mut show = Show::new("[MoveAlong(points: [(100, 0)], ticks: 100)]", &[("next", next)]);
        show.run(20);
        show.playhead.switch_to("next");
        show.run(10);
        assert_near(show.pos(), START + vec2(20.0, 0.0) + 10.0 * velocity);
    }
}

#[test]
fn a_member_that_is_out_of_sight_stays_for_as_long_as_its_script_may_bring_it_in() {
    let wasp = "(script: [Wait(20), MoveAlong(points: [(-60, 0), (0, 80)], ticks: 60), Wait(30), Speed(to: 9)])";
    let weaver = "(script: [Forever(steps: [MoveAlong(points: [(0, -10)], ticks: 100)])])";
    for time_scale in [1.0, 0.5] {
        let mut scene = Scene::new(&[("wasp", wasp), ("weaver", weaver)]);
        scene.world.time_scale = time_scale;
        let wasp = scene.fire("wasp", vec2(40.0, -30.0), Vec2::ZERO);
        scene.fire("weaver", vec2(40.0, -30.0), Vec2::ZERO);
        scene.run((90.0 / time_scale) as u32);
        assert_near(scene.member(wasp).pos, vec2(40.0, 50.0));
        scene.run(400);
        assert!(scene.crowd.is_empty());
    }
}

#[test]
fn a_held_step_comes_again_and_everything_waits_for_it_as_for_a_hit_stop() {
    let script =
        "[Parallel([[MoveAlong(points: [(10, 0)], ticks: 10)], [Wait(4), Do(1), Do(2), Do(3), Wait(2), Do(4)]])]";
    let mut show = Show::new(script, &[]);
    show.run_holding(7, Some(2));
    assert_near(show.pos(), START + vec2(4.0, 0.0));
    show.run(1);
    show.scene.world.hit_stop(5, &mut Cues::default());
    show.run(20);
    assert_eq!(show.done, [(4, 1), (4, 2), (5, 2), (6, 2), (7, 2), (7, 3), (14, 4)]);
    assert_near(show.pos(), START + vec2(10.0, 0.0));
}

#[test]
fn a_script_ends_with_its_entity() {
    let mut show = Show::new(r#"[Wait(2), Become("orb"), Do(1)]"#, &[]);
    show.run(5);
    assert!(
        show.scene.world.is_empty() && show.scene.crowd.len() == 1 && show.playhead.is_done() && show.done.is_empty()
    );
}

#[test]
fn an_edited_script_goes_on_from_the_same_tick() {
    let mut show = Show::new("[Forever(steps: [Wait(4), Do(1)])]", &[]);
    show.run(6);
    let mut files = show.scene.assets.files().clone();
    files.add([AssetFile::embedded("script.ron", b"[Wait(7), Do(2)]")]);
    show.scene.assets = show.scene.assets.reload(files).unwrap();
    show.run(6);
    assert_eq!(show.done, [(4, 1), (7, 2)]);
}

#[test]
fn a_mistake_names_its_line_before_the_step_is_reached() {
    for (step, cause) in [
        ("Wiat(3)", "Wiat"),
        ("Forever(steps: [Do(1), Wait(0)])", "never waits"),
        ("Repeat(times: 1000, steps: [Repeat(times: 1000, steps: [Do(1)])])", "without waiting"),
        (r#"Fire(kind: "orb", pattern: Ring(0), speed: 1)"#, "from 1 to 10000"),
        (r#"Fire(kind: "orb")"#, "speed"),
        (r#"Fire(kind: "orv", speed: 1)"#, r#"did you mean "orb"?"#),
        ("MoveAlong(points: [], ticks: 5)", "1 to 1000 points"),
        ("MoveTo(pos: (1, 2), ticks: 0)", "from 1 to"),
        ("Do(-1)", "out of bounds"),
        ("Repeat(12, [Wait(1)])", "`name: value`, and found 12"),
    ] {
        let mut show = Show::new(&format!("[\n Wait(100),\n {step},\n Wait(1),\n]"), &[]);
        show.run(1);
        let complaint = show.scene.complaint();
        let line = if step.starts_with("Forever") { "script.ron:3: this `Forever`" } else { "script.ron:3: " };
        assert!(complaint.starts_with(line) && complaint.contains(cause), "{step}: {complaint}");
    }
    let mut show = Show::new("[Forever(steps: [Wait(1)]), Do(1)]", &[]);
    show.run(1);
    assert!(show.scene.complaint().contains("never reached") && show.playhead.is_done());
}

#[test]
fn a_script_says_when_it_is_played_without_what_it_needs() {
    for (script, cause) in
        [(r#"[Wait(9), Fire(kind: "orb", speed: 1)]"#, "next_firing"), ("[Speed(to: 1)]", "next_moving")]
    {
        let show = Show::new(script, &[]);
        assert_eq!(Playhead::new("script").next::<()>(&show.scene.assets), None);
        assert!(show.scene.complaint().contains(cause), "{}", show.scene.complaint());
    }
}

#[test]
fn a_script_with_no_entity_can_keep_the_time_of_a_world() {
    let mut scene = Scene::new(&[("waves", "[Forever(steps: [Do(()), Wait(10)])]")]);
    scene.world.time_scale = 4.0;
    let mut waves = Playhead::new("waves");
    let mut count = 0;
    for _ in 0..25 {
        while let Some(()) = waves.next_in(&scene.world, &scene.assets) {
            count += 1;
        }
        scene.run(1);
    }
    assert_eq!(count, 10);
}
