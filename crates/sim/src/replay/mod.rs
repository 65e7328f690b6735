//! A run as its start and its input.

mod block;
mod file;
mod format_1;
mod tape;

use std::sync::Arc;

use metagine_core::{Action, TICK_RATE};
use serde::{Deserialize, Serialize};

pub(crate) use self::tape::Tape;
use crate::{Game, Snapshot, Start};

/// Why a replay cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// It does not start as a replay does.
    #[error("this is not a replay")]
    NotOne,
    /// A later engine wrote it.
    #[error("this replay is in format {0}, and this program reads up to {last}; it needs a newer version", last = file::FORMAT)]
    Newer(u32),
    /// Its contents do not match its checksum, or make no sense.
    #[error("this replay is cut short or damaged")]
    Damaged,
    /// It passes a limit.
    #[error("this replay passes the limit of {} MB", Replay::MOST_BYTES >> 20)]
    TooLarge,
    /// It is of the game with this name.
    #[error("this is a replay of another game, {0:?}")]
    OtherGame(String),
    /// The game cannot begin as it did.
    #[error("this replay cannot start: {0}")]
    Start(String),
    /// The run first differs at the end of this second, counted from 1.
    #[error("the replay diverged in second {0}")]
    Diverged(u64),
}

/// Which game a run is of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// Its id, which is its package's name unless it has another.
    pub name: String,
    /// Its version.
    pub version: String,
}

/// What a replay says of itself. It can be read under any rules of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The game.
    pub game: Label,
    /// The hash of the assets that affect play.
    pub assets: u64,
    /// The hash of the fields and types that the game's state was made of. Format 1 has none.
    pub layout: Option<u64>,
    /// The names of the actions, in the order of their bits. Format 1 has none, and so has the game's own.
    pub actions: Option<Vec<String>>,
    /// How the run began.
    pub start: Start,
    /// Its first tick, which is 0 unless it starts from a snapshot.
    pub first: u64,
    /// The tick after its last.
    pub end: u64,
    /// The score there.
    pub score: u64,
    /// The state's hash there. A run that ended in a panic has none, and its score is not known.
    pub hash: Option<u64>,
}

impl Header {
    /// What turns its bits for actions into those of a game with `actions`. An action that has gone is dropped.
    pub(crate) fn renumbering(&self, actions: &[Action]) -> Renumbering {
        let bit_of = |name: &String| actions.iter().position(|action| action.name == name).map_or(0, |bit| 1 << bit);
        Renumbering(self.actions.iter().flatten().take(metagine_core::Actions::LIMIT).map(bit_of).collect())
    }
}

/// The new bit for each old one.
pub(crate) struct Renumbering(Vec<u64>);

impl Renumbering {
    pub(crate) fn changes_nothing(&self) -> bool {
        self.0.iter().enumerate().all(|(old, new)| *new == 1 << old)
    }

    pub(crate) fn apply(&self, bits: u64) -> u64 {
        // The bits above those that are named are the host's.
        let named = (1 << self.0.len()) - 1;
        let mut renumbered = bits & !named;
        for (old, new) in self.0.iter().enumerate() {
            if bits >> old & 1 == 1 {
                renumbered |= new;
            }
        }
        renumbered
    }
}

/// What a run was like at a whole second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Check {
    /// Half of the state's hash.
    pub(crate) hash: u32,
    pub(crate) score: u64,
}

/// A run that can be played again. A copy is cheap, however long the run.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// What it says of itself.
    pub header: Header,
    /// The state at the first tick, unless that is a new game.
    pub(crate) origin: Option<Arc<[u8]>>,
    /// The state after the last tick, if the run was suspended.
    pub(crate) last_state: Option<Arc<[u8]>>,
    pub(crate) tape: Tape,
    /// One for each whole second after the first tick. Format 1 has none that can be compared.
    pub(crate) checks: Vec<Check>,
}

impl Replay {
    /// The most bytes in a file, packed or not: over a day of four players who never rest, or a large state.
    pub const MOST_BYTES: u64 = 128 << 20;

    /// What is left of a [suspended](crate::Timeline::suspend) run once it has ended.
    #[must_use]
    pub fn without_last_state(self) -> Self {
        Self { last_state: None, ..self }
    }

    /// How many checks there are up to `tick`.
    pub(crate) fn checks_until(&self, tick: u64) -> usize {
        let second = u64::from(TICK_RATE);
        (tick / second).saturating_sub(self.header.first / second) as usize
    }

    /// Reads a state that it holds, as one of the game `G`.
    pub(crate) fn read_state<G: Game>(&self, bytes: &[u8]) -> Result<Snapshot<G>, ReplayError> {
        let state = match self.header.layout {
            None => format_1::snapshot(bytes, self.header.start.players).ok(),
            Some(layout) if layout == Snapshot::<G>::layout() => Snapshot::from_bytes(bytes).ok(),
            Some(_) => None,
        };
        let mut state = state.ok_or_else(|| {
            let score = self.header.score;
            ReplayError::Start(format!("it begins from a state that this version cannot read; its score was {score}"))
        })?;
        let renumbering = self.header.renumbering(G::ACTIONS);
        state.input.adapt(G::PLAYERS, |bits| renumbering.apply(bits));
        state.saves = self.header.start.saves.clone();
        Ok(state)
    }
}
