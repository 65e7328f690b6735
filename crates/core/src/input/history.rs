//! What a player has done lately, for jump buffers and special moves.

use std::{cell::Cell, collections::VecDeque};

use serde::{Deserialize, Serialize};

/// How many changes are kept.
const LENGTH: usize = 64;

/// The last changes of one player's actions, oldest first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct History(VecDeque<Change>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Change {
    tick: u64,
    held: u64,
    pressed: u64,
    /// The presses that the game has used up.
    used: Cell<u64>,
}

/// One step of a sequence.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Step {
    /// The actions that have to be down.
    pub(crate) down: u64,
    /// Those that have to be up.
    pub(crate) up: u64,
}

impl Step {
    fn is_met_by(self, change: &Change) -> bool {
        self.down != 0 && change.held & (self.down | self.up) == self.down
    }
}

impl History {
    pub(crate) fn new() -> Self {
        Self(VecDeque::with_capacity(LENGTH))
    }

    pub(crate) fn push(&mut self, tick: u64, held: u64, pressed: u64) {
        if self.0.len() == LENGTH {
            self.0.pop_front();
        }
        self.0.push_back(Change { tick, held, pressed, used: Cell::new(0) });
    }

    /// Whether `action` has a press from the tick `first` on that is not used up.
    pub(crate) fn has_press(&self, action: u64, first: u64) -> bool {
        self.since(first).any(|change| change.pressed & !change.used.get() & action != 0)
    }

    pub(crate) fn use_presses(&self, action: u64, first: u64) {
        for change in self.since(first) {
            change.used.set(change.used.get() | action);
        }
    }

    pub(crate) fn changed_in(&self, tick: u64) -> bool {
        self.0.back().is_some_and(|change| change.tick == tick)
    }

    /// Whether the last change completes `steps` within `ticks`, with none of the changes that have completed them before.
    pub(crate) fn completes(&self, steps: &[Step], ticks: u32) -> bool {
        let mut first_unused = 0;
        for (last, change) in self.0.iter().enumerate() {
            if self.start_of(steps, first_unused, last).is_some_and(|start| change.tick - start < ticks.into()) {
                first_unused = last + 1;
            }
        }
        first_unused > 0 && first_unused == self.0.len()
    }

    /// If the changes from `first` on end `steps` with the change `last`, the tick in which they began.
    fn start_of(&self, steps: &[Step], first: usize, last: usize) -> Option<u64> {
        let (&last_step, earlier_steps) = steps.split_last()?;
        if !self.begins(last_step, last) {
            return None;
        }
        let mut later_step = last_step;
        let mut later_index = last;
        let mut start = self.0[later_index].tick;
        for &step in earlier_steps.iter().rev() {
            // Two steps with no action in common, such as a direction and a button, may come in one tick.
            let end = if step.down & later_step.down == 0 { later_index + 1 } else { later_index };
            let index = (first..end).rfind(|&index| self.begins(step, index))?;
            // A fighter may crouch for as long as they like before rolling the stick forward.
            let is_held_into_next =
                step != later_step && index < later_index && step.is_met_by(&self.0[later_index - 1]);
            start = self.0[if is_held_into_next { later_index } else { index }].tick;
            later_step = step;
            later_index = index;
        }
        Some(start)
    }

    pub(crate) fn renumber(&mut self, renumber: impl Fn(u64) -> u64) {
        for change in &mut self.0 {
            change.held = renumber(change.held);
            change.pressed = renumber(change.pressed);
            change.used.set(renumber(change.used.get()));
        }
    }

    fn since(&self, first: u64) -> impl Iterator<Item = &Change> {
        self.0.iter().rev().take_while(move |change| change.tick >= first)
    }

    fn begins(&self, step: Step, index: usize) -> bool {
        let change = &self.0[index];
        let was_met = index > 0 && step.is_met_by(&self.0[index - 1]);
        step.is_met_by(change) && (!was_met || change.pressed & step.down != 0)
    }
}
