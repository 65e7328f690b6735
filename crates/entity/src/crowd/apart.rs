//! How members that overlap push each other apart.
//!
//! They are sorted into the cells of a grid, row after row, so that the neighbours of several in a line are three
//! stretches of the sorted list. A vector of members is then tested against each of those neighbours in turn. Those
//! that are too far away add exactly nothing, so the sums are the same bits at every width of vector.
//!
//! The grid has a fixed number of cells and repeats, so it needs no bounds, and one that strays far away costs nothing.

use fearless_simd::{Level, dispatch, prelude::*};
use metagine_core::{
    Vec2,
    lanes::{BLOCK, ones, widest},
    math::whole,
    vec2,
};

use super::{
    group::{Group, Points},
    rank::Rank,
};
use crate::FlowField;

/// The share of an overlap by which each of the two moves in a tick. With more, a packed horde would tremble.
const STIFFNESS: f32 = 0.25;
/// Each member counts as being up to this far from where it is, so that those on one spot have a way to part.
const JITTER: f32 = 1.0 / 64.0;
/// Where a member counts as being when it is further out than this, or is at no number.
const FAR: f32 = 1e15;

/// How a group keeps apart.
#[derive(Clone, Copy)]
pub(super) struct Spacing<'a> {
    pub(super) group: &'a Group,
    pub(super) radius: f32,
    /// The field that they follow, with where a member's middle is from its position.
    pub(super) field: Option<(&'a FlowField, Vec2)>,
}

/// What its neighbours do to each of a block of members.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shoves {
    /// How far they push it in a tick.
    pub(super) push: Points,
    /// The sum of its overlaps with them.
    pub(super) crush: [f32; BLOCK],
}

#[derive(Debug, Default)]
pub(super) struct Apart {
    /// For the blocks of all the groups that keep apart, one group after another.
    pub(super) shoves: Vec<Shoves>,
    blocks: Vec<Unsorted>,
    /// In the order of the shoves. There are none unless some group follows a field.
    ranks: Vec<Rank>,
    /// Where each cell ends among the sorted members.
    ends: Vec<u32>,
    sorted: Sorted,
}

#[derive(Clone, Copy, Debug)]
struct Unsorted {
    pos: Points,
    cells: [u32; BLOCK],
    alive: u32,
    radius: f32,
}

/// Each column has a block to spare at its end, so that a whole vector can be read from anywhere.
#[derive(Debug, Default)]
struct Sorted {
    count: usize,
    x: Vec<f32>,
    y: Vec<f32>,
    radius: Vec<f32>,
    cell: Vec<u32>,
    /// Its place among the shoves.
    place: Vec<u32>,
    rank: Vec<u32>,
    last_heeded: Vec<u32>,
}

