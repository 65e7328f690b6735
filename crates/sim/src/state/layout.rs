//! A hash of what a type is made of: the names and order of its fields and variants, and the kinds of its numbers.
//!
//! Only a type's `Deserialize` knows all that, so this pretends to be a file. It asks for one field or variant, notes
//! the type that is wanted there, and stops with an error. Then it starts again for the next one. No value of a struct
//! is ever made, so a type that checks its contents hides nothing.

use std::{any::type_name, collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, IntoDeserializer, Visitor},
};
use xxhash_rust::xxh3::xxh3_64;

/// Raise it when the engine comes to hash or to keep the same state in another way, with no change to its types.
const VERSION: u32 = 1;

pub(super) fn of<T: Deserialize<'static>>() -> u64 {
    let mut tracer = Tracer::default();
    tracer.note(&VERSION.to_string());
    tracer.trace::<T>();
    xxh3_64(tracer.text.as_bytes())
}

/// The end of one try.
#[derive(Debug, thiserror::Error)]
#[error("the type has been traced")]
struct Stop;

impl de::Error for Stop {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

#[derive(Default)]
struct Tracer {
    /// The description of the type that is being traced.
    text: String,
    /// The hash of each type that has been met. It is 0 until that type is done, which ends recursion.
    known: BTreeMap<&'static str, u64>,
    /// Which way this try takes at each struct or enum that it passes, and how many ways there are.
    path: Vec<(usize, usize)>,
    depth: usize,
}

impl Tracer {
    fn note(&mut self, word: &str) {
        self.text.push_str(word);
        self.text.push(' ');
    }

    fn trace<T: Deserialize<'static>>(&mut self) {
        self.trace_with(type_name::<T>(), |tracer| drop(T::deserialize(tracer)));
    }

    fn trace_with(&mut self, name: &'static str, try_once: fn(&mut Self)) {
        if !self.known.contains_key(name) {
            self.known.insert(name, 0);
            let mut inner = Self { known: std::mem::take(&mut self.known), ..Self::default() };
            loop {
                try_once(&mut inner);
                if !inner.next_path() {
                    break;
                }
            }
            self.known = inner.known;
            self.known.insert(name, xxh3_64(inner.text.as_bytes()));
        }
        self.note(&self.known[name].to_string());
    }

    /// Says whether there is a way that has not been tried.
    fn next_path(&mut self) -> bool {
        self.depth = 0;
        while let Some((way, ways)) = self.path.pop() {
            if way + 1 < ways {
                self.path.push((way + 1, ways));
                return true;
            }
        }
        false
    }

    /// Takes one of the fields or variants that have these names.
    fn branch(&mut self, names: &[&str]) -> Branch<'_> {
        if self.depth == self.path.len() {
            self.path.push((0, names.len()));
        }
        let (way, _) = self.path[self.depth];
        self.depth += 1;
        self.note(names.get(way).unwrap_or(&""));
        Branch { tracer: self, way: way as u64 }
    }

    fn elements<V: Visitor<'static>>(&mut self, kind: &str, count: usize, visitor: V) -> Result<V::Value, Stop> {
        self.note(kind);
        self.note(&count.to_string());
        visitor.visit_seq(Elements { tracer: self, left: count })
    }
}

macro_rules! leaves {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'static>>(self, _: V) -> Result<V::Value, Stop> {
            self.note(stringify!($method));
            Err(Stop)
        }
    )*};
}

/// The names of a struct's fields, or of an enum's variants.
type Names = &'static [&'static str];

impl Deserializer<'static> for &mut Tracer {
    type Error = Stop;

    leaves!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128 deserialize_f32);
    leaves!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128 deserialize_f64);
    leaves!(deserialize_bool deserialize_char deserialize_str deserialize_string deserialize_bytes);
    leaves!(deserialize_byte_buf deserialize_unit deserialize_identifier deserialize_any deserialize_ignored_any);

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_unit_struct<V: Visitor<'static>>(self, _: &str, visitor: V) -> Result<V::Value, Stop> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_option<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value, Stop> {
        self.note("option");
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'static>>(self, _: &str, visitor: V) -> Result<V::Value, Stop> {
        // As a tuple of one, its field is traced as a type of its own, which ends any recursion through it.
        self.elements("tuple", 1, visitor)
    }

    fn deserialize_seq<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value, Stop> {
        self.elements("list", 1, visitor)
    }

    fn deserialize_tuple<V: Visitor<'static>>(self, count: usize, visitor: V) -> Result<V::Value, Stop> {
        self.elements("tuple", count, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'static>>(
        self,
        _: &str,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.elements("tuple", count, visitor)
    }

    fn deserialize_map<V: Visitor<'static>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_map(self.branch(&["map"]))
    }

    fn deserialize_struct<V: Visitor<'static>>(self, _: &str, fields: Names, visitor: V) -> Result<V::Value, Stop> {
        if fields.is_empty() {
            return Err(Stop);
        }
        visitor.visit_map(self.branch(fields))
    }

    fn deserialize_enum<V: Visitor<'static>>(self, _: &str, variants: Names, visitor: V) -> Result<V::Value, Stop> {
        self.note("enum");
        visitor.visit_enum(self.branch(variants))
    }
}

