//! Maths that gives the same bits on every platform, which the `f32` methods of the same names do not.
//!
//! Angles are in radians. With y pointing down, they turn clockwise.

use std::f32::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4, PI, SQRT_2, TAU};

pub use libm::{
    acosf as acos, asinf as asin, atan2f as atan2, cosf as cos, expf as exp, logf as ln, powf as pow, sinf as sin,
    tanf as tan,
};
use wide::f32x4;

use crate::{IVec2, Vec2, vec2};

/// Adding this to a small `f32` pushes its fraction out of the mantissa, which rounds it without a call or branch.
pub const ROUNDER: f32 = 12_582_912.0;

/// The largest whole number not above `value`. Past ±4,194,304 it may be off by one.
#[inline]
pub fn floor(value: f32) -> f32 {
    let nearest = (value + ROUNDER) - ROUNDER;
    nearest - if nearest > value { 1.0 } else { 0.0 }
}

/// The nearest whole pixel. Halves go right and down on both sides of zero, so spacing survives any shift.
#[inline]
pub fn snap(point: Vec2) -> Vec2 {
    // Doubles have room for a nudge that breaks ties and nothing else, so this needs no comparison.
    const NUDGE: f64 = 1.0 / (1 << 26) as f64;
    const ROUNDER: f64 = 6_755_399_441_055_744.0;
    Vec2::from_array(point.to_array().map(|part| (f64::from(part) + NUDGE + ROUNDER - ROUNDER) as f32))
}

/// [`snap`] for one number, in a form that suits vector lanes. Past ±4,194,304 it may be off by one.
#[inline(always)]
pub fn round(value: f32) -> f32 {
    let nearest = value + ROUNDER - ROUNDER;
    nearest + if value - nearest >= 0.5 { 1.0 } else { 0.0 }
}

/// [`snap`] for two points, in the time of one. Past ±4,194,304 it may be off by one.
#[inline(always)]
pub fn snap_both([a, b]: [Vec2; 2]) -> [Vec2; 2] {
    let parts = f32x4::from_array([a.x, a.y, b.x, b.y]);
    let nearest = parts + ROUNDER - ROUNDER;
    let [ax, ay, bx, by] = (nearest + ((parts - nearest).simd_ge(f32x4::HALF) & f32x4::ONE)).to_array();
    [vec2(ax, ay), vec2(bx, by)]
}

/// The nearest whole numbers, in a fifth of the work of a cast. A part past ±4,194,304, or that is no number, gives
/// one that is at least so far from zero.
#[inline]
pub fn whole(point: Vec2) -> IVec2 {
    IVec2::from_array((point + ROUNDER).to_array().map(|part| part.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32))
}

/// The unit vector at `angle` from the x axis. Quarter turns are exact, although π is not.
///
/// ```
/// # use metagine_core::{math, vec2};
/// assert_eq!(math::direction(std::f32::consts::PI), vec2(-1.0, 0.0));
/// ```
#[inline]
pub fn direction(angle: f32) -> Vec2 {
    // Take out whole quarter turns, then use Taylor series, which reach f32 precision within an eighth of a turn.
    let shifted = angle * FRAC_2_PI + ROUNDER;
    let quarters = shifted.to_bits();
    let rest = (angle - (shifted - ROUNDER) * FRAC_PI_2).clamp(-0.8, 0.8);
    let rest = if rest.abs() < 4e-6 { 0.0 } else { rest };
    let square = rest * rest;
    let sin = rest + rest * square * (-1.0 / 6.0 + square * (1.0 / 120.0 - square * (1.0 / 5040.0)));
    let cos = 1.0 + square * (-0.5 + square * (1.0 / 24.0 + square * (-1.0 / 720.0 + square * (1.0 / 40320.0))));
    let swap = (sin.to_bits() ^ cos.to_bits()) & (quarters & 1).wrapping_neg();
    let x = cos.to_bits() ^ swap ^ ((quarters.wrapping_add(1) & 2) << 30);
    let y = sin.to_bits() ^ swap ^ ((quarters & 2) << 30);
    vec2(f32::from_bits(x), f32::from_bits(y))
}

