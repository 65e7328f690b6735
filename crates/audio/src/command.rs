//! All that passes between the game's thread and the audio thread.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use metagine_core::Name;

use crate::{Bus, bus::BusState, mixer::Voice, play::Level};

pub(crate) type VoiceId = u64;

#[expect(clippy::large_enum_variant, reason = "a box would be allocated for each play, and freed by the mixer")]
pub(crate) enum Command {
    /// The voice comes ready-made, and goes back to the game's side to be freed.
    Start(Voice),
    Adjust(VoiceId, Level),
    /// Fades out over so many ticks.
    Stop(VoiceId, u32),
    StopShots(Name),
    Bus(Bus, BusState),
}

pub(crate) struct Stamped {
    /// The tick that wrote it, from 1, or `None` for at once.
    pub(crate) tick: Option<u64>,
    pub(crate) command: Command,
}

/// Values of which only the latest matters. A full queue cannot lose them.
#[derive(Debug)]
pub(crate) struct Controls {
    /// The last tick whose commands are all in the queue.
    pub(crate) tick: AtomicU64,
    pub(crate) paused: AtomicBool,
    /// The bits of the player's volume for each bus.
    pub(crate) volumes: [AtomicU32; 3],
}

impl Default for Controls {
    fn default() -> Self {
        Self { tick: 0.into(), paused: false.into(), volumes: Bus::ALL.map(|_| 1_f32.to_bits().into()) }
    }
}
