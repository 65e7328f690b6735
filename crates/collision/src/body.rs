use metagine_core::{
    Affine, Pose, Rect, Vec2,
    math::{snap, snap_both},
};
use serde::{Deserialize, Serialize};

use crate::{
    Bend, Layers, Mask, Polygon,
    narrow::{Narrow, slack},
    sat::{Hull, to_upright_box},
};

/// What a body covers, around its origin.
#[derive(Clone, Copy, Debug)]
pub enum Shape<'a> {
    /// A box, which turns with the body.
    Box(Rect),
    /// A circle of this radius. It grows by the larger of the body's two scales.
    Circle(f32),
    /// All within `radius` of the line between two points, such as a beam. The radius grows as a circle's does.
    Capsule {
        /// One end of the line.
        from: Vec2,
        /// The other end.
        to: Vec2,
        /// Half its width.
        radius: f32,
    },
    /// A convex polygon.
    Polygon(&'a Polygon),
    /// Pixels. They lie where a sprite in the same pose is drawn, which is at a whole position.
    Mask(&'a Mask),
}

impl Shape<'_> {
    /// Whether it is a mask with no solid pixel.
    #[inline]
    pub(crate) fn is_blank(&self) -> bool {
        matches!(self, Self::Mask(mask) if mask.bounds().is_empty())
    }
}

/// A shape in its place, and the path by which it came there during one tick.
#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    /// What it covers.
    pub shape: Shape<'a>,
    /// Where it is at the end of the tick. It has this scale all along its path.
    pub pose: Pose,
    /// Where it was at the start.
    pub from: Vec2,
    /// Where its path was not straight, in the order of their times.
    pub bends: &'a [Bend],
    /// How far it has turned on the way, clockwise in radians.
    pub turn: f32,
    /// What it is, and what it can hit.
    pub layers: Layers,
}

/// How two bodies, `a` and `b`, met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// When they first overlapped, from 0 at the start of the tick to 1 at its end.
    pub time: f32,
    /// Where they touched at that time. With a mask, it is the centre of a pixel that both cover.
    pub point: Vec2,
    /// The unit direction from `a` to `b` at that time. Between two masks it is that of their hulls.
    pub normal: Vec2,
    /// How far `b` must move along the normal, from where the tick leaves it, to be out on the side where they met.
    pub depth: f32,
    /// Whether they still overlap at the end of the tick.
    pub lasting: bool,
}

impl Contact {
    /// The same contact, with `a` and `b` changing places.
    #[inline]
    pub fn reversed(self) -> Self {
        Self { normal: -self.normal, ..self }
    }
}

impl<'a> Body<'a> {
    /// The longest path, on each axis, that is swept. Bodies that move further than this relative to each other are
    /// compared only where they end.
    pub const MAX_MOTION: f32 = 1_048_576.0;

    /// A body at rest at a position or in a [`Pose`], on all layers.
    #[inline]
    pub fn new(shape: Shape<'a>, at: impl Into<Pose>) -> Self {
        let pose = at.into();
        Self { shape, pose, from: pose.pos, bends: &[], turn: 0.0, layers: Layers::ALL }
    }

    /// The body, moved on by `motion` during the tick.
    #[inline]
    pub fn moving(mut self, motion: Vec2) -> Self {
        self.pose.pos += motion;
        self
    }

    /// The body, turned further by `angle` during the tick.
    #[inline]
    pub fn turning(mut self, angle: f32) -> Self {
        self.pose.rotation += angle;
        self.turn += angle;
        self
    }

    /// The body on other layers.
    #[inline]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The body at rest where the tick leaves it.
    #[inline]
    pub fn at_rest(self) -> Self {
        Self { from: self.pose.pos, bends: &[], turn: 0.0, ..self }
    }

