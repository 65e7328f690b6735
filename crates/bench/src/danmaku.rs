//! The scene `danmaku`: a ring of bullets in each tick, against one player, up to a filled draw list.

use std::f32::consts::TAU;

use metagine::{
    content::Look,
    draw::{DrawList, Effects},
    entity::Volley,
    prelude::*,
};

use crate::{
    crowds::assets_with,
    report::Report,
    scenes::{SCREEN, short},
    stopwatch::Stopwatch,
};

const MUZZLE: Vec2 = vec2(240.0, 90.0);
const PLAYER: Vec2 = vec2(240.0, 230.0);
const SPEED: f32 = 1.3;
const TURN: f32 = 0.07;
/// About how many ticks a bullet takes to leave.
const LIFE: usize = 150;
const NEEDLE: Name = Name::new("needle");
const BULLET: Name = Name::new("bullet");
const PLAYER_LAYER: u32 = 1;

pub(crate) fn assets() -> Assets {
    assets_with(&[
        (
            "needle.sprite.ron",
            r##"(palette: {'o': "#fff"}, frames: [[".oooooo.", "oooooooo", "oooooooo", ".oooooo."]])"##,
        ),
        ("ship.sprite.ron", r##"(palette: {'o': "#fff"}, frames: [[".oo.", "oooo", "oooo", ".oo."]])"##),
        ("bullet.ron", r#"(sprite: "needle", facing: Travel, layers: (hits: 1))"#),
    ])
}

pub(crate) fn crowds(report: &mut Report) {
    for count in [2000, 20_000, 200_000] {
        race(report, &format!("danmaku-{}", short(count)), count, InCrowd::new());
    }
}

pub(crate) fn entities(report: &mut Report) {
    for count in [2000, 20_000] {
        race(report, &format!("danmaku-entities-{}", short(count)), count, AsEntities(with_player()));
    }
}

pub(crate) trait Side {
    fn update(&mut self, ring: Volley, turn: f32, assets: &Assets);
    fn draw(&self, frame: &mut Frame);
    fn bullets(&self) -> Vec<Vec2>;
}

/// The ring of that tick, and how far it is turned, for about `count` bullets in all.
pub(crate) fn ring(count: usize, tick: u32) -> (Volley, f32) {
    (Volley::ring((count / LIFE) as u32, SPEED), tick as f32 * TURN % TAU)
}

fn race(report: &mut Report, case: &str, count: usize, ours: impl Side) {
    if !report.wants(case) {
        return;
    }
    let assets = assets();
    let mut ours = Runner::new(ours);
    let mut in_order = Runner::new(ByHand::<true>::default());
    let mut swapping = Runner::new(ByHand::<false>::default());
    for _ in 0..45 {
        ours.run_batch(count, &assets);
        in_order.run_batch(count, &assets);
        swapping.run_batch(count, &assets);
        let survivors = comparable(ours.side.bullets());
        assert!(survivors == comparable(in_order.side.bullets()), "{case}: the bullets differ");
        assert!(survivors == comparable(swapping.side.bullets()), "{case}: the bullets differ");
        assert!(ours.list.quads().len() > survivors.len(), "{case}: some bullets are not drawn");
    }
    report.add(
        case,
        ours.watch.median(),
        &[("by hand", in_order.watch.median()), ("by hand", swapping.watch.median())],
    );
}

/// The bullets on the screen, without those for which pixels and circles can disagree about the player.
fn comparable(mut bullets: Vec<Vec2>) -> Vec<Vec2> {
    let is_doubtful = |pos: Vec2| {
        let aside = (pos - MUZZLE).normalize().perp_dot(PLAYER - MUZZLE).abs();
        pos.distance(PLAYER) < 10.0 || pos.y > MUZZLE.y && (2.0..7.0).contains(&aside)
    };
    bullets.retain(|&pos| SCREEN.contains(pos) && !is_doubtful(pos));
    bullets.sort_by_key(|pos| pos.to_array().map(f32::to_bits));
    bullets
}

struct Runner<S> {
    side: S,
    tick: u32,
    list: DrawList,
    watch: Stopwatch,
}

impl<S: Side> Runner<S> {
    fn new(side: S) -> Self {
        Self { side, tick: 0, list: DrawList::new(SCREEN.size().as_uvec2()), watch: Stopwatch::default() }
    }

    fn run_batch(&mut self, count: usize, assets: &Assets) {
        const TICKS: usize = 20;
        let look = Look::default();
        let effects = Effects::new(0);
        self.watch.time(|| {
            for _ in 0..TICKS {
                let (ring, turn) = ring(count, self.tick);
                self.side.update(ring, turn, assets);
                self.list.record_with(assets, &look, &effects, |frame| self.side.draw(frame));
                self.tick += 1;
            }
        });
        self.watch.end_batch(TICKS);
    }
}

fn with_player() -> World<()> {
    let mut world = World::new(SCREEN);
    world.spawn(Entity { layers: Layers::new(PLAYER_LAYER, 0), ..Entity::new("ship", PLAYER, ()) });
    world
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct InCrowd {
    pub(crate) world: World<()>,
    pub(crate) crowd: Crowd,
}

impl InCrowd {
    pub(crate) fn new() -> Self {
        Self { world: with_player(), crowd: Crowd::default() }
    }
}

impl Side for InCrowd {
    fn update(&mut self, ring: Volley, turn: f32, assets: &Assets) {
        for shot in ring.shots(turn) {
            self.crowd.spawn(Member { velocity: shot.velocity, ..Member::new(BULLET, MUZZLE, ()) });
        }
        self.world.step_with(&mut self.crowd, assets);
        while let Some(hit) = self.crowd.next_hit(&self.world) {
            self.crowd.despawn(hit.a);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.world.draw(frame);
        self.crowd.draw(frame);
    }

    fn bullets(&self) -> Vec<Vec2> {
        self.crowd.iter().map(|(_, member)| member.pos).collect()
    }
}

struct AsEntities(World<()>);

impl Side for AsEntities {
    fn update(&mut self, ring: Volley, turn: f32, assets: &Assets) {
        for shot in ring.shots(turn) {
            self.0.spawn(Entity {
                velocity: shot.velocity,
                rotation: shot.angle,
                layers: Layers::new(0, PLAYER_LAYER),
                edge: Edge::Despawn,
                ..Entity::new(NEEDLE, MUZZLE, ())
            });
        }
        self.0.step(assets);
        while let Some(hit) = self.0.next_hit() {
            self.0.despawn(hit.a);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
    }

    fn bullets(&self) -> Vec<Vec2> {
        self.0.iter().skip(1).map(|(_, entity)| entity.pos).collect()
    }
}

struct Bullet {
    pos: Vec2,
    velocity: Vec2,
    angle: f32,
}

impl Bullet {
    /// Says whether it lives on.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        self.pos += self.velocity;
        SCREEN.grown(4.0).contains(self.pos) && self.pos.distance_squared(PLAYER) > 4.0 * 4.0
    }
}

/// A `Vec`, a circle test and `frame.sprite`. It removes with `retain`, or else with `swap_remove`.
#[derive(Default)]
struct ByHand<const IN_ORDER: bool>(Vec<Bullet>);

impl<const IN_ORDER: bool> Side for ByHand<IN_ORDER> {
    fn update(&mut self, ring: Volley, turn: f32, _: &Assets) {
        self.0.extend(ring.shots(turn).map(|shot| Bullet { pos: MUZZLE, velocity: shot.velocity, angle: shot.angle }));
        if IN_ORDER {
            self.0.retain_mut(Bullet::advance);
            return;
        }
        let mut place = 0;
        while let Some(bullet) = self.0.get_mut(place) {
            if bullet.advance() {
                place += 1;
            } else {
                self.0.swap_remove(place);
            }
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.sprite("ship", PLAYER);
        for bullet in &self.0 {
            frame.sprite(NEEDLE, bullet.pos).rotate(bullet.angle);
        }
    }

    fn bullets(&self) -> Vec<Vec2> {
        self.0.iter().map(|bullet| bullet.pos).collect()
    }
}
