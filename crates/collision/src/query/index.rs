//! A tree of boxes that is sorted only once that would pay.
//!
//! Each node is a block of 32 boxes, which are tested at once in vector lanes. Bodies keep their places in the leaves
//! as they move, and the boxes above them are fitted again. At first those places are in no order, and a search looks
//! at every leaf. The work of searches is added up, and the leaves are sorted by place when that has come to a few
//! times what sorting costs. So a few queries a tick cost a quick scan each, and many cost a sort now and then.

use std::cell::RefCell;

use metagine_core::{
    Rect, Vec2,
    lanes::{BLOCK, flags, ones, widest},
};
use smallvec::SmallVec;

use super::{
    Passage, Query,
    node::{Item, NOWHERE, Node, Visit},
};
use crate::{Bodies, Body, Shape, narrow::slack};

/// The leaves are sorted when searches have looked at this many blocks for each body.
const PATIENCE: usize = 32;
/// Enough for any number of bodies.
const MOST_LEVELS: usize = 7;

/// The numbers of some bodies.
pub(super) type Numbers = SmallVec<u32, 64>;

/// Finds bodies by place, for [`Query`]. Bodies are numbered from 0.
///
/// ```
/// # use metagine_collision::{Body, Index, Shape, vec2};
/// let bodies = [10.0, 40.0].map(|x| Body::new(Shape::Circle(5.0), vec2(x, 0.0)));
/// let index = Index::new(&bodies);
/// let (body, contact) = index.query(&bodies[..]).ray(vec2(100.0, 0.0), vec2(0.0, 0.0)).unwrap();
/// assert_eq!((body, contact.point.round()), (1, vec2(45.0, 0.0)));
/// ```
#[derive(Debug, Default)]
pub struct Index(RefCell<Tree>);

#[derive(Debug, Default)]
struct Tree {
    /// The leaves first. Box `n` of a level is around node `n` of the level before, and the last level is one node.
    levels: Vec<Vec<Node>>,
    /// The place of each body among the leaves, and the body in each place.
    places: Vec<u32>,
    numbers: Vec<u32>,
    /// The leaves that have changed since the boxes above them were fitted, each once.
    changed: Vec<u32>,
    has_changed: Vec<bool>,
    is_sorted: bool,
    work: usize,
    sorting: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    item: Item,
    number: u32,
}

impl Index {
    /// An index of `bodies`, where the tick leaves them.
    pub fn new(bodies: &[Body]) -> Self {
        let index = Self::default();
        for (number, body) in bodies.iter().enumerate() {
            index.set(number, Some(body));
        }
        index
    }

    /// Notes that a body is new, has changed or has gone.
    #[inline(always)]
    pub fn set(&self, number: usize, body: Option<&Body>) {
        let item = body.map_or(
            Item::NONE,
            #[inline(always)]
            |body| {
                let rounding = match body.shape {
                    Shape::Box(_) if body.pose.is_plain() => 0.0,
                    Shape::Circle(radius) if body.pose.is_plain() => radius,
                    _ => -1.0,
                };
                Item { bounds: body.bounds(), layers: body.layers.is, rounding }
            },
        );
        self.0.borrow_mut().set(number, item);
    }

    /// Forgets every body, and keeps the memory.
    pub fn clear(&self) {
        let tree = &mut *self.0.borrow_mut();
        for number in 0..tree.places.len() {
            tree.set(number, Item::NONE);
        }
    }

