use metagine_core::{Device, MOST_PLAYERS};

use crate::{Scores, Settings};

/// What the host has, and the shell shows.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    /// The player's settings.
    pub settings: &'a Settings,
    /// The high scores.
    pub scores: &'a Scores,
    /// The score of the suspended game, if there is one.
    pub suspended: Option<u64>,
    /// Who sits where.
    pub seats: [SeatView; MOST_PLAYERS],
}

/// One player's seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SeatView {
    /// It is not part of this game.
    #[default]
    Empty,
    /// It has a player who has yet to press something.
    Waiting,
    /// It has a player who holds this.
    Taken(Device),
}

impl<'a> View<'a> {
    /// A view with no suspended game, and nobody seated.
    pub fn new(settings: &'a Settings, scores: &'a Scores) -> Self {
        Self { settings, scores, suspended: None, seats: Default::default() }
    }

    /// Whether any player has a device.
    pub fn has_anybody_seated(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat, SeatView::Taken(_)))
    }

    /// The numbers of the players who are in the game.
    pub(crate) fn players(&self) -> Vec<usize> {
        (0..MOST_PLAYERS).filter(|&player| self.seats[player] != SeatView::Empty).collect()
    }
}
