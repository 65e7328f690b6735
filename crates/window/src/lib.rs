//! A GL context, in a window or [`Headless`], and the loop around it: [`run`] calls a [`Handler`] with the events of
//! the keys, the mouse and the gamepads, and with the ticks and pictures that the [`Pacer`] fits to the display.
//! A [`Cadence`] gives the same steps for an ideal display.
//!
//! ```
//! use metagine_window::{Cadence, Step};
//!
//! assert_eq!(Cadence::new(59.94).step(), Step { ticks: 1, lag: None });
//!
//! let mut cadence = Cadence::new(120.0);
//! assert_eq!(cadence.step(), Step { ticks: 1, lag: Some(0.5) });
//! assert_eq!(cadence.step(), Step { ticks: 0, lag: Some(0.0) });
//! ```

#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "web.rs")]
mod platform;

mod cursor;
mod event_loop;
mod events;
mod fullscreen;
mod options;
mod pacer;
mod pads;
mod running;
mod surface;

pub use event_loop::{Handler, run};
pub use options::{Api, WindowError, WindowOptions};
pub use pacer::{Cadence, Pacer, Step, Vsync};
pub use platform::{Headless, Window};
