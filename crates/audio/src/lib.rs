//! Sound for Metagine: a lock-free queue from the game to a mixer, streamed music, and a chip synth.
//!
//! A game writes what it wants to hear into [`Sounds`]. After each tick the host hands that to a `Speaker` (feature
//! `output`), a [`WavWriter`] or a bare [`Rig`], which find the names in a [`Bank`]. All three are made of the same
//! parts: the [`Queue`] on the game's side, the [`Pump`] that decodes streams, and the [`Mixer`] on the audio thread.
//!
//! ```
//! use metagine_audio::{Bank, Config, Rig, Sounds};
//! use metagine_core::{AssetFile, Files};
//!
//! let mut files = Files::default();
//! files.add([AssetFile::embedded("shot.sound.ron", b"(preset: Laser)")]);
//! let mut rig = Rig::new(Bank::load(&files)?.into(), Config::default());
//!
//! let mut sounds = Sounds::default();
//! sounds.begin_tick();
//! sounds.play("shot").pan(-1.0);
//!
//! let frames = rig.tick(&sounds);
//! assert_eq!(frames.len(), 800);
//! assert!(frames.iter().any(|[left, _]| left.abs() > 0.1));
//! assert!(frames.iter().all(|[_, right]| *right == 0.0));
//! # Ok::<(), metagine_core::AssetError>(())
//! ```

mod asset;
mod bank;
mod bus;
mod clip;
mod command;
mod decoder;
#[cfg(feature = "output")]
#[cfg_attr(target_family = "wasm", path = "web.rs")]
mod device;
mod inspect;
mod link;
mod loop_points;
mod mixer;
mod music;
mod play;
mod playlist;
mod pump;
mod queue;
mod reader;
mod rig;
mod sounds;
#[cfg(feature = "output")]
mod speaker;
mod stream;
mod synth;
mod track;
mod wav;

pub use asset::ENDINGS;
pub use bank::Bank;
pub use bus::Bus;
pub use inspect::{Summary, inspect};
pub use mixer::Mixer;
pub use music::Music;
pub use play::Play;
pub use pump::Pump;
pub use queue::Queue;
pub use rig::{Config, Rig};
pub use sounds::Sounds;
#[cfg(feature = "output")]
pub use speaker::Speaker;
pub use wav::{WavError, WavWriter};

/// One instant of sound: the left sample, then the right. Full scale is ±1.
pub type Frame = [f32; 2];
