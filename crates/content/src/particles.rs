//! Bursts of particles, from `.particles.ron` files.

use image::{Rgba, RgbaImage};
use metagine_core::{AssetError, AssetFile, Color, Name, Registry, Vec2, vec2};
use serde::Deserialize;

use crate::{
    Region, Sprite,
    atlas::Packer,
    look::misnamed,
    range::{Within, span, within},
};

/// The most emitters in one file.
const MOST_EMITTERS: usize = 32;

/// What a particle is drawn as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
enum Shape {
    #[default]
    Square,
    Disc,
    Ring,
    Glow,
    Sprite(Name),
}

/// One kind of particle in a burst. A file is a list of them. Where a field is a pair, each particle gets a random
/// value between the two.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Emitter {
    /// How many a burst has. A fraction is the chance of one more.
    #[serde(deserialize_with = "span::<_, 0, 100_000_000>")]
    pub count: [f32; 2],
    /// How many ticks each lives.
    #[serde(deserialize_with = "span::<_, 1000, 36_000_000>")]
    pub life: [f32; 2],
    /// In pixels a tick. With a `radius`, a negative speed draws them inwards.
    #[serde(deserialize_with = "span::<_, -1_000_000, 1_000_000>")]
    pub speed: [f32; 2],
    /// Where they head, in degrees clockwise from the right.
    #[serde(deserialize_with = "span::<_, -720_000, 720_000>")]
    pub direction: [f32; 2],
    /// How far from the burst's place they start, in their direction.
    #[serde(deserialize_with = "span::<_, 0, 10_000_000>")]
    pub radius: [f32; 2],
    /// How fast they turn, in degrees a tick.
    #[serde(deserialize_with = "span::<_, -180_000, 180_000>")]
    pub spin: [f32; 2],
    /// The share of its speed that each loses in a tick.
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub drag: f32,
    /// Stretches each along its path by this many ticks of travel, as for sparks.
    #[serde(deserialize_with = "within::<_, _, 0, 60_000>")]
    pub streak: f32,
    /// Whether they add light instead of covering.
    pub additive: bool,
    /// The layer that they are drawn on, over what the game draws there.
    pub layer: i16,
    area: [Within<0, 10_000_000>; 2],
    gravity: [Within<-100_000, 100_000>; 2],
    shape: Shape,
    colors: Vec<Color>,
    sizes: Vec<Within<0, 512_000>>,
    #[serde(skip)]
    stages: Vec<Stage>,
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            count: [16.0; 2],
            life: [20.0, 40.0],
            speed: [0.5, 2.0],
            direction: [0.0, 360.0],
            radius: [0.0; 2],
            spin: [0.0; 2],
            drag: 0.0,
            streak: 0.0,
            additive: false,
            layer: 1000,
            area: Default::default(),
            gravity: Default::default(),
            shape: Shape::Square,
            colors: vec![Color::WHITE],
            sizes: vec![Within(1.0)],
            stages: Vec::new(),
        }
    }
}

/// How a particle looks during one part of its life.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    /// Its picture.
    pub region: Region,
    /// The size that the picture is drawn at.
    pub size: Vec2,
    /// From the particle's place to the picture's top-left corner.
    pub corner: Vec2,
    /// Premultiplied, with alpha 0 if it adds light.
    pub tint: [u8; 4],
}

impl Emitter {
    /// How many equal parts a life has.
    pub const STAGES: usize = 32;

    /// The size of the rectangle, around the burst's place, in which they start.
    pub fn area(&self) -> Vec2 {
        vec2(self.area[0].0, self.area[1].0)
    }

    /// What is added to each velocity in a tick.
    pub fn gravity(&self) -> Vec2 {
        vec2(self.gravity[0].0, self.gravity[1].0)
    }

    /// How they look from birth to death.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    pub(crate) fn load(
        file: &AssetFile,
        sprites: &Registry<Sprite>,
        packer: &mut Packer,
    ) -> Result<Vec<Self>, AssetError> {
        let mut emitters: Vec<Self> = file.ron()?;
        if emitters.len() > MOST_EMITTERS {
            return Err(file.error(format_args!("{} emitters pass the limit of {MOST_EMITTERS}", emitters.len())));
        }
        for (number, emitter) in (1..).zip(&mut emitters) {
            let sprite = match emitter.shape {
                Shape::Sprite(name) => Some(sprites.get(name).map_err(|unknown| misnamed(file, unknown))?),
                _ => None,
            };
            let stages = (0..Self::STAGES).map(|stage| emitter.stage(stage, sprite, packer)).collect::<Result<_, _>>();
            emitter.stages = stages.map_err(|cause| file.error(format_args!("emitter {number}: {cause}")))?;
        }
        Ok(emitters)
    }

    fn stage(&self, stage: usize, sprite: Option<&Sprite>, packer: &mut Packer) -> Result<Stage, String> {
        let age = stage as f32 / (Self::STAGES - 1) as f32;
        let (from, to, share) = between(&self.colors, age).ok_or("`colors` needs at least one colour")?;
        let mut tint = from.mix(to, share).premultiplied();
        if self.additive {
            tint[3] = 0;
        }
        let (from, to, share) = between(&self.sizes, age).ok_or("`sizes` needs at least one size")?;
        let scale = from.0 + (to.0 - from.0) * share;
        let (region, size, origin) = if let Some(sprite) = sprite {
            let cel = sprite.at((u64::from(sprite.ticks()) * stage as u64 / Self::STAGES as u64) as u32);
            if cel.region.is_large() {
                return Err("the sprite is too large for a particle".into());
            }
            (cel.region, cel.region.size() * scale, cel.origin * scale)
        } else {
            let side = scale.round();
            (packer.add(&self.shape.picture(side as u32))?, Vec2::splat(side), Vec2::splat(side / 2.0))
        };
        Ok(Stage { region, size, corner: -origin, tint })
    }
}

/// The two of `keys`, spread evenly from 0 to 1, that `place` lies between, and how far along it is.
fn between<T: Copy>(keys: &[T], place: f32) -> Option<(T, T, f32)> {
    let last = keys.len().checked_sub(1)?;
    let at = place * last as f32;
    Some((keys[at as usize], keys[last.min(at as usize + 1)], at.fract()))
}

impl Shape {
    /// Made at each size that is needed, so that its pixels are the scene's.
    fn picture(self, side: u32) -> RgbaImage {
        let (side, radius) = (if self == Self::Square { 1 } else { side }, side as f32 / 2.0);
        RgbaImage::from_fn(side, side, |x, y| {
            let inside = radius - (vec2(x as f32, y as f32) + 0.5 - radius).length();
            let alpha = match self {
                Self::Square | Self::Sprite(_) => 1.0,
                Self::Disc => f32::from(inside > 0.1),
                Self::Ring => f32::from(inside > 0.1 && inside <= 1.1),
                Self::Glow => inside.max(0.0) * inside / (radius * radius),
            };
            Rgba([255, 255, 255, (alpha * 255.0).round() as u8])
        })
    }
}
