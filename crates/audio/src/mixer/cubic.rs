//! Cubic Hermite resampling. A position or step is a count of frames with 32 bits of fraction.

use std::ops::{Add, Mul, Sub};

use wide::{f32x4, u32x4};

pub(super) const ONE: u64 = 1 << 32;

/// How far each frame of the mix moves through a sound of `rate`.
#[inline]
pub(super) fn step(rate: u32, pitch: f32, mixer_rate: u32) -> u64 {
    ((f64::from(rate) * f64::from(pitch) * ONE as f64 / f64::from(mixer_rate)) as i64).max(1) as u64
}

#[inline]
pub(super) fn fraction(position: u64) -> f32 {
    (position as u32 >> 9) as f32 / (1 << 23) as f32
}

/// The curve through four samples, at `t` of the way from the second to the third.
#[inline]
pub(super) fn hermite<T>([a, b, c, d]: [T; 4], t: T) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T> + Mul<f32, Output = T>,
{
    let (slope, fall) = ((c - a) * 0.5, b - c);
    let bend = slope + fall;
    let cube = bend + fall + (d - b) * 0.5;
    ((cube * t - (bend + cube)) * t + slope) * t + b
}

/// The left and right of part of a block, with a voice's gains across it.
pub(super) struct Span<'a> {
    pub(super) left: &'a mut [f32],
    pub(super) right: &'a mut [f32],
    /// At the first frame.
    pub(super) gains: [f32; 2],
    /// Their change from one frame to the next.
    pub(super) slopes: [f32; 2],
}

impl Span<'_> {
    #[inline]
    pub(super) fn add(&mut self, at: usize, [left, right]: [f32; 2]) {
        self.left[at] += left * (self.gains[0] + self.slopes[0] * at as f32);
        self.right[at] += right * (self.gains[1] + self.slopes[1] * at as f32);
    }

    /// Adds `fours` groups of four frames from `at` on, taking `samples` to each side by its share in `sides`. Every
    /// frame's four samples must lie inside `samples`.
    ///
    /// A frame's four samples are neighbours, so one load fetches them. Transposing four such loads puts a frame in
    /// each lane, and the curve and the gains are then worked out for all four at once.
    #[inline]
    pub(super) fn add_fours(
        &mut self,
        at: usize,
        fours: usize,
        samples: &[f32],
        sides: [f32; 2],
        position: u64,
        step: u64,
    ) {
        let lanes = f32x4::from([0.0, 1.0, 2.0, 3.0]) + at as f32;
        let mut gains = [0, 1].map(|side| (lanes * self.slopes[side] + self.gains[side]) * sides[side]);
        let slopes = [0, 1].map(|side| f32x4::splat(4.0 * self.slopes[side] * sides[side]));
        let mut fractions = u32x4::from([0, 1, 2, 3].map(|lane| (position + lane * step) as u32));
        let (stride, mut position) = (u32x4::splat((4 * step) as u32), position - ONE);
        let (left, right) =
            (self.left[at..][..4 * fours].as_chunks_mut::<4>().0, self.right[at..][..4 * fours].as_chunks_mut::<4>().0);
        for (left, right) in left.iter_mut().zip(right) {
            let taps = [(); 4].map(|()| {
                let first = (position >> 32) as usize;
                position += step;
                f32x4::from(<[f32; 4]>::try_from(&samples[first..first + 4]).unwrap_or_default())
            });
            // A fraction under the exponent of 1.0 is a float from 1 to 2.
            let t = bytemuck::cast::<_, f32x4>(fractions >> 9 | u32x4::splat(1_f32.to_bits())) - 1.0;
            let value = hermite(f32x4::transpose(taps), t);
            *left = (f32x4::from(*left) + value * gains[0]).to_array();
            *right = (f32x4::from(*right) + value * gains[1]).to_array();
            fractions += stride;
            gains = [gains[0] + slopes[0], gains[1] + slopes[1]];
        }
    }
}
