use metagine_content::Assets;
use metagine_core::{Actions, Inputs, Name, PlayerInput, Rng, Side, Tilt, Vec2};

/// What [`Game::bot`](crate::Game::bot) plays with: all that a player has, and nothing more. Actions, sticks and
/// triggers are let go in each tick in which it does not set them.
pub struct Bot<'a> {
    /// The game's sprites and data.
    pub assets: &'a Assets,
    /// The bot's own random numbers, so that its choices leave the game's alone.
    pub rng: &'a mut Rng,
    /// Whom it plays for, from 0.
    pub player: usize,
    /// How many ticks this game has had, as in [`Tick::count`](crate::Tick::count).
    pub count: u32,
    pub(crate) actions: &'a Actions,
    pub(crate) held: u64,
    pub(crate) inputs: &'a mut Inputs,
}

impl Bot<'_> {
    /// Holds an action for this tick.
    pub fn hold(&mut self, action: impl Into<Name>) {
        self.held |= self.actions.bit(action);
    }

    /// Tilts the left stick, by up to 1. Past half way it also holds `left`, `right`, `up` or `down`, as a player's
    /// stick does.
    pub fn stick(&mut self, tilt: Vec2) {
        self.input().sticks[Side::Left as usize] = Tilt::new(tilt);
        for (action, reach) in Actions::MOVING.into_iter().zip([-tilt.x, tilt.x, -tilt.y, tilt.y]) {
            if reach > 0.5 {
                self.held |= self.actions.bit_if_any(action);
            }
        }
    }

    /// Tilts the right stick, by up to 1.
    pub fn right_stick(&mut self, tilt: Vec2) {
        let input = self.input();
        input.sticks[Side::Right as usize] = Tilt::new(tilt);
        input.pointing = false;
    }

    /// Pulls the left trigger, from 0 to 1.
    pub fn left_trigger(&mut self, amount: f32) {
        self.input().pull(Side::Left, amount);
    }

    /// Pulls the right trigger, from 0 to 1.
    pub fn right_trigger(&mut self, amount: f32) {
        self.input().pull(Side::Right, amount);
    }

    /// Puts the pointer on a pixel of the picture, where it stays.
    pub fn mouse(&mut self, at: Vec2) {
        let input = self.input();
        input.pointer = at.floor().to_array().map(|part| part as i16);
        input.pointing = true;
    }

    /// Moves the mouse by whole counts, for a game that reads its [`motion`](metagine_core::Input::motion).
    pub fn motion(&mut self, by: Vec2) {
        self.input().add_motion(by.round().to_array().map(|part| part as i16));
    }

    /// Turns the wheel up by some notches.
    pub fn wheel(&mut self, notches: i16) {
        self.input().turn_wheel(notches);
    }

    /// Types a character. A tick has room for one.
    pub fn type_char(&mut self, letter: char) {
        self.input().type_char(letter);
    }

    /// Seats another player, for whom the bot is asked from the next tick on.
    pub fn drop_in(&mut self, player: usize) {
        self.inputs[player].present = true;
    }

    /// Takes a player out of the game.
    pub fn drop_out(&mut self, player: usize) {
        self.inputs[player].present = false;
    }

    pub(crate) fn input(&mut self) -> &mut PlayerInput {
        &mut self.inputs[self.player]
    }
}
