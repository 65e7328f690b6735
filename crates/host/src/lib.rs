//! What runs a game. A [`Host`] takes events and ticks, and gives sound, a draw list and rumble. It has no window, GL,
//! sound device or command line, and reaches the outside only through a [`Disk`], a [`Clock`] and [`Speakers`].
//!
//! ```text
//! events ─► seats ─► source ─► run ─► presenter ─► speakers, draw list, rumble
//!    │                          ├───► profile ───► disk
//!    └────► shell ─► requests   └───► recorder ──► disk
//! ```
//!
//! ```
//! use metagine_core::{Event, Key};
//! use metagine_host::{Host, Options, testing::{FakeClock, FakeDisk, FakeSpeakers}};
//! # use metagine_sim::{Game, Result, Setup, Tick};
//! # #[derive(Clone, serde::Serialize, serde::Deserialize)]
//! # struct Walker(f32);
//! # impl Game for Walker {
//! #     fn new(_: &mut Setup) -> Result<Self> { Ok(Self(0.0)) }
//! #     fn update(&mut self, tick: &mut Tick) { self.0 += tick.input.axis("left", "right"); }
//! #     fn draw(&self, _: &mut metagine_draw::Frame) {}
//! # }
//! # let assets = metagine_content::Assets::load(metagine_assets::built_in())?.into();
//!
//! let mut host = Host::<Walker>::new(Options::default(), assets, FakeDisk::default(), FakeClock::default())?;
//! host.event(Event::key(Key::ArrowRight, true));
//! assert!(host.tick(&mut FakeSpeakers::default()).is_continue());
//! assert_eq!(host.timeline().unwrap().run().game().0, 1.0);
//! # Result::<()>::Ok(())
//! ```

mod activity;
mod error;
mod host;
mod options;
mod outside;
mod presenter;
mod profile;
mod recorder;
mod seats;
mod source;
pub mod testing;
mod worker;

pub use error::HostError;
pub use host::{Finished, Host};
pub use options::{Folders, Options, Player};
pub use outside::{Clock, Disk, Speakers, unused_path};
pub use presenter::Presenter;
