//! What is kept for a player: settings, scores, saves and suspended games.
//!
//! A [`Profile`] has their one copy, which the game's thread reads and changes at once. Each change is also a job, and
//! a [`Store`] does the jobs on another thread. One that fails is tried again each second, and at the end.

mod files;
mod games;
mod job;
mod saves;
mod settings;
mod store;

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    sync::Arc,
    time::Duration,
};

use metagine_shell::{Scores, Settings};
use metagine_sim::{Load, Loads, Replay, Saved, Saves};

pub(crate) use self::job::{Score, Suspended};
use self::{
    job::{Backup, GameState, Job, Queue, SaveJob},
    store::{Contents, Store},
};
use crate::{Disk, Folders, worker::Worker};

/// The least time between two writes, so that a game may save in every tick.
const WRITE_GAP: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Profile {
    settings: Settings,
    /// The game's own tables, and those for changed rules.
    scores: [Scores; 2],
    saves: Saves,
    /// The saves of which a copy has to be kept before they are replaced.
    backups: BTreeMap<String, Backup>,
    suspended: Vec<Suspended>,
    /// The score that was last entered, which may yet get its initials.
    last_entered: Option<(Score, Option<Replay>)>,
    link: Link,
}

/// The way to the disk, and what is on its way there or back.
#[derive(Default)]
struct Link {
    /// There is none if nothing is to outlast the launch.
    store: Option<Worker<Store>>,
    jobs: Queue,
    next_write: Duration,
    refresh: Refresh,
    /// The id of a replay that has been asked for, and the replay once it has been read.
    wanted_replay: Option<u64>,
    replay: Option<io::Result<Replay>>,
    is_failing: bool,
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

impl Profile {
    /// Reads the player's files, and enters the scores of games that never ended.
    pub(crate) fn open(disk: Arc<dyn Disk>, folders: Folders, save_version: u32) -> Self {
        let mut store = Store::new(disk, folders, save_version);
        let mut profile = Self { settings: store.read_settings(), ..Self::default() };
        profile.take_contents(store.read_contents());
        let unfinished = store.read_unfinished();
        profile.link.store = Some(Worker::new(store));
        for score in unfinished {
            // An entry with its id may be the end of the same game, from a launch that could not remove the note.
            let entered = profile.scores(score.modded).table(&score.mode).iter().find(|it| it.id == score.entry.id);
            let entry = entered.filter(|entered| entered.score >= score.entry.score).unwrap_or(&score.entry).clone();
            profile.enter(Score { entry, ..score }, None);
        }
        profile.flush();
        profile
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn change_settings(&mut self, settings: Settings) {
        let before = std::mem::replace(&mut self.settings, settings);
        self.link.push_now(Job::Settings(before.into(), self.settings.clone().into()));
    }

    /// The settings, for a change that lasts only for this launch.
    pub(crate) fn override_settings(&mut self) -> &mut Settings {
        &mut self.settings
    }

    pub(crate) fn scores(&self, modded: bool) -> &Scores {
        &self.scores[usize::from(modded)]
    }

    pub(crate) fn saves(&self) -> &Saves {
        &self.saves
    }

    /// Replaces a save, or with `None` erases it.
    pub(crate) fn set_save(&mut self, name: &str, new: Option<Saved>) {
        let known = self.saves.get(name).cloned();
        let is_new_version = known.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| old.version < new.version);
        let backup = self.backups.remove(name).or(is_new_version.then_some(Backup::Old));
        self.saves.set(name, new.clone());
        self.link.push(Job::Save(SaveJob { name: name.into(), known, new, backup }));
    }

    /// Erases a save that the game cannot use, and keeps a copy.
    pub(crate) fn set_aside(&mut self, name: &str, cause: &str) {
        self.backups.insert(name.into(), Backup::Damaged(cause.into()));
        self.set_save(name, None);
    }

    /// Sees to it that nothing is lost of the saves that a new game has failed to load, or has loaded in part.
    pub(crate) fn protect(&mut self, loads: &Loads) {
        for (name, load) in loads {
            match load {
                Load::Failed(cause) => self.set_aside(name, cause),
                Load::Partial => _ = self.backups.insert(name.clone(), Backup::Old),
                Load::Whole => {}
            }
        }
    }

    /// The game that is waiting to be continued under these rules.
    pub(crate) fn suspended(&self, modded: bool) -> Option<&Suspended> {
        self.suspended.iter().find(|game| game.score.modded == modded)
    }

    pub(crate) fn suspend(&mut self, score: Score, replay: Replay) {
        let id = score.entry.id;
        self.suspended.retain(|game| game.score.entry.id != id);
        self.suspended.insert(0, Suspended { score: score.clone(), replay: Some(replay.clone()) });
        self.link.push_now(Job::Game(id, GameState::Suspended(score, replay).into()));
    }

    /// Keeps a game that is under way, so that the next launch enters its score if this one does not.
    pub(crate) fn note_unfinished(&mut self, score: Score, replay: Replay) {
        if self.place(&score).is_some() {
            self.link.push_now(Job::Game(score.entry.id, GameState::Unfinished(score, replay).into()));
        }
    }

    /// Enters the score of a game that has ended, if it has a place, and returns that.
    pub(crate) fn end_game(&mut self, score: Score, replay: Option<Replay>) -> Option<usize> {
        let place = self.place(&score);
        match place {
            Some(_) => self.enter(score, replay),
            None => self.forget_game(score.entry.id),
        }
        place
    }

