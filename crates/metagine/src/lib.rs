//! Metagine is a 2D arcade game engine. A game is a plain value that implements [`Game`](sim::Game), and [`App`]
//! gives it a window, a CRT, sound and a command line.
//!
//! ```no_run
#![doc = include_str!("../examples/hello.rs")]
//! ```
//!
//! The [`prelude`] has what most games need. The modules are the engine's crates.

mod app;
mod args;
mod captures;
mod clock;
#[cfg(feature = "devtools")]
mod devtools;
mod error;
mod export;
mod finish;
mod headless;
mod launch;
mod offscreen;
#[doc(hidden)]
pub mod output;
mod pack;
#[cfg_attr(not(target_family = "wasm"), path = "platform/desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "platform/web.rs")]
mod platform;
mod reload;
mod speakers;
pub mod testing;
mod windowed;

pub use app::App;
#[doc(hidden)]
pub use include_dir;
pub use metagine_audio as audio;
pub use metagine_collision as collision;
pub use metagine_content as content;
pub use metagine_core as core;
pub use metagine_draw as draw;
pub use metagine_entity as entity;
pub use metagine_host as host;
#[cfg(feature = "physics")]
pub use metagine_physics as physics;
pub use metagine_render as render;
pub use metagine_shell as shell;
pub use metagine_sim as sim;
pub use metagine_window as window;
pub use offscreen::Offscreen;
pub use pack::Pack;

/// What most games need: `use metagine::prelude::*;`
pub mod prelude {
    pub use std::process::ExitCode;

    pub use metagine_collision::{Depth, Layers, Mask, Response, Shape, Solidity, Tiles, Wrap};
    pub use metagine_content::{Assets, Tile, Tilemap};
    pub use metagine_core::{
        Action, Color, IVec2, Input, Key, Mouse, Name, Pad, Pose, Rect, Rng, UVec2, Vec2, ivec2, math,
        range::{up_to, within},
        uvec2, vec2,
    };
    pub use metagine_draw::{Camera, Canvas, Frame, Style, Wipe, layer};
    pub use metagine_entity::{
        Collider, Crowd, Ease, Edge, Entity, Gravity, GridWalker, Hit, Id, Member, MemberId, Members, Other, Playhead,
        Timer, To, World,
    };
    #[cfg(feature = "physics")]
    pub use metagine_physics::{BodyDef, BodyId, Joint, Physics};
    pub use metagine_shell::Theme;
    pub use metagine_sim::{Bot, Choice, Game, Result, Run, Setup, Start, Status, Tick, choices};
    pub use serde::{Deserialize, Serialize};

    pub use crate::{App, app, assets};
}
