//! A node of the [index](super::index): a block of boxes, as columns.

use metagine_core::{
    Rect, Vec2,
    lanes::{BLOCK, flags},
    vec2,
};

/// The box of no body. It is inside out, so it adds nothing to a union.
pub(super) const NOWHERE: Rect = Rect { min: Vec2::MAX, max: Vec2::MIN };

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Node {
    left: [f32; BLOCK],
    top: [f32; BLOCK],
    right: [f32; BLOCK],
    bottom: [f32; BLOCK],
    layers: [u32; BLOCK],
    rounding: [f32; BLOCK],
}

/// One of the boxes of a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Item {
    pub(super) bounds: Rect,
    /// The layers that anything in it is on. An empty place has none.
    pub(super) layers: u32,
    /// For a body that is its box with the corners rounded, their radius: 0 for an upright box, and its own for a
    /// circle. For any other it is below zero.
    pub(super) rounding: f32,
}

impl Item {
    pub(super) const NONE: Self = Self { bounds: NOWHERE, layers: 0, rounding: -1.0 };
}

impl Node {
    pub(super) const EMPTY: Self = Self {
        left: [NOWHERE.min.x; BLOCK],
        top: [NOWHERE.min.y; BLOCK],
        right: [NOWHERE.max.x; BLOCK],
        bottom: [NOWHERE.max.y; BLOCK],
        layers: [0; BLOCK],
        rounding: [Item::NONE.rounding; BLOCK],
    };

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Item {
        let bounds =
            Rect { min: vec2(self.left[lane], self.top[lane]), max: vec2(self.right[lane], self.bottom[lane]) };
        Item { bounds, layers: self.layers[lane], rounding: self.rounding[lane] }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, item: Item) {
        self.left[lane] = item.bounds.min.x;
        self.top[lane] = item.bounds.min.y;
        self.right[lane] = item.bounds.max.x;
        self.bottom[lane] = item.bounds.max.y;
        self.layers[lane] = item.layers;
        self.rounding[lane] = item.rounding;
    }

    /// The box around all of its own, on all of their layers.
    pub(super) fn summary(&self) -> Item {
        let mut all = Item::NONE;
        for item in (0..BLOCK).map(|lane| self.get(lane)) {
            all.bounds = all.bounds.union(item.bounds);
            all.layers |= item.layers;
        }
        all
    }

    /// The bits of the bodies that overlap a circle by more than `margin`, as far as their boxes show, and of those
    /// that may come within that of it.
    #[inline(always)]
    pub(super) fn against_circle(&self, center: Vec2, radius: f32, margin: f32) -> [u32; 2] {
        let is_closer = |lane: usize, reach: f32, is_sure: bool| {
            let Item { bounds, rounding, .. } = self.get(lane);
            let corner = if rounding > 0.0 { rounding } else { 0.0 };
            let to_sides = [bounds.min + corner - center, center - bounds.max + corner];
            let nearest = to_sides[0].max(to_sides[1]).max(Vec2::ZERO);
            // A body of another shape is sure to be in the circle only when all of its box is.
            let furthest = to_sides[0].min(to_sides[1]);
            let square = if is_sure & (rounding < 0.0) { furthest.length_squared() } else { nearest.length_squared() };
            square < (reach + corner) * (reach + corner).abs()
        };
        [flags(|lane| is_closer(lane, radius - margin, true)), flags(|lane| is_closer(lane, radius + margin, false))]
    }
}

/// A node whose boxes are being taken from the least rank.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    node: usize,
    /// The bits of each rank, which sort as it does, with the lane in place of the lowest five.
    keys: [u32; BLOCK],
    /// Those with keys below this have been taken.
    taken: u32,
}

impl Visit {
    pub(super) const NONE: Self = Self { node: 0, keys: [0; BLOCK], taken: 0 };

    #[inline(always)]
    pub(super) fn begin(&mut self, number: usize, node: &Node, layers: u32, rank: impl Fn(Rect) -> f32) {
        for (lane, key) in self.keys.iter_mut().enumerate() {
            let Item { bounds, layers: theirs, .. } = node.get(lane);
            let rank = rank(bounds);
            let rank = if theirs & layers != 0 { rank.abs() } else { f32::INFINITY };
            *key = rank.to_bits() & !(BLOCK as u32 - 1) | lane as u32;
        }
        self.node = number;
        self.taken = 0;
    }

    /// The place on the level below of the next box, unless its rank is past `limit`.
    #[inline(always)]
    pub(super) fn next(&mut self, limit: f32) -> Option<usize> {
        // The keys that have been taken wrap round to the top.
        let mut ahead = u32::MAX;
        for key in self.keys {
            ahead = ahead.min(key.wrapping_sub(self.taken));
        }
        let key = self.taken.checked_add(ahead).filter(|key| key & !(BLOCK as u32 - 1) <= limit.to_bits())?;
        self.taken = key + 1;
        Some(self.node * BLOCK + key as usize % BLOCK)
    }
}
