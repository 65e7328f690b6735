use metagine_core::{Affine, Pose, Rect, Vec2, math};
use wide::f32x4;

use super::{
    Push, Sweep,
    faces::{self, Faces},
};

/// A box in its place, turned any way. It is the quickest shape to test.
///
/// ```
/// # use metagine_collision::{Obb, Rect, vec2};
/// let square = |x| Obb::new(Rect::new(-5.0, -5.0, 10.0, 10.0), vec2(x, 0.0));
/// assert_eq!(square(0.0).push(&square(8.0)).unwrap().depth, 2.0);
/// assert_eq!(square(0.0).sweep(&square(30.0), vec2(-40.0, 0.0)).unwrap().enter, 0.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obb {
    center: Vec2,
    half: Vec2,
    /// The unit direction of its own x axis.
    axis: Vec2,
}

impl Obb {
    /// `rect`, around an origin at a position or in a [`Pose`]. It must have an area, and all must be finite.
    #[inline]
    pub fn new(rect: Rect, at: impl Into<Pose>) -> Self {
        let pose = at.into();
        let axis = math::direction(pose.rotation);
        let half = (rect.size() * pose.scale * 0.5).abs();
        Self { center: pose.pos + axis.rotate(rect.center() * pose.scale), half, axis }
    }

    /// `rect` as it is.
    #[inline]
    pub(crate) fn upright_box(rect: Rect) -> Self {
        Self { center: rect.center(), half: rect.size() * 0.5, axis: Vec2::X }
    }

    /// `rect` under a map whose axes are at right angles.
    #[inline]
    pub(super) fn mapped(rect: Rect, place: Affine) -> Self {
        let scale = Vec2::new(place.x.length(), place.y.length());
        Self { center: place.point(rect.center()), half: rect.size() * scale * 0.5, axis: place.x / scale.x }
    }

    /// Whether the two share some area.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let (_, _, reach, along) = self.axes(other);
        reach.simd_gt(along.abs()).all()
    }

    /// The shortest way for `other` to get out of this box, if they overlap.
    #[inline]
    pub fn push(&self, other: &Self) -> Option<Push> {
        let (x, y, reach, along) = self.axes(other);
        // Of each axis's two faces, only the one on the side of `other` can be the shallowest.
        let nearer = Faces { x: x.flipsign(along), y: y.flipsign(along), depth: reach - along.abs() };
        Some(faces::push([nearer].into_iter())).filter(|push| push.depth > 0.0)
    }

    /// When `other`, moving by `motion`, overlaps this box.
    #[inline]
    pub fn sweep(&self, other: &Self, motion: Vec2) -> Option<Sweep> {
        faces::sweep(&self.faces(other), motion)
    }

    /// Its corners, clockwise on the screen.
    #[inline]
    pub fn corners(&self) -> [Vec2; 4] {
        Rect { min: -self.half, max: self.half }.corners().map(|corner| self.center + self.axis.rotate(corner))
    }

    /// It as a rectangle, unless it is turned.
    pub(super) fn upright(&self) -> Option<Rect> {
        (self.axis.y == 0.0).then(|| Rect { min: self.center - self.half, max: self.center + self.half })
    }

    pub(super) fn distance(&self, point: Vec2) -> f32 {
        let away = point - self.center;
        to_upright_box(Vec2::new(self.axis.dot(away), self.axis.perp_dot(away)), self.half)
    }

    #[inline(always)]
    pub(super) fn faces(&self, other: &Self) -> [Faces; 2] {
        let (x, y, reach, along) = self.axes(other);
        Faces::slabs(x, y, reach - along, reach + along)
    }

    /// The axes of both boxes, how far the two reach along each together, and how far apart their centres are.
    #[inline(always)]
    fn axes(&self, other: &Self) -> (f32x4, f32x4, f32x4, f32x4) {
        let (a, b, apart) = (self.axis, other.axis, other.center - self.center);
        // Negating in a vector, not lane by lane, keeps this to two shuffles.
        let x = f32x4::from_array([a.x, a.y, b.x, b.y]) * f32x4::from_array([1.0, -1.0, 1.0, -1.0]);
        let y = f32x4::from_array([a.y, a.x, b.y, b.x]);
        let (their_x, their_y) = (f32x4::from_array([b.x, b.x, a.x, a.x]), f32x4::from_array([b.y, b.y, a.y, a.y]));
        // Each axis against the other box's x axis. Against its y axis, the lanes are the same in swapped pairs.
        let on_x = (x * their_x + y * their_y).abs();
        let [first, second, third, fourth] = on_x.to_array();
        let on_y = f32x4::from_array([second, first, fourth, third]);
        let (a, b) = (self.half, other.half);
        let reach = f32x4::from_array([a.x, a.y, b.x, b.y])
            + on_x * f32x4::from_array([b.x, b.x, a.x, a.x])
            + on_y * f32x4::from_array([b.y, b.y, a.y, a.y]);
        (x, y, reach, x * f32x4::splat(apart.x) + y * f32x4::splat(apart.y))
    }
}

/// How far a point is from a box that reaches `half` each way from (0, 0).
#[inline(always)]
pub(crate) fn to_upright_box(point: Vec2, half: Vec2) -> f32 {
    (point.abs() - half).max(Vec2::ZERO).length()
}
