use std::cell::Cell;

use serde::{Deserialize, Serialize};

use crate::{Actions, MOST_PLAYERS, Name, Vec2, vec2};

/// One player's input in one tick: a bit for each action, in the order of the game's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons {
    /// Down at some moment of this tick, so that the shortest tap counts.
    pub held: u64,
    /// Went down in this tick.
    pub pressed: u64,
}

impl Buttons {
    /// The next tick's input when exactly `held` is down.
    pub fn then(self, held: u64) -> Self {
        Self { held, pressed: held & !self.held }
    }
}

/// The input that is not on or off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analog {
    /// Each player's stick, up to [`STICK_STEPS`](Self::STICK_STEPS) each way.
    pub sticks: [[i8; 2]; MOST_PLAYERS],
    /// The pixel of the game's picture that the mouse is on.
    pub mouse: [i16; 2],
}

impl Analog {
    /// The steps from the middle of a stick to its rim: fine enough to feel smooth, and coarse enough that a resting
    /// thumb adds nothing to a replay.
    pub const STICK_STEPS: f32 = 12.0;
}

/// All input of one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    /// Each player's actions.
    pub players: [Buttons; MOST_PLAYERS],
    /// The sticks and the mouse.
    pub analog: Analog,
}

/// The first player's buttons, and nothing else.
impl From<Buttons> for Inputs {
    fn from(buttons: Buttons) -> Self {
        Self { players: [buttons, Buttons::default()], analog: Analog::default() }
    }
}

/// What one player does in this tick, by the names of the game's actions.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    actions: &'a Actions,
    player: usize,
    now: Buttons,
    held_before: u64,
    analog: &'a Analog,
    seen: &'a Cell<Analog>,
}

impl<'a> Input<'a> {
    /// Each player's input in the tick that has `now`, after one that had `before`. A stick or the mouse is copied to
    /// `seen` when it is read, so that a replay can leave out what the game never looks at.
    #[inline]
    pub fn each(
        actions: &'a Actions,
        now: &'a Inputs,
        before: &Inputs,
        seen: &'a Cell<Analog>,
    ) -> [Self; MOST_PLAYERS] {
        std::array::from_fn(|player| {
            let held_before = before.players[player].held;
            Self { actions, player, now: now.players[player], held_before, analog: &now.analog, seen }
        })
    }

    /// Whether the action is down.
    #[inline]
    pub fn held(&self, action: impl Into<Name>) -> bool {
        self.now.held & self.actions.bit(action) != 0
    }

    /// Whether the action went down in this tick.
    #[inline]
    pub fn pressed(&self, action: impl Into<Name>) -> bool {
        self.now.pressed & self.actions.bit(action) != 0
    }

    /// Whether the action was down in the last tick and is not in this one.
    #[inline]
    pub fn released(&self, action: impl Into<Name>) -> bool {
        self.held_before & !self.now.held & self.actions.bit(action) != 0
    }

    /// -1, 0 or 1, from two opposite actions.
    #[inline]
    pub fn axis(&self, less: impl Into<Name>, more: impl Into<Name>) -> f32 {
        f32::from(self.held(more)) - f32::from(self.held(less))
    }

    /// Where the player steers, up to 1 long: the gamepad's stick while it is tilted, and otherwise whichever of the
    /// actions `left`, `right`, `up` and `down` the game has.
    pub fn stick(&self) -> Vec2 {
        let (mut seen, tilt) = (self.seen.get(), self.analog.sticks[self.player]);
        seen.sticks[self.player] = tilt;
        self.seen.set(seen);
        if tilt != [0, 0] {
            return (Vec2::from(tilt.map(f32::from)) / Analog::STICK_STEPS).clamp_length_max(1.0);
        }
        let held = |action: &str| f32::from(self.now.held & self.actions.bit_if_any(action) != 0);
        vec2(held("right") - held("left"), held("down") - held("up")).normalize_or_zero()
    }

    /// The pixel of the game's picture that the mouse is on or nearest to.
    pub fn mouse(&self) -> Vec2 {
        self.seen.set(Analog { mouse: self.analog.mouse, ..self.seen.get() });
        self.analog.mouse.map(f32::from).into()
    }
}
