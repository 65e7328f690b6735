//! What bounces off solids, or stops at them.

use metagine_collision::{Layers, Response, Solidity};
use metagine_core::{Rect, Rng, Vec2, ivec2, math, vec2};
use metagine_entity::{Collider, Edge, Entity, World};

use crate::stage::*;

const BRICK: u32 = 1;

fn ball(pos: Vec2, velocity: Vec2) -> Entity<()> {
    let round = Entity::shaped(Collider::Circle(2.0), pos, ());
    Entity { velocity, response: Response::Bounce(1.0), layers: Layers::new(0, BRICK), ..round }
}

fn brick(pos: Vec2) -> Entity<()> {
    Entity { layers: Layers::new(BRICK, 0), ..wall(pos, vec2(16.0, 8.0), Vec2::ZERO) }
}

#[test]
fn a_ball_at_60_pixels_a_tick_keeps_its_speed_breaks_every_brick_and_never_leaves_the_court() {
    let shapes = [Collider::Circle(2.0), Collider::Box(Rect::new(-2.0, -2.0, 4.0, 4.0)), Collider::Sprite];
    for (seed, collider) in (0..9).zip(shapes.iter().cycle()) {
        let (mut world, mut rng) = (World::new(Rect::new(0.0, 0.0, 160.0, 120.0)), Rng::new(seed));
        for at in 0..50 {
            world.spawn(brick(vec2(8.0 + 16.0 * (at % 10) as f32, 20.0 + 8.0 * (at / 10) as f32)));
        }
        let paddle =
            world.spawn(Entity { edge: Edge::Bounce, ..wall(vec2(80.0, 110.0), vec2(32.0, 4.0), vec2(3.0, 0.0)) });
        let thrown = ball(vec2(80.0, 90.0), math::direction(rng.float(0.3..1.2)) * -60.0);
        let id = world.spawn(Entity {
            edge: Edge::Bounce,
            collider: collider.clone(),
            sprite: Some("ring".into()),
            ..thrown
        });
        for _ in 0..2000 {
            run(&mut world, 1);
            let rect = bounds(&world, id).grown(-0.55);
            assert_eq!(rect.intersection(world.area), rect);
            assert!((world[id].velocity.length() - 60.0).abs() < 0.5 || world[id].crushed, "{}", world[id].velocity);
            world[id].velocity = world[id].velocity.normalize_or(Vec2::ONE) * 60.0;
            while let Some(hit) = world.next_hit() {
                world.despawn(hit.b);
            }
        }
        assert!(world.len() == 2 && world.contains(paddle), "{seed}: {}", world.len());
    }
}

#[test]
fn every_brick_that_a_ball_meets_in_one_tick_is_reported_in_order_with_its_normal() {
    let mut world = World::new(SCREEN);
    let bricks: Vec<_> =
        (0..12).map(|at| world.spawn(brick(vec2(16.0 * at as f32, if at % 2 == 0 { -14.0 } else { 14.0 })))).collect();
    let id = world.spawn(ball(vec2(-8.0, 0.0), vec2(1.0, -1.0) * 16.0 * 12.0));
    run(&mut world, 1);
    assert!(world.hits().map(|hit| hit.b).eq(bricks));
    for (at, hit) in world.hits().enumerate() {
        let side = if at % 2 == 0 { -1.0 } else { 1.0 };
        assert!(hit.a == id && hit.began && !hit.lasting && (hit.time - (at as f32 + 0.5) / 12.0).abs() < 1e-3);
        assert_near(hit.normal, vec2(0.0, side));
        assert_near(hit.point, vec2(16.0 * at as f32, 10.0 * side));
    }
    assert_near(world[id].pos, vec2(184.0, 0.0));
}

