//! One game of either mode.

use metagine::prelude::*;

use crate::{classic::Classic, mission::Mission};

pub(crate) const ACTIONS: &[Action] = &[Action::LEFT, Action::RIGHT, Action::FIRE];

choices! {
    enum Mode {
        Mission = "mission",
        Classic = "classic",
    }
}

choices! {
    /// The tuning files have an entry for each, in this order.
    pub(crate) enum Difficulty {
        Easy = "easy",
        Normal = "normal",
        Hard = "hard",
    }
}

/// A game in progress.
#[derive(Clone, Serialize, Deserialize)]
pub struct AbleInSpace(State);

#[derive(Clone, Serialize, Deserialize)]
enum State {
    Mission(Box<Mission>),
    Classic(Box<Classic>),
}

macro_rules! either {
    ($state:expr, $game:ident => $call:expr) => {
        match $state {
            State::Mission($game) => $call,
            State::Classic($game) => $call,
        }
    };
}

impl Game for AbleInSpace {
    const ACTIONS: &[Action] = ACTIONS;
    const MODES: &[&str] = Mode::NAMES;
    const DIFFICULTIES: &[&str] = Difficulty::NAMES;
    const PLAYERS: usize = 2;

    fn new(setup: &mut Setup) -> Result<Self> {
        Ok(Self(match setup.mode()? {
            Mode::Classic => State::Classic(Classic::new(setup)?.into()),
            Mode::Mission => State::Mission(Mission::new(setup)?.into()),
        }))
    }

    fn update(&mut self, tick: &mut Tick) {
        either!(&mut self.0, game => game.update(tick));
    }

    fn draw(&self, frame: &mut Frame) {
        either!(&self.0, game => game.draw(frame));
    }

    fn draw_debug(&self, frame: &mut Frame) {
        either!(&self.0, game => game.draw_debug(frame));
    }

    fn status(&self) -> Status {
        either!(&self.0, game => game.status())
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        either!(&self.0, game => game.facts())
    }

    fn bot(&self, bot: &mut Bot) {
        either!(&self.0, game => game.bot(bot));
    }
}
