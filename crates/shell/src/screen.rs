//! The screens of the cabinet, and what the host gives some of them to show.

use crate::Request;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    Title,
    Demo,
    /// Each player presses something to take a seat.
    Join,
    /// A suspended game is being played again, up to where it was.
    Resuming,
    Play,
    Pause,
    Initials,
    GameOver,
    Dialog,
    Scores,
    Watch,
    Options,
    Controls,
    /// The action of this number is waiting for a control.
    Listen(usize),
}

impl Screen {
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Join => "PRESS TO JOIN",
            Self::Resuming => "ONE MOMENT",
            Self::Pause => "PAUSED",
            Self::Scores => "SCORES",
            Self::Options => "OPTIONS",
            Self::Controls | Self::Listen(_) => "CONTROLS",
            Self::Demo => "DEMO",
            Self::Watch => "REPLAY",
            Self::Title | Self::Play | Self::GameOver | Self::Initials | Self::Dialog => "",
        }
    }
}

/// How a game ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ending {
    /// The game's [verdict](metagine_sim::Game::verdict).
    pub verdict: &'static str,
    /// Its score.
    pub score: u64,
    /// The place of that in its table, from 0. With one, the player is asked for their initials.
    pub place: Option<usize>,
    /// Whether the menu of a finished game follows, and not the title.
    pub offers_another: bool,
}

/// A message that waits for an answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialog {
    /// What it says.
    pub text: String,
    /// What the player can do about it besides going back, and the request that this makes.
    pub offer: Option<(&'static str, Request)>,
}
