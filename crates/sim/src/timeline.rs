//! A run with its past: what records, rewinds, plays back and suspends.

use std::{ops::RangeInclusive, sync::Arc};

use metagine_content::Assets;
use metagine_core::{Inputs, TICK_RATE};

use crate::{
    Game, Header, Label, Replay, ReplayError, Run, Saves, Snapshot,
    history::History,
    replay::{Check, Tape},
};

const SECOND: u64 = TICK_RATE as u64;

/// A [`Run`] that is recorded as it goes.
pub struct Timeline<G> {
    run: Run<G>,
    /// Its tape may reach before its first tick, and after the present one.
    recording: Replay,
    /// What the run is held to, while it plays a replay.
    expected: Option<Expected>,
    history: Option<History<G>>,
}

/// How a replay went when it was recorded.
struct Expected {
    header: Header,
    checks: Vec<Check>,
    /// Whether the state has the layout that it had then, so that hashes can be compared as well as scores.
    same_layout: bool,
}

/// A moment of a [`Timeline`] to come back to, with the recording that led there.
pub struct Bookmark<G> {
    state: Snapshot<G>,
    recording: Replay,
}

impl<G: Game> Timeline<G> {
    /// Starts recording a new run. With `history` it can [`seek`](Self::seek) back over at least 30 seconds.
    pub fn new(run: Run<G>, game: Label, history: bool) -> Self {
        let header = Header {
            game,
            assets: run.assets().play_hash(),
            layout: Some(Snapshot::<G>::layout()),
            actions: Some(G::ACTIONS.iter().map(|action| action.name.into()).collect()),
            start: run.start().clone(),
            ..Header::default()
        };
        let recording = Replay { header, tape: Tape::new(G::PLAYERS, run.ticks()), ..Replay::default() };
        let history = history.then(|| History::new(run.snapshot()));
        let mut timeline = Self { run, recording, expected: None, history };
        if timeline.run.ticks() > 0 {
            timeline.start_over();
        }
        timeline
    }

    /// Gets ready to [`play_on`](Self::play_on) through a replay of the game `name`, and to verify it.
    ///
    /// # Errors
    /// When it is of another game, or cannot start.
    pub fn open(assets: Arc<Assets>, name: &str, replay: Replay, history: bool) -> Result<Self, ReplayError> {
        let header = &replay.header;
        if header.game.name != name {
            return Err(ReplayError::OtherGame(header.game.name.clone()));
        }
        let run = match &replay.origin {
            Some(bytes) => Run::resume(assets, header.start.clone(), replay.read_state(bytes)?),
            None => Run::new(assets, header.start.clone()).map_err(|cause| ReplayError::Start(cause.to_string()))?,
        };
        if run.ticks() != header.first {
            return Err(ReplayError::Damaged);
        }
        let mut timeline = Self::new(run, header.game.clone(), history);
        let renumbering = header.renumbering(G::ACTIONS);
        timeline.recording.tape = if replay.tape.seats() == G::PLAYERS && renumbering.changes_nothing() {
            replay.tape
        } else {
            replay.tape.adapted(G::PLAYERS, |bits| renumbering.apply(bits))
        };
        let same_layout = replay.header.layout == timeline.recording.header.layout;
        timeline.expected = Some(Expected { header: replay.header, checks: replay.checks, same_layout });
        Ok(timeline)
    }

