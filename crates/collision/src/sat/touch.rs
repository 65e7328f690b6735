//! The point at which two hulls meet.

use metagine_core::Vec2;

use super::{Hull, round::Rounded};
use crate::polygon::{Outline, clipped, edges};

/// Corners that are within this of the furthest along a direction count as one flat side.
const FLAT: f32 = 0.01;
const NEARLY_FLAT: f32 = 0.25;

impl Hull {
    /// Where `other`, once moved by `shift`, touches this hull from the direction `normal`: the middle of what their
    /// facing sides share.
    pub(crate) fn touch(&self, other: &Self, shift: Vec2, normal: Vec2) -> Vec2 {
        let tangent = normal.perp();
        let slid = tangent.dot(shift);
        let facing = |flat: f32| {
            let ours = self.side(normal, flat);
            let theirs = other.side(-normal, flat);
            let shared = [ours.1[0].max(slid - theirs.1[1]), ours.1[1].min(slid - theirs.1[0])];
            (ours.0 + normal.dot(shift) - theirs.0, shared)
        };
        let (mut level, [mut from, mut to]) = facing(FLAT);
        if from > to + NEARLY_FLAT {
            // A curve that meets the very end of a side can have a normal that rounding has tipped towards its other end.
            (level, [from, to]) = facing(NEARLY_FLAT);
        }
        (normal * level + tangent * (from + to)) * 0.5
    }

    /// How far it reaches in `direction`.
    pub(crate) fn reach(&self, direction: Vec2) -> f32 {
        self.side(direction, FLAT).0
    }

    /// How far it reaches in `direction`, and the ends of what is within `flat` of that, measured across that direction.
    fn side(&self, direction: Vec2, flat: f32) -> (f32, [f32; 2]) {
        let corners = self.corners();
        let reach = corners.iter().map(|&it| direction.dot(it)).fold(f32::MIN, f32::max);
        let across = corners.iter().filter(|&&it| direction.dot(it) >= reach - flat).map(|&it| direction.perp_dot(it));
        (reach + self.radius(), across.fold([f32::MAX, f32::MIN], |[from, to], it| [from.min(it), to.max(it)]))
    }

    /// A point that is inside both of two hulls that overlap. Rounding can leave none when they barely do.
    pub(crate) fn shared_point(&self, other: &Self) -> Option<Vec2> {
        match (self, other) {
            (&Self::Circle(center, radius), rest) | (rest, &Self::Circle(center, radius)) => {
                Some(rest.point_in_circle(center, radius))
            }
            (&Self::Capsule(ends, radius), rest) | (rest, &Self::Capsule(ends, radius)) => {
                Some(rest.point_in_circle(rest.nearest_on_line(ends), radius))
            }
            (Self::Box(a), Self::Box(b)) if let (Some(a), Some(b)) = (a.upright(), b.upright()) => {
                Some(a.intersection(b).center())
            }
            _ => {
                let mut shared: Outline = other.corners().into_iter().collect();
                for (from, to) in edges(&self.corners()) {
                    let outwards = (from - to).perp();
                    shared = clipped(&shared, outwards, outwards.dot(from));
                }
                (!shared.is_empty()).then(|| shared.iter().sum::<Vec2>() / shared.len() as f32)
            }
        }
    }

    /// The middle of what it shares with a circle, on the line from the circle's centre to the nearest of its corners
    /// and edges.
    fn point_in_circle(&self, center: Vec2, radius: f32) -> Vec2 {
        let out = self.core().push(center);
        let distance = (-out.depth).max(0.0);
        center - out.normal * ((distance - self.radius()).max(0.0) + distance.min(radius)) / 2.0
    }

    /// The point between `ends` that is nearest to it, or is inside it.
    fn nearest_on_line(&self, [start, end]: [Vec2; 2]) -> Vec2 {
        let core = self.core();
        let line = end - start;
        let feet = core.corners.iter().map(|&corner| line.dot(corner - start) / line.length_squared());
        let crossings =
            edges(&core.corners).map(|(from, to)| (from - start).perp_dot(to - from) / line.perp_dot(to - from));
        let shares = [0.0, 1.0].into_iter().chain(feet.chain(crossings).filter(|share| (0.0..1.0).contains(share)));
        let ranked = shares.map(|share| start + line * share).map(|point| (core.push(point).depth, point));
        ranked.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(start, |(_, point)| point)
    }

    /// It without its radius.
    fn core(&self) -> Rounded {
        Rounded { corners: self.corners().into_iter().collect(), radius: 0.0 }
    }
}
