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
        let by_hand =
            |deeper| Box::new(ByHand::new(&world, &assets, Broccoli::new(deeper), Some(TARGETS))) as Box<dyn Peer>;
        let (peer_name, peers) = match kind {
            "bullets" => ("broccoli and u64 rows", [0, 2, 4].map(by_hand).into()),
            _ => ("rapier2d", vec![Box::new(Sensors::new(&world, &assets)) as Box<dyn Peer>]),
        };
        let mut peers: Vec<_> = peers.into_iter().map(|peer| (peer, Stopwatch::default())).collect();
        let mut ours = Stopwatch::default();
        let batch = (20_000 / count).max(2);
        for _ in 0..45 {
            for _ in 0..batch {
                ours.time(|| {
                    world.step(&assets);
                    world.hits().map(|hit| hit.point).sum::<Vec2>()
                });
            }
            ours.end_batch(batch);
            for (peer, theirs) in &mut peers {
                (0..batch).for_each(|_| theirs.time(|| peer.step()));
                theirs.end_batch(batch);
                assert!(lasting(&world) == peer.hits(&world, &assets), "{case}: the hits differ");
            }
        }
        report.add(&case, ours.median(), &peers.iter().map(|peer| (peer_name, peer.1.median())).collect::<Vec<_>>());
    }
    crate::movers::props(report, &assets);
}

pub(crate) fn stars(seed: u64) -> Assets {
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

pub(crate) fn populate(scene: &Scene, bullets: bool) -> World<()> {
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
    /// The pairs of places whose pixels overlap, in order.
    fn hits(&self, world: &World<()>, assets: &Assets) -> Vec<[u32; 2]>;
}

fn in_order(pairs: impl Iterator<Item = [u32; 2]>) -> Vec<[u32; 2]> {
    let mut pairs: Vec<_> = pairs.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    pairs.sort_unstable();
    pairs
}

fn lasting(world: &World<()>) -> Vec<[u32; 2]> {
    let ids: Vec<_> = world.iter().map(|(id, _)| id).collect();
    let place = |id| ids.binary_search(&id).unwrap() as u32;
    in_order(world.hits().filter(|hit| hit.lasting).map(|hit| [hit.a, hit.b].map(place)))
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
        let inside = self.room.nearest(free);
        let was_inside = self.room.nearest(self.pos).cmpeq(self.pos);
        self.pos = Vec2::select(was_inside, inside - (free - inside), inside);
        self.velocity =
            Vec2::select(((free - inside) * self.velocity).cmpgt(Vec2::ZERO), -self.velocity, self.velocity);
    }
}

/// Boxes that report their overlaps. It is spared the masks and the animation, and the bodies that it does not need.
struct Sensors {
    world: rapier::PhysicsWorld,
    /// With the centre of each one's box.
    movers: Vec<(Mover, Vec2)>,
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

        for (mover, extent) in entities.iter().map(|(_, entity)| Mover::new(entity, entities.area, assets)) {
            let sensor = rapier::ColliderBuilder::cuboid(extent.size().x / 2.0, extent.size().y / 2.0)
                .translation(mover.pos + extent.center());
            let sensor = sensor.sensor(true).active_collision_types(rapier::ActiveCollisionTypes::all());
            world.colliders.insert(sensor.active_events(rapier::ActiveEvents::COLLISION_EVENTS));
            movers.push((mover, extent.center()));
        }
        Self { world, movers, events: Events::default() }
    }
}

impl Peer for Sensors {
    fn step(&mut self) {
        for ((mover, center), (_, sensor)) in self.movers.iter_mut().zip(self.world.colliders.iter_mut()) {
            mover.step();
            sensor.set_translation(math::snap(mover.pos) + *center);
        }
        // Its collision pipeline alone, which leaves out the solver.
        self.world.detect_collisions(&(), &self.events);
    }

    fn hits(&self, world: &World<()>, assets: &Assets) -> Vec<[u32; 2]> {
        assert!(world.iter().zip(&self.movers).all(|((_, entity), mover)| entity.pos == mover.0.pos));
        let sensed = self.world.narrow_phase.intersection_pairs().filter(|pair| pair.2);
        let sensed = in_order(sensed.map(|(a, b, _)| [a, b].map(|it| it.into_raw_parts().0)));
        assert_eq!(sensed.len(), self.events.0.load(Ordering::Relaxed));
        let masks = ByHand::new(world, assets, Broccoli::default(), None);
        sensed.into_iter().filter(|&pair| masks.things.overlap(pair)).collect()
    }
}

/// What a careful programmer would write for one game.
struct ByHand {
    things: Things,
    targets: Option<usize>,
    boxes: Vec<Rect>,
    broccoli: Broccoli,
    hits: Vec<[u32; 2]>,
}

struct Things {
    /// With each one's age and sprite.
    movers: Vec<(Mover, u32, usize)>,
    /// For each sprite: the box around its masks, and its mask at each age with that mask's corner.
    sprites: Vec<(Rect, Vec<(Rows, Vec2)>)>,
}

impl Things {
    #[inline]
    fn overlap(&self, pair: [u32; 2]) -> bool {
        let [(a, at), (b, bt)] = pair.map(|index| {
            let (mover, age, sprite) = &self.movers[index as usize];
            let frames = &self.sprites[*sprite].1;
            let (rows, corner) = &frames[*age as usize % frames.len()];
            (rows, (math::snap(mover.pos) + corner).as_ivec2())
        });
        a.overlaps(b, bt - at)
    }
}

impl ByHand {
    fn new(world: &World<()>, assets: &Assets, broccoli: Broccoli, targets: Option<usize>) -> Self {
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
        let things = Things { movers: things.collect(), sprites: sprites.collect() };
        Self { things, targets, boxes: Vec::new(), broccoli, hits: Vec::new() }
    }
}

impl Peer for ByHand {
    fn step(&mut self) {
        self.boxes.clear();
        self.boxes.extend(self.things.movers.iter_mut().map(|(mover, age, sprite)| {
            mover.step();
            *age += 1;
            self.things.sprites[*sprite].0.moved(math::snap(mover.pos)).grown(-0.1)
        }));
        self.hits.clear();
        self.hits
            .extend(self.broccoli.search(&self.boxes, self.targets).iter().filter(|&&pair| self.things.overlap(pair)));
    }

    fn hits(&self, _: &World<()>, _: &Assets) -> Vec<[u32; 2]> {
        in_order(self.hits.iter().copied())
    }
}
