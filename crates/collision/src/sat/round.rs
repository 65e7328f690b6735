//! A circle or a capsule against a convex shape, as a point against the difference of the two.

use std::hint::select_unpredictable;

use metagine_core::Vec2;

use super::{Push, Sweep};
use crate::polygon::{Outline, edges};

/// All within `radius` of a clockwise polygon, of a line or of a point. The second shape is the point (0, 0).
#[derive(Clone, Debug)]
pub(crate) struct Rounded {
    pub(super) corners: Outline,
    pub(super) radius: f32,
}

impl Rounded {
    /// The shortest way out for `point`. Outside, the depth is minus the distance.
    pub(super) fn push(&self, point: Vec2) -> Push {
        // The nearest edge is the way out from inside as well, and finding it takes no square root.
        let mut nearest = (f32::INFINITY, Vec2::ZERO, Vec2::Y);
        let mut inside = self.corners.len() > 2;
        for (from, to) in edges(&self.corners) {
            let (along, offset) = (to - from, point - from);
            let away = offset - along * (along.dot(offset) / along.length_squared().max(1e-30)).clamp(0.0, 1.0);
            let this = (away.length_squared(), away, along);
            nearest = select_unpredictable(this.0 < nearest.0, this, nearest);
            inside &= offset.perp_dot(along) <= 0.0;
        }
        let (distance, away, along) = (nearest.0.sqrt(), nearest.1, nearest.2);
        let normal = if inside || distance == 0.0 { -along.normalize_or(Vec2::Y).perp() } else { away / distance };
        Push { normal, depth: if inside { self.radius + distance } else { self.radius - distance } }
    }

    /// Whether `point` is inside. Most are well clear, which the box around the corners shows in a fraction of the
    /// work.
    #[inline]
    pub(super) fn overlaps(&self, point: Vec2) -> bool {
        let mut outside = Vec2::MAX;
        let mut outside_back = Vec2::MAX;
        for corner in &self.corners {
            outside = outside.min(corner - point);
            outside_back = outside_back.min(point - corner);
        }
        outside.max(outside_back).max_element() <= self.radius.max(0.0) && self.push(point).depth > 0.0
    }

    /// The first of its edges and corner circles that the point meets. The exit is not worked out.
    pub(super) fn sweep(&self, motion: Vec2) -> Option<Sweep> {
        if self.overlaps(Vec2::ZERO) {
            return Some(Sweep { enter: 0.0, exit: 1.0, normal: Vec2::ZERO });
        } else if motion == Vec2::ZERO {
            return None;
        }
        let (heading, length) = motion.normalize_and_length();
        let (mut reach, mut met) = (length, None);
        let mut meet = |distance: f32, normal: Vec2| {
            if distance < reach {
                (reach, met) = (if distance > 0.0 { distance } else { 0.0 }, Some(normal));
            }
        };
        for (from, to) in edges(&self.corners) {
            if let Some((distance, normal)) = meet_corner(heading, from, self.radius) {
                meet(distance, normal);
            }
            // An edge that clearly faces away is not worth its square root.
            if (to - from).perp_dot(heading) < -1e-5 * (to - from).abs().element_sum() {
                continue;
            }
            let normal = -(to - from).normalize_or_zero().perp();
            let (rate, shift) = (normal.dot(heading), normal * self.radius);
            let crosses = heading.perp_dot(from + shift) * heading.perp_dot(to + shift) <= 0.0;
            if rate < 0.0 && crosses && normal.dot(from) < 0.0 {
                let distance = normal.dot(from + shift) / rate;
                // A crossing that is behind the point is rounding only if the point is beside the edge. Past its end,
                // the point has left the shape and is going away.
                let beside = from.dot(to - from) <= 0.0 && to.dot(to - from) >= 0.0;
                if distance >= 0.0 || beside {
                    meet(distance, normal);
                }
            }
        }
        met.filter(|_| length > 0.0).map(|normal| Sweep { enter: reach / length, exit: 1.0, normal })
    }
}

/// How far (0, 0) goes along `heading` until it is within `radius` of `corner`, and the direction out of that circle
/// there.
#[inline(always)]
pub(crate) fn meet_corner(heading: Vec2, corner: Vec2, radius: f32) -> Option<(f32, Vec2)> {
    // Measured across the path, which loses less precision than the usual quadratic.
    let ahead = heading.dot(corner);
    let aside = heading.perp_dot(corner);
    (ahead > 0.0 && aside.abs() < radius).then(|| {
        let short = (radius * radius - aside * aside).sqrt();
        (ahead - short, -(heading * short + heading.perp() * aside) / radius)
    })
}
