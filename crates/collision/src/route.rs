//! The paths of bodies that do not go straight, or that turn on the way.

use metagine_core::{Pose, Rect, Vec2};

use crate::{Body, Contact, Shape};

/// Boxes whose sides share less than this meet corner to corner.
const CORNER: f32 = 1.0 / 64.0;

/// A place at which the path of a [`Body`] changes direction or speed. Two with the same time are a jump, which
/// sweeps nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bend {
    /// When it was there, from 0 to 1 of the tick.
    pub time: f32,
    /// Where it was.
    pub pos: Vec2,
}

impl Bend {
    /// The ends of the part of a path that lies between two times, with no bend between them. The path runs from
    /// `from` through `bends` to `to`.
    pub fn leg(from: Vec2, bends: &[Self], to: Vec2, times: [f32; 2]) -> [Vec2; 2] {
        let passed = bends.partition_point(|bend| bend.time <= times[0]);
        let before = bends[..passed].last().copied().unwrap_or(Self { time: 0.0, pos: from });
        let after = bends.get(passed).copied().unwrap_or(Self { time: 1.0, pos: to });
        times.map(|time| {
            if time >= after.time {
                after.pos
            } else {
                before.pos + (after.pos - before.pos) * ((time - before.time) / (after.time - before.time))
            }
        })
    }

    /// The time of the first of `bends` after `time`, or else the end of the tick.
    pub fn next(bends: &[Self], time: f32) -> f32 {
        bends.get(bends.partition_point(|bend| bend.time <= time)).map_or(1.0, |bend| bend.time.min(1.0))
    }
}

impl Body<'_> {
    /// The furthest that its turn moves any part of it.
    pub fn rim_travel(&self) -> f32 {
        let travel = if matches!(self.shape, Shape::Circle(_)) { 0.0 } else { self.turn.abs() * self.radius() };
        if travel.is_finite() { travel } else { 0.0 }
    }

    #[inline(always)]
    pub(crate) fn is_straight(&self) -> bool {
        self.bends.is_empty() && self.turn == 0.0
    }

    /// It on a straight part of its path, turned as it is in the middle of that.
    pub(crate) fn leg(&self, times: [f32; 2]) -> Self {
        let [from, pos] = Bend::leg(self.from, self.bends, self.pose.pos, times);
        let turn_left = if self.turn.is_finite() { self.turn * (1.0 - (times[0] + times[1]) / 2.0) } else { 0.0 };
        let pose = Pose { pos, rotation: self.pose.rotation - turn_left, ..self.pose };
        Self { from, pose, ..self.at_rest() }
    }

    /// Whether its path has a jump at or after `time`.
    pub(crate) fn jumps_after(&self, time: f32) -> bool {
        self.bends.array_windows().any(|[a, b]| a.time == b.time && a.time >= time && a.pos != b.pos)
    }

    /// The box around its whole path, given the one at its `end`.
    #[inline(never)]
    pub(crate) fn route_bounds(&self, end: Rect) -> Rect {
        let pos = self.pose.pos;
        let mut turned = end;
        if self.turn != 0.0 {
            turned = end.grown(self.rim_travel()).intersection(Rect { min: pos, max: pos }.grown(self.radius()));
        }
        // A mask is rounded to whole pixels, both where it ends and on the way.
        let turned = turned.grown(if matches!(self.shape, Shape::Mask(_)) { 2.0 } else { 0.0 });
        let places = self.bends.iter().map(|bend| bend.pos).chain([self.from]).filter(|place| place.is_finite());
        places.fold(turned, |all, place| all.union(turned.moved(place - pos)))
    }

    /// Whether the two met with only the corners of their boxes, so that the normal could have been along either axis.
    pub(crate) fn meets_at_corner(&self, other: &Body, contact: &Contact) -> bool {
        let is_round = |body: &Body| matches!(body.shape, Shape::Circle(_) | Shape::Capsule { .. });
        if contact.time == 0.0 || is_round(self) || is_round(other) {
            return false;
        }
        let [ours, theirs] = [self, other].map(|body| {
            let [from, to] = body.path();
            if body.is_straight() {
                body.bounds().moved((from - to) * (1.0 - contact.time))
            } else {
                body.leg([contact.time; 2]).bounds()
            }
        });
        // Masks are half a pixel into each other when they first share one.
        let pixels = matches!((self.shape, other.shape), (Shape::Mask(_), Shape::Mask(_)));
        let shared = ours.intersection(theirs).size().max_element();
        shared < CORNER.min(ours.size().min(theirs.size()).min_element() / 2.0) + f32::from(pixels) / 2.0
    }

    /// How far any part of it can be from its origin.
    fn radius(&self) -> f32 {
        let bounds = Body::new(self.shape, Pose { scale: self.pose.scale, ..Pose::default() }).bounds();
        // An upright mask may have been rounded towards its origin.
        let rounding = if matches!(self.shape, Shape::Mask(_)) { 0.5 } else { 0.0 };
        (bounds.min.abs().max(bounds.max.abs()) + rounding).length()
    }
}
