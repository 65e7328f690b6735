//! The one rule for where a picture lands. Drawing and collision both use it, so what touches on screen hits.

use serde::{Deserialize, Serialize};

use crate::{Rect, Vec2, math, vec2};

/// Where something is, and how it is scaled and turned about its origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// The place of the origin.
    pub pos: Vec2,
    /// Applied before the rotation. A negative part flips.
    pub scale: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
}

impl Pose {
    /// Upright and unscaled at `pos`.
    #[inline]
    pub const fn at(pos: Vec2) -> Self {
        Self { pos, scale: Vec2::ONE, rotation: 0.0 }
    }

    /// Whether it only moves.
    #[inline]
    pub fn is_plain(&self) -> bool {
        // Bits compare in one step, where floats need two for each part. The shift drops the sign of a zero.
        let bits = bytemuck::cast::<Vec2, u64>;
        bits(self.scale) ^ bits(Vec2::ONE) | u64::from(self.rotation.to_bits() << 1) == 0
    }

    /// Whether it only flips, scales by whole numbers and turns by quarters, so that pixels land on pixels.
    pub fn is_whole(&self) -> bool {
        self.exact().x.element_product() == 0.0 && math::snap(self.scale) == self.scale
    }

    /// The map from local coordinates, without rounding.
    #[inline]
    pub fn exact(&self) -> Affine {
        let x = if self.rotation == 0.0 { Vec2::X } else { math::direction(self.rotation) };
        Affine { x: x * self.scale.x, y: x.perp() * self.scale.y, offset: self.pos }
    }

    /// The map from the pixels of a picture whose origin is `origin` pixels from its top-left corner.
    ///
    /// The position is rounded to a whole pixel. Under flips, whole scales and quarter turns the corner is too,
    /// so that the picture's pixels cover whole screen pixels.
    #[inline(always)]
    pub fn pixels(&self, origin: Vec2) -> Affine {
        let pos = math::snap(self.pos);
        let (map, corner) = if self.rotation == 0.0 {
            (Affine { x: self.scale.with_y(0.0), y: self.scale.with_x(0.0), offset: pos }, -origin * self.scale)
        } else {
            (self.exact(), self.exact().vector(-origin))
        };
        let whole = map.x.x * map.x.y == 0.0 && math::snap(self.scale) == self.scale;
        Affine { offset: pos + if whole { math::snap(corner) } else { corner }, ..map }
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

impl From<Vec2> for Pose {
    #[inline]
    fn from(pos: Vec2) -> Self {
        Self::at(pos)
    }
}

/// A map from local coordinates to the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    /// What one step along the local x axis becomes.
    pub x: Vec2,
    /// What one step along the local y axis becomes.
    pub y: Vec2,
    /// Where the local point (0, 0) lands.
    pub offset: Vec2,
}

impl Affine {
    /// Where a direction points.
    #[inline]
    pub fn vector(&self, local: Vec2) -> Vec2 {
        self.x * local.x + self.y * local.y
    }

    /// Where a point lands.
    #[inline]
    pub fn point(&self, local: Vec2) -> Vec2 {
        self.vector(local) + self.offset
    }

    /// The upright rectangle around a mapped one.
    #[inline]
    pub fn bounds(&self, local: Rect) -> Rect {
        let (left, right) = (self.x * local.min.x, self.x * local.max.x);
        let (top, bottom) = (self.y * local.min.y, self.y * local.max.y);
        Rect {
            min: left.min(right) + top.min(bottom) + self.offset,
            max: left.max(right) + top.max(bottom) + self.offset,
        }
    }

    /// The map back. It is not finite when a scale is zero.
    #[inline]
    pub fn inverse(&self) -> Self {
        let area = self.x.perp_dot(self.y);
        let (x, y) = (vec2(self.y.y, -self.x.y) / area, vec2(-self.y.x, self.x.x) / area);
        Self { x, y, offset: -(x * self.offset.x + y * self.offset.y) }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use super::*;

    const PICTURE: Rect = Rect::new(0.0, 0.0, 7.0, 4.0);

    fn covered(pose: Pose) -> Rect {
        pose.pixels(PICTURE.center()).bounds(PICTURE)
    }

    #[test]
    fn flipping_a_centred_picture_of_odd_width_does_not_move_it() {
        let pose = Pose::at(vec2(10.3, -20.5));
        assert_eq!(covered(pose), Rect::new(7.0, -22.0, 7.0, 4.0));
        assert_eq!(covered(Pose { scale: -Vec2::ONE, ..pose }), covered(pose));
    }

    #[test]
    fn whole_scales_and_quarter_turns_land_on_whole_pixels() {
        let pose = Pose { pos: vec2(10.3, 20.6), scale: vec2(3.0, -1.0), rotation: FRAC_PI_2 };
        assert_eq!(covered(pose), Rect::new(8.0, 11.0, 4.0, 21.0));
    }

    #[test]
    fn the_inverse_maps_back() {
        let map = Pose { pos: vec2(5.0, 9.0), scale: vec2(2.0, -0.5), rotation: 1.0 }.exact();
        assert!(map.inverse().point(map.point(vec2(3.0, 4.0))).abs_diff_eq(vec2(3.0, 4.0), 1e-4));
    }
}
