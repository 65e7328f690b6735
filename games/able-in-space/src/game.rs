//! One game of either mode.

use metagine::prelude::*;

use crate::{classic::Classic, mission::Mission};

pub(crate) const ACTIONS: &[Action] = &[Action::LEFT, Action::RIGHT, Action::FIRE];
pub(crate) const DIFFICULTIES: &[&str] = &["easy", "normal", "hard"];

/// From 0 for easy.
pub(crate) fn difficulty(setup: &Setup) -> usize {
    DIFFICULTIES.iter().position(|it| *it == setup.difficulty).unwrap_or(1)
}

/// A game in progress.
#[derive(Clone, Serialize, Deserialize)]
pub struct AbleInSpace(Mode);

#[derive(Clone, Serialize, Deserialize)]
enum Mode {
    Mission(Box<Mission>),
    Classic(Box<Classic>),
}

macro_rules! either {
    ($mode:expr, $game:ident => $call:expr) => {
        match $mode {
            Mode::Mission($game) => $call,
            Mode::Classic($game) => $call,
        }
    };
}

impl Game for AbleInSpace {
    const ACTIONS: &[Action] = ACTIONS;
    const MODES: &[&str] = &["mission", "classic"];
    const DIFFICULTIES: &[&str] = DIFFICULTIES;
    const PLAYERS: usize = 2;

    fn new(setup: &mut Setup) -> Result<Self> {
        Ok(Self(match setup.mode {
            "classic" => Mode::Classic(Classic::new(setup)?.into()),
            _ => Mode::Mission(Mission::new(setup)?.into()),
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
