//! What is kept for a player: settings, scores with their replays, and the game's save data.

use metagine_shell::{Entry, Scores, Settings};
use metagine_sim::{Error, Replay, Saved};

use crate::store::{Place, Stored};

pub(crate) struct Records {
    data: Place,
    settings: Stored,
    /// The settings as this copy of the game last had them, so that it writes only what it changes.
    pub(crate) shown: Settings,
    /// Whether the scores are those of changed rules.
    modded: bool,
    scores: Stored,
    save: Stored,
    save_version: u32,
    /// The game's save data, and whether the disk has yet to get it.
    saved: Option<Saved>,
    unsaved: bool,
    /// What the disk had when it was last read or written.
    on_disk: Option<Saved>,
    /// The entries that the disk has yet to get, with their modes, and the one that was kept last.
    pending: Vec<(String, Entry)>,
    last: Option<(String, Entry)>,
}

/// The score of a game that is under way: whether it is modded, its mode, and its entry.
type Unfinished = (bool, String, Entry);

const UNFINISHED: &str = "unfinished.ron";

fn replay_name(id: u64) -> String {
    format!("replays/{id:016x}.replay")
}

impl Records {
    pub(crate) fn open([config, data]: [Place; 2], save_version: u32) -> Self {
        let (settings, scores) = (Stored::new(&config, "settings.ron"), Stored::new(&data, "scores.ron"));
        let save = Stored::new(&data, "save.ron");
        let (shown, modded, saved, unsaved, on_disk, pending, last) = Default::default();
        let mut records =
            Self { data, settings, shown, modded, scores, save, save_version, saved, unsaved, on_disk, pending, last };
        if let Some((modded, mode, entry)) = Stored::new(&records.data, UNFINISHED).read::<Unfinished>() {
            records.set_modded(modded);
            records.last = Some((mode, entry));
            records.enter_last();
        }
        records
    }

    /// Chooses between the game's own tables and those for changed rules.
    pub(crate) fn set_modded(&mut self, modded: bool) {
        if std::mem::replace(&mut self.modded, modded) != modded {
            self.scores = Stored::new(&self.data, if modded { "scores-modded.ron" } else { "scores.ron" });
            (self.pending, self.last) = Default::default();
        }
    }

    /// Takes what the player has yet to be told.
    pub(crate) fn notices(&mut self) -> impl Iterator<Item = String> {
        [&mut self.settings, &mut self.scores, &mut self.save].into_iter().filter_map(|file| file.notice.take())
    }

    pub(crate) fn settings(&mut self) -> Settings {
        self.shown = self.settings.read().unwrap_or_default();
        self.shown.clone()
    }

    pub(crate) fn keep_settings(&mut self, settings: &Settings) {
        if self.settings.update(|kept: Option<Settings>| kept.unwrap_or_default().with_changes(&self.shown, settings)) {
            self.shown = settings.clone();
        }
    }

    /// The tables as they are now, with the scores of any other copy of the game.
    pub(crate) fn scores(&mut self) -> Scores {
        let mut scores: Scores = self.scores.read().unwrap_or_default();
        self.pending.iter().for_each(|(mode, entry)| _ = scores.enter(mode, entry.clone()));
        scores
    }

    /// The work of keeping a game that is under way, so that the next launch enters its score if this one does not.
    pub(crate) fn unfinished(&self, mode: &str, entry: Entry) -> impl FnOnce(&Replay) + use<> {
        let (data, note): (_, Unfinished) = (self.data.clone(), (self.modded, mode.into(), entry));
        move |replay| {
            if replay.to_bytes().is_ok_and(|bytes| data.write(&replay_name(note.2.id), &bytes).is_ok()) {
                Stored::new(&data, UNFINISHED).update(|_| note);
            }
        }
    }

    /// Enters the score of the game `id` if it has a place, and otherwise forgets what was kept of it.
    pub(crate) fn end_game(&mut self, id: u64, entry: Option<(&str, Entry)>, replay: &Replay) {
        match entry {
            Some((mode, entry)) => self.keep_score(mode, entry, replay),
            None if self.forget_unfinished(id) => _ = self.data.remove(&replay_name(id)),
            None => {}
        }
    }

    fn forget_unfinished(&self, id: u64) -> bool {
        let note = Stored::new(&self.data, UNFINISHED).read::<Unfinished>();
        note.is_some_and(|note| note.2.id == id) && self.data.remove(UNFINISHED).is_ok()
    }

