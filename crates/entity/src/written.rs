//! Numbers as prefabs, kinds and scripts have them in RON. Each is checked while its line is still known.

use metagine_collision::Response;
use metagine_core::{
    Vec2,
    range::{Numbers, within},
};
use serde::{Deserialize, Deserializer, de};

use crate::Collider;

/// A number of pixels, or of pixels a tick.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f32")]
pub(crate) struct Finite(pub(crate) f32);

impl TryFrom<f32> for Finite {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        if value.is_finite() { Ok(Self(value)) } else { Err(format!("{value} is not allowed here; write a number")) }
    }
}

/// For `deserialize_with`: a place, a distance or a speed of either sign, or a list of them.
pub(crate) fn signed<'de, D, T>(from: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Numbers + Deserialize<'de>,
{
    within::<D, T, -1_000_000, 1_000_000>(from)
}

/// For `deserialize_with`: a size, a speed or a number of ticks.
pub(crate) fn unsigned<'de, D, T>(from: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Numbers + Deserialize<'de>,
{
    within::<D, T, 0, 1_000_000>(from)
}

/// For `deserialize_with`: an angle that is written in degrees, and kept in radians.
pub(crate) fn degrees<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    signed(from).map(f32::to_radians)
}

/// For `deserialize_with`: a collider that has an area.
pub(crate) fn collider<'de, D: Deserializer<'de>>(from: D) -> Result<Collider, D::Error> {
    let is_real = |size: Vec2| size.is_finite() && size.min_element() > 0.0;
    match Collider::deserialize(from)? {
        Collider::Box(rect) if !is_real(rect.size()) => Err(de::Error::custom("the box has no area")),
        Collider::Circle(radius) if !is_real(Vec2::splat(radius)) => {
            Err(de::Error::custom("the circle needs a radius above 0"))
        }
        Collider::Capsule { from, to, radius } if !is_real(Vec2::splat(radius)) || !(from + to).is_finite() => {
            Err(de::Error::custom("the capsule needs two ends, and a radius above 0"))
        }
        collider => Ok(collider),
    }
}

/// For `deserialize_with`: a response whose bounce keeps a share of the speed.
pub(crate) fn response<'de, D: Deserializer<'de>>(from: D) -> Result<Response, D::Error> {
    match Response::deserialize(from)? {
        Response::Bounce(kept) if !(0.0..f32::INFINITY).contains(&kept) => {
            Err(de::Error::custom("a bounce keeps a share of the speed, such as 0.5 or 1"))
        }
        response => Ok(response),
    }
}
