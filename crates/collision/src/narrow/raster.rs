use metagine_core::{Pose, Rect, vec2};
use wide::f32x4;

use super::pixels::Placed;
use crate::Mask;

/// Room to lay a flipped, scaled or turned mask out on the screen's pixels.
#[derive(Debug, Default)]
pub(super) struct Raster(Mask);

impl Raster {
    /// The pixels that `mask` covers in `pose`, at least those within `window`. As in the renderer, a pixel is
    /// covered when its centre falls on a solid one.
    pub(super) fn place<'a>(&'a mut self, mask: &'a Mask, pose: Pose, window: Rect) -> Placed<'a> {
        if pose.is_plain() {
            return Placed::upright(mask, pose.pos);
        }
        let place = pose.pixels(mask.origin);
        let (window, back) = (place.bounds(mask.bounds()).intersection(window), place.inverse());
        let corner = window.min.floor();
        let size = (window.max.ceil() - corner).as_uvec2();
        let (limits, steps) = (mask.size().as_vec2(), f32x4::from_array([0.0, 1.0, 2.0, 3.0]));
        self.0.rebuild(size.x, size.y, |y, width, row| {
            let start = back.point(corner + vec2(0.5, y as f32 + 0.5));
            for x in (0..width).step_by(4) {
                let along = steps + x as f32;
                let (columns, rows) = (along * back.x.x + start.x, along * back.x.y + start.y);
                let inside = columns.simd_ge(f32x4::ZERO)
                    & columns.simd_lt(f32x4::splat(limits.x))
                    & rows.simd_ge(f32x4::ZERO)
                    & rows.simd_lt(f32x4::splat(limits.y))
                    & along.simd_lt(f32x4::splat(width as f32));
                let [columns, rows] = [columns, rows].map(|it| (it & inside).fast_trunc_int().to_array());
                let solid = (0..4).fold(0, |solid, lane| solid | mask.bit(columns[lane], rows[lane]) << lane);
                row[x as usize / 64] |= (solid & u64::from(inside.to_bitmask())) << (x % 64);
            }
        });
        Placed { mask: &self.0, corner }
    }
}
