//! Sliders among solids that move.

use metagine_collision::{Layers, Solidity, Tiles};
use metagine_core::{Vec2, math::snap, vec2};
use metagine_entity::{Edge, Entity, Gravity, Id, World};

use crate::stage::*;

fn crate_at(pos: Vec2) -> Entity<()> {
    Entity { solidity: Solidity::Solid, ..hero(pos) }
}

/// Spawns `things` in each rotation of their order and of its reverse. The ids are in the order given.
fn in_any_order<const N: usize>(things: [Entity<()>; N], check: impl Fn(World<()>, [Id; N])) {
    for (first, backwards) in (0..N).flat_map(|first| [(first, false), (first, true)]) {
        let mut world = World::new(SCREEN);
        let order = (0..N).map(|nth| if backwards { (first + N - nth) % N } else { (first + nth) % N });
        let mut ids: Vec<_> = order.map(|at| (at, world.spawn(things[at].clone()))).collect();
        ids.sort();
        check(world, std::array::from_fn(|at| ids[at].1));
    }
}

#[test]
fn a_runner_stays_grounded_over_100_tiles_and_stops_at_the_wall() {
    let mut world = World::new(SCREEN);
    world.tiles = Tiles::from_rows(16.0, &[&format!("{:>101}", "#"), &"#".repeat(101)]);
    let id = world.spawn(hero(vec2(4.0, 12.0)));
    while !world[id].touching.right {
        world[id].velocity.x = 2.7;
        run(&mut world, 1);
        assert!(world[id].touching.below && world[id].pos.y == 12.0);
    }
    assert_eq!((world[id].pos.x, world[id].velocity), (1596.0, Vec2::ZERO));
}

#[test]
fn a_moving_platform_carries_its_rider_in_any_direction() {
    for (solidity, velocity) in [Solidity::Solid, Solidity::OneWay]
        .into_iter()
        .flat_map(|solidity| [vec2(1.5, 0.0), vec2(-0.7, 2.0), vec2(0.3, -2.0)].map(|velocity| (solidity, velocity)))
    {
        let mut world = World::new(SCREEN);
        let id = world.spawn(hero(vec2(100.0, 94.0)));
        let lift = world.spawn(Entity { solidity, velocity, ..block(vec2(100.0, 100.0), vec2(30.0, 4.0)) });
        for _ in 0..100 {
            run(&mut world, 1);
            assert!(world[id].touching.below, "{solidity:?} {velocity}");
        }
        assert!((world[lift].pos - world[id].pos).abs_diff_eq(vec2(0.0, 6.0), 0.01), "{solidity:?} {velocity}");
    }
}

#[test]
fn a_jump_goes_up_through_a_one_way_platform_and_lands_on_it() {
    let mut world = World::new(SCREEN);
    let id = world.spawn(Entity { velocity: vec2(0.0, -5.0), ..hero(vec2(100.0, 120.0)) });
    world.spawn(Entity { solidity: Solidity::OneWay, ..block(vec2(100.0, 100.0), vec2(30.0, 4.0)) });
    run(&mut world, 60);
    assert_eq!(world[id].pos.y, 94.0);
}

#[test]
fn a_moving_wall_pushes() {
    let mut world = World::new(SCREEN);
    let id = world.spawn(Entity { acceleration: Vec2::ZERO, ..hero(vec2(100.0, 100.0)) });
    world.spawn(Entity {
        solidity: Solidity::Solid,
        velocity: vec2(7.0, 0.0),
        ..block(vec2(50.0, 100.0), vec2(2.0, 40.0))
    });
    run(&mut world, 20);
    assert_near(world[id].pos, vec2(195.0, 100.0));
}

#[test]
fn a_deck_that_is_attached_to_a_moving_parent_carries_its_rider() {
    for velocity in [vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(-3.0, 2.0)] {
        for slides in [false, true] {
            let ship = Entity { velocity, slides, ..block(vec2(100.0, 120.0), vec2(4.0, 4.0)) };
            let deck = wall(vec2(100.0, 100.0), vec2(30.0, 4.0), Vec2::ZERO);
            in_any_order([ship, deck, hero(vec2(100.0, 94.0))], |mut world, [ship, deck, rider]| {
                world.attach(deck, ship);
                run(&mut world, 50);
                assert_near(world[rider].pos, vec2(100.0, 94.0) + velocity * 50.0);
                assert_eq!(world.ground(rider).unwrap().id, Some(deck));
            });
        }
    }
}

