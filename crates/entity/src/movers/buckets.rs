//! A grid of buckets that finds the boxes near a place, and takes more at any time.

use metagine_core::{IVec2, Rect, Vec2, math::whole};

/// A box that covers more cells than this is offered to every search, and a search that does is offered every box.
const MOST_CELLS: i64 = 64;
const NONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Buckets {
    /// Cells in a pixel.
    density: f32,
    /// For each bucket, its last link. There are none while the grid is off.
    heads: Vec<u32>,
    /// A box's number, and the link before this one in its bucket.
    links: Vec<[u32; 2]>,
    large: Vec<u32>,
}

impl Buckets {
    /// Empties it, for about `count` boxes of `side` pixels. With a count of 0, it is off.
    pub(super) fn reset(&mut self, count: usize, side: f32) {
        self.density = 1.0 / (2.0 * side).clamp(32.0, 4096.0);
        self.heads.clear();
        self.links.clear();
        self.large.clear();
        if count > 0 {
            self.heads.resize((16 * count).next_power_of_two().max(1024), NONE);
        }
    }

    pub(super) fn insert(&mut self, number: u32, rect: Rect) {
        if self.heads.is_empty() {
            return;
        }
        let Some([first, last]) = self.cells(rect) else { return self.large.push(number) };
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let bucket = self.bucket(x, y);
                self.links.push([number, self.heads[bucket]]);
                self.heads[bucket] = self.links.len() as u32 - 1;
            }
        }
    }

    /// Offers `each` at least the boxes that touch `area`, some more than once. There are `count` in all.
    #[inline(always)]
    pub(super) fn search(&self, area: Rect, count: usize, mut each: impl FnMut(u32)) {
        let Some([first, last]) = self.cells(area).filter(|_| !self.heads.is_empty()) else {
            return (0..count as u32).for_each(each);
        };
        for &number in &self.large {
            each(number);
        }
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let mut link = self.heads[self.bucket(x, y)];
                while let Some(&[number, before]) = self.links.get(link as usize) {
                    each(number);
                    link = before;
                }
            }
        }
    }

    /// The first and the last cell of `rect`, unless it has too many or is too far out to count them.
    #[inline(always)]
    fn cells(&self, rect: Rect) -> Option<[IVec2; 2]> {
        let [first, last] = [rect.min, rect.max].map(|corner| whole(corner * self.density));
        let spans = last.wrapping_sub(first).as_uvec2();
        let is_near = (rect.min * self.density).abs().cmplt(Vec2::splat(1e6)).all() && spans.max_element() < 1 << 16;
        (is_near && i64::from(spans.x + 1) * i64::from(spans.y + 1) <= MOST_CELLS).then_some([first, last])
    }

    #[inline(always)]
    fn bucket(&self, x: i32, y: i32) -> usize {
        x.wrapping_add(y.wrapping_mul(0x9e37)) as usize & (self.heads.len() - 1)
    }
}
