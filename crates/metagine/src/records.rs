//! What is kept for a player: settings, scores with their replays, and the game's save data.

use metagine_shell::Settings;
use metagine_sim::Saved;

use crate::{
    scoreboard::Scoreboard,
    store::{Place, Stored},
};

pub(crate) struct Records {
    data: Place,
    settings: Stored,
    /// The settings as this copy of the game last had them, so that it writes only what it changes.
    pub(crate) shown: Settings,
    pub(crate) board: Scoreboard,
    save: Stored,
    save_version: u32,
    /// The game's save data, and whether the disk has yet to get it.
    saved: Option<Saved>,
    unsaved: bool,
    /// What the disk had when it was last read or written.
    on_disk: Option<Saved>,
}

impl Records {
    pub(crate) fn open([config, data]: [Place; 2], save_version: u32) -> Self {
        let (settings, save) = (Stored::new(&config, "settings.ron"), Stored::new(&data, "save.ron"));
        let (shown, saved, unsaved, on_disk) = Default::default();
        Self { board: Scoreboard::open(&data), data, settings, shown, save, save_version, saved, unsaved, on_disk }
    }

    /// Takes what the player has yet to be told.
    pub(crate) fn notices(&mut self) -> impl Iterator<Item = String> {
        [&mut self.settings, &mut self.save]
            .into_iter()
            .chain(&mut self.board.files)
            .filter_map(|file| file.notice.take())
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
