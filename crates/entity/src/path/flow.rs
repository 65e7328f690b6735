//! The way from every tile to the nearest of several targets.

use std::hint::select_unpredictable;

use metagine_collision::{Solidity, Tiles};
use metagine_core::{IVec2, Vec2, ivec2, lanes::ones, math::whole};

use super::finder::{DIAGONAL, STEPS, STRAIGHT, span};

/// The cost of a cell that no flood has reached.
const UNREACHED: u32 = u32::MAX;
/// A flood stops after this many cells, which take about a millisecond.
const MOST_CELLS: usize = 1 << 16;

/// The shortest way from anywhere to the nearest of several targets, round solid tiles. One field serves any number of
/// chasers. A [crowd](crate::Crowd) keeps its own, and this is for entities.
///
/// It depends only on what [`update`](Self::update) was last given, so keep it in a field with `#[serde(skip)]`.
///
/// ```
/// # use metagine_collision::Tiles;
/// # use metagine_core::vec2;
/// # use metagine_entity::FlowField;
/// let tiles = Tiles::from_rows(16.0, &[".#.", "..."]);
/// let mut field = FlowField::default();
/// field.update(&tiles, &[vec2(40.0, 8.0)]);
/// assert_eq!(field.waypoint(vec2(8.0, 8.0)), Some(vec2(8.0, 24.0)));
/// assert_eq!(field.distance(vec2(8.0, 8.0)), Some(4.0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct FlowField {
    size: Vec2,
    /// What it was worked out for. A cell here is the block of tiles that a chaser needs.
    tiles: Option<Tiles>,
    span: IVec2,
    targets: Vec<Vec2>,
    /// Each cell that holds a target, with the number of that.
    seeds: Vec<(IVec2, u32)>,
    last_seeds: Vec<(IVec2, u32)>,
    /// The rest are grids with a closed border, so that a neighbour needs no test for the edge.
    width: i32,
    /// A bit for each of the steps that can be taken from a cell.
    exits: Vec<u8>,
    is_open: Vec<bool>,
    costs: Vec<u32>,
    ways: Vec<Way>,
    /// Cells with their costs, as straight and as diagonal steps reached them. Each queue is then in order by itself.
    queues: [Queue; 2],
}

/// Places with their costs, first in and first out. It has room for all that a flood can add.
#[derive(Clone, Debug, Default)]
struct Queue {
    entries: Vec<(u32, u32)>,
    first: usize,
    end: usize,
}

impl Queue {
    fn reset(&mut self, room: usize) {
        self.entries.resize(room + 1, (0, 0));
        self.first = 0;
        self.end = 0;
    }

    /// Whether a cell is new cannot be predicted, so this takes no branch on it.
    #[inline(always)]
    fn push_if(&mut self, is_new: bool, place: usize, cost: u32) {
        self.entries[self.end] = (place as u32, cost);
        self.end += usize::from(is_new);
    }

