use arrayvec::ArrayVec;
use metagine_core::{Affine, Pose, Rect, Vec2, vec2};
use wide::f32x4;

use super::{
    Push, Sweep,
    faces::{self, Faces},
};
use crate::{Mask, Polygon, polygon::Corners};

const BLOCKS: usize = Polygon::MAX_CORNERS / 4;

/// The faces between two polygons.
pub(crate) type BothFaces = ArrayVec<Faces, { 2 * BLOCKS }>;

/// A convex polygon in its place, with its normals worked out.
#[derive(Clone, Debug)]
pub struct Convex {
    pub(super) corners: Corners,
    /// The outward normals of its edges, with how far it reaches along each. The last block is made up with repeats.
    edges: ArrayVec<Faces, BLOCKS>,
}

impl Convex {
    /// `polygon`, around an origin at a position or in a [`Pose`], which must be finite and not scaled to nothing.
    pub fn new(polygon: &Polygon, at: impl Into<Pose>) -> Self {
        Self::mapped(polygon.corners(), at.into().exact())
    }

    /// The octagon around a mask's pixels.
    #[inline]
    pub(crate) fn of_mask(mask: &Mask, place: Affine) -> Self {
        let [[left, top, least_sum, least_lead], [right, bottom, most_sum, most_lead]] = mask.outline;
        let octagon = [
            vec2(least_sum - top, top),
            vec2(most_lead + top, top),
            vec2(right, right - most_lead),
            vec2(right, most_sum - right),
            vec2(most_sum - bottom, bottom),
            vec2(least_lead + bottom, bottom),
            vec2(left, left - least_lead),
            vec2(left, least_sum - left),
        ];
        let mut distinct = octagon;
        let mut count = 0;
        for (at, &corner) in octagon.iter().enumerate() {
            distinct[count % 8] = corner;
            count += usize::from(corner != octagon[(at + 1) % 8]);
        }
        Self::mapped(&distinct[..count.max(1)], place)
    }

    pub(crate) fn of_rect(rect: Rect) -> Self {
        Self::of_clockwise(rect.corners().into_iter().collect())
    }

    /// The upright box around it.
    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        let first = Rect { min: self.corners[0], max: self.corners[0] };
        self.corners.iter().fold(first, |all, &corner| all.union(Rect { min: corner, max: corner }))
    }

    fn mapped(corners: &[Vec2], place: Affine) -> Self {
        let mut corners: Corners = corners.iter().map(|&corner| place.point(corner)).collect();
        if place.x.perp_dot(place.y) < 0.0 {
            corners.reverse();
        }
        Self::of_clockwise(corners)
    }

    #[inline]
    pub(super) fn of_clockwise(corners: Corners) -> Self {
        let last = corners.len() - 1;
        let mut edges = ArrayVec::new();
        for first in (0..corners.len()).step_by(4) {
            let mut lanes = [[0.0; 4]; 4];
            for lane in 0..4 {
                let at = (first + lane).min(last);
                let from = corners[at];
                let to = corners[if at == last { 0 } else { at + 1 }];
                for (lanes, value) in lanes.iter_mut().zip([from.x, from.y, to.y - from.y, from.x - to.x]) {
                    lanes[lane] = value;
                }
            }
            let [from_x, from_y, x, y] = lanes.map(f32x4::from_array);
            let length = (x * x + y * y).sqrt();
            // An edge that rounding has shrunk to nothing separates nothing.
            let real = length.simd_gt(f32x4::ZERO);
            let x = (x / length) & real;
            let y = (y / length) & real;
            edges.push(Faces { x, y, depth: real.select(x * from_x + y * from_y, f32x4::splat(1e9)) });
        }
        Self { corners, edges }
    }

    /// Whether the two share some area.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.faces(other).all(|it| faces::overlap(&[it]))
    }

    /// The shortest way for `other` to get out of this polygon, if they overlap.
    #[inline]
    pub fn push(&self, other: &Self) -> Option<Push> {
        Some(faces::push(self.faces(other))).filter(|push| push.depth > 0.0)
    }

    /// When `other`, moving by `motion`, overlaps this polygon.
    #[inline]
    pub fn sweep(&self, other: &Self, motion: Vec2) -> Option<Sweep> {
        faces::sweep(&self.faces(other).collect::<BothFaces>(), motion)
    }

    #[inline(always)]
    pub(crate) fn faces(&self, other: &Self) -> impl Iterator<Item = Faces> {
        self.entered_by(other).chain(other.entered_by(self).map(|it| Faces { x: -it.x, y: -it.y, ..it }))
    }

    /// How far the deepest corner of `other` is behind each edge.
    #[inline(always)]
    fn entered_by(&self, other: &Self) -> impl Iterator<Item = Faces> {
        self.edges.iter().map(|edges| {
            let deepest =
                other.corners.iter().fold(f32x4::splat(f32::MAX), |least, &it| least.fast_min(edges.along(it)));
            Faces { depth: edges.depth - deepest, ..*edges }
        })
    }
}
