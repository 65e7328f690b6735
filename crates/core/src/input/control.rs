use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Key, Vec2};

/// A button of a gamepad, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pad {
    /// Left on the cross, or on the left stick.
    Left,
    /// Right on the cross, or on the left stick.
    Right,
    /// Up on the cross, or on the left stick.
    Up,
    /// Down on the cross, or on the left stick.
    Down,
    /// The lowest face button: A on an Xbox pad.
    South,
    /// The right face button: B on an Xbox pad.
    East,
    /// The left face button: X on an Xbox pad.
    West,
    /// The top face button: Y on an Xbox pad.
    North,
    /// The upper left shoulder button.
    LeftBumper,
    /// The upper right shoulder button.
    RightBumper,
    /// The lower left shoulder button.
    LeftTrigger,
    /// The lower right shoulder button.
    RightTrigger,
    /// The left stick, pressed in.
    LeftThumb,
    /// The right stick, pressed in.
    RightThumb,
    /// Select, Back or Share.
    Select,
    /// Start or Options. In the cabinet it pauses.
    Start,
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mouse {
    /// The main button.
    Left,
    /// The other button.
    Right,
    /// The wheel, pressed in.
    Middle,
}

/// Anything that an action can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    /// A key, by its place.
    Key(Key),
    /// A button of the player's gamepad.
    Pad(Pad),
    /// A button of the mouse.
    Mouse(Mouse),
}

impl Control {
    /// Whether it is on a gamepad, of which each player has their own. The keyboard and the mouse are shared.
    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}

/// A short name for a menu, such as `W`, `←` or `L SHIFT`.
impl fmt::Display for Control {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = match self {
            Self::Key(Key::ArrowLeft) | Self::Pad(Pad::Left) => "←".into(),
            Self::Key(Key::ArrowRight) | Self::Pad(Pad::Right) => "→".into(),
            Self::Key(Key::ArrowUp) | Self::Pad(Pad::Up) => "↑".into(),
            Self::Key(Key::ArrowDown) | Self::Pad(Pad::Down) => "↓".into(),
            Self::Key(key) => {
                let name = key.to_string().replace("Control", "Ctrl").replace("Numpad", "Num ");
                let name = name.trim_start_matches("Key").trim_start_matches("Digit");
                let sided = |side, letter| Some(format!("{letter} {}", name.strip_suffix(side)?));
                sided("Left", 'L').or_else(|| sided("Right", 'R')).unwrap_or_else(|| name.into())
            }
            Self::Pad(button) => format!("{button:?}").replace("Left", "L ").replace("Right", "R "),
            Self::Mouse(button) => format!("{button:?} click"),
        };
        out.write_str(&name.to_uppercase())
    }
}

/// Something that a player did, or that happened to the window.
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
    /// The left stick of a gamepad is now here, from -1 to 1 on each axis with y pointing down.
    Stick(usize, Vec2),
    /// A gamepad was plugged in, or unplugged. It has the lowest number that was free.
    Plugged(usize, bool),
    /// The mouse is now here.
    Pointer(Vec2),
    /// The wheel turned up by this many lines.
    Wheel(f32),
    /// A key typed this, on the player's own layout.
    Typed(char),
    /// Keys now come to this window, or go elsewhere.
    Focus(bool),
    /// Ticks have stopped because the window cannot be seen, or go on again.
    Idle(bool),
}

impl Event {
    /// A key going down, or up.
    pub const fn key(key: Key, down: bool) -> Self {
        Self::Button { control: Control::Key(key), pad: 0, down }
    }

    /// The control that went down, if that is what happened.
    pub fn pressed(self) -> Option<Control> {
        if let Self::Button { control, down: true, .. } = self { Some(control) } else { None }
    }
}