#[test]
fn a_ball_that_meets_a_seam_bounces_as_off_a_flat_wall() {
    for collider in [Collider::Circle(2.0), Collider::Box(Rect::new(-2.0, -2.0, 4.0, 4.0))] {
        for (offset, across) in (-40..40).flat_map(|offset| [-4.0, -0.1, 0.0, 4.0].map(|across| (offset, across))) {
            let mut world = World::new(SCREEN);
            for x in [152.0, 168.0] {
                world.spawn(brick(vec2(x, 44.0)));
            }
            let id = world.spawn(Entity {
                collider: collider.clone(),
                ..ball(vec2(160.0 + offset as f32 / 8.0, 52.0), vec2(across, -4.0))
            });
            run(&mut world, 1);
            assert!(world[id].velocity.abs_diff_eq(vec2(across, 4.0), 1e-3), "{collider:?} {offset} {across}");
            assert_eq!(world.hits().count(), 1);
        }
    }
}

#[test]
fn a_round_ball_is_turned_by_a_corner_a_bumper_and_a_slope() {
    let after = |solid: Entity<()>| {
        let mut world = level(&["", "", "", "", "", "", "", "", "../"]);
        world.spawn(solid);
        let id = world.spawn(ball(vec2(40.0, 0.0), vec2(0.0, 150.0)));
        run(&mut world, 1);
        world[id].velocity / 150.0
    };
    let aside = |radius: f32| 40.0 + radius * std::f32::consts::FRAC_1_SQRT_2;
    assert_near(after(brick(vec2(aside(2.0) + 8.0, 50.0))), Vec2::NEG_X);
    assert_near(after(Entity { collider: Collider::Circle(8.0), ..brick(vec2(aside(10.0), 50.0)) }), Vec2::NEG_X);
    assert_near(after(brick(vec2(400.0, 50.0))), Vec2::NEG_X);
}

#[test]
fn under_gravity_a_full_bounce_keeps_its_height_and_a_weak_one_comes_to_rest() {
    let mut world = level(&["", "", "", "", "", "", "##"]);
    let full = world.spawn(Entity { acceleration: GRAVITY, ..ball(vec2(8.0, 20.0), Vec2::ZERO) });
    let weak = world.spawn(Entity {
        acceleration: GRAVITY,
        response: Response::Bounce(0.8),
        ..ball(vec2(24.0, 20.0), Vec2::ZERO)
    });
    run(&mut world, 5000);
    let top = (0..60).map(|_| (run(&mut world, 1), world[full].pos.y).1).fold(f32::MAX, f32::min);
    assert!((top - 20.0).abs() < 2.0, "{top}");
    assert_near(world[weak].pos, vec2(24.0, 94.0));
    assert!(world[weak].velocity == Vec2::ZERO && world.ground(weak).is_some());
}

#[test]
fn a_bat_and_a_flipper_send_a_resting_ball_off() {
    let mut world = World::new(SCREEN);
    world.spawn(wall(vec2(0.0, 50.0), vec2(2.0, 20.0), vec2(9.0, 0.0)));
    let struck = world.spawn(ball(vec2(30.0, 50.0), Vec2::ZERO));
    let flipper = Collider::Capsule { from: Vec2::ZERO, to: vec2(40.0, 0.0), radius: 2.0 };
    world.spawn(Entity { collider: flipper, spin: -0.25, ..wall(vec2(100.0, 200.0), Vec2::ONE, Vec2::ZERO) });
    let flipped = world.spawn(ball(vec2(130.0, 195.0), Vec2::ZERO));
    run(&mut world, 5);
    assert_near(world[struck].velocity, vec2(18.0, 0.0));
    assert!(world[flipped].velocity.y < -10.0 && world[flipped].pos.y < 160.0, "{:?}", world[flipped]);
}

