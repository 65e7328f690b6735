//! Limits on the numbers in the engine's own files. They are in thousandths, since a float cannot be a const parameter.

use std::fmt;

use metagine_core::range::{Numbers, check};
use serde::{Deserialize, Deserializer, de};

/// For `deserialize_with`.
pub(crate) fn within<'de, D: Deserializer<'de>, T: Numbers + Deserialize<'de>, const LEAST: i64, const MOST: i64>(
    from: D,
) -> Result<T, D::Error> {
    thousandths(T::deserialize(from)?, LEAST, MOST)
}

/// Like [`within`], for a field that may be left out.
pub(crate) fn some_within<
    'de,
    D: Deserializer<'de>,
    T: Numbers + Deserialize<'de>,
    const LEAST: i64,
    const MOST: i64,
>(
    from: D,
) -> Result<Option<T>, D::Error> {
    within::<D, T, LEAST, MOST>(from).map(Some)
}

fn thousandths<T: Numbers, E: de::Error>(value: T, least: i64, most: i64) -> Result<T, E> {
    check(value, least as f64 / 1000.0, most as f64 / 1000.0)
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
    thousandths(from.deserialize_any(Span)?, LEAST, MOST)
}

struct Span;

impl<'de> de::Visitor<'de> for Span {
    type Value = [f32; 2];

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a number, or two as (least, most)")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<[f32; 2], E> {
        Ok([value as f32; 2])
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<[f32; 2], E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<[f32; 2], E> {
        self.visit_f64(value as f64)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, parts: A) -> Result<[f32; 2], A::Error> {
        match Vec::<f32>::deserialize(de::value::SeqAccessDeserializer::new(parts))?[..] {
            [one, other] => Ok(if one <= other { [one, other] } else { [other, one] }),
            ref parts => Err(de::Error::invalid_length(parts.len(), &self)),
        }
    }
}
