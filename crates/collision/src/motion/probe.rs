//! How far a mover can go, and whether it is inside something.
//!
//! An obstacle is in the way only if the mover would get deeper than the skin. It is then stopped where it first
//! touches. One that it is inside already stops it from going deeper, and lets it out.

use metagine_core::{Rect, Vec2};

use super::{SKIN, Tag, Trip, nearby::Near};
use crate::{
    Obb, Solidity,
    sat::{Gap, Hull},
};

/// How far past the end of a move to look, to tell running into a surface from running along it.
const LOOKAHEAD: f32 = 4.0;
/// Obstacles that are met within this of each other are met together.
const TOGETHER: f32 = 1.0 / 512.0;
/// A longer move is tried in stretches, so that few obstacles are gathered that it never comes near.
const STRETCH: f32 = 64.0;

/// What stops a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    /// How far the mover gets.
    pub(super) distance: f32,
    /// The unit direction out of the obstacle.
    pub(super) normal: Vec2,
    /// How much of their sides the two share.
    shared: f32,
    pub(super) near: Near,
}

impl Stop {
    pub(super) fn at_once(near: Near, normal: Vec2) -> Self {
        Self { distance: 0.0, normal, shared: 0.0, near }
    }

    /// The earlier of two. At a seam that is the one with more of the mover against it, whose normal is the true one.
    #[inline]
    fn or_earlier(first: Option<Self>, other: Self) -> Option<Self> {
        let Some(first) = first else { return Some(other) };
        let distance = first.distance.min(other.distance);
        let together = (first.distance - other.distance).abs() <= TOGETHER;
        let replaces = if together { other.shared > first.shared } else { other.distance < first.distance };
        Some(Self { distance, ..if replaces { other } else { first } })
    }

    pub(super) fn is_slanted(&self) -> bool {
        self.normal.abs().min_element() > 1e-3
    }
}

