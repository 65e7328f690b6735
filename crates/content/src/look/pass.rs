//! A game's own post passes.

use std::{collections::BTreeMap, fmt};

use metagine_core::{Color, Name, Rect, Vec2};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::Group;

/// One run of a [`Shader`](super::Shader) over the scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pass {
    /// The name of the `.glsl` file.
    pub shader: Name,
    /// The last group that is drawn before it runs.
    #[serde(default)]
    pub after: Group,
    /// The values of its uniforms. Those that are left out are zero.
    #[serde(default)]
    pub uniforms: BTreeMap<Name, Value>,
    /// The sprite that each of its samplers reads.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub textures: BTreeMap<Name, Name>,
}

/// The value of a uniform, padded with zeros. In RON it is a number, `true` or `false`, up to four numbers in
/// brackets, or a colour.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Value(pub [f32; 4]);

impl<const N: usize> From<[f32; N]> for Value {
    fn from(parts: [f32; N]) -> Self {
        const { assert!(N <= 4, "a uniform has at most four parts") };
        Self(std::array::from_fn(|index| parts.get(index).copied().unwrap_or(0.0)))
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        [number].into()
    }
}

impl From<Vec2> for Value {
    fn from(vector: Vec2) -> Self {
        vector.to_array().into()
    }
}

/// Its left, top, width and height.
impl From<Rect> for Value {
    fn from(rect: Rect) -> Self {
        Self([rect.min.x, rect.min.y, rect.size().x, rect.size().y])
    }
}

impl From<Color> for Value {
    fn from(Color { r, g, b, a }: Color) -> Self {
        Self([r, g, b, a].map(|part| f32::from(part) / 255.0))
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl AnyValue {
    fn parts<E: de::Error>(self, parts: &[f32]) -> Result<Value, E> {
        if !(1..=4).contains(&parts.len()) || !parts.iter().all(|part| part.is_finite()) {
            return Err(E::custom(format_args!("{parts:?} is not allowed here; write {}", &self as &dyn de::Expected)));
        }
        let mut value = Value([0.0; 4]);
        value.0[..parts.len()].copy_from_slice(parts);
        Ok(value)
    }
}

impl<'de> de::Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a finite number, up to four of them in brackets, true, false or a colour")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Value, E> {
        self.parts(&[value as f32])
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Value, E> {
        self.parts(&[value as f32])
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Value, E> {
        self.parts(&[value as f32])
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Value, E> {
        self.parts(&[value.into()])
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        text.parse::<Color>().map(Value::from).map_err(E::custom)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, parts: A) -> Result<Value, A::Error> {
        self.parts(&Vec::deserialize(de::value::SeqAccessDeserializer::new(parts))?)
    }
}
