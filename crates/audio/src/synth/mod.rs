//! Chip sounds and tunes from RON. Both become a [`Score`]: notes on tones, rendered as they are read.

mod number;
mod oscillator;
mod patch;
mod pattern;
mod pitch;
mod score;
mod sound;
mod tune;

pub(crate) use self::{score::Score, sound::sound, tune::tune};

/// The rate at which everything is synthesised.
const RATE: u32 = 48_000;

fn frames(seconds: f64) -> u64 {
    (seconds * f64::from(RATE)).round() as u64
}
