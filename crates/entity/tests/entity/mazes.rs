//! Corner correction, and movement on a grid.

use metagine_collision::{Solidity, Wrap};
use metagine_core::{IVec2, Rect, Rng, Vec2, ivec2, vec2};
use metagine_entity::{Entity, GridWalker};

use crate::stage::*;

const CROSSING: [&str; 7] = ["#######", "###.###", "###.###", "#.....#", "###.###", "###.###", "#######"];

fn wide(pos: Vec2, nudge: u8) -> Entity<()> {
    Entity { slides: true, nudge, ..block(pos, vec2(16.0, 16.0)) }
}

#[test]
fn a_hero_as_wide_as_a_corridor_turns_into_it_at_any_speed_from_any_side() {
    let middle = vec2(56.0, 56.0);
    for (along, speed) in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .into_iter()
        .flat_map(|it| [0.7, 1.3, 2.9, 7.0].map(|speed| (it, speed)))
    {
        for aside in [along.perp(), -along.perp()] {
            let mut world = level(&CROSSING);
            let id = world.spawn(wide(middle - along * 31.0, 4));
            for _ in 0..120 {
                world[id].velocity = (along + aside) * speed;
                run(&mut world, 1);
            }
            assert_near(world[id].pos, middle + aside * 32.0);
        }
    }
}

#[test]
fn one_that_walks_at_an_opening_edges_into_it_only_from_within_its_nudge() {
    for (offset, nudge, end) in [
        (5.0, 6, vec2(56.0, 88.0)),
        (-6.0, 6, vec2(56.0, 88.0)),
        (7.0, 6, vec2(63.0, 56.0)),
        (1.0, 0, vec2(57.0, 56.0)),
    ] {
        let mut world = level(&CROSSING);
        let id = world.spawn(wide(vec2(56.0 + offset, 56.0), nudge));
        for _ in 0..60 {
            let before = world[id].pos;
            world[id].velocity = Vec2::Y;
            run(&mut world, 1);
            assert!((world[id].pos - before).abs().max_element() <= 1.0);
        }
        assert_near(world[id].pos, end);
    }
}

#[test]
fn a_jump_slips_past_a_corner_a_low_step_is_climbed_and_a_ledge_is_still_landed_on() {
    let mut world = level(&["", "#", "", "", "########"]);
    let jumper = world.spawn(Entity { nudge: 3, velocity: vec2(0.0, -6.0), ..hero(vec2(18.0, 60.0)) });
    let lander = world.spawn(Entity { nudge: 3, ..hero(vec2(19.0, 0.0)) });
    world.spawn(wall(vec2(80.0, 62.5), vec2(20.0, 3.0), Vec2::ZERO));
    world.spawn(wall(vec2(100.0, 60.0), vec2(20.0, 8.0), Vec2::ZERO));
    let climber = world.spawn(Entity { nudge: 3, ..hero(vec2(60.0, 60.0)) });
    walk(&mut world, climber, 2.0, 18);
    assert!(world[jumper].pos.x == 20.0 && world[jumper].pos.y < 10.0, "{}", world[jumper].pos);
    assert_near(world[lander].pos, vec2(19.0, 12.0));
    assert_near(world[climber].pos, vec2(86.0, 57.0));
}

#[test]
fn a_grid_walker_keeps_to_the_lanes_at_its_speed_whatever_is_pressed() {
    let maze = ["#######", "#.....#", "#.#.#.#", ".......", "#.#.#.#", "#.....#", "#######"];
    for seed in 0..30 {
        let (mut world, mut rng) = (level(&maze), Rng::new(seed));
        world.area = Rect::new(0.0, 0.0, 112.0, 112.0);
        world.wrap = Wrap::Across;
        let id = world.spawn(block(vec2(24.0, 24.0), vec2(16.0, 16.0)));
        let (mut walker, speed) = (GridWalker::default(), rng.float(0.4..7.0));
        world.time_scale = rng.pick([1.0, 0.3, 2.0]).unwrap();
        let mut travelled = 0.0;
        for _ in 0..1000 {
            let heading = walker.heading;
            walker.steer(if rng.chance(0.1) { vec2(rng.float(-1.0..1.0), rng.float(-1.0..1.0)) } else { Vec2::ZERO });
            world.walk(id, &mut walker, speed);
            let velocity = world[id].velocity;
            run(&mut world, 1);
            let rect = bounds(&world, id).grown(-0.02);
            assert!(world.tiles.within(rect).all(|(tile, _)| !tile.overlaps(rect)), "{seed}: {rect:?}");
            let distance = velocity.abs().element_sum();
            let goes_on = walker.heading != IVec2::ZERO && walker.heading != -heading;
            assert!(distance < speed + 0.1 && (!goes_on || distance > speed - 0.1), "{seed}: {distance} {speed}");
            travelled += distance;
        }
        assert!(travelled > 100.0 * speed);
    }
}

#[test]
fn a_turn_that_is_asked_for_early_is_taken_at_the_first_opening_and_turning_back_is_at_once() {
    let tiles = level(&CROSSING).tiles;
    let (mut walker, mut pos) = (GridWalker::default(), vec2(24.0, 56.0));
    let mut play = |stick: Vec2, ticks: u32| {
        walker.steer(stick);
        for _ in 0..ticks {
            pos += walker.step(&tiles, pos, 1.5);
        }
        pos
    };
    assert_eq!(play(Vec2::X, 6), vec2(33.0, 56.0));
    assert_eq!(play(Vec2::NEG_X, 1), vec2(31.5, 56.0));
    play(Vec2::X, 1);
    assert_eq!(play(Vec2::NEG_Y, 20), vec2(56.0, 49.0));
    assert_eq!(play(Vec2::ZERO, 50), vec2(56.0, 24.0));
}

#[test]
fn a_ghost_is_asked_once_in_each_cell() {
    let tiles = level(&["......", "......"]).tiles;
    for speed in [0.5, 1.0, 3.7, 16.0, 40.0] {
        let (mut walker, mut pos, mut asked) = (GridWalker::default(), vec2(5.0, 9.0), Vec::new());
        while asked.len() < 6 {
            pos += walker.step_by(&tiles, pos, speed, |cell, _| {
                asked.push(cell);
                if tiles.get(cell) == Solidity::Open && cell.x < 5 { IVec2::X } else { IVec2::ZERO }
            });
        }
        assert!(asked.into_iter().eq((0..6).map(|x| ivec2(x, 0))), "{speed}");
        assert_near(pos, vec2(88.0, 8.0));
    }
}

#[test]
fn a_ghost_that_never_turns_back_goes_round_through_a_tunnel() {
    let mut world = level(&["#####", "..#..", "#...#", "#####"]);
    world.area = world.tiles.bounds();
    world.wrap = Wrap::Across;
    let id = world.spawn(block(vec2(24.0, 24.0), Vec2::ONE));
    let mut walker = GridWalker { heading: IVec2::X, ..GridWalker::default() };
    for _ in 0..7 * 8 {
        world.walk_by(id, &mut walker, 2.0, |tiles, cell, heading| {
            GridWalker::exits(tiles, cell).find(|&way| way != -heading).unwrap()
        });
        run(&mut world, 1);
    }
    assert_near(world[id].pos, vec2(24.0, 24.0));
}