#[test]
fn a_hero_on_a_crate_on_a_crate_on_a_lift_is_carried_in_any_order() {
    for velocity in [vec2(0.0, -1.0), vec2(1.0, -2.5), vec2(-2.0, 1.5), vec2(0.0, -16.0), vec2(20.0, 20.0)] {
        let lift = wall(vec2(100.0, 100.0), vec2(40.0, 8.0), velocity);
        let things = [lift, crate_at(vec2(100.0, 92.0)), crate_at(vec2(102.0, 84.0)), hero(vec2(99.0, 76.0))];
        in_any_order(things.clone(), |mut world, ids| {
            for tick in 1..=40 {
                run(&mut world, 1);
                for (id, start) in ids.iter().zip(&things).skip(1) {
                    assert_near(world[*id].pos, start.pos + velocity * tick as f32);
                    assert!(world[*id].touching.below && !world[*id].crushed);
                }
            }
        });
    }
}

#[test]
fn a_crate_that_slides_on_a_lift_takes_its_rider_along() {
    let lift = wall(vec2(100.0, 100.0), vec2(200.0, 8.0), vec2(1.0, -1.0));
    let sliding = Entity { velocity: vec2(2.0, 0.0), ..crate_at(vec2(100.0, 92.0)) };
    in_any_order([lift, sliding, hero(vec2(100.0, 84.0))], |mut world, [_, _, rider]| {
        run(&mut world, 20);
        assert_near(world[rider].pos, vec2(160.0, 64.0));
    });
}

#[test]
fn a_tall_stack_rises_and_a_long_row_is_pushed_from_either_side() {
    let mut world = World::new(SCREEN);
    world.spawn(wall(vec2(0.0, 4.0), vec2(40.0, 8.0), vec2(0.0, -3.0)));
    let stack: Vec<_> = (0..60).map(|at| world.spawn(crate_at(vec2(0.0, -4.0 - 8.0 * at as f32)))).collect();
    run(&mut world, 10);
    assert_near(world[stack[59]].pos, vec2(0.0, -506.0));
    for way in [-1.0, 1.0] {
        let mut world = World::new(SCREEN);
        world.spawn(wall(vec2(-8.0 * way, 0.0), vec2(8.0, 8.0), vec2(2.0 * way, 0.0)));
        let weightless = |at: i32| Entity { acceleration: Vec2::ZERO, ..crate_at(vec2(8.0 * at as f32 * way, 0.0)) };
        let row: Vec<_> = (0..60).map(|at| world.spawn(weightless(at))).collect();
        run(&mut world, 10);
        assert_near(world[row[59]].pos, vec2(492.0 * way, 0.0));
        assert!(world.iter().all(|(_, it)| !it.crushed));
    }
}

#[test]
fn a_solid_that_comes_corner_first_pushes_and_does_not_swallow() {
    let mut world = World::new(SCREEN);
    let solid = world.spawn(wall(vec2(50.0, 50.0), vec2(32.0, 32.0), vec2(1.0, 1.0)));
    let id = world.spawn(floater(vec2(100.0, 100.0)));
    for _ in 0..100 {
        run(&mut world, 1);
        assert!(!bounds(&world, id).grown(-0.04).overlaps(bounds(&world, solid)) && !world[id].crushed);
    }
    assert!(world[id].pos.max_element() > 130.0);
}

#[test]
fn a_fast_cabin_leaves_its_passenger_where_it_stands() {
    let mut world = World::new(SCREEN);
    let velocity = vec2(30.0, -25.0);
    for (pos, size) in
        [((0.0, 5.0), (40.0, 2.0)), ((0.0, -9.0), (40.0, 2.0)), ((-9.0, 0.0), (2.0, 20.0)), ((9.0, 0.0), (2.0, 20.0))]
    {
        world.spawn(wall(pos.into(), size.into(), velocity));
    }
    let id = world.spawn(hero(Vec2::ZERO));
    run(&mut world, 10);
    assert_near(world[id].pos, velocity * 10.0);
}

