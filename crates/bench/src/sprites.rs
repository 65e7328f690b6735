//! The suite `sprites`: moving 16x16 sprites with alpha, into 480x270.

use macroquad::prelude as mq;
use metagine::{content::RgbaImage, core::AssetFile, prelude::*};

use crate::{
    duel::{self, Case, Ours, Theirs},
    report::Report,
    scenes::{SCREEN, bounced},
};

pub(crate) fn run(report: &mut Report) {
    for (name, count, textures, spin) in [
        ("submit-1k", 1000, 1, 0.0),
        ("submit-10k", 10_000, 1, 0.0),
        ("submit-100k", 100_000, 1, 0.0),
        ("submit-10k-eight-textures", 10_000, 8, 0.0),
        ("submit-10k-rotated", 10_000, 1, 0.05),
        ("frame-10k", 10_000, 1, 0.0),
    ] {
        let (whole, seed) = (name.starts_with("frame"), report.seed);
        // The two sample the edges of turned sprites a little differently.
        let (frames, tolerance) = (if whole { 4 } else { 200_000 / count }, if spin == 0.0 { 0.0 } else { 0.05 });
        let ours = || OurSide(Swarm::new(count, spin, seed), (0..textures).map(|at| Name::new(&name_of(at))).collect());
        let theirs = move || TheirSide::new(Swarm::new(count, spin, seed), textures);
        duel::run(report, Case { name, whole, frames, tolerance, blur: 1 }, ours, theirs);
    }
    let seed = report.seed;
    let ours = || AsEntities::new(Swarm::new(10_000, 0.0, seed));
    let theirs = move || TheirSide::new(Swarm::new(10_000, 0.0, seed), 1);
    duel::run(report, Case { name: "world-10k", whole: false, frames: 20, tolerance: 0.0, blur: 1 }, ours, theirs);
}

fn name_of(number: usize) -> String {
    format!("ball{number}")
}

/// A disc that fades towards its rim.
pub(crate) fn ball(number: usize) -> RgbaImage {
    RgbaImage::from_fn(16, 16, |x, y| {
        let alpha = (8.0 - uvec2(x, y).as_vec2().distance(Vec2::splat(7.5))) * 90.0;
        [250 - 20 * number as u8, 16 * x as u8, 16 * y as u8, alpha as u8].into()
    })
}

/// Positions are whole pixels, where the two engines draw the same picture.
struct Swarm {
    places: Vec<(Vec2, f32)>,
    velocities: Vec<Vec2>,
    spin: f32,
}

impl Swarm {
    fn new(count: usize, spin: f32, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let places = (0..count).map(|_| (rng.point_in(SCREEN).floor(), spin * rng.float(0.0..120.0))).collect();
        Self {
            places,
            velocities: (0..count).map(|_| ivec2(rng.int(-2..=2), rng.int(-2..=2)).as_vec2()).collect(),
            spin,
        }
    }

    fn step(&mut self) {
        for ((pos, angle), velocity) in self.places.iter_mut().zip(&mut self.velocities) {
            *velocity = bounced(*pos, *velocity, SCREEN);
            (*pos, *angle) = (*pos + *velocity, *angle + self.spin);
        }
    }
}

/// Each place with the next of `kinds`, whose number is a power of two.
fn in_turn<'a, P, K>(places: &'a [P], kinds: &'a [K]) -> impl Iterator<Item = (&'a P, &'a K)> {
    let last = kinds.len() - 1;
    places.iter().enumerate().map(move |(at, place)| (place, &kinds[at & last]))
}

struct OurSide(Swarm, Vec<Name>);

impl Ours for OurSide {
    fn files(&self) -> Vec<AssetFile> {
        (0..self.1.len()).map(|at| duel::png(&format!("{}.png", name_of(at)), &ball(at))).collect()
    }

    fn prepare(&mut self, _: &Assets) {
        self.0.step();
    }

    fn draw(&mut self, frame: &mut Frame) {
        let sprites = in_turn(&self.0.places, &self.1);
        if self.0.spin == 0.0 {
            sprites.for_each(|(&(pos, _), &name)| _ = frame.sprite(name, pos));
        } else {
            sprites.for_each(|(&(pos, angle), &name)| _ = frame.sprite(name, pos).rotate(angle));
        }
    }
}

/// The swarm as a world, of which only the drawing is timed.
struct AsEntities(Swarm, World<()>);

impl AsEntities {
    fn new(swarm: Swarm) -> Self {
        let mut world = World::new(SCREEN);
        for &(pos, _) in &swarm.places {
            world.spawn(Entity::new(&name_of(0), pos, ()));
        }
        Self(swarm, world)
    }
}

impl Ours for AsEntities {
    fn files(&self) -> Vec<AssetFile> {
        vec![duel::png(&format!("{}.png", name_of(0)), &ball(0))]
    }

    fn prepare(&mut self, _: &Assets) {
        self.0.step();
        for ((_, entity), &(pos, _)) in self.1.iter_mut().zip(&self.0.places) {
            entity.pos = pos;
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.1.draw(frame);
    }
}

/// The balls are on one sheet, packed by hand: macroquad's own atlas doubles the cost of each call.
struct TheirSide(Swarm, mq::Texture2D, Vec<Option<mq::Rect>>);

impl TheirSide {
    fn new(swarm: Swarm, count: usize) -> Self {
        // A clear pixel between two keeps them apart when they are turned.
        let mut sheet = RgbaImage::new(17 * count as u32 - 1, 16);
        (0..count).for_each(|at| image::imageops::replace(&mut sheet, &ball(at), 17 * at as i64, 0));
        let source = |at| (count > 1).then_some(mq::Rect::new(17.0 * at as f32, 0.0, 16.0, 16.0));
        Self(swarm, duel::texture(&sheet), (0..count).map(source).collect())
    }
}

impl Theirs for TheirSide {
    fn prepare(&mut self) {
        self.0.step();
    }

    fn draw(&mut self) {
        for (&(pos, rotation), &source) in in_turn(&self.0.places, &self.2) {
            let params = mq::DrawTextureParams { rotation, source, ..Default::default() };
            mq::draw_texture_ex(&self.1, pos.x - 8.0, pos.y - 8.0, mq::WHITE, params);
        }
    }
}
