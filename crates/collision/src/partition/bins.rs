//! Boxes sorted into the cells of a grid.

use bytemuck::{Pod, Zeroable, cast};
use metagine_core::{Rect, UVec2, uvec2};
use wide::{f32x4, i16x8, i32x4};

use super::{
    classes::CLASS_BITS,
    grid::{Grid, SLOT_BITS, SLOTS},
};

/// A box in a cell.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    /// Its place among the boxes, above the bits of its class.
    tag: u32,
    /// The slots, from 1, of its left, top, right and bottom. A start of 0 means that it came in from another cell.
    pub(super) slots: [u8; 4],
}

impl Entry {
    pub(super) const MAX_INDEX: usize = 1 << (u32::BITS - CLASS_BITS);
    /// The slots of a box that overlaps nothing: it starts after every end.
    const EMPTY: i32 = i32::from_le_bytes([SLOTS as u8 + 1, SLOTS as u8 + 1, 1, 1]);

    #[inline]
    pub(super) fn new(index: usize, class: u8) -> Self {
        Self { tag: (index as u32) << CLASS_BITS | u32::from(class), slots: [1; 4] }
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        (self.tag >> CLASS_BITS) as usize
    }

    #[inline]
    pub(super) fn class(self) -> usize {
        self.tag as usize % (1 << CLASS_BITS)
    }
}

/// The vectors only grow, so that a steady scene neither allocates nor clears them.
#[derive(Debug, Default)]
pub(super) struct Bins {
    /// Each box in the cell where it starts, then once more for each other cell that it touches.
    unsorted: Vec<Entry>,
    /// The cell of each of those. Empty boxes go to one past the last.
    homes: Vec<u32>,
    /// Each box's right and bottom, in slots from the start of its home.
    reaches: Vec<[u16; 2]>,
    straddlers: Vec<u32>,
    sorted: Vec<Entry>,
    /// Where each cell ends in `sorted`.
    ends: Vec<u32>,
}

impl Bins {
    pub(super) fn cell(&self, number: usize) -> &[Entry] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.sorted[start as usize..self.ends[number] as usize]
    }

    pub(super) fn sort(&mut self, grid: &Grid, boxes: &[Rect], entries: &[Entry]) {
        self.ends.clear();
        self.ends.resize(grid.cells() + 1, 0);
        if entries.is_empty() {
            return;
        }
        let ruler = Ruler::new(grid);
        if grid.cells() == 1 {
            let sorted = grown(&mut self.sorted, entries.len().next_multiple_of(4)).as_chunks_mut().0;
            in_fours(entries, |at, four| sorted[at] = ruler.measure(boxes, four).entries);
            self.ends[0] = entries.len() as u32;
            return;
        }
        let straddlers = self.place(&ruler, boxes, entries);
        let count = self.copy_straddlers(grid, entries.len(), straddlers);
        let ends = &mut self.ends[..];
        self.homes[..count].iter().for_each(|&home| ends[home as usize] += 1);
        ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        let sorted = grown(&mut self.sorted, count);
        for (entry, &home) in self.unsorted[..count].iter().zip(&self.homes) {
            let end = &mut ends[home as usize];
            sorted[*end as usize] = *entry;
            *end += 1;
        }
    }

    /// Puts each box in its home, lists those that reach out of it, and counts them.
    fn place(&mut self, ruler: &Ruler, boxes: &[Rect], entries: &[Entry]) -> usize {
        let padded = entries.len().next_multiple_of(4);
        let unsorted = grown(&mut self.unsorted, padded).as_chunks_mut().0;
        let homes = grown(&mut self.homes, padded).as_chunks_mut::<4>().0;
        let reaches = grown(&mut self.reaches, padded).as_chunks_mut::<4>().0;
        let straddlers = grown(&mut self.straddlers, padded + 4);
        let mut count = 0;
        in_fours(entries, |at, four| {
            let measured = ruler.measure(boxes, four);
            (unsorted[at], homes[at], reaches[at]) = (measured.entries, cast(measured.homes), cast(measured.reaches));
            let (lanes, straddling) = SET_LANES[measured.straddling as usize % 16];
            let places: [u32; 4] = cast(i32x4::from_array(lanes) + i32x4::splat(at as i32 * 4));
            straddlers[count..count + 4].copy_from_slice(&places);
            count += straddling;
        });
        straddlers[..count].partition_point(|&place| (place as usize) < entries.len())
    }

    /// Adds each straddler to the other cells that it touches, and returns how many entries there are now.
    fn copy_straddlers(&mut self, grid: &Grid, mut count: usize, straddlers: usize) -> usize {
        for &place in &self.straddlers[..straddlers] {
            let (entry, home) = (self.unsorted[place as usize], self.homes[place as usize]);
            let reach = UVec2::from(self.reaches[place as usize].map(u32::from));
            let last = reach >> SLOT_BITS;
            let end = count + (last + 1).element_product() as usize - 1;
            let copies =
                grown(&mut self.unsorted, end)[count..].iter_mut().zip(&mut grown(&mut self.homes, end)[count..]);
            let mut step = UVec2::ZERO;
            for (copy, cell) in copies {
                step = std::hint::select_unpredictable(step.x < last.x, step + UVec2::X, uvec2(0, step.y + 1));
                let stop = (reach - (step << SLOT_BITS) + 1).min(UVec2::splat(SLOTS as u32));
                let [left, top, ..] = entry.slots;
                let slots = [left * u8::from(step.x == 0), top * u8::from(step.y == 0), stop.x as u8, stop.y as u8];
                (*copy, *cell) = (Entry { slots, ..entry }, home + step.x + (step.y << grid.levels.x));
            }
            count = end;
        }
        count
    }
}

