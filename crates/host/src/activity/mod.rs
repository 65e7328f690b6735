//! What a host is doing.

mod opening;
mod play;

use metagine_sim::Timeline;

pub(crate) use self::{
    opening::{Obstacle, new_run, other_rules},
    play::{Direction, Play},
};

pub(crate) enum Activity<G> {
    /// The cabinet's menus show, over the last game if that has just ended.
    Menus { last_game: Option<Box<Timeline<G>>> },
    /// A suspended game is being played again, up to where it was.
    Resuming(Box<Play<G>>),
    /// A game is ready, and its players are taking their seats. It begins a moment after the last one has.
    Joining { play: Box<Play<G>>, ticks_left: u32 },
    /// The game that this launch is for is under way, though it may be paused.
    Playing(Box<Play<G>>),
    /// The bot plays while the title is left alone.
    Demo(Box<Timeline<G>>),
    /// The replay of a high score plays.
    Watching(Box<Timeline<G>>),
}

impl<G> Activity<G> {
    pub(crate) const MENUS: Self = Self::Menus { last_game: None };

    /// The run that shows.
    pub(crate) fn timeline(&self) -> Option<&Timeline<G>> {
        match self {
            Self::Menus { last_game } => last_game.as_deref(),
            Self::Resuming(_) | Self::Joining { .. } => None,
            Self::Playing(play) => Some(&play.timeline),
            Self::Demo(timeline) | Self::Watching(timeline) => Some(timeline),
        }
    }

    /// The run that it holds, whether or not that shows.
    pub(crate) fn timeline_mut(&mut self) -> Option<&mut Timeline<G>> {
        match self {
            Self::Menus { last_game } => last_game.as_deref_mut(),
            Self::Resuming(play) | Self::Joining { play, .. } | Self::Playing(play) => Some(&mut play.timeline),
            Self::Demo(timeline) | Self::Watching(timeline) => Some(timeline),
        }
    }

    /// Takes what it holds, and leaves the menus in its place.
    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::MENUS)
    }
}
