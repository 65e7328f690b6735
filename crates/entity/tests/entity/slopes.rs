use std::f32::consts::FRAC_1_SQRT_2;

use metagine_collision::{Polygon, Solidity};
use metagine_core::{Rng, Vec2, ivec2, vec2};
use metagine_entity::{Entity, World};

use crate::stage::*;

const HILL: [&str; 4] = ["", r"..../#\....", r".../###\...", "###########"];

fn ramp(corners: [(f32, f32); 3], solidity: Solidity) -> Entity<()> {
    Entity { solidity, ..Entity::shaped(Polygon::new(&corners.map(Vec2::from)).unwrap(), Vec2::ZERO, ()) }
}

#[test]
fn a_walker_keeps_its_speed_and_the_ground_over_a_hill_at_any_pace_and_either_way() {
    for speed in [0.13, 1.0, 2.7, 7.0, 19.0, 45.0, -0.6, -3.3, -23.0] {
        for origin in [0.0, -911.5, 20_000.0] {
            let mut world = level(&HILL);
            world.tiles.origin = Vec2::splat(origin);
            let start = if speed > 0.0 { 8.0 } else { 168.0 };
            let id = world.spawn(hero(vec2(start, 44.0) + origin));
            for _ in 0..(160.0 / f32::abs(speed)) as u32 {
                let before = world[id].pos.x;
                walk(&mut world, id, speed, 1);
                let pos = world[id].pos - origin;
                let height = (44.0 - (pos.x - 88.0).abs()).clamp(0.0, 32.0);
                assert!((44.0 - pos.y - height).abs() < 0.06, "{speed} from {origin}: at {pos}");
                assert!((world[id].pos.x - before - speed).abs() < 0.01 + f32::abs(speed) * 0.01, "{speed} at {pos}");
                assert!(world[id].touching.below && world[id].velocity == vec2(speed, 0.0), "{speed} at {pos}");
            }
        }
    }
}

#[test]
fn a_walker_at_rest_does_not_creep_and_knows_its_ground() {
    let mut world = level(&HILL);
    let id = world.spawn(hero(vec2(52.3, 0.0)));
    run(&mut world, 30);
    let pos = world[id].pos;
    run(&mut world, 3000);
    assert!(world[id].pos.x == 52.3 && (world[id].pos.y - pos.y).abs() < 1e-3);
    let ground = world.ground(id).unwrap();
    assert_eq!(ground.id.unwrap().tile(), Some(ivec2(3, 2)));
    assert_near(ground.normal, Vec2::splat(-FRAC_1_SQRT_2));
    world[id].velocity.y = -4.0;
    run(&mut world, 1);
    assert_eq!(world.ground(id), None);
}

#[test]
fn a_solid_polygon_is_walked_up_and_one_that_is_too_steep_is_a_wall_to_slide_down() {
    let mut world = level(&["", "", "", "############"]);
    let gentle = world.spawn(ramp([(32.0, 48.0), (96.0, 16.0), (96.0, 48.0)], Solidity::Solid));
    let id = world.spawn(hero(vec2(8.0, 44.0)));
    walk(&mut world, id, 2.0, 30);
    assert_near(world[id].pos, vec2(68.0, 24.0));
    assert_eq!(world.ground(id).unwrap().id, Some(gentle));

    world.steepest = 20_f32.to_radians();
    walk(&mut world, id, 0.0, 400);
    assert!(world[id].pos.x <= 28.1 && world[id].touching.below, "{}", world[id].pos);
    world[id].pos.x = 8.0;
    walk(&mut world, id, 2.0, 100);
    assert!(world[id].touching.right && world[id].pos.abs_diff_eq(vec2(28.0, 44.0), 0.1), "{}", world[id].pos);
}

#[test]
fn ground_that_was_drawn_by_hand_is_walked_without_a_snag() {
    for seed in 0..40 {
        let (mut world, mut rng) = (level(&[&" ".repeat(40)[..]; 12]), Rng::new(seed));
        let mut height = 100.0;
        for x in 0..40 {
            let left = height + rng.float(-0.4..0.4);
            height = (left + rng.pick([0.0, 0.0, 8.0, -8.0, 16.0, -16.0, 5.3, -22.0]).unwrap()).clamp(30.0, 170.0);
            let corners = [vec2(0.0, left), vec2(16.0, height), vec2(16.0, 192.0), vec2(0.0, 192.0)];
            world.tiles.add_shape(ivec2(x, 0), &corners, Solidity::Solid);
        }
        let id = world.spawn(hero(vec2(8.0, 20.0)));
        run(&mut world, 40);
        let speed = rng.float(0.3..6.0);
        for speed in [speed, -speed] {
            let mut airborne = 0;
            for _ in 0..(600.0 / speed.abs()) as u32 {
                walk(&mut world, id, speed, 1);
                assert!(world[id].velocity.x == speed && !world[id].crushed, "{seed}: {speed} at {}", world[id].pos);
                airborne += u32::from(!world[id].touching.below);
            }
            assert!(airborne <= 8, "{seed}: {airborne}");
        }
    }
}

#[test]
fn one_way_stairs_are_climbed_from_their_foot_and_passed_from_behind() {
    let stairs = [(32.0, 48.0), (64.0, 16.0), (64.0, 48.0)];
    for as_tiles in [false, true] {
        let mut world = level(&["", "", "", "########"]);
        if as_tiles {
            world.tiles.add_shape(ivec2(0, 0), &stairs.map(Vec2::from), Solidity::OneWay);
        } else {
            world.spawn(ramp(stairs, Solidity::OneWay));
        }
        let id = world.spawn(hero(vec2(100.0, 44.0)));
        walk(&mut world, id, -2.0, 45);
        assert_near(world[id].pos, vec2(10.0, 44.0));
        walk(&mut world, id, 2.0, 22);
        assert_near(world[id].pos, vec2(54.0, 18.0));
        world[id].drops = true;
        walk(&mut world, id, 0.0, 30);
        assert_near(world[id].pos, vec2(54.0, 44.0));
    }
}

#[test]
fn seen_from_above_a_slider_runs_along_a_slanting_wall_whichever_way_that_faces() {
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let mut world = World::new(SCREEN);
        let slant = ramp([(-200.0, 240.0), (240.0, -200.0), (240.0, 240.0)], Solidity::Solid);
        world.spawn(Entity { rotation: way.to_angle(), ..slant });
        let id = world.spawn(floater(Vec2::ZERO));
        for _ in 0..36 {
            world[id].velocity = way * 2.0;
            run(&mut world, 1);
        }
        assert_near(world[id].pos, way.rotate(vec2(52.0, -20.0)));
    }
}
