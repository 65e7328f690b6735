//! What a game reads of its players.

use smallvec::SmallVec;

use super::{history::Step, state::Seat};
use crate::{Actions, Name, PlayerInput, Reads, Side, Tilt, Vec2, vec2};

/// What one player does in this tick, by the names of the game's actions.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub(crate) actions: &'a Actions,
    pub(crate) seat: &'a Seat,
}

impl Input<'_> {
    /// Whether the action is down.
    #[inline]
    pub fn held(&self, action: impl Into<Name>) -> bool {
        self.seat.now.held & self.actions.bit(action) != 0
    }

    /// Whether the action went down in this tick.
    #[inline]
    pub fn pressed(&self, action: impl Into<Name>) -> bool {
        self.seat.now.pressed_since(&self.seat.before) & self.actions.bit(action) != 0
    }

    /// Whether the action was down in the last tick and is not in this one.
    #[inline]
    pub fn released(&self, action: impl Into<Name>) -> bool {
        self.seat.before.held & !self.seat.now.held & self.actions.bit(action) != 0
    }

    /// -1, 0 or 1, from two opposite actions.
    #[inline]
    pub fn axis(&self, less: impl Into<Name>, more: impl Into<Name>) -> f32 {
        f32::from(self.held(more)) - f32::from(self.held(less))
    }

    /// Whether the action went down in the last `ticks` ticks, counting this one. The history holds a player's last 64
    /// presses and releases.
    pub fn pressed_within(&self, action: impl Into<Name>, ticks: u32) -> bool {
        self.seat.history.has_press(self.actions.bit(action), self.first_of(ticks))
    }

    /// Like [`pressed_within`](Self::pressed_within), but it uses the press up, so one press makes one jump:
    /// `if grounded && input.use_press("jump", 6)`.
    pub fn use_press(&self, action: impl Into<Name>, ticks: u32) -> bool {
        let action = self.actions.bit(action);
        let found = self.seat.history.has_press(action, self.first_of(ticks));
        self.seat.history.use_presses(action, self.first_of(ticks));
        found
    }

    /// Whether this tick completes `steps`, all made in order within `ticks`. Other input may come between them.
    /// One motion completes it once, however often its last button is then pressed.
    ///
    /// A step is an action, or several joined by `+`. One that names a direction needs the other directions up, so a
    /// quarter circle is `["down", "down+right", "right", "fire"]`, and a dash is `["right", "right"]`.
    pub fn sequence(&self, steps: &[&str], ticks: u32) -> bool {
        if !self.seat.history.changed_in(self.seat.tick) {
            return false;
        }
        let directions = self.actions.bits_if_any(Actions::MOVING);
        let step = |text: &&str| {
            let down = text.split('+').fold(0, |bits, name| bits | self.actions.bit(name.trim()));
            let up = if down & directions == 0 { 0 } else { directions & !down };
            Step { down, up }
        };
        let steps: SmallVec<Step, 16> = steps.iter().map(step).collect();
        self.seat.history.completes(&steps, ticks)
    }

    /// Where the player steers, up to 1 long: the left stick while it is tilted, and otherwise whichever of the
    /// actions `left`, `right`, `up` and `down` the game has.
    pub fn stick(&self) -> Vec2 {
        self.stick_or_actions(Side::Left, Actions::MOVING)
    }

    /// The right stick while it is tilted, and otherwise whichever of the actions `aim_left`, `aim_right`, `aim_up`
    /// and `aim_down` the game has. It is up to 1 long.
    pub fn right_stick(&self) -> Vec2 {
        self.stick_or_actions(Side::Right, Actions::AIMING)
    }

    /// The direction in which the player aims, 1 long: that of the [right stick](Self::right_stick), or else from the
    /// point `from` of the picture to their pointer. There is none while they use neither.
    pub fn aim(&self, from: Vec2) -> Option<Vec2> {
        let by_stick = self.right_stick().try_normalize();
        if by_stick.is_some() || !self.is_pointing() {
            return by_stick;
        }
        (self.mouse() - from).try_normalize()
    }

    /// How far the left trigger is pulled, from 0 to 1.
    pub fn left_trigger(&self) -> f32 {
        self.trigger(Side::Left)
    }

    /// How far the right trigger is pulled, from 0 to 1.
    pub fn right_trigger(&self) -> f32 {
        self.trigger(Side::Right)
    }

    /// The pointer: the pixel of the game's picture that the mouse or a finger is on, or nearest to.
    pub fn mouse(&self) -> Vec2 {
        self.note_read(|reads| reads.pointer = true);
        let [x, y] = self.seat.now.pointer;
        vec2(x.into(), y.into())
    }

    /// Whether the pointer is this player's, and they have used it since they last used a gamepad.
    pub fn is_pointing(&self) -> bool {
        self.note_read(|reads| reads.pointer = true);
        self.seat.now.pointing
    }

    /// How far the mouse has moved in this tick, in its own counts, or a finger in pixels. No edge of the screen stops
    /// it, as with a spinner or a trackball. While a game reads this and not the pointer, the mouse is captured.
    pub fn motion(&self) -> Vec2 {
        self.note_read(|reads| reads.motion = true);
        let moved = |axis: usize| self.seat.now.motion[axis].wrapping_sub(self.seat.before.motion[axis]);
        vec2(moved(0).into(), moved(1).into())
    }

    /// By how many notches the wheel has turned up in this tick.
    pub fn wheel(&self) -> i32 {
        self.note_read(|reads| reads.wheel = true);
        self.seat.now.wheel.wrapping_sub(self.seat.before.wheel).into()
    }

    /// The character that was typed in this tick, on the player's own layout. A held key repeats. Backspace is
    /// `'\u{8}'` and Enter is `'\n'`. When several come at once, each gets a tick.
    pub fn typed(&self) -> Option<char> {
        self.note_read(|reads| reads.text = true);
        (self.seat.now.typed_count != self.seat.before.typed_count).then_some(self.seat.now.typed)
    }

    /// Whether somebody plays in this seat.
    pub fn is_present(&self) -> bool {
        self.seat.now.present
    }

    /// Whether somebody has taken this seat in this tick. It is false for those who were there at the start.
    pub fn dropped_in(&self) -> bool {
        self.seat.now.present && !self.seat.before.present
    }

    /// Whether this seat's player has left in this tick.
    pub fn dropped_out(&self) -> bool {
        self.seat.before.present && !self.seat.now.present
    }

    fn stick_or_actions(&self, side: Side, actions: [Name; 4]) -> Vec2 {
        self.note_read(|reads| reads.sticks[side as usize] = true);
        let tilt = self.seat.now.sticks[side as usize];
        if tilt != Tilt::REST {
            return tilt.vector();
        }
        let [left, right, up, down] =
            actions.map(|action| f32::from(self.seat.now.held & self.actions.bit_if_any(action) != 0));
        vec2(right - left, down - up).normalize_or_zero()
    }

    fn trigger(&self, side: Side) -> f32 {
        self.note_read(|reads| reads.triggers[side as usize] = true);
        (f32::from(self.seat.now.triggers[side as usize]) / PlayerInput::TRIGGER_STEPS).min(1.0)
    }

    /// The first of the last `ticks` ticks.
    fn first_of(&self, ticks: u32) -> u64 {
        (self.seat.tick + 1).saturating_sub(ticks.into())
    }

    fn note_read(&self, note: impl FnOnce(&mut Reads)) {
        let mut reads = self.seat.reads.get();
        note(&mut reads);
        self.seat.reads.set(reads);
    }
}
