use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::{Vec2, math::floor, vec2};

/// An upright rectangle. It holds its top and left edges, but not its bottom and right ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Pod, Zeroable)]
#[serde(deny_unknown_fields)]
#[repr(C)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Rect {
    /// A rectangle from its top-left corner and size.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// A rectangle of `size` around `center`.
    #[inline]
    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size * 0.5, max: center + size * 0.5 }
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// The corners, clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    /// Whether it has no area: flat, inside out or NaN.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether `point` is inside.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.cmple(point) & point.cmplt(self.max)).all()
    }

    /// Whether the two share some area. Touching edges do not, and an empty rectangle overlaps nothing.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmplt(other.max) & other.min.cmplt(self.max)).all() && !self.is_empty() && !other.is_empty()
    }

    /// The part that both cover, which may be [empty](Self::is_empty).
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The smallest rectangle around both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The same rectangle, moved.
    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The rectangle with each edge moved out by `margin`, or in when that is negative.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest rectangle of whole pixels around it. Past ±4,194,304 an edge may be off by one.
    #[inline]
    pub fn rounded_out(self) -> Self {
        let down = |point: Vec2| vec2(floor(point.x), floor(point.y));
        Self { min: down(self.min), max: Vec2::ZERO - down(-self.max) }
    }

    /// The point of the rectangle, edges included, that is nearest to `point`.
    #[inline]
    pub fn nearest(self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_shared_area_is_overlap() {
        let rect = Rect::new(0.0, 0.0, 10.0, 10.0);
        assert!(rect.overlaps(Rect::new(9.9, 9.9, 5.0, 5.0)));
        assert!(!rect.overlaps(Rect::new(10.0, 0.0, 5.0, 5.0)));
        assert!(!rect.overlaps(Rect::new(5.0, 5.0, 0.0, 1.0)));
        assert!(!rect.overlaps(Rect::new(5.0, 5.0, -1.0, 1.0)));
        assert!(!rect.overlaps(Rect::new(f32::NAN, 5.0, 1.0, 1.0)));
    }
}
