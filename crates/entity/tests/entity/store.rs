use metagine_core::{Rng, Vec2, vec2};
use metagine_entity::{Edge, Entity, World};

use crate::stage::*;

#[test]
fn ids_name_their_own_entity_or_nothing_through_any_churn() {
    let (mut world, mut rng, mut model) = (World::new(SCREEN), Rng::new(1), Vec::new());
    for number in 0..2000 {
        if rng.chance(0.55) || model.is_empty() {
            model.push((world.spawn(Entity::new("dot", Vec2::ZERO, number)), Some(number)));
        } else {
            let at = rng.int(0..model.len() as i32) as usize;
            assert_eq!(world.despawn(model[at].0).map(|it| it.data), model[at].1.take());
        }
    }
    assert!(model.iter().all(|&(id, data)| world.get(id).map(|it| it.data) == data));
    assert_eq!([world.len(), world.iter().count()], [model.iter().filter(|it| it.1.is_some()).count(); 2]);
}

#[test]
fn each_skips_what_it_spawns_and_what_it_despawns_ahead() {
    let mut world = World::new(SCREEN);
    let ids: Vec<_> = (0..4).map(|number| world.spawn(Entity::new("dot", Vec2::ZERO, number))).collect();
    let mut seen = Vec::new();
    world.each(|world, id| {
        seen.push(world[id].data);
        world.despawn(ids[2]);
        world.spawn(Entity::new("dot", Vec2::ZERO, 9));
    });
    assert_eq!((seen, world.len()), (vec![0, 1, 3], 6));
}

#[test]
fn a_lifetime_is_the_number_of_steps_until_it_is_gone() {
    let mut world = World::new(SCREEN);
    let id = world.spawn(Entity { lifetime: Some(3), ..Entity::new("dot", Vec2::ZERO, ()) });
    run(&mut world, 2);
    assert!(world.contains(id));
    run(&mut world, 1);
    assert!(world.is_empty());
}

#[test]
fn edges_stop_bounce_wrap_and_despawn() {
    let after = |edge, x: f32, speed: f32| {
        let mut world = World::new(SCREEN);
        let id = world.spawn(Entity { edge, velocity: vec2(speed, 0.0), ..block(vec2(x, 9.0), vec2(4.0, 4.0)) });
        run(&mut world, 8);
        world.get(id).map(|it| (it.pos.x, it.velocity.x))
    };
    assert_eq!(after(Edge::Free, 470.0, 2.0), Some((486.0, 2.0)));
    assert_eq!(after(Edge::Stop, 470.0, 2.0), Some((478.0, 0.0)));
    assert_eq!(after(Edge::Bounce, 470.0, 2.0), Some((470.0, -2.0)));
    assert_eq!(after(Edge::Wrap, 470.0, 2.0), Some((2.0, 2.0)));
    assert_eq!(after(Edge::Despawn, 470.0, 2.0), None);
    assert_eq!(after(Edge::Despawn, 600.0, -2.0), Some((584.0, -2.0)));
}

#[test]
fn queries_see_spawns_moves_and_despawns_at_once() {
    let (mut world, mut rng) = (World::new(SCREEN), Rng::new(2));
    for _ in 0..1500 {
        let (pos, id) = (rng.point_in(SCREEN), rng.pick(world.iter()).map(|(id, _)| id));
        match (rng.int(0..8), id) {
            (0, Some(id)) => world[id].pos = pos,
            (1, Some(id)) => _ = world.despawn(id),
            (2, _) => run(&mut world, 1),
            _ => _ = world.spawn(thing("ring", pos, vec2(1.5, -0.5))),
        }
        let area = metagine_core::Rect::centered(rng.point_in(SCREEN), vec2(90.0, 60.0));
        let scan = world.iter().filter(|(_, it)| it.bounds(&ASSETS).overlaps(area)).map(|(id, _)| id);
        assert!(world.query(&ASSETS).bounds(area).into_iter().eq(scan));
    }
}
