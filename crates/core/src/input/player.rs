use serde::{Deserialize, Serialize};

use crate::{MOST_PLAYERS, Tilt};

/// All input of one tick, by player.
pub type Inputs = [PlayerInput; MOST_PLAYERS];

/// One player's input in one tick.
///
/// What happens once, such as a press or a turn of the wheel, is the difference between two ticks of it. So the same
/// value again means that the player does nothing new. Make each tick's value by changing the last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerInput {
    /// Whether somebody plays in this seat.
    pub present: bool,
    /// A bit for each action that is down at some moment of this tick, in the order of the game's list.
    pub held: u64,
    /// A bit for each action, which flips each time that it is pressed.
    pub presses: u64,
    /// The left stick and the right one.
    pub sticks: [Tilt; 2],
    /// How far the left trigger and the right one are pulled, up to [`TRIGGER_STEPS`](Self::TRIGGER_STEPS).
    pub triggers: [u8; 2],
    /// The pixel of the game's picture that the mouse or a finger is on.
    pub pointer: [i16; 2],
    /// Whether this player aims with the pointer.
    pub pointing: bool,
    /// The sum of all the mouse's motion. It wraps around.
    pub motion: [i16; 2],
    /// The sum of the notches that the wheel has turned up. It wraps around.
    pub wheel: i16,
    /// The last character that was typed.
    pub typed: char,
    /// How many have been typed. It wraps around.
    pub typed_count: u8,
}

impl PlayerInput {
    /// The steps of a trigger that is pulled all the way.
    pub const TRIGGER_STEPS: f32 = 64.0;

    /// Holds exactly these actions. Those that were up are pressed.
    pub fn hold(&mut self, actions: u64) {
        self.presses ^= actions & !self.held;
        self.held = actions;
    }

    /// Presses these actions, whether or not they were up.
    pub fn press(&mut self, actions: u64) {
        self.presses ^= actions;
    }

    /// The actions that were pressed since `before`, the tick before this one.
    #[inline]
    pub fn pressed_since(&self, before: &Self) -> u64 {
        self.presses ^ before.presses
    }

    /// Pulls a trigger, from 0 to 1.
    pub fn pull(&mut self, side: crate::Side, amount: f32) {
        self.triggers[side as usize] = (amount.clamp(0.0, 1.0) * Self::TRIGGER_STEPS).round() as u8;
    }

    /// Moves the mouse.
    pub fn add_motion(&mut self, [x, y]: [i16; 2]) {
        self.motion = [self.motion[0].wrapping_add(x), self.motion[1].wrapping_add(y)];
    }

    /// Turns the wheel up by some notches.
    pub fn turn_wheel(&mut self, notches: i16) {
        self.wheel = self.wheel.wrapping_add(notches);
    }

    /// Types a character. A tick has room for one.
    pub fn type_char(&mut self, letter: char) {
        self.typed = letter;
        self.typed_count = self.typed_count.wrapping_add(1);
    }

    /// The same input for a game that has its actions in another order: `renumber` turns old bits into new ones.
    #[must_use]
    pub fn renumbered(self, renumber: impl Fn(u64) -> u64) -> Self {
        Self { held: renumber(self.held), presses: renumber(self.presses), ..self }
    }
}
