//! How a run begins.

use std::cell::RefCell;

use metagine_content::Assets;
use metagine_core::{Rect, Rng, Vec2};
use serde::{Deserialize, Serialize};

use crate::{Game, Loads, Result, Saves, Setup};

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
    /// What the game has [saved](crate::Tick::save). A replay keeps it in its packed part.
    #[serde(skip)]
    pub saves: Saves,
}

/// What a [`Start`] means for one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    /// The name of the mode.
    pub mode: &'static str,
    /// The name of the difficulty.
    pub difficulty: &'static str,
    /// How many play.
    pub players: usize,
}

impl Start {
    /// What this means for the game `G`.
    ///
    /// # Errors
    /// When the game has no such mode or difficulty, or is not for so many.
    pub fn choices<G: Game>(&self) -> Result<Choices> {
        if self.players > G::PLAYERS {
            return Err(format!("{} cannot play this game; it is for {}", self.players, G::PLAYERS).into());
        }
        Ok(Choices {
            mode: choose("mode", self.mode.as_deref(), G::MODES, 0)?,
            difficulty: choose("difficulty", self.difficulty.as_deref(), G::DIFFICULTIES, G::DIFFICULTIES.len() / 2)?,
            players: self.players.max(1),
        })
    }

    pub(crate) fn new_game<G: Game>(&self, assets: &Assets, rng: &mut Rng) -> Result<(G, Loads)> {
        let Choices { mode, difficulty, players } = self.choices::<G>()?;
        let loads = RefCell::default();
        let game = G::new(&mut Setup {
            assets,
            rng,
            screen: screen::<G>(),
            mode,
            difficulty,
            players,
            best_score: self.best_score,
            saves: &self.saves,
            loads: &loads,
        })?;
        Ok((game, loads.into_inner()))
    }
}

fn choose(what: &str, asked: Option<&str>, all: &[&'static str], default: usize) -> Result<&'static str> {
    let Some(asked) = asked else { return Ok(all[default]) };
    let found = all.iter().copied().find(|name| *name == asked);
    found.ok_or_else(|| format!("there is no {what} {asked:?} among {all:?}").into())
}

pub(crate) fn screen<G: Game>() -> Rect {
    Rect { min: Vec2::ZERO, max: G::SIZE.as_vec2() }
}
