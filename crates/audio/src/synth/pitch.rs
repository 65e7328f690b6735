use std::fmt;

use metagine_core::math;
use serde::{
    Deserialize, Deserializer,
    de::{Error, IntoDeserializer, Visitor},
};

use super::number::Hertz;

/// A frequency, written in hertz or as a note: `440` or `"A4"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pitch(pub(super) f32);

/// The ratio of frequencies that an interval spans.
pub(super) fn ratio(semitones: f32) -> f32 {
    math::pow(2.0, semitones / 12.0)
}

impl Pitch {
    /// A letter, perhaps `#` or `b`, and an octave from 0 to 9. `C4` is middle C.
    pub(super) fn of_note(note: &str) -> Option<Self> {
        let mut chars = note.chars();
        let letter = chars.next()?.to_ascii_uppercase();
        let step = "C D EF G A B".find(letter).filter(|_| letter != ' ')? as i32;
        let octave = chars.next_back()?.to_digit(10)? as i32;
        let accidental = match chars.as_str() {
            "" => 0,
            "#" | "♯" => 1,
            "b" | "♭" => -1,
            _ => return None,
        };
        Some(Self(440.0 * ratio((12 * (octave - 4) + step + accidental - 9) as f32)))
    }
}

impl<'de> Deserialize<'de> for Pitch {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(PitchVisitor)
    }
}

struct PitchVisitor;

impl Visitor<'_> for PitchVisitor {
    type Value = Pitch;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a pitch in hertz, or a note in quotes such as \"F#4\"")
    }

    fn visit_f64<E: Error>(self, hertz: f64) -> Result<Pitch, E> {
        Hertz::deserialize(hertz.into_deserializer()).map(|hertz| Pitch(hertz.into()))
    }

    fn visit_i64<E: Error>(self, hertz: i64) -> Result<Pitch, E> {
        self.visit_f64(hertz as f64)
    }

    fn visit_u64<E: Error>(self, hertz: u64) -> Result<Pitch, E> {
        self.visit_f64(hertz as f64)
    }

    fn visit_str<E: Error>(self, note: &str) -> Result<Pitch, E> {
        Pitch::of_note(note.trim()).ok_or_else(|| E::invalid_value(serde::de::Unexpected::Str(note), &self))
    }
}
