//! The pairs within one cell.
//!
//! The indexed boxes are taken 128 at a time, one bit each. For every slot of each axis, one bitset holds those
//! that start at or before it and another those that end at or after it. Four lookups then give all that a box can
//! overlap, and an exact test follows. No step branches on what it finds, since such branches cannot be predicted.

use metagine_core::{
    Rect,
    lanes::{ones, widest},
};
use wide::{f32x4, u64x2};

use super::{
    bins::{Entry, grown},
    classes::{CLASSES, Classes},
    grid::SLOTS,
};

const BLOCK: usize = 128;
/// Rows 0 to `SLOTS + 1` are used. With a row for every byte, a slot needs no bounds check.
const ROWS: usize = 256 + 4;
/// Each box of a batch can have candidates in both halves of the block.
const QUEUE: usize = 2 * BLOCK;

/// For each place in a block, the bits of the places before it.
static BEFORE: [[u64; 2]; BLOCK] = {
    let (mut table, mut place) = ([[0; 2]; BLOCK], 0);
    while place < BLOCK {
        let bits = (1_u128 << place) - 1;
        table[place] = [bits as u64, (bits >> 64) as u64];
        place += 1;
    }
    table
};

/// A box, and its candidates in one half of the block.
#[derive(Clone, Copy, Debug, Default)]
struct Candidates {
    bits: u64,
    index: u32,
    half: u32,
}

/// The two halves of a bitset for x, and then those of one for y.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Axes([u64; 4]);

