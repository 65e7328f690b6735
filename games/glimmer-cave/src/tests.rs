//! The game as a player meets it, through `Run`.

use std::collections::{BTreeMap, BTreeSet};

use metagine::{
    draw::{DrawList, Effects, Moment},
    entity::Path,
    prelude::*,
    window::Cadence,
};

use crate::{
    cave::{Cave, Phase},
    level::{Level, Outcome, Thing},
};

/// The search holds one of these for `STRIDE` ticks at a time, which is no faster than a person can play.
const MOVES: [&[&str]; 6] = [&["right"], &["right", "jump"], &["left"], &["left", "jump"], &["jump"], &[]];
const STRIDE: u32 = 10;

fn start() -> Run<Cave> {
    let mut run = Run::new(assets!().load().unwrap(), Start::default()).unwrap();
    run.hold(&[], 10);
    run
}

fn level(run: &mut Run<Cave>) -> &mut Level {
    &mut run.game_mut().level
}

fn hero(run: &mut Run<Cave>) -> &mut Entity<Thing> {
    let level = level(run);
    &mut level.world[level.hero]
}

fn crates(run: &Run<Cave>) -> Vec<Vec2> {
    run.game().level.world.iter().filter(|(_, it)| it.data == Thing::Crate).map(|(_, it)| it.pos).collect()
}

fn spawn(run: &mut Run<Cave>, prefab: &str, offset: Vec2) -> Id {
    let (assets, pos) = (run.assets().clone(), hero(run).pos + offset);
    level(run).world.spawn_prefab(&assets, prefab, pos).unwrap()
}

/// Searches, best first, for input that reaches the exit with no life lost. It leaves the run as it found it.
fn solve(run: &mut Run<Cave>) -> Option<Vec<&'static [&'static str]>> {
    let exit = level(run).world.iter().find(|(_, it)| it.data == Thing::Exit)?.1.pos;
    let (origin, mut seen) = (run.snapshot(), BTreeSet::new());
    let mut open = BTreeMap::from([((0, 0), (origin.clone(), Vec::new()))]);
    while let Some((_, (state, route))) = open.pop_first() {
        for keys in MOVES {
            run.restore(&state);
            run.hold(keys, STRIDE);
            let route = [&route[..], &[keys]].concat();
            if run.game().phase == Phase::Fading(Outcome::Escaped) {
                run.restore(&origin);
                return Some(route);
            }
            let Entity { pos, velocity, .. } = *hero(run);
            let pushed = crates(run).iter().map(|at| at.x as i32 / 4).sum::<i32>();
            let key = (pos.x as i32 / 8, pos.y as i32 / 8, velocity.y as i32 / 2, keys.contains(&"jump"), pushed);
            if run.game().phase == Phase::Playing && seen.insert(key) {
                let left = Path::find(&level(run).world.tiles, pos, exit).map_or(999, |path| path.ahead().len());
                open.insert((left as i32 - pushed * 4, seen.len()), (run.snapshot(), route));
            }
        }
    }
    None
}

#[test]
fn every_level_can_be_finished_and_the_last_leads_to_the_ending() {
    let mut run = start();
    for index in 0..3 {
        assert_eq!((run.game().index, run.game().phase), (index, Phase::Playing));
        for keys in solve(&mut run).expect("a way out") {
            run.hold(keys, STRIDE);
        }
        run.hold(&[], 50);
    }
    assert_eq!((run.game().phase, run.game().lives), (Phase::Ending, 4));
    run.hold(&[], 420);
    assert!(run.game().status().over);
}

#[test]
fn the_first_level_has_no_way_out_without_its_crate() {
    let mut run = start();
    level(&mut run).world.retain(|it| it.data != Thing::Crate);
    assert!(solve(&mut run).is_none());
}

#[test]
fn a_held_jump_clears_three_tiles_and_a_tap_far_less() {
    for (held, heights) in [(20, 48.0..64.0), (2, 8.0..26.0)] {
        let mut run = start();
        let (floor, mut top) = (hero(&mut run).pos.y, f32::MAX);
        for tick in 0..40 {
            run.hold(if tick < held { &["jump"] } else { &[] }, 1);
            top = top.min(hero(&mut run).pos.y);
        }
        assert!(heights.contains(&(floor - top)), "{}", floor - top);
    }
}

#[test]
fn a_jump_works_just_after_the_ground_is_gone_and_just_before_it_is_back() {
    // A drop of 40 pixels takes 17 ticks.
    for (wait, jumps) in [(3, true), (8, false), (13, true)] {
        let mut run = start();
        hero(&mut run).pos.y -= 40.0;
        run.hold(&[], wait);
        run.hold(&["jump"], 12);
        assert_eq!(hero(&mut run).velocity.y < -1.0, jumps, "after {wait} ticks");
    }
}

#[test]
fn a_crate_is_pushed_and_stood_on() {
    let mut run = start();
    let from = crates(&run)[0];
    hero(&mut run).pos = from - vec2(20.0, 0.0);
    run.hold(&["right"], 60);
    run.hold(&[], 30);
    let to = crates(&run)[0];
    assert!(to.x > from.x + 30.0, "{from} to {to}");
    hero(&mut run).pos = to - vec2(0.0, 40.0);
    run.hold(&[], 40);
    assert!(hero(&mut run).touching.below && hero(&mut run).pos.y < to.y - 18.0);
}

