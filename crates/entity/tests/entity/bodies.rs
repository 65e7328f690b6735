use metagine_collision::Tiles;
use metagine_core::{Vec2, vec2};
use metagine_entity::{Entity, World};
use metagine_physics::{BodyDef, Physics};

use crate::stage::*;

#[test]
fn an_entity_pushes_a_body_which_drives_its_own_entity_until_that_is_despawned() {
    let (mut world, mut physics) = (World::new(SCREEN), Physics::new(vec2(0.0, 0.2)));
    let ground = physics.add_tiles(&Tiles::from_rows(50.0, &["", "#####"]));
    let barrel = world.spawn(Entity { scale: Vec2::splat(2.0), ..Entity::new("ring", vec2(100.0, 10.0), ()) });
    let pusher = world.spawn(Entity { velocity: vec2(1.0, 0.0), ..block(vec2(20.0, 40.0), vec2(10.0, 18.0)) });
    let body = world.add_body(&mut physics, &ASSETS, barrel, BodyDef::dynamic(Vec2::ZERO)).unwrap();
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