impl Axes {
    #[inline(always)]
    fn along(&self, axis: usize) -> u64x2 {
        u64x2::from_array([self.0[2 * axis], self.0[2 * axis + 1]])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

#[derive(Debug)]
struct Block {
    /// Who starts by each slot, and who ends from it. The two axes lie side by side, so that one vector holds both.
    sets: [[Axes; ROWS]; 2],
    /// Whom each class meets.
    meets: [u64x2; CLASSES],
    indices: [u32; BLOCK],
    queue: [Candidates; QUEUE],
}

#[derive(Debug)]
pub(super) struct Leaf {
    block: Box<Block>,
    /// Only grows; the first `found` count.
    pairs: Vec<[u32; 2]>,
    found: usize,
}

impl Default for Leaf {
    fn default() -> Self {
        let block = Block {
            sets: [[Axes::default(); _]; _],
            meets: [u64x2::ZERO; _],
            indices: [0; _],
            queue: [Candidates::default(); _],
        };
        Self { block: Box::new(block), pairs: Vec::new(), found: 0 }
    }
}

impl Leaf {
    pub(super) fn clear(&mut self) {
        self.found = 0;
    }

    pub(super) fn pairs(&self) -> &[[u32; 2]] {
        &self.pairs[..self.found]
    }

    pub(super) fn retain(&mut self, keep: impl Fn([u32; 2]) -> bool) {
        self.pairs.truncate(self.found);
        self.pairs.retain(|pair| keep(*pair));
        self.found = self.pairs.len();
    }

    pub(super) fn search(&mut self, boxes: &[Rect], classes: &Classes, [indexed, streamed]: [&[Entry]; 2]) {
        if streamed.is_empty() && (indexed.len() < 2 || !classes.indexed_meet) {
            return;
        }
        widest(
            #[inline(always)]
            || self.search_blocks(boxes, classes, indexed, streamed),
        );
    }

    #[inline(always)]
    fn search_blocks(&mut self, boxes: &[Rect], classes: &Classes, indexed: &[Entry], streamed: &[Entry]) {
        for (number, members) in indexed.chunks(BLOCK).enumerate() {
            self.block.index(members, classes);
            let mut later: &[Entry] = &[];
            if classes.indexed_meet {
                self.look_up(boxes, classes, members, BEFORE.iter().map(|bits| u64x2::from_array(*bits)));
                later = &indexed[number * BLOCK + members.len()..];
            }
            for batch in later.chunks(BLOCK).chain(streamed.chunks(BLOCK)) {
                self.look_up(boxes, classes, batch, std::iter::repeat(!u64x2::ZERO));
            }
        }
    }

    /// Compares each of the indexed boxes with all the others.
    pub(super) fn search_few(&mut self, boxes: &[Rect], classes: &Classes, [indexed, streamed]: [&[Entry]; 2]) {
        self.pairs.truncate(self.found);
        for (place, entry) in indexed.iter().enumerate() {
            let rect = boxes[entry.index()];
            let starts: f32x4 = bytemuck::cast([rect.min, -rect.max]);
            for others in [&indexed[..place], streamed] {
                for other in others {
                    let theirs = boxes[other.index()];
                    let is_near = starts.simd_lt(bytemuck::cast::<_, f32x4>([theirs.max, -theirs.min])).all();
                    if is_near && rect.overlaps(theirs) && classes.meet(entry.class(), other.class()) {
                        let pair = [entry.index() as u32, other.index() as u32];
                        self.pairs.push([pair[0].min(pair[1]), pair[0].max(pair[1])]);
                    }
                }
            }
        }
        self.found = self.pairs.len();
    }

    /// Finds the pairs between `batch` and those of the block that `allowed` has for each.
    #[inline(always)]
    fn look_up(&mut self, boxes: &[Rect], classes: &Classes, batch: &[Entry], allowed: impl Iterator<Item = u64x2>) {
        let waiting = if classes.all_meet {
            self.block.enqueue::<false>(batch, allowed)
        } else {
            self.block.enqueue::<true>(batch, allowed)
        };
        self.confirm(boxes, waiting);
    }

    /// Tests one candidate of each waiting box exactly, and goes round again with those that have more.
    fn confirm(&mut self, boxes: &[Rect], mut waiting: usize) {
        let Block { indices, queue, .. } = &mut *self.block;
        while waiting > 0 {
            let room = grown(&mut self.pairs, self.found + QUEUE).last_chunk_mut::<QUEUE>().expect("it was grown");
            let (mut kept, mut found) = (0, 0);
            for at in 0..waiting.min(QUEUE) {
                let Candidates { bits, index, half } = queue[at];
                let other = indices[(half + bits.trailing_zeros()) as usize % BLOCK];
                let (a, b) = (&boxes[index as usize], &boxes[other as usize]);
                let starts: f32x4 = bytemuck::cast([a.min, b.min]);
                let overlap = starts.simd_lt(bytemuck::cast::<_, f32x4>([b.max, a.max])).all();
                room[found % QUEUE] = [index.min(other), index.max(other)];
                found += usize::from(overlap);
                let bits = bits & bits.wrapping_sub(1);
                queue[kept % QUEUE] = Candidates { bits, index, half };
                kept += usize::from(bits != 0);
            }
            self.found += found;
            waiting = kept;
        }
    }
}

impl Block {
    #[inline(always)]
    fn index(&mut self, members: &[Entry], classes: &Classes) {
        for rows in &mut self.sets {
            rows[..=SLOTS].fill(Axes::default());
        }
        for (half, (members, indices)) in members.chunks(64).zip(self.indices.as_chunks_mut::<64>().0).enumerate() {
            let mut bit = 1;
            for (entry, index) in members.iter().zip(indices) {
                for side in 0..4 {
                    self.sets[side / 2][usize::from(entry.slots[side])].0[side % 2 * 2 + half % 2] |= bit;
                }
                *index = entry.index() as u32;
                bit <<= 1;
            }
        }
        let [starts, ends] = &mut self.sets;
        let mut started = starts[0];
        let mut ending = Axes::default();
        for slot in 1..SLOTS + 1 {
            started = started.or(starts[slot]);
            starts[slot] = started;
            ending = ending.or(ends[SLOTS + 1 - slot]);
            ends[SLOTS + 1 - slot] = ending;
        }
        // Two boxes that both came in along an axis meet first in another cell.
        ends[0] = Axes(std::array::from_fn(|word| ending.0[word] & !starts[0].0[word]));
        if !classes.all_meet {
            let (mut of_class, mut present) = ([u64x2::ZERO; CLASSES], 0);
            for (place, entry) in members.iter().enumerate() {
                of_class[entry.class()].as_mut_array()[place / 64 % 2] |= 1 << (place % 64);
                present |= 1 << entry.class();
            }
            for (bits, meets) in self.meets.iter_mut().zip(&classes.meets) {
                *bits = ones(meets & present).fold(u64x2::ZERO, |bits, class| bits | of_class[class]);
            }
        }
    }

    /// Queues the candidates of each of `batch`, and returns the length of the queue.
    #[inline(always)]
    fn enqueue<const LAYERED: bool>(&mut self, batch: &[Entry], allowed: impl Iterator<Item = u64x2>) -> usize {
        let mut waiting = 0;
        for (entry, mut bits) in batch.iter().zip(allowed) {
            let [starts, ends] = &self.sets;
            let [left, top, right, bottom] = entry.slots.map(usize::from);
            bits &= starts[right].along(0) & starts[bottom].along(1) & ends[left].along(0) & ends[top].along(1);
            if LAYERED {
                bits &= self.meets[entry.class()];
            }
            for (bits, half) in bits.to_array().into_iter().zip([0, 64]) {
                self.queue[waiting % QUEUE] = Candidates { bits, index: entry.index() as u32, half };
                waiting += usize::from(bits != 0);
            }
        }
        waiting
    }
}
