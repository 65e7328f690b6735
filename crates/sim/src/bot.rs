use metagine_content::Assets;
use metagine_core::{Actions, Name, Rng};

/// What [`Game::bot`](crate::Game::bot) plays with: only a player's actions.
pub struct Bot<'a> {
    /// The game's sprites and data.
    pub assets: &'a Assets,
    /// The bot's own random numbers, so that its choices leave the game's alone.
    pub rng: &'a mut Rng,
    /// Whom it plays for, from 0.
    pub player: usize,
    pub(crate) actions: &'a Actions,
    pub(crate) held: u64,
}

impl Bot<'_> {
    /// Holds an action for this tick.
    pub fn hold(&mut self, action: impl Into<Name>) {
        self.held |= self.actions.bit(action);
    }
}
