//! Layers, applied before the search.
//!
//! Boxes with equal layers form a class. The largest classes that meet neither themselves nor each other are
//! *streamed*: they are only looked up among the rest, which are *indexed*. So 100,000 bullets against 60 enemies
//! need no cells at all.

use metagine_core::lanes::ones;

use super::bins::{Entry, grown};
use crate::Layers;

pub(super) const CLASS_BITS: u32 = 5;
pub(super) const CLASSES: usize = 1 << CLASS_BITS;

#[derive(Debug, Default)]
pub(super) struct Classes {
    /// The layers of each class. When there are too many, the last class takes the rest, and all of their layers.
    layers: Vec<Layers>,
    overflowed: bool,
    /// For each class, the classes that it meets.
    pub(super) meets: Vec<u32>,
    /// Whether any indexed class meets an indexed class.
    pub(super) indexed_meet: bool,
    /// Whether every indexed class meets every class, so that a search need not tell them apart.
    pub(super) all_meet: bool,
    /// Stretches of boxes with equal layers, each as its end and class.
    runs: Vec<(u32, u8)>,
}

impl Classes {
    pub(super) fn overflowed(&self) -> bool {
        self.overflowed
    }

    /// Whether an indexed class meets another.
    pub(super) fn meet(&self, indexed: usize, other: usize) -> bool {
        self.meets[indexed] >> other & 1 != 0
    }

    /// Indexes all of `count` boxes as one class that meets itself.
    pub(super) fn sort_as_one(&mut self, count: usize, [indexed, streamed]: &mut [Vec<Entry>; 2]) {
        (self.indexed_meet, self.all_meet) = (true, true);
        self.meets.clear();
        self.meets.push(1);
        streamed.clear();
        indexed.clear();
        indexed.extend((0..count).map(|index| Entry::new(index, 0)));
    }

    /// Lists the indexed and the streamed boxes. Those with nothing to meet are in neither.
    pub(super) fn sort(&mut self, layers: &[Layers], lists: &mut [Vec<Entry>; 2]) {
        let (runs, counts) = self.classify(layers);
        let classes = &self.layers;
        self.meets.clear();
        self.meets.extend(
            classes
                .iter()
                .map(|class| classes.iter().rev().fold(0, |meets, other| meets << 1 | u32::from(class.meets(*other)))),
        );
        let mut by_size: [usize; CLASSES] = std::array::from_fn(|class| class);
        by_size[..classes.len()].sort_unstable_by_key(|&class| (std::cmp::Reverse(counts[class]), class));
        let (mut indexed, mut streamed) = (0_u32, 0_u32);
        for &class in by_size[..classes.len()].iter().filter(|&&class| self.meets[class] != 0) {
            let set = if self.meets[class] & (streamed | 1 << class) == 0 { &mut streamed } else { &mut indexed };
            *set |= 1 << class;
        }
        self.indexed_meet = ones(indexed).any(|class| self.meets[class] & indexed != 0);
        let searched = if self.indexed_meet { indexed | streamed } else { streamed };
        self.all_meet = ones(indexed).all(|class| self.meets[class] & searched == searched);
        for (list, set) in lists.iter_mut().zip([indexed, streamed]) {
            let total: usize = ones(set).map(|class| counts[class] as usize).sum();
            // One spare place lets a short run be written whether or not it belongs here, without a branch.
            let room = grown(list, total + 1);
            let (mut start, mut filled) = (0, 0);
            for &(end, class) in &self.runs[..runs] {
                let (run, belongs) = (start..end as usize, (set >> class & 1) as usize);
                room[filled] = Entry::new(start, class);
                if run.len() > 1 && belongs == 1 {
                    room[filled..]
                        .iter_mut()
                        .zip(run.clone())
                        .for_each(|(entry, index)| *entry = Entry::new(index, class));
                }
                (start, filled) = (run.end, filled + run.len() * belongs);
            }
            list.truncate(total);
        }
    }

    /// Finds the classes and runs, and returns the number of runs and the size of each class.
    fn classify(&mut self, layers: &[Layers]) -> (usize, [u32; CLASSES]) {
        const STRIDE: usize = 8;
        self.layers.clear();
        self.overflowed = false;
        let mut known = [(Layers::NONE, u8::MAX); 64];
        let (mut counts, mut runs, mut at) = ([0; CLASSES], 0, 0);
        grown(&mut self.runs, layers.len());
        while let Some(&next) = layers.get(at) {
            let key = u64::from(next.is) << 32 | u64::from(next.hits);
            let known = &mut known[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58) as usize];
            if known.0 != next || known.1 == u8::MAX {
                *known = (next, self.class_of(next));
            }
            // Whole strides only, so that boxes in any order leave this branch easy to predict.
            let same = |stride: &&[Layers; STRIDE]| {
                stride.iter().fold(0, |differ, it| differ | it.is ^ next.is | it.hits ^ next.hits) == 0
            };
            let length = (layers[at..].as_chunks().0.iter().take_while(same).count() * STRIDE).max(1);
            at += length;
            counts[usize::from(known.1) % CLASSES] += length as u32;
            self.runs[runs] = (at as u32, known.1);
            runs += 1;
        }
        (runs, counts)
    }

    fn class_of(&mut self, layers: Layers) -> u8 {
        if let Some(class) = self.layers.iter().position(|class| *class == layers) {
            return class as u8;
        } else if let Some(last) = self.layers.get_mut(CLASSES - 1) {
            *last = Layers::new(last.is | layers.is, last.hits | layers.hits);
            self.overflowed = true;
        } else {
            self.layers.push(layers);
        }
        self.layers.len() as u8 - 1
    }
}
