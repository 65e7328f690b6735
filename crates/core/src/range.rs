//! Numbers in data files that are refused, while the line is still known, when they are out of range.

use serde::{Deserialize, Deserializer, de};

use crate::Vec2;

/// A number, or several.
pub trait Numbers {
    /// Each of them.
    fn numbers(&self) -> impl Iterator<Item = f64>;
}

macro_rules! numbers {
    ($($kind:ty),*) => {$(
        impl Numbers for $kind {
            fn numbers(&self) -> impl Iterator<Item = f64> {
                [*self as f64].into_iter()
            }
        }
    )*};
}

numbers!(f32, f64, u8, u16, u32, u64, usize, i16, i32, i64);

impl Numbers for Vec2 {
    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.to_array().into_iter().map(f64::from)
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.iter().flat_map(T::numbers)
    }
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.iter().flat_map(T::numbers)
    }
}

/// For serde's `deserialize_with`: a number, a `Vec2` or a list, with every part from `LEAST` to `MOST`.
///
/// ```
/// # use metagine_core::{AssetFile, range::within};
/// #[derive(Debug, serde::Deserialize)]
/// struct Tuning {
///     #[serde(deserialize_with = "within::<_, _, 1, 9>")]
///     lives: u32,
/// }
/// let error = AssetFile::embedded("tuning.ron", b"(lives: 50)").ron::<Tuning>().unwrap_err();
/// assert_eq!(error.to_string(), "tuning.ron:1: 50 is not allowed here; write a number from 1 to 9");
/// ```
///
/// # Errors
/// When it is no `T`, or a part is out of range.
pub fn within<'de, D: Deserializer<'de>, T: Numbers + Deserialize<'de>, const LEAST: i64, const MOST: i64>(
    from: D,
) -> Result<T, D::Error> {
    check(T::deserialize(from)?, LEAST as f64, MOST as f64)
}

/// For serde's `deserialize_with`: a list of from 1 to `MOST` entries.
///
/// # Errors
/// When it is no list of `T`, is empty or is longer.
pub fn up_to<'de, D: Deserializer<'de>, T: Deserialize<'de>, const MOST: usize>(from: D) -> Result<Vec<T>, D::Error> {
    let list = Vec::deserialize(from)?;
    let refuse = |count| de::Error::custom(format_args!("this list has {count} entries; write from 1 to {MOST}"));
    if (1..=MOST).contains(&list.len()) { Ok(list) } else { Err(refuse(list.len())) }
}

/// The test of [`within`], for other limits.
///
/// # Errors
/// When a part is out of range.
pub fn check<T: Numbers, E: de::Error>(value: T, least: f64, most: f64) -> Result<T, E> {
    // Compared as `f32`, which is how a limit such as 0.99 may have been read.
    let wrong = value.numbers().map(|it| it as f32).find(|it| !(least as f32..=most as f32).contains(it));
    let refuse = |it| E::custom(format_args!("{it} is not allowed here; write a number from {least} to {most}"));
    wrong.map_or(Ok(value), |it| Err(refuse(it)))
}