    /// The upright box around it at the end of the tick. It is empty when the body can collide with nothing.
    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        let pos = self.pose.pos;
        let bounds = match self.shape {
            _ if !self.pose.is_plain() => return self.posed_bounds(),
            Shape::Box(rect) if !rect.is_empty() => rect.moved(pos),
            Shape::Circle(radius) => rounded([pos; 2], radius),
            Shape::Mask(mask) if !mask.bounds().is_empty() => mask.bounds().moved(snap(pos) + snap(-mask.origin)),
            _ => return self.posed_bounds(),
        };
        if bounds.size().element_sum().is_finite() { bounds } else { Rect::default() }
    }

    #[inline(never)]
    fn posed_bounds(&self) -> Rect {
        let (local, pose) = (self.shape, self.pose);
        let bounds = match local {
            Shape::Box(rect) if !rect.is_empty() => pose.exact().bounds(rect),
            Shape::Circle(radius) => rounded([pose.pos; 2], radius * pose.scale.abs().max_element()),
            Shape::Capsule { from, to, radius } if (from + to).is_finite() => {
                rounded([from, to].map(|end| pose.exact().point(end)), radius * pose.scale.abs().max_element())
            }
            Shape::Polygon(polygon) => around(polygon, pose.exact()),
            Shape::Mask(mask) if !mask.bounds().is_empty() => mask.bounds_in(pose, pose.pixels(mask.origin)),
            _ => Rect::default(),
        };
        let real = (bounds.size().element_sum() + pose.rotation + pose.scale.element_sum()).is_finite();
        if real && pose.scale.x * pose.scale.y != 0.0 { bounds } else { Rect::default() }
    }

    /// The upright box around its whole path.
    #[inline]
    pub fn swept_bounds(&self) -> Rect {
        let (end, [from, to]) = (self.bounds(), self.path());
        if end.is_empty() || !from.is_finite() {
            end
        } else if self.is_straight() {
            end.union(end.moved(from - to))
        } else {
            self.route_bounds(end)
        }
    }

    /// Whether it covers `point` at the end of the tick. Like a [`Rect`], an upright box or mask holds its top and
    /// left edges.
    pub fn contains(&self, point: Vec2) -> bool {
        self.bounds().contains(point)
            && match self.shape {
                Shape::Mask(mask) => {
                    let center = point.floor() + 0.5;
                    mask.get(self.pose.pixels(mask.origin).inverse().point(center).floor().as_ivec2())
                }
                _ => self.distance(point) == 0.0,
            }
    }

    /// How far `point` is from it at the end of the tick: 0 inside, and infinite when it can collide with nothing.
    #[inline]
    pub fn distance(&self, point: Vec2) -> f32 {
        if self.bounds().is_empty() || !point.is_finite() { f32::INFINITY } else { self.distance_unchecked(point) }
    }

    /// The same for a body that has bounds, and a point that is finite.
    #[inline(always)]
    pub(crate) fn distance_unchecked(&self, point: Vec2) -> f32 {
        match self.shape {
            Shape::Box(rect) if self.pose.is_plain() => {
                to_upright_box(point - (self.pose.pos + rect.center()), rect.size() * 0.5)
            }
            Shape::Circle(radius) if self.pose.is_plain() => (point.distance(self.pose.pos) - radius).max(0.0),
            _ => self.posed_distance(point),
        }
    }

    #[inline(never)]
    fn posed_distance(&self, point: Vec2) -> f32 {
        let Shape::Mask(mask) = self.shape else { return Hull::of(self.shape, self.pose).distance(point) };
        let place = self.pose.pixels(mask.origin);
        let in_mask = place.inverse().point(point);
        let to_row = |y: i32| ((in_mask.y - (y as f32 + 0.5)).abs() - 0.5) * self.pose.scale.y.abs();
        let nearest_row = (in_mask.y as i32).clamp(0, mask.size().y - 1);
        let mut least = f32::INFINITY;
        // It works outwards from the nearest row, for as long as a row could be nearer than the best so far.
        for (mut y, step) in [(nearest_row, -1), (nearest_row + 1, 1)] {
            while (0..mask.size().y).contains(&y) && to_row(y) <= least + slack(point) {
                for run in mask.runs_within(y, 0..mask.size().x) {
                    least = least.min(Hull::of_run(place, y, run).distance(point));
                }
                y += step;
            }
        }
        least
    }

    /// How it meets `other` during the tick, if it does. Layers are not looked at.
    pub fn contact(&self, other: &Body) -> Option<Contact> {
        self.swept_bounds().overlaps(other.swept_bounds()).then(|| Narrow::default().single(self, other))?
    }

    /// Whether it has a [contact](Self::contact) with `other`, where the tick leaves them. Against a circle, the
    /// distance from its centre settles that unless the two only just touch.
    #[inline]
    pub fn overlaps(&self, other: &Body) -> bool {
        if let Shape::Circle(radius) = other.shape
            && other.pose.is_plain()
            && radius > 0.0
        {
            let clearance = self.distance(other.pose.pos) - radius;
            if clearance.abs() > slack(other.pose.pos.abs() + radius) && radius.is_finite() {
                return clearance < 0.0;
            }
        }
        self.at_rest().contact(&other.at_rest()).is_some()
    }

    /// The corners of the convex shape that separating axes test, which for a mask is an octagon around its pixels.
    /// A circle gives only its centre, and a capsule the ends of its line.
    pub fn hull(&self) -> impl Iterator<Item = Vec2> + use<> {
        Hull::of(self.shape, self.pose).corners().into_iter()
    }

    /// Its position at the start and at the end, which for a mask are whole pixels.
    #[inline]
    pub(crate) fn path(&self) -> [Vec2; 2] {
        let path = [self.from, self.pose.pos];
        if matches!(self.shape, Shape::Mask(_)) { snap_both(path) } else { path }
    }
}

/// The box around all within `radius` of two points. Far from the origin, rounding must not flatten a thin one.
#[inline]
fn rounded([a, b]: [Vec2; 2], radius: f32) -> Rect {
    let least = a.abs().max(b.abs()).max_element() * f32::EPSILON;
    if radius > 0.0 { Rect { min: a.min(b), max: a.max(b) }.grown(radius.max(least)) } else { Rect::default() }
}

fn around(polygon: &Polygon, place: Affine) -> Rect {
    let corners = polygon.corners().iter().map(|&corner| place.point(corner));
    corners.map(|corner| Rect { min: corner, max: corner }).reduce(Rect::union).unwrap_or_default()
}
