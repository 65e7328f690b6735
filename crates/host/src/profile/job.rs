//! The changes that the disk has yet to get.

use metagine_shell::{Entry, Settings};
use metagine_sim::{Replay, Saved};
use serde::{Deserialize, Serialize};

/// A score, and the table that it belongs in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(bool, String, Entry)", into = "(bool, String, Entry)")]
pub(crate) struct Score {
    /// Whether it was made under changed rules.
    pub(crate) modded: bool,
    pub(crate) mode: String,
    pub(crate) entry: Entry,
}

impl From<(bool, String, Entry)> for Score {
    fn from((modded, mode, entry): (bool, String, Entry)) -> Self {
        Self { modded, mode, entry }
    }
}

impl From<Score> for (bool, String, Entry) {
    fn from(score: Score) -> Self {
        (score.modded, score.mode, score.entry)
    }
}

/// A game that is waiting to be continued.
#[derive(Clone)]
pub(crate) struct Suspended {
    pub(crate) score: Score,
    /// There is none if its file is damaged.
    pub(crate) replay: Option<Replay>,
}

/// One change. Doing it twice is the same as doing it once, so one that fails half way is simply tried again.
pub(super) enum Job {
    /// Make the changes that lead from the first to the second, and leave those of other copies of the game.
    Settings(Box<Settings>, Box<Settings>),
    Save(SaveJob),
    /// Keep what has become of the game with this id.
    Game(u64, Box<GameState>),
}

pub(super) struct SaveJob {
    pub(super) name: String,
    /// What the file had when this copy of the game last saw it.
    pub(super) known: Option<Saved>,
    /// With none, the save is erased.
    pub(super) new: Option<Saved>,
    /// Why the known save must not be lost.
    pub(super) backup: Option<Backup>,
}

#[derive(Clone)]
pub(super) enum Backup {
    /// The game could not use it, for this reason.
    Damaged(String),
    /// The game used only a part of it, or it was written by an earlier version.
    Old,
}

pub(super) enum GameState {
    /// It is under way. If it never ends, the next launch enters this score.
    Unfinished(Score, Replay),
    Suspended(Score, Replay),
    /// It has ended with a place in its table.
    Placed(Score, Option<Replay>),
    /// It has ended with none.
    Unplaced,
}

/// Jobs in their order, with at most one for each thing.
#[derive(Default)]
pub(super) struct Queue(Vec<Job>);

impl Queue {
    pub(super) fn push(&mut self, job: Job) {
        let mut unmerged = Some(job);
        for earlier in &mut self.0 {
            unmerged = unmerged.and_then(|job| earlier.absorb(job));
        }
        self.0.extend(unmerged);
    }

    pub(super) fn take(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.0)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Job {
    /// Takes over a later job on the same thing, and hands any other back.
    fn absorb(&mut self, later: Self) -> Option<Self> {
        match (self, later) {
            (Self::Settings(_, after), Self::Settings(later_before, later_after)) => {
                after.merge(&later_before, &later_after);
            }
            (Self::Save(earlier), Self::Save(later)) if earlier.name == later.name => {
                earlier.new = later.new;
                earlier.backup = earlier.backup.take().or(later.backup);
            }
            (Self::Game(id, state), Self::Game(later_id, later_state)) if *id == later_id => *state = later_state,
            (_, later) => return Some(later),
        }
        None
    }
}