impl Apart {
    /// Works out the [`shoves`](Self::shoves) of `groups`.
    pub(super) fn push_apart<'a>(&mut self, groups: impl Iterator<Item = Spacing<'a>> + Clone, level: Level) {
        let count: usize = groups.clone().map(|it| it.group.living()).sum();
        let widest_radius = groups.clone().map(|it| it.radius).fold(0.0, f32::max);
        let has_ranks = groups.clone().any(|it| it.field.is_some());
        let cells = (2 * count).next_power_of_two().max(256);
        let grid = Grid { density: 1.0 / (2.0 * widest_radius), width: cells.isqrt() | 1, cells };
        self.blocks.clear();
        self.ranks.clear();
        for spacing in groups {
            self.add(spacing, grid);
            if has_ranks {
                self.add_ranks(spacing);
            }
        }
        self.sort(count, grid);
        self.shoves.clear();
        self.shoves.resize(self.blocks.len(), Shoves::default());
        if has_ranks {
            self.sort_ranks();
            dispatch!(level, simd => self.push_all::<_, true>(simd, grid));
        } else {
            dispatch!(level, simd => self.push_all::<_, false>(simd, grid));
        }
    }

    fn add_ranks(&mut self, Spacing { group, field, .. }: Spacing) {
        let first = self.ranks.len();
        self.ranks.resize(first + group.blocks() * BLOCK, Rank::NONE);
        let Some((field, middle)) = field else { return };
        for place in group.places() {
            let serial = group.serial_at(place).wrapping_add(salt(group));
            self.ranks[first + place] = Rank::new(field, group.pos_at(place) + middle, serial);
        }
    }

    fn add(&mut self, Spacing { group, radius, .. }: Spacing, grid: Grid) {
        let salt = salt(group);
        widest(
            #[inline(always)]
            || {
                for ((pos, serials), &alive) in group.pos.iter().zip(&group.serial).zip(&group.alive) {
                    let pos = Points::from_fn(|lane| {
                        let pos = pos.get(lane) + jitter(serials[lane].wrapping_add(salt));
                        let is_near = (pos.x.abs() < FAR) & (pos.y.abs() < FAR);
                        vec2(if is_near { pos.x } else { FAR }, if is_near { pos.y } else { FAR })
                    });
                    let mut cells = [0; BLOCK];
                    for (lane, cell) in cells.iter_mut().enumerate() {
                        *cell = grid.cell(pos.get(lane));
                    }
                    self.blocks.push(Unsorted { pos, cells, alive, radius });
                }
            },
        );
    }

    /// A counting sort.
    fn sort(&mut self, count: usize, grid: Grid) {
        self.ends.clear();
        self.ends.resize(grid.cells, 0);
        let ends = &mut self.ends[..];
        for block in &self.blocks {
            for lane in ones(block.alive) {
                ends[block.cells[lane] as usize] += 1;
            }
        }
        let mut start = 0;
        for end in ends.iter_mut() {
            start += std::mem::replace(end, start);
        }
        self.sorted.resize(count);
        let Sorted { x, y, radius, cell, place, .. } = &mut self.sorted;
        for (first, block) in (0..).step_by(BLOCK).zip(&self.blocks) {
            for lane in ones(block.alive) {
                let end = &mut ends[block.cells[lane] as usize];
                let at = *end as usize;
                *end += 1;
                x[at] = block.pos.x[lane];
                y[at] = block.pos.y[lane];
                radius[at] = block.radius;
                cell[at] = block.cells[lane];
                place[at] = first + lane as u32;
            }
        }
    }

    fn sort_ranks(&mut self) {
        let Sorted { count, place, rank, last_heeded, .. } = &mut self.sorted;
        for (at, &place) in place[..*count].iter().enumerate() {
            rank[at] = self.ranks[place as usize].own;
            last_heeded[at] = self.ranks[place as usize].last_heeded;
        }
    }

    #[inline(always)]
    fn push_all<S: Simd, const HAS_RANKS: bool>(&mut self, simd: S, grid: Grid) {
        let sorted = &self.sorted;
        let lanes = S::f32s::LEN;
        let zero = S::f32s::splat(simd, 0.0);
        let tiny = S::f32s::splat(simd, 1e-6);
        let start_of = |cell: isize| match usize::try_from(cell - 1) {
            Ok(before) => self.ends[before.min(grid.cells - 1)] as usize,
            Err(_) => 0,
        };
        for first in (0..sorted.count).step_by(lanes) {
            let last = (first + lanes).min(sorted.count) - 1;
            let load = |column: &[f32]| S::f32s::from_slice(simd, &column[first..first + lanes]);
            let x = load(&sorted.x);
            let y = load(&sorted.y);
            let radius = load(&sorted.radius);
            let last_heeded = S::u32s::from_slice(simd, &sorted.last_heeded[first..first + lanes]);
            let mut push_x = zero;
            let mut push_y = zero;
            let mut crush = zero;
            let mut tested = 0;
            for row in grid.rows_around(sorted.cell[first], sorted.cell[last]) {
                let start = start_of(row.start).max(tested);
                tested = start_of(row.end).max(start);
                let others =
                    sorted.x[start..tested].iter().zip(&sorted.y[start..tested]).zip(&sorted.radius[start..tested]);
                for (((&other_x, &other_y), &other_radius), &other_rank) in others.zip(&sorted.rank[start..tested]) {
                    let away_x = x - other_x;
                    let away_y = y - other_y;
                    let distance = (away_x * away_x + away_y * away_y).sqrt();
                    let mut overlap = (radius + other_radius - distance).max(zero);
                    if HAS_RANKS {
                        overlap = last_heeded.simd_ge(other_rank).select(overlap, zero);
                    }
                    let share = overlap / distance.max(tiny);
                    push_x += away_x * share;
                    push_y += away_y * share;
                    crush += overlap;
                }
            }
            // Each has also been tested against itself.
            let crush = crush - radius * 2.0;
            for (lane, &place) in sorted.place[first..=last].iter().enumerate() {
                let shoves = &mut self.shoves[place as usize / BLOCK];
                shoves.push.set(place as usize % BLOCK, vec2(push_x[lane], push_y[lane]) * STIFFNESS);
                shoves.crush[place as usize % BLOCK] = crush[lane];
            }
        }
    }
}

