//! The input of each tick of a run.

use std::{ops::Range, sync::Arc};

use metagine_core::{Inputs, MOST_PLAYERS, PlayerInput};
use serde::{Deserialize, Serialize};

use super::block;

/// The ticks in a block.
const BLOCK: usize = 1024;

/// All but the last few seconds are encoded in blocks, which copies share. So an hour of it takes little memory, and
/// a checkpoint takes little time.
#[derive(Clone, Debug)]
pub(crate) struct Tape {
    seats: usize,
    /// The tick with which the first block begins.
    start: u64,
    blocks: Vec<Arc<[u8]>>,
    /// The ticks after the blocks, with an entry for each seat. They fill at most one block.
    recent: Vec<PlayerInput>,
    /// The block that was last read, by its number.
    decoded: Option<(usize, Arc<[PlayerInput]>)>,
}

/// A tape as a file holds it. Its last block may not be full.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredTape {
    seats: usize,
    start: u64,
    blocks: Vec<Arc<[u8]>>,
}

impl Default for Tape {
    fn default() -> Self {
        Self::new(1, 0)
    }
}

impl Tape {
    pub(crate) fn new(seats: usize, start: u64) -> Self {
        Self { seats, start, blocks: Vec::new(), recent: Vec::new(), decoded: None }
    }

    pub(crate) fn seats(&self) -> usize {
        self.seats
    }

    /// The tick after the last.
    #[inline]
    pub(crate) fn end(&self) -> u64 {
        self.start + (self.blocks.len() * BLOCK + self.recent.len() / self.seats) as u64
    }

    /// The input of a tick that it has.
    pub(crate) fn get(&mut self, tick: u64) -> Inputs {
        let (number, offset) = self.locate(tick);
        let ticks = match self.blocks.get(number) {
            Some(bytes) => {
                self.decoded.take_if(|(decoded, _)| *decoded != number);
                &*self.decoded.get_or_insert_with(|| (number, block::decode(bytes, self.seats, BLOCK).into())).1
            }
            None => &self.recent,
        };
        let mut inputs = Inputs::default();
        inputs[..self.seats].copy_from_slice(&ticks[offset..][..self.seats]);
        inputs
    }

    /// Makes `inputs` those of `tick`, and that the last tick.
    #[inline]
    pub(crate) fn set(&mut self, tick: u64, inputs: &Inputs) {
        self.end_at(tick);
        if self.recent.len() == BLOCK * self.seats {
            self.blocks.push(block::encode(&self.recent, self.seats).into());
            self.recent.clear();
        }
        self.recent.extend_from_slice(&inputs[..self.seats]);
    }

    /// Forgets the ticks from `end` on.
    #[inline]
    pub(crate) fn end_at(&mut self, end: u64) {
        let (number, offset) = self.locate(end);
        if let Some(bytes) = self.blocks.get(number) {
            self.recent = block::decode(bytes, self.seats, BLOCK);
            self.blocks.truncate(number);
            self.decoded = None;
        }
        if number == self.blocks.len() {
            self.recent.truncate(offset);
        }
    }

    /// Forgets the whole blocks before `tick`.
    pub(crate) fn forget_before(&mut self, tick: u64) {
        let forgotten = self.locate(tick).0.min(self.blocks.len());
        self.blocks.drain(..forgotten);
        self.start += (forgotten * BLOCK) as u64;
        self.decoded = None;
    }

    /// The same input for a game with another number of `seats`, or with its actions in another order.
    pub(crate) fn adapted(mut self, seats: usize, renumber: impl Fn(u64) -> u64) -> Self {
        let mut adapted = Self::new(seats, self.start);
        for tick in self.start..self.end() {
            let mut inputs = self.get(tick);
            for input in &mut inputs[..seats] {
                *input = input.renumbered(&renumber);
            }
            adapted.set(tick, &inputs);
        }
        adapted
    }

    pub(super) fn to_stored(&self) -> StoredTape {
        let mut blocks = self.blocks.clone();
        blocks.push(block::encode(&self.recent, self.seats).into());
        StoredTape { seats: self.seats, start: self.start, blocks }
    }

    /// There is none unless the blocks cover `ticks`, so a short file cannot ask for an endless run.
    pub(super) fn from_stored(StoredTape { seats, start, mut blocks }: StoredTape, ticks: Range<u64>) -> Option<Self> {
        let last_block = blocks.pop()?;
        let last_ticks = ticks.end.checked_sub(start)?.checked_sub(blocks.len() as u64 * BLOCK as u64)?;
        let is_sound = (1..=MOST_PLAYERS).contains(&seats)
            && (start..=ticks.end).contains(&ticks.start)
            && last_ticks <= BLOCK as u64;
        is_sound.then(|| {
            let recent = block::decode(&last_block, seats, last_ticks as usize);
            Self { seats, start, blocks, recent, decoded: None }
        })
    }

    /// The number of a tick's block, and where in that block the entry of its first seat is.
    #[inline]
    fn locate(&self, tick: u64) -> (usize, usize) {
        let index = tick - self.start;
        ((index / BLOCK as u64) as usize, (index % BLOCK as u64) as usize * self.seats)
    }
}
