//! Numbers that are refused, while the line is still known, when they are out of range.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

/// A type that a number in a file can become.
pub(crate) trait Number {
    const WHOLE: bool;
    fn from_f64(value: f64) -> Self;
}

impl Number for f32 {
    const WHOLE: bool = false;
    fn from_f64(value: f64) -> Self {
        value as f32
    }
}

impl Number for u32 {
    const WHOLE: bool = true;
    fn from_f64(value: f64) -> Self {
        value as u32
    }
}

/// For `deserialize_with`. The limits are in thousandths, since a float cannot be a const parameter.
pub(crate) fn within<'de, D: Deserializer<'de>, T: Number, const LEAST: i64, const MOST: i64>(
    from: D,
) -> Result<T, D::Error> {
    from.deserialize_any(Limits::of::<T>(LEAST, MOST)).map(T::from_f64)
}

/// Like [`within`], for a field that may be left out.
pub(crate) fn some_within<'de, D: Deserializer<'de>, T: Number, const LEAST: i64, const MOST: i64>(
    from: D,
) -> Result<Option<T>, D::Error> {
    within::<D, T, LEAST, MOST>(from).map(Some)
}

/// A number [`within`] limits, as a part of a list or a pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub(crate) struct Within<const LEAST: i64, const MOST: i64>(
    #[serde(deserialize_with = "within::<_, _, LEAST, MOST>")] pub(crate) f32,
);

/// For `deserialize_with`: one number [`within`] limits, or the two ends of a range as `(least, most)`.
pub(crate) fn span<'de, D: Deserializer<'de>, const LEAST: i64, const MOST: i64>(
    from: D,
) -> Result<[f32; 2], D::Error> {
    from.deserialize_any(Span::<LEAST, MOST>)
}

struct Span<const LEAST: i64, const MOST: i64>;

impl<'de, const LEAST: i64, const MOST: i64> de::Visitor<'de> for Span<LEAST, MOST> {
    type Value = [f32; 2];

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, or two as (least, most)", &Limits::of::<f32>(LEAST, MOST) as &dyn de::Expected)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<[f32; 2], E> {
        Limits::of::<f32>(LEAST, MOST).visit_f64(value).map(|value| [value as f32; 2])
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<[f32; 2], E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<[f32; 2], E> {
        self.visit_f64(value as f64)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, parts: A) -> Result<[f32; 2], A::Error> {
        match Vec::<Within<LEAST, MOST>>::deserialize(de::value::SeqAccessDeserializer::new(parts))?[..] {
            [Within(one), Within(other)] => Ok([one.min(other), one.max(other)]),
            ref parts => Err(de::Error::invalid_length(parts.len(), &self)),
        }
    }
}

#[derive(Clone, Copy)]
struct Limits {
    least: f64,
    most: f64,
    whole: bool,
}

impl Limits {
    fn of<T: Number>(least: i64, most: i64) -> Self {
        Self { least: least as f64 / 1000.0, most: most as f64 / 1000.0, whole: T::WHOLE }
    }
}

impl de::Visitor<'_> for Limits {
    type Value = f64;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "a {}number from {} to {}", if self.whole { "whole " } else { "" }, self.least, self.most)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<f64, E> {
        // Compared as `f32`, which is how a limit such as 0.99 may have been read.
        if (self.least as f32..=self.most as f32).contains(&(value as f32)) && !(self.whole && value.fract() != 0.0) {
            return Ok(value);
        }
        Err(E::custom(format_args!("{} is not allowed here; write {}", value as f32, &self as &dyn de::Expected)))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<f64, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<f64, E> {
        self.visit_f64(value as f64)
    }
}
