//! The earlier states of a run, from which any recent tick can be simulated again.

use std::collections::VecDeque;

use metagine_core::TICK_RATE;

use crate::Snapshot;

/// How many ticks back it reaches.
const REACH: u64 = 30 * TICK_RATE as u64;
/// The fewest ticks between two kept states.
const CLOSEST: u64 = 30;
/// The bytes of all the kept states. Larger states are kept further apart.
const BUDGET: u64 = 32 << 20;

pub(crate) struct History<G> {
    /// Oldest first. There is always one.
    states: VecDeque<Snapshot<G>>,
    spacing: u64,
}

impl<G> History<G> {
    pub(crate) fn new(state: Snapshot<G>) -> Self {
        Self { states: [state].into(), spacing: CLOSEST }
    }

    pub(crate) fn earliest(&self) -> u64 {
        self.states[0].ticks
    }

    /// Keeps the state at `tick`, if one is due.
    pub(crate) fn keep(&mut self, tick: u64, state: impl FnOnce() -> Snapshot<G>) {
        if tick < self.last_until(tick).ticks + self.spacing {
            return;
        }
        while self.states.get(1).is_some_and(|second| second.ticks + REACH <= tick) {
            self.states.pop_front();
        }
        self.states.push_back(state());
    }

    pub(crate) fn set_state_size(&mut self, bytes: usize) {
        self.spacing = (bytes as u64 * REACH / BUDGET).clamp(CLOSEST, REACH);
    }

    /// The last state that is not after `tick`, or else the earliest.
    pub(crate) fn last_until(&self, tick: u64) -> &Snapshot<G> {
        self.states.iter().rfind(|state| state.ticks <= tick).unwrap_or(&self.states[0])
    }

    pub(crate) fn forget_after(&mut self, tick: u64) {
        let kept = self.states.partition_point(|state| state.ticks <= tick);
        self.states.truncate(kept.max(1));
    }
}