    /// Keeps nothing of a game that has ended.
    pub(crate) fn forget_game(&mut self, id: u64) {
        self.suspended.retain(|game| game.score.entry.id != id);
        self.link.push_now(Job::Game(id, GameState::Unplaced.into()));
    }

    /// Gives the score that was last entered its initials.
    pub(crate) fn sign(&mut self, initials: String) {
        if let Some((mut score, replay)) = self.last_entered.take() {
            score.entry.initials = initials;
            self.enter(score, replay);
        }
    }

    fn place(&self, score: &Score) -> Option<usize> {
        self.scores(score.modded).place(&score.mode, score.entry.score)
    }

    fn enter(&mut self, score: Score, replay: Option<Replay>) {
        let id = score.entry.id;
        self.suspended.retain(|game| game.score.entry.id != id);
        self.scores[usize::from(score.modded)].enter(&score.mode, score.entry.clone());
        self.last_entered = Some((score.clone(), replay.clone()));
        self.link.push_now(Job::Game(id, GameState::Placed(score, replay).into()));
    }

    /// Starts reading the replay of a high score, for [`take_replay`](Self::take_replay).
    pub(crate) fn fetch_replay(&mut self, id: u64) {
        match &self.last_entered {
            Some((score, Some(replay))) if score.entry.id == id => self.link.replay = Some(Ok(replay.clone())),
            _ => self.link.wanted_replay = Some(id),
        }
    }

    pub(crate) fn take_replay(&mut self) -> Option<io::Result<Replay>> {
        self.link.replay.take()
    }

    /// Starts reading what other copies of the game have stored, or with `false` stops. It is not for while a game is
    /// under way, whose saves would then replace theirs unnoticed.
    pub(crate) fn refresh(&mut self, wanted: bool) {
        self.link.refresh = if wanted { Refresh::Wanted } else { Refresh::NotWanted };
    }

    /// Makes the next [`update`](Self::update) write what is waiting, however recent the last write.
    pub(crate) fn hurry(&mut self) {
        self.link.next_write = Duration::ZERO;
    }

    /// Picks up what the store has done, and gives it what is due. It never waits.
    pub(crate) fn update(&mut self, now: Duration) {
        if !self.collect() {
            return;
        }
        let link = &mut self.link;
        let has_jobs = !link.jobs.is_empty() || link.is_failing;
        let wants_reading = link.wanted_replay.is_some() || (link.refresh == Refresh::Wanted && !has_jobs);
        if wants_reading || (has_jobs && now >= link.next_write) {
            link.next_write = now + WRITE_GAP;
            link.start_work();
        }
    }

    /// Waits for the work that is under way.
    pub(crate) fn wait(&mut self) {
        if let Some(store) = &mut self.link.store {
            store.wait();
        }
        self.collect();
    }

    /// Writes all that is waiting, and waits for that. It says whether the disk now has everything.
    pub(crate) fn flush(&mut self) -> bool {
        self.wait();
        self.link.start_work();
        self.wait();
        !self.link.is_failing
    }

    /// Tells the player something about their files, unless they have heard it.
    pub(crate) fn tell(&mut self, notice: String) {
        if self.link.told.insert(notice.clone()) {
            log::warn!("{notice}");
            self.link.notices.push(notice);
        }
    }

    /// Takes what the player has yet to be told.
    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.link.notices)
    }

    /// Picks up the store's results, and says whether it is free for more work.
    fn collect(&mut self) -> bool {
        let link = &mut self.link;
        let Some(store) = link.store.as_mut().and_then(Worker::idle) else { return false };
        let notices = std::mem::take(&mut store.files.notices);
        if let (Some(cause), false) = (&store.failure, link.is_failing) {
            log::warn!("a file cannot be written: {cause}");
            link.notices.push(format!("Nothing can be saved just now ({cause}). Play goes on, and it is tried again"));
        }
        link.is_failing = store.failure.is_some();
        if store.replay.is_some() {
            link.replay = store.replay.take();
        }
        if let Some(contents) = store.contents.take()
            && link.refresh == Refresh::UnderWay
        {
            // What was read lacks any change that is still waiting, so then it is read again.
            let is_current = link.jobs.is_empty() && !link.is_failing;
            link.refresh = if is_current { Refresh::NotWanted } else { Refresh::Wanted };
            if is_current && !contents.is_partial {
                self.take_contents(contents);
            }
        }
        for notice in notices {
            self.tell(notice);
        }
        true
    }

    fn take_contents(&mut self, contents: Contents) {
        for (scores, read) in self.scores.iter_mut().zip(contents.scores) {
            if let Some(read) = read {
                *scores = read;
            }
        }
        self.saves = contents.saves;
        self.suspended = contents.suspended;
    }
}

impl Link {
    fn push(&mut self, job: Job) {
        if self.store.is_some() {
            self.jobs.push(job);
        }
    }

    /// Adds a job that does not wait for the next second.
    fn push_now(&mut self, job: Job) {
        self.push(job);
        self.next_write = Duration::ZERO;
    }

    fn start_work(&mut self) {
        let Some(store) = &mut self.store else { return };
        let jobs = self.jobs.take();
        let replay = self.wanted_replay.take();
        let refresh = self.refresh == Refresh::Wanted && jobs.is_empty() && !self.is_failing;
        if refresh {
            self.refresh = Refresh::UnderWay;
        }
        store.start(move |store| {
            store.write(jobs);
            if let Some(id) = replay {
                store.read_replay(id);
            }
            if refresh {
                store.contents = Some(store.read_contents());
            }
        });
    }
}
