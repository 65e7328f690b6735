use std::f32::consts::FRAC_PI_2;

use metagine_core::{Vec2, vec2};
use metagine_entity::{Entity, World};

use crate::stage::*;

#[test]
fn a_child_moves_turns_and_flips_with_its_parent_and_does_not_creep() {
    let mut world = World::new(SCREEN);
    let [boss, gun] = [100.0, 110.0].map(|x| world.spawn(Entity::new("dot", vec2(x, 50.0), ())));
    assert!(world.attach(gun, boss));
    (world[boss].velocity, world[boss].spin) = (vec2(0.3, 0.1), 0.37);
    run(&mut world, 5000);
    world[boss] = Entity { rotation: FRAC_PI_2, scale: vec2(-2.0, 2.0), ..Entity::new("dot", Vec2::ZERO, ()) };
    run(&mut world, 1);
    assert_eq!((world[gun].pos, world[gun].rotation, world[gun].scale), (vec2(0.0, -20.0), FRAC_PI_2, vec2(-2.0, 2.0)));
}

#[test]
fn a_child_is_swept_along_with_its_parent() {
    let mut world = World::new(SCREEN);
    let arm = world.spawn(thing("dot", vec2(0.0, 60.0), Vec2::ZERO));
    let boss = world.spawn(thing("dot", vec2(0.0, 50.0), vec2(200.0, 0.0)));
    let victim = world.spawn(thing("dot", vec2(77.0, 60.0), Vec2::ZERO));
    world.attach(arm, boss);
    run(&mut world, 1);
    assert_eq!(world.next_hit().and_then(|hit| hit.other(arm)), Some(victim));
}

#[test]
fn a_long_chain_refuses_a_loop_and_goes_with_its_head_but_for_what_broke_off() {
    let mut world = World::new(SCREEN);
    let ids: Vec<_> = (0..50_000).map(|x| world.spawn(Entity::new("dot", vec2(x as f32, 0.0), ()))).collect();
    assert!(ids.windows(2).all(|pair| world.attach(pair[1], pair[0])));
    assert!(!world.attach(ids[0], ids[49_999]) && !world.attach(ids[5], ids[5]));
    world[ids[0]].velocity = Vec2::Y;
    run(&mut world, 2);
    assert_eq!(world.detach(ids[49_998]), Some(ids[49_997]));
    world.despawn(ids[0]);
    run(&mut world, 1);
    assert!(world.iter().map(|(_, it)| it.pos).eq([vec2(49_998.0, 2.0), vec2(49_999.0, 2.0)]));
}