/// For each four bits, the lanes that are set, moved to the front, and how many they are.
const SET_LANES: [([i32; 4], usize); 16] = {
    let (mut table, mut at) = ([([0; 4], 0); 16], 0);
    while at < 64 {
        let (bits, lane) = (at / 4, at % 4);
        if bits >> lane & 1 != 0 {
            table[bits].0[table[bits].1] = lane as i32;
            table[bits].1 += 1;
        }
        at += 1;
    }
    table
};

/// The first `len` values, made up with defaults.
#[inline]
pub(super) fn grown<T: Clone + Default>(values: &mut Vec<T>, len: usize) -> &mut [T] {
    if values.len() < len {
        values.resize(len, T::default());
    }
    &mut values[..len]
}

/// Calls `each` with every four entries and the number of that group. The last group is made up with repeats.
#[inline(always)]
fn in_fours(entries: &[Entry], mut each: impl FnMut(usize, &[Entry; 4])) {
    let (fours, rest) = entries.as_chunks();
    let last = rest.first().map(|first| std::array::from_fn(|lane| *rest.get(lane).unwrap_or(first)));
    for at in 0..entries.len().div_ceil(4) {
        if let Some(four) = fours.get(at).or(last.as_ref()) {
            each(at, four);
        }
    }
}

/// Turns coordinates into the slots of a grid, four boxes at a time.
struct Ruler {
    origin: [f32x4; 2],
    scale: [f32x4; 2],
    last: [f32x4; 2],
    row_shift: u32,
    nowhere: i32x4,
}

struct Measured {
    entries: [Entry; 4],
    homes: i32x4,
    reaches: i32x4,
    straddling: u32,
}

impl Ruler {
    fn new(grid: &Grid) -> Self {
        let slots = (grid.shape() << SLOT_BITS).as_vec2();
        // Any finite scale above zero keeps the order of coordinates, and that is all the search relies on.
        let scale = (slots / grid.area.size()).to_array().map(|scale| scale.abs().clamp(1e-30, 1e30));
        Self {
            origin: grid.area.min.to_array().map(f32x4::splat),
            scale: scale.map(f32x4::splat),
            last: (slots - 1.0).to_array().map(f32x4::splat),
            row_shift: grid.levels.x,
            nowhere: i32x4::splat(grid.cells() as i32),
        }
    }

    #[inline(always)]
    fn measure(&self, boxes: &[Rect], four: &[Entry; 4]) -> Measured {
        let rect = |lane: usize| cast::<_, f32x4>(boxes[four[lane].index()]);
        let [left, top, right, bottom] = f32x4::transpose([rect(0), rect(1), rect(2), rect(3)]);
        let real: i32x4 = cast(left.simd_lt(right) & top.simd_lt(bottom));
        let old = i32x4::from_array(std::array::from_fn(|lane| i32::from_le_bytes(four[lane].slots)));
        let (one, last_slot) = (i32x4::splat(1), i32x4::splat(SLOTS as i32 - 1));
        let measure = |axis: usize, from: f32x4, to: f32x4| {
            let slot = |at: f32x4| {
                let slots = (at - self.origin[axis]) * self.scale[axis];
                slots.fast_max(f32x4::ZERO).fast_min(self.last[axis]).fast_trunc_int()
            };
            let start = slot(from);
            let reach = slot(to) - (start & !last_slot);
            let came_in = (old & i32x4::splat(0xff << (8 * axis))).simd_eq(i32x4::ZERO);
            // SSE2 has a minimum only for 16-bit lanes, which these fit.
            let stop: i32x4 = cast(cast::<_, i16x8>(reach).min(cast(last_slot)));
            (start >> SLOT_BITS, ((start & last_slot) + one) & !came_in | (stop + one) << 16, reach)
        };
        let ((column, across, wide), (row, down, tall)) = (measure(0, left, right), measure(1, top, bottom));
        let slots: [[u8; 4]; 4] = cast(real.select(across | down << 8, i32x4::splat(Entry::EMPTY)));
        Measured {
            entries: std::array::from_fn(|lane| Entry { slots: slots[lane], ..four[lane] }),
            homes: real.select(column | row << self.row_shift, self.nowhere),
            reaches: wide | tall << 16,
            straddling: ((wide | tall).simd_gt(last_slot) & real).to_bitmask(),
        }
    }
}
