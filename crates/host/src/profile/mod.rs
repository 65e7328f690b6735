//! What is kept for a player: settings, scores, saves and suspended games.
//!
//! A [`Profile`] has their one copy, which the game's thread reads and changes at once. Each change is also a job, and
//! its [`Link`] hands the jobs to a [`Store`] on another thread. One that fails is tried again each second, and at the
//! end.

mod files;
mod games;
mod job;
mod link;
mod saves;
mod settings;
mod store;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use metagine_shell::{Scores, Settings};
use metagine_sim::{Load, Loads, Replay, Saved, Saves};

pub(crate) use self::job::{Score, Suspended};
use self::{
    job::{Backup, GameJob, GameState, Job, SaveJob},
    link::Link,
    store::{Contents, Store},
};
use crate::{Disk, Folders};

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
    pub(crate) link: Link,
}

impl Profile {
    /// Reads the player's files, and enters the scores of games that never ended.
    pub(crate) fn open(disk: Arc<dyn Disk>, folders: Folders, save_version: u32) -> Self {
        let mut store = Store::new(disk, folders, save_version);
        let mut profile = Self { settings: store.read_settings(), ..Self::default() };
        profile.take_contents(store.read_contents(Saves::default()));
        let unfinished = store.read_unfinished();
        profile.link = Link::new(store);
        for score in unfinished {
            profile.enter_unfinished(score);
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
        let job = self.note_suspended(score, replay);
        self.link.push_game(job);
    }

    /// Gives a suspended game the id of `score`.
    pub(crate) fn move_suspended(&mut self, old_id: u64, score: Score, replay: Replay) {
        self.remove_suspended(old_id);
        let job = self.note_suspended(score, replay);
        self.link.push_game(GameJob { old_ids: vec![old_id], ..job });
    }

    /// Keeps a game that is under way, so that the next launch enters its score if this one does not.
    pub(crate) fn note_unfinished(&mut self, score: Score, replay: Replay) {
        if self.place(&score).is_some() {
            self.link.push_game(GameJob::new(score.entry.id, GameState::Unfinished(score, replay)));
        }
    }

    /// Enters the score of a game that has ended, if it has a place, and returns that.
    pub(crate) fn end_game(&mut self, score: Score, replay: Replay) -> Option<usize> {
        self.end(score, Some(replay), false)
    }

    /// The same for a game that was waiting. With `keeps_copy` its file is not lost, for a version that can use it.
    pub(crate) fn end_suspended(&mut self, game: Suspended, keeps_copy: bool) -> Option<usize> {
        self.end(game.score, game.replay.map(Replay::without_last_state), keeps_copy)
    }

    /// Keeps nothing of a game that has ended.
    pub(crate) fn forget_game(&mut self, id: u64) {
        self.remove_suspended(id);
        self.link.push_game(GameJob::new(id, GameState::Unplaced));
    }

    /// Gives the score that was last entered its initials.
    pub(crate) fn sign(&mut self, initials: String) {
        if let Some((mut score, replay)) = self.last_entered.take() {
            score.entry.initials = initials;
            let job = self.enter(score, replay);
            self.link.push_game(job);
        }
    }

    fn place(&self, score: &Score) -> Option<usize> {
        self.scores(score.modded).place(&score.mode, score.entry.score)
    }

    fn end(&mut self, score: Score, replay: Option<Replay>, keeps_copy: bool) -> Option<usize> {
        let id = score.entry.id;
        let place = self.place(&score);
        self.remove_suspended(id);
        let job = if place.is_some() { self.enter(score, replay) } else { GameJob::new(id, GameState::Unplaced) };
        self.link.push_game(GameJob { keeps_copy, ..job });
        place
    }

    fn enter(&mut self, score: Score, replay: Option<Replay>) -> GameJob {
        self.scores[usize::from(score.modded)].enter(&score.mode, score.entry.clone());
        self.last_entered = Some((score.clone(), replay.clone()));
        GameJob::new(score.entry.id, GameState::Placed(score, replay))
    }

    fn enter_unfinished(&mut self, mut score: Score) {
        // The game may have ended after all, in a launch that could not remove the note. Then that entry stays.
        let table = self.scores(score.modded).table(&score.mode);
        if let Some(ended) = table.iter().find(|entry| entry.id == score.entry.id && entry.score >= score.entry.score) {
            score.entry = ended.clone();
        }
        let job = self.enter(score, None);
        self.link.push_game(job);
    }

    fn note_suspended(&mut self, score: Score, replay: Replay) -> GameJob {
        self.remove_suspended(score.entry.id);
        self.suspended.insert(0, Suspended { score: score.clone(), replay: Some(replay.clone()) });
        GameJob::new(score.entry.id, GameState::Suspended(score, replay))
    }

    fn remove_suspended(&mut self, id: u64) {
        self.suspended.retain(|game| game.score.entry.id != id);
    }

    /// Starts reading the replay of a high score, for [`Link::take_replay`].
    pub(crate) fn fetch_replay(&mut self, id: u64) {
        match &self.last_entered {
            Some((score, Some(replay))) if score.entry.id == id => self.link.set_replay(replay.clone()),
            _ => self.link.fetch_replay(id),
        }
    }

    /// Picks up what the store has done, and gives it what is due. It never waits.
    pub(crate) fn update(&mut self, now: Duration) {
        if self.link.is_idle() {
            self.collect();
            self.link.start_if_due(now, &self.saves);
        }
    }

    /// Waits for the work that is under way.
    pub(crate) fn wait(&mut self) {
        self.link.wait();
        self.collect();
    }

    /// Writes all that is waiting, and waits for that. It says whether the disk now has everything.
    pub(crate) fn flush(&mut self) -> bool {
        self.link.stop_refresh();
        self.wait();
        self.link.start(&self.saves);
        self.wait();
        !self.link.is_failing()
    }

    fn collect(&mut self) {
        if let Some(contents) = self.link.collect() {
            self.take_contents(contents);
        }
    }

    fn take_contents(&mut self, contents: Contents) {
        for (scores, read) in self.scores.iter_mut().zip(contents.scores) {
            if let Some(read) = read {
                *scores = read;
            }
        }
        self.saves = contents.saves;
        if let Some(suspended) = contents.suspended {
            self.suspended = suspended;
        }
    }
}
