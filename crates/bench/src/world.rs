//! The suite `world`: entities with animated sprite masks that move, collide and report their hits.
//!
//! The peers test only where a step ends, while a world also sweeps. So what is compared is the hits that last to the
//! end of a step.

use std::sync::atomic::{AtomicUsize, Ordering};

use metagine::{core::AssetFile, prelude::*};
use rapier2d::prelude as rapier;

use crate::{
    broad::Broccoli,
    danmaku, horde, movers, queries,
    report::Report,
    rows::{Rows, star},
    scenes::{SCREEN, Scene, TARGETS, short},
    stopwatch::Stopwatch,
};

/// The sprites are squares of these sides, each with two frames.
const SIDES: std::ops::RangeInclusive<u32> = 2..=16;

pub(crate) fn run(report: &mut Report) {
    let assets = stars(report.seed);
    danmaku::entities(report);
    horde::entities(report);
    for count in [100, 1000, 10_000] {
        let sensors = |world: &World<()>| vec![Box::new(Sensors::new(world, &assets)) as Box<dyn Peer>];
        race(report, ("step", count), "rapier2d", &assets, |seed| AsEntities(uniform(count, seed)), sensors);
    }
    let by_hand = |world: &World<()>, targets| {
        let at_depth = |deeper| Box::new(ByHand::new(world, &assets, Broccoli::new(deeper), targets)) as Box<dyn Peer>;
        Vec::from([0, 2, 4].map(at_depth))
    };
    for count in [1000, 10_000] {
        let ours = |seed| AsEntities(uniform(count, seed));
        race(report, ("by-hand", count), "broccoli and u64 rows", &assets, ours, |world| by_hand(world, None));
    }
    for count in [1000, 100_000] {
        let ours = |seed| InCrowd::new(populate(&Scene::new("bullets", count, seed), true));
        let peers = |world: &World<()>| by_hand(world, Some(TARGETS));
        race(report, ("bullet-hell", count), "broccoli and u64 rows", &assets, ours, peers);
    }
    spinning(report, &assets);
    queries::run(report);
    movers::props(report, &assets);
}

/// Our side of a race.
trait Ours {
    /// The scene as entities, before the first step.
    fn scene(&self) -> &World<()>;
    /// Steps, and reads the hits.
    fn step(&mut self, assets: &Assets) -> Vec2;
    /// The pairs of places whose pixels overlap at the end of the step, in order.
    fn lasting(&self) -> Vec<[u32; 2]>;
}

fn race<O: Ours>(
    report: &mut Report,
    (name, count): (&str, usize),
    peer_name: &str,
    assets: &Assets,
    ours: impl FnOnce(u64) -> O,
    peers: impl FnOnce(&World<()>) -> Vec<Box<dyn Peer>>,
) {
    let case = format!("{name}-{}", short(count));
    if !report.wants(&case) {
        return;
    }
    let mut ours = ours(report.seed);
    let mut our_watch = Stopwatch::default();
    let mut peers: Vec<_> = peers(ours.scene()).into_iter().map(|peer| (peer, Stopwatch::default())).collect();
    let batch = (20_000 / count).max(2);
    for _ in 0..45 {
        for _ in 0..batch {
            our_watch.time(|| ours.step(assets));
        }
        our_watch.end_batch(batch);
        for (peer, watch) in &mut peers {
            for _ in 0..batch {
                watch.time(|| peer.step());
            }
            watch.end_batch(batch);
            assert!(ours.lasting() == peer.hits(ours.scene(), assets), "{case}: the hits differ");
        }
    }
    let peers: Vec<_> = peers.iter().map(|(_, watch)| (peer_name, watch.median())).collect();
    report.add(&case, our_watch.median(), &peers);
}

/// The scene of `step-1k` with every mask turning, beside the same upright.
fn spinning(report: &mut Report, assets: &Assets) {
    if !report.wants("spinning-1k") {
        return;
    }
    let mut turning = uniform(1000, report.seed);
    for (number, (_, entity)) in turning.iter_mut().enumerate() {
        entity.spin = 0.01 + (number % 7) as f32 * 0.01;
    }
    let mut sides = [turning, uniform(1000, report.seed)].map(|world| (AsEntities(world), Stopwatch::default()));
    for _ in 0..45 {
        for (side, watch) in &mut sides {
            for _ in 0..20 {
                watch.time(|| side.step(assets));
            }
            watch.end_batch(20);
        }
    }
    report.add("spinning-1k", sides[0].1.median(), &[("upright", sides[1].1.median())]);
}

fn uniform(count: usize, seed: u64) -> World<()> {
    populate(&Scene::new("uniform", count, seed), false)
}

struct AsEntities(World<()>);

impl Ours for AsEntities {
    fn scene(&self) -> &World<()> {
        &self.0
    }

    fn step(&mut self, assets: &Assets) -> Vec2 {
        self.0.step(assets);
        self.0.hits().map(|hit| hit.point).sum()
    }

    fn lasting(&self) -> Vec<[u32; 2]> {
        let ids: Vec<_> = self.0.iter().map(|(id, _)| id).collect();
        let place = |id| ids.binary_search(&id).unwrap() as u32;
        in_order(self.0.hits().filter(|hit| hit.lasting).map(|hit| [hit.a, hit.b].map(place)))
    }
}

/// The targets are entities, and the bullets are a crowd whose data are their places in the scene.
struct InCrowd {
    scene: World<()>,
    targets: World<()>,
    bullets: Crowd<u32>,
}

impl InCrowd {
    fn new(scene: World<()>) -> Self {
        let mut targets = World::new(scene.area);
        let mut bullets = Crowd::default();
        for (place, (_, entity)) in scene.iter().enumerate() {
            if place < TARGETS {
                targets.spawn(entity.clone());
            } else {
                let bullet = Member::new(&format!("bullets/{}", entity.sprite.unwrap()), entity.pos, place as u32);
                bullets.spawn(Member { velocity: entity.velocity, age: entity.age, ..bullet });
            }
        }
        Self { scene, targets, bullets }
    }
}

impl Ours for InCrowd {
    fn scene(&self) -> &World<()> {
        &self.scene
    }

    fn step(&mut self, assets: &Assets) -> Vec2 {
        self.targets.step_with(&mut self.bullets, assets);
        self.bullets.hits().iter().map(|hit| hit.point).sum()
    }

    fn lasting(&self) -> Vec<[u32; 2]> {
        let ids: Vec<_> = self.targets.iter().map(|(id, _)| Other::Entity(id)).collect();
        let target = |other| ids.iter().position(|id| *id == other).unwrap() as u32;
        let lasting = self.bullets.hits().iter().filter(|hit| hit.lasting);
        in_order(lasting.map(|hit| [self.bullets.get(hit.a).unwrap().data, target(hit.b)]))
    }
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
    files.add(SIDES.map(|side| {
        let kind = format!(r#"(sprite: "{side}", layers: (hits: 1), edge: Bounce)"#);
        AssetFile::embedded(&format!("bullets/{side}.ron"), kind.leak().as_bytes())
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
