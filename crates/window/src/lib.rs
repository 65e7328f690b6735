//! A GL context, in a window or [`Headless`], and the loop around it: [`run`] calls a [`Handler`] with the ticks that
//! the [`Pacer`] finds due, and with the events of the keys, the mouse and the gamepads.
//!
//! ```
//! use std::time::Duration;
//!
//! let mut pacer = metagine_window::Pacer::default();
//! assert_eq!(pacer.due(Duration::from_millis(50)), 3);
//! ```

#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "web.rs")]
mod platform;

mod cursor;
mod event_loop;
mod events;
mod options;
mod pacer;
mod pads;
mod surface;

pub use event_loop::{Handler, run};
pub use options::{Api, WindowError, WindowOptions};
pub use pacer::Pacer;
pub use platform::{Headless, Window};
