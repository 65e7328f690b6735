use metagine_collision::Solidity;
use metagine_core::{Affine, Color, Name, Rect, Vec2};

use super::{Cells, Properties, Tile};
use crate::Region;

/// One layer of a map.
#[derive(Debug)]
pub struct Layer {
    /// Its name. The second layer of one name has ` 2` added, and so on.
    pub name: String,
    /// That name as an id.
    pub id: Name,
    /// Whether it is drawn.
    pub visible: bool,
    /// How far it is moved, in pixels.
    pub offset: Vec2,
    /// How fast it scrolls: 1 is with the world, and 0 is not at all.
    pub parallax: Vec2,
    /// Its tint and its opacity.
    pub tint: Color,
    /// Whether it adds light instead of covering.
    pub additive: bool,
    /// How many draw layers above the map's own it is drawn: its property `layer`.
    pub raised: i16,
    /// What all of its tiles are to collision, if they do not each decide.
    pub solidity: Option<Solidity>,
    /// The kinds that all of its tiles and objects are of: its class, those of its groups, and its true properties.
    pub kinds: Vec<Name>,
    /// Its custom properties, over those of its groups.
    pub properties: Properties,
    /// What it shows.
    pub content: Content,
}

/// What a [`Layer`] shows.
#[derive(Debug)]
pub enum Content {
    /// A grid of tiles.
    Tiles {
        /// The tiles as they were saved.
        cells: Cells,
        /// What any of them can cover, from the top-left corner of its cell.
        reach: Rect,
    },
    /// One picture.
    Image {
        /// Its pixels, which have no size when the layer has no picture yet.
        region: Region,
        /// Whether it repeats across, and down.
        repeat: [bool; 2],
    },
    /// An object layer, which shows those of its tile objects that have no class.
    Objects(Scenery),
}

impl Layer {
    /// Whether it has a part in the map's grid. What scrolls at its own speed is not where it seems to be.
    pub(crate) fn is_in_place(&self) -> bool {
        self.parallax == Vec2::ONE || self.solidity != Some(Solidity::Open)
    }

    /// Its tiles as they were saved, if it is a tile layer.
    pub fn cells(&self) -> Option<&Cells> {
        if let Content::Tiles { cells, .. } = &self.content { Some(cells) } else { None }
    }
}

/// Tiles that are placed freely, from back to front.
#[derive(Debug)]
pub struct Scenery {
    /// Each with the map from the unit square to where it stands, and its opacity.
    pieces: Vec<(Tile, Affine, f32)>,
    /// The rectangle around each `BLOCK` pieces, so that those far from the view are passed over together.
    blocks: Vec<Rect>,
}

const BLOCK: usize = 64;
const UNIT: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

impl Scenery {
    pub(crate) fn new(pieces: Vec<(Tile, Affine, f32)>) -> Self {
        let around = |block: &[(_, Affine, _)]| block.iter().map(|piece| piece.1.bounds(UNIT)).reduce(Rect::union);
        Self { blocks: pieces.chunks(BLOCK).filter_map(around).collect(), pieces }
    }

    /// The pieces that overlap `view`: each tile, the map from the unit square to its place, and its opacity.
    pub fn within(&self, view: Rect) -> impl Iterator<Item = (Tile, Affine, f32)> {
        let blocks = self.pieces.chunks(BLOCK).zip(&self.blocks).filter(move |(_, bounds)| bounds.overlaps(view));
        blocks.flat_map(|(pieces, _)| pieces).filter(move |piece| piece.1.bounds(UNIT).overlaps(view)).copied()
    }
}
