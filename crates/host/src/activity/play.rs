//! A game under way.

use metagine_core::{Reads, TICK_RATE};
use metagine_shell::Entry;
use metagine_sim::{Bookmark, Game, ReplayError, Saves, Timeline};

use crate::{
    presenter::Presenter,
    profile::{Profile, Score},
    seats::Seats,
    source::Source,
};

/// The ticks that rewinding goes back in each tick.
const REWIND_SPEED: u64 = 2;
const MOMENT: u64 = 5 * TICK_RATE as u64;
const HOUR: u64 = 3600 * TICK_RATE as u64;

pub(crate) struct Play<G> {
    pub(crate) timeline: Timeline<G>,
    pub(crate) source: Source,
    /// What names it among the scores.
    pub(crate) id: u64,
    /// Whether it has had changed rules at any time.
    pub(crate) modded: bool,
    pub(crate) direction: Direction,
    /// The tick at which it was last kept in case the program is killed.
    pub(crate) checkpoint: u64,
    /// The tick at which this launch took it up.
    first_tick: u64,
    bookmark: Option<Bookmark<G>>,
    /// The run's saves when the profile last got them.
    kept_saves: Saves,
}

/// Which way a game goes in each tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Rewinding,
    /// Forward on the recorded input, for as far as there is any.
    Retracing,
}

impl<G: Game> Play<G> {
    pub(crate) fn new(timeline: Timeline<G>, source: Source, id: u64, modded: bool) -> Self {
        Self {
            checkpoint: timeline.run().ticks(),
            first_tick: timeline.run().ticks(),
            kept_saves: timeline.run().saves().clone(),
            timeline,
            source,
            id,
            modded,
            direction: Direction::Forward,
            bookmark: None,
        }
    }

    /// Gets ready to go on from here. The profile's saves become the ones that the game changes.
    pub(crate) fn make_ready(&mut self, profile: &Profile) {
        self.first_tick = self.timeline.run().ticks();
        self.kept_saves = profile.saves().clone();
        self.timeline.set_saves(profile.saves().clone());
    }

    /// Goes one tick on or back, and says whether there was input for that.
    pub(crate) fn advance(&mut self, seats: &mut Seats, presenter: &mut Presenter) -> Result<bool, ReplayError> {
        let now = self.timeline.run().ticks();
        if self.direction == Direction::Retracing && now >= *self.timeline.span().end() {
            self.direction = Direction::Forward;
        }
        if self.direction != Direction::Forward {
            seats.discard();
        }
        match self.direction {
            Direction::Forward => self.source.step(&mut self.timeline, seats),
            Direction::Retracing => Source::Tape.step(&mut self.timeline, seats),
            Direction::Rewinding => {
                self.timeline.seek(now.saturating_sub(REWIND_SPEED));
                self.after_going_back(seats, presenter);
                Ok(true)
            }
        }
    }

    /// Starts or stops rewinding, in a game that allows it.
    pub(crate) fn set_rewinding(&mut self, rewinding: bool) {
        if rewinding && G::REWIND && self.source.can_go_back() {
            self.direction = Direction::Rewinding;
        } else if self.direction == Direction::Rewinding {
            self.direction = Direction::Forward;
        }
    }

    pub(crate) fn has_save_states(&self) -> bool {
        G::SAVE_STATES && self.source.can_go_back()
    }

    pub(crate) fn save_state(&mut self, presenter: &mut Presenter) {
        self.bookmark = Some(self.timeline.bookmark());
        presenter.bookmark();
        presenter.tell("State saved");
    }

    pub(crate) fn load_state(&mut self, seats: &mut Seats, presenter: &mut Presenter) {
        let Some(bookmark) = &self.bookmark else { return presenter.tell("No state has been saved in this game") };
        self.timeline.go_to(bookmark);
        presenter.go_to_bookmark();
        self.after_going_back(seats, presenter);
        presenter.tell("State loaded");
    }

    fn after_going_back(&self, seats: &mut Seats, presenter: &mut Presenter) {
        presenter.jump_to(self.timeline.run().ticks());
        seats.take_back_dismissals(&self.timeline.run().inputs());
    }

    /// Whether it was suspended, and has gone on for only a moment since.
    pub(crate) fn was_just_resumed(&self) -> bool {
        self.first_tick > 0 && self.timeline.run().ticks() < self.first_tick + MOMENT
    }

    /// Gives the profile the saves of the ticks that stand. Going back to before a save brings back the one before.
    pub(crate) fn keep_saves(&mut self, profile: &mut Profile) {
        let saves = self.timeline.run().saves();
        for name in saves.changes_since(&self.kept_saves) {
            profile.set_save(name, saves.get(name).cloned());
        }
        self.kept_saves.clone_from(saves);
    }

    /// Starts the recording again each hour, for a bot that may play for weeks with nobody to read it.
    pub(crate) fn limit_recording(&mut self) {
        if self.timeline.run().ticks() >= self.timeline.header().first + HOUR {
            self.timeline.start_over();
        }
    }

    /// Whether the game looked at that kind of any player's input in its last tick.
    pub(crate) fn reads(&self, kind: impl Fn(Reads) -> bool) -> bool {
        self.timeline.run().input_state().reads().any(kind)
    }

    /// Its score as it stands.
    pub(crate) fn score(&self, initials: &str) -> Score {
        let run = self.timeline.run();
        // Only a game that began from a state can have a start that this version lacks.
        let (mode, difficulty) = match run.start().choices::<G>() {
            Ok(choices) => (choices.mode.into(), choices.difficulty.into()),
            Err(_) => {
                (run.start().mode.clone().unwrap_or_default(), run.start().difficulty.clone().unwrap_or_default())
            }
        };
        let players = run.inputs().iter().filter(|input| input.present).count().max(run.start().players);
        let entry =
            Entry { initials: initials.into(), score: run.game().status().score, difficulty, players, id: self.id };
        Score { modded: self.modded, mode, entry }
    }
}
