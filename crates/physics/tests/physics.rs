//! Bodies, joints and snapshots.

use metagine_collision::{IVec2, Layers, Mask, Polygon, Rect, Shape, Solidity, Tiles, Vec2, vec2};
use metagine_core::{Pose, Rng};
use metagine_physics::{BodyDef, BodyError, BodyId, Joint, Physics};

const GRAVITY: Vec2 = vec2(0.0, 0.2);
const CRATE: Shape = Shape::Box(Rect::new(-5.0, -5.0, 10.0, 10.0));
const BALL: Shape = Shape::Circle(2.0);

fn run(physics: &mut Physics, ticks: u32) {
    (0..ticks).for_each(|_| physics.step());
}

fn pos(physics: &Physics, id: BodyId) -> Vec2 {
    physics.get(id).unwrap().pos
}

/// Ground whose top is at y = 64.
fn floor() -> Physics {
    let mut physics = Physics::new(GRAVITY);
    physics.add_tiles(&Tiles::from_rows(16.0, &["", "", "", "", &"#".repeat(120)]));
    physics
}

#[test]
fn speeds_are_pixels_a_tick_and_are_not_capped() {
    let mut physics = Physics::new(GRAVITY);
    let id = physics.add(BALL, BodyDef { velocity: vec2(900.0, 0.0), spin: 0.1, ..BodyDef::default() }).unwrap();
    run(&mut physics, 10);
    let body = physics.get(id).unwrap();
    assert!(
        body.velocity.abs_diff_eq(vec2(900.0, 2.0), 0.01) && body.pos.abs_diff_eq(vec2(9000.0, 10.0), 0.5),
        "{body:?}"
    );
    assert!((body.rotation - 1.0).abs() < 0.01);
}

#[test]
fn every_shape_comes_to_rest_on_its_lowest_pixel_as_scaled() {
    let mut mask = Mask::from_rows(&["........", ".######.", "########", "........"]);
    mask.origin = vec2(4.0, 0.0);
    let wedge = Polygon::new(&[vec2(-6.0, 4.0), vec2(6.0, 4.0), vec2(0.0, -2.0)]).unwrap();
    for (shape, low) in [(CRATE, 5.0), (BALL, 2.0), (Shape::Mask(&mask), 3.0), (Shape::Polygon(&wedge), 4.0)] {
        let mut physics = floor();
        let id =
            physics.add(shape, BodyDef::dynamic(Pose { scale: vec2(-2.0, 2.0), ..Pose::at(vec2(99.0, 9.0)) })).unwrap();
        run(&mut physics, 300);
        let body = physics.get(id).unwrap();
        assert!(body.asleep && (body.pos.y + 2.0 * low - 64.0).abs() < 0.2, "{shape:?} {body:?}");
    }
}

#[test]
fn a_box_slides_over_100_tiles_without_a_bump() {
    let mut physics = floor();
    let id = physics.add(CRATE, BodyDef { friction: 0.0, ..BodyDef::dynamic(vec2(20.0, 59.0)) }).unwrap();
    for _ in 0..540 {
        physics.set_velocity(id, vec2(3.0, physics.get(id).unwrap().velocity.y));
        physics.step();
        let body = physics.get(id).unwrap();
        assert!((body.pos.y - 59.0).abs() < 0.2 && body.velocity.x > 2.8 && body.rotation.abs() < 0.02, "{body:?}");
    }
}

#[test]
fn one_way_tiles_are_passed_from_below_and_landed_on() {
    for speed in [4.5, 7.0] {
        let mut physics = Physics::new(GRAVITY);
        let before =
            physics.add(CRATE, BodyDef { velocity: vec2(0.0, -speed), ..BodyDef::dynamic(vec2(12.0, 40.0)) }).unwrap();
        physics.add_tiles(&Tiles::from_rows(16.0, &["", "---"]));
        let after =
            physics.add(CRATE, BodyDef { velocity: vec2(0.0, -speed), ..BodyDef::dynamic(vec2(36.0, 40.0)) }).unwrap();
        run(&mut physics, 200);
        assert_eq!([before, after].map(|id| pos(&physics, id).y.round()), [11.0; 2]);
    }
}

#[test]
fn fast_bodies_pass_through_nothing() {
    let wall = Shape::Box(Rect::new(-0.5, -50.0, 1.0, 100.0));
    let heavy = |def| BodyDef { density: 100.0, ..def };
    let oncoming = BodyDef { velocity: vec2(-40.0, 0.0), ..BodyDef::default() };
    let walls = [BodyDef::fixed(Vec2::ZERO), BodyDef::kinematic(Vec2::ZERO), BodyDef::default(), oncoming];
    for (def, offset) in walls.into_iter().flat_map(|def| (0..80).step_by(7).map(move |offset| (def, offset))) {
        let mut physics = Physics::new(Vec2::ZERO);
        let wall = physics.add(wall, heavy(def)).unwrap();
        let from = vec2(-200.0 - offset as f32, 0.0);
        let shot = physics.add(BALL, BodyDef { velocity: vec2(40.0, 0.0), ..BodyDef::dynamic(from) }).unwrap();
        run(&mut physics, 12);
        assert!(pos(&physics, shot).x < pos(&physics, wall).x, "{def:?} from {offset}");
    }
}

