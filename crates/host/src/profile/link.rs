//! The way from a profile to its store, and what is on its way there or back.

use std::{collections::BTreeSet, io, time::Duration};

use metagine_sim::{Replay, Saves};

use super::{
    job::{GameJob, Job, Queue},
    store::{Contents, Store},
};
use crate::worker::Worker;

/// The least time between two writes, so that a game may save in every tick.
const WRITE_GAP: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Link {
    /// There is none if nothing is to outlast the launch.
    store: Option<Worker<Store>>,
    jobs: Queue,
    next_write: Duration,
    /// Whether the store has jobs that have failed.
    is_failing: bool,
    refresh: Refresh,
    /// The id of a replay that has been asked for, and the replay once it has been read.
    wanted_replay: Option<u64>,
    replay: Option<io::Result<Replay>>,
    /// What the player has yet to be told, and what they have been. Each thing is said once.
    notices: Vec<String>,
    told: BTreeSet<String>,
}

/// The reading of what other copies of the game have stored.
#[derive(Clone, Copy, Default, PartialEq)]
enum Refresh {
    #[default]
    NotWanted,
    Wanted,
    UnderWay,
}

impl Link {
    pub(super) fn new(store: Store) -> Self {
        Self { store: Some(Worker::new(store)), ..Self::default() }
    }

    pub(super) fn push(&mut self, job: Job) {
        if self.store.is_some() {
            self.jobs.push(job);
        }
    }

    /// Adds a job that does not wait for the next second.
    pub(super) fn push_now(&mut self, job: Job) {
        self.push(job);
        self.hurry();
    }

    pub(super) fn push_game(&mut self, job: GameJob) {
        self.push_now(Job::Game(job.into()));
    }

    /// Makes what is waiting due, however recent the last write.
    pub(crate) fn hurry(&mut self) {
        self.next_write = Duration::ZERO;
    }

    /// Whether a save is about to be written.
    pub(crate) fn has_saves_due(&mut self, now: Duration) -> bool {
        self.jobs.has_saves() && now >= self.next_write && self.is_idle()
    }

    pub(super) fn is_failing(&self) -> bool {
        self.is_failing
    }

    /// Starts reading what other copies of the game have stored.
    pub(crate) fn refresh(&mut self) {
        self.refresh = Refresh::Wanted;
    }

    /// Stops that, for a game that begins from the saves as they are. If it then replaces another copy's, that has to
    /// be noticed.
    pub(crate) fn stop_refresh(&mut self) {
        self.refresh = Refresh::NotWanted;
    }

    pub(super) fn fetch_replay(&mut self, id: u64) {
        self.wanted_replay = Some(id);
    }

    pub(super) fn set_replay(&mut self, replay: Replay) {
        self.replay = Some(Ok(replay));
    }

    /// The replay that was asked for, once it has been read.
    pub(crate) fn take_replay(&mut self) -> Option<io::Result<Replay>> {
        self.replay.take()
    }

    /// Tells the player something about their files, unless they have heard it.
    pub(crate) fn tell(&mut self, notice: String) {
        if self.told.insert(notice.clone()) {
            log::warn!("{notice}");
            self.notices.push(notice);
        }
    }

    /// Takes what the player has yet to be told.
    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Gives a store that is idle its next work, if any is due.
    pub(super) fn start_if_due(&mut self, now: Duration, saves: &Saves) {
        let wants_reading = self.wanted_replay.is_some() || self.can_refresh();
        let wants_writing = self.has_jobs() && now >= self.next_write;
        if wants_reading || wants_writing {
            self.next_write = now + WRITE_GAP;
            self.start(saves);
        }
    }

    /// Gives the store all the work that there is. `saves` stand in for those that cannot be read.
    pub(super) fn start(&mut self, saves: &Saves) {
        let known_saves = self.can_refresh().then(|| saves.clone());
        let Some(store) = &mut self.store else { return };
        if known_saves.is_some() {
            self.refresh = Refresh::UnderWay;
        }
        let jobs = self.jobs.take();
        let replay = self.wanted_replay.take();
        store.start(move |store| {
            store.write(jobs);
            if let Some(id) = replay {
                store.read_replay(id);
            }
            store.contents = known_saves.map(|saves| store.read_contents(saves));
        });
    }

    pub(super) fn wait(&mut self) {
        if let Some(store) = &mut self.store {
            store.wait();
        }
    }

    /// Picks up the results of the store's last work, if that is done. It returns what a refresh has found.
    pub(super) fn collect(&mut self) -> Option<Contents> {
        let store = self.store.as_mut()?.idle()?;
        if let Some(cause) = store.failure.as_ref().filter(|_| !self.is_failing) {
            log::warn!("a file cannot be written: {cause}");
            self.notices.push(format!("Nothing can be saved just now ({cause}). Play goes on, and it is tried again"));
        }
        self.is_failing = store.failure.is_some();
        if store.replay.is_some() {
            self.replay = store.replay.take();
        }
        let contents = store.contents.take().filter(|_| self.refresh == Refresh::UnderWay);
        for notice in std::mem::take(&mut store.files.notices) {
            self.tell(notice);
        }
        let contents = contents?;
        // What was read lacks any change that is still waiting, so then it is read again.
        self.refresh = if self.has_jobs() { Refresh::Wanted } else { Refresh::NotWanted };
        (!self.has_jobs()).then_some(contents)
    }

    fn has_jobs(&self) -> bool {
        !self.jobs.is_empty() || self.is_failing
    }

    fn can_refresh(&self) -> bool {
        self.refresh == Refresh::Wanted && !self.has_jobs()
    }

    pub(super) fn is_idle(&mut self) -> bool {
        self.store.as_mut().is_some_and(|store| store.idle().is_some())
    }
}