/// The angle of `vector` from the x axis, from -π to π. It is what [`atan2`] gives to within a millionth, with no call
/// or branch, and is 0 for a vector of no length.
///
/// ```
/// # use metagine_core::{math, vec2};
/// assert_eq!(math::angle(vec2(0.0, 3.0)), std::f32::consts::FRAC_PI_2);
/// ```
#[inline]
pub fn angle(vector: Vec2) -> f32 {
    // Fold it into a sixteenth of a turn, where the Taylor series reaches f32 precision, and unfold the result.
    let size = vector.abs();
    let is_steep = size.y > size.x;
    let short = if is_steep { size.x } else { size.y };
    let long = if is_steep { size.y } else { size.x };
    let is_diagonal = short > long * (SQRT_2 - 1.0);
    let rise = if is_diagonal { short - long } else { short };
    let run = if is_diagonal { short + long } else { long };
    let slope = rise / if run > 0.0 { run } else { 1.0 };
    let square = slope * slope;
    let tail = 1.0 / 9.0 - square * (1.0 / 11.0 - square * (1.0 / 13.0));
    let folded = slope - slope * square * (1.0 / 3.0 - square * (1.0 / 5.0 - square * (1.0 / 7.0 - square * tail)));
    let in_eighth = if is_diagonal { FRAC_PI_4 + folded } else { folded };
    let in_quarter = if is_steep { FRAC_PI_2 - in_eighth } else { in_eighth };
    let in_half = if vector.x < 0.0 { PI - in_quarter } else { in_quarter };
    if vector.y < 0.0 { -in_half } else { in_half }
}

/// The [`angle`] of a velocity. At rest it is `last`.
#[inline(always)]
pub fn heading(velocity: Vec2, last: f32) -> f32 {
    let angle = angle(velocity);
    if (velocity.x == 0.0) & (velocity.y == 0.0) { last } else { angle }
}

/// The same angle, from -π to π. Of the difference between two angles, it is the shorter way round.
#[inline(always)]
pub fn shortest(angle: f32) -> f32 {
    angle - (angle * (1.0 / TAU) + ROUNDER - ROUNDER) * TAU
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn angle_agrees_with_libm() {
        let mut rng = Rng::new(4);
        for _ in 0..10_000 {
            let vector = vec2(rng.float(-1.0..1.0), rng.float(-1.0..1.0)) * pow(10.0, rng.float(-20.0..20.0));
            assert!((angle(vector) - atan2(vector.y, vector.x)).abs() < 1e-6, "{vector}");
        }
        let axes = [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y];
        assert_eq!(axes.map(angle), [0.0, 0.0, FRAC_PI_2, PI, -FRAC_PI_2]);
    }

    #[test]
    fn direction_agrees_with_libm() {
        let mut rng = Rng::new(1);
        for _ in 0..10_000 {
            let angle = rng.float(-30.0..30.0);
            assert!(direction(angle).abs_diff_eq(vec2(cos(angle), sin(angle)), 6e-6), "{angle}");
        }
    }

    #[test]
    fn quarter_turns_are_exact() {
        for quarters in -12..12_i32 {
            let expected = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y][quarters.rem_euclid(4) as usize];
            assert_eq!(direction(quarters as f32 * FRAC_PI_2), expected);
            assert_eq!(direction((quarters as f32 * 90.0).to_radians()), expected);
        }
    }

    #[test]
    fn whole_is_exact_when_small_and_never_small_otherwise() {
        let mut rng = Rng::new(3);
        for _ in 0..10_000 {
            let (small, large) = (rng.int(-4_000_000..4_000_000), pow(2.0, rng.float(22.0..127.0)));
            assert_eq!(whole(Vec2::splat(small as f32)).x, small);
            for far in [large, -large, f32::NAN, -f32::NAN, f32::INFINITY, -ROUNDER, -2.0 * ROUNDER] {
                assert!(whole(Vec2::splat(far)).y.unsigned_abs() >= 1 << 22, "{far}");
            }
        }
    }

    #[test]
    fn floor_agrees_with_std() {
        let mut rng = Rng::new(2);
        for _ in 0..10_000 {
            for value in [rng.float(-4e6..4e6), rng.int(-40..40) as f32 / 4.0] {
                assert_eq!(floor(value), value.floor());
                assert_eq!(f64::from(snap(Vec2::splat(value)).x), (f64::from(value) + 0.5).floor());
                assert_eq!(round(value), snap(Vec2::splat(value)).x);
                let points = [vec2(value, -value), vec2(value / 8.0, 0.5)];
                assert_eq!(snap_both(points), points.map(snap));
            }
        }
    }
}
