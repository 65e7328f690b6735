use std::f32::consts::FRAC_PI_2;

use metagine_collision::Wrap;
use metagine_core::{Color, Pose, Rect, Rng, Vec2, math, uvec2, vec2};
use metagine_draw::{Camera, DrawList, Frame, Quad};
use metagine_entity::{Entity, Member};

use super::Scene;
use crate::stage::SCREEN;

fn quads(scene: &Scene, draw: impl FnOnce(&mut Frame)) -> Vec<Quad> {
    let mut list = DrawList::new(uvec2(480, 270));
    list.record(&scene.assets, draw);
    list.quads().to_vec()
}

#[test]
fn a_crowd_is_drawn_as_its_members_would_be_one_by_one() {
    for seed in 0..120 {
        let rng = &mut Rng::new(seed);
        let sprite = rng.pick(["ring", "wink", "knight:lunge", "hero"]).unwrap();
        let facing = rng.pick(["Fixed", "Travel", "Flip"]).unwrap();
        let scale: f32 = rng.pick([1.0, 1.0, 2.0, 0.5]).unwrap();
        let rotation: f32 = rng.pick([0.0, 0.0, 90.0, 20.0]).unwrap();
        let spin: f32 = rng.pick([0.0, 0.0, 10.0]).unwrap();
        let kind = format!(
            r##"(sprite: "{sprite}", facing: {facing}, scale: {scale}, rotation: {rotation}, spin: {spin}, tint: "#f80", layer: 2)"##
        );
        let mut scene = Scene::new(&[("kind", &kind)]);
        let are_alike = rng.chance(0.5);
        let shared_angle = rng.pick([0.3, FRAC_PI_2, 3.0]).unwrap();
        for _ in 0..rng.pick([3, 200]).unwrap() {
            let angle = if are_alike { shared_angle } else { rng.int(0..16) as f32 * FRAC_PI_2 / 4.0 };
            let pos = (rng.point_in(SCREEN) * 2.0).round() / 2.0;
            let age = if are_alike { 9 } else { rng.int(0..40) as u32 };
            let flash = u8::from(rng.chance(0.1));
            scene.crowd.spawn(Member { velocity: math::direction(angle), age, flash, ..Member::new("kind", pos, ()) });
        }
        let deaths = rng.pick([0.0, 0.1]).unwrap();
        scene.crowd.each(|member| member.alive = !rng.chance(deaths));

        let expected = quads(&scene, |frame| {
            for member in scene.members() {
                let heading = if facing == "Travel" { member.heading } else { 0.0 };
                let rotation = heading + rotation.to_radians() + spin.to_radians() * member.age as f32;
                let across = if facing == "Flip" && member.velocity.x < -0.01 { -scale } else { scale };
                let pose = Pose { pos: member.pos, scale: vec2(across, scale), rotation };
                frame
                    .sprite(sprite, pose)
                    .age(member.age)
                    .tint(Color::hex(0xff8800))
                    .layer(2)
                    .flash(member.flash.into());
            }
        });
        let found = quads(&scene, |frame| scene.crowd.draw(frame));
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.into_iter().zip(expected) {
            let comparable = |quad: Quad| (Quad { down: quad.down.with_x(0.0), ..quad }, (quad.down.x + 0.0).to_bits());
            assert_eq!(comparable(found), comparable(expected), "seed {seed}: {kind}");
        }
    }
}

#[test]
fn only_those_in_view_are_drawn_and_on_both_sides_of_a_joined_edge() {
    let mut scene = Scene::new(&[("kind", r#"(sprite: "ring")"#)]);
    scene.world.area = Rect::new(0.0, 0.0, 2000.0, 270.0);
    for x in [1.0, 700.0, 1500.0] {
        scene.fire("kind", vec2(x, 100.0), Vec2::ZERO);
    }
    scene.run(1);
    let drawn = quads(&scene, |frame| {
        frame.camera(&Camera { center: SCREEN.center() + vec2(600.0, 0.0), ..Camera::new(SCREEN) });
        scene.crowd.draw(frame);
    });
    assert!(drawn.iter().map(|quad| quad.corner.x).eq([98.0]));

    scene.crowd.each(|member| member.alive = member.pos.x < 480.0);
    scene.world.area = SCREEN;
    scene.world.wrap = Wrap::Both;
    scene.run(1);
    assert!(quads(&scene, |frame| scene.crowd.draw(frame)).iter().map(|quad| quad.corner.x).eq([-1.0, 479.0]));
}

#[test]
fn members_and_entities_are_sorted_together_by_their_feet_within_each_layer() {
    let mut scene = Scene::new(&[("kind", r#"(sprite: "ring")"#), ("shadow", r#"(sprite: "dot", layer: -1)"#)]);
    let mut rng = Rng::new(1);
    for _ in 0..100 {
        scene.fire(rng.pick(["kind", "shadow"]).unwrap(), rng.point_in(SCREEN), Vec2::ZERO);
        scene.world.spawn(Entity::new("hero", rng.point_in(SCREEN), ()));
    }
    let drawn = quads(&scene, |frame| {
        frame.by_y(|frame| {
            scene.world.draw(frame);
            scene.crowd.draw(frame);
        });
    });
    assert_eq!(drawn.len(), 200);
    assert!(drawn.is_sorted_by_key(|quad| (quad.layer, (quad.corner.y + quad.down.y) as i32)));
}
