//! A list of small numbers, in as few bits as the largest needs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// A plain grid takes two bits a cell, so that a large one is quick to save and to hash. The bytes are shared with
/// snapshots until they change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Packed {
    /// How often the two bits have been doubled.
    doublings: u8,
    count: usize,
    /// Three spare ones follow, so that four can be read from anywhere.
    bytes: Arc<ByteBuf>,
}

impl Packed {
    /// `count` numbers, none of which is above `largest`.
    pub(super) fn new(count: usize, largest: u32, numbers: impl Iterator<Item = u32>) -> Self {
        let doublings = (0..4).find(|doublings| largest >> (2 << doublings) == 0).unwrap_or(4);
        let bits = 2_u64 << doublings;
        let mut bytes = vec![0; (count as u64 * bits).div_ceil(8) as usize + 3];
        for (at, number) in numbers.take(count).enumerate() {
            write(&mut bytes, at, bits, number);
        }
        Self { doublings, count, bytes: ByteBuf::from(bytes).into() }
    }

    #[inline(always)]
    pub(super) fn get(&self, at: usize) -> u32 {
        let bit = at as u64 * self.bits();
        let four = self.bytes.get((bit / 8) as usize..).and_then(<[u8]>::first_chunk);
        four.map_or(0, |four| u32::from_le_bytes(*four) >> (bit % 8) & largest(self.bits()))
    }

    /// Whether `count` numbers from `at` on are all 0. They are no more than [`most_at_once`](Self::most_at_once).
    #[inline(always)]
    pub(super) fn are_zero(&self, at: usize, count: u32) -> bool {
        let bit = at as u64 * self.bits();
        let four = self.bytes.get((bit / 8) as usize..).and_then(<[u8]>::first_chunk);
        let wanted = (1 << (u64::from(count) * self.bits())) - 1;
        four.is_some_and(|four| u64::from(u32::from_le_bytes(*four)) >> (bit % 8) & wanted == 0)
    }

    /// How many numbers are within four bytes, wherever in the first of those they start.
    #[inline(always)]
    pub(super) fn most_at_once(&self) -> u32 {
        ((32 - 8_u64.saturating_sub(self.bits())) / self.bits()) as u32
    }

    pub(super) fn set(&mut self, at: usize, number: u32) {
        if number > largest(self.bits()) {
            *self = Self::new(self.count, number, (0..self.count).map(|at| self.get(at)));
        }
        let bits = self.bits();
        write(Arc::make_mut(&mut self.bytes).as_mut_slice(), at, bits, number);
    }

    #[inline(always)]
    fn bits(&self) -> u64 {
        2 << self.doublings.min(4)
    }
}

#[inline(always)]
fn largest(bits: u64) -> u32 {
    u32::MAX >> (32 - bits)
}

#[inline]
fn write(bytes: &mut [u8], at: usize, bits: u64, number: u32) {
    let bit = at as u64 * bits;
    if let Some(four) = bytes.get_mut((bit / 8) as usize..).and_then(<[u8]>::first_chunk_mut) {
        let others = u32::from_le_bytes(*four) & !(largest(bits) << (bit % 8));
        *four = (others | number << (bit % 8)).to_le_bytes();
    }
}
