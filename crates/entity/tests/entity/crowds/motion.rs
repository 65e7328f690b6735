use std::f32::consts::{FRAC_PI_2, TAU};

use metagine_core::{Vec2, math, vec2};
use metagine_draw::Cues;

use super::Scene;
use crate::stage::assert_near;

const START: Vec2 = vec2(200.0, 100.0);

#[test]
fn thrust_drag_and_limits_change_the_speed_and_not_the_heading() {
    for (kind, speed) in [
        ("(thrust: 0.1)", 3.0),
        ("(thrust: 0.1, most_speed: 2.5)", 2.5),
        ("(thrust: -0.5)", 0.0),
        ("(thrust: -0.5, least_speed: 0.25)", 0.25),
        ("(drag: 0.1)", 2.0 * math::pow(0.9, 10.0)),
    ] {
        let mut scene = Scene::new(&[("kind", kind)]);
        let id = scene.fire("kind", START, math::direction(1.0) * 2.0);
        scene.run(10);
        assert!(scene.member(id).velocity.abs_diff_eq(math::direction(1.0) * speed, 1e-4), "{kind}");
        assert!((scene.member(id).heading - 1.0).abs() < 1e-4, "{kind}");
    }
}

#[test]
fn one_that_turns_comes_round_in_a_circle() {
    let mut scene = Scene::new(&[("kind", "(turn: 3)")]);
    let id = scene.fire("kind", START, Vec2::X);
    scene.run(60);
    assert!((scene.member(id).pos.y - START.y - 240.0 / TAU).abs() < 0.1);
    scene.run(60);
    assert_near(scene.member(id).pos, START);
}

#[test]
fn one_that_homes_turns_no_faster_than_it_may_towards_the_nearest_target() {
    let mut scene = Scene::new(&[("kind", "(collider: Circle(1), layers: (hits: 1), homing: (layers: 1, turn: 5))")]);
    let id = scene.fire("kind", START, Vec2::X * 2.0);
    scene.run(3);
    assert_eq!(scene.member(id).heading, 0.0);
    scene.ship(vec2(470.0, 100.0));
    let near = scene.ship(vec2(150.0, 200.0));
    scene.run(3);
    assert!((scene.member(id).heading - 15_f32.to_radians()).abs() < 1e-4);
    let mut hits = Vec::new();
    for _ in 0..80 {
        scene.run(1);
        hits.extend(scene.crowd.hits().iter().map(|hit| hit.b));
    }
    assert_eq!(hits.first(), Some(&metagine_entity::Other::Entity(near)));
}

#[test]
fn one_can_fly_or_fall_in_from_outside_and_goes_once_it_has_left() {
    let mut scene = Scene::new(&[("shot", r#"(sprite: "ring")"#), ("stone", "(acceleration: (0, 0.5))")]);
    let entering = scene.fire("shot", vec2(-50.0, 100.0), Vec2::X * 10.0);
    let thrown = scene.fire("stone", START, Vec2::Y * -15.0);
    let lost = scene.fire("shot", vec2(f32::NAN, 0.0), Vec2::X);
    scene.run(53);
    assert!(scene.crowd.contains(entering) && scene.crowd.contains(thrown) && !scene.crowd.contains(lost));
    assert_eq!(scene.member(entering).pos.x, 480.0);
    scene.run(20);
    assert!(scene.crowd.is_empty());
}

#[test]
fn a_crowd_keeps_to_the_time_of_its_world() {
    let place_after = |time_scale: f32, steps: u32| {
        let mut scene = Scene::new(&[("kind", "(acceleration: (0, 0.1), lifetime: 30)")]);
        scene.world.time_scale = time_scale;
        let id = scene.fire("kind", START, vec2(1.0, -2.0));
        scene.world.hit_stop(3, &mut Cues::default());
        scene.run(3 + steps);
        scene.crowd.get(id).map(|member| (member.pos, member.age))
    };
    let (expected, _) = place_after(1.0, 20).unwrap();
    for (time_scale, steps) in [(0.25, 80), (2.0, 10)] {
        let (pos, age) = place_after(time_scale, steps).unwrap();
        assert_near(pos, expected);
        assert_eq!(age, 20);
        assert_eq!(place_after(time_scale, steps * 3 / 2), None);
    }
}

#[test]
fn at_rest_it_keeps_the_heading_that_it_had_or_is_given() {
    let mut scene = Scene::new(&[("kind", "()"), ("rocket", "(thrust: 1)")]);
    let id = scene.fire("kind", START, Vec2::Y);
    scene.crowd.change(id, |member| member.velocity = Vec2::ZERO);
    assert_eq!(scene.member(id).heading, FRAC_PI_2);
    let rocket = scene.fire("rocket", START, Vec2::ZERO);
    scene.crowd.change(rocket, |member| member.heading = -FRAC_PI_2);
    scene.run(2);
    assert_eq!(scene.member(rocket).pos, START - vec2(0.0, 3.0));
}
