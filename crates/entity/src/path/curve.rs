//! A smooth curve that can be asked for the place at any share of its length.

use metagine_core::Vec2;
use serde::{Deserialize, Deserializer, de};

use super::spline;
use crate::written::signed;

const MOST_POINTS: usize = 1000;

/// It starts at (0, 0). In RON it is the list of the points that it goes on through.
#[derive(Debug)]
pub(crate) struct Curve {
    /// Each with the length of the curve up to it.
    corners: Vec<(Vec2, f32)>,
}

impl Curve {
    /// Past either end it goes straight on, for an ease that overshoots.
    pub(crate) fn at(&self, share: f32) -> Vec2 {
        let [.., _, (_, length)] = self.corners[..] else { return Vec2::ZERO };
        let distance = share * length;
        let next = self.corners.partition_point(|corner| corner.1 < distance).clamp(1, self.corners.len() - 1);
        let (from, start) = self.corners[next - 1];
        let (to, end) = self.corners[next];
        if end > start { from.lerp(to, (distance - start) / (end - start)) } else { to }
    }
}

impl<'de> Deserialize<'de> for Curve {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut points: Vec<Vec2> = signed(from)?;
        if !(1..=MOST_POINTS).contains(&points.len()) {
            return Err(de::Error::custom(format_args!("a move goes through 1 to {MOST_POINTS} points")));
        }
        points.insert(0, Vec2::ZERO);
        let mut corners: Vec<(Vec2, f32)> = Vec::new();
        for corner in spline::through(points, false) {
            let length = corners.last().map_or(0.0, |(last, length)| length + last.distance(corner));
            corners.push((corner, length));
        }
        Ok(Self { corners })
    }
}
