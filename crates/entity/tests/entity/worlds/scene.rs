//! A random world, and a random game that plays in it.

use metagine_collision::{Layers, Polygon, Response, Solidity, Tiles, Wrap};
use metagine_core::{Rect, Rng, Vec2, ivec2, math, uvec2, vec2};
use metagine_entity::{Collider, Edge, Entity, Id, World};

use crate::stage::{ASSETS, GRAVITY};

pub(super) const ROOM: Rect = Rect::new(0.0, 0.0, 128.0, 112.0);
const SPRITES: [&str; 5] = ["knight:stand", "knight:lunge", "knight:tuck", "hero:stand", "hero:jump"];

/// Each thing's data is its place in the list.
#[derive(Clone)]
pub(super) struct Scene {
    pub(super) seed: u64,
    pub(super) empty: World<usize>,
    pub(super) things: Vec<Entity<usize>>,
    /// Children with their parents.
    pub(super) links: Vec<[usize; 2]>,
}

pub(super) fn within(rng: &mut Rng, reach: f32) -> Vec2 {
    rng.point_in(Rect::default().grown(reach))
}

pub(super) fn shaped(rng: &mut Rng, number: usize) -> Entity<usize> {
    let size = vec2(rng.float(2.0..22.0), rng.float(2.0..22.0));
    let collider = match rng.int(0..8) {
        0 => Collider::Circle(size.x / 2.0),
        1 => Collider::Capsule { from: Vec2::ZERO, to: size, radius: rng.float(1.0..3.0) },
        2 => Polygon::new(&[Vec2::ZERO, size, size.with_x(-4.0)]).unwrap().into(),
        3 | 4 => Collider::Sprite,
        5 => Collider::Box(Rect::centered(within(rng, 6.0), size)),
        _ => Collider::Box(Rect::centered(Vec2::ZERO, size.round())),
    };
    let pos = rng.point_in(ROOM.grown(-28.0));
    Entity { collider, layers: Layers::ALL, ..Entity::new(rng.pick(SPRITES).unwrap(), pos, number) }
}

/// Walls all round, and a few of every kind of tile inside.
pub(super) fn room(rng: &mut Rng) -> Tiles {
    let is_wall = |x, y| x == 0 || y == 0 || x == 7 || y == 6;
    let mut tiles = Tiles::from_fn(uvec2(8, 7), Vec2::splat(16.0), |cell| {
        if is_wall(cell.x, cell.y) { Solidity::Solid } else { Solidity::Open }
    });
    for _ in 0..rng.int(0..6) {
        let cell = ivec2(rng.int(1..7), rng.int(1..6));
        let solidity = if rng.chance(0.25) { Solidity::OneWay } else { Solidity::Solid };
        let [left, right] = [(); 2].map(|()| rng.pick([0.0, 0.0, 8.0, 16.0, 3.7]).unwrap());
        tiles.add_shape(cell, &[vec2(0.0, left), vec2(16.0, right), vec2(16.0, 16.0), vec2(0.0, 16.0)], solidity);
    }
    tiles
}

impl Scene {
    /// Movers and solids of every kind, in a closed room or in one that wraps.
    pub(super) fn among_solids(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        let mut empty = World::new(ROOM);
        empty.tiles = room(rng);
        empty.tile_layers = 1;
        empty.time_scale = rng.pick([1.0, 1.0, 1.0, 1.0, 0.3, 2.0]).unwrap();
        if rng.chance(0.15) {
            empty.wrap = Wrap::Across;
            for cell in (1..6).flat_map(|y| [ivec2(0, y), ivec2(7, y)]) {
                empty.tiles.set(cell, Solidity::Open);
            }
        }
        let gravity = rng.pick([GRAVITY, GRAVITY, GRAVITY, Vec2::ZERO, -GRAVITY]).unwrap();
        let mut things: Vec<Entity<usize>> = Vec::new();
        for number in 0..rng.int(2..9) as usize {
            let mut it = shaped(rng, number);
            let speed = rng.pick([0.0, 1.0, 3.0, 3.0, 20.0]).unwrap();
            it.velocity = within(rng, speed);
            it.spin = if rng.chance(0.15) { rng.float(-0.2..0.2) } else { 0.0 };
            it.solidity = rng.pick([Solidity::Solid, Solidity::Solid, Solidity::OneWay]).unwrap();
            it.edge = rng.pick([Edge::Bounce, Edge::Bounce, Edge::Stop, Edge::Wrap]).unwrap();
            if rng.chance(0.7) {
                it.acceleration = gravity;
                it.solidity = if rng.chance(0.5) { Solidity::Open } else { it.solidity };
                it.slides = true;
                it.nudge = rng.pick([0, 0, 4]).unwrap();
                it.pushable = if rng.chance(0.2) { rng.float(0.2..3.0) } else { 0.0 };
                let responses = [Response::Bounce(1.0), Response::Bounce(0.5), Response::Stop];
                it.response = rng.pick(responses).filter(|_| rng.chance(0.25)).unwrap_or_default();
            }
            if let Some(below) = things.last().filter(|_| rng.chance(0.4)).map(|it| it.bounds(&ASSETS)) {
                let rect = it.bounds(&ASSETS);
                let stacked =
                    it.pos + vec2(below.center().x - rect.center().x + rng.float(-2.0..2.0), below.min.y - rect.max.y);
                it.pos = if ROOM.grown(-24.0).contains(stacked) { stacked } else { it.pos };
            }
            things.push(it);
        }
        let links = links(rng, things.len(), 0.15);
        Self { seed, empty, things, links }
    }

    /// The world, and each thing's id in it.
    pub(super) fn spawn(&self, order: impl IntoIterator<Item = usize>) -> (World<usize>, Vec<Id>) {
        let mut world = self.empty.clone();
        let mut spawned: Vec<_> = order.into_iter().map(|at| (at, world.spawn(self.things[at].clone()))).collect();
        let mut links = self.links.clone();
        links.sort_by_key(|[child, _]| spawned.iter().position(|(at, _)| at == child));
        spawned.sort();
        for [child, parent] in links {
            assert!(world.attach(spawned[child].1, spawned[parent].1));
        }
        (world, spawned.into_iter().map(|(_, id)| id).collect())
    }

    /// What a game does before a step. It depends on each thing's number, and not on its id.
    pub(super) fn meddle(&self, world: &mut World<usize>, tick: u64) {
        for (_, it) in world.iter_mut() {
            let rng = &mut Rng::stream(self.seed, tick << 8 | it.data as u64);
            it.drops = rng.chance(0.05);
            match rng.int(0..20) {
                0 => it.scale.x = -it.scale.x,
                1 | 2 => it.play(rng.pick(SPRITES).unwrap()),
                3 => it.velocity.y = -5.0,
                4 => it.velocity = math::direction(rng.float(0.0..7.0)) * rng.pick([2.0, 60.0]).unwrap(),
                5..12 if it.slides => it.velocity.x = if it.data % 2 == 0 { 2.0 } else { -1.3 },
                _ => {}
            }
        }
    }
}

pub(super) fn links(rng: &mut Rng, count: usize, chance: f32) -> Vec<[usize; 2]> {
    let links = (1..count).map(|child| (rng.chance(chance), [child, rng.int(0..child as i32) as usize]));
    links.filter(|(is_linked, _)| *is_linked).map(|(_, link)| link).collect()
}
