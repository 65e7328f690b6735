//! An area whose opposite edges are joined.

use metagine_core::{BVec2, Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};

/// The most copies along one axis that anything is looked for in.
const MOST_LAPS: f32 = 64.0;

/// Which edges of an area are joined to the opposite ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wrap {
    /// None.
    #[default]
    None,
    /// Left and right.
    Across,
    /// Top and bottom.
    Down,
    /// All four.
    Both,
}

/// An area that repeats without end.
///
/// ```
/// # use metagine_collision::{Rect, Torus, Wrap, vec2};
/// let torus = Torus { area: Rect::new(0.0, 0.0, 100.0, 100.0), wrap: Wrap::Both };
/// assert_eq!(torus.inside(vec2(103.0, -1.0)), vec2(3.0, 99.0));
/// assert_eq!(torus.between(vec2(95.0, 50.0), vec2(5.0, 50.0)), vec2(10.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Torus {
    /// What repeats.
    pub area: Rect,
    /// In which directions it does.
    pub wrap: Wrap,
}

impl Torus {
    /// The axes along which it repeats. An area under a pixel wide, or without end, does not.
    #[inline]
    pub fn axes(&self) -> BVec2 {
        let across = matches!(self.wrap, Wrap::Across | Wrap::Both);
        let down = matches!(self.wrap, Wrap::Down | Wrap::Both);
        BVec2::new(across, down) & self.area.size().cmpge(Vec2::ONE) & self.area.size().is_finite_mask()
    }

    /// The place within the area that is the same as `point`.
    #[inline]
    pub fn inside(&self, point: Vec2) -> Vec2 {
        if self.wrap == Wrap::None {
            return point;
        }
        let size = self.area.size();
        let moved = point - ((point - self.area.min) / size).floor() * size;
        // Rounding can leave it on the far edge, which belongs to the next copy.
        let moved = Vec2::select(moved.cmpge(self.area.max) | moved.cmplt(self.area.min), self.area.min, moved);
        Vec2::select(self.axes() & point.is_finite_mask(), moved, point)
    }

    /// The shortest way from one place to another, which may cross an edge.
    #[inline]
    pub fn between(&self, from: Vec2, to: Vec2) -> Vec2 {
        let apart = to - from;
        if self.wrap == Wrap::None {
            return apart;
        }
        let size = self.area.size();
        Vec2::select(self.axes(), apart - (apart / size).round() * size, apart)
    }

    /// The part of `reach` that is within two laps of the area. Whatever is further off is about to be brought back, and
    /// looking for it in every lap on the way could take without end.
    pub fn around(&self, reach: Rect) -> Rect {
        let laps = 2.0 * self.area.size();
        let axes = self.axes();
        let min = Vec2::select(axes, reach.min.max(self.area.min - laps), reach.min);
        Rect { min, max: Vec2::select(axes, reach.max.min(self.area.max + laps), reach.max) }
    }

    /// The share of `motion` that stays within that many `laps`.
    #[inline]
    pub fn share_within(&self, motion: Vec2, laps: f32) -> f32 {
        Vec2::select(self.axes(), laps * self.area.size() / motion.abs(), Vec2::ONE).min_element().min(1.0)
    }

    /// The shifts that take `rect` to each of its copies that touch `over`. Along an axis that does not repeat, the
    /// shift is zero wherever the two are.
    #[inline]
    pub fn shifts(&self, rect: Rect, over: Rect) -> impl Iterator<Item = Vec2> + Clone + use<> {
        let axes = self.axes();
        let size = Vec2::select(axes, self.area.size(), Vec2::ZERO);
        let mut first = Vec2::ZERO;
        let mut counts = Vec2::ONE;
        if axes.any() {
            first = Vec2::select(axes, ((over.min - rect.max) / size).ceil(), first);
            let last = Vec2::select(axes, ((over.max - rect.min) / size).floor(), Vec2::ZERO);
            counts = Vec2::select((last - first).is_finite_mask(), last - first + 1.0, Vec2::ZERO);
        }
        let counts = counts.min(Vec2::splat(MOST_LAPS)).as_uvec2();
        (0..counts.y).flat_map(move |y| (0..counts.x).map(move |x| (first + vec2(x as f32, y as f32)) * size))
    }
}
