use metagine_core::Name;
use serde::{Deserialize, Serialize};

/// The most that any one volume can amplify.
const LOUDEST: f32 = 4.0;
/// Four octaves, up or down.
const WIDEST_PITCH: f32 = 16.0;

/// How to play an effect. [`Sounds::play`](crate::Sounds::play) and [`Sounds::hum`](crate::Sounds::hum) return one.
///
/// Numbers are clamped to their ranges. A volume or pitch that is NaN or infinite makes the effect silent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Play {
    pub(crate) name: Name,
    volume: f32,
    pan: f32,
    /// 0 stands for a pitch that cannot be played.
    pitch: f32,
    pub(crate) spread: f32,
    pub(crate) delay: u32,
    pub(crate) priority: i8,
    pub(crate) limit: Option<u16>,
    pub(crate) duck: f32,
}

impl Play {
    pub(crate) fn new(name: Name) -> Self {
        Self { name, volume: 1.0, pan: 0.0, pitch: 1.0, spread: 0.0, delay: 0, priority: 0, limit: None, duck: 1.0 }
    }

    /// Scales its amplitude, from 0 to 4. The default is 1.
    pub fn volume(&mut self, volume: f32) -> &mut Self {
        self.volume = safe_volume(volume);
        self
    }

    /// Places it from -1 (left) to 1 (right), at constant power.
    pub fn pan(&mut self, pan: f32) -> &mut Self {
        self.pan = clamp_or(pan, -1.0, 1.0, 0.0);
        self
    }

    /// Scales its speed, from 1/16 to 16; 2 is an octave up. At 0 or below it is silent.
    pub fn pitch(&mut self, pitch: f32) -> &mut Self {
        self.pitch = if pitch > 0.0 { clamp_or(pitch, 1.0 / WIDEST_PITCH, WIDEST_PITCH, 0.0) } else { 0.0 };
        self
    }

    /// Moves its pitch at random by up to this share, from 0 to 0.5. The game's own random numbers are not used.
    pub fn spread(&mut self, spread: f32) -> &mut Self {
        self.spread = clamp_or(spread, 0.0, 0.5, 0.0);
        self
    }

    /// Starts it this many ticks later. A hum starts once it has been declared for that long.
    pub fn delay(&mut self, ticks: u32) -> &mut Self {
        self.delay = ticks;
        self
    }

    /// Its claim to a voice when all are taken: it replaces the oldest sound of the lowest priority, unless that is
    /// higher than its own. The default is 0. Among equals, a hum outranks a one-shot.
    pub fn priority(&mut self, priority: i8) -> &mut Self {
        self.priority = priority;
        self
    }

    /// The most copies of this sound at once, in place of [`Config::copies`](crate::Config::copies).
    pub fn limit(&mut self, copies: u16) -> &mut Self {
        self.limit = Some(copies);
        self
    }

    /// Lowers the music to this share of its volume, from 0 to 1, for as long as the effect sounds.
    pub fn duck(&mut self, music_volume: f32) -> &mut Self {
        self.duck = clamp_or(music_volume, 0.0, 1.0, 1.0);
        self
    }

    /// Its level in the mix, with the pitch scaled by `detune`. The fields are checked again, since a snapshot can
    /// hold anything.
    pub(crate) fn level(&self, detune: f32) -> Level {
        let mut safe = *self;
        safe.volume(self.volume).pan(self.pan).pitch(self.pitch * detune).duck(self.duck);
        if safe.pitch == 0.0 {
            return Level::plain(0.0);
        }
        Level { gains: pan_gains(safe.pan).map(|gain| gain * safe.volume), pitch: safe.pitch, duck: safe.duck }
    }
}

/// The part of a voice that can change while it plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Level {
    pub(crate) gains: [f32; 2],
    pub(crate) pitch: f32,
    pub(crate) duck: f32,
}

impl Level {
    pub(crate) fn plain(volume: f32) -> Self {
        Self { gains: [safe_volume(volume); 2], pitch: 1.0, duck: 1.0 }
    }
}

/// Left and right gains of constant power, both 1 in the centre.
pub(crate) fn pan_gains(pan: f32) -> [f32; 2] {
    [(1.0 - pan).sqrt(), (1.0 + pan).sqrt()]
}

pub(crate) fn safe_volume(volume: f32) -> f32 {
    clamp_or(volume, 0.0, LOUDEST, 0.0)
}

/// `value` between `low` and `high`, or `otherwise` when it is NaN or infinite.
pub(crate) fn clamp_or(value: f32, low: f32, high: f32, otherwise: f32) -> f32 {
    if value.is_finite() { value.clamp(low, high) } else { otherwise }
}
