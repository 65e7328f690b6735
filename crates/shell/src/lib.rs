//! The cabinet around a game: title, attract mode, pause, options, initials and scores. It runs outside the
//! simulation and touches no file: it hands [`Request`]s to its host, which carries them out.
//!
//! ```
//! use metagine_core::{Event, Key};
//! use metagine_shell::{Offer, Request, Shell};
//!
//! let mut shell = Shell::new(Offer::default(), Default::default(), Default::default());
//! shell.event(Event::key(Key::Space, true));
//! shell.tick(Default::default());
//! assert!(shell.requests().any(|request| matches!(request, Request::Play)));
//! ```

mod controls;
mod initials;
mod menu;
mod offer;
mod rows;
mod scores;
mod screens;
mod settings;
mod shell;
mod theme;

pub use offer::Offer;
pub use scores::{Entry, Scores};
pub use settings::Settings;
pub use shell::{Request, Shell};
pub use theme::Theme;
