//! A run with its past: what records, rewinds and plays back.

use std::{collections::VecDeque, ops::RangeInclusive, sync::Arc};

use metagine_content::Assets;
use metagine_core::{Inputs, TICK_RATE};

use crate::{Game, Header, Label, Replay, ReplayError, Run, Snapshot, SnapshotError};

const SECOND: u64 = TICK_RATE as u64;
/// How far back a timeline with history can go.
const REACH: u64 = 30 * SECOND;
/// The fewest ticks between two kept states. Those between are simulated again.
const CLOSEST: u64 = 30;
/// The bytes, as serialised, of all the kept states. Larger states are kept further apart.
const BUDGET: u64 = 32 << 20;

/// A [`Run`] that is recorded as it goes.
pub struct Timeline<G> {
    run: Run<G>,
    /// Its tape may reach before its first tick, and after the present one.
    recording: Replay,
    /// Whether the recording came from a file, so that it is checked and not written over.
    verifying: bool,
    /// The earlier states, oldest first, unless history is off.
    states: Option<VecDeque<Snapshot<G>>>,
    spacing: u64,
}

/// A moment of a [`Timeline`] to come back to, with the recording that led there.
pub struct Bookmark<G>(Snapshot<G>, Replay);

impl<G: Game> Timeline<G> {
    /// Starts recording a new run. With `history` it can [`seek`](Self::seek) back over at least 30 seconds.
    pub fn new(run: Run<G>, game: Label, history: bool) -> Self {
        let header = Header { game, assets: run.assets().play_hash(), start: run.start().clone(), ..Header::default() };
        let states = history.then(|| [run.snapshot()].into());
        let mut it =
            Self { run, recording: Replay { header, ..Replay::default() }, verifying: false, states, spacing: CLOSEST };
        if it.run.ticks() > 0 {
            it.start_over();
        }
        it
    }

    /// Gets ready to [`play_on`](Self::play_on) through a replay of the game `name`, and to verify it.
    ///
    /// # Errors
    /// When it is of another game, or cannot start.
    pub fn open(assets: Arc<Assets>, name: &str, replay: Replay, history: bool) -> Result<Self, ReplayError> {
        let Header { game, start, first, .. } = replay.header.clone();
        if game.name != name {
            return Err(ReplayError::OtherGame(game.name));
        }
        let run = match &replay.origin {
            None => Run::new(assets, start),
            Some(bytes) => {
                Snapshot::from_bytes(bytes).map(|state| Run::resume(assets, start, state)).map_err(Into::into)
            }
        };
        let run = run.map_err(|cause| ReplayError::Start(cause.to_string()))?;
        if run.ticks() != first {
            return Err(ReplayError::Damaged);
        }
        let states = history.then(|| [run.snapshot()].into());
        Ok(Self { run, recording: replay, verifying: true, states, spacing: CLOSEST })
    }

    /// The run as it is now.
    pub fn run(&self) -> &Run<G> {
        &self.run
    }

    /// See [`Run::bot`].
    pub fn bot(&mut self) -> Inputs {
        self.run.bot()
    }

    /// See [`Run::take_saved`].
    pub fn take_saved(&mut self) -> Option<crate::Saved> {
        self.run.take_saved()
    }

    /// What the recording says of itself.
    pub fn header(&self) -> &Header {
        &self.recording.header
    }

    /// The ticks that it can seek to.
    pub fn span(&self) -> RangeInclusive<u64> {
        let earliest = self.states.iter().flatten().next().map_or(self.run.ticks(), |state| state.ticks);
        earliest..=self.recording.tape.end
    }

    /// Runs one tick with new input. What was recorded from here on is forgotten.
    pub fn step(&mut self, inputs: Inputs) {
        let tick = self.run.ticks();
        self.verifying = false;
        // Noted beforehand too, so that the input of a tick that panics is not lost.
        self.recording.tape.set(tick, inputs);
        let seen = self.run.step(inputs);
        if seen != inputs {
            self.recording.tape.set(tick, seen);
        }
        self.note();
    }

    /// Runs the next tick that was recorded, and says whether there was one.
    ///
    /// # Errors
    /// When a replay does not go as it did.
    pub fn play_on(&mut self) -> Result<bool, ReplayError> {
        let (tick, end) = (self.run.ticks(), self.recording.tape.end);
        if tick >= end {
            return Ok(false);
        }
        self.run.step(self.recording.tape.get(tick));
        let wrong_at_end = || self.recording.header.hash.is_some_and(|hash| self.run.hash().ok() != Some(hash));
        if (self.verifying && tick + 1 == end && wrong_at_end()) | !self.note() {
            self.verifying = false;
            return Err(ReplayError::Diverged(tick / SECOND + 1));
        }
        Ok(true)
    }