#[test]
fn a_solid_that_squeezes_a_slider_against_a_wall_crushes_it_and_the_wall_holds() {
    for speed in [0.01, 1.0, 9.0] {
        let mut world = level(&["....#"]);
        let press = Entity { layers: Layers::new(1, 0), ..wall(vec2(46.0, 8.0), vec2(16.0, 16.0), vec2(speed, 0.0)) };
        let press = world.spawn(press);
        let id = world.spawn(Entity { layers: Layers::new(0, 1), ..floater(vec2(59.0, 8.0)) });
        while bounds(&world, press).max.x < 60.0 {
            run(&mut world, 1);
            let depth = bounds(&world, press).max.x - 56.0;
            assert!(world[id].crushed == (depth > 0.0) || depth.abs() < 0.05, "{speed} {depth}");
        }
        assert_near(world[id].pos, vec2(60.0, 8.0));
        assert_eq!(world.next_hit().map(|hit| hit.b), Some(press));
        world.despawn(press);
        run(&mut world, 1);
        assert!(!world[id].crushed);
    }
}

#[test]
fn a_one_way_lift_passes_through_a_rider_that_a_ceiling_stops() {
    let mut world = level(&["#"]);
    world.spawn(Entity { solidity: Solidity::OneWay, ..wall(vec2(8.0, 42.0), vec2(16.0, 4.0), vec2(0.0, -1.0)) });
    let id = world.spawn(hero(vec2(8.0, 36.0)));
    for _ in 0..40 {
        run(&mut world, 1);
        assert!(!world[id].crushed && world[id].pos.y > 19.9);
    }
}

#[test]
fn a_rider_that_stands_still_is_drawn_still_on_its_lift() {
    for velocity in [vec2(0.7, 0.0), vec2(-0.35, 0.7), vec2(1.3, -0.1), vec2(0.5, -0.5)] {
        for x in [100.4, 99.5, 103.0, 96.51] {
            let mut world = World::new(SCREEN);
            let lift = world.spawn(wall(vec2(100.0, 100.0), vec2(30.0, 4.0), velocity));
            let id = world.spawn(hero(vec2(x, 94.0)));
            let drawn = |world: &World<()>| snap(world[id].pos) - snap(world[lift].pos);
            let before = drawn(&world);
            for tick in 0..600 {
                run(&mut world, 1);
                assert_eq!(drawn(&world), before, "{velocity} from {x}, in tick {tick}");
            }
        }
    }
}

#[test]
fn only_what_has_gravity_is_carried() {
    let end = |gravity, acceleration: Vec2, pressing: f32| {
        let mut world = World::new(SCREEN);
        world.gravity = gravity;
        world.spawn(wall(vec2(100.0, 100.0), vec2(60.0, 8.0), vec2(1.0, 0.0)));
        let id = world.spawn(Entity { acceleration, ..hero(vec2(100.0, 92.0)) });
        for _ in 0..10 {
            world[id].velocity.y = pressing;
            run(&mut world, 1);
        }
        world[id].pos.x
    };
    assert_eq!([0.0, 2.0].map(|pressing| end(Gravity::Acceleration, Vec2::ZERO, pressing)), [100.0; 2]);
    assert_eq!(end(Gravity::Acceleration, GRAVITY, 0.0), 110.0);
    assert_eq!(end(Gravity::Down, Vec2::ZERO, 0.3), 110.0);
    assert_eq!(end(Gravity::None, GRAVITY, 0.0), 100.0);
}

#[test]
fn gravity_that_pulls_up_makes_the_ceiling_the_ground() {
    let mut world = World::new(SCREEN);
    let roof = world.spawn(wall(vec2(100.0, 100.0), vec2(60.0, 8.0), vec2(1.0, 0.5)));
    let id = world.spawn(Entity { acceleration: -GRAVITY, ..hero(vec2(100.0, 108.0)) });
    run(&mut world, 20);
    assert_near(world[id].pos, vec2(120.0, 118.0));
    assert_eq!(world.ground(id).map(|ground| (ground.id, ground.normal)), Some((Some(roof), Vec2::Y)));
}

#[test]
fn a_rider_stays_on_a_plank_that_tilts() {
    for solidity in [Solidity::Solid, Solidity::OneWay] {
        for spin in [0.01, -0.01] {
            let mut world = World::new(SCREEN);
            let plank = world.spawn(Entity { solidity, spin, ..block(vec2(100.0, 100.0), vec2(120.0, 4.0)) });
            let id = world.spawn(hero(vec2(140.0, 94.0)));
            for tick in 0..50 {
                run(&mut world, 1);
                assert_eq!(world.ground(id).and_then(|ground| ground.id), Some(plank), "{solidity:?} {spin} {tick}");
            }
            assert!((world[id].pos.distance(world[plank].pos) - 41.0).abs() < 4.0);
        }
    }
}