#[test]
fn a_bounce_is_reported_with_its_place_and_speed() {
    for speed in [2.0, 12.0] {
        let mut physics = floor();
        physics.set_gravity(Vec2::ZERO);
        let def = BodyDef { velocity: vec2(0.0, speed), bounce: 0.5, ..BodyDef::dynamic(vec2(40.0, 1.0)) };
        let (ball, mut touches) = (physics.add(BALL, def).unwrap(), Vec::new());
        for _ in 0..60 {
            physics.step();
            touches.extend_from_slice(physics.touches());
        }
        let [began, ended] = touches[..] else { panic!("{touches:?}") };
        assert!(began.began && !ended.began && began.other(ball) == ended.other(ball));
        assert!((began.point.x - 40.0).abs() < 0.1 && (began.speed - speed).abs() < 0.1, "{began:?}");
        assert_eq!(began.normal.y.round(), if began.a == ball { 1.0 } else { -1.0 });
        assert!((physics.get(ball).unwrap().velocity.y + speed / 2.0).abs() < 0.1, "{physics:?}");
    }
}

#[test]
fn a_sensor_reports_what_passes_on_its_layers_and_stops_nothing() {
    let mut physics = Physics::new(Vec2::ZERO);
    let moving = |layers, def| BodyDef { velocity: Vec2::X, layers, ..def };
    let seen = physics.add(BALL, moving(Layers::new(1, 0), BodyDef::kinematic(vec2(-20.0, 0.0)))).unwrap();
    physics.add(BALL, moving(Layers::new(2, 0), BodyDef::dynamic(vec2(-20.0, 0.0)))).unwrap();
    let gate =
        physics.add(CRATE, BodyDef { sensor: true, layers: Layers::new(0, 1), ..BodyDef::fixed(Vec2::ZERO) }).unwrap();
    let mut touches = Vec::new();
    for _ in 0..40 {
        physics.step();
        touches.extend(physics.touches().iter().map(|touch| (touch.a, touch.b, touch.began)));
    }
    assert_eq!(touches, [(gate, seen, true), (gate, seen, false)]);
    assert_eq!(pos(&physics, seen).round(), vec2(20.0, 0.0));
}

/// A crate 30 px right of a fixed pin, joined to it.
fn hung(joint: Joint) -> (Physics, BodyId, metagine_physics::JointId) {
    let mut physics = Physics::new(GRAVITY);
    let pin = physics.add(BALL, BodyDef::fixed(Pose { rotation: 1.0, ..Pose::default() })).unwrap();
    let weight = physics.add(CRATE, BodyDef { drag: 0.05, ..BodyDef::dynamic(vec2(30.0, 0.0)) }).unwrap();
    let joint = physics.join(pin, weight, joint).unwrap();
    (physics, weight, joint)
}

#[test]
fn each_joint_holds_a_weight_where_it_should_until_it_is_removed() {
    let ends = [Vec2::ZERO, vec2(30.0, 0.0)];
    let sag = GRAVITY.y * metagine_core::math::pow(30.0 / std::f32::consts::TAU, 2.0);
    for (joint, rest) in [
        (Joint::Weld, vec2(30.0, 0.0)),
        (Joint::Hinge { at: Vec2::ZERO, limits: None }, vec2(0.0, 30.0)),
        (Joint::Hinge { at: Vec2::ZERO, limits: Some([0.0, std::f32::consts::FRAC_PI_6]) }, vec2(26.0, 15.0)),
        (Joint::Slider { along: vec2(3.0, 4.0), limits: Some([0.0, 10.0]) }, vec2(36.0, 8.0)),
        (Joint::Rope { ends, length: 50.0 }, vec2(0.0, 50.0)),
        (Joint::Spring { ends, length: 20.0, period: 30.0, damping: 0.5 }, vec2(0.0, 20.0 + sag)),
    ] {
        let (mut physics, weight, id) = hung(joint);
        run(&mut physics, 600);
        assert!(pos(&physics, weight).abs_diff_eq(rest, 0.6), "{joint:?}: {}", pos(&physics, weight));
        physics.unjoin(id);
        run(&mut physics, 60);
        assert!(pos(&physics, weight).y > 100.0);
    }
}

