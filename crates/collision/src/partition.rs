//! The first stage: which boxes overlap.
//!
//! The scene is cut into quadrants, and a box that crosses a boundary goes into each quadrant it touches. Crowded
//! quadrants are cut again. Nothing is kept between searches but memory, so moving, adding and removing are free.
//!
//! - [`classes`] applies layers before the search.
//! - [`grid`] picks how many levels to descend, and [`bins`] descends all of them in one counting sort.
//! - [`leaf`] finds the pairs in one cell.
//!
//! A pair belongs to the one cell that holds the top-left corner of its overlap. That is the cell in whose column
//! one of the two boxes starts, and in whose row one starts, so no set is needed to weed out duplicates.

mod bins;
mod classes;
mod grid;
mod leaf;

use std::ops::Range;

use metagine_core::{Rect, UVec2, Vec2};
use serde::{Deserialize, Serialize};

use self::{
    bins::{Bins, Entry},
    classes::Classes,
    grid::Grid,
    leaf::Leaf,
};
use crate::Layers;

/// A cell with more boxes than this to search among is cut again.
const CROWDED: usize = 320;
/// With no more boxes than this to search among, such as the players, each is simply compared with all the others.
const FEW: usize = 4;
/// How often cells are cut again. Each time can descend many levels.
const MOST_NESTING: usize = 8;

/// How far a [`Partition`] cuts. Depth 1 is the four quadrants, depth 2 is sixteen cells, and so on up to 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Depth {
    /// At least this deep, and deeper wherever it is crowded.
    AtLeast(u8),
    /// Exactly this deep everywhere.
    Fixed(u8),
}

/// Cuts only where it pays, so a small scene stays whole.
impl Default for Depth {
    fn default() -> Self {
        Self::AtLeast(0)
    }
}

/// A part of the scene that was searched.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// Where it is. A cell at the edge of the area also takes everything beyond that edge.
    pub rect: Rect,
    /// How many boxes were in it.
    pub count: usize,
    members: Range<usize>,
}

/// Finds the overlapping pairs among boxes.
///
/// ```
/// # use metagine_collision::{Depth, Partition};
/// # use metagine_core::Rect;
/// let mut partition = Partition::new(Rect::new(0.0, 0.0, 480.0, 270.0), Depth::Fixed(1));
/// let at_the_centre = [Rect::new(230.0, 130.0, 20.0, 20.0), Rect::new(235.0, 125.0, 20.0, 20.0)];
/// assert_eq!(partition.pairs(&at_the_centre), [[0, 1]]);
/// assert!(partition.cells().iter().map(|cell| cell.count).eq([2, 2, 2, 2]));
/// ```
#[derive(Debug, Default)]
pub struct Partition {
    /// The area whose quadrants are depth 1, usually the screen. Without one, it is where the boxes are. Boxes
    /// outside it still collide.
    pub area: Option<Rect>,
    /// How far it cuts.
    pub depth: Depth,
    /// Whether to note which boxes are in which cell, for [`members`](Self::members).
    pub trace: bool,
    classes: Classes,
    /// The indexed and the streamed boxes of the whole scene, and of each cut below it.
    roots: [Vec<Entry>; 2],
    nested: [[Bins; 2]; MOST_NESTING],
    leaf: Leaf,
    cells: Vec<Cell>,
    members: Vec<u32>,
}

impl Partition {
    /// How many boxes one search can take.
    pub const MAX_BOXES: usize = Entry::MAX_INDEX;

    /// A partition of `area`.
    pub fn new(area: Rect, depth: Depth) -> Self {
        Self { area: Some(area), depth, ..Self::default() }
    }

    /// Each pair of boxes that [overlap](Rect::overlaps), once, as their places in `boxes` with the lower first.
    ///
    /// # Panics
    /// When there are more than [`MAX_BOXES`](Self::MAX_BOXES).
    pub fn pairs(&mut self, boxes: &[Rect]) -> &[[u32; 2]] {
        self.classes.sort_as_one(boxes.len(), &mut self.roots);
        self.search(boxes);
        self.leaf.pairs()
    }

