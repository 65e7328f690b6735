//! A game is a plain value, advanced by a pure function of its input. [`Game`] is that value, a [`Run`] steps it,
//! hashes it and takes [`Snapshot`]s of it, and a [`Timeline`] records a run as a [`Replay`]. Clocks, files and devices
//! stay outside.
//!
//! ```
//! use metagine_content::Assets;
//! use metagine_core::Files;
//! use metagine_draw::Frame;
//! use metagine_sim::{Game, Result, Run, Setup, Start, Tick};
//!
//! #[derive(Clone, serde::Serialize, serde::Deserialize)]
//! struct Walker(f32);
//!
//! impl Game for Walker {
//!     fn new(_: &mut Setup) -> Result<Self> {
//!         Ok(Self(0.0))
//!     }
//!     fn update(&mut self, tick: &mut Tick) {
//!         self.0 += tick.input.axis("left", "right");
//!     }
//!     fn draw(&self, _: &mut Frame) {}
//! }
//!
//! let mut run = Run::<Walker>::new(Assets::load(Files::default())?, Start::default())?;
//! let start = run.snapshot();
//! run.hold(&["right"], 10);
//! assert_eq!(run.game().0, 10.0);
//! run.restore(&start);
//! assert_eq!(run.game().0, 0.0);
//! # Result::<()>::Ok(())
//! ```

mod bot;
mod check;
mod choice;
mod game;
mod history;
mod replay;
mod run;
mod saves;
mod setup;
mod start;
mod state;
mod tick;
mod timeline;

pub use bot::Bot;
pub use choice::Choice;
pub use game::{Error, Game, Result, Status};
pub use replay::{Header, Label, Replay, ReplayError};
pub use run::Run;
pub use saves::{Load, Loads, MAIN_SAVE, SaveError, Saved, Saves};
pub use setup::Setup;
pub use start::{Choices, Start};
pub use state::{Snapshot, SnapshotError};
pub use tick::Tick;
pub use timeline::{Bookmark, Timeline};
