//! The obstacles around one mover.

use metagine_core::{IVec2, Pose, Rect, Vec2, math};
use smallvec::SmallVec;

use super::{Fence, Trip};
use crate::{Piece, Shape, Solidity, sat::Hull};

/// Names an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// What is in this cell of a grid.
    Tile(IVec2),
    /// One of the caller's own.
    Number(u32),
    /// A side of the mover's [`Fence`].
    Fence,
}

/// How firmly a moving obstacle pushes. When two squeeze a mover, the weaker passes into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Force {
    /// It is in the way, and does not push.
    Yields,
    /// It pushes, until something stops it.
    Pushes,
    /// Nothing stops it.
    Drives,
}

/// Something in a mover's way, where the tick leaves it.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle<'a> {
    /// The upright box around it.
    pub bounds: Rect,
    /// Its convex shape, if it is not that box.
    pub outline: Option<Shape<'a>>,
    /// Where that shape is. What rides on it keeps to the whole pixels of this position.
    pub pose: Pose,
    /// What it stops.
    pub solidity: Solidity,
    /// How far it has come in this tick.
    pub motion: Vec2,
    /// How far its outline has turned in this tick, clockwise in radians.
    pub turn: f32,
    /// How firmly it pushes.
    pub force: Force,
    /// Which it is.
    pub tag: Tag,
}

impl From<(Rect, Solidity)> for Obstacle<'_> {
    #[inline]
    fn from((bounds, solidity): (Rect, Solidity)) -> Self {
        let pose = Pose::at(bounds.min);
        Self {
            bounds,
            outline: None,
            pose,
            solidity,
            motion: Vec2::ZERO,
            turn: 0.0,
            force: Force::Drives,
            tag: Tag::Number(0),
        }
    }
}

impl<'a> From<Piece<'a>> for Obstacle<'a> {
    #[inline]
    fn from(piece: Piece<'a>) -> Self {
        let mut obstacle = Self { tag: Tag::Tile(piece.cell), ..Self::from((piece.bounds, piece.solidity)) };
        if let Some((polygon, corner)) = piece.polygon {
            obstacle.outline = Some(Shape::Polygon(polygon));
            obstacle.pose.pos = corner;
        }
        obstacle
    }
}

/// An obstacle as it is kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct Near {
    pub(super) bounds: Rect,
    pub(super) origin: Vec2,
    /// If it turns, this is the motion of the part that is nearest to the mover, to which the turn is much the same as
    /// such a move.
    pub(super) motion: Vec2,
    pub(super) turns: bool,
    /// Its place among the hulls, unless it is its box.
    pub(super) hull: Option<u32>,
    pub(super) solidity: Solidity,
    pub(super) force: Force,
    pub(super) tag: Tag,
}

/// The obstacles that a [`Solver`](super::Solver) has asked for. Where two would do equally, the first added counts.
#[derive(Debug, Default)]
pub struct Nearby {
    /// All that touches this is here.
    area: Option<Rect>,
    /// Hulls are measured from here, so that those far from the origin lose no precision.
    pub(super) anchor: Vec2,
    /// The mover's box, from there.
    extent: Rect,
    pub(super) list: SmallVec<Near, 16>,
    pub(super) hulls: Vec<Hull>,
    stirring: bool,
}

impl Nearby {
    /// Adds an obstacle, unless it is open or is not finite.
    #[inline]
    pub fn add<'a>(&mut self, obstacle: impl Into<Obstacle<'a>>) {
        let Obstacle { bounds, outline, pose, solidity, mut motion, turn, force, tag } = obstacle.into();
        if solidity == Solidity::Open || !(bounds.size() + motion).is_finite() {
            return;
        }
        let hull = outline.map(|shape| self.add_hull(shape, pose));
        let turns = turn != 0.0 && outline.is_some_and(|shape| !matches!(shape, Shape::Circle(_)));
        if let Some(hull) = self.hulls.last().filter(|_| turns) {
            let reach = bounds.grown(turn.abs() * bounds.size().element_sum());
            let arm = reach.nearest(self.anchor + self.nearest_corner(hull, motion)) - pose.pos;
            let swing = math::direction(turn).rotate(arm) - arm;
            motion += if swing.is_finite() { swing } else { Vec2::ZERO };
        }
        self.stirring |= motion != Vec2::ZERO;
        self.list.push(Near { bounds, origin: pose.pos, motion, turns, hull, solidity, force, tag });
    }

    /// Adds each of `obstacles`.
    #[inline]
    pub fn extend<'a>(&mut self, obstacles: impl IntoIterator<Item: Into<Obstacle<'a>>>) {
        for obstacle in obstacles {
            self.add(obstacle);
        }
    }

    #[inline]
    pub(super) fn begin(&mut self, anchor: Vec2, extent: Rect) {
        self.area = None;
        self.extent = extent;
        self.anchor = anchor;
    }

    /// Whether any of them moves.
    pub(super) fn is_stirring(&self) -> bool {
        self.stirring
    }

    #[inline(never)]
    fn add_hull(&mut self, shape: Shape, pose: Pose) -> u32 {
        self.hulls.push(Hull::of(shape, Pose { pos: pose.pos - self.anchor, ..pose }));
        self.hulls.len() as u32 - 1
    }

    /// The mover's corner, moved by `shift`, that is nearest to `hull` or is deepest in it.
    #[inline(never)]
    fn nearest_corner(&self, hull: &Hull, shift: Vec2) -> Vec2 {
        let depth = |corner: Vec2| hull.gap(&Hull::Circle(corner, 0.0)).push(Vec2::ZERO).depth;
        let corners = self.extent.moved(shift).corners().map(|corner| (depth(corner), corner));
        corners.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(shift, |(_, corner)| corner)
    }

    /// Adds the sides of `fence` that touch `area`, as boxes too thick to be pushed out through.
    fn add_fence(&mut self, fence: Fence, area: Rect) {
        let around = area.grown(area.size().max_element() + 64.0);
        for axis in 0..2 {
            let mut before = around;
            let mut after = around;
            before.max[axis] = fence.area.min[axis];
            after.min[axis] = fence.area.max[axis];
            for side in [before, after].into_iter().filter(|side| side.grown(1.0).overlaps(area) && !side.is_empty()) {
                self.add(Obstacle { tag: Tag::Fence, ..Obstacle::from((side, Solidity::Solid)) });
            }
        }
    }
}

impl Trip<'_> {
    /// Makes sure that all that touches `area` is in the list.
    #[inline(always)]
    pub(super) fn gather(&mut self, area: Rect) {
        let known = self.solver.nearby.area;
        if !known.is_some_and(|known| (known.min.cmple(area.min) & area.max.cmple(known.max)).all()) {
            self.gather_anew(area.grown(0.25));
        }
    }

    #[inline(never)]
    fn gather_anew(&mut self, area: Rect) {
        let nearby = &mut self.solver.nearby;
        nearby.area = Some(area);
        nearby.stirring = false;
        nearby.list.clear();
        nearby.hulls.clear();
        (self.source)(area, nearby);
        if let Some(fence) = self.mover.fence {
            nearby.add_fence(fence, area);
        }
        if self.mover.drops {
            nearby.list.retain(|near| near.solidity == Solidity::Solid);
        } else if let Some(floor) = self.mover.floor_left() {
            nearby.list.retain(|near| near.solidity == Solidity::Solid || !floor.goes_on_as(near));
        }
    }
}
