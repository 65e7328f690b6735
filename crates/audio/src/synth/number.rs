use serde::Deserialize;

/// A number from `LOW` to `HIGH`. It is checked as it is parsed, so that the error has the line.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Within<const LOW: i32, const HIGH: i32>(pub(super) f64);

impl<const LOW: i32, const HIGH: i32> TryFrom<f64> for Within<LOW, HIGH> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let fits = (f64::from(LOW)..=f64::from(HIGH)).contains(&value);
        if fits { Ok(Self(value)) } else { Err(format!("{value} is out of range; it must be from {LOW} to {HIGH}")) }
    }
}

impl<const LOW: i32, const HIGH: i32> From<Within<LOW, HIGH>> for f32 {
    fn from(number: Within<LOW, HIGH>) -> Self {
        number.0 as f32
    }
}

pub(super) type Share = Within<0, 1>;
pub(super) type Seconds = Within<0, 10>;
pub(super) type Hertz = Within<1, 20_000>;
pub(super) type Semitones = Within<-96, 96>;