    /// Like [`pairs`](Self::pairs), but only those whose layers [meet](Layers::meets). Pairs that cannot meet are
    /// never searched for, so a crowd of bullets that ignore each other costs little.
    ///
    /// # Panics
    /// When there are too many boxes, or not one entry of `layers` for each.
    pub fn layered_pairs(&mut self, boxes: &[Rect], layers: &[Layers]) -> &[[u32; 2]] {
        assert_eq!(boxes.len(), layers.len(), "each box needs its layers");
        self.classes.sort(layers, &mut self.roots);
        self.search(boxes);
        if self.classes.overflowed() {
            self.leaf.retain(|[a, b]| layers[a as usize].meets(layers[b as usize]));
        }
        self.leaf.pairs()
    }

    /// The cells of the last search. Together they cover the area once.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The boxes that were in `cell`, if [`trace`](Self::trace) was on. One with nothing to meet is in no cell.
    pub fn members(&self, cell: &Cell) -> &[u32] {
        self.members.get(cell.members.clone()).unwrap_or_default()
    }

    fn search(&mut self, boxes: &[Rect]) {
        assert!(boxes.len() <= Self::MAX_BOXES, "a partition takes at most {} boxes", Self::MAX_BOXES);
        self.leaf.clear();
        self.cells.clear();
        self.members.clear();
        let (Depth::AtLeast(least) | Depth::Fixed(least)) = self.depth;
        let least = UVec2::splat(least.into());
        let automatic = matches!(self.depth, Depth::AtLeast(_));
        let area = self.area.filter(|area| !area.is_empty() && area.size().is_finite());
        let [indexed, streamed] = &self.roots;
        if automatic
            && least.x == 0
            && indexed.len() <= FEW
            && let Some(rect) = area
        {
            self.leaf.search_few(boxes, &self.classes, [indexed, streamed]);
            let members = self.trace.then_some(&mut self.members);
            let mut search =
                Search { boxes, classes: &self.classes, leaf: &mut self.leaf, cells: &mut self.cells, members };
            return search.note(rect, [indexed, streamed]);
        }
        let fitted = Grid::fit(boxes, indexed, Vec2::NEG_INFINITY, area.filter(|_| least.x > 0));
        let grid = fitted.with_levels(if automatic { fitted.levels.max(least) } else { least });
        let nested = &mut self.nested[..if automatic { MOST_NESTING } else { 1 }];
        let members = self.trace.then_some(&mut self.members);
        let mut search =
            Search { boxes, classes: &self.classes, leaf: &mut self.leaf, cells: &mut self.cells, members };
        search.descend(&grid, area.unwrap_or(grid.area), Vec2::NEG_INFINITY, [indexed, streamed], nested);
    }
}

struct Search<'a> {
    boxes: &'a [Rect],
    classes: &'a Classes,
    leaf: &'a mut Leaf,
    cells: &'a mut Vec<Cell>,
    members: Option<&'a mut Vec<u32>>,
}

impl Search<'_> {
    /// Cuts the cell `rect` by `grid`. Boxes that start before `floor` have come in from another cell.
    fn descend(&mut self, grid: &Grid, rect: Rect, floor: Vec2, entries: [&[Entry]; 2], nested: &mut [[Bins; 2]]) {
        let Some((bins, deeper)) = nested.split_first_mut() else { return };
        for (bins, entries) in bins.iter_mut().zip(entries) {
            bins.sort(grid, self.boxes, entries);
        }
        for number in 0..grid.cells() {
            let entries = [bins[0].cell(number), bins[1].cell(number)];
            let (rect, floor) = grid.cell(number, rect, floor);
            if entries[0].len() > CROWDED && !deeper.is_empty() && grid.cells() > 1 {
                let finer = Grid::fit(self.boxes, entries[0], floor, None);
                self.descend(&finer, rect, floor, entries, deeper);
            } else {
                self.leaf.search(self.boxes, self.classes, entries);
                self.note(rect, entries);
            }
        }
    }

    fn note(&mut self, rect: Rect, entries: [&[Entry]; 2]) {
        let members = self.members.as_mut().map_or(0..0, |members| {
            let start = members.len();
            members.extend(entries.into_iter().flatten().map(|entry| entry.index() as u32));
            start..members.len()
        });
        self.cells.push(Cell { rect, count: entries[0].len() + entries[1].len(), members });
    }
}