#[test]
fn a_hero_drops_through_a_one_way_floor_on_one_press_and_lands_on_the_next() {
    for time_scale in [1.0, 0.05] {
        let mut world = level(&["", "-", "", "-", "#"]);
        let id = world.spawn(hero(vec2(8.0, 12.0)));
        for floor in [48.0, 64.0, 64.0] {
            run(&mut world, 1);
            world.time_scale = time_scale;
            world[id].drops = true;
            run(&mut world, 1);
            world[id].drops = false;
            world.time_scale = 1.0;
            run(&mut world, 40);
            assert_eq!(bounds(&world, id).max.y, floor);
        }
    }
}

#[test]
fn a_hero_pushes_a_row_of_crates_evenly_until_a_wall_stops_them() {
    let mut world = level(&["", "", "......#", "#######"]);
    let id = world.spawn(hero(vec2(10.0, 44.0)));
    let places = [vec2(20.0, 44.0), vec2(30.0, 44.0), vec2(20.0, 36.0)];
    let [near, far, top] = places.map(|pos| world.spawn(Entity { pushable: 0.75, slides: false, ..hero(pos) }));
    let mut steps = Vec::new();
    for _ in 0..120 {
        let before = world[id].pos.x;
        world[id].velocity.x = (world[id].velocity.x + 0.3).min(2.0);
        run(&mut world, 1);
        steps.push(world[id].pos.x - before);
    }
    assert!(steps[10..80].iter().all(|step| (step - 0.75).abs() < 1e-3), "{steps:?}");
    assert_eq!(world.pushing(id), Some(near));
    for (id, pos) in [(id, vec2(76.0, 44.0)), (near, vec2(84.0, 44.0)), (far, vec2(92.0, 44.0))] {
        assert_near(world[id].pos, pos);
    }
    assert!((world[top].pos.x - 84.0).abs() < 1.0 && world.iter().all(|(_, it)| !it.crushed));
    walk(&mut world, id, -1.0, 1);
    assert_eq!(world.pushing(id), None);
}

#[test]
fn seen_from_above_a_crate_is_pushed_along_either_axis_and_two_pushers_cancel() {
    let mut world = World::new(SCREEN);
    let load = world.spawn(Entity { pushable: 1.0, ..floater(vec2(50.0, 50.0)) });
    let [north, south] = [42.0, 90.0].map(|y| world.spawn(floater(vec2(50.0, y))));
    for _ in 0..60 {
        world[north].velocity.y = 2.0;
        world[south].velocity.y = -2.0;
        run(&mut world, 1);
    }
    assert!((world[load].pos.y - 61.0).abs() < 1.0, "{}", world[load].pos);
    assert_near(world[south].pos - world[north].pos, vec2(0.0, 16.0));
}

#[test]
fn a_slider_stands_on_the_edge_of_the_area_or_bounces_off_it() {
    let mut world = World::new(SCREEN);
    let stopped = world.spawn(Entity { edge: Edge::Stop, ..hero(vec2(-50.0, 260.0)) });
    let bouncing = world.spawn(Entity { edge: Edge::Bounce, velocity: vec2(40.0, 0.0), ..floater(vec2(466.0, 9.0)) });
    run(&mut world, 1);
    assert_eq!((world[bouncing].pos.x, world[bouncing].velocity.x), (446.0, -40.0));
    run(&mut world, 20);
    assert_near(world[stopped].pos, vec2(4.0, 266.0));
    assert!(world[stopped].touching.below && world.ground(stopped).unwrap().id.is_none());
}

#[test]
fn a_child_that_slides_is_held_back_by_a_wall_that_its_parent_passes() {
    let mut world = level(&["....#"]);
    let parent = world.spawn(Entity { velocity: vec2(3.0, 0.0), ..block(vec2(8.0, 50.0), vec2(4.0, 4.0)) });
    let child = world.spawn(floater(vec2(8.0, 8.0)));
    world.attach(child, parent);
    run(&mut world, 10);
    assert_near(world[child].pos, vec2(38.0, 8.0));
    run(&mut world, 30);
    assert_near(world[child].pos, vec2(60.0, 8.0));
}

