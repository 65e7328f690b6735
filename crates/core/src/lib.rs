//! The plain values that every part of Metagine shares: vectors, rectangles, poses, colours, random numbers,
//! asset names and files, and input. All of them behave the same on every platform.
//!
//! ```
//! use metagine_core::{Rect, Rng, vec2};
//!
//! let screen = Rect::new(0.0, 0.0, 480.0, 270.0);
//! let star = Rng::new(7).point_in(screen);
//! assert!(screen.contains(star));
//! assert_eq!(screen.center(), vec2(240.0, 135.0));
//! ```

mod color;
mod file;
mod files;
mod input;
pub mod lanes;
pub mod math;
mod name;
mod pose;
pub mod range;
mod rect;
mod registry;
mod rng;
mod size;

pub use color::{Color, ColorError};
pub use file::{AssetError, AssetFile, Source};
pub use files::Files;
pub use glam::{BVec2, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
pub use input::{
    Action, Actions, Bindings, Control, Cursor, Device, Event, Input, InputState, Inputs, MOST_PLAYERS, Mouse, Pad,
    PlayerInput, Reads, Rebinds, Side, Tilt, TouchPhase,
};
/// A key by its place on the keyboard, named as on a US layout.
pub use keyboard_types::Code as Key;
pub use name::Name;
pub use pose::{Affine, Pose};
pub use rect::Rect;
pub use registry::{Registry, UnknownName};
pub use rng::Rng;
pub use size::parse_size;

/// Ticks in a second. Velocities are in pixels a tick, and durations in ticks.
pub const TICK_RATE: u32 = 60;