    /// Begins a query among `bodies`, which must be those that the index knows.
    #[inline]
    pub fn query<B: Bodies>(&self, bodies: B) -> Query<'_, B> {
        Query::new(self, bodies)
    }

    /// A box that holds all the bodies.
    pub(crate) fn reach(&self) -> Rect {
        let tree = &mut *self.0.borrow_mut();
        tree.prepare();
        let all = tree.levels.last().and_then(|root| root.first()).map(|root| root.summary().bounds);
        all.filter(|all| !all.is_empty()).unwrap_or_default()
    }

    /// Lists the bodies on `layers` whose boxes touch `area`.
    pub(super) fn touching(&self, layers: u32, area: Rect, found: &mut Numbers) {
        self.each_leaf(
            layers,
            area,
            #[inline(always)]
            |_, numbers, touched| add(found, numbers, touched),
        );
    }

    /// Lists the bodies on `layers` that are sure to overlap a circle, and those that may.
    pub(super) fn in_circle(&self, layers: u32, center: Vec2, radius: f32, [sure, unsure]: [&mut Numbers; 2]) {
        let area = Rect { min: center, max: center }.grown(radius);
        let margin = 2.0 * slack(center.abs() + radius);
        self.each_leaf(
            layers,
            area,
            #[inline(always)]
            |leaf, numbers, touched| {
                let [within, near] = leaf.against_circle(center, radius, margin);
                add(sure, numbers, touched & within);
                add(unsure, numbers, touched & near & !within);
            },
        );
    }

    /// Offers `each` the bodies on `layers`, from the one whose box is nearest to `point`. It returns the square of the
    /// distance past which it has no interest.
    pub fn around(&self, layers: u32, point: Vec2, each: &mut dyn FnMut(usize) -> f32) {
        self.best_first(
            layers,
            #[inline(always)]
            |bounds| bounds.nearest(point).distance_squared(point),
            each,
        );
    }

    /// Offers `each` the bodies on `layers` in the order in which `passage` comes to their boxes. It returns the share
    /// of the way past which it has no interest.
    pub(super) fn along(&self, layers: u32, passage: &Passage, each: &mut dyn FnMut(usize) -> f32) {
        self.best_first(
            layers,
            #[inline(always)]
            |bounds| passage.entry(bounds),
            each,
        );
    }

    #[inline(always)]
    fn each_leaf(&self, layers: u32, area: Rect, each: impl FnMut(&Node, &[u32; BLOCK], u32)) {
        self.search(
            #[inline(always)]
            |tree| tree.touching(layers, area, each),
        );
    }

    #[inline(always)]
    fn best_first(&self, layers: u32, rank: impl Fn(Rect) -> f32, each: &mut dyn FnMut(usize) -> f32) {
        self.search(
            #[inline(always)]
            |tree| tree.best_first(layers, rank, each),
        );
    }

    /// Brings the tree up to date, and runs `search` on it. That returns how many nodes it has looked at.
    #[inline(always)]
    fn search(&self, search: impl FnOnce(&Tree) -> usize) {
        let tree = &mut *self.0.borrow_mut();
        tree.prepare();
        tree.work += widest(
            #[inline(always)]
            || search(tree),
        );
    }
}

impl Tree {
    #[inline]
    fn set(&mut self, number: usize, item: Item) {
        if number >= self.places.len() {
            self.grow(number + 1);
        }
        let is_real = item.layers != 0 && !item.bounds.is_empty();
        let place = self.places[number] as usize;
        let leaf = &mut self.levels[0][place / BLOCK];
        let new = if is_real { item } else { Item::NONE };
        if leaf.get(place % BLOCK) != new {
            leaf.set(place % BLOCK, new);
            self.note_change(place / BLOCK);
        }
    }

    #[inline]
    fn note_change(&mut self, leaf: usize) {
        if !std::mem::replace(&mut self.has_changed[leaf], true) {
            self.changed.push(leaf as u32);
            self.is_sorted = false;
        }
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        let known = self.places.len();
        let places = count.next_multiple_of(BLOCK);
        self.places.extend(known as u32..places as u32);
        self.numbers.extend(known as u32..places as u32);
        self.has_changed.resize(places / BLOCK, false);
        let mut nodes = places;
        let mut level = 0;
        while nodes > 1 {
            nodes = nodes.div_ceil(BLOCK);
            if level == self.levels.len() {
                self.levels.push(Vec::new());
                // The old root has a box above it now.
                self.note_change(0);
            }
            self.levels[level].resize(nodes, Node::EMPTY);
            level += 1;
        }
    }

    #[inline]
    fn prepare(&mut self) {
        if !self.is_sorted && self.work > PATIENCE * self.places.len() {
            self.sort();
        }
        if !self.changed.is_empty() {
            self.refit();
        }
    }

    #[inline(never)]
    fn refit(&mut self) {
        for &leaf in &self.changed {
            self.has_changed[leaf as usize] = false;
        }
        self.changed.sort_unstable();
        for level in 1..self.levels.len() {
            for node in &mut self.changed {
                let summary = self.levels[level - 1][*node as usize].summary();
                self.levels[level][*node as usize / BLOCK].set(*node as usize % BLOCK, summary);
                *node /= BLOCK as u32;
            }
            self.changed.dedup();
        }
        self.changed.clear();
    }

