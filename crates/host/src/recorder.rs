//! The replays that go to files of their own: the recording that was asked for, and what a crash leaves.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use metagine_sim::Replay;

use crate::{Disk, HostError, Options, unused_path, worker::Worker};

pub(crate) struct Recorder {
    is_recording: bool,
    /// What the writer has yet to get, oldest first.
    waiting: Vec<Job>,
    writer: Worker<Writer>,
}

enum Job {
    /// A game as far as it has come, in case the program is killed.
    Checkpoint(Replay),
    Ended(Replay),
    Crash(Replay),
}

struct Writer {
    disk: Arc<dyn Disk>,
    /// The file that was asked for, and whether a game has had it.
    first: Option<PathBuf>,
    first_is_taken: bool,
    /// The file of the game under way, once it has one.
    current: Option<PathBuf>,
    crashes: Option<PathBuf>,
    command: String,
    errors: Vec<HostError>,
}

impl Recorder {
    pub(crate) fn new(options: &Options, disk: Arc<dyn Disk>) -> Self {
        let writer = Writer {
            disk,
            first: options.record.clone(),
            first_is_taken: false,
            current: None,
            crashes: options.crashes.clone(),
            command: options.command.clone(),
            errors: Vec::new(),
        };
        Self { is_recording: options.record.is_some(), waiting: Vec::new(), writer: Worker::new(writer) }
    }

    pub(crate) fn checkpoint(&mut self, replay: &Replay) {
        self.record(Job::Checkpoint, replay);
    }

    /// Writes a recording that has ended. The next one gets another file.
    pub(crate) fn end(&mut self, replay: &Replay) {
        self.record(Job::Ended, replay);
    }

    pub(crate) fn crash(&mut self, replay: Replay) {
        self.waiting.push(Job::Crash(replay));
    }

    fn record(&mut self, job: fn(Replay) -> Job, replay: &Replay) {
        if self.is_recording {
            self.waiting.pop_if(|last| matches!(last, Job::Checkpoint(_)));
            self.waiting.push(job(replay.clone()));
        }
    }

    /// Starts writing what is waiting, unless the disk is busy, and returns what has failed since the last call.
    pub(crate) fn update(&mut self) -> Vec<HostError> {
        let Some(writer) = self.writer.idle() else { return Vec::new() };
        let errors = std::mem::take(&mut writer.errors);
        self.start_writing();
        errors
    }

    /// Writes all that is waiting, and returns what has failed.
    pub(crate) fn flush(&mut self) -> Vec<HostError> {
        self.start_writing();
        std::mem::take(&mut self.writer.wait().errors)
    }

    pub(crate) fn wait(&mut self) {
        self.writer.wait();
    }

    /// Whether a recording was asked for, and no game has been written to it. It waits for the disk.
    pub(crate) fn is_unused(&mut self) -> bool {
        self.is_recording && !self.writer.wait().first_is_taken
    }

    fn start_writing(&mut self) {
        if !self.waiting.is_empty() {
            let jobs = std::mem::take(&mut self.waiting);
            self.writer.start(|writer| {
                for job in jobs {
                    writer.run(job);
                }
            });
        }
    }
}

impl Writer {
    fn run(&mut self, job: Job) {
        match job {
            Job::Checkpoint(replay) => {
                // What fails here is tried again, and reported, when the game ends.
                if let Some(path) = self.current_file().filter(|path| !self.disk.is_stream(path)) {
                    _ = self.write(&path, &replay);
                }
            }
            Job::Ended(replay) => {
                if let Some(path) = self.current_file()
                    && let Err(cause) = self.write(&path, &replay)
                {
                    self.errors.push(HostError::Record { path, cause });
                }
                self.current = None;
            }
            Job::Crash(replay) => {
                let Some(folder) = &self.crashes else { return };
                let path = unused_path(&*self.disk, &folder.join("crash.replay"));
                match self.write(&path, &replay) {
                    Ok(()) => log::error!("to see this happen again, run:\n  {} --replay {path:?}", self.command),
                    Err(cause) => log::error!("{}", HostError::Record { path, cause }),
                }
            }
        }
    }

    fn current_file(&mut self) -> Option<PathBuf> {
        let first = self.first.as_ref()?;
        if self.current.is_none() {
            self.current = Some(if self.first_is_taken { unused_path(&*self.disk, first) } else { first.clone() });
            self.first_is_taken = true;
        }
        self.current.clone()
    }

    fn write(&self, path: &Path, replay: &Replay) -> io::Result<()> {
        self.disk.write(path, &replay.to_bytes().map_err(io::Error::other)?)
    }
}
