//! How a run begins, and what a game is handed then.

use std::cell::OnceCell;

use metagine_content::Assets;
use metagine_core::{Rect, Rng, Vec2};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Game, Result};

/// All that decides how a run begins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Start {
    /// The seed of the random numbers.
    pub seed: u64,
    /// One of the game's [modes](Game::MODES), or else its first.
    pub mode: Option<String>,
    /// One of the game's [difficulties](Game::DIFFICULTIES), or else the middle one.
    pub difficulty: Option<String>,
    /// How many play. 0 counts as 1.
    pub players: usize,
    /// The player's best score in that mode so far.
    pub best_score: u64,
    /// What the game last [saved](crate::Tick::save).
    pub saved: Option<Saved>,
}

/// A game's own save data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    /// The [`Game::SAVE_VERSION`] that wrote it.
    pub version: u32,
    /// The value, in RON.
    pub text: String,
}

/// What [`Game::new`] gets.
pub struct Setup<'a> {
    /// The game's sprites and data.
    pub assets: &'a Assets,
    /// The run's random numbers.
    pub rng: &'a mut Rng,
    /// The picture.
    pub screen: Rect,
    /// Which of the game's [modes](Game::MODES) to play.
    pub mode: &'static str,
    /// Which of its [difficulties](Game::DIFFICULTIES).
    pub difficulty: &'static str,
    /// How many play, from 1 to [`Game::PLAYERS`].
    pub players: usize,
    /// The player's best score in that mode so far.
    pub best_score: u64,
    saved: Option<&'a Saved>,
    unreadable: &'a OnceCell<String>,
}

impl Setup<'_> {
    /// The [`Game::SAVE_VERSION`] of the save data, if there is any. It says which type to [`load`](Self::load).
    pub fn saved_version(&self) -> Option<u32> {
        self.saved.map(|saved| saved.version)
    }

    /// What the game last [saved](crate::Tick::save). Data that is not a `T` is set aside, and the player is told.
    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        ron::from_str(&self.saved?.text).map_err(|cause| self.unreadable.set(cause.code.to_string())).ok()
    }
}

impl Start {
    /// The mode, the difficulty and the number of players that this means for a game.
    ///
    /// # Errors
    /// When the game does not have them.
    pub fn choices<G: Game>(&self) -> Result<(&'static str, &'static str, usize)> {
        let choose = |what, asked: &Option<String>, all: &[&'static str], usual: usize| {
            let found = asked.as_ref().map_or(all.get(usual), |asked| all.iter().find(|it| *it == asked));
            found
                .copied()
                .ok_or_else(|| format!("there is no {what} {:?} among {all:?}", asked.as_deref().unwrap_or_default()))
        };
        if self.players > G::PLAYERS {
            return Err(format!("{} cannot play this game; it is for {}", self.players, G::PLAYERS).into());
        }
        let difficulty = choose("difficulty", &self.difficulty, G::DIFFICULTIES, G::DIFFICULTIES.len() / 2)?;
        Ok((choose("mode", &self.mode, G::MODES, 0)?, difficulty, self.players.max(1)))
    }

    pub(crate) fn game<G: Game>(&self, assets: &Assets, rng: &mut Rng, unreadable: &OnceCell<String>) -> Result<G> {
        let ((mode, difficulty, players), saved) = (self.choices::<G>()?, self.saved.as_ref());
        let (screen, best_score) = (screen::<G>(), self.best_score);
        G::new(&mut Setup { assets, rng, screen, mode, difficulty, players, best_score, saved, unreadable })
    }
}

pub(crate) fn screen<G: Game>() -> Rect {
    Rect { min: Vec2::ZERO, max: G::SIZE.as_vec2() }
}