/// Puts the explorer on the floor of a cell in another level, with no bats.
fn visit(index: usize, cell: IVec2) -> Run<Cave> {
    let mut run = start();
    let assets = run.assets().clone();
    *level(&mut run) =
        Level::new(index, &assets.data("tuning").unwrap(), &assets, Rect::new(0.0, 0.0, 480.0, 270.0)).unwrap();
    level(&mut run).world.retain(|it| !matches!(it.data, Thing::Bat(_)));
    hero(&mut run).pos = level(&mut run).world.tiles.rect(cell).center() - Vec2::Y;
    run.hold(&[], 5);
    run
}

fn feet(run: &mut Run<Cave>) -> f32 {
    hero(run).pos.y + 9.0
}

#[test]
fn the_first_hill_is_run_over_at_full_speed_with_both_feet_on_it() {
    let mut run = start();
    run.hold(&["right"], 10);
    let mut top = f32::MAX;
    for _ in 0..80 {
        run.hold(&["right"], 1);
        assert!(hero(&mut run).touching.below && hero(&mut run).velocity.x == 2.0);
        top = top.min(feet(&mut run));
    }
    assert_eq!((top.round(), feet(&mut run).round()), (240.0, 272.0));
}

#[test]
fn a_ladder_is_climbed_held_left_at_its_top_and_climbed_down() {
    let mut run = visit(2, ivec2(44, 24));
    run.hold(&["up"], 50);
    run.hold(&[], 60);
    assert!((feet(&mut run) - 340.0).abs() < 0.01);
    run.hold(&["up"], 100);
    assert!(feet(&mut run) == 272.0 && hero(&mut run).touching.below);
    run.hold(&["down"], 50);
    assert!((feet(&mut run) - 332.0).abs() < 0.01);
    run.hold(&["down"], 70);
    run.hold(&["left"], 10);
    assert!(feet(&mut run) == 400.0 && hero(&mut run).pos.x < 700.0);
}

#[test]
fn planks_are_dropped_through_and_jumped_back_up() {
    let mut run = visit(1, ivec2(16, 13));
    for (keys, floor) in [(["down"], 256.0), (["jump"], 224.0)] {
        run.hold(&keys, if keys == ["down"] { 3 } else { 20 });
        run.hold(&[], 40);
        assert_eq!(feet(&mut run), floor);
    }
}

#[test]
fn a_bat_comes_round_a_wall_and_takes_a_life() {
    let mut run = start();
    let bat = spawn(&mut run, "prefabs/bat", vec2(64.0, -24.0));
    let pos = hero(&mut run).pos;
    let tiles = &mut level(&mut run).world.tiles;
    (0..4).for_each(|up| tiles.set(tiles.cell_at(pos) + ivec2(2, -up), Solidity::Solid));
    while run.game().phase == Phase::Playing && run.ticks() < 600 {
        run.hold(&[], 1);
        let world = &run.game().level.world;
        assert_ne!(world.tiles.get(world.tiles.cell_at(world[bat].pos)), Solidity::Solid);
    }
    assert_eq!(run.game().lives, 3);
}

#[test]
fn a_gem_scores_and_the_last_life_ends_the_game() {
    let mut run = start();
    run.game_mut().lives = 1;
    for prefab in ["prefabs/gem", "prefabs/spikes"] {
        spawn(&mut run, prefab, Vec2::ZERO);
        run.hold(&[], 50);
    }
    assert!(run.game().status().over && run.game().status().score == 100);
}

#[test]
fn the_same_input_gives_the_same_game_beside_a_crate_and_a_bat() -> Result<()> {
    let mut run = start();
    hero(&mut run).pos = crates(&run)[0] - vec2(20.0, 0.0);
    spawn(&mut run, "prefabs/bat", vec2(0.0, -80.0));
    run.check_determinism(2000)
}

#[test]
fn at_144_pictures_a_second_the_cave_scrolls_evenly_past_a_running_explorer() {
    let mut run = start();
    let assets = run.assets().clone();
    // A long, level floor to run on.
    let pos = hero(&mut run).pos;
    let world = &mut level(&mut run).world;
    let floor = world.tiles.cell_at(pos).y + 1;
    let solidity = |cell: IVec2| if cell.y == floor { Solidity::Solid } else { Solidity::Open };
    world.tiles = Tiles::from_fn(world.tiles.size(), world.tiles.tile_size(), solidity);
    world.retain(|it| it.data == Thing::Explorer);
    run.hold(&["right"], 220);

    let mut list = DrawList::new(Cave::SIZE);
    let mut cadence = Cadence::new(144.0);
    let mut scrolls = Vec::new();
    let mut explorers = Vec::new();
    for _ in 0..144 {
        let step = cadence.step();
        run.hold(&["right"], step.ticks);
        list.moment = Some(Moment { tick: run.ticks(), lag: step.lag });
        list.record_with(&assets, assets.looks.get("cave").unwrap(), &Effects::new(0), |frame| {
            run.game().level.draw(frame);
            scrolls.push(frame.view().min.x);
        });
        explorers.push(list.quads().last().unwrap().corner.x);
    }
    let speed = hero(&mut run).velocity.x * 60.0 / 144.0;
    let steps: Vec<_> = scrolls[8..].array_windows().map(|[from, to]| to - from).collect();
    assert!(speed > 0.5 && steps.iter().all(|step| (step - speed).abs() <= 0.25), "{speed}: {steps:?}");
    assert!(explorers[8..].iter().all(|&x| x == explorers[8]), "{explorers:?}");
}