#[test]
fn a_motor_turns_a_hinge_at_its_speed() {
    let (mut physics, weight, id) = hung(Joint::Hinge { at: vec2(20.0, 0.0), limits: None });
    physics.set_motor(id, Some(-0.05));
    run(&mut physics, 40);
    assert!((physics.get(weight).unwrap().rotation + 2.0).abs() < 0.15, "{physics:?}");
    physics.set_motor(id, None);
    run(&mut physics, 600);
    assert!(pos(&physics, weight).y > 9.5);
}

#[test]
fn a_push_moves_by_mass_and_spins_when_off_centre() {
    let mut physics = Physics::new(Vec2::ZERO);
    let id = physics.add(CRATE, BodyDef { density: 2.0, ..BodyDef::dynamic(vec2(50.0, 0.0)) }).unwrap();
    physics.push(id, vec2(400.0, 0.0), vec2(50.0, -5.0));
    let body = physics.get(id).unwrap();
    assert!((body.mass - 200.0).abs() < 0.01 && body.velocity.abs_diff_eq(vec2(2.0, 0.0), 1e-3) && body.spin > 0.0);
}

#[test]
fn bad_numbers_and_stale_ids_are_refused_or_ignored() {
    let (mut physics, at) = (floor(), BodyDef::dynamic(vec2(40.0, 59.0)));
    for shape in
        [Shape::Circle(0.0), Shape::Circle(f32::NAN), Shape::Box(Rect::default()), Shape::Mask(&Mask::new(4, 4))]
    {
        assert_eq!(physics.add(shape, at), Err(BodyError::NoArea));
    }
    assert_eq!(physics.add_compound(&[], at), Err(BodyError::NoArea));
    assert_eq!(physics.add(BALL, BodyDef::dynamic(Vec2::NAN)), Err(BodyError::Field("pose")));
    assert_eq!(physics.add(BALL, BodyDef { density: 0.0, ..at }), Err(BodyError::Field("density")));
    let gone = physics.add(BALL, at).unwrap();
    physics.remove(gone);
    let id = physics.add(CRATE, at).unwrap();
    physics.set_velocity(gone, Vec2::ONE);
    physics.remove(gone);
    physics.set_velocity(id, Vec2::NAN);
    physics.push(id, Vec2::INFINITY, Vec2::ZERO);
    physics.teleport(id, Vec2::ZERO, f32::NAN);
    physics.set_gravity(Vec2::NAN);
    assert_eq!([gone, id].map(|other| physics.join(id, other, Joint::Weld)), [None; 2]);
    run(&mut physics, 60);
    assert_eq!((physics.get(gone), pos(&physics, id).round()), (None, vec2(40.0, 59.0)));
}

#[test]
fn a_copy_or_a_save_made_in_mid_tumble_goes_on_byte_for_byte() {
    fn churn(physics: &mut Physics, tick: u64) -> Vec<u8> {
        let mut rng = Rng::new(tick);
        let bodies: Vec<_> = physics.iter().skip(1).map(|(id, _)| id).collect();
        if tick.is_multiple_of(5) {
            let def =
                BodyDef { velocity: rng.point_in(Rect::default().grown(6.0)), ..BodyDef::dynamic(vec2(900.0, -20.0)) };
            let id = physics.add(if rng.chance(0.5) { CRATE } else { BALL }, def).unwrap();
            let rope = Joint::Rope { ends: [def.pose.pos; 2], length: 30.0 };
            rng.pick(&bodies).filter(|_| tick.is_multiple_of(50)).and_then(|&other| physics.join(id, other, rope));
        }
        if bodies.len() > 30 {
            physics.remove(*rng.pick(&bodies).unwrap());
        }
        let bytes = postcard::to_stdvec(physics).unwrap();
        physics.step();
        bytes
    }
    let mut physics = floor();
    (0..300).for_each(|tick| drop(churn(&mut physics, tick)));
    physics.remove(physics.iter().last().unwrap().0);
    let (mut copy, mut loaded) =
        (physics.clone(), postcard::from_bytes(&postcard::to_stdvec(&physics).unwrap()).unwrap());
    for tick in 300..1300 {
        let expected = churn(&mut physics, tick);
        assert!(churn(&mut copy, tick) == expected && churn(&mut loaded, tick) == expected, "tick {tick}");
    }
}

#[test]
fn a_fast_ball_that_just_clears_a_corner_is_not_deflected() {
    for start in 0..12 {
        let mut physics = Physics::new(Vec2::ZERO);
        physics.add_tiles(&Tiles::from_rows(16.0, &["#", "", "", "", ".....#..........#"]));
        let def = BodyDef { velocity: vec2(12.0, 0.0), ..BodyDef::dynamic(vec2(start as f32, 60.0)) };
        let ball = physics.add(BALL, def).unwrap();
        run(&mut physics, 12);
        assert_eq!(physics.get(ball).unwrap().velocity, vec2(12.0, 0.0), "from {start}");
    }
}

