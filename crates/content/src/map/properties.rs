use std::collections::BTreeMap;

use metagine_collision::Solidity;
use metagine_core::{Color, Name};

/// The custom properties of a map, layer, tile or object. A getter gives `None` for one that is absent or of
/// another type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub BTreeMap<String, Property>);

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    /// A `bool`.
    Flag(bool),
    /// An `int`, or an enum that is saved as a number.
    Int(i32),
    /// A `float`.
    Float(f32),
    /// A `string`, a `file`, or an enum that is saved as text.
    Text(String),
    /// A `color`. One that is not set is left out.
    Color(Color),
    /// The [`id`](super::Object::id) of an object, or 0.
    Object(u32),
    /// A `list`.
    List(Vec<Property>),
    /// The members of a class that differ from its defaults, which Tiled keeps in the project and not in the map.
    Class(Properties),
}

impl Properties {
    /// The property of that name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// A `bool`.
    pub fn flag(&self, name: &str) -> Option<bool> {
        if let Property::Flag(flag) = self.get(name)? { Some(*flag) } else { None }
    }

    /// An `int`.
    pub fn int(&self, name: &str) -> Option<i32> {
        if let Property::Int(int) = self.get(name)? { Some(*int) } else { None }
    }

    /// A `float` or an `int`.
    pub fn number(&self, name: &str) -> Option<f32> {
        if let Property::Float(float) = self.get(name)? { Some(*float) } else { Some(self.int(name)? as f32) }
    }

    /// A `string` or a `file`.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Property::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// A `color`.
    pub fn color(&self, name: &str) -> Option<Color> {
        if let Property::Color(color) = self.get(name)? { Some(*color) } else { None }
    }

    /// What a tile, a layer or an object with these properties and that class is to collision, if they say.
    pub(crate) fn solidity(&self, class: &str) -> Option<Solidity> {
        let says = |word: &str| {
            let flag = self.0.keys().find(|name| spells(name, word)).and_then(|name| self.flag(name));
            flag.or(spells(class, word).then_some(true))
        };
        match (says("oneway"), says("solid")) {
            (Some(true), _) => Some(Solidity::OneWay),
            (_, solid) => solid.map(|solid| if solid { Solidity::Solid } else { Solidity::Open }),
        }
    }

    /// That class and the properties that are true, without those that only say what is solid.
    pub(crate) fn kinds(&self, class: &str) -> Vec<Name> {
        let flags = self.0.iter().filter(|(_, value)| **value == Property::Flag(true)).map(|(name, _)| name.as_str());
        let names = flags.chain([class]).filter(|name| !["", "solid", "oneway"].iter().any(|word| spells(name, word)));
        names.map(Name::new).collect()
    }

    /// These, with the ones of `outer` that they lack.
    pub(crate) fn over(self, outer: &Self) -> Self {
        let mut all = outer.0.clone();
        all.extend(self.0);
        Self(all)
    }
}

/// Whether `name` is `word`, in any case and with any gaps.
fn spells(name: &str, word: &str) -> bool {
    name.replace([' ', '-', '_'], "").eq_ignore_ascii_case(word)
}
