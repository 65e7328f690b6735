use crate::{Control, Key, Pad, Side, Vec2};

/// Something that a player did, or that happened to the window.
///
/// A gamepad's number stays the same while it is plugged in, and comes back with it where the system can tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A control went down, or up. The repeats of a held key are left out.
    Button {
        /// Which one.
        control: Control,
        /// The number of its gamepad, from 0, and 0 for other devices.
        pad: usize,
        /// Whether it went down.
        down: bool,
    },
    /// A stick has moved. Its directions come as [`Button`](Self::Button)s too.
    Stick {
        /// The number of its gamepad.
        pad: usize,
        /// Which stick.
        side: Side,
        /// Where it is, from -1 to 1 on each axis with y pointing down.
        tilt: Vec2,
    },
    /// A trigger has moved. It comes as a [`Button`](Self::Button) too.
    Trigger {
        /// The number of its gamepad.
        pad: usize,
        /// Which trigger.
        side: Side,
        /// How far it is pulled, from 0 to 1.
        pull: f32,
    },
    /// The gamepad of this number was plugged in, or unplugged.
    Plugged(usize, bool),
    /// The mouse is now here.
    Pointer(Vec2),
    /// The mouse has left the window.
    PointerLeft,
    /// The mouse has moved by this much, in its own counts, whether or not the pointer could follow.
    Motion(Vec2),
    /// The wheel turned up by this many notches.
    Wheel(f32),
    /// A finger is on the screen.
    Touch {
        /// What tells it from the others until it is lifted.
        finger: u64,
        /// Where it is.
        at: Vec2,
        /// What it has done.
        phase: TouchPhase,
    },
    /// A key typed something, on the player's own layout.
    Typed {
        /// The character. Backspace is `'\u{8}'`, and Enter is `'\n'`.
        letter: char,
        /// Whether it comes from holding the key.
        repeat: bool,
    },
    /// Keys now come to this window, or go elsewhere.
    Focus(bool),
    /// Ticks have stopped because the window cannot be seen, or go on again.
    Idle(bool),
}

/// What a finger has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    /// It has come down.
    Down,
    /// It has moved.
    Moved,
    /// It was lifted.
    Up,
}

impl Event {
    /// A key going down, or up.
    pub const fn key(key: Key, down: bool) -> Self {
        Self::Button { control: Control::Key(key), pad: 0, down }
    }

    /// A button of a gamepad going down, or up.
    pub const fn pad(pad: usize, button: Pad, down: bool) -> Self {
        Self::Button { control: Control::Pad(button), pad, down }
    }

    /// The control that went down, if that is what happened.
    pub fn pressed(self) -> Option<Control> {
        if let Self::Button { control, down: true, .. } = self { Some(control) } else { None }
    }
}
