//! A GL context, in a window or [`Headless`], and the loop around it: [`run`] calls a [`Host`] with the ticks that
//! the [`Pacer`] finds due, and with the events of the keys, the mouse and the gamepads.
//!
//! ```
//! use std::time::Duration;
//!
//! let mut pacer = metagine_window::Pacer::default();
//! assert_eq!(pacer.due(Duration::from_millis(50)), 3);
//! ```

mod context;
mod event_loop;
mod events;
mod headless;
mod pacer;
mod pads;
mod window;

pub use context::{Api, WindowError};
pub use event_loop::{Host, run};
pub use headless::Headless;
pub use pacer::Pacer;
pub use window::{Window, WindowOptions};
