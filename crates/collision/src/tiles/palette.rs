//! What the cells of a grid can hold, each kept once.

use std::{collections::BTreeSet, iter::once};

use metagine_core::{Name, Rect};
use serde::{Deserialize, Serialize};

use crate::{Polygon, Solidity};

/// The first entries stand for themselves, and take no memory.
static PLAIN: [Block; 3] =
    [Block::plain(Solidity::Open), Block::plain(Solidity::Solid), Block::plain(Solidity::OneWay)];

/// All that is in one cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Block {
    /// What the cell is as a whole.
    pub(super) whole: Solidity,
    pub(super) parts: Vec<Part>,
    pub(super) kinds: Vec<Name>,
}

/// A convex shape, from the top-left corner of its cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Part {
    pub(super) bounds: Rect,
    /// It has none when it fills its bounds.
    pub(super) polygon: Option<Polygon>,
    pub(super) solidity: Solidity,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Palette {
    blocks: Vec<Block>,
    /// The hash and the number of each block, as far as they have been needed.
    #[serde(skip)]
    numbers: BTreeSet<(u64, u32)>,
}

impl PartialEq for Palette {
    fn eq(&self, other: &Self) -> bool {
        self.blocks == other.blocks
    }
}

impl Block {
    const fn plain(whole: Solidity) -> Self {
        Self { whole, parts: Vec::new(), kinds: Vec::new() }
    }

    fn hash(&self) -> u64 {
        let corners = self.parts.iter().flat_map(|part| {
            let outline = part.polygon.as_ref().map_or(&[][..], Polygon::corners);
            [part.bounds.min, part.bounds.max].into_iter().chain(outline.iter().copied())
        });
        let kinds = self.kinds.iter().map(|kind| kind.bits());
        let numbers = once(self.whole as u64).chain(kinds).chain(corners.map(|corner| bytemuck::cast(corner + 0.0)));
        numbers.fold(0, |hash: u64, number| (hash.rotate_left(23) ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

impl Palette {
    #[inline(always)]
    pub(super) fn get(&self, number: u32) -> &Block {
        let number = number as usize;
        PLAIN.get(number).or_else(|| self.blocks.get(number - PLAIN.len())).unwrap_or(&PLAIN[0])
    }

    /// The number of a block that has parts or kinds. It is added if it is new.
    pub(super) fn number(&mut self, block: &Block) -> u32 {
        let next = (PLAIN.len() + self.blocks.len()) as u32;
        for number in (PLAIN.len() + self.numbers.len()) as u32..next {
            self.numbers.insert((self.get(number).hash(), number));
        }
        let hash = block.hash();
        let mut alike = self.numbers.range((hash, 0)..(hash, next)).map(|(_, number)| *number);
        alike.find(|&number| self.get(number) == block).unwrap_or_else(|| {
            self.blocks.push(block.clone());
            next
        })
    }
}
