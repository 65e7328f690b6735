use metagine_collision::{Layers, Shape, Tiles};
use metagine_core::{Vec2, vec2};
use metagine_entity::{Edge, Entity, World};
use metagine_physics::{BodyDef, Physics};

use crate::stage::*;

#[test]
fn a_kinematic_entity_that_wraps_strikes_nothing_on_the_way_round() {
    let (mut world, mut physics) = (World::new(SCREEN), Physics::new(Vec2::ZERO));
    let platform = Entity { velocity: vec2(2.0, 0.0), edge: Edge::Wrap, ..block(vec2(470.0, 50.0), vec2(10.0, 10.0)) };
    let platform = world.spawn(platform);
    world.add_body(&mut physics, &ASSETS, platform, BodyDef::kinematic(Vec2::ZERO)).unwrap();
    let ball = physics.add(Shape::Circle(4.0), BodyDef::dynamic(vec2(240.0, 50.0))).unwrap();
    for _ in 0..30 {
        world.drive(&mut physics);
        run(&mut world, 1);
    }
    assert!(world[platform].pos.x < 100.0 && physics.get(ball).unwrap().pos == vec2(240.0, 50.0));
}

#[test]
fn an_entity_pushes_a_body_which_drives_its_own_entity_until_that_is_despawned() {
    let (mut world, mut physics) = (World::new(SCREEN), Physics::new(vec2(0.0, 0.2)));
    let ground = physics.add_tiles(&Tiles::from_rows(50.0, &["", "#####"]));
    let barrel = world.spawn(Entity { scale: Vec2::splat(2.0), ..Entity::new("ring", vec2(100.0, 10.0), ()) });
    let pusher = world.spawn(Entity { velocity: vec2(1.0, 0.0), ..block(vec2(20.0, 40.0), vec2(10.0, 18.0)) });
    let body = world.add_body(&mut physics, &ASSETS, barrel, BodyDef::default()).unwrap();
    world.add_body(&mut physics, &ASSETS, pusher, BodyDef::kinematic(Vec2::ZERO)).unwrap();
    for _ in 0..140 {
        world.drive(&mut physics);
        run(&mut world, 1);
        assert!(world[barrel].pos.abs_diff_eq(physics.get(body).unwrap().pos, 1e-3));
    }
    assert!(world[barrel].pos.abs_diff_eq(vec2(169.0, 45.0), 1.0), "{}", world[barrel].pos);
    assert_eq!([body, ground].map(|body| world.owner(&physics, body)), [Some(barrel), None]);
    assert_eq!(world.body_of(&physics, barrel), Some(body));
    world.despawn(barrel);
    world.drive(&mut physics);
    assert_eq!((physics.get(body), physics.iter().count()), (None, 2));
}

#[test]
fn a_body_is_on_the_layers_of_its_entity_unless_it_is_given_others() {
    let knocks = |layers: [Layers; 2], def: BodyDef| {
        let (mut world, mut physics) = (World::new(SCREEN), Physics::new(Vec2::ZERO));
        let ids = [(0, 0.0, 1.0), (1, 30.0, 0.0)].map(|(at, x, speed)| {
            let id = world.spawn(Entity {
                layers: layers[at],
                velocity: vec2(speed, 0.0),
                ..block(vec2(x, 0.0), vec2(8.0, 8.0))
            });
            world.add_body(&mut physics, &ASSETS, id, def).unwrap();
            id
        });
        for _ in 0..60 {
            world.drive(&mut physics);
            run(&mut world, 1);
        }
        world[ids[1]].pos.x > 31.0
    };
    let strangers = [Layers::new(1, 1), Layers::new(2, 2)];
    assert!(!knocks(strangers, BodyDef::default()));
    assert!(knocks([Layers::new(1, 2), Layers::new(2, 0)], BodyDef::default()));
    assert!(knocks([Layers::NONE; 2], BodyDef::default()));
    assert!(knocks(strangers, BodyDef { layers: Layers::new(1, 1), ..BodyDef::default() }));
}

#[test]
fn bodies_keep_to_the_time_of_their_world() {
    let (mut world, mut physics) = (World::new(SCREEN), Physics::new(Vec2::ZERO));
    let id = world.spawn(Entity { velocity: vec2(2.0, 0.0), ..block(Vec2::ZERO, vec2(8.0, 8.0)) });
    let body = world.add_body(&mut physics, &ASSETS, id, BodyDef::default()).unwrap();
    for (time_scale, x) in [(0.25, 5.0), (0.0, 5.0), (1.0, 25.0)] {
        world.time_scale = time_scale;
        for _ in 0..10 {
            world.drive(&mut physics);
            run(&mut world, 1);
        }
        assert_near(world[id].pos, vec2(x, 0.0));
        assert_near(physics.get(body).unwrap().pos, vec2(x, 0.0));
    }
}
