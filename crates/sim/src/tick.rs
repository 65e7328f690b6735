use metagine_audio::Sounds;
use metagine_content::Assets;
use metagine_core::{Input, MOST_PLAYERS, Rect, Rng};
use metagine_draw::Cues;
use serde::Serialize;

/// What [`Game::update`](crate::Game::update) gets. The fields can be borrowed separately.
pub struct Tick<'a> {
    /// What the first player does.
    pub input: Input<'a>,
    /// What each player does.
    pub players: [Input<'a>; MOST_PLAYERS],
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
    pub(crate) saved: &'a mut Option<String>,
}

impl Tick<'_> {
    /// Keeps `value` for later games to [`load`](crate::Setup::load), in place of what was kept before. Only a game
    /// that a person plays writes it to disk.
    pub fn save(&mut self, value: &impl Serialize) {
        match ron::to_string(value) {
            Ok(text) => *self.saved = Some(text),
            Err(cause) => log::error!("the game's save data cannot be written as RON: {cause}"),
        }
    }
}