#[test]
fn a_ball_that_a_paddle_pins_to_the_edge_stays_in_the_court_at_a_sane_speed() {
    let mut world = World::new(SCREEN);
    world.spawn(wall(vec2(40.0, 50.0), vec2(32.0, 8.0), vec2(-3.0, 0.0)));
    let id = world.spawn(Entity { edge: Edge::Bounce, ..ball(vec2(10.0, 50.0), vec2(5.0, 0.0)) });
    let crushes = (0..30).filter(|_| {
        run(&mut world, 1);
        assert!(world[id].pos.x > 1.9 && world[id].velocity.length() <= 6.01, "{:?}", world[id]);
        world[id].crushed
    });
    assert!(crushes.count() > 0);
}

#[test]
fn an_arrow_stops_where_it_first_touches_and_one_fired_from_inside_a_wall_has_hit_it() {
    let mut world = level(&["....#", "....#", "....#"]);
    world.tile_layers = BRICK;
    let arrow = |pos| Entity { response: Response::Stop, ..ball(pos, vec2(100.0, 20.0)) };
    let [id, buried] = [vec2(12.0, 10.0), vec2(65.0, 40.0)].map(|pos| world.spawn(arrow(pos)));
    run(&mut world, 1);
    assert_near(world[id].pos, vec2(62.0, 20.0));
    assert!(world[id].velocity == Vec2::ZERO && world[id].touching.right);
    assert!(world.hits().map(|hit| (hit.a, hit.b.tile())).eq([(buried, Some(ivec2(4, 2))), (id, Some(ivec2(4, 1)))]));
}

#[test]
fn a_ball_is_swept_along_its_bounces_and_passes_up_through_a_one_way_floor() {
    let mut world = level(&["########", "", "--------"]);
    let coin = |pos| Entity { solidity: Solidity::Open, collider: Collider::Circle(1.0), ..brick(pos) };
    let [_, on_the_way] = [vec2(42.0, 42.0), vec2(52.0, 18.0)].map(|pos| world.spawn(coin(pos)));
    let id = world.spawn(ball(vec2(10.0, 60.0), vec2(64.0, -64.0)));
    run(&mut world, 1);
    assert!(world.hits().map(|hit| hit.b).eq([on_the_way]));
    assert_near(world[id].pos, vec2(74.0, 20.0));
}

#[test]
fn a_flipper_and_a_plunger_strike_a_ball_that_rests_on_them_and_a_steady_lift_carries_one() {
    let resting =
        |x| Entity { acceleration: GRAVITY, response: Response::Bounce(0.6), ..ball(vec2(x, 195.0), Vec2::ZERO) };
    for x in (110..148).map(|x| x as f32) {
        let mut world = World::new(SCREEN);
        let bar = Collider::Box(Rect::new(-3.0, -3.0, 53.0, 6.0));
        let flipper = world.spawn(Entity { collider: bar, ..wall(vec2(100.0, 200.0), Vec2::ONE, Vec2::ZERO) });
        let id = world.spawn(resting(x));
        run(&mut world, 5);
        world[flipper].spin = -0.25;
        run(&mut world, 2);
        assert!(world[id].velocity.length() > (x - 100.0) * 0.25, "{x}: {}", world[id].velocity);
    }
    for speed in [-6.0, 2.0] {
        let mut world = World::new(SCREEN);
        let lift = world.spawn(wall(vec2(100.0, 200.0), vec2(20.0, 6.0), vec2(0.0, speed)));
        let id = world.spawn(resting(100.0));
        run(&mut world, 1);
        assert!(speed > 0.0 || world[id].velocity.y < -9.0);
        run(&mut world, 200);
        assert_near(world[id].pos - world[lift].pos, vec2(0.0, -5.0));
        assert_near(world[id].velocity, vec2(0.0, speed));
    }
}

#[test]
fn a_ball_keeps_the_same_share_of_its_speed_at_the_edge_of_the_area() {
    let mut world = World::new(SCREEN);
    let id = world.spawn(Entity {
        edge: Edge::Bounce,
        response: Response::Bounce(0.5),
        ..ball(vec2(50.0, 266.0), vec2(0.0, 4.0))
    });
    run(&mut world, 1);
    assert_eq!(world[id].velocity, vec2(0.0, -2.0));
}
