//! Tile maps. A [`Map`] is what Tiled saved, and a [`Tilemap`] is what a game holds: a map's name and the changes
//! made to it in play.

mod cells;
mod layer;
mod object;
mod properties;
mod solids;
mod tile;
mod tilemap;
mod tileset;
pub(crate) mod zone;

use std::sync::Arc;

use metagine_core::{Color, IVec2, Name, Rect, Registry, UVec2, UnknownName, Vec2};

pub use self::{
    cells::Cells,
    layer::{Content, Layer, Scenery},
    object::{Object, Shape},
    properties::{Properties, Property},
    tile::Tile,
    tilemap::Tilemap,
    tileset::{Face, TileKind, Tileset},
};

/// An orthogonal map. Its pixels are world pixels, and the top-left corner of cell (0, 0) is at the origin.
#[derive(Debug)]
pub struct Map {
    /// The size of a cell in pixels.
    pub tile_size: Vec2,
    /// The top-left cell, which is (0, 0) unless the map is infinite.
    pub first_cell: IVec2,
    /// Columns and rows. An infinite map has those of the rectangle around its chunks.
    pub size: UVec2,
    /// The background colour, for the game to use if it likes.
    pub background: Option<Color>,
    /// The centre of the view at which parallax moves nothing.
    pub parallax_origin: Vec2,
    /// Whether columns, and rows, are drawn from last to first. It shows where tiles overlap.
    pub backwards: [bool; 2],
    /// From back to front. A group's settings are applied to the layers in it.
    pub layers: Vec<Layer>,
    /// The objects of all layers, in the file's order.
    pub objects: Vec<Object>,
    /// The map's custom properties.
    pub properties: Properties,
    /// The names of `layers`, in their order.
    pub(crate) all_layers: Registry<()>,
    /// The places in `layers` of the tile layers.
    pub(crate) tile_layers: Registry<usize>,
    /// Each with the number of its first tile, in rising order.
    pub(crate) tilesets: Vec<(u32, Arc<Tileset>)>,
    /// By a tile's number.
    pub(crate) faces: Vec<Option<Face>>,
    /// What any of the faces can cover, from the top-left corner of its cell.
    pub(crate) reach: Rect,
    /// What any tile can collide as, from there.
    pub(crate) solid_reach: Rect,
    /// The objects that collide or are of a kind.
    pub(crate) zones: Vec<zone::Zone>,
    /// A hash of all that decides which cells are solid.
    pub(crate) stamp: u64,
}

impl Map {
    /// The pixels of all its cells.
    pub fn bounds(&self) -> Rect {
        let min = self.first_cell.as_vec2() * self.tile_size;
        Rect { min, max: min + self.size.as_vec2() * self.tile_size }
    }

    /// The column and row that hold `point`.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.tile_size).floor().as_ivec2()
    }

    /// The pixels of a cell.
    pub fn rect(&self, cell: IVec2) -> Rect {
        let min = cell.as_vec2() * self.tile_size;
        Rect { min, max: min + self.tile_size }
    }

    /// Whether `cell` is inside the map.
    pub fn contains(&self, cell: IVec2) -> bool {
        cell.wrapping_sub(self.first_cell).as_uvec2().cmplt(self.size).all()
    }

    /// The layer of that name.
    pub fn layer(&self, name: impl Into<Name>) -> Option<&Layer> {
        Some(&self.layers[self.all_layers.index(name.into())?])
    }

    /// Like [`layer`](Self::layer), but an unknown name is logged once, with the nearest known one.
    pub fn layer_or_report(&self, name: Name) -> Option<&Layer> {
        Some(&self.layers[self.all_layers.index_or_report(name)?])
    }

    pub(crate) fn first_miss(&self) -> Option<UnknownName> {
        self.all_layers.first_miss().or_else(|| self.tile_layers.first_miss())
    }

    /// The first object of that name.
    pub fn object(&self, name: &str) -> Option<&Object> {
        self.objects.iter().find(|object| object.name == name)
    }

    /// Its tilesets.
    pub fn tilesets(&self) -> impl Iterator<Item = &Tileset> {
        self.tilesets.iter().map(|(_, tileset)| &**tileset)
    }

    /// The first tile of that class.
    pub fn tile(&self, class: &str) -> Option<Tile> {
        self.tilesets.iter().find_map(|(first, tileset)| Some(Tile::new(first + tileset.classes.get(class)?)))
    }

    /// What its tileset says about `tile`.
    pub fn kind(&self, tile: Tile) -> Option<&TileKind> {
        let (first, tileset) = self.tilesets.iter().rfind(|(first, _)| *first <= tile.number())?;
        tileset.get(tile.number() - first)
    }

    /// How `tile` looks.
    #[inline]
    pub fn face(&self, tile: Tile) -> Option<&Face> {
        self.faces.get(tile.number() as usize)?.as_ref()
    }
}
