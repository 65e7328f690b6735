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
    Game(Box<GameJob>),
}

/// Keep what has become of a game.
pub(super) struct GameJob {
    pub(super) id: u64,
    pub(super) state: GameState,
    /// The ids under which it was suspended before. Those files go once this job has succeeded.
    pub(super) old_ids: Vec<u64>,
    /// Whether a copy of its suspended file is to be kept.
    pub(super) keeps_copy: bool,
}

impl GameJob {
    pub(super) fn new(id: u64, state: GameState) -> Self {
        Self { id, state, old_ids: Vec::new(), keeps_copy: false }
    }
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

    pub(super) fn has_saves(&self) -> bool {
        self.0.iter().any(|job| matches!(job, Job::Save(_)))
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
            (Self::Game(earlier), Self::Game(later)) if earlier.id == later.id => {
                earlier.state = later.state;
                earlier.keeps_copy |= later.keeps_copy;
            }
            // It has been taken up again before the disk had it under its last id.
            (Self::Game(earlier), Self::Game(later)) if later.old_ids.contains(&earlier.id) => {
                let old_ids = [&earlier.old_ids[..], &later.old_ids].concat();
                **earlier = GameJob { old_ids, ..*later };
            }
            (_, later) => return Some(later),
        }
        None
    }
}
