use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*, u8x16};
use metagine_core::{Affine, Pose, Rect, lanes::ones, vec2};

use super::pixels::Placed;
use crate::Mask;

/// The pixels of a row that are worked out together.
const LANES: u32 = 16;

/// Room to lay a flipped, scaled or turned mask out on the screen's pixels.
#[derive(Debug, Default)]
pub(super) struct Raster(Mask);

/// Where a mask lies, and which of its pixels matter.
pub(super) struct Layout {
    pub(super) pose: Pose,
    pub(super) place: Affine,
    /// All that the other mask passes over. Rows are measured from its left, which decides how a tie is rounded.
    pub(super) passed: Rect,
    /// Only a pixel whose centre is in this can be shared.
    pub(super) needed: Rect,
}

impl Raster {
    /// The pixels that `mask` covers, at least those that matter. As in the renderer, a pixel is covered when its
    /// centre falls on a solid one.
    #[inline]
    pub(super) fn place<'a>(&'a mut self, mask: &'a Mask, layout: &Layout) -> Placed<'a> {
        if layout.pose.is_plain() {
            return Placed::upright(mask, layout.pose.pos);
        }
        let whole = layout.place.bounds(mask.bounds()).intersection(layout.passed).rounded_out();
        let window = layout.needed.grown(-0.4).rounded_out().intersection(whole);
        let sampler = Sampler { mask, back: layout.place.inverse(), left: whole.min.x, window };
        dispatch!(Level::new(), simd => sampler.fill(simd, &mut self.0));
        Placed { mask: &self.0, corner: window.min }
    }
}

struct Sampler<'a> {
    mask: &'a Mask,
    /// From the screen to the mask's own pixels.
    back: Affine,
    /// The column that rows are measured from.
    left: f32,
    window: Rect,
}

impl Sampler<'_> {
    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, raster: &mut Mask) {
        let size = self.window.size().as_uvec2();
        let limits = self.mask.size().as_vec2();
        let steps = f32x16::from_fn(simd, |lane| lane as f32) + (self.window.min.x - self.left);
        let small =
            self.mask.small_rows().map(|rows| [0, 8].map(|shift| u8x16::from_fn(simd, |y| (rows[y] >> shift) as u8)));
        raster.rebuild_rows(
            size.x,
            size.y,
            #[inline(always)]
            |y, width, row| {
                let start = self.back.point(vec2(self.left, self.window.min.y) + vec2(0.5, y as f32 + 0.5));
                for x in (0..width).step_by(LANES as usize) {
                    let along = steps + x as f32;
                    let columns = along * self.back.x.x + start.x;
                    let rows = along * self.back.x.y + start.y;
                    let inside =
                        columns.simd_ge(0.0) & columns.simd_lt(limits.x) & rows.simd_ge(0.0) & rows.simd_lt(limits.y);
                    let inside = inside.to_bitmask() & (u64::MAX >> (64 - (width - x).min(LANES)));
                    let columns: i32x16<S> = columns.to_int();
                    let rows: i32x16<S> = rows.to_int();
                    let solid = match small {
                        Some(halves) => look_up_small(simd, halves, columns, rows),
                        None => self.look_up(inside, &columns, &rows),
                    };
                    row[x as usize / 64] |= (solid & inside) << (x % 64);
                }
            },
        );
    }

    #[inline(always)]
    fn look_up(&self, inside: u64, columns: &[i32; 16], rows: &[i32; 16]) -> u64 {
        ones(inside as u32).fold(0, |solid, lane| solid | self.mask.bit(columns[lane % 16], rows[lane % 16]) << lane)
    }
}

/// A small mask fits in two vectors of bytes, its left and its right half, so one shuffle reads a pixel for every lane.
#[inline(always)]
fn look_up_small<S: Simd>(simd: S, [left, right]: [u8x16<S>; 2], columns: i32x16<S>, rows: i32x16<S>) -> u64 {
    let [columns, rows] = [columns, rows].map(
        #[inline(always)]
        |numbers| u8x16::from_fn(simd, |lane| numbers[lane] as u8 & 15),
    );
    let bits = u8x16::from_fn(simd, |column| 1 << (column % 8)).swizzle_dyn_within_blocks(columns);
    let bytes = columns.simd_lt(8).select(left.swizzle_dyn_within_blocks(rows), right.swizzle_dyn_within_blocks(rows));
    (bytes & bits).simd_eq(bits).to_bitmask()
}
