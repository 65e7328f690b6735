use std::{num::NonZeroU32, sync::Arc};

use metagine_collision::Mask;
use metagine_core::{
    Name, Rect, TICK_RATE, Vec2,
    math::{snap, whole},
};

use crate::{Boxes, Region};

/// Steps timed in milliseconds as steps timed in ticks. Each ends on the tick nearest to its exact end, so that
/// rounding does not add up, but none is left out.
pub(crate) fn in_ticks<T>(steps: impl Iterator<Item = (T, u32)>) -> impl Iterator<Item = (T, u32)> {
    steps.scan((0_u64, 0_u64), |(elapsed, shown), (step, milliseconds)| {
        *elapsed += u64::from(milliseconds);
        let ticks = ((*elapsed * u64::from(TICK_RATE) + 500) / 1000).saturating_sub(*shown).max(1);
        *shown += ticks;
        Some((step, ticks as u32))
    })
}

/// One picture of a sprite.
#[derive(Clone, Debug)]
pub struct Cel {
    /// Where its pixels are.
    pub region: Region,
    /// The point, in pixels from its top-left corner, that a position places.
    pub origin: Vec2,
    /// Its hit boxes if it has any, and otherwise the pixels that are at least half opaque.
    pub mask: Arc<Mask>,
    /// In the order of their names.
    pub(crate) boxes: Arc<[Boxes]>,
    upright: [Vec2; 2],
    eighths: Option<[i16; 2]>,
}

impl Cel {
    pub(crate) fn new(region: Region, origin: Vec2, mask: Mask, boxes: Vec<Boxes>) -> Self {
        let upright = [snap(-origin), region.size()];
        let eighths = Self::in_eighths(origin).filter(|_| !region.is_large());
        Self { region, origin, mask: mask.into(), boxes: boxes.into(), upright, eighths }
    }

    /// Its boxes of that name, if it has any.
    pub fn boxes(&self, name: impl Into<Name>) -> Option<&Boxes> {
        Some(&self.boxes[self.boxes.binary_search_by_key(&name.into(), Boxes::name).ok()?])
    }

    /// Its top-left corner and its size, when it is upright and unscaled at (0, 0).
    #[inline]
    pub fn upright(&self) -> [Vec2; 2] {
        self.upright
    }

    /// Its origin [in eighths](Self::in_eighths), unless it is too large for the renderer to turn in one piece.
    #[inline]
    pub fn origin_in_eighths(&self) -> Option<[i16; 2]> {
        self.eighths
    }

    /// An origin in eighths of a pixel, as the renderer takes it for a picture that it turns, if that fits.
    #[inline]
    pub fn in_eighths(origin: Vec2) -> Option<[i16; 2]> {
        (origin.abs().element_sum() < 4095.0).then(|| whole(origin * 8.0).to_array().map(|eighths| eighths as i16))
    }
}

/// A picture, or an animation of several.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// Never empty.
    cels: Vec<Cel>,
    /// The age at which each cel ends.
    pub(crate) ends: Vec<u32>,
    pub(crate) repeat: bool,
    /// How long it takes to play once, and each cel's share if all have the same.
    ticks: NonZeroU32,
    beat: Option<NonZeroU32>,
    bounds: Rect,
    mask_bounds: Rect,
    mask_radius: f32,
}

impl Sprite {
    /// From cels with their lengths in ticks, if there are any.
    pub(crate) fn new(frames: impl IntoIterator<Item = (Cel, u32)>, repeat: bool) -> Option<Self> {
        let mut age = 0_u32;
        let ends = frames.into_iter().map(|(cel, ticks)| {
            age = age.saturating_add(ticks.max(1));
            (cel, age)
        });
        let (cels, ends): (Vec<_>, Vec<_>) = ends.unzip();
        let pictures = cels.iter().map(|cel| cel.upright).map(|[min, size]| Rect { min, max: min + size });
        let masks = cels.iter().map(|cel| cel.mask.bounds().moved(snap(-cel.mask.origin)));
        let mask_bounds = masks.filter(|bounds| !bounds.is_empty()).reduce(Rect::union).unwrap_or_default();
        let mask_radius = cels.iter().map(|cel| cel.mask.radius()).fold(0.0, f32::max);
        let ticks = NonZeroU32::new(age)?;
        let even = (1..).zip(&ends).all(|(count, &end)| ends[0].checked_mul(count) == Some(end));
        let beat = NonZeroU32::new(ends[0]).filter(|_| even);
        Some(Self { bounds: pictures.reduce(Rect::union)?, mask_bounds, mask_radius, cels, ends, repeat, ticks, beat })
    }

    /// Its pictures in the order shown.
    pub fn frames(&self) -> &[Cel] {
        &self.cels
    }

    /// The picture of that number, counting round and round.
    #[inline]
    pub fn frame(&self, number: u32) -> &Cel {
        self.cels.get(number as usize).unwrap_or_else(|| &self.cels[number as usize % self.cels.len()])
    }

    /// The picture shown `age` ticks after the start. One that does not repeat stays on its last.
    #[inline(always)]
    pub fn at(&self, age: u32) -> &Cel {
        if let [only] = &self.cels[..] {
            return only;
        }
        &self.cels[self.number_at(age)]
    }

    /// The number of the picture that [`at`](Self::at) gives.
    #[inline(always)]
    pub fn number_at(&self, age: u32) -> usize {
        let age = if self.repeat { age % self.ticks } else { age.min(self.ticks() - 1) };
        match self.beat {
            Some(beat) => (age / beat) as usize,
            None => self.ends.partition_point(|&end| end <= age),
        }
    }

    /// How long it takes to play once.
    #[inline]
    pub fn ticks(&self) -> u32 {
        self.ticks.get()
    }

    /// The rectangle around all of its pictures, from its origin.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The rectangle around all of its masks, from its origin.
    #[inline]
    pub fn mask_bounds(&self) -> Rect {
        self.mask_bounds
    }

    /// How far any of its masks reaches from its origin.
    #[inline]
    pub fn mask_radius(&self) -> f32 {
        self.mask_radius
    }

    /// The size of its first picture.
    pub fn size(&self) -> Vec2 {
        self.cels[0].region.size()
    }
}
