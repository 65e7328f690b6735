//! The cabinet around a game: title, pause and game over. It runs outside the simulation and touches no file or
//! device: it returns a [`Request`], which the host carries out. A [`Theme`] gives it the game's own face.
//!
//! ```
//! use metagine_core::Buttons;
//! use metagine_shell::{Request, Shell, Theme};
//! use metagine_sim::Status;
//!
//! let mut shell = Shell::new("Pong", Theme::default(), 0);
//! let confirm = Buttons::default().then(shell.actions().bit("confirm"));
//! assert_eq!(shell.tick(confirm, Status::default()), Some(Request::NewGame));
//! assert!(shell.is_playing());
//! ```

mod screens;
mod shell;
mod theme;

pub use shell::{Request, Shell};
pub use theme::Theme;
