//! The files of the games that people have played: high scores, their replays, and games that have not ended.

use std::{
    io,
    path::{Path, PathBuf},
};

use metagine_shell::Scores;
use metagine_sim::{Replay, ReplayError};

use super::{
    files::{Files, Versioned},
    job::{GameJob, GameState, Score, Suspended},
};

const VERSION: u32 = 1;
const UNFINISHED: &str = "unfinished.ron";
const SUSPENDED: &str = "suspended";

/// The files in one data folder, which is locked.
pub(super) struct Games<'a> {
    pub(super) files: &'a mut Files,
    pub(super) data: &'a Path,
}

impl Games<'_> {
    /// The game's own tables, or those for changed rules. There are none if the file is from a newer version.
    pub(super) fn scores(&mut self, modded: bool) -> io::Result<Option<Scores>> {
        Ok(self.files.read(&self.scores_path(modded), VERSION)?.or_default())
    }

    pub(super) fn unfinished(&mut self) -> io::Result<Option<Vec<Score>>> {
        Ok(self.files.read(&self.data.join(UNFINISHED), VERSION)?.or_default())
    }

    pub(super) fn replay(&self, id: u64) -> io::Result<Replay> {
        let bytes = self.files.read_bytes(&self.replay_path(id), Replay::MOST_BYTES)?;
        let bytes = bytes.ok_or_else(|| io::Error::other("its replay is not there"))?;
        Replay::from_bytes(&bytes).map_err(io::Error::other)
    }

    /// The games that are waiting to be continued, the longest first.
    pub(super) fn suspended(&mut self) -> io::Result<Vec<Suspended>> {
        let folder = self.data.join(SUSPENDED);
        let mut games = Vec::new();
        for name in self.files.disk.list(&folder)?.iter().filter(|name| name.ends_with(".game")) {
            match self.read_suspended(&folder.join(name)) {
                Ok(game) => games.extend(game),
                Err(cause) => self.files.tell_unreadable(&cause),
            }
        }
        games.sort_by_key(|game| std::cmp::Reverse(game.replay.as_ref().map(|replay| replay.header.end)));
        Ok(games)
    }

    pub(super) fn keep(&mut self, job: &GameJob) -> io::Result<()> {
        if job.keeps_copy && self.files.disk.exists(&self.suspended_path(job.id)) {
            self.files.back_up(&self.suspended_path(job.id), "old")?;
        }
        self.keep_state(job.id, &job.state)?;
        job.old_ids.iter().try_for_each(|&id| self.files.disk.remove(&self.suspended_path(id)))
    }

    fn keep_state(&mut self, id: u64, state: &GameState) -> io::Result<()> {
        match state {
            GameState::Unfinished(score, replay) => {
                let replay_written = self.write_replay(id, replay);
                self.note_unfinished(id, Some(score)).and(replay_written)
            }
            GameState::Suspended(score, replay) => {
                // The score has a line of its own, so that it can be read whatever becomes of the replay.
                let line = ron::to_string(&Versioned { version: VERSION, data: score }).map_err(io::Error::other)?;
                let path = self.suspended_path(id);
                match self.pack(replay) {
                    // An earlier moment that can be continued is worth more than the present score.
                    None if self.files.disk.exists(&path) => Ok(()),
                    packed => {
                        self.files.write_bytes(&path, &[line.as_bytes(), b"\n", &packed.unwrap_or_default()].concat())
                    }
                }
            }
            GameState::Placed(score, _) if self.has_better(score)? => self.close(id),
            GameState::Placed(score, replay) => {
                // The replay goes first, so that an entry has one. But a disk with room for only the score gets that.
                let replay_written = replay.as_ref().map_or(Ok(()), |replay| self.write_replay(id, replay));
                self.enter(score).and(replay_written)
            }
            GameState::Unplaced => {
                if self.note_unfinished(id, None)? {
                    self.files.disk.remove(&self.replay_path(id))?;
                }
                self.files.disk.remove(&self.suspended_path(id))
            }
        }
    }

    fn enter(&mut self, score: &Score) -> io::Result<()> {
        let Some(mut scores) = self.scores(score.modded)? else { return Ok(()) };
        let dropped = scores.enter(&score.mode, score.entry.clone());
        self.files.write(&self.scores_path(score.modded), VERSION, &scores)?;
        if let Some(dropped) = dropped {
            self.files.disk.remove(&self.replay_path(dropped.id))?;
        }
        self.close(score.entry.id)
    }

    /// Whether the same game is in the table with more points: another copy has played it on, and has ended it.
    fn has_better(&mut self, score: &Score) -> io::Result<bool> {
        let scores = self.scores(score.modded)?.unwrap_or_default();
        Ok(scores.table(&score.mode).iter().any(|entry| entry.id == score.entry.id && entry.score > score.entry.score))
    }

    /// Removes what says that a game has not ended.
    fn close(&mut self, id: u64) -> io::Result<()> {
        self.files.disk.remove(&self.suspended_path(id))?;
        self.note_unfinished(id, None).map(drop)
    }

    /// Replaces the note of a game that is under way, and says whether there was one.
    fn note_unfinished(&mut self, id: u64, score: Option<&Score>) -> io::Result<bool> {
        let Some(mut notes) = self.unfinished()? else { return Ok(false) };
        let was_noted = notes.iter().any(|note| note.entry.id == id);
        if was_noted || score.is_some() {
            notes.retain(|note| note.entry.id != id);
            notes.extend(score.cloned());
            self.files.write(&self.data.join(UNFINISHED), VERSION, notes)?;
        }
        Ok(was_noted)
    }

    fn read_suspended(&mut self, path: &Path) -> io::Result<Option<Suspended>> {
        let Some(bytes) = self.files.read_bytes(path, Replay::MOST_BYTES + 4096)? else { return Ok(None) };
        let mut parts = bytes.splitn(2, |byte| *byte == b'\n');
        let line = String::from_utf8_lossy(parts.next().unwrap_or_default());
        if self.files.is_newer(path, &line, VERSION) {
            return Ok(None);
        }
        let score = match ron::from_str::<Versioned<Score>>(&line) {
            Ok(file) => file.data,
            Err(cause) => return self.files.set_aside(path, cause.code).map(|()| None),
        };
        match Replay::from_bytes(parts.next().unwrap_or_default()) {
            Err(ReplayError::Newer(_)) => {
                self.files.tell_newer(path);
                Ok(None)
            }
            replay => Ok(Some(Suspended { score, replay: replay.ok() })),
        }
    }

    fn write_replay(&mut self, id: u64, replay: &Replay) -> io::Result<()> {
        self.pack(replay).map_or(Ok(()), |bytes| self.files.write_bytes(&self.replay_path(id), &bytes))
    }

    /// Trying again would not help a replay that cannot be packed, so the player is told and the job goes on.
    fn pack(&mut self, replay: &Replay) -> Option<Vec<u8>> {
        replay.to_bytes().map_err(|cause| self.files.notices.push(format!("The replay cannot be kept: {cause}"))).ok()
    }

    fn scores_path(&self, modded: bool) -> PathBuf {
        self.data.join(if modded { "scores-modded.ron" } else { "scores.ron" })
    }

    fn replay_path(&self, id: u64) -> PathBuf {
        self.data.join("replays").join(format!("{id:016x}.replay"))
    }

    fn suspended_path(&self, id: u64) -> PathBuf {
        self.data.join(SUSPENDED).join(format!("{id:016x}.game"))
    }
}
