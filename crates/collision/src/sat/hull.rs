//! Any shape's convex hull, and any two of them against each other.

use std::{borrow::Cow, ops::Range};

use metagine_core::{Affine, Pose, Rect, Vec2, vec2};

use super::{
    Convex, Obb, Push, Sweep,
    convex::BothFaces,
    faces::{self, Faces},
    round::Rounded,
};
use crate::{
    Mask, Shape,
    polygon::{Corners, edges},
};

/// Corners that are within this of the furthest along a direction count as one flat side.
const FLAT: f32 = 0.01;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a tick must not allocate")]
pub(crate) enum Hull {
    Box(Obb),
    Circle(Vec2, f32),
    Polygon(Convex),
}

/// How a second hull stands to a first.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "it lives for one test, and boxing would allocate")]
pub(crate) enum Gap {
    Boxes([Faces; 2]),
    Polygons(BothFaces),
    Round(Rounded),
}

impl Hull {
    #[inline]
    pub(crate) fn of(shape: Shape, pose: Pose) -> Self {
        match shape {
            Shape::Box(rect) => Self::Box(Obb::new(rect, pose)),
            Shape::Circle(radius) => Self::Circle(pose.pos, radius * pose.scale.abs().max_element()),
            Shape::Polygon(polygon) => Self::Polygon(Convex::new(polygon, pose)),
            Shape::Mask(mask) => Self::Polygon(Convex::mapped(&octagon(mask), pose.pixels(mask.origin))),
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
            Self::Polygon(convex) => convex.corners.clone(),
        }
    }

    pub(crate) fn radius(&self) -> f32 {
        if let Self::Circle(_, radius) = self { *radius } else { 0.0 }
    }

    pub(crate) fn distance(&self, point: Vec2) -> f32 {
        match self {
            Self::Box(obb) => obb.distance(point),
            _ => (-self.gap(&Self::Circle(point, 0.0)).push(Vec2::ZERO).depth).max(0.0),
        }
    }

    #[inline]
    pub(crate) fn gap(&self, other: &Self) -> Gap {
        let round = |corners| Gap::Round(Rounded { corners, radius: self.radius() + other.radius() });
        match (self, other) {
            (Self::Box(a), Self::Box(b)) => Gap::Boxes(a.faces(b)),
            (_, Self::Circle(center, _)) => round(self.corners().iter().map(|corner| corner - center).collect()),
            (Self::Circle(center, _), _) => round(other.corners().iter().map(|corner| center - corner).collect()),
            _ => Gap::Polygons(self.convex().faces(&other.convex()).collect()),
        }
    }

    /// Where `other`, once moved by `shift`, touches this hull from the direction `normal`: the middle of what their
    /// facing sides share.
    pub(crate) fn touch(&self, other: &Self, shift: Vec2, normal: Vec2) -> Vec2 {
        let (tangent, ours, theirs) = (normal.perp(), self.side(normal), other.side(-normal));
        let slid = tangent.dot(shift);
        let (from, to) = (ours.1[0].max(slid - theirs.1[1]), ours.1[1].min(slid - theirs.1[0]));
        (normal * (ours.0 + normal.dot(shift) - theirs.0) + tangent * (from + to)) * 0.5
    }

    /// How far it reaches in `direction`, and the ends of what is furthest, measured across that direction.
    fn side(&self, direction: Vec2) -> (f32, [f32; 2]) {
        let corners = self.corners();
        let reach = corners.iter().map(|&it| direction.dot(it)).fold(f32::MIN, f32::max);
        let across = corners.iter().filter(|&&it| direction.dot(it) >= reach - FLAT).map(|&it| direction.perp_dot(it));
        (reach + self.radius(), across.fold([f32::MAX, f32::MIN], |[from, to], it| [from.min(it), to.max(it)]))
    }

    fn convex(&self) -> Cow<'_, Convex> {
        if let Self::Polygon(convex) = self {
            Cow::Borrowed(convex)
        } else {
            Cow::Owned(Convex::of_clockwise(self.corners()))
        }
    }
}

impl Gap {
    /// The shortest way out for the second hull once it has moved by `shift`. The depth is not above zero when the
    /// two are apart.
    #[inline]
    pub(crate) fn push(&self, shift: Vec2) -> Push {
        match self {
            Self::Boxes(faces) => faces::push(faces.iter().map(|it| it.moved(shift))),
            Self::Polygons(faces) => faces::push(faces.iter().map(|it| it.moved(shift))),
            Self::Round(rounded) => rounded.push(shift),
        }
    }

    #[inline]
    pub(crate) fn sweep(&self, motion: Vec2) -> Option<Sweep> {
        match self {
            Self::Boxes(faces) => faces::sweep(faces, motion),
            Self::Polygons(faces) => faces::sweep(faces, motion),
            Self::Round(rounded) => rounded.sweep(motion),
        }
    }

    /// The gap if one of the hulls were larger all round by `margin`.
    pub(crate) fn grown(mut self, margin: f32) -> Self {
        match &mut self {
            Self::Boxes(faces) => faces.iter_mut().for_each(|it| it.depth += margin),
            Self::Polygons(faces) => faces.iter_mut().for_each(|it| it.depth += margin),
            Self::Round(rounded) => rounded.radius += margin,
        }
        self
    }
}

/// The corners of a mask's outline, from its top-left corner.
fn octagon(mask: &Mask) -> Corners {
    let [[left, top, least_sum, least_lead], [right, bottom, most_sum, most_lead]] = mask.outline;
    let corners = [
        vec2(least_sum - top, top),
        vec2(most_lead + top, top),
        vec2(right, right - most_lead),
        vec2(right, most_sum - right),
        vec2(most_sum - bottom, bottom),
        vec2(least_lead + bottom, bottom),
        vec2(left, left - least_lead),
        vec2(left, least_sum - left),
    ];
    let distinct = edges(&corners).enumerate().filter(|(at, (from, to))| from != to || (*at == 0 && left == right));
    distinct.map(|(_, (from, _))| from).collect()
}
