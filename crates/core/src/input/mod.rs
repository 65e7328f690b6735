//! From a device to a game. The host hears [`Event`]s, and through the [`Bindings`] makes one [`PlayerInput`] for each
//! player in each tick. An [`InputState`] keeps the last of those, and a game reads it through [`Input`], by the names
//! of its [`Action`]s.

mod action;
mod bindings;
mod control;
mod event;
mod history;
mod player;
mod reader;
mod state;
mod tilt;

pub use action::{Action, Actions};
pub use bindings::{Bindings, Rebinds};
pub use control::{Control, Cursor, Device, Mouse, Pad, Side};
pub use event::{Event, TouchPhase};
pub use player::{Inputs, PlayerInput};
pub use reader::Input;
pub use state::{InputState, Reads};
pub use tilt::Tilt;

/// How many people can play at once.
pub const MOST_PLAYERS: usize = 8;
