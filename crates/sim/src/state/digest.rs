//! A hash of a value that is the same wherever the values are equal.
//!
//! Plain bytes would not do. x86, ARM and wasm differ in the sign that they give to a zero or a NaN, and a `HashMap`
//! lists its entries in another order in each run.

use serde::{Serialize, Serializer, ser};
use xxhash_rust::xxh3::xxh3_64;

use super::SnapshotError;

#[derive(Clone, Copy)]
pub(crate) struct Digest {
    pub(crate) hash: u64,
    /// About how many bytes the value takes.
    pub(crate) size: usize,
}

pub(super) fn of(value: &impl Serialize) -> Result<Digest, SnapshotError> {
    let mut writer = Writer { bytes: Vec::with_capacity(16 << 10), folded: 0 };
    value.serialize(&mut writer)?;
    Ok(Digest { hash: xxh3_64(&writer.bytes), size: writer.bytes.len() + writer.folded })
}

impl ser::Error for SnapshotError {
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Self::Hash(cause.to_string())
    }
}

type Done = Result<(), SnapshotError>;

struct Writer {
    bytes: Vec<u8>,
    /// How many bytes have been replaced by their hashes.
    folded: usize,
}

impl Writer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Done {
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn unordered(&mut self) -> Unordered<'_> {
        Unordered { start: self.bytes.len(), sum: 0, writer: self }
    }
}

/// A map or a set. The hashes of its entries are added up, so their order does not matter.
struct Unordered<'a> {
    writer: &'a mut Writer,
    start: usize,
    sum: u64,
}

impl ser::SerializeMap for Unordered<'_> {
    type Ok = ();
    type Error = SnapshotError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        key.serialize(&mut *self.writer)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        value.serialize(&mut *self.writer)?;
        let entry = &self.writer.bytes[self.start..];
        self.sum = self.sum.wrapping_add(xxh3_64(entry));
        self.writer.folded += entry.len();
        self.writer.bytes.truncate(self.start);
        Ok(())
    }

    fn end(self) -> Done {
        self.writer.write(&self.sum.to_le_bytes())
    }
}

/// A list. Its length comes last, since not every list knows it at the start.
struct List<'a> {
    writer: &'a mut Writer,
    length: u32,
}

impl ser::SerializeSeq for List<'_> {
    type Ok = ();
    type Error = SnapshotError;

    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.length += 1;
        value.serialize(&mut *self.writer)
    }

    #[inline]
    fn end(self) -> Done {
        self.writer.write(&self.length.to_le_bytes())
    }
}

macro_rules! integers {
    ($($method:ident $kind:ty),*) => {$(
        #[inline]
        fn $method(self, value: $kind) -> Done {
            self.write(&value.to_le_bytes())
        }
    )*};
}

macro_rules! floats {
    ($($method:ident $kind:ty),*) => {$(
        #[inline]
        fn $method(self, value: $kind) -> Done {
            // Adding zero makes a negative zero positive, and changes no other number.
            let bits = if value.is_nan() { !0 } else { (value + 0.0).to_bits() };
            self.write(&bits.to_le_bytes())
        }
    )*};
}

impl<'a> Serializer for &'a mut Writer {
    type Ok = ();
    type Error = SnapshotError;
    type SerializeSeq = List<'a>;
    type SerializeMap = Unordered<'a>;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers!(serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_i128 i128);
    integers!(serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_u128 u128);
    floats!(serialize_f32 f32, serialize_f64 f64);

    fn is_human_readable(&self) -> bool {
        false
    }

    #[inline]
    fn serialize_bool(self, value: bool) -> Done {
        self.serialize_u8(value.into())
    }

    fn serialize_char(self, value: char) -> Done {
        self.serialize_u32(value.into())
    }

    fn serialize_str(self, value: &str) -> Done {
        self.serialize_bytes(value.as_bytes())
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.serialize_u32(value.len() as u32)?;
        self.write(value)
    }

    #[inline]
    fn serialize_none(self) -> Done {
        self.serialize_bool(false)
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.serialize_bool(true)?;
        value.serialize(self)
    }

    fn serialize_unit(self) -> Done {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &str) -> Done {
        Ok(())
    }

    #[inline]
    fn serialize_unit_variant(self, _: &str, index: u32, _: &str) -> Done {
        self.serialize_u16(index as u16)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Done {
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, index: u32, _: &str, value: &T) -> Done {
        self.serialize_u16(index as u16)?;
        value.serialize(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<List<'a>, SnapshotError> {
        Ok(List { writer: self, length: 0 })
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Done {
        // To serde a set is a list like any other, so only its type tells them apart.
        let outer_type = std::any::type_name::<I>().split('<').next().unwrap_or_default();
        if outer_type.ends_with("::HashSet") {
            return self.collect_map(items.into_iter().map(|item| (item, ())));
        }
        let mut list = List { writer: self, length: 0 };
        for item in items {
            ser::SerializeSeq::serialize_element(&mut list, &item)?;
        }
        ser::SerializeSeq::end(list)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Unordered<'a>, SnapshotError> {
        Ok(self.unordered())
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, SnapshotError> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, SnapshotError> {
        Ok(self)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, SnapshotError> {
        Ok(self)
    }

    fn serialize_tuple_variant(self, _: &str, index: u32, _: &str, _: usize) -> Result<Self, SnapshotError> {
        self.serialize_u16(index as u16).map(|()| self)
    }

    fn serialize_struct_variant(self, _: &str, index: u32, _: &str, _: usize) -> Result<Self, SnapshotError> {
        self.serialize_u16(index as u16).map(|()| self)
    }
}

/// Tuples and structs are their fields, one after another.
macro_rules! fields {
    ($($kind:ident $method:ident ($($name:ty)?)),*) => {$(
        impl ser::$kind for &mut Writer {
            type Ok = ();
            type Error = SnapshotError;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Done {
                value.serialize(&mut **self)
            }

            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

fields! {
    SerializeTuple serialize_element (),
    SerializeTupleStruct serialize_field (),
    SerializeTupleVariant serialize_field (),
    SerializeStruct serialize_field (&'static str),
    SerializeStructVariant serialize_field (&'static str)
}
