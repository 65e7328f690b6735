//! The effects that some layers get and others do not.

use metagine_core::Name;
use serde::{Deserialize, Serialize};

use crate::range::{some_within, within};

/// A band of layers that gets its effects together. Each covers the ones before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Group {
    /// The backdrop and the actors.
    World,
    /// Names, gauges and speech that belong to a place in the world.
    Labels,
    /// Scenery that passes in front of all that.
    Foreground,
    /// What belongs to the screen. The camera does not move it.
    #[default]
    Hud,
}

impl Group {
    /// From back to front.
    pub const ALL: [Self; 4] = [Self::World, Self::Labels, Self::Foreground, Self::Hud];

    /// Its lowest layer. It reaches up to the next group's.
    pub const fn first_layer(self) -> i16 {
        match self {
            Self::World => i16::MIN,
            Self::Labels => 10_000,
            Self::Foreground => 20_000,
            Self::Hud => 30_000,
        }
    }
}

/// A set of [`Group`]s. In RON it is a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Group>", into = "Vec<Group>")]
pub struct Groups(u8);

impl Groups {
    /// Exactly these.
    pub fn of(groups: &[Group]) -> Self {
        Self(groups.iter().fold(0, |bits, group| bits | 1 << *group as u8))
    }

    /// Whether `group` is among them.
    pub fn has(self, group: Group) -> bool {
        self.0 >> group as u8 & 1 == 1
    }
}

impl From<Vec<Group>> for Groups {
    fn from(groups: Vec<Group>) -> Self {
        Self::of(&groups)
    }
}

impl From<Groups> for Vec<Group> {
    fn from(groups: Groups) -> Self {
        Group::ALL.into_iter().filter(|group| groups.has(*group)).collect()
    }
}

/// Saturation, and then a look-up table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Grade {
    /// From 0, which is greyscale, through 1, which changes nothing, to 4.
    #[serde(deserialize_with = "within::<_, _, 0, 4000>")]
    pub saturation: f32,
    /// The name of a `.cube` or `.lut.png` file.
    pub lut: Option<Name>,
    /// How far colours go towards the table's, from 0 to 1.
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub lut_strength: f32,
    /// What is graded: everything, unless told.
    pub layers: Groups,
}

impl Grade {
    /// Whether it changes `group`.
    pub fn changes(&self, group: Group) -> bool {
        self.layers.has(group) && (self.saturation != 1.0 || self.lut.is_some() && self.lut_strength > 0.0)
    }
}

impl Default for Grade {
    fn default() -> Self {
        Self { saturation: 1.0, lut: None, lut_strength: 1.0, layers: Groups::of(&Group::ALL) }
    }
}

/// Downsampling, then posterising, then ordered dithering.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Pixels {
    /// The side of the squares that are averaged into one pixel, from 1 to 32.
    #[serde(deserialize_with = "within::<_, _, 1000, 32_000>")]
    pub downsample: u32,
    /// How many levels each channel keeps, from 2 to 256.
    #[serde(deserialize_with = "some_within::<_, _, 2000, 256_000>", skip_serializing_if = "Option::is_none")]
    pub levels: Option<u32>,
    /// The name of a palette whose colours are the only ones left. It takes the place of `levels`.
    pub palette: Option<Name>,
    /// How far the colours that are lost are made up from a pattern of those that are left, from 0 to 1.
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub dither: f32,
    /// What is changed: the world and the foreground, unless told.
    pub layers: Groups,
}

impl Pixels {
    /// Whether it changes `group`.
    pub fn changes(&self, group: Group) -> bool {
        self.layers.has(group) && (self.downsample > 1 || self.levels.is_some() || self.palette.is_some())
    }
}

impl Default for Pixels {
    fn default() -> Self {
        let layers = Groups::of(&[Group::World, Group::Foreground]);
        Self { downsample: 1, levels: None, palette: None, dither: 0.0, layers }
    }
}
