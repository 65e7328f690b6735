//! The mouse and the fingers.

use metagine_core::{PlayerInput, TouchPhase, Vec2};

/// Where they are, and what they have done since the last tick.
#[derive(Default)]
pub(super) struct Pointer {
    at: Vec2,
    /// Whether the mouse is in the window, and was used after any finger.
    has_mouse: bool,
    /// Whether it has been used since its player last used a gamepad.
    pub(super) is_aiming: bool,
    /// The finger that stands in for the mouse: the first one down.
    finger: Option<u64>,
    motion: Vec2,
    wheel: f32,
}

impl Pointer {
    pub(super) fn move_to(&mut self, at: Vec2) {
        self.at = at;
        self.has_mouse = true;
        self.is_aiming = true;
    }

    pub(super) fn leave(&mut self) {
        self.has_mouse = false;
    }

    pub(super) fn add_motion(&mut self, by: Vec2) {
        if by.is_finite() {
            self.motion += by;
        }
    }

    pub(super) fn turn_wheel(&mut self, notches: f32) {
        if notches.is_finite() {
            self.wheel += notches;
        }
    }

    /// Says whether that presses the mouse's main button, or releases it.
    pub(super) fn touch(&mut self, finger: u64, at: Vec2, phase: TouchPhase) -> Option<bool> {
        if phase == TouchPhase::Down && self.finger.is_none() {
            self.finger = Some(finger);
            self.at = at;
        }
        if self.finger != Some(finger) {
            return None;
        }
        self.add_motion(at - self.at);
        self.move_to(at);
        self.has_mouse = false;
        match phase {
            TouchPhase::Down => Some(true),
            TouchPhase::Moved => None,
            TouchPhase::Up => {
                self.finger = None;
                Some(false)
            }
        }
    }

    pub(super) fn lift_finger(&mut self) {
        self.finger = None;
    }

    /// The pixel that it is on.
    pub(super) fn pixel(&self) -> [i16; 2] {
        self.at.floor().to_array().map(|part| part as i16)
    }

    /// Where a cursor belongs.
    pub(super) fn cursor(&self) -> Option<Vec2> {
        (self.has_mouse && self.is_aiming).then(|| self.at.floor())
    }

    /// Moves the whole counts and notches into `input`. Fractions wait until they add up.
    pub(super) fn hand_over(&mut self, input: &mut PlayerInput) {
        input.add_motion(self.motion.to_array().map(|part| part as i16));
        input.turn_wheel(self.wheel as i16);
        self.discard();
    }

    pub(super) fn discard(&mut self) {
        self.motion = self.motion.fract();
        self.wheel = self.wheel.fract();
    }
}