impl Trip<'_> {
    /// What stops `rect` along an axis within `wanted`. At 0 it looks forwards, and at -0 backwards.
    #[inline(always)]
    pub(super) fn room(&mut self, rect: Rect, axis: usize, wanted: f32) -> Option<Stop> {
        let mut first = None;
        self.stops_along(rect, axis, wanted, |stop| first = Stop::or_earlier(first, stop));
        first.map(|stop: Stop| Stop { distance: stop.distance.min(wanted.abs()), ..stop })
    }

    pub(super) fn each_ahead(&mut self, rect: Rect, axis: usize, wanted: f32, mut each: impl FnMut(Tag, f32)) {
        self.stops_along(rect, axis, wanted, |stop| each(stop.near.tag, stop.distance));
    }

    #[inline(always)]
    fn stops_along(&mut self, rect: Rect, axis: usize, wanted: f32, mut each: impl FnMut(Stop)) {
        let side = 1 - axis;
        let sign = wanted.signum();
        let reach = wanted.abs().max(SKIN);
        let direction = Vec2::AXES[axis] * sign;
        self.gather(rect.union(rect.moved(direction * reach)));
        for near in &self.solver.nearby.list {
            let other = near.bounds.moved(near.motion * -self.lag);
            let in_line = rect.min[side] + SKIN < other.max[side] && other.min[side] + SKIN < rect.max[side];
            let gap = if sign > 0.0 { other.min[axis] - rect.max[axis] } else { rect.min[axis] - other.max[axis] };
            if !in_line || gap > reach {
                continue;
            }
            if near.hull.is_some() || gap < -SKIN {
                if let Some(stop) = self.approach(near, rect, direction, reach) {
                    each(stop);
                }
            } else if near.solidity == Solidity::Solid || direction.y > 0.0 {
                let shared = rect.max[side].min(other.max[side]) - rect.min[side].max(other.min[side]);
                each(Stop { distance: gap, normal: Vec2::ZERO - direction, shared, near: *near });
            }
        }
    }

    /// What first stops `rect` as it makes `motion`, while the obstacles make the rest of theirs. The distance is a
    /// share of the motion.
    pub(super) fn cast(&mut self, rect: Rect, motion: Vec2, skip: impl Fn(&Near) -> bool) -> Option<Stop> {
        let stretches = (motion.length() / STRETCH).ceil().clamp(1.0, 16_384.0);
        let lag = self.lag;
        let stop = (0..stretches as u32).find_map(|stretch| {
            let done = stretch as f32 / stretches;
            self.lag = lag * (1.0 - done);
            let stop = self.cast_once(rect.moved(motion * done), motion / stretches, lag / stretches, &skip)?;
            Some(Stop { distance: done + stop.distance / stretches, ..stop })
        });
        self.lag = lag;
        stop
    }

    /// The obstacles make `share` of their whole motion meanwhile.
    fn cast_once(&mut self, rect: Rect, motion: Vec2, share: f32, skip: &dyn Fn(&Near) -> bool) -> Option<Stop> {
        self.gather(rect.union(rect.moved(motion)));
        // Shares are compared as distances along the mover's own path, or along a pixel when it is still.
        let scale = motion.length().max(1.0);
        let mut first = None;
        for near in self.solver.nearby.list.iter().filter(|near| !skip(near)) {
            let (direction, length) = (motion - near.motion * share).normalize_and_length();
            if length > 1e-5
                && !self.overruled.contains(&near.tag)
                && let Some(stop) = self.approach(near, rect, direction, length)
            {
                first = Stop::or_earlier(first, Stop { distance: stop.distance / length * scale, ..stop });
            }
        }
        first.map(|stop| Stop { distance: (stop.distance / scale).min(1.0), ..stop })
    }

    /// Where `near`, held still, stops `rect` on its way in `direction`, if that is within `reach`.
    #[inline(never)]
    pub(super) fn approach(&self, near: &Near, rect: Rect, direction: Vec2, reach: f32) -> Option<Stop> {
        let rect = rect.moved(near.motion * self.lag);
        let path = rect.union(rect.moved(direction * reach)).grown(SKIN);
        if !path.overlaps(near.bounds) {
            return None;
        }
        let gap = self.gap(near, rect);
        let start = gap.push(Vec2::ZERO);
        if start.depth < -reach {
            return None;
        }
        let (distance, normal) = if start.depth > SKIN {
            (near.solidity == Solidity::Solid && start.normal.dot(direction) < -1e-3).then_some((0.0, start.normal))?
        } else {
            let length = reach + LOOKAHEAD;
            let deep = gap.clone().grown(-SKIN).sweep(direction * length)?;
            let first = gap.sweep(direction * length).unwrap_or(deep);
            // Between flat sides, the face that is entered in earnest is the one that counts, and not the tip of a
            // slope that the skin brushes. A curve has no such faces.
            let normal = match gap {
                Gap::Round(_) if first.normal != Vec2::ZERO => first.normal,
                Gap::Round(_) => start.normal,
                _ if deep.normal != Vec2::ZERO => deep.normal,
                _ => start.normal,
            };
            (first.enter * length, normal)
        };
        let stops = near.solidity == Solidity::Solid || -normal.y >= self.mover.least_level - 1e-4;
        if distance > reach || !stops || normal.dot(direction) >= 0.0 {
            return None;
        }
        let shared = rect.moved(direction * distance).intersection(near.bounds).size().dot(normal.perp().abs());
        Some(Stop { distance, normal: normal + 0.0, shared, near: *near })
    }

    /// Whether `rect` is inside a solid.
    #[inline]
    pub(super) fn is_inside(&mut self, rect: Rect) -> bool {
        self.gather(rect);
        self.solver.nearby.list.iter().any(|near| near.solidity == Solidity::Solid && self.is_in(near, rect))
    }

    /// Whether `rect` is deeper in `near` than the skin.
    #[inline(always)]
    pub(super) fn is_in(&self, near: &Near, rect: Rect) -> bool {
        let rect = rect.moved(near.motion * self.lag);
        let boxes_overlap = ((rect.min + SKIN).cmplt(near.bounds.max) & (near.bounds.min + SKIN).cmplt(rect.max)).all();
        boxes_overlap && (self.are_boxes(near) || self.gap(near, rect).push(Vec2::ZERO).depth > SKIN)
    }

    #[inline(always)]
    pub(super) fn are_boxes(&self, near: &Near) -> bool {
        near.hull.is_none() && self.hull.is_none()
    }

    /// From `near`, where the tick leaves it, to the mover at `rect`.
    #[inline(never)]
    pub(super) fn gap(&self, near: &Near, rect: Rect) -> Gap {
        self.with_hulls(near, rect, |theirs, ours, shift| theirs.gap(ours).moved(shift))
    }

    /// Where the mover, at `rect`, touches what has stopped it.
    pub(super) fn touch_point(&self, stop: &Stop, rect: Rect) -> Vec2 {
        let behind = stop.near.motion * self.lag;
        let point = self
            .with_hulls(&stop.near, rect.moved(behind), |theirs, ours, shift| theirs.touch(ours, shift, stop.normal));
        point + self.solver.nearby.anchor - behind
    }

    /// Gives `then` the hulls of `near` and of the mover, and how far the second has to be moved to be at `rect`.
    #[inline(always)]
    fn with_hulls<R>(&self, near: &Near, rect: Rect, then: impl FnOnce(&Hull, &Hull, Vec2) -> R) -> R {
        let nearby = &self.solver.nearby;
        let (their_box, our_box);
        let theirs = if let Some(hull) = near.hull.and_then(|place| nearby.hulls.get(place as usize)) {
            hull
        } else {
            their_box = Hull::Box(Obb::upright_box(near.bounds.moved(-nearby.anchor)));
            &their_box
        };
        let ours = if let Some(hull) = &self.hull {
            hull
        } else {
            our_box = Hull::Box(Obb::upright_box(Rect { min: Vec2::ZERO, max: rect.size() }));
            &our_box
        };
        then(theirs, ours, rect.min - nearby.anchor)
    }
}