/// One field of a struct, one variant of an enum, or one entry of a map.
struct Branch<'a> {
    tracer: &'a mut Tracer,
    way: u64,
}

impl de::MapAccess<'static> for Branch<'_> {
    type Error = Stop;

    fn next_key_seed<K: DeserializeSeed<'static>>(&mut self, seed: K) -> Result<Option<K::Value>, Stop> {
        seed.deserialize(self.way.into_deserializer()).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'static>>(&mut self, _: V) -> Result<V::Value, Stop> {
        Err(Stop)
    }

    fn next_value<V: Deserialize<'static>>(&mut self) -> Result<V, Stop> {
        self.tracer.trace::<V>();
        Err(Stop)
    }

    fn next_entry<K: Deserialize<'static>, V: Deserialize<'static>>(&mut self) -> Result<Option<(K, V)>, Stop> {
        self.tracer.trace::<K>();
        self.tracer.trace::<V>();
        Err(Stop)
    }
}

impl de::EnumAccess<'static> for Branch<'_> {
    type Error = Stop;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'static>>(self, seed: V) -> Result<(V::Value, Self), Stop> {
        Ok((seed.deserialize(IntoDeserializer::<Stop>::into_deserializer(self.way))?, self))
    }
}

impl de::VariantAccess<'static> for Branch<'_> {
    type Error = Stop;

    fn unit_variant(self) -> Result<(), Stop> {
        Err(Stop)
    }

    fn newtype_variant_seed<T: DeserializeSeed<'static>>(self, _: T) -> Result<T::Value, Stop> {
        Err(Stop)
    }

    fn newtype_variant<T: Deserialize<'static>>(self) -> Result<T, Stop> {
        self.tracer.trace::<T>();
        Err(Stop)
    }

    fn tuple_variant<V: Visitor<'static>>(self, count: usize, visitor: V) -> Result<V::Value, Stop> {
        self.tracer.deserialize_tuple(count, visitor)
    }

    fn struct_variant<V: Visitor<'static>>(self, fields: Names, visitor: V) -> Result<V::Value, Stop> {
        self.tracer.deserialize_struct("", fields, visitor)
    }
}

/// The elements of a tuple, or the one of a list.
struct Elements<'a> {
    tracer: &'a mut Tracer,
    left: usize,
}

impl de::SeqAccess<'static> for Elements<'_> {
    type Error = Stop;

    fn next_element_seed<T: DeserializeSeed<'static>>(&mut self, _: T) -> Result<Option<T::Value>, Stop> {
        Err(Stop)
    }

    fn next_element<T: Deserialize<'static>>(&mut self) -> Result<Option<T>, Stop> {
        self.tracer.trace::<T>();
        self.left -= 1;
        if self.left == 0 {
            return Err(Stop);
        }
        // A tuple asks for its next element only once it has this one. Nearly every type can be read from all zeros,
        // or from all ones if it has an id in it.
        static FILLERS: [[u8; 1024]; 2] = [[0; 1024], [1; 1024]];
        FILLERS.iter().find_map(|bytes| postcard::from_bytes(bytes).ok()).map(Some).ok_or(Stop)
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::BTreeSet, num::NonZeroU32};

    use super::*;

    #[derive(Deserialize)]
    #[expect(dead_code, reason = "only its layout is used")]
    struct Deep<T> {
        id: NonZeroU32,
        next: Option<Box<Self>>,
        inside: Vec<Option<Variants<T>>>,
    }

    #[derive(Deserialize)]
    #[expect(dead_code, reason = "only its layout is used")]
    enum Variants<T> {
        Nothing,
        Again(Vec<Self>),
        Fields { first: u8, map: BTreeMap<String, (NonZeroU32, Wrapper<T>)> },
    }

    #[derive(Deserialize)]
    struct Wrapper<T>(T);

    #[test]
    fn any_change_deep_inside_a_recursive_type_changes_the_layout_and_a_new_name_for_a_type_does_not() {
        macro_rules! layouts {
            ($($kind:ident $body:tt),*) => {[$({
                #[derive(Deserialize)]
                #[allow(dead_code)]
                $kind Inner $body
                of::<Deep<Inner>>()
            }),*]};
        }
        let different = layouts!(
            struct {},
            struct { a: u32 },
            struct { b: u32 },
            struct { a: f32 },
            struct { a: Option<u32> },
            struct { a: Vec<u32> },
            struct { a: [u32; 2] },
            struct { a: [u32; 3] },
            struct { a: (u32, f32) },
            struct { a: u32, b: u32 },
            struct { b: u32, a: u32 },
            enum { A, B },
            enum { B, A },
            enum { A, B(u8) },
            enum { A, B(u8, u8) },
            enum { A, B { x: u8 } }
        );
        assert_eq!(BTreeSet::from(different).len(), different.len());
        assert_eq!(layouts!(struct { a: u32 }), [different[1]]);
    }
}
