use std::{cmp::Ordering, fmt, num::NonZeroU64};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

const TAIL: usize = 16;

/// The id of a sprite, sound or other asset. It comes from the name alone, never from load order.
///
/// An asset's name is its path in the assets folder without the ending: `aliens/crab` for `aliens/crab.png`.
/// Whatever takes a `Name` also takes a `&str`.
///
/// ```
/// # use metagine_core::Name;
/// const CRAB: Name = Name::new("aliens/crab");
/// assert_eq!(CRAB, "aliens/crab".into());
/// ```
#[derive(Clone, Copy)]
pub struct Name {
    hash: NonZeroU64,
    /// The end of the text, padded with zeros. It serves messages only, and snapshots leave it out.
    tail: [u8; TAIL],
}

impl Name {
    /// The id for `text`.
    #[inline]
    pub const fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let skipped = bytes.len().saturating_sub(TAIL);
        let (mut hash, mut tail, mut at) = (0xcbf2_9ce4_8422_2325_u64, [0; TAIL], 0);
        while at < bytes.len() {
            // FNV-1a
            hash = (hash ^ bytes[at] as u64).wrapping_mul(0x100_0000_01b3);
            if at >= skipped {
                tail[at - skipped] = bytes[at];
            }
            at += 1;
        }
        if skipped > 0 {
            tail[0] = b'~';
        }
        // FNV leaves the last bytes out of the high bits, so stir once more.
        Self { tail, ..Self::from_hash((hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)) }
    }

    /// The 64 bits that stand for the name.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.hash.get()
    }

    #[inline]
    pub(crate) fn tail(self) -> u128 {
        u128::from_le_bytes(self.tail)
    }

    pub(crate) fn from_parts(bits: u64, tail: u128) -> Self {
        Self { tail: tail.to_le_bytes(), ..Self::from_hash(bits) }
    }

    #[inline]
    const fn from_hash(hash: u64) -> Self {
        let hash = if let Some(hash) = NonZeroU64::new(hash) { hash } else { NonZeroU64::MIN };
        Self { hash, tail: [0; TAIL] }
    }
}

impl From<&str> for Name {
    #[inline]
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<&String> for Name {
    #[inline]
    fn from(text: &String) -> Self {
        Self::new(text)
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Name {}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.hash.cmp(&other.hash)
    }
}

/// Shows the name, or `~` and the end of one longer than 16 bytes.
impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.tail[0] == 0 && *self != Self::new("") {
            return write!(out, "#{:016x}", self.hash);
        }
        out.write_str(String::from_utf8_lossy(&self.tail).trim_end_matches('\0'))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\"{self}\"")
    }
}

/// In text it is the name, or `#` and its bits when only the end of the name is known.
impl Serialize for Name {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match out.is_human_readable() {
            true if Self::new(&self.to_string()) == *self => out.collect_str(self),
            true => out.collect_str(&Self::from_hash(self.bits())),
            false => self.bits().to_le_bytes().serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            let text = String::deserialize(from)?;
            let digits = text.strip_prefix('#').filter(|digits| digits.len() == 16);
            let bits = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
            Ok(bits.map_or_else(|| Self::new(&text), Self::from_hash))
        } else {
            <[u8; 8]>::deserialize(from).map(|bytes| Self::from_hash(u64::from_le_bytes(bytes)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_with_one_ending_differ() {
        let (a, b) = (Name::new("act one/boss/left wing/broken"), Name::new("act two/boss/left wing/broken"));
        assert_ne!(a, b);
        assert_eq!(a.to_string(), "~eft wing/broken");
    }

    #[test]
    fn every_name_survives_ron_also_after_a_snapshot() {
        for name in ["", "crab", "maps/forest_level_2", "~crab", "#0123456789abcdef", "ääääääääx"].map(Name::new)
        {
            let restored: Name = postcard::from_bytes(&postcard::to_stdvec(&name).unwrap()).unwrap();
            assert!([name, restored].iter().all(|it| ron::from_str(&ron::to_string(it).unwrap()) == Ok(name)));
        }
    }

    #[test]
    fn names_are_text_in_ron_and_survive_snapshots() {
        let name: Name = ron::from_str("\"crab\"").unwrap();
        assert_eq!(name, Name::new("crab"));
        assert_eq!(postcard::from_bytes::<Name>(&postcard::to_stdvec(&name).unwrap()).unwrap(), name);
    }
}
