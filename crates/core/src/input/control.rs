use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Key;

/// One of a gamepad's two sticks, or of its two triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The left one.
    Left,
    /// The right one.
    Right,
}

impl Side {
    /// Both, in the order of their numbers.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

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
    /// Left on the right stick.
    AimLeft,
    /// Right on the right stick.
    AimRight,
    /// Up on the right stick.
    AimUp,
    /// Down on the right stick.
    AimDown,
    /// A button whose place is not known, by its number from 0.
    Button(u16),
    /// An axis whose place is not known, by its number from 0, at its low end.
    AxisLow(u16),
    /// The same at its high end.
    AxisHigh(u16),
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mouse {
    /// The main button, or a finger on the screen.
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
            Self::Pad(Pad::AimLeft) => "aim ←".into(),
            Self::Pad(Pad::AimRight) => "aim →".into(),
            Self::Pad(Pad::AimUp) => "aim ↑".into(),
            Self::Pad(Pad::AimDown) => "aim ↓".into(),
            Self::Pad(Pad::Button(number)) => format!("button {}", u32::from(*number) + 1),
            Self::Pad(Pad::AxisLow(number)) => format!("axis {}-", u32::from(*number) + 1),
            Self::Pad(Pad::AxisHigh(number)) => format!("axis {}+", u32::from(*number) + 1),
            Self::Pad(button) => format!("{button:?}").replace("Left", "L ").replace("Right", "R "),
            Self::Mouse(button) => format!("{button:?} click"),
        };
        out.write_str(&name.to_uppercase())
    }
}

/// What a player holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// A share of the keyboard: the keys and mouse buttons that the [`Bindings`](crate::Bindings) of this number have.
    Keys(usize),
    /// The gamepad of this number.
    Pad(usize),
}

/// What becomes of the system's mouse cursor over the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cursor {
    /// It shows.
    #[default]
    Shown,
    /// It does not.
    Hidden,
    /// It does not show, and cannot leave the window.
    Captured,
}
