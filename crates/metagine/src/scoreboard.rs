//! The high scores and their replays, and the scores of games that are under way.

use metagine_shell::{Entry, Scores};
use metagine_sim::{Error, Replay};

use crate::store::{Place, Stored};

/// A score: whether it was made under changed rules, its mode, and its entry.
type Note = (bool, String, Entry);

const UNFINISHED: &str = "unfinished.ron";

pub(crate) struct Scoreboard {
    /// Whether the tables for changed rules are the ones in use.
    pub(crate) modded: bool,
    data: Place,
    /// The game's own tables, and those.
    pub(crate) files: [Stored; 2],
    /// The scores that the disk has yet to get, and the one that was kept last.
    pending: Vec<Note>,
    last: Option<Note>,
}

fn replay_name(id: u64) -> String {
    format!("replays/{id:016x}.replay")
}

impl Scoreboard {
    /// Enters the scores of games that never ended.
    pub(crate) fn open(data: &Place) -> Self {
        let files = ["scores.ron", "scores-modded.ron"].map(|name| Stored::new(data, name));
        let pending = Stored::new(data, UNFINISHED).read().unwrap_or_default();
        let mut board = Self { modded: false, data: data.clone(), files, pending, last: None };
        board.enter_pending();
        board
    }

    /// The tables as they are now, with the scores of any other copy of the game.
    pub(crate) fn scores(&mut self) -> Scores {
        let mut scores: Scores = self.files[usize::from(self.modded)].read().unwrap_or_default();
        let pending = self.pending.iter().filter(|note| note.0 == self.modded);
        pending.for_each(|(_, mode, entry)| _ = scores.enter(mode, entry.clone()));
        scores
    }

    /// The work of keeping a game that is under way, so that the next launch enters its score if this one does not.
    pub(crate) fn unfinished(&self, mode: &str, entry: Entry) -> impl FnOnce(&Replay) + use<> {
        let (data, id, note) = (self.data.clone(), entry.id, (self.modded, mode.into(), entry));
        move |replay| {
            if replay.to_bytes().is_ok_and(|bytes| data.write(&replay_name(id), &bytes).is_ok()) {
                Stored::new(&data, UNFINISHED).update(|notes| Vec::from_iter(others(notes, id).chain([note])));
            }
        }
    }

    /// Enters the score of the game `id` if it has a place, after its replay so that no entry is without one.
    /// Otherwise it forgets what was kept of that game.
    pub(crate) fn end_game(&mut self, id: u64, entry: Option<(&str, Entry)>, replay: &Replay) {
        let Some((mode, entry)) = entry else {
            if self.forget_unfinished(id) {
                _ = self.data.remove(&replay_name(id));
            }
            return;
        };
        let written =
            replay.to_bytes().map_err(Error::from).and_then(|it| Ok(self.data.write(&replay_name(id), &it)?));
        if let Err(cause) = written {
            self.files[usize::from(self.modded)].notice = Some(format!("the replay cannot be kept ({cause})"));
        }
        self.last = Some((self.modded, mode.into(), entry));
        self.enter_pending();
    }

    /// Gives the score that was kept last its initials.
    pub(crate) fn sign(&mut self, initials: &str) {
        self.last.iter_mut().for_each(|(.., entry)| entry.initials = initials.into());
        self.enter_pending();
    }

    pub(crate) fn replay(&self, id: u64) -> Result<Replay, Error> {
        let name = replay_name(id);
        let bytes = self.data.read(&name, Replay::MOST_BYTES).map_err(|cause| format!("{name}: {cause}"))?;
        Ok(Replay::from_bytes(&bytes)?)
    }

    fn enter_pending(&mut self) {
        for note in std::mem::take(&mut self.pending).into_iter().chain(self.last.clone()) {
            let ((modded, mode, entry), mut dropped) = (&note, None);
            let written = self.files[usize::from(*modded)].update(|scores: Option<Scores>| {
                let mut scores = scores.unwrap_or_default();
                dropped = scores.enter(mode, entry.clone());
                scores
            });
            if written {
                self.forget_unfinished(entry.id);
                dropped.iter().for_each(|entry| _ = self.data.remove(&replay_name(entry.id)));
            } else {
                self.pending.push(note);
            }
        }
    }

    /// Says whether there was a note of that game.
    fn forget_unfinished(&self, id: u64) -> bool {
        let mut file = Stored::new(&self.data, UNFINISHED);
        let noted = file.read::<Vec<Note>>().is_some_and(|notes| notes.iter().any(|note| note.2.id == id));
        noted && file.update(|notes| Vec::from_iter(others(notes, id)))
    }
}

fn others(notes: Option<Vec<Note>>, id: u64) -> impl Iterator<Item = Note> {
    notes.into_iter().flatten().filter(move |note| note.2.id != id)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(folder: &std::path::Path) -> Scoreboard {
        Scoreboard::open(&Place::at(folder))
    }

    fn entry(score: u64) -> Entry {
        Entry { score, id: score, ..Entry::default() }
    }

    fn score(board: &mut Scoreboard, score: u64) {
        board.end_game(score, Some(("classic", entry(score))), &Replay::default());
    }

    #[test]
    fn two_copies_share_one_table_and_only_its_entries_keep_their_replays() {
        let folder = tempfile::tempdir().unwrap();
        let mut copies = [(); 2].map(|()| open(folder.path()));
        (1..=14).for_each(|points| score(&mut copies[points as usize % 2], points));
        copies[1].sign("TWO");
        let scores = copies[0].scores();
        assert!(scores.table("classic").iter().map(|entry| entry.score).eq((5..=14).rev()));
        assert_eq!(scores.table("classic")[1].initials, "TWO");
        assert!((1..=14).all(|id| copies[0].replay(id).is_ok() == (id >= 5)));
    }

    #[test]
    fn scores_that_cannot_be_written_stay_on_the_table_and_are_written_when_they_can_be() {
        let folder = tempfile::tempdir().unwrap();
        let data = folder.path().join("data");
        std::fs::write(&data, "in the way").unwrap();
        let mut board = open(&data);
        score(&mut board, 5);
        assert_eq!((board.scores().best("classic"), board.files[0].notice.is_some()), (5, true));
        std::fs::remove_file(&data).unwrap();
        score(&mut board, 3);
        assert_eq!(open(&data).scores().table("classic").len(), 2);
    }

    #[test]
    fn the_next_launch_enters_the_scores_of_games_that_never_ended_in_the_tables_of_their_rules() {
        let folder = tempfile::tempdir().unwrap();
        let mut board = open(folder.path());
        board.unfinished("classic", entry(9))(&Replay::default());
        board.end_game(9, None, &Replay::default());
        assert!(board.replay(9).unwrap_err().to_string().starts_with("replays/0000000000000009.replay"));
        board.unfinished("classic", entry(8))(&Replay::default());
        board.modded = true;
        board.unfinished("classic", entry(7))(&Replay::default());
        for _ in 0..2 {
            let mut next = open(folder.path());
            let tables = [false, true].map(|modded| {
                next.modded = modded;
                next.scores().table("classic").to_vec()
            });
            assert!(tables == [[entry(8)], [entry(7)]] && next.replay(7).is_ok());
        }
    }
}
