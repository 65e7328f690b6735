//! The faces of the Minkowski difference of two convex shapes, in vector lanes.

use std::f32::consts::FRAC_1_SQRT_2;

use metagine_core::{Vec2, vec2};
use wide::f32x4;

use super::{Push, Sweep};
use crate::Mask;

/// Four unit directions, and how far the second shape must move along each to be clear of the first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Faces {
    pub(crate) x: f32x4,
    pub(crate) y: f32x4,
    pub(crate) depth: f32x4,
}

impl Faces {
    /// Both ways along four axes.
    #[inline(always)]
    pub(crate) fn slabs(x: f32x4, y: f32x4, forwards: f32x4, backwards: f32x4) -> [Self; 2] {
        [Self { x, y, depth: forwards }, Self { x: -x, y: -y, depth: backwards }]
    }

    /// Between the octagons of two upright masks, when the top-left corner of `b` is at `offset` from that of `a`.
    #[inline(always)]
    pub(crate) fn of_masks(a: &Mask, b: &Mask, offset: Vec2) -> [Self; 2] {
        const SLANT: f32 = FRAC_1_SQRT_2;
        let ([a_least, a_most], [b_least, b_most]) =
            (a.outline.map(f32x4::from_array), b.outline.map(f32x4::from_array));
        let shift = f32x4::from_array([offset.x, offset.y, offset.x + offset.y, offset.x - offset.y]);
        let (x, y) = (f32x4::from_array([1.0, 0.0, SLANT, SLANT]), f32x4::from_array([0.0, 1.0, SLANT, -SLANT]));
        let unit = f32x4::from_array([1.0, 1.0, SLANT, SLANT]);
        Self::slabs(x, y, (a_most - b_least - shift) * unit, (b_most + shift - a_least) * unit)
    }

    /// How far `point` is along each direction.
    #[inline(always)]
    pub(crate) fn along(&self, point: Vec2) -> f32x4 {
        self.x * f32x4::splat(point.x) + self.y * f32x4::splat(point.y)
    }

    /// The faces once the second shape has moved.
    #[inline(always)]
    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self { depth: self.depth - self.along(by), ..self }
    }
}

#[inline(always)]
pub(crate) fn overlap(faces: &[Faces]) -> bool {
    faces.iter().fold(0b1111, |inside, it| inside & it.depth.simd_gt(f32x4::ZERO).to_bitmask()) == 0b1111
}

/// The shallowest face. Its depth is not above zero when the shapes are apart.
#[inline(always)]
pub(crate) fn push(faces: impl Iterator<Item = Faces>) -> Push {
    let mut best = Least::default();
    faces.for_each(|it| best.consider(it, it.depth));
    let (normal, depth) = best.finish();
    Push { normal, depth }
}

/// When the second shape, moving by `motion`, is behind all the faces at once.
#[inline(always)]
pub(crate) fn sweep(faces: &[Faces], motion: Vec2) -> Option<Sweep> {
    Some(passage(faces, motion)).filter(|sweep| sweep.enter < sweep.exit)
}

/// As [`sweep`], but a miss has its exit no later than its entry.
#[inline(always)]
pub(crate) fn passage(faces: &[Faces], motion: Vec2) -> Sweep {
    // The latest entry is kept as the least of the negated times.
    let (mut entry, mut exit) = (Least::default(), f32x4::ONE);
    for it in faces {
        let rate = it.along(motion);
        let nearing = rate.simd_lt(f32x4::ZERO);
        // A face that the motion runs along is left either never or long ago.
        let time = it.depth / rate.abs().fast_max(f32x4::splat(1e-20));
        entry.consider(*it, nearing.select(time, f32x4::splat(f32::MAX)));
        exit = exit.fast_min(nearing.select(f32x4::ONE, time));
    }
    let ((normal, early), exit) = (entry.finish(), least(exit).to_array()[0]);
    let (enter, normal) = if early <= 0.0 { (early.abs(), normal) } else { (0.0, Vec2::ZERO) };
    Sweep { enter, exit, normal }
}

/// The direction with the least value so far, in each lane.
struct Least(Option<Faces>);

impl Default for Least {
    #[inline(always)]
    fn default() -> Self {
        Self(None)
    }
}

impl Least {
    #[inline(always)]
    fn consider(&mut self, Faces { x, y, .. }: Faces, depth: f32x4) {
        self.0 = Some(self.0.map_or(Faces { x, y, depth }, |best| {
            let better = depth.simd_lt(best.depth);
            Faces { x: better.select(x, best.x), y: better.select(y, best.y), depth: depth.fast_min(best.depth) }
        }));
    }

    #[inline(always)]
    fn finish(self) -> (Vec2, f32) {
        let best = self.0.unwrap_or_default();
        let least = least(best.depth);
        let lane = (best.depth.simd_eq(least).to_bitmask() | 8).trailing_zeros() as usize % 4;
        (vec2(best.x.to_array()[lane], best.y.to_array()[lane]), least.to_array()[0])
    }
}

/// The least lane, in every lane.
#[inline(always)]
fn least(lanes: f32x4) -> f32x4 {
    let [a, b, c, d] = lanes.to_array();
    let halves = lanes.fast_min(f32x4::from_array([c, d, a, b]));
    let [a, b, c, d] = halves.to_array();
    halves.fast_min(f32x4::from_array([b, a, d, c]))
}
