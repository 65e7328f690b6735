//! The cabinet around a game: title, attract mode, joining, pause, options, initials and scores.
//!
//! It runs outside the simulation, and owns nothing but its screens. Its host shows it the settings and the scores
//! through a [`View`], carries out its [`Request`]s, and says when a game begins and ends.
//!
//! ```
//! use metagine_core::{Event, Key};
//! use metagine_shell::{Offer, Request, Shell, View};
//!
//! let (settings, scores) = Default::default();
//! let view = View::new(&settings, &scores);
//! let mut shell = Shell::new(Offer::default());
//! shell.event(Event::key(Key::Space, true), &view);
//! shell.tick(&view);
//! assert!(shell.take_requests().contains(&Request::Play));
//! ```

mod controls;
mod drawing;
mod initials;
mod menu;
mod offer;
mod request;
mod rows;
mod scores;
mod screen;
mod settings;
mod shell;
mod theme;
mod view;

pub use controls::{ALWAYS_PAUSE, MAY_PAUSE, REWIND};
pub use offer::Offer;
pub use request::Request;
pub use scores::{Entry, Scores};
pub use screen::{Dialog, Ending};
pub use settings::Settings;
pub use shell::Shell;
pub use theme::Theme;
pub use view::{SeatView, View};