    #[inline(never)]
    fn sort(&mut self) {
        let Some(leaves) = self.levels.first() else { return };
        self.sorting.clear();
        self.sorting.extend(
            self.numbers
                .iter()
                .enumerate()
                .map(|(place, &number)| Entry { item: leaves[place / BLOCK].get(place % BLOCK), number }),
        );
        // The empty places go last, where they are together and nothing looks at them.
        let real = self.sorting.iter().filter(|entry| entry.item.layers != 0).count();
        if real < self.sorting.len() {
            self.sorting.select_nth_unstable_by_key(real, |entry| entry.item.layers == 0);
        }
        split(&mut self.sorting[..real]);
        for (place, entry) in self.sorting.iter().enumerate() {
            self.levels[0][place / BLOCK].set(place % BLOCK, entry.item);
            self.places[entry.number as usize] = place as u32;
            self.numbers[place] = entry.number;
        }
        for leaf in 0..self.has_changed.len() {
            self.note_change(leaf);
        }
        self.is_sorted = true;
        self.work = 0;
    }

    /// Gives `each` the leaves near `area`, with the numbers of their bodies and the bits of those whose boxes touch
    /// it. Returns how many nodes it has looked at.
    #[inline(always)]
    fn touching(&self, layers: u32, area: Rect, mut each: impl FnMut(&Node, &[u32; BLOCK], u32)) -> usize {
        // For each level, the node that has been entered and those of its boxes that are still to come.
        let mut trail = [(0, 0); MOST_LEVELS];
        let mut level = self.levels.len();
        let mut node = 0;
        let mut work = 0;
        while level > 0 {
            level -= 1;
            work += 1;
            let boxes = &self.levels[level][node];
            let mut touched = flags(|lane| {
                let Item { bounds, layers: theirs, .. } = boxes.get(lane);
                (bounds.min.cmple(area.max) & area.min.cmple(bounds.max)).all() & (theirs & layers != 0)
            });
            if level == 0 {
                each(boxes, &self.numbers.as_chunks().0[node], touched);
                touched = 0;
            }
            while touched == 0 {
                level += 1;
                if level == self.levels.len() {
                    return work;
                }
                (node, touched) = trail[level];
            }
            trail[level] = (node, touched & (touched - 1));
            node = node * BLOCK + touched.trailing_zeros() as usize;
        }
        work
    }

    /// `rank` is a lower bound for anything within a box. It is not below zero, and may be infinite. Returns how many
    /// nodes it has looked at.
    #[inline(always)]
    fn best_first(&self, layers: u32, rank: impl Fn(Rect) -> f32, each: &mut dyn FnMut(usize) -> f32) -> usize {
        let mut trail = [Visit::NONE; MOST_LEVELS];
        let mut level = self.levels.len();
        let mut node = 0;
        let mut limit = f32::MAX;
        let mut work = 0;
        while level > 0 {
            level -= 1;
            work += 1;
            trail[level].begin(node, &self.levels[level][node], layers, &rank);
            node = loop {
                match trail[level].next(limit) {
                    Some(place) if level == 0 => limit = limit.min(each(self.numbers[place] as usize)),
                    Some(child) => break child,
                    None if level + 1 == self.levels.len() => return work,
                    None => level += 1,
                }
            };
        }
        work
    }
}

#[inline(always)]
fn add(found: &mut Numbers, numbers: &[u32; BLOCK], lanes: u32) {
    for lane in ones(lanes) {
        found.push(numbers[lane % BLOCK]);
    }
}

/// Halves `entries` across their longer side, again and again, so that each node gets some that are near each other.
fn split(entries: &mut [Entry]) {
    if entries.len() <= BLOCK {
        return;
    }
    let corners =
        entries.iter().fold(NOWHERE, |all, entry| all.union(Rect { max: entry.item.bounds.min, ..entry.item.bounds }));
    let axis = usize::from(corners.size().y > corners.size().x);
    // The cut falls between two nodes of the highest level that there are several of.
    let unit = BLOCK.pow((entries.len() - 1).ilog(BLOCK));
    let half = entries.len().div_ceil(unit) / 2 * unit;
    entries.select_nth_unstable_by(half, |a, b| a.item.bounds.min[axis].total_cmp(&b.item.bounds.min[axis]));
    let (first, second) = entries.split_at_mut(half);
    split(first);
    split(second);
}