    /// Goes to a tick, or as near as its [`span`](Self::span) allows.
    pub fn seek(&mut self, tick: u64) {
        let tick = tick.clamp(*self.span().start(), *self.span().end());
        if let Some(states) = self.states.as_mut().filter(|_| tick < self.run.ticks()) {
            while states.pop_back_if(|state| state.ticks > tick).is_some() {}
            states.back().into_iter().for_each(|state| self.run.restore(state));
            if self.run.ticks() < self.recording.header.first {
                self.start_over();
            }
        }
        while self.run.ticks() < tick {
            // A replay that diverges here has said so when it was first played, or is not being watched.
            _ = self.play_on();
        }
    }

    /// The present moment.
    pub fn bookmark(&self) -> Bookmark<G> {
        Bookmark(self.run.snapshot(), self.recording.clone())
    }

    /// Goes to a moment of this timeline, as if nothing had happened since.
    pub fn go_to(&mut self, Bookmark(state, recording): &Bookmark<G>) {
        self.run.restore(state);
        self.recording.clone_from(recording);
        self.states.iter_mut().for_each(|states| *states = [state.clone()].into());
        if recording.header.assets != self.run.assets().play_hash() {
            self.start_over();
        }
    }

    /// Uses other assets from the next tick on. If they affect play, it returns the recording so far, and starts
    /// another from here.
    pub fn set_assets(&mut self, assets: Arc<Assets>) -> Option<Replay> {
        let ended = (assets.play_hash() != self.run.assets().play_hash()).then(|| self.replay());
        self.run.set_assets(assets);
        ended.inspect(|_| self.start_over())
    }

    /// Makes the recording start here, and frees the input that it can no longer seek to.
    pub fn start_over(&mut self) {
        let (first, earliest) = (self.run.ticks(), *self.span().start());
        let recording = &mut self.recording;
        (recording.header.first, recording.header.assets) = (first, self.run.assets().play_hash());
        recording.origin = self.run.snapshot().to_bytes().inspect_err(unsaved).ok();
        recording.tape = recording.tape.part(earliest, recording.tape.end.max(first));
        (recording.hashes, self.verifying) = (Vec::new(), false);
    }

    /// The recording up to the present tick.
    pub fn replay(&self) -> Replay {
        let mut replay = self.recorded(self.run.ticks());
        (replay.header.score, replay.header.hash) = (self.run.game().status().score, self.run.hash().ok());
        replay
    }

    /// The recording with the tick that is under way, made without calling the game. It is for after a panic.
    pub fn unfinished_replay(&self) -> Replay {
        self.recorded(self.recording.tape.end.min(self.run.ticks() + 1))
    }

    /// A timeline of its own that can play the last `ticks` again, or as many as history holds.
    pub fn encore(&self, ticks: u64) -> Self {
        let (now, states) = (self.run.ticks(), self.states.iter().flatten());
        let state = states.clone().rfind(|state| state.ticks + ticks <= now).or(states.into_iter().next());
        let run = Run::resume(
            self.run.assets().clone(),
            self.run.start().clone(),
            state.cloned().unwrap_or_else(|| self.run.snapshot()),
        );
        let mut encore = Self::new(run, self.header().game.clone(), false);
        encore.recording.tape = self.recording.tape.part(encore.run.ticks(), now);
        encore
    }

    fn recorded(&self, end: u64) -> Replay {
        let Replay { header, origin, tape, hashes } = &self.recording;
        let hashes = hashes.iter().copied().take((end / SECOND - header.first / SECOND) as usize).collect();
        let header = Header { end, score: 0, hash: None, ..header.clone() };
        Replay { tape: tape.part(header.first, end), header, origin: origin.clone(), hashes }
    }

    /// Keeps what is due after a tick. It is false when a replay's hash does not match.
    fn note(&mut self) -> bool {
        let tick = self.run.ticks();
        if let Some(states) =
            self.states.as_mut().filter(|it| it.back().is_none_or(|last| last.ticks + self.spacing <= tick))
        {
            while states.get(1).is_some_and(|second| second.ticks + REACH <= tick) {
                states.pop_front();
            }
            states.push_back(self.run.snapshot());
        }
        if !tick.is_multiple_of(SECOND) {
            return true;
        }
        let (hash, bytes) = self.run.weigh().unwrap_or_default();
        self.spacing = (bytes as u64 * REACH / BUDGET).clamp(CLOSEST, REACH);
        let (hashes, at) =
            (&mut self.recording.hashes, (tick / SECOND - self.recording.header.first / SECOND - 1) as usize);
        if self.verifying {
            return hashes.get(at).is_none_or(|&recorded| recorded == hash as u32);
        }
        hashes.truncate(at);
        hashes.push(hash as u32);
        true
    }
}

fn unsaved(cause: &SnapshotError) {
    log::error!("{cause}");
}
