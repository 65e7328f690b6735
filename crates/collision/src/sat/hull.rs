//! Any shape's convex hull, and any two of them against each other.

use std::{borrow::Cow, ops::Range};

use metagine_core::{Affine, Pose, Rect, Vec2};

use super::{Convex, Gap, Obb, round::Rounded};
use crate::{
    Shape,
    polygon::{Corners, hull_of},
};

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a tick must not allocate")]
pub(crate) enum Hull {
    Box(Obb),
    Circle(Vec2, f32),
    Capsule([Vec2; 2], f32),
    Polygon(Convex),
}

impl Hull {
    #[inline]
    pub(crate) fn of(shape: Shape, pose: Pose) -> Self {
        match shape {
            Shape::Box(rect) => Self::Box(Obb::new(rect, pose)),
            Shape::Circle(radius) => Self::Circle(pose.pos, radius * pose.scale.abs().max_element()),
            Shape::Capsule { from, to, radius } => {
                Self::Capsule([from, to].map(|end| pose.exact().point(end)), radius * pose.scale.abs().max_element())
            }
            Shape::Polygon(polygon) => Self::Polygon(Convex::new(polygon, pose)),
            Shape::Mask(mask) => Self::Polygon(Convex::of_mask(mask, pose.pixels(mask.origin))),
        }
    }

    /// Some pixels of one row of a mask.
    #[inline]
    pub(crate) fn of_run(place: Affine, y: i32, run: Range<i32>) -> Self {
        Self::Box(Obb::mapped(Rect::new(run.start as f32, y as f32, run.len() as f32, 1.0), place))
    }

    pub(crate) fn corners(&self) -> Corners {
        match self {
            Self::Box(obb) => obb.corners().into_iter().collect(),
            Self::Circle(center, _) => [*center].into_iter().collect(),
            Self::Capsule(ends, _) => ends.iter().copied().collect(),
            Self::Polygon(convex) => convex.corners.clone(),
        }
    }

    pub(crate) fn radius(&self) -> f32 {
        if let Self::Circle(_, radius) | Self::Capsule(_, radius) = self { *radius } else { 0.0 }
    }

    pub(crate) fn distance(&self, point: Vec2) -> f32 {
        match self {
            Self::Box(obb) => obb.distance(point),
            _ => (-self.gap(&Self::Circle(point, 0.0)).push(Vec2::ZERO).depth).max(0.0),
        }
    }

    /// Whether `other`, once moved by `shift`, overlaps it or is nearer than `margin`.
    #[inline]
    pub(crate) fn is_within(&self, other: &Self, shift: Vec2, margin: f32) -> bool {
        match (self, other) {
            (Self::Box(obb), Self::Circle(center, radius)) => obb.distance(center + shift) < radius + margin,
            _ => self.gap(other).push(shift).depth > -margin,
        }
    }

    #[inline]
    pub(crate) fn gap(&self, other: &Self) -> Gap {
        let round = |corners| Gap::Round(Rounded { corners, radius: self.radius() + other.radius() });
        match (self, other) {
            (Self::Box(a), Self::Box(b)) => Gap::Boxes(a.faces(b)),
            (_, Self::Circle(center, _)) => round(self.corners().iter().map(|corner| corner - center).collect()),
            (Self::Circle(center, _), _) => round(other.corners().iter().map(|corner| center - corner).collect()),
            (Self::Capsule(..), _) | (_, Self::Capsule(..)) => {
                let ours = self.corners();
                let theirs = other.corners();
                round(hull_of(ours.iter().flat_map(|a| theirs.iter().map(move |b| a - b)).collect()))
            }
            _ => Gap::Polygons(self.convex().faces(&other.convex()).collect()),
        }
    }

    fn convex(&self) -> Cow<'_, Convex> {
        if let Self::Polygon(convex) = self {
            Cow::Borrowed(convex)
        } else {
            Cow::Owned(Convex::of_clockwise(self.corners()))
        }
    }
}
