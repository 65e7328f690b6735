//! The suite `scene`: a tile map, particles and text, handed to a driver that does nothing.

use std::f32::consts::TAU;

use macroquad::prelude as mq;
use metagine::{
    content::RgbaImage,
    core::AssetFile,
    draw::{Cues, Effects},
    prelude::*,
};

use crate::{
    duel::{self, Case, Ours, Theirs},
    report::Report,
    scenes::SCREEN,
};

pub(crate) fn run(report: &mut Report) {
    let (seed, case) = (report.seed, Case { name: "", whole: false, frames: 40, tolerance: 0.0, blur: 1 });
    let scroll = move || Scroll { layers: layers(512, seed), corner: Vec2::ZERO };
    let ours = || OurTiles(scroll(), Tilemap::new("map"));
    duel::run(report, Case { name: "tiles-512", ..case }, ours, move || {
        TheirTiles(scroll(), duel::texture(&tileset()))
    });

    // The two have their own random numbers.
    let particles = Case { name: "particles-50k", frames: 6, tolerance: 0.1, blur: 15, ..case };
    duel::run(report, particles, Fountain::default, move || TheirParticles::new(seed));

    // The two have their own fonts, so only that both draw is checked.
    let text = Case { name: "text-5k", tolerance: 1.0, ..case };
    duel::run(report, text, || Page::new(seed), move || Page::new(seed));
}

/// Sixty-four tiles of 16x16 with holes in them.
pub(crate) fn tileset() -> RgbaImage {
    RgbaImage::from_fn(128, 128, |x, y| [2 * x as u8, 2 * y as u8, 99, if (x ^ y) % 5 == 0 { 0 } else { 255 }].into())
}

/// Three square layers: one full, one half full, and one a quarter full.
pub(crate) fn layers(side: usize, seed: u64) -> [Vec<u8>; 3] {
    let mut rng = Rng::new(seed);
    [1.0, 0.5, 0.25]
        .map(|full| (0..side * side).map(|_| if rng.chance(full) { rng.int(1..=64) as u8 } else { 0 }).collect())
}

pub(crate) fn map_files(layers: &[Vec<u8>; 3]) -> Vec<AssetFile> {
    let size = format!(r#"width="{0}" height="{0}""#, layers[0].len().isqrt());
    let layers = layers.iter().enumerate().map(|(at, cells)| {
        let cells = cells.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
        format!(r#"<layer id="{at}" name="{at}" {size}><data encoding="csv">{cells}</data></layer>"#)
    });
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="64" columns="8">
        <image source="tiles.png" width="128" height="128"/></tileset>{}</map>"#,
        layers.collect::<String>()
    );
    vec![duel::png("tiles.png", &tileset()), duel::text("map.tmx", map)]
}

struct Scroll {
    layers: [Vec<u8>; 3],
    corner: Vec2,
}

impl Scroll {
    fn step(&mut self) {
        self.corner = (self.corner + vec2(5.0, 3.0)) % 7000.0;
    }
}

struct OurTiles(Scroll, Tilemap);

impl Ours for OurTiles {
    fn files(&self) -> Vec<AssetFile> {
        map_files(&self.0.layers)
    }

    fn prepare(&mut self, _: &Assets) {
        self.0.step();
    }

    fn draw(&mut self, frame: &mut Frame) {
        frame.camera(&Camera { center: SCREEN.center() + self.0.corner, ..Camera::new(SCREEN) });
        frame.map(&self.1);
    }
}

struct TheirTiles(Scroll, mq::Texture2D);

impl Theirs for TheirTiles {
    fn prepare(&mut self) {
        self.0.step();
    }

    fn draw(&mut self) {
        let (corner, first) = (self.0.corner, (self.0.corner / 16.0).as_uvec2());
        let end = ((corner + SCREEN.max) / 16.0).ceil().as_uvec2();
        for cells in &self.0.layers {
            for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
                let Some(tile) = cells[(y * 512 + x) as usize].checked_sub(1) else { continue };
                let source = Some(mq::Rect::new(f32::from(tile % 8 * 16), f32::from(tile / 8 * 16), 16.0, 16.0));
                let params = mq::DrawTextureParams { source, ..Default::default() };
                mq::draw_texture_ex(&self.1, x as f32 * 16.0 - corner.x, y as f32 * 16.0 - corner.y, mq::WHITE, params);
            }
        }
    }
}

/// Each tick starts `BORN` particles that live `LIFE` ticks, fall, slow down and fade.
const BORN: usize = 1000;
const LIFE: usize = 50;

#[derive(Default)]
struct Fountain {
    started: bool,
    cues: Cues,
}

impl Ours for Fountain {
    fn files(&self) -> Vec<AssetFile> {
        let rest = r##"speed: (0.5, 3), gravity: (0, 0.02), drag: 0.01, sizes: [2], colors: ["#ffc040", "#ffc04000"]"##;
        vec![duel::text("sparks.particles.ron", format!("[(count: {BORN}, life: {LIFE}, {rest})]"))]
    }

    fn draw(&mut self, _: &mut Frame) {}

    fn effects(&mut self, effects: &mut Effects, assets: &Assets) {
        self.cues.clear();
        self.cues.particles("sparks", SCREEN.center());
        (0..if std::mem::replace(&mut self.started, true) { 1 } else { LIFE })
            .for_each(|_| effects.tick(&self.cues, assets));
        assert_eq!(effects.particles(), BORN * LIFE);
    }
}

struct TheirParticles {
    /// A ring: each one's position, velocity and age.
    all: Vec<(Vec2, Vec2, f32)>,
    next: usize,
    rng: Rng,
}

impl TheirParticles {
    fn new(seed: u64) -> Self {
        let mut it = Self { all: vec![Default::default(); BORN * LIFE], next: 0, rng: Rng::new(seed) };
        (0..LIFE).for_each(|_| it.step());
        it
    }

    fn step(&mut self) {
        for (pos, velocity, age) in &mut self.all {
            *velocity = *velocity * 0.99 + vec2(0.0, 0.02);
            (*pos, *age) = (*pos + *velocity, *age + 1.0 / LIFE as f32);
        }
        let born = || (SCREEN.center(), math::direction(self.rng.float(0.0..TAU)) * self.rng.float(0.5..3.0), 0.0);
        self.all[self.next * BORN..][..BORN].fill_with(born);
        self.next = (self.next + 1) % LIFE;
    }
}

impl Theirs for TheirParticles {
    fn draw(&mut self) {
        self.step();
        for &(pos, _, age) in &self.all {
            mq::draw_rectangle(pos.x - 1.0, pos.y - 1.0, 2.0, 2.0, mq::Color::new(1.0, 0.753, 0.25, 1.0 - age));
        }
    }
}

/// A hundred lines of fifty letters.
struct Page(Vec<(Vec2, String)>);

impl Page {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut line =
            || (rng.point_in(Rect::new(0.0, 9.0, 100.0, 250.0)), (0..50).filter_map(|_| rng.pick('!'..='z')).collect());
        Self((0..100).map(|_| line()).collect())
    }
}

impl Ours for Page {
    fn files(&self) -> Vec<AssetFile> {
        Vec::new()
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.0.iter().for_each(|(pos, line)| _ = frame.text(line, *pos));
    }
}

impl Theirs for Page {
    fn draw(&mut self) {
        self.0.iter().for_each(|(pos, line)| _ = mq::draw_text(line, pos.x, pos.y, 16.0, mq::WHITE));
    }
}
