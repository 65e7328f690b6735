use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One line of a high-score table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// Up to three letters.
    pub initials: String,
    /// The points.
    pub score: u64,
    /// The difficulty that it was played on.
    pub difficulty: String,
    /// How many played.
    pub players: usize,
    /// What names it, and its replay.
    pub id: u64,
}

/// The table of each mode, best first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Scores(BTreeMap<String, Vec<Entry>>);

impl Scores {
    /// The lines in a table.
    pub const PLACES: usize = 10;

    /// The table of a mode.
    pub fn table(&self, mode: &str) -> &[Entry] {
        self.0.get(mode).map_or(&[], Vec::as_slice)
    }

    /// The best score of a mode.
    pub fn best(&self, mode: &str) -> u64 {
        self.table(mode).first().map_or(0, |entry| entry.score)
    }

    /// The place, from 0, that a score would get. A tie goes to the earlier one, and no points get none.
    pub fn place(&self, mode: &str, score: u64) -> Option<usize> {
        let place = self.table(mode).partition_point(|entry| entry.score >= score);
        (score > 0 && place < Self::PLACES).then_some(place)
    }

    /// Adds an entry, or replaces the one with its id. It returns the entry for which there is then no room.
    pub fn enter(&mut self, mode: &str, entry: Entry) -> Option<Entry> {
        let table = self.0.entry(mode.into()).or_default();
        match table.iter_mut().find(|other| other.id == entry.id) {
            Some(same) => *same = entry,
            None => table.push(entry),
        }
        table.sort_by_key(|entry| std::cmp::Reverse(entry.score));
        if table.len() > Self::PLACES { table.pop() } else { None }
    }
}