#[test]
fn a_jump_through_a_one_way_tile_rises_as_high_as_a_free_one() {
    let top = |row: &str, start: f32| {
        let mut physics = Physics::new(GRAVITY);
        physics.add_tiles(&Tiles::from_rows(16.0, &[row]));
        let def = BodyDef { velocity: vec2(0.0, -9.0), ..BodyDef::dynamic(vec2(24.0, start)) };
        let ball = physics.add(BALL, def).unwrap();
        run(&mut physics, 45);
        pos(&physics, ball).y
    };
    for start in (40..49).map(|start| start as f32) {
        assert!((top("---", start) - top("...", start)).abs() < 0.01, "from {start}");
    }
}

#[test]
fn spin_is_not_capped() {
    let mut physics = Physics::new(Vec2::ZERO);
    let ball = physics.add(BALL, BodyDef { spin: 2.0, ..BodyDef::default() }).unwrap();
    run(&mut physics, 3);
    assert!((physics.get(ball).unwrap().spin - 2.0).abs() < 0.01);
}

#[test]
fn a_jump_that_ends_inside_a_one_way_tile_falls_back() {
    // It rises by about 40 px, which leaves its centre from 2 to 14 px below the top.
    for start in (42..55).map(|start| start as f32) {
        let mut physics = Physics::new(GRAVITY);
        physics.add_tiles(&Tiles::from_rows(16.0, &["---"]));
        let def = BodyDef { velocity: vec2(0.0, -4.0), ..BodyDef::dynamic(vec2(24.0, start)) };
        let ball = physics.add(BALL, def).unwrap();
        run(&mut physics, 50);
        assert!(pos(&physics, ball).y > 40.0, "from {start}");
    }
}

#[test]
fn two_fast_balls_that_just_clear_a_corner_and_each_other_are_not_deflected() {
    for start in 0..12 {
        let mut physics = Physics::new(Vec2::ZERO);
        physics.add_tiles(&Tiles::from_rows(16.0, &["#", "", "", "", ".....#..........#"]));
        let ball = |pos, speed| BodyDef { velocity: vec2(speed, 0.0), ..BodyDef::dynamic(pos) };
        let [low, high] = [60.0, 55.5].map(|y| physics.add(BALL, ball(vec2(start as f32, y), 12.0)).unwrap());
        let oncoming = physics.add(BALL, ball(vec2(170.0, 51.0), -9.0)).unwrap();
        run(&mut physics, 12);
        let speeds = [low, high, oncoming].map(|id| physics.get(id).unwrap().velocity);
        assert_eq!(speeds, [12.0, 12.0, -9.0].map(|speed| vec2(speed, 0.0)), "from {start}");
    }
}

#[test]
fn a_body_that_is_put_inside_solid_tiles_comes_out_by_the_shortest_way() {
    for (start, end) in [(vec2(50.0, 40.0), vec2(50.0, 27.0)), (vec2(50.0, 33.0), vec2(50.0, 27.0))] {
        let mut physics = Physics::new(GRAVITY);
        physics.add_tiles(&Tiles::from_rows(16.0, &["", "", "#######", "#######", "#######"]));
        let id = physics.add(CRATE, BodyDef::dynamic(start)).unwrap();
        run(&mut physics, 60);
        assert!(pos(&physics, id).abs_diff_eq(end, 0.2), "{}", pos(&physics, id));
    }
}

#[test]
fn a_ball_runs_up_a_slope_of_tiles_and_a_capsule_lies_on_a_half_tile() {
    for solidity in [Solidity::Solid, Solidity::OneWay] {
        let mut tiles = Tiles::from_rows(16.0, &[".............."; 8]);
        tiles.add_shape(IVec2::ZERO, &[vec2(0.0, 120.0), vec2(150.0, 60.0), vec2(150.0, 120.0)], solidity);
        tiles.add_shape(IVec2::ZERO, &Rect::new(160.0, 104.0, 64.0, 8.0).corners(), solidity);
        let mut physics = Physics::new(GRAVITY);
        physics.add_tiles(&tiles);
        let ball =
            physics.add(BALL, BodyDef { velocity: vec2(4.0, -1.6), ..BodyDef::dynamic(vec2(10.0, 113.8)) }).unwrap();
        let log = Shape::Capsule { from: vec2(-9.0, 0.0), to: vec2(9.0, 0.0), radius: 3.0 };
        let log = physics.add(log, BodyDef::dynamic(vec2(190.0, 90.0))).unwrap();
        for _ in 0..50 {
            physics.step();
            let at = pos(&physics, ball);
            assert!(at.y < 120.0 - 0.4 * at.x, "{solidity:?} {at}");
        }
        assert!(pos(&physics, log).abs_diff_eq(vec2(190.0, 101.0), 0.2), "{}", pos(&physics, log));
    }
}
