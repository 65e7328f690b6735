use std::{collections::BTreeMap, sync::Arc};

use metagine_collision::Solidity;
use metagine_core::{Affine, Name, Rect, Vec2, vec2};

use super::{Properties, Tile, zone::Outline};
use crate::Region;

/// Tiles, which several maps may share.
#[derive(Debug)]
pub struct Tileset {
    /// Its name in Tiled.
    pub name: String,
    /// By ID. A collection of images has gaps where tiles were deleted.
    pub(crate) kinds: Vec<Option<TileKind>>,
    /// The first ID of each class.
    pub(crate) classes: BTreeMap<String, u32>,
    /// How far its tiles are moved when drawn, in their own pixels.
    pub(crate) offset: Vec2,
}

impl Tileset {
    /// The tile with that ID.
    pub fn get(&self, id: u32) -> Option<&TileKind> {
        self.kinds.get(id as usize)?.as_ref()
    }

    /// Its tiles with their IDs.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &TileKind)> {
        (0..).zip(&self.kinds).filter_map(|(id, kind)| Some((id, kind.as_ref()?)))
    }
}

/// What a tileset says about one of its tiles.
#[derive(Debug, Default)]
pub struct TileKind {
    /// Its class, which may be empty.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// What it is to collision, on a layer that does not decide.
    pub solidity: Solidity,
    /// What a cell that holds it is of: its class and its true properties.
    pub kinds: Vec<Name>,
    /// Its collision shapes, in the unit square of its picture.
    pub(crate) outlines: Vec<Outline>,
    pub(crate) region: Region,
    /// Each picture of its animation, with the age at which it ends. Never empty.
    pub(crate) frames: Option<Arc<Vec<(Region, u32)>>>,
}

/// How a tile looks in one map.
#[derive(Clone, Debug)]
pub struct Face {
    region: Region,
    /// What it covers when upright, from the top-left corner of its cell.
    corner: Vec2,
    size: Vec2,
    frames: Option<Arc<Vec<(Region, u32)>>>,
}

impl Face {
    pub(crate) fn new(kind: &TileKind, corner: Vec2, size: Vec2) -> Self {
        Self { region: kind.region, corner, size, frames: kind.frames.clone() }
    }

    /// Its picture, and its corner and size in its cell, if it is one small picture that never changes.
    #[inline]
    pub fn still(&self) -> Option<(&Region, [Vec2; 2])> {
        (self.frames.is_none() && !self.region.is_large()).then_some((&self.region, [self.corner, self.size]))
    }

    /// Its picture when the map is `age` ticks old.
    #[inline]
    pub fn region(&self, age: u32) -> Region {
        let Some(frames) = &self.frames else { return self.region };
        let age = age % frames[frames.len() - 1].1;
        frames[frames.partition_point(|(_, end)| *end <= age)].0
    }

    /// The map from the unit square of its picture to pixels from the top-left corner of its cell, under the flips
    /// of `tile`. As in Tiled, an oblong that is turned keeps its bottom-left corner.
    #[inline]
    pub fn place(&self, tile: Tile) -> Affine {
        if tile.is_upright() {
            return Affine { x: vec2(self.size.x, 0.0), y: vec2(0.0, self.size.y), offset: self.corner };
        }
        let size = if tile.is_sideways() { vec2(self.size.y, self.size.x) } else { self.size };
        let Affine { x, y, offset } = tile.orientation();
        Affine { x: x * size, y: y * size, offset: offset * size + self.corner + vec2(0.0, self.size.y - size.y) }
    }

    /// What it covers, upright or turned.
    pub(crate) fn reach(&self) -> Rect {
        let covered = |tile| self.place(tile).bounds(Rect::new(0.0, 0.0, 1.0, 1.0));
        covered(Tile::EMPTY).union(covered(Tile::EMPTY.turned()))
    }
}
