use bytemuck::{Pod, Zeroable};
use metagine_core::{Affine, vec2};
use serde::{Deserialize, Serialize};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
/// The bit between these and the flips turns hexagonal tiles, and may be left over in a map that once was so.
const NUMBER: u32 = (1 << 28) - 1;

/// The unit square under each of the eight combinations of flips.
const ORIENTATIONS: [Affine; 8] = {
    let mut all = [Affine { x: vec2(1.0, 0.0), y: vec2(0.0, 1.0), offset: vec2(0.0, 0.0) }; 8];
    let mut flips = 0;
    while flips < 8 {
        let offset = vec2((flips >> 2) as f32, (flips >> 1 & 1) as f32);
        let (across, down) = (vec2(1.0 - 2.0 * offset.x, 0.0), vec2(0.0, 1.0 - 2.0 * offset.y));
        all[flips] =
            if flips & 1 == 0 { Affine { x: across, y: down, offset } } else { Affine { x: down, y: across, offset } };
        flips += 1;
    }
    all
};

/// What is in a cell of a map: one of its tiles, perhaps flipped, or nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Pod, Zeroable)]
#[repr(transparent)]
pub struct Tile(u32);

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self(0);

    /// From Tiled's global tile ID, with its flips in the highest bits.
    #[inline]
    pub const fn new(gid: u32) -> Self {
        Self(gid)
    }

    /// Its number among all the tiles of its map, from 1.
    #[inline]
    pub const fn number(self) -> u32 {
        self.0 & NUMBER
    }

    /// Whether it is nothing.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.number() == 0
    }

    /// Mirrored left to right.
    #[must_use]
    pub const fn flipped_x(self) -> Self {
        Self(self.0 ^ FLIP_X)
    }

    /// Mirrored top to bottom.
    #[must_use]
    pub const fn flipped_y(self) -> Self {
        Self(self.0 ^ FLIP_Y)
    }

    /// Turned clockwise by a quarter.
    #[must_use]
    pub const fn turned(self) -> Self {
        let flips = (!self.0 & FLIP_Y) << 1 | (self.0 & FLIP_X) >> 1 | !self.0 & DIAGONAL;
        Self(self.number() | flips)
    }

    /// Whether it is neither flipped nor turned.
    #[inline]
    pub const fn is_upright(self) -> bool {
        self.0 <= NUMBER
    }

    /// Whether its width and height have changed places.
    #[inline]
    pub const fn is_sideways(self) -> bool {
        self.0 & DIAGONAL != 0
    }

    /// Its flips, as a map of the unit square onto itself.
    #[inline]
    pub const fn orientation(self) -> Affine {
        ORIENTATIONS[(self.0 >> 29) as usize]
    }
}
