//! The side of a profile that touches the disk. After the launch it runs only on the worker's thread.

use std::{io, sync::Arc};

use metagine_shell::{Scores, Settings};
use metagine_sim::{Replay, Saves};

use super::{
    files::Files,
    games::Games,
    job::{Job, Queue, Score, Suspended},
    saves, settings,
};
use crate::{Disk, Folders};

pub(super) struct Store {
    pub(super) files: Files,
    folders: Folders,
    save_version: u32,
    /// The jobs that have failed, and why the last one did.
    pub(super) failed: Queue,
    pub(super) failure: Option<io::Error>,
    /// What has been read for the game's thread to pick up.
    pub(super) contents: Option<Contents>,
    pub(super) replay: Option<io::Result<Replay>>,
}

/// What the data folder holds, as far as it can be read.
pub(super) struct Contents {
    /// The game's own tables, and those for changed rules.
    pub(super) scores: [Option<Scores>; 2],
    pub(super) saves: Saves,
    pub(super) suspended: Option<Vec<Suspended>>,
}

impl Store {
    pub(super) fn new(disk: Arc<dyn Disk>, folders: Folders, save_version: u32) -> Self {
        Self {
            files: Files { disk, notices: Vec::new() },
            folders,
            save_version,
            failed: Queue::default(),
            failure: None,
            contents: None,
            replay: None,
        }
    }

    pub(super) fn read_settings(&mut self) -> Settings {
        let _lock = self.files.lock_to_read(&self.folders.settings);
        let settings = settings::load(&mut self.files, &self.folders.settings);
        self.or_tell(settings).flatten().unwrap_or_default()
    }

    /// The scores of games that never ended.
    pub(super) fn read_unfinished(&mut self) -> Vec<Score> {
        let _lock = self.files.lock_to_read(&self.folders.data);
        let unfinished = self.games().unfinished();
        self.or_tell(unfinished).flatten().unwrap_or_default()
    }

    pub(super) fn read_contents(&mut self, known_saves: Saves) -> Contents {
        let _lock = self.files.lock_to_read(&self.folders.data);
        let scores = [false, true].map(|modded| self.games().scores(modded));
        let suspended = self.games().suspended();
        Contents {
            scores: scores.map(|scores| self.or_tell(scores).flatten()),
            saves: saves::read_all(&mut self.files, &self.folders.data, self.save_version, known_saves),
            suspended: self.or_tell(suspended),
        }
    }

    pub(super) fn read_replay(&mut self, id: u64) {
        self.replay = Some(self.games().replay(id));
    }

    /// Does the jobs that failed before, and then `jobs`.
    pub(super) fn write(&mut self, jobs: Vec<Job>) {
        for job in jobs {
            self.failed.push(job);
        }
        self.failure = None;
        for job in self.failed.take() {
            if let Err(cause) = self.run(&job) {
                self.failure = Some(cause);
                self.failed.push(job);
            }
        }
    }

    fn run(&mut self, job: &Job) -> io::Result<()> {
        let Folders { settings: settings_folder, data } = &self.folders;
        let _lock = self.files.disk.lock(if matches!(job, Job::Settings(..)) { settings_folder } else { data })?;
        match job {
            Job::Settings(before, after) => {
                let Some(mut kept) = settings::read(&mut self.files, settings_folder)? else { return Ok(()) };
                kept.merge(before, after);
                settings::write(&self.files, settings_folder, &kept)
            }
            Job::Save(job) => saves::write(&mut self.files, data, self.save_version, job),
            Job::Game(job) => self.games().keep(job),
        }
    }

    fn games(&mut self) -> Games<'_> {
        Games { files: &mut self.files, data: &self.folders.data }
    }

    fn or_tell<T>(&mut self, read: io::Result<T>) -> Option<T> {
        read.inspect_err(|cause| self.files.tell_unreadable(cause)).ok()
    }
}