    /// Takes up what [`suspend`](Self::suspend) gave, with history. Call [`play_on`](Self::play_on) until it is done:
    /// if the game has changed since, the run is played again from its start, and has to go as it did.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn resume(assets: Arc<Assets>, game: &Label, mut replay: Replay) -> Result<Self, ReplayError> {
        let last_state = replay.last_state.take().and_then(|bytes| replay.read_state::<G>(&bytes).ok());
        let header = &replay.header;
        let is_same_game = header.game == *game
            && header.assets == assets.play_hash()
            && header.actions.iter().flatten().eq(G::ACTIONS.iter().map(|action| action.name))
            && replay.tape.seats() == G::PLAYERS;
        match last_state.filter(|state| is_same_game && state.ticks == header.end) {
            Some(state) => {
                let history = Some(History::new(state.clone()));
                let run = Run::resume(assets, header.start.clone(), state);
                Ok(Self { run, recording: replay, expected: None, history })
            }
            None => {
                let mut timeline = Self::open(assets, &game.name, replay, true)?;
                timeline.recording.header.game = game.clone();
                Ok(timeline)
            }
        }
    }

    /// The run as it is now.
    pub fn run(&self) -> &Run<G> {
        &self.run
    }

    /// See [`Run::bot`].
    pub fn bot(&mut self) -> Inputs {
        self.run.bot()
    }

    /// What the recording says of itself.
    pub fn header(&self) -> &Header {
        &self.recording.header
    }

    /// The ticks that it can seek to.
    pub fn span(&self) -> RangeInclusive<u64> {
        let earliest = self.history.as_ref().map_or(self.run.ticks(), History::earliest);
        earliest..=self.recording.tape.end()
    }

    /// Runs one tick with new input. What was recorded from here on is forgotten.
    pub fn step(&mut self, inputs: Inputs) {
        if self.run.failure().is_some() {
            return;
        }
        let tick = self.run.ticks();
        self.expected = None;
        // Recorded beforehand too, so that the input of a tick that panics is not lost.
        self.recording.tape.set(tick, &inputs);
        self.run.step(inputs);
        self.run.drop_unread_input();
        self.recording.tape.set(tick, &self.run.inputs());
        self.after_tick();
    }

    /// Runs the next tick that was recorded, and says whether there was one. There is none after a failure.
    ///
    /// # Errors
    /// When a replay does not go as it did.
    pub fn play_on(&mut self) -> Result<bool, ReplayError> {
        let tick = self.run.ticks();
        if tick >= self.recording.tape.end() || self.run.failure().is_some() {
            return Ok(false);
        }
        self.run.step(self.recording.tape.get(tick));
        let check = self.after_tick();
        if self.expected.as_ref().is_some_and(|expected| !expected.is_met(&self.run, &self.recording, check)) {
            self.expected = None;
            return Err(ReplayError::Diverged(tick / SECOND + 1));
        }
        Ok(true)
    }

    /// Goes to a tick, or as near as its [`span`](Self::span) allows.
    pub fn seek(&mut self, tick: u64) {
        let tick = tick.clamp(*self.span().start(), *self.span().end());
        if let Some(history) = &mut self.history
            && tick < self.run.ticks()
        {
            history.forget_after(tick);
            self.run.restore(history.last_until(tick));
            if self.run.ticks() < self.recording.header.first {
                self.start_over();
            }
        }
        while self.run.ticks() < tick && self.run.failure().is_none() {
            // A replay that diverges here has said so when it was first played, or is not being watched.
            _ = self.play_on();
        }
    }

    /// The present moment.
    pub fn bookmark(&self) -> Bookmark<G> {
        Bookmark { state: self.run.snapshot(), recording: self.recording.clone() }
    }

    /// Goes to a moment of this timeline, as if nothing had happened since.
    pub fn go_to(&mut self, bookmark: &Bookmark<G>) {
        self.run.restore(&bookmark.state);
        self.recording.clone_from(&bookmark.recording);
        self.forget_history();
        if self.recording.header.assets != self.run.assets().play_hash() {
            self.start_over();
        }
    }

    /// Makes `saves` the ones that later ticks change. It cannot seek back past here.
    pub fn set_saves(&mut self, saves: Saves) {
        self.run.set_saves(saves);
        self.forget_history();
    }

    fn forget_history(&mut self) {
        if let Some(history) = &mut self.history {
            *history = History::new(self.run.snapshot());
        }
    }

    /// Uses other assets from the next tick on. If they affect play, it returns the recording so far, and starts
    /// another from here.
    pub fn set_assets(&mut self, assets: Arc<Assets>) -> Option<Replay> {
        let affects_play = assets.play_hash() != self.run.assets().play_hash();
        let ended = affects_play.then(|| self.replay());
        self.run.set_assets(assets);
        if affects_play {
            self.start_over();
        }
        ended
    }

    /// Makes the recording start here, and frees the input that it can no longer seek to.
    pub fn start_over(&mut self) {
        let earliest = *self.span().start();
        let recording = &mut self.recording;
        recording.header.first = self.run.ticks();
        recording.header.assets = self.run.assets().play_hash();
        let origin = self.run.snapshot().to_bytes().inspect_err(|cause| log::error!("{cause}"));
        recording.origin = origin.ok().map(Into::into);
        recording.tape.forget_before(earliest);
        recording.checks.clear();
        self.expected = None;
    }

    /// The recording up to the present tick.
    pub fn replay(&self) -> Replay {
        let mut replay = self.recorded(self.run.ticks());
        replay.header.score = self.run.game().status().score;
        replay.header.hash = self.run.hash().ok();
        replay
    }

    /// The recording with the present state, for [`resume`](Self::resume).
    pub fn suspend(&self) -> Replay {
        // A state that cannot be saved is reached by playing the run again.
        Replay { last_state: self.run.snapshot().to_bytes().ok().map(Into::into), ..self.replay() }
    }

    /// The recording with the tick that is under way, made without calling the game. It is for after a panic.
    pub fn unfinished_replay(&self) -> Replay {
        self.recorded(self.recording.tape.end().min(self.run.ticks() + 1))
    }

    /// A timeline of its own that can play the last `ticks` again, or as many as history holds.
    pub fn last_ticks(&self, ticks: u64) -> Self {
        let now = self.run.ticks();
        let state = match &self.history {
            Some(history) => history.last_until(now.saturating_sub(ticks)).clone(),
            None => self.run.snapshot(),
        };
        let run = Run::resume(self.run.assets().clone(), self.run.start().clone(), state);
        let mut timeline = Self::new(run, self.header().game.clone(), false);
        timeline.recording.tape = self.recording.tape.clone();
        timeline.recording.tape.end_at(now);
        timeline
    }

    fn recorded(&self, end: u64) -> Replay {
        let mut replay = self.recording.clone();
        replay.header = Header { end, score: 0, hash: None, ..replay.header };
        replay.checks.truncate(replay.checks_until(end));
        replay.tape.end_at(end);
        replay.tape.forget_before(replay.header.first);
        replay
    }

    /// Keeps what is due after a tick, and returns its check if it ends a second.
    fn after_tick(&mut self) -> Option<Check> {
        let tick = self.run.ticks();
        if let Some(history) = &mut self.history {
            history.keep(tick, || self.run.snapshot());
        }
        if !tick.is_multiple_of(SECOND) {
            return None;
        }
        let digest = self.run.digest().map_err(|cause| self.run.fail(cause.to_string())).ok()?;
        if let Some(history) = &mut self.history {
            history.set_state_size(digest.size);
        }
        let check = Check { hash: digest.hash as u32, score: self.run.game().status().score };
        self.recording.checks.truncate(self.recording.checks_until(tick) - 1);
        self.recording.checks.push(check);
        Some(check)
    }
}

impl Expected {
    /// Whether `run` is as it was after the same tick. `check` is the last of `recording`, if this tick has one.
    fn is_met<G: Game>(&self, run: &Run<G>, recording: &Replay, check: Option<Check>) -> bool {
        if let Some(check) = check
            && let Some(expected) = self.checks.get(recording.checks.len() - 1)
            && (check.score != expected.score || (self.same_layout && check.hash != expected.hash))
        {
            return false;
        }
        match self.header.hash {
            Some(hash) if run.ticks() == self.header.end => {
                run.game().status().score == self.header.score && (!self.same_layout || run.hash().ok() == Some(hash))
            }
            _ => true,
        }
    }
}
