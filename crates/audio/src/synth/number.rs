use metagine_core::range::within;
use serde::Deserialize;

/// A number from `LOW` to `HIGH`. It is checked as it is parsed, so that the error has the line.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Within<const LOW: i64, const HIGH: i64>(
    #[serde(deserialize_with = "within::<_, _, LOW, HIGH>")] pub(super) f64,
);

impl<const LOW: i64, const HIGH: i64> From<Within<LOW, HIGH>> for f32 {
    fn from(number: Within<LOW, HIGH>) -> Self {
        number.0 as f32
    }
}

pub(super) type Share = Within<0, 1>;
pub(super) type Seconds = Within<0, 10>;
pub(super) type Hertz = Within<1, 20_000>;
pub(super) type Semitones = Within<-96, 96>;
