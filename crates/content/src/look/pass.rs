//! A game's own post passes.

use std::{collections::BTreeMap, fmt};

use metagine_core::{AssetError, AssetFile, Color, Name, Registry, UnknownName, Vec2};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::Group;

/// One run of a [`Shader`] over the scene.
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
}

/// A fragment shader from a `.glsl` file.
#[derive(Debug)]
pub struct Shader {
    /// The file, as messages name it.
    pub path: String,
    /// Its text, without any `#version` line: the renderer gives the driver's own.
    pub text: String,
    pub(super) uniforms: Registry<()>,
}

impl Shader {
    pub(crate) fn load(file: &AssetFile) -> Result<Self, AssetError> {
        let whole = file.text_lossy()?;
        // Some drivers refuse anything but ASCII, even in a comment.
        let lines = whole.lines().map(|line| if line.trim_start().starts_with("#version") { "" } else { line });
        let text: String = lines.flat_map(|line| line.chars().chain(['\n']).filter(char::is_ascii)).collect();
        let code: String = text.lines().flat_map(|line| [line.split("//").next().unwrap_or(line), " "]).collect();
        let mut uniforms = Registry::new("uniform");
        for statement in code.split(';') {
            let words = statement.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
            let words = words.filter(|word| !word.is_empty()).skip_while(|word| *word != "uniform");
            words.skip(2).for_each(|word| _ = uniforms.insert(word, ()));
        }
        Ok(Self { path: file.error("").path, text, uniforms })
    }

    /// Checks that it declares a uniform. The driver cannot tell, since it forgets those that are not used.
    ///
    /// # Errors
    /// When it does not. The error suggests the nearest name.
    pub fn check(&self, uniform: Name) -> Result<(), UnknownName> {
        self.uniforms.get(uniform).copied()
    }

    /// Like [`check`](Self::check), for callers that cannot fail: an unknown name is logged once.
    pub fn check_or_report(&self, uniform: Name) {
        self.uniforms.index_or_report(uniform);
    }

    pub(crate) fn first_miss(&self) -> Option<UnknownName> {
        self.uniforms.first_miss()
    }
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
