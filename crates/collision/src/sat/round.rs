//! A circle against a convex shape, as the circle's centre against that shape grown by the radius.

use metagine_core::Vec2;

use super::{Push, Sweep};
use crate::polygon::{Corners, edges};

/// All within `radius` of a clockwise polygon, or of a single point. The second shape is the point (0, 0).
#[derive(Clone, Debug)]
pub(crate) struct Rounded {
    pub(super) corners: Corners,
    pub(super) radius: f32,
}

impl Rounded {
    /// The shortest way out for `point`. Outside, the depth is minus the distance.
    pub(super) fn push(&self, point: Vec2) -> Push {
        let (mut nearest, mut outermost) = (Vec2::MAX, (Vec2::X, f32::MIN));
        for (from, to) in edges(&self.corners) {
            let (along, length) = (to - from).normalize_and_length();
            let away = point - from - along * along.dot(point - from).clamp(0.0, length.max(0.0));
            if away.length_squared() < nearest.length_squared() {
                nearest = away;
            }
            let height = (point - from).perp_dot(along);
            if length > 0.0 && height > outermost.1 {
                outermost = (-along.perp(), height);
            }
        }
        let inside = self.corners.len() > 1 && outermost.1 <= 0.0;
        let (normal, height) = if inside { outermost } else { (nearest.normalize_or(outermost.0), nearest.length()) };
        Push { normal, depth: self.radius - height }
    }

    /// The first of its edges and corner circles that the point meets. The exit is not worked out.
    pub(super) fn sweep(&self, motion: Vec2) -> Option<Sweep> {
        if self.push(Vec2::ZERO).depth > 0.0 {
            return Some(Sweep { enter: 0.0, exit: 1.0, normal: Vec2::ZERO });
        }
        let (heading, length) = motion.normalize_and_length();
        let (mut reach, mut met) = (length, None);
        let mut meet = |distance: f32, normal: Vec2| {
            if distance < reach {
                (reach, met) = (if distance > 0.0 { distance } else { 0.0 }, Some(normal));
            }
        };
        for (from, to) in edges(&self.corners) {
            // Measured across the path, which loses less precision than the usual quadratic.
            let (ahead, aside) = (heading.dot(from), heading.perp_dot(from));
            if ahead > 0.0 && aside.abs() < self.radius {
                let short = (self.radius * self.radius - aside * aside).sqrt();
                meet(ahead - short, -(heading * short + heading.perp() * aside) / self.radius);
            }
            let normal = -(to - from).normalize_or_zero().perp();
            let (rate, shift) = (normal.dot(heading), normal * self.radius);
            let crosses = heading.perp_dot(from + shift) * heading.perp_dot(to + shift) <= 0.0;
            if rate < 0.0 && crosses && normal.dot(from) < 0.0 {
                meet(normal.dot(from + shift) / rate, normal);
            }
        }
        met.filter(|_| length > 0.0).map(|normal| Sweep { enter: reach / length, exit: 1.0, normal })
    }
}
