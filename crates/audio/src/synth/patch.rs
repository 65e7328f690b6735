//! A tone as people write it, with every field optional, and as the oscillator takes it.

use std::{collections::BTreeMap, sync::LazyLock};

use metagine_core::AssetFile;
use serde::Deserialize;

use super::{
    number::{Hertz, Seconds, Semitones, Share, Within},
    pattern::Line,
    pitch::Pitch,
};

static PRESETS: LazyLock<BTreeMap<Preset, Patch>> = LazyLock::new(|| {
    AssetFile::embedded("presets.ron", include_bytes!("presets.ron")).ron().expect("the built-in presets are tested")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
enum Preset {
    Laser,
    Explosion,
    Pickup,
    Jump,
    Hit,
    PowerUp,
    Blip,
    Kick,
    Snare,
    Hat,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) enum Wave {
    Square,
    /// With the share of each cycle that is high.
    Pulse(Share),
    Triangle,
    Saw,
    Sine,
    Noise,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Vibrato {
    pub(super) depth: Semitones,
    pub(super) rate: Within<0, 1000>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Arpeggio {
    pub(super) semitones: Vec<Semitones>,
    pub(super) step: Seconds,
    /// Whether it stays on its last note.
    #[serde(default)]
    pub(super) once: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Sound")]
pub(super) struct Patch {
    preset: Option<Preset>,
    wave: Option<Wave>,
    pitch: Option<Pitch>,
    volume: Option<Share>,
    pan: Option<Within<-1, 1>>,
    attack: Option<Seconds>,
    decay: Option<Seconds>,
    sustain: Option<Share>,
    release: Option<Seconds>,
    slide: Option<Within<-10_000, 10_000>>,
    vibrato: Option<Vibrato>,
    arpeggio: Option<Arpeggio>,
    lowpass: Option<Hertz>,
    // The rest say when a sound's tone plays. In a tune, the patterns do that.
    length: Option<Seconds>,
    pub(super) delay: Option<Seconds>,
    pub(super) notes: Option<Line>,
    pub(super) looped: bool,
    pub(super) layers: Vec<Patch>,
}

/// Times are in seconds, and intervals in semitones.
#[derive(Clone, Debug)]
pub(super) struct Tone {
    pub(super) wave: Wave,
    pub(super) pitch: Pitch,
    pub(super) volume: f32,
    pub(super) pan: f32,
    pub(super) attack: f32,
    pub(super) decay: f32,
    pub(super) sustain: f32,
    pub(super) release: f32,
    pub(super) slide: f32,
    pub(super) vibrato: Option<Vibrato>,
    pub(super) arpeggio: Option<Arpeggio>,
    pub(super) lowpass: Option<f32>,
    pub(super) looped: bool,
}

impl Patch {
    /// A field from the patch, or else from its preset.
    fn field<T: Clone>(&self, field: impl Fn(&Self) -> &Option<T>) -> Option<T> {
        field(self).as_ref().or_else(|| field(PRESETS.get(&self.preset?)?).as_ref()).cloned()
    }

    fn number<T: Clone + Into<f32>>(&self, field: impl Fn(&Self) -> &Option<T>, otherwise: f32) -> f32 {
        self.field(field).map_or(otherwise, Into::into)
    }

    /// The seconds of its one note, or of each step of its notes.
    pub(super) fn length(&self) -> f64 {
        self.field(|it| &it.length).map_or(0.2, |seconds| seconds.0)
    }

    /// The first field that it has which means nothing in a tune.
    pub(super) fn timing_field(&self) -> Option<&'static str> {
        first_given([
            ("length", self.length.is_some()),
            ("delay", self.delay.is_some()),
            ("notes", self.notes.is_some()),
            ("looped", self.looped),
            ("layers", !self.layers.is_empty()),
        ])
    }

    /// The first field that it has which would break a loop, whose length is that of the `top` layer.
    pub(super) fn unloopable_field(&self, top: bool) -> Option<&'static str> {
        first_given([
            ("attack", self.attack.is_some()),
            ("decay", self.decay.is_some()),
            ("sustain", self.sustain.is_some()),
            ("release", self.release.is_some()),
            ("delay", self.delay.is_some()),
            ("notes", self.notes.is_some()),
            ("length", self.length.is_some() && !top),
        ])
    }

    pub(super) fn tone(&self, looped: bool) -> Result<Tone, &'static str> {
        let arpeggio = self.field(|it| &it.arpeggio);
        if arpeggio.as_ref().is_some_and(|it| it.semitones.is_empty() || it.step.0 == 0.0) {
            return Err("an arpeggio needs some semitones, and a step above 0");
        }
        let decay = self.field(|it| &it.decay);
        Ok(Tone {
            wave: self.field(|it| &it.wave).unwrap_or(Wave::Square),
            pitch: self.field(|it| &it.pitch).unwrap_or(Pitch(440.0)),
            volume: self.number(|it| &it.volume, 0.3),
            pan: self.number(|it| &it.pan, 0.0),
            attack: self.number(|it| &it.attack, 0.0),
            decay: decay.map_or(0.0, Into::into),
            sustain: self.number(|it| &it.sustain, decay.is_none().into()),
            release: self.number(|it| &it.release, 0.005),
            slide: self.number(|it| &it.slide, 0.0),
            vibrato: self.field(|it| &it.vibrato),
            arpeggio,
            lowpass: self.field(|it| &it.lowpass).map(Into::into),
            looped,
        })
    }
}

fn first_given<const N: usize>(fields: [(&'static str, bool); N]) -> Option<&'static str> {
    fields.into_iter().find_map(|(name, given)| given.then_some(name))
}
