use std::fmt::Display;

use metagine_audio::Sounds;
use metagine_content::Assets;
use metagine_core::{Input, MOST_PLAYERS, Rect, Rng};
use metagine_draw::Cues;
use serde::Serialize;

use crate::{MAIN_SAVE, SaveError, Saves};

/// What [`Game::update`](crate::Game::update) gets. The fields can be borrowed separately.
pub struct Tick<'a> {
    /// What the first player does.
    pub input: Input<'a>,
    /// What the player in each of the game's [seats](crate::Game::PLAYERS) does. An empty seat does nothing.
    pub players: &'a [Input<'a>],
    /// The game's sprites and data.
    pub assets: &'a Assets,
    /// The run's random numbers.
    pub rng: &'a mut Rng,
    /// What is to be heard.
    pub sound: &'a mut Sounds,
    /// Particles, shake, flashes and rumble.
    pub effects: &'a mut Cues,
    /// The picture.
    pub screen: Rect,
    /// How many ticks this game has had before this one.
    pub count: u32,
    pub(crate) saves: &'a mut Saves,
    pub(crate) save_version: u32,
    pub(crate) outcome: &'a mut Outcome,
}

/// What a tick has to say to its host, besides sound and effects.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) failure: Option<String>,
    pub(crate) refused_save: Option<SaveError>,
    pub(crate) dismissed: [bool; MOST_PLAYERS],
}

impl Tick<'_> {
    /// Keeps `value` for later games to [`load`](crate::Setup::load). See [`save_as`](Self::save_as).
    pub fn save(&mut self, value: &impl Serialize) {
        self.save_as(MAIN_SAVE, value);
    }

    /// Keeps `value` for later games to [load](crate::Setup::load_from), in place of what had that name. Only a game
    /// that a person plays writes it to disk, and rewinding takes it back.
    ///
    /// One that passes the limits of [`Saves`] is refused: the player is told, and the earlier save is kept.
    pub fn save_as(&mut self, name: &str, value: &impl Serialize) {
        if let Err(refusal) = self.saves.write(name, self.save_version, value) {
            self.outcome.refused_save = Some(refusal);
        }
    }

    /// Erases the save of that name. That of [`save`](Self::save) is `"main"`.
    pub fn erase(&mut self, name: &str) {
        self.saves.set(name, None);
    }

    /// Ends the game after this tick, because it cannot go on. The player sees `cause` and keeps their score, and
    /// nothing that this tick saves is kept.
    pub fn fail(&mut self, cause: impl Display) {
        self.outcome.failure.get_or_insert_with(|| cause.to_string());
    }

    /// In a game with [`DROP_IN`](crate::Game::DROP_IN), frees a player's seat. They drop out in a later tick, unless
    /// nobody else is playing.
    pub fn dismiss(&mut self, player: usize) {
        if let Some(dismissed) = self.outcome.dismissed.get_mut(player) {
            *dismissed = true;
        }
    }
}
