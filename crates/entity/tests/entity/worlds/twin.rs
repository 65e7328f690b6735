//! A step's hits, held against a twin that takes many small steps and only looks at where things are.

use std::f32::consts::FRAC_PI_4;

use metagine_collision::{Body, Response, Wrap};
use metagine_core::{Rng, Vec2, math, vec2};
use metagine_entity::{Collider, Edge, Entity, Id, World};

use super::{
    cases,
    scene::{ROOM, Scene, links, room, shaped, within},
};
use crate::stage::ASSETS;

const SMALL_STEPS: u32 = 128;

/// Things that pass through each other, while edges, parents and tiles bend their paths.
fn scene(seed: u64) -> Scene {
    let rng = &mut Rng::new(seed);
    let mut empty = World::new(ROOM);
    let has_tiles = rng.chance(0.4);
    if has_tiles {
        empty.tiles = room(rng);
    } else {
        empty.wrap = rng.pick([Wrap::None, Wrap::None, Wrap::Across, Wrap::Both]).unwrap();
    }
    let count = rng.int(2..6) as usize;
    let links = links(rng, count, 0.25);
    let spins = rng.chance(0.4);
    let things = (0..count).map(|number| {
        let mut it = shaped(rng, number);
        let speed = rng.pick([0.0, 5.0, 40.0, 70.0]).unwrap();
        it.velocity = within(rng, speed);
        it.scale.x = rng.pick([1.0, -1.0]).unwrap();
        if links.iter().any(|[child, _]| *child == number) {
            // On a parent that turns, a velocity takes a child a little further round in small steps than in one.
            it.velocity *= if spins { 0.0 } else { 0.1 };
        } else if spins && rng.chance(0.6) {
            it.spin = rng.float(-0.7..0.7);
        } else if has_tiles {
            it.response = rng.pick([Response::Bounce(1.0), Response::Stop, Response::None]).unwrap();
            it.slides = true;
        } else {
            it.edge = rng.pick([Edge::Stop, Edge::Bounce, Edge::Wrap]).unwrap();
        }
        it
    });
    Scene { seed, empty, things: things.collect(), links }
}

/// An entity, and all that it is attached beneath.
fn lineage(world: &World<usize>, id: Id) -> impl Iterator<Item = &Entity<usize>> {
    std::iter::successors(Some(id), |&it| world.parent(it)).map(|it| &world[it])
}

/// No shift at all, and `margin` in each of eight directions.
fn ring(margin: f32) -> Vec<Vec2> {
    let around = (0..8).map(|way| math::direction(way as f32 * FRAC_PI_4) * margin);
    around.chain([Vec2::ZERO]).collect()
}

/// The ring and every whole shift inside it, as the thin strokes of two masks can miss each other all around a ring.
fn disc(margin: f32) -> Vec<Vec2> {
    let reach = margin as i32;
    let square = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| vec2(x as f32, y as f32)));
    square.filter(|shift| shift.length() < margin).chain(ring(margin)).collect()
}

/// Whether two overlap, with the second moved by each of `shifts` in turn. None is longer than `margin`.
fn overlaps<'a>(
    world: &'a World<usize>,
    pair: [&'a Entity<usize>; 2],
    margin: f32,
    shifts: fn(f32) -> Vec<Vec2>,
) -> impl Iterator<Item = bool> + 'a {
    let [a, b] = pair.map(|it| it.body(&ASSETS).unwrap());
    let middles = [a, b].map(|body| body.bounds().center());
    let lap = world.between(middles[0], middles[1]) - (middles[1] - middles[0]);
    let is_near = a.bounds().grown(margin).overlaps(b.bounds().moved(lap));
    let shifts = if is_near { shifts(margin) } else { vec![Vec2::ZERO] };
    let shifted = shifts.into_iter().map(move |shift| Body { pose: b.moving(lap + shift).pose, ..b }.at_rest());
    shifted.map(move |b| is_near && a.contact(&b).is_some())
}

#[test]
fn the_hits_are_those_of_a_twin_that_takes_many_small_steps() {
    let (mut pairs, mut hits, mut strayed) = (0, 0, 0);
    for seed in cases(600) {
        let scene = scene(seed);
        let (mut world, ids) = scene.spawn(0..scene.things.len());
        // The first step puts things where they have room.
        world.time_scale = 0.001;
        world.step(&ASSETS);
        world.time_scale = 1.0;
        let mut twin = world.clone();
        twin.time_scale = 1.0 / SMALL_STEPS as f32;
        for (_, it) in twin.iter_mut() {
            it.layers = Default::default();
        }
        let before = world.clone();
        let has_slants = world.tiles.pieces(ROOM).any(|piece| piece.polygon.is_some());
        world.step(&ASSETS);

        let all = ids.iter().enumerate().flat_map(|(at, &b)| ids[..at].iter().map(move |&a| [a, b]));
        let mut found: Vec<_> = all.map(|pair| (pair, f32::INFINITY, f32::INFINITY)).collect();
        for step in 0..=SMALL_STEPS {
            let time = step as f32 / SMALL_STEPS as f32;
            for (pair, first_near, first_deep) in &mut found {
                let ids = *pair;
                let pair = ids.map(|id| &twin[id]);
                // A small step is up to a pixel, a turn is followed to one, and each mask is rounded to one.
                let margin = 2.0 + pair.iter().filter(|it| it.collider == Collider::Sprite).count() as f32;
                // A slider goes along one axis at a time, which on a slant is a little off its true path.
                let slides = |id: &Id| lineage(&world, *id).any(|it| it.slides && it.response == Response::None);
                let margin = if has_slants && ids.iter().any(slides) { margin + 6.0 } else { margin };
                if time < *first_near && overlaps(&twin, pair, margin, disc).any(|it| it) {
                    *first_near = time;
                }
                if time < *first_deep && overlaps(&twin, pair, margin, ring).all(|it| it) {
                    *first_deep = time;
                }
            }
            if step < SMALL_STEPS {
                twin.step(&ASSETS);
            }
        }
        for ([a, b], first_near, first_deep) in found {
            pairs += 1;
            // A mover that just catches a corner in one and just misses it in the other goes another way altogether.
            let is_on_course = |id| twin.between(twin[id].pos, world[id].pos).length() < 0.5 && !world[id].crushed;
            let is_moved = |id| lineage(&world, id).any(|it| it.slides);
            if !is_on_course(a) || !is_on_course(b) {
                assert!(
                    is_moved(a) || is_moved(b),
                    "seed {seed}: {:?}\n{:?}",
                    [a, b].map(|id| &world[id]),
                    [a, b].map(|id| twin[id].pos)
                );
                strayed += 1;
                continue;
            }
            let is_pair = |hit: &&metagine_entity::Hit| hit.other(a) == Some(b);
            let time = match world.hits().find(is_pair) {
                Some(hit) => hit.time,
                // Those that only part have not hit again.
                None if before.hits().find(is_pair).is_some_and(|hit| hit.lasting) => continue,
                None => f32::INFINITY,
            };
            hits += u64::from(time <= 1.0);
            let step = 1.0 / SMALL_STEPS as f32;
            assert!(
                first_near - step <= time && time <= first_deep + step,
                "seed {seed}: {time} is not from {first_near} to {first_deep}\n{:?}\n{:?}",
                before[a],
                before[b]
            );
        }
    }
    assert!(hits > pairs / 10 && strayed < pairs / 20, "{pairs} pairs, {hits} hits, {strayed} strayed");
}
