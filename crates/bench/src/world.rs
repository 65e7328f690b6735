//! The suite `world`: entities with animated sprite masks that move, collide and report their hits.
//!
//! The peers test only where a step ends, while a world also sweeps. So what is compared is the hits that last to the
//! end of a step.

use std::sync::atomic::{AtomicUsize, Ordering};

use metagine::{core::AssetFile, prelude::*};
use rapier2d::prelude as rapier;

use crate::{
    broad::Broccoli,
    report::Report,
    rows::{Rows, star},
    scenes::{SCREEN, Scene, TARGETS, short},
    stopwatch::Stopwatch,
};

/// The sprites are squares of these sides, each with two frames.
const SIDES: std::ops::RangeInclusive<u32> = 2..=16;

pub(crate) fn run(report: &mut Report) {
    let assets = stars(report.seed);
    for (name, kind, count) in [
        ("step", "uniform", 100),
        ("step", "uniform", 1000),
        ("step", "uniform", 10_000),
        ("bullet-hell", "bullets", 1000),
        ("bullet-hell", "bullets", 100_000),
    ] {
        let case = format!("{name}-{}", short(count));
        if !report.wants(&case) {
            continue;
        }
        let mut world = populate(&Scene::new(kind, count, report.seed), kind == "bullets");
        let (peer_name, mut peer): (_, Box<dyn Peer>) = match kind {
            "bullets" => ("broccoli and u64 rows", Box::new(ByHand::new(&world, &assets))),
            _ => ("rapier2d", Box::new(Sensors::new(&world, &assets))),
        };
        let [mut ours, mut theirs] = [(); 2].map(|()| Stopwatch::default());
        let batch = (20_000 / count).max(2);
        for _ in 0..45 {
            for _ in 0..batch {
                ours.time(|| {
                    world.step(&assets);
                    world.hits().map(|hit| hit.point).sum::<Vec2>()
                });
            }
            (0..batch).for_each(|_| theirs.time(|| peer.step()));
            ours.end_batch(batch);
            theirs.end_batch(batch);
            peer.compare(&world, &assets);
        }
        report.add(&case, ours.median(), &[(peer_name, theirs.median())]);
    }
}

fn stars(seed: u64) -> Assets {
    let (mut files, mut rng) = (metagine_assets::built_in(), Rng::new(seed));
    files.add(SIDES.map(|side| {
        let frames = [(); 2].map(|()| {
            let mask = star(side, &mut rng);
            let row = |y| (0..side as i32).map(|x| if mask.get(ivec2(x, y)) { 'o' } else { '.' }).collect::<String>();
            (0..side as i32).map(row).collect::<Vec<_>>()
        });
        let text = format!("(palette: {{'o': \"#fff\"}}, frames: {frames:?})");
        AssetFile::embedded(&format!("{side}.sprite.ron"), text.leak().as_bytes())
    }));
    Assets::load(files).unwrap()
}

fn populate(scene: &Scene, bullets: bool) -> World<()> {
    let mut world = World::new(if bullets { SCREEN } else { scene.regions[0] });
    for (index, (rect, &velocity)) in scene.boxes.iter().zip(&scene.velocities).enumerate() {
        let layers = match index {
            _ if !bullets => Layers::ALL,
            ..TARGETS => Layers::new(1, 0),
            _ => Layers::new(0, 1),
        };
        let star = Entity::new(&rect.size().x.round().to_string(), rect.center(), ());
        world.spawn(Entity { velocity, layers, edge: Edge::Bounce, age: index as u32, ..star });
    }
    world
}

trait Peer {
    fn step(&mut self);
    /// Panics unless it has found what the world has.
    fn compare(&self, world: &World<()>, assets: &Assets);
}

/// What a peer keeps of an entity.
struct Mover {
    pos: Vec2,
    velocity: Vec2,
    /// Where its position may be.
    room: Rect,
}

impl Mover {
    /// The mover, and the box around its masks.
    fn new(entity: &Entity<()>, area: Rect, assets: &Assets) -> (Self, Rect) {
        let extent = assets.sprites.get(entity.sprite.unwrap()).unwrap().mask_bounds();
        let room = Rect { min: area.min - extent.min, max: area.max - extent.max };
        (Self { pos: entity.pos, velocity: entity.velocity, room }, extent)
    }

    #[inline]
    fn step(&mut self) {
        let free = self.pos + self.velocity;
        self.pos = self.room.nearest(free);
        self.velocity =
            Vec2::select(((free - self.pos) * self.velocity).cmpgt(Vec2::ZERO), -self.velocity, self.velocity);
    }
}

/// Kinematic boxes that report their overlaps. It is spared the masks and the animation.
struct Sensors {
    world: rapier::PhysicsWorld,
    movers: Vec<Mover>,
    events: Events,
}

#[derive(Default)]
struct Events(AtomicUsize);

