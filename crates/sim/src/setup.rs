use std::cell::RefCell;

use metagine_content::Assets;
use metagine_core::{Rect, Rng};
use serde::de::DeserializeOwned;

use crate::{Choice, Loads, MAIN_SAVE, Result, Saves};

/// What [`Game::new`](crate::Game::new) gets.
pub struct Setup<'a> {
    /// The game's sprites and data.
    pub assets: &'a Assets,
    /// The run's random numbers.
    pub rng: &'a mut Rng,
    /// The picture.
    pub screen: Rect,
    /// The name of the [mode](crate::Game::MODES) to play.
    pub mode: &'static str,
    /// The name of the [difficulty](crate::Game::DIFFICULTIES).
    pub difficulty: &'static str,
    /// How many play at the start, from 1 to [`Game::PLAYERS`](crate::Game::PLAYERS).
    pub players: usize,
    /// The player's best score in that mode so far.
    pub best_score: u64,
    pub(crate) saves: &'a Saves,
    pub(crate) loads: &'a RefCell<Loads>,
}

impl Setup<'_> {
    /// The mode, as the enum that [`choices!`](crate::choices) has declared.
    ///
    /// # Errors
    /// When [`Game::MODES`](crate::Game::MODES) is not that enum's `NAMES`.
    pub fn mode<T: Choice>(&self) -> Result<T> {
        choice("mode", self.mode)
    }

    /// The difficulty, as the enum that [`choices!`](crate::choices) has declared.
    ///
    /// # Errors
    /// When [`Game::DIFFICULTIES`](crate::Game::DIFFICULTIES) is not that enum's `NAMES`.
    pub fn difficulty<T: Choice>(&self) -> Result<T> {
        choice("difficulty", self.difficulty)
    }

    /// What the game last [saved](crate::Tick::save). See [`load_from`](Self::load_from).
    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        self.load_from(MAIN_SAVE)
    }

    /// What the game last [saved under that name](crate::Tick::save_as), if it is a `T`.
    ///
    /// Try as many types as the save has had. If none fits, it is set aside, and the player is told. If it has fields
    /// that were not used, a copy is kept before it is replaced.
    pub fn load_from<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let (value, load) = self.saves.get(name)?.parse();
        let mut loads = self.loads.borrow_mut();
        if loads.get(name).is_none_or(|earlier| *earlier < load) {
            loads.insert(name.into(), load);
        }
        value
    }

    /// The [`SAVE_VERSION`](crate::Game::SAVE_VERSION) of what [`load`](Self::load) would read, if there is any.
    pub fn saved_version(&self) -> Option<u32> {
        self.saves.get(MAIN_SAVE).map(|saved| saved.version)
    }

    /// The name of each save, in order, with the [`SAVE_VERSION`](crate::Game::SAVE_VERSION) that wrote it.
    pub fn saves(&self) -> impl Iterator<Item = (&str, u32)> {
        self.saves.iter().map(|(name, saved)| (name, saved.version))
    }
}

fn choice<T: Choice>(what: &str, name: &str) -> Result<T> {
    T::named(name).ok_or_else(|| format!("the {what} {name:?} is not among {:?}", T::NAMES).into())
}
