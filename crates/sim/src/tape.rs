//! The input of each tick, kept as its changes.

use metagine_core::{Analog, Buttons, Inputs};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tape {
    /// Each tick whose input is not what [`steady`] expects.
    changes: Vec<(u64, Inputs)>,
    /// The tick after the last.
    pub(crate) end: u64,
}

/// A change as a file holds it: all zeros but for what differs, which compresses well.
#[derive(Serialize, Deserialize)]
pub(crate) struct Change {
    wait: u64,
    /// For each player, the held bits that flip, and the presses that do not follow from them.
    buttons: [[u64; 2]; 2],
    sticks: [[i8; 2]; 2],
    mouse: [i16; 2],
}

/// The input that follows when nobody does anything.
fn steady(last: Inputs) -> Inputs {
    Inputs { players: last.players.map(|buttons| buttons.then(buttons.held)), ..last }
}

impl Tape {
    pub(crate) fn get(&self, tick: u64) -> Inputs {
        match self.changes[..self.changes.partition_point(|change| change.0 <= tick)].last() {
            Some(&(at, inputs)) if at == tick => inputs,
            last => steady(last.map(|change| change.1).unwrap_or_default()),
        }
    }

    /// Makes `inputs` those of `tick`, and that the last tick.
    pub(crate) fn set(&mut self, tick: u64, inputs: Inputs) {
        while self.changes.pop_if(|change| change.0 >= tick).is_some() {}
        if inputs != steady(self.changes.last().map(|change| change.1).unwrap_or_default()) {
            self.changes.push((tick, inputs));
        }
        self.end = tick + 1;
    }

    /// The ticks from `first` until `end`.
    pub(crate) fn part(&self, first: u64, end: u64) -> Self {
        let later = self.changes.iter().copied().filter(|change| (first + 1..end).contains(&change.0));
        Self { changes: (first < end).then(|| (first, self.get(first))).into_iter().chain(later).collect(), end }
    }

    pub(crate) fn to_changes(&self) -> Vec<Change> {
        let before = [(0, Inputs::default())].into_iter().chain(self.changes.iter().copied());
        let change = |(&(tick, now), (then, old)): (&(u64, Inputs), (u64, Inputs))| Change {
            wait: tick - then,
            buttons: [0, 1].map(|at| {
                let (now, old) = (now.players[at], old.players[at]);
                [now.held ^ old.held, now.pressed ^ old.then(now.held).pressed]
            }),
            sticks: [0, 1]
                .map(|at| [0, 1].map(|axis| now.analog.sticks[at][axis].wrapping_sub(old.analog.sticks[at][axis]))),
            mouse: [0, 1].map(|axis| now.analog.mouse[axis].wrapping_sub(old.analog.mouse[axis])),
        };
        self.changes.iter().zip(before).map(change).collect()
    }

    pub(crate) fn from_changes(changes: &[Change], end: u64) -> Self {
        let changes = changes.iter().scan((0_u64, Inputs::default()), |last, change| {
            let old = last.1;
            let players = [0, 1].map(|at| {
                let Buttons { held, pressed } = old.players[at].then(old.players[at].held ^ change.buttons[at][0]);
                Buttons { held, pressed: pressed ^ change.buttons[at][1] }
            });
            let sticks =
                [0, 1].map(|at| [0, 1].map(|axis| old.analog.sticks[at][axis].wrapping_add(change.sticks[at][axis])));
            let mouse = [0, 1].map(|axis| old.analog.mouse[axis].wrapping_add(change.mouse[axis]));
            *last = (last.0.saturating_add(change.wait), Inputs { players, analog: Analog { sticks, mouse } });
            Some(*last)
        });
        Self { changes: changes.collect(), end }
    }
}