impl rapier::EventHandler for Events {
    fn handle_collision_event(
        &self,
        _: &rapier::RigidBodySet,
        _: &rapier::ColliderSet,
        event: rapier::CollisionEvent,
        _: Option<&rapier::ContactPair>,
    ) {
        self.0.fetch_add(if event.started() { 1 } else { usize::MAX }, Ordering::Relaxed);
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &rapier::RigidBodySet,
        _: &rapier::ColliderSet,
        _: &rapier::ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &rapier::SoftBodySet, _: &rapier::SoftBodyTearEvent) {}
}

impl Sensors {
    fn new(entities: &World<()>, assets: &Assets) -> Self {
        let (mut world, mut movers) = (rapier::PhysicsWorld::new(), Vec::new());
        world.integration_parameters.length_unit = 16.0;
        for (mover, extent) in entities.iter().map(|(_, entity)| Mover::new(entity, entities.area, assets)) {
            let sensor = rapier::ColliderBuilder::cuboid(extent.size().x / 2.0, extent.size().y / 2.0)
                .translation(extent.center());
            let sensor = sensor.sensor(true).active_collision_types(rapier::ActiveCollisionTypes::all());
            let body = rapier::RigidBodyBuilder::kinematic_position_based().translation(mover.pos);
            world.insert(body, sensor.active_events(rapier::ActiveEvents::COLLISION_EVENTS));
            movers.push(mover);
        }
        Self { world, movers, events: Events::default() }
    }
}

impl Peer for Sensors {
    fn step(&mut self) {
        for (mover, (_, body)) in self.movers.iter_mut().zip(self.world.bodies.iter_mut()) {
            mover.step();
            body.set_translation(math::snap(mover.pos), false);
        }
        // Its collision pipeline alone, which leaves out the solver.
        self.world.detect_collisions(&(), &self.events);
    }

    fn compare(&self, world: &World<()>, assets: &Assets) {
        assert!(world.iter().zip(&self.movers).all(|((_, entity), mover)| entity.pos == mover.pos));
        // Boxes that only touch count for rapier.
        let pairs = |margin| {
            let boxes = world
                .iter()
                .map(|(_, it)| Mover::new(it, world.area, assets).1.moved(math::snap(it.pos)).grown(margin));
            Broccoli::default().search(&boxes.collect::<Vec<_>>(), None).len()
        };
        let (hits, sensed) = (world.hits().filter(|hit| hit.lasting).count(), self.events.0.load(Ordering::Relaxed));
        assert!(hits <= sensed && (pairs(-0.1)..=pairs(0.1)).contains(&sensed), "{hits} hits, {sensed} sensed");
    }
}

/// What a careful programmer would write for one game.
struct ByHand {
    things: Vec<(Mover, u32, usize)>,
    /// For each sprite: the box around its masks, and its mask at each age with that mask's corner.
    sprites: Vec<(Rect, Vec<(Rows, Vec2)>)>,
    boxes: Vec<Rect>,
    broccoli: Broccoli,
    hits: Vec<[u32; 2]>,
}

impl ByHand {
    fn new(world: &World<()>, assets: &Assets) -> Self {
        let names: Vec<_> = SIDES.map(|side| Name::new(&side.to_string())).collect();
        let sprites = names.iter().map(|&name| assets.sprites.get(name).unwrap()).map(|sprite| {
            let masks = (0..sprite.ticks()).map(|age| &sprite.at(age).mask);
            (sprite.mask_bounds(), masks.map(|mask| (Rows::new(mask), math::snap(-mask.origin))).collect())
        });
        let things = world.iter().map(|(_, it)| {
            (
                Mover::new(it, world.area, assets).0,
                it.age,
                names.iter().position(|&name| Some(name) == it.sprite).unwrap(),
            )
        });
        let (boxes, broccoli, hits) = Default::default();
        Self { things: things.collect(), sprites: sprites.collect(), boxes, broccoli, hits }
    }
}

impl Peer for ByHand {
    fn step(&mut self) {
        self.boxes.clear();
        self.boxes.extend(self.things.iter_mut().map(|(mover, age, sprite)| {
            mover.step();
            *age += 1;
            self.sprites[*sprite].0.moved(math::snap(mover.pos)).grown(-0.1)
        }));
        let placed = |index: u32| {
            let (mover, age, sprite) = &self.things[index as usize];
            let frames = &self.sprites[*sprite].1;
            let (rows, corner) = &frames[*age as usize % frames.len()];
            (rows, (math::snap(mover.pos) + corner).as_ivec2())
        };
        self.hits.clear();
        self.hits.extend(self.broccoli.search(&self.boxes, Some(TARGETS)).iter().filter(|pair| {
            let [(a, at), (b, bt)] = pair.map(placed);
            a.overlaps(b, bt - at)
        }));
    }

    fn compare(&self, world: &World<()>, _: &Assets) {
        assert_eq!(world.hits().filter(|hit| hit.lasting).count(), self.hits.len());
    }
}
