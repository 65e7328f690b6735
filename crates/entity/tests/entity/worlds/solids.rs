//! Where things end among solids.

use metagine_collision::{Body, Response, Shape, Solidity, Tiles};
use metagine_core::{Rect, Rng, Vec2, vec2};
use metagine_entity::{Collider, Entity, Id, World};

use super::{
    cases,
    scene::{ROOM, Scene, within},
};
use crate::stage::{ASSETS, GRAVITY};

const TICKS: u64 = 12;
/// Deeper than this is inside. A walker is put on ground that is this near, even under a ceiling.
const SKIN: f32 = 1.0 / 16.0;

/// What an entity is among solids, as the manual tells it.
fn solid_body(entity: &Entity<usize>) -> Body<'_> {
    let body = entity.body(&ASSETS).unwrap();
    let is_slider = entity.slides && entity.response == Response::None;
    let at_origin = Entity { pos: Vec2::ZERO, ..entity.clone() };
    let is_turned = entity.pose().exact().x.element_product() != 0.0;
    if is_slider || (entity.collider == Collider::Sprite && !is_turned) {
        Body::new(Shape::Box(at_origin.bounds(&ASSETS)), entity.pos)
    } else if entity.collider == Collider::Sprite {
        Body::new(Shape::Box(ASSETS.sprites.get(entity.sprite.unwrap()).unwrap().mask_bounds()), entity.pose())
    } else {
        body
    }
}

/// How deep a mover is in the solid tiles and entities, apart from those that are attached beneath it.
fn depth(world: &World<usize>, id: Id) -> f32 {
    let is_beneath = |other: Id| std::iter::successors(Some(other), |&it| world.parent(it)).any(|it| it == id);
    let solids =
        world.iter().filter(|&(other, it)| (it.solidity == Solidity::Solid || it.pushable > 0.0) && !is_beneath(other));
    let tiles = world.tiles.pieces(ROOM).filter(|piece| piece.solidity == Solidity::Solid).map(|piece| piece.body());
    let ours = solid_body(&world[id]);
    let depths = solids.map(|(_, it)| solid_body(it)).chain(tiles).filter_map(|theirs| {
        let lap = theirs.pose.pos - ours.pose.pos - world.between(ours.pose.pos, theirs.pose.pos);
        theirs.contact(&ours.moving(lap).at_rest())
    });
    depths.map(|contact| contact.depth).fold(0.0, f32::max)
}

#[test]
fn no_mover_ends_a_step_inside_a_solid_unless_a_crush_is_reported_and_none_leaves_the_room() {
    let (mut steps, mut crushes) = (0, 0);
    for seed in cases(1500) {
        let scene = Scene::among_solids(seed);
        let (mut world, ids) = scene.spawn(0..scene.things.len());
        let mut is_inside_the_room = vec![false; ids.len()];
        for tick in 0..TICKS {
            scene.meddle(&mut world, tick);
            world.step(&ASSETS);
            for (&id, was_inside) in ids.iter().zip(&mut is_inside_the_room).filter(|(id, _)| world[**id].slides) {
                let (it, depth) = (&world[id], depth(&world, id));
                assert!(it.crushed || depth < SKIN, "seed {seed}, tick {tick}: {depth} deep: {it:?}");
                let middle = solid_body(it).bounds().center();
                let inside = Rect { min: ROOM.min + 16.0, max: ROOM.max - 16.0 };
                let is_inside =
                    inside.contains(if world.wrap == Default::default() { middle } else { middle.with_x(50.0) });
                assert!(
                    is_inside || !*was_inside || it.crushed || world.parent(id).is_some(),
                    "seed {seed}, tick {tick}: out: {it:?}"
                );
                *was_inside = is_inside && !it.crushed;
                steps += 1;
                crushes += u64::from(it.crushed);
            }
        }
    }
    // The room is small and crowded, but calling everything a crush would not do.
    assert!(crushes > 0 && crushes < steps / 8, "{crushes} of {steps}");
}

#[test]
fn the_order_of_spawning_never_changes_where_anything_ends() {
    for seed in cases(800) {
        let scene = Scene::among_solids(seed);
        let mut order: Vec<_> = (0..scene.things.len()).collect();
        let (mut world, ids) = scene.spawn(order.clone());
        let mut rng = Rng::new(seed);
        order.sort_by_cached_key(|_| rng.bits());
        let (mut shuffled, shuffled_ids) = scene.spawn(order);
        for tick in 0..TICKS {
            for world in [&mut world, &mut shuffled] {
                scene.meddle(world, tick);
                world.step(&ASSETS);
            }
            for (&id, &other) in ids.iter().zip(&shuffled_ids) {
                assert_eq!(world[id], shuffled[other], "seed {seed}, tick {tick}");
            }
        }
    }
}

#[test]
fn in_a_heap_of_crates_and_walkers_nothing_outruns_what_moves_it_and_hardly_anything_is_crushed() {
    let (mut steps, mut jams, mut crushes) = (0, 0, 0);
    for seed in cases(300) {
        let rng = &mut Rng::new(seed);
        let mut world = World::new(ROOM);
        world.tiles = Tiles::from_rows(
            16.0,
            &["#......#", "#......#", "#......#", "#......#", "#......#", "#......#", "########"],
        );
        let gravity = rng.pick([GRAVITY, Vec2::ZERO]).unwrap();
        let gap = rng.pick([0.0, 0.0, 0.1, 1.3]).unwrap();
        for place in (0..30).filter(|_| rng.chance(0.5)).collect::<Vec<_>>() {
            let pos = vec2(24.0, 80.0) + vec2((place % 6) as f32, -(place / 6) as f32) * (8.0 + gap);
            let is_crate = rng.chance(0.7);
            let thing =
                Entity::shaped(Collider::Box(Rect::centered(Vec2::ZERO, Vec2::splat(8.0))), pos, place as usize);
            world.spawn(Entity {
                slides: true,
                solidity: Solidity::Solid,
                pushable: is_crate.into(),
                acceleration: gravity,
                ..thing
            });
        }
        for tick in 0..TICKS * 3 {
            for (_, walker) in world.iter_mut().filter(|(_, it)| it.pushable == 0.0) {
                let wish = within(&mut Rng::stream(seed, (tick / 8) << 8 | walker.data as u64), 2.0);
                walker.velocity = if gravity == Vec2::ZERO { wish } else { wish.with_y(walker.velocity.y) };
            }
            let before = world.clone();
            world.step(&ASSETS);
            let fastest = before.iter().map(|(_, it)| (it.velocity + gravity).abs()).fold(Vec2::ONE, Vec2::max);
            for (id, it) in world.iter() {
                // Each of five in a stack can walk on the one below, step off it, and be put on its whole pixels.
                let limit = if gravity == Vec2::ZERO { fastest + 1.0 } else { vec2(15.0, fastest.y + 5.0 * GRAVITY.y) };
                let motion = it.pos - before[id].pos;
                // Now and then several close in on one gap, and have to step apart.
                assert!(motion.abs().cmple(limit + 4.0).all(), "seed {seed}, tick {tick}: {motion} {it:?}");
                steps += 1;
                jams += u64::from(!motion.abs().cmple(limit + 0.05).all());
                crushes += u64::from(it.crushed);
            }
        }
    }
    assert!(jams + crushes <= steps / 50_000, "{jams} jams and {crushes} crushes in {steps} steps");
}
