//! A GL context, in a window or [`Headless`], and the loop around it: [`run`] calls a [`Host`] with the ticks that
//! the [`Pacer`] finds due, and with the keys, which a [`Latch`] turns into each tick's input.
//!
//! ```
//! use metagine_core::{Action, Actions, Key};
//! use metagine_window::Latch;
//!
//! let actions = Actions::new(Action::ARCADE);
//! let mut latch = Latch::default();
//! latch.key(&actions, Key::Space, true);
//! latch.key(&actions, Key::Space, false);
//! assert_eq!(latch.tick().pressed, actions.bit("fire"));
//! ```

mod context;
mod event_loop;
mod headless;
mod latch;
mod pacer;
mod window;

pub use context::{Api, WindowError};
pub use event_loop::{Event, Host, run};
pub use headless::Headless;
pub use latch::Latch;
pub use pacer::Pacer;
pub use window::{Window, WindowOptions};
