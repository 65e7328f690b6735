//! The scene `horde`: circles that walk to the middle of a square, and push each other apart. Nothing is drawn.

use metagine::{entity::steer, prelude::*};

use crate::{crowds::assets_with, report::Report, scenes::short, stopwatch::Stopwatch};

const RADIUS: f32 = 5.0;
const SPEED: f32 = 0.5;
/// The share of an overlap by which each of the two moves.
const STIFFNESS: f32 = 0.25;
const TICKS_IN_BATCH: usize = 10;
const NONE: u32 = u32::MAX;

pub(crate) fn crowds(report: &mut Report) {
    for count in [500, 5000, 50_000] {
        race(report, &format!("horde-{}", short(count)), count, InCrowd::new);
    }
}

pub(crate) fn entities(report: &mut Report) {
    for count in [500, 5000] {
        race(report, &format!("horde-entities-{}", short(count)), count, AsEntities::new);
    }
}

trait Side {
    /// Whether pushes go by where a tick starts, or by where its walk ends.
    const PUSHES_FIRST: bool;

    fn tick(&mut self, assets: &Assets);
    fn places(&self) -> Vec<Vec2>;
}

/// The smallest difference soon grows in a crush. So the peer starts each batch from our places, and the first ticks of
/// the two are compared.
fn race<S: Side>(report: &mut Report, case: &str, count: usize, make: fn(Rect, &[Vec2]) -> S) {
    if !report.wants(case) {
        return;
    }
    let assets = assets_with(&[("walker.ron", "(apart: 5, chase: (layers: 1, speed: 0.5, inertia: 0, shoves: true))")]);
    let side = 18.0 * (count as f32).sqrt();
    let area = Rect::new(0.0, 0.0, side, side);
    let mut rng = Rng::new(report.seed);
    let places: Vec<_> = (0..count).map(|_| rng.point_in(area)).collect();
    let mut ours = make(area, &places);
    let mut theirs = ByHand::new(area);
    let mut our_watch = Stopwatch::default();
    let mut their_watch = Stopwatch::default();
    for _ in 0..45 {
        theirs.places = ours.places();
        ours.tick(&assets);
        theirs.tick(S::PUSHES_FIRST);
        let apart = ours.places().into_iter().zip(&theirs.places).filter(|(a, b)| a.distance(**b) > 0.15).count();
        assert!(apart <= count / 20, "{case}: {apart} places differ");
        for _ in 0..TICKS_IN_BATCH {
            our_watch.time(|| ours.tick(&assets));
        }
        for _ in 0..TICKS_IN_BATCH {
            their_watch.time(|| theirs.tick(S::PUSHES_FIRST));
        }
        our_watch.end_batch(TICKS_IN_BATCH);
        their_watch.end_batch(TICKS_IN_BATCH);
    }
    report.add(case, our_watch.median(), &[("by hand", their_watch.median())]);
}

struct InCrowd {
    world: World<()>,
    crowd: Crowd,
}

impl InCrowd {
    fn new(area: Rect, places: &[Vec2]) -> Self {
        let mut world = World::new(area);
        world
            .spawn(Entity { layers: Layers::new(1, 0), ..Entity::shaped(Collider::Circle(RADIUS), area.center(), ()) });
        let mut crowd = Crowd::default();
        for &pos in places {
            crowd.spawn(Member::new("walker", pos, ()));
        }
        Self { world, crowd }
    }
}

impl Side for InCrowd {
    const PUSHES_FIRST: bool = true;

    fn tick(&mut self, assets: &Assets) {
        self.world.step_with(&mut self.crowd, assets);
    }

    fn places(&self) -> Vec<Vec2> {
        self.crowd.iter().map(|(_, member)| member.pos).collect()
    }
}

struct AsEntities(World<()>);

impl AsEntities {
    fn new(area: Rect, places: &[Vec2]) -> Self {
        let mut world = World::new(area);
        for &pos in places {
            world.spawn(Entity { layers: Layers::new(1, 1), ..Entity::shaped(Collider::Circle(RADIUS), pos, ()) });
        }
        Self(world)
    }
}

impl Side for AsEntities {
    const PUSHES_FIRST: bool = false;

    fn tick(&mut self, assets: &Assets) {
        let world = &mut self.0;
        let middle = world.area.center();
        for (_, entity) in world.iter_mut() {
            entity.velocity = steer::seek(entity.pos, middle, SPEED);
        }
        world.step(assets);
        while let Some(hit) = world.next_hit() {
            let push = hit.normal * hit.depth * STIFFNESS;
            world[hit.a].pos -= push;
            world[hit.b].pos += push;
        }
    }

    fn places(&self) -> Vec<Vec2> {
        self.0.iter().map(|(_, entity)| entity.pos).collect()
    }
}

/// A grid of linked cells, in which each pair is looked at once.
struct ByHand {
    middle: Vec2,
    /// The cells on a side, with an empty border.
    side: usize,
    places: Vec<Vec2>,
    pushes: Vec<Vec2>,
    /// The last in each cell, and the one before each.
    heads: Vec<u32>,
    links: Vec<u32>,
}

impl ByHand {
    fn new(area: Rect) -> Self {
        let side = (area.size().x / (2.0 * RADIUS)) as usize + 3;
        let heads = vec![NONE; side * side];
        Self { middle: area.center(), side, places: Vec::new(), pushes: Vec::new(), heads, links: Vec::new() }
    }

    fn tick(&mut self, pushes_first: bool) {
        if !pushes_first {
            for pos in &mut self.places {
                *pos += steer::seek(*pos, self.middle, SPEED);
            }
        }
        self.find_pushes();
        for (pos, push) in self.places.iter_mut().zip(&self.pushes) {
            *pos += if pushes_first { steer::seek(*pos, self.middle, SPEED) + push } else { *push };
        }
    }

    #[inline(always)]
    fn cell(&self, pos: Vec2) -> usize {
        let place = (pos * (0.5 / RADIUS)).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(self.side as i32 - 3)) + 1;
        place.y as usize * self.side + place.x as usize
    }

    fn find_pushes(&mut self) {
        self.heads.fill(NONE);
        self.links.resize(self.places.len(), NONE);
        self.pushes.clear();
        self.pushes.resize(self.places.len(), Vec2::ZERO);
        for (number, &pos) in self.places.iter().enumerate() {
            let cell = self.cell(pos);
            self.links[number] = std::mem::replace(&mut self.heads[cell], number as u32);
        }
        for (number, &pos) in self.places.iter().enumerate() {
            let cell = self.cell(pos);
            let below = cell + self.side;
            let mut own_push = Vec2::ZERO;
            let firsts = [
                self.links[number],
                self.heads[cell + 1],
                self.heads[below - 1],
                self.heads[below],
                self.heads[below + 1],
            ];
            for mut other in firsts {
                while other != NONE {
                    let away = pos - self.places[other as usize];
                    let square = away.length_squared();
                    if square < 4.0 * RADIUS * RADIUS && square > 0.0 {
                        let push = away * ((2.0 * RADIUS / square.sqrt() - 1.0) * STIFFNESS);
                        own_push += push;
                        self.pushes[other as usize] -= push;
                    }
                    other = self.links[other as usize];
                }
            }
            self.pushes[number] += own_push;
        }
    }
}