impl Sorted {
    fn resize(&mut self, count: usize) {
        self.count = count;
        self.x.resize(count + BLOCK, 0.0);
        self.y.resize(count + BLOCK, 0.0);
        self.radius.resize(count + BLOCK, 0.0);
        self.cell.resize(count + BLOCK, 0);
        self.place.resize(count + BLOCK, 0);
        self.rank.resize(count + BLOCK, 0);
        self.last_heeded.resize(count + BLOCK, 0);
    }
}

#[derive(Clone, Copy)]
struct Grid {
    /// Cells in a pixel. No member is wider than a cell.
    density: f32,
    /// The cells in a row, which is odd, and in all, which is a power of two. The first follows the last.
    width: usize,
    cells: usize,
}

impl Grid {
    #[inline(always)]
    fn cell(self, pos: Vec2) -> u32 {
        let place = whole(pos * self.density);
        place.x.wrapping_add(place.y.wrapping_mul(self.width as i32)) as u32 & (self.cells as u32 - 1)
    }

    /// Stretches of cells that hold all the neighbours of those from `first` to `last`. They are in the order of their
    /// starts, and may overlap or pass the ends of the grid.
    #[inline(always)]
    fn rows_around(self, first: u32, last: u32) -> impl Iterator<Item = std::ops::Range<isize>> {
        let width = self.width as isize;
        let cells = self.cells as isize;
        let start = first as isize - 1;
        let end = last as isize + 2;
        let first_lap = if end + width > cells { -1 } else { 0 };
        let last_lap = if start < width { 1 } else { 0 };
        (3 * first_lap..3 * last_lap + 3).map(move |row: isize| {
            let shift = row.div_euclid(3) * cells + (row.rem_euclid(3) - 1) * width;
            start + shift..end + shift
        })
    }
}

/// Each kind counts its serials from 0. With this added, those of two kinds differ.
fn salt(group: &Group) -> u32 {
    group.kind.bits() as u32
}

#[inline(always)]
fn jitter(serial: u32) -> Vec2 {
    let spread = |factor: u32| serial.wrapping_mul(factor) as i32 as f32 * (JITTER / i32::MAX as f32);
    vec2(spread(0xc13f_a9a9), spread(0x91e1_0da5))
}

#[cfg(test)]
mod tests {
    use metagine_core::{Rect, Rng};

    use super::*;
    use crate::Member;

    #[test]
    fn shoves_are_the_same_bits_at_every_width_of_vector() {
        let mut rng = Rng::new(1);
        for count in [5, 100, 3000] {
            let mut group = Group::new("bat".into());
            let area = Rect::default().grown(3.0 * (count as f32).sqrt());
            for _ in 0..count {
                group.push(0, &Member::new("bat", rng.point_in(area), ()));
            }
            let bits = |level| {
                let mut apart = Apart::default();
                apart.push_apart([Spacing { group: &group, radius: 5.0, field: None }].into_iter(), level);
                let numbers = apart.shoves.iter().flat_map(|it| [it.push.x, it.push.y, it.crush]).flatten();
                numbers.map(|number| (number + 0.0).to_bits()).collect::<Vec<_>>()
            };
            assert_eq!(bits(Level::baseline()), bits(Level::new()));
            assert!(bits(Level::new()).iter().filter(|bits| **bits != 0).count() > count);
        }
    }
}
