use std::{fmt, str::FromStr};

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// An sRGB colour as an art tool shows it, with straight alpha. In RON it is `"#rrggbb"` or `"#rrggbbaa"`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl Color {
    /// Fully transparent.
    pub const CLEAR: Self = Self { r: 0, g: 0, b: 0, a: 0 };
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: 255 }
    }

    /// The same colour with an opacity from 0 to 1.
    #[inline]
    pub const fn alpha(self, opacity: f32) -> Self {
        Self { a: (opacity * 255.0 + 0.5) as u8, ..self }
    }

    /// Its opacity, from 0 to 1.
    #[inline]
    pub const fn opacity(self) -> f32 {
        self.a as f32 / 255.0
    }

    /// The same colour with that `share` of its opacity.
    #[inline]
    pub const fn faded(self, share: f32) -> Self {
        self.alpha(self.opacity() * share)
    }

    /// The colour that is `share` of the way, from 0 to 1, towards `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share + 0.5) as u8;
        Self { r: mix(self.r, other.r), g: mix(self.g, other.g), b: mix(self.b, other.b), a: mix(self.a, other.a) }
    }

    /// The bytes with red, green and blue multiplied by the opacity.
    #[inline]
    pub fn premultiplied(self) -> [u8; 4] {
        // Two channels at a time, each in half of a word. Adding a 256th turns a division by 256 into one by 255.
        const LOW: u32 = 0x00ff_00ff;
        let scale = |two: u32| {
            let product = (two & LOW) * u32::from(self.a) + 0x0080_0080;
            (product + (product >> 8 & LOW)) >> 8 & LOW
        };
        let opaque = u32::from_le_bytes([self.r, self.g, self.b, 255]);
        (scale(opaque) | scale(opaque >> 8) << 8).to_le_bytes()
    }
}

/// Text that is not a colour.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a colour; write \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"")]
pub struct ColorError(String);

impl FromStr for Color {
    type Err = ColorError;

    fn from_str(text: &str) -> Result<Self, ColorError> {
        let digits = text.trim().trim_start_matches('#').chars().map(|digit| Some(digit.to_digit(16)? as u8));
        match digits.collect::<Option<Vec<u8>>>().as_deref() {
            Some(&[r, g, b]) => Ok(Self { r: r * 17, g: g * 17, b: b * 17, a: 255 }),
            Some(digits) if matches!(digits.len(), 6 | 8) => {
                let byte = |at: usize| digits.get(at..at + 2).map_or(255, |pair| pair[0] * 16 + pair[1]);
                Ok(Self { r: byte(0), g: byte(2), b: byte(4), a: byte(6) })
            }
            _ => Err(ColorError(text.into())),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == 255 { Ok(()) } else { write!(out, "{:02x}", self.a) }
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() { out.collect_str(self) } else { bytemuck::cast::<_, [u8; 4]>(*self).serialize(out) }
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            String::deserialize(from)?.parse().map_err(de::Error::custom)
        } else {
            <[u8; 4]>::deserialize(from).map(bytemuck::cast)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn premultiplying_rounds_to_the_nearest() {
        for (r, a) in (0..=255).flat_map(|r| (0..=255).map(move |a| (r, a))) {
            let scale = |channel: u8| (f32::from(channel) * f32::from(a) / 255.0).round() as u8;
            assert_eq!(Color { r, g: !r, b: r ^ 85, a }.premultiplied(), [scale(r), scale(!r), scale(r ^ 85), a]);
        }
    }

    #[test]
    fn colours_read_as_people_type_them() {
        for text in ["#ff8800", "FF8800", " #f80 ", "#ff8800ff"] {
            assert_eq!(text.parse::<Color>().unwrap(), Color::hex(0xff8800));
        }
        for text in ["", "#ff880", "orange", "#ff88é0"] {
            assert!(text.parse::<Color>().is_err(), "{text}");
        }
    }

    #[test]
    fn colours_survive_ron_and_snapshots() {
        let color = Color::hex(0x123456).alpha(0.5);
        assert_eq!(ron::to_string(&color).unwrap(), "\"#12345680\"");
        assert_eq!(ron::from_str::<Color>("\"#12345680\"").unwrap(), color);
        assert_eq!(postcard::from_bytes::<Color>(&postcard::to_stdvec(&color).unwrap()).unwrap(), color);
    }
}
