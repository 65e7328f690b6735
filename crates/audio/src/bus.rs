use serde::{Deserialize, Serialize};

/// A group of sounds that is turned up, down or paused as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bus {
    /// Everything.
    Master,
    /// What [`Sounds::music`](crate::Sounds::music) plays.
    Music,
    /// One-shots and hums.
    Effects,
}

impl Bus {
    /// Every bus.
    pub const ALL: [Self; 3] = [Self::Master, Self::Music, Self::Effects];
}

/// What a game has declared for one bus.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BusState {
    pub(crate) volume: f32,
    /// How long the change to `volume` takes.
    pub(crate) ticks: u32,
    pub(crate) paused: bool,
}

impl Default for BusState {
    fn default() -> Self {
        Self { volume: 1.0, ticks: 0, paused: false }
    }
}
