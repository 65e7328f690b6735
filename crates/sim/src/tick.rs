//! What a game is handed at its start and in each tick.

use metagine_audio::Sounds;
use metagine_content::Assets;
use metagine_core::{Input, Rect, Rng};
use metagine_draw::Cues;
use serde::{Deserialize, Serialize};

/// All that decides how a run begins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    /// The seed of the random numbers.
    pub seed: u64,
    /// One of the game's [modes](crate::Game::MODES), or else its first.
    pub mode: Option<String>,
    /// The player's best score in that mode so far.
    pub best_score: u64,
}

/// What [`Game::new`](crate::Game::new) gets.
#[non_exhaustive]
pub struct Setup<'a> {
    /// The game's sprites and data.
    pub assets: &'a Assets,
    /// The run's random numbers.
    pub rng: &'a mut Rng,
    /// The picture.
    pub screen: Rect,
    /// Which of the game's [modes](crate::Game::MODES) to play.
    pub mode: &'static str,
    /// The player's best score in that mode so far.
    pub best_score: u64,
}

/// What [`Game::update`](crate::Game::update) gets. The fields can be borrowed separately.
#[non_exhaustive]
pub struct Tick<'a> {
    /// What the player does.
    pub input: Input<'a>,
    /// The game's sprites and data.
    pub assets: &'a Assets,
    /// The run's random numbers.
    pub rng: &'a mut Rng,
    /// What is to be heard.
    pub sound: &'a mut Sounds,
    /// Particles, shake and flashes.
    pub effects: &'a mut Cues,
    /// The picture.
    pub screen: Rect,
    /// How many ticks this game has had before this one.
    pub count: u32,
}