    /// Enters a score, after its replay so that no entry is without one.
    fn keep_score(&mut self, mode: &str, entry: Entry, replay: &Replay) {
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
            std::mem::take(&mut self.pending).iter().for_each(|(_, entry)| _ = self.forget_unfinished(entry.id));
            dropped.iter().for_each(|entry| _ = self.data.remove(&replay_name(entry.id)));
        }
    }

    pub(crate) fn replay(&self, id: u64) -> Result<Replay, Error> {
        let name = replay_name(id);
        let bytes = self.data.read(&name, Replay::MOST_BYTES).map_err(|cause| format!("{name}: {cause}"))?;
        Ok(Replay::from_bytes(&bytes)?)
    }

    /// The game's save data, which another copy of the game may have changed.
    pub(crate) fn saved(&mut self) -> Option<Saved> {
        if !self.unsaved && !self.save.frozen {
            self.on_disk = self.save.read();
            if self.on_disk.take_if(|saved| saved.version > self.save_version).is_some() {
                self.save.freeze(format_args!("is from a newer version of the game"));
            }
            self.saved = self.on_disk.clone();
        }
        self.saved.clone()
    }

    /// Notes the game's save data, for [`flush`](Self::flush) to write.
    pub(crate) fn keep_saved(&mut self, saved: Saved) {
        self.unsaved |= self.saved.as_ref() != Some(&saved);
        self.saved = Some(saved);
    }

    pub(crate) fn flush(&mut self) {
        let Some(saved) = self.saved.as_ref().filter(|_| self.unsaved) else { return };
        let mut replaced = None;
        let written = self.save.update(|old: Option<Saved>| match old {
            Some(newer) if newer.version > saved.version => newer,
            old => {
                replaced = old.filter(|old| Some(old) != self.on_disk.as_ref() && old != saved);
                saved.clone()
            }
        });
        self.unsaved = !written && !self.save.frozen;
        if written {
            self.on_disk = Some(saved.clone());
            if replaced.is_some_and(|theirs| Stored::new(&self.data, "save-replaced.ron").update(|_| theirs)) {
                self.save.notice = Some("What another copy of the game saved is now in save-replaced.ron".into());
            }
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
    fn the_next_launch_enters_the_score_of_a_game_that_never_ended_in_the_table_of_its_rules() {
        let folder = tempfile::tempdir().unwrap();
        let entry = |score| Entry { score, id: score, ..Entry::default() };
        let mut records = open(folder.path(), 1);
        records.unfinished("classic", entry(9))(&Replay::default());
        records.end_game(9, None, &Replay::default());
        assert!(records.replay(9).unwrap_err().to_string().starts_with("replays/0000000000000009.replay"));
        records.set_modded(true);
        records.unfinished("classic", entry(7))(&Replay::default());
        for _ in 0..2 {
            let mut next = open(folder.path(), 1);
            let tables = [false, true].map(|modded| {
                next.set_modded(modded);
                next.scores().table("classic").to_vec()
            });
            assert!(tables == [vec![], vec![entry(7)]] && next.replay(7).is_ok());
        }
    }

    #[test]
    fn two_copies_keep_each_others_settings_and_lose_no_save() {
        let (folder, saved) = (tempfile::tempdir().unwrap(), |text: &str| Saved { version: 1, text: text.into() });
        let [mut one, mut two] = [(); 2].map(|()| open(folder.path(), 1));
        let [ones, twos] = [one.settings(), two.settings()];
        one.keep_settings(&Settings { shake: 3, ..ones });
        two.keep_settings(&Settings { fullscreen: true, ..twos });
        assert_eq!(one.settings(), Settings { shake: 3, fullscreen: true, ..Settings::default() });
        for (records, text) in [(&mut one, "1"), (&mut two, "2")] {
            records.keep_saved(saved(text));
            records.flush();
        }
        let replaced = Stored::new(&one.data, "save-replaced.ron").read();
        assert_eq!((one.saved(), replaced), (Some(saved("2")), Some(saved("1"))));
    }

    #[test]
    fn save_data_that_cannot_be_written_is_tried_again_and_told_of_once() {
        let folder = tempfile::tempdir().unwrap();
        let (data, saved) = (folder.path().join("data"), Saved { version: 1, text: "1".into() });
        std::fs::write(&data, "in the way").unwrap();
        let mut records = open(&data, 1);
        records.keep_saved(saved.clone());
        let notices = [(); 2].map(|()| {
            records.flush();
            records.notices().count()
        });
        std::fs::remove_file(&data).unwrap();
        records.flush();
        assert_eq!((notices, open(&data, 1).saved()), ([1, 0], Some(saved)));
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