#[test]
fn a_stack_falls_as_one_crate_does_even_while_a_wall_pushes_it() {
    for (gap, push) in [(0.0, 0.0), (0.5, 0.0), (0.0, 1.5)] {
        let wall = wall(vec2(-6.0, 0.0), vec2(4.0, 900.0), vec2(push, 0.0));
        let [low, middle, high] = [0.0, 1.0, 2.0].map(|level| crate_at(vec2(0.0, -level * (8.0 + gap))));
        in_any_order([wall, low, middle, high, hero(vec2(200.0, 0.0))], |mut world, [_, low, _, high, alone]| {
            for _ in 0..20 {
                run(&mut world, 1);
                assert!((world[low].pos.y - world[alone].pos.y).abs() < 0.01 && !world[low].crushed, "{gap} {push}");
            }
            assert!(world[high].pos.y > 40.0);
        });
    }
}

#[test]
fn no_crate_of_a_row_goes_faster_than_it_can_be_pushed_or_stands_still_once_it_has_started() {
    for (gap, way) in (0..30).flat_map(|gap| [(gap as f32 * 0.05, 1.0), (gap as f32 * 0.05, -1.0)]) {
        let mut world = World::new(SCREEN);
        let id = world.spawn(floater(Vec2::ZERO));
        let row = [1.0, 2.0, 3.0]
            .map(|at| world.spawn(Entity { pushable: 0.75, ..floater(vec2(way * at * (8.0 + gap), 0.0)) }));
        for tick in 0..20 {
            let before = row.map(|id| world[id].pos.x);
            walk(&mut world, id, 1.5 * way, 1);
            let steps = [0, 1, 2].map(|at| (world[row[at]].pos.x - before[at]) * way);
            assert!(steps.iter().all(|&step| step < 0.76 && (tick < 8 || step > 0.74)), "{gap} {way}: {steps:?}");
        }
    }
}

#[test]
fn a_long_train_of_solid_sliders_goes_as_one_whichever_way_and_however_tight() {
    for (way, gap) in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().flat_map(|way| [(way, 0.0), (way, 0.1)])
    {
        let mut world = World::new(SCREEN);
        let start = |at: usize| way * (8.0 + gap) * at as f32 + way.perp() * (at % 3) as f32;
        let train: Vec<_> = (0..40)
            .map(|at| world.spawn(Entity { solidity: Solidity::Solid, velocity: way * 2.0, ..floater(start(at)) }))
            .collect();
        run(&mut world, 5);
        for (at, &id) in train.iter().enumerate() {
            assert_near(world[id].pos, start(at) + way * 10.0);
            assert_eq!(world[id].velocity, way * 2.0, "{way} {gap} {at}");
        }
    }
}

#[test]
fn eight_crates_on_a_floor_are_pushed_as_one() {
    let mut world = level(&["", &"#".repeat(12)]);
    let id = world.spawn(hero(vec2(4.0, 12.0)));
    let row = [1, 2, 3, 4, 5, 6, 7, 8]
        .map(|at| world.spawn(Entity { pushable: 1.0, ..hero(vec2(4.0 + 8.0 * at as f32, 12.0)) }));
    walk(&mut world, id, 1.0, 30);
    for (at, id) in (1..).zip(row) {
        assert_near(world[id].pos, vec2(34.0 + 8.0 * at as f32, 12.0));
    }
}

#[test]
fn a_floor_that_was_dropped_from_does_not_catch_a_hero_that_tucks_up_or_that_it_sinks_away_from() {
    let falls_through = |mut world: World<()>, speed: f32| {
        let id = world.spawn(Entity {
            slides: true,
            acceleration: GRAVITY,
            ..Entity::new("knight:stand", vec2(2.0, 12.0), ())
        });
        walk(&mut world, id, speed, 3);
        assert!(world[id].touching.below);
        for tick in 0..40 {
            let sprite = if world[id].touching.below { "knight:stand" } else { "knight:tuck" };
            world[id].play(sprite);
            world[id].drops = tick == 0;
            walk(&mut world, id, speed, 1);
            assert!(!world[id].touching.below);
        }
    };
    falls_through(level(&["", "----"]), 1.0);
    let mut sinking = level(&[]);
    sinking.spawn(Entity { solidity: Solidity::OneWay, ..wall(vec2(0.0, 18.0), vec2(40.0, 4.0), vec2(0.0, 3.0)) });
    falls_through(sinking, 0.0);
    let mut downhill = level(&["........"; 8]);
    downhill.tiles.add_shape(
        metagine_core::ivec2(0, 0),
        &[vec2(0.0, 15.0), vec2(100.0, 115.0), vec2(0.0, 115.0)],
        Solidity::OneWay,
    );
    falls_through(downhill, 2.0);
}