    #[inline(always)]
    fn next_cost(&self) -> u32 {
        if self.first < self.end { self.entries[self.first].1 } else { UNREACHED }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, u32)> {
        let entry = *self.entries[..self.end].get(self.first)?;
        self.first += 1;
        Some(entry)
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
struct Way {
    seed: u16,
    /// The step that led here from the target.
    step: u8,
    /// Whether nothing is in the way of the target.
    is_in_sight: bool,
}

impl FlowField {
    /// A field for boxes of that size, whose middles follow it. The default is for anything up to the size of a tile.
    pub fn new(size: Vec2) -> Self {
        Self { size, ..Self::default() }
    }

    /// Brings it up to date. That is quick unless the tiles have changed or a target has come to another. The field
    /// covers the 65,536 open tiles that are nearest to the targets.
    pub fn update(&mut self, tiles: &Tiles, targets: &[Vec2]) {
        let are_new_tiles = self.tiles.as_ref() != Some(tiles);
        if are_new_tiles {
            self.survey(tiles);
        }
        self.targets.clear();
        self.targets.extend_from_slice(targets);
        std::mem::swap(&mut self.seeds, &mut self.last_seeds);
        self.find_seeds(tiles);
        if are_new_tiles || self.seeds != self.last_seeds {
            self.flood();
        }
    }

    /// Where something at `pos` should make for: the target itself when that is in plain sight, and otherwise the
    /// middle of the next tile. There is none from outside the field, or from where no target can be reached.
    #[inline]
    pub fn waypoint(&self, pos: Vec2) -> Option<Vec2> {
        let cell = self.cell_at(pos)?;
        let place = self.place(cell);
        if self.costs[place] == UNREACHED {
            return self.way_in(cell, pos);
        }
        let way = self.ways[place];
        // Beside a wall, a box that made straight for the target could catch on a corner.
        if way.is_in_sight && self.exits[place] == u8::MAX || self.costs[place] == 0 {
            Some(self.targets[self.seeds[usize::from(way.seed)].1 as usize])
        } else {
            Some(self.middle(cell - STEPS[usize::from(way.step) % 8]))
        }
    }

    /// How many tiles long the way from `pos` to the nearest target is, in straight and diagonal steps.
    pub fn distance(&self, pos: Vec2) -> Option<f32> {
        let cost = self.costs[self.place(self.cell_at(pos)?)];
        (cost != UNREACHED).then(|| cost as f32 / STRAIGHT as f32)
    }

    /// The cost of the way from `pos`, which falls by at least [`STRAIGHT`] with each tile, and whether a wall is next
    /// to it.
    #[inline]
    pub(crate) fn progress(&self, pos: Vec2) -> Option<(u32, bool)> {
        let cell = self.cell_at(pos)?;
        let place = self.place(cell);
        if self.costs[place] != UNREACHED {
            return Some((self.costs[place], self.exits[place] != u8::MAX));
        }
        let next = self.cell_at(self.way_in(cell, pos)?)?;
        Some((self.costs[self.place(next)].checked_add(STRAIGHT)?, true))
    }

    /// From a cell that is partly solid, the middle of the nearest neighbour that is in the field.
    #[cold]
    fn way_in(&self, cell: IVec2, pos: Vec2) -> Option<Vec2> {
        if self.is_open[self.place(cell)] {
            return None;
        }
        let neighbours = STEPS.iter().map(|step| cell + step).filter(|&next| self.costs[self.place(next)] != UNREACHED);
        neighbours.map(|next| self.middle(next)).min_by(|a, b| a.distance(pos).total_cmp(&b.distance(pos)))
    }

    #[inline]
    fn cell_at(&self, pos: Vec2) -> Option<IVec2> {
        let tiles = self.tiles.as_ref()?;
        let cell = whole((pos - tiles.origin) / tiles.tile_size() - self.span.as_vec2() / 2.0);
        cell.as_uvec2().cmplt(tiles.size()).all().then_some(cell)
    }

    #[inline]
    fn middle(&self, cell: IVec2) -> Vec2 {
        let in_tiles = cell.as_vec2() + self.span.as_vec2() / 2.0;
        self.tiles.as_ref().map_or(Vec2::ZERO, |tiles| tiles.origin + in_tiles * tiles.tile_size())
    }

    #[inline]
    fn place(&self, cell: IVec2) -> usize {
        (cell.y + 1) as usize * self.width as usize + (cell.x + 1) as usize
    }

    /// How far through the grids each of the steps goes.
    fn strides(&self) -> [isize; 8] {
        STEPS.map(|step| (step.y * self.width + step.x) as isize)
    }

    /// Finds the cells that are open, and the steps between them.
    fn survey(&mut self, tiles: &Tiles) {
        let size = tiles.size().as_ivec2();
        self.tiles = Some(tiles.clone());
        self.span = span(self.size, tiles).min(size + 1);
        self.width = size.x + 2;
        let count = self.place(size) + 1;
        self.is_open.clear();
        self.is_open.resize(count, false);
        for y in 0..size.y {
            for x in 0..size.x {
                let place = self.place(ivec2(x, y));
                self.is_open[place] = tiles.get(ivec2(x, y)) != Solidity::Solid;
            }
        }
        // Each pass makes the blocks one tile wider, or higher.
        for (passes, stride) in [(self.span.x, 1), (self.span.y, self.width as usize)] {
            for _ in 1..passes {
                for place in 0..count - stride {
                    self.is_open[place] &= self.is_open[place + stride];
                }
            }
        }

        let strides = self.strides();
        let border = self.width as usize + 1;
        self.exits.clear();
        self.exits.resize(count, 0);
        for place in border..count - border {
            let mut open = 0_u8;
            for (step, stride) in strides.into_iter().enumerate() {
                open |= u8::from(self.is_open[place.wrapping_add_signed(stride)]) << step;
            }
            // The diagonal step `4 + n` lies between the straight steps `n` and `n + 1`, and cuts neither's corner.
            let straight = open & 0xf;
            let beside = straight & (straight >> 1 | straight << 3);
            self.exits[place] = straight | open & beside << 4;
        }
        self.ways.resize(count, Way::default());
        self.costs.resize(count, UNREACHED);
    }

    /// A target is in each open cell that covers it, or else in its own. One outside the grid is in the nearest.
    fn find_seeds(&mut self, tiles: &Tiles) {
        self.seeds.clear();
        let last = tiles.size().as_ivec2() - 1;
        for (number, target) in (0..).zip(&self.targets) {
            if !target.is_finite() || last.min_element() < 0 {
                continue;
            }
            let own = tiles.cell_at(*target).clamp(IVec2::ZERO, last);
            let first = (own - self.span + 1).max(IVec2::ZERO);
            let known = self.seeds.len();
            for cell in (first.y..=own.y).flat_map(|y| (first.x..=own.x).map(move |x| ivec2(x, y))) {
                if self.is_open[self.place(cell)] {
                    self.seeds.push((cell, number));
                }
            }
            if self.seeds.len() == known {
                self.seeds.push(((own - self.span / 2).max(IVec2::ZERO), number));
            }
        }
        self.seeds.truncate(usize::from(u16::MAX));
    }

    /// Dijkstra's search from all the seeds at once.
    fn flood(&mut self) {
        let [mut straight, mut diagonal] = std::mem::take(&mut self.queues);
        // A cell enters each queue at most once, as a seed or from one of the four neighbours of a settled cell.
        let room = self.costs.len().min(4 * MOST_CELLS + self.seeds.len());
        straight.reset(room);
        diagonal.reset(room);
        self.costs.fill(UNREACHED);
        for (seed, &(cell, _)) in (0..=u16::MAX).zip(&self.seeds) {
            let place = self.place(cell);
            if self.costs[place] == UNREACHED {
                self.costs[place] = 0;
                self.ways[place] = Way { seed, step: 0, is_in_sight: true };
                straight.push_if(true, place, 0);
            }
        }

        let strides = self.strides();
        let mut settled = 0;
        while settled < MOST_CELLS {
            let nearest = if straight.next_cost() <= diagonal.next_cost() { straight.pop() } else { diagonal.pop() };
            let Some((place, cost)) = nearest else { break };
            let place = place as usize;
            if self.costs[place] < cost {
                continue;
            }
            settled += 1;
            let seed = self.ways[place].seed;
            if cost > 0 && self.sees_seed(place, seed) {
                self.ways[place].is_in_sight = true;
            }
            let exits = self.exits[place];
            let mut try_step = |step: usize, next_cost: u32, queue: &mut Queue| {
                let next = place.wrapping_add_signed(strides[step % 8]);
                let is_shorter = (exits >> step & 1 == 1) & (next_cost < self.costs[next]);
                let way = Way { seed, step: step as u8, is_in_sight: false };
                self.costs[next] = select_unpredictable(is_shorter, next_cost, self.costs[next]);
                self.ways[next] = select_unpredictable(is_shorter, way, self.ways[next]);
                queue.push_if(is_shorter, next, next_cost);
            };
            for step in 0..4 {
                try_step(step, cost + STRAIGHT, &mut straight);
            }
            for step in ones(u32::from(exits & 0xf0)) {
                try_step(step, cost + DIAGONAL, &mut diagonal);
            }
        }
        self.queues = [straight, diagonal];
    }

    /// Whether all the cells that a straight line from this one to the seed could cross are open. They are when that is
    /// so for the neighbours on either side of the line.
    #[inline]
    fn sees_seed(&self, place: usize, seed: u16) -> bool {
        let sees = |place: usize| {
            let way = self.ways[place];
            self.costs[place] != UNREACHED && way.is_in_sight && way.seed == seed
        };
        let last_step = STEPS[usize::from(self.ways[place].step) % 8];
        if !sees(place.wrapping_add_signed(-(last_step.y * self.width + last_step.x) as isize)) {
            return false;
        }
        let cell = ivec2((place % self.width as usize) as i32, (place / self.width as usize) as i32) - 1;
        let apart = self.seeds[usize::from(seed)].0 - cell;
        let slanting = apart.signum();
        let along = if apart.x.abs() > apart.y.abs() { slanting.with_y(0) } else { slanting.with_x(0) };
        let is_open = |step: IVec2| self.is_open[self.place(cell + step)];
        is_open(slanting.with_x(0))
            && is_open(slanting.with_y(0))
            && sees(self.place(cell + slanting))
            && (apart.x.abs() == apart.y.abs() || sees(self.place(cell + along)))
    }
}
