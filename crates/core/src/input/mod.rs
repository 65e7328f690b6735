//! From a device to a game: [`Event`]s reach a [`Latch`], whose [`Bindings`] turn them into each tick's [`Inputs`],
//! which a game reads through [`Input`] by the names of its [`Action`]s.

mod action;
mod bindings;
mod control;
mod latch;
mod state;

pub use action::{Action, Actions};
pub use bindings::{Bindings, Rebinds};
pub use control::{Control, Event, Mouse, Pad};
pub use latch::Latch;
pub use state::{Analog, Buttons, Input, Inputs};

/// How many people can play at once.
pub const MOST_PLAYERS: usize = 2;
