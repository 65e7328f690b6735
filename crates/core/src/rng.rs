use std::ops::{Bound, Range, RangeBounds};

use rand_pcg::{Pcg32, rand_core::Rng as _};
use serde::{Deserialize, Serialize};

use crate::{Rect, Vec2, vec2};

/// Seeded random numbers, the same on every platform and in every version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng(Pcg32);

impl Rng {
    /// The sequence that `seed` picks.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of many separate sequences for the same seed.
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), stream))
    }

    /// 32 random bits.
    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A whole number in `range`, such as `0..10` or `1..=6`. An empty range gives its start.
    #[inline]
    pub fn int(&mut self, range: impl RangeBounds<i32>) -> i32 {
        let edge = |bound: Bound<&i32>, past_included: i64, open: i32| match bound {
            Bound::Included(&at) => i64::from(at) + past_included,
            Bound::Excluded(&at) => i64::from(at) + 1 - past_included,
            Bound::Unbounded => i64::from(open) + past_included,
        };
        let (start, end) = (edge(range.start_bound(), 0, i32::MIN), edge(range.end_bound(), 1, i32::MAX));
        (start + self.below((end - start).max(0) as u64) as i64) as i32
    }

    /// A number in `range`.
    #[inline]
    pub fn float(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * ((self.bits() >> 8) as f32 / 16_777_216.0)
    }

    /// True with the given probability, from 0 to 1.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.float(0.0..1.0) < probability
    }

    /// A point inside `rect`.
    #[inline]
    pub fn point_in(&mut self, rect: Rect) -> Vec2 {
        vec2(self.float(rect.min.x..rect.max.x), self.float(rect.min.y..rect.max.y))
    }

    /// One of `items`, or `None` when there are none. It walks them twice and allocates nothing.
    pub fn pick<I: IntoIterator<IntoIter: Clone>>(&mut self, items: I) -> Option<I::Item> {
        let mut items = items.into_iter();
        let chosen = self.below(items.clone().count() as u64);
        items.nth(chosen as usize)
    }

    #[inline]
    fn below(&mut self, count: u64) -> u64 {
        (u64::from(self.bits()) * count) >> 32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_die_shows_each_face_about_equally() {
        let mut rng = Rng::new(3);
        let mut counts = [0; 6];
        for _ in 0..6000 {
            counts[rng.int(1..=6) as usize - 1] += 1;
        }
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }

    #[test]
    fn empty_choices_are_harmless() {
        let mut rng = Rng::new(0);
        assert_eq!(rng.int(4..4), 4);
        assert_eq!(rng.pick(&[0; 0]), None);
    }

    #[test]
    fn neighbouring_seeds_start_differently() {
        let firsts: std::collections::BTreeSet<_> = (0..100).map(|seed| Rng::new(seed).int(0..10)).collect();
        assert_eq!(firsts.len(), 10);
    }
}
