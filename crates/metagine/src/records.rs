//! What is kept for a player: settings, scores with their replays, and the game's save data.

use metagine_shell::{Entry, Scores, Settings};
use metagine_sim::{Error, Replay, Saved};

use crate::store::{Place, Stored};

pub(crate) struct Records {
    data: Place,
    settings: Stored,
    scores: Stored,
    save: Stored,
    /// The game's save data, and whether the disk has yet to get it.
    saved: Option<Saved>,
    unsaved: bool,
    /// The entries that the disk has yet to get, with their modes, and the one that was kept last.
    pending: Vec<(String, Entry)>,
    last: Option<(String, Entry)>,
}

fn replay_name(id: u64) -> String {
    format!("replays/{id:016x}.replay")
}

impl Records {
    pub(crate) fn open([config, data]: [Place; 2], save_version: u32) -> Self {
        let (settings, scores) = (Stored::new(&config, "settings.ron"), Stored::new(&data, "scores.ron"));
        let mut save = Stored::new(&data, "save.ron");
        let mut saved: Option<Saved> = save.read();
        if saved.take_if(|saved| saved.version > save_version).is_some() {
            save.freeze(format_args!("is from a newer version of the game"));
        }
        Self { data, settings, scores, save, saved, unsaved: false, pending: Vec::new(), last: None }
    }

    /// Takes what the player has yet to be told.
    pub(crate) fn notices(&mut self) -> impl Iterator<Item = String> {
        [&mut self.settings, &mut self.scores, &mut self.save].into_iter().filter_map(|file| file.notice.take())
    }

    pub(crate) fn settings(&mut self) -> Settings {
        self.settings.read().unwrap_or_default()
    }

    pub(crate) fn keep_settings(&mut self, settings: &Settings) {
        self.settings.update(|_| settings.clone());
    }

    /// The tables as they are now, with the scores of any other copy of the game.
    pub(crate) fn scores(&mut self) -> Scores {
        let mut scores: Scores = self.scores.read().unwrap_or_default();
        self.pending.iter().for_each(|(mode, entry)| _ = scores.enter(mode, entry.clone()));
        scores
    }

    /// Enters a score, after its replay so that no entry is without one.
    pub(crate) fn keep_score(&mut self, mode: &str, entry: Entry, replay: &Replay) {
        let written = replay
            .to_bytes()
            .map_err(Error::from)
            .and_then(|bytes| Ok(self.data.write(&replay_name(entry.id), &bytes)?));
        if let Err(cause) = written {
            self.scores.notice = Some(format!("the replay cannot be kept ({cause})"));
        }
        self.last = Some((mode.into(), entry));
        self.enter_last();
    }

    /// Gives the score that was kept last its initials.
    pub(crate) fn sign(&mut self, initials: &str) {
        self.last.iter_mut().for_each(|(_, entry)| entry.initials = initials.into());
        self.enter_last();
    }

    fn enter_last(&mut self) {
        self.pending.extend(self.last.clone());
        let mut dropped = Vec::new();
        let written = self.scores.update(|scores: Option<Scores>| {
            let mut scores = scores.unwrap_or_default();
            dropped.extend(self.pending.iter().filter_map(|(mode, entry)| scores.enter(mode, entry.clone())));
            scores
        });
        if written {
            self.pending.clear();
            dropped.iter().for_each(|entry| _ = self.data.remove(&replay_name(entry.id)));
        }
    }

    pub(crate) fn replay(&self, id: u64) -> Result<Replay, Error> {
        Ok(Replay::from_bytes(&self.data.read(&replay_name(id), Replay::MOST_BYTES)?)?)
    }

    pub(crate) fn saved(&self) -> Option<Saved> {
        self.saved.clone()
    }

    /// Notes the game's save data, for [`flush`](Self::flush) to write.
    pub(crate) fn keep_saved(&mut self, saved: Saved) {
        self.unsaved |= self.saved.as_ref() != Some(&saved);
        self.saved = Some(saved);
    }

    pub(crate) fn flush(&mut self) {
        if let Some(saved) = self.saved.as_ref().filter(|_| std::mem::take(&mut self.unsaved)) {
            // A newer copy of the game may have saved in the meantime.
            self.save
                .update(|old: Option<Saved>| old.filter(|old| old.version > saved.version).unwrap_or(saved.clone()));
        }
    }

    /// Sets aside save data that the game could not load.
    pub(crate) fn disown_saved(&mut self, cause: &str) {
        if self.saved.take().is_some() {
            self.save.set_aside(cause);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(folder: &std::path::Path, save_version: u32) -> Records {
        Records::open([Place::at(folder), Place::at(folder)], save_version)
    }

    fn score(records: &mut Records, score: u64) {
        records.keep_score("classic", Entry { score, id: score, ..Entry::default() }, &Replay::default());
    }

    #[test]
    fn two_copies_share_one_table_and_only_its_entries_keep_their_replays() {
        let folder = tempfile::tempdir().unwrap();
        let mut copies = [(); 2].map(|()| open(folder.path(), 1));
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
        let mut records = open(&data, 1);
        score(&mut records, 5);
        assert_eq!((records.scores().best("classic"), records.notices().count()), (5, 1));
        std::fs::remove_file(&data).unwrap();
        score(&mut records, 3);
        assert_eq!(open(&data, 1).scores().table("classic").len(), 2);
    }

    #[test]
    fn an_older_game_neither_reads_nor_replaces_the_save_data_of_a_newer_one() {
        let (folder, saved) = (tempfile::tempdir().unwrap(), |version| Saved { version, text: "1".into() });
        for version in [1, 2, 1] {
            let mut records = open(folder.path(), version);
            assert!(records.saved().is_none_or(|saved| saved.version <= version));
            records.keep_saved(saved(version));
            records.flush();
        }
        assert_eq!(open(folder.path(), 2).saved(), Some(saved(2)));
    }
}
