//! A grid of tiles to collide with: whole ones, parts and slopes, and the kinds that a game asks about.

mod outline;
mod packed;
mod palette;
mod pieces;
mod sieve;

use std::sync::Arc;

use metagine_core::{IVec2, Name, Rect, UVec2, Vec2, ivec2, vec2};
use serde::{Deserialize, Serialize};

pub use self::pieces::Piece;
use self::{
    packed::Packed,
    palette::{Block, Palette},
    pieces::Pieces,
};
use crate::Contact;

/// What a tile does to something that moves into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Solidity {
    /// Nothing.
    #[default]
    Open,
    /// It stops it.
    Solid,
    /// It stops it only when it comes down from above: a platform to jump up through.
    OneWay,
}

impl Solidity {
    /// The one of the two that stops more.
    fn harder(self, other: Self) -> Self {
        if self == Self::Solid || other == Self::Open { self } else { other }
    }
}

/// A grid of tiles to collide with. Everything outside it is open, unless a shape reaches there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tiles {
    /// Where the top-left corner of tile (0, 0) is.
    pub origin: Vec2,
    tile_size: Vec2,
    size: UVec2,
    /// The rectangle around the grid and its shapes, from the origin.
    reach: Rect,
    /// Each cell's place in the palette.
    cells: Packed,
    palette: Arc<Palette>,
}

impl Tiles {
    /// A grid of `size` tiles, each of `tile_size` pixels and as `solidity` says. A tile is at least a pixel wide
    /// and high.
    pub fn from_fn(size: UVec2, tile_size: Vec2, mut solidity: impl FnMut(IVec2) -> Solidity) -> Self {
        let numbers = cells(IVec2::ZERO, size.as_ivec2() - 1).map(|cell| solidity(cell) as u32);
        let cells = Packed::new(size.x as usize * size.y as usize, Solidity::OneWay as u32, numbers);
        let tile_size = tile_size.max(Vec2::ONE);
        let reach = Rect { min: Vec2::ZERO, max: size.as_vec2() * tile_size };
        Self { origin: Vec2::ZERO, tile_size, size, reach, cells, palette: Arc::default() }
    }

    /// A grid of square tiles from rows of text: `#` is solid, `-` is one-way, `/` and `\` are slopes, and all else is
    /// open. Any other letter but `.` and a space is also the [kind](Self::is) of its tile.
    pub fn from_rows(tile_size: f32, rows: &[&str]) -> Self {
        let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let size = UVec2::new(columns as u32, rows.len() as u32);
        let mut tiles = Self::from_fn(size, Vec2::splat(tile_size), |_| Solidity::Open);
        let side = tiles.tile_size.x;
        let slope = |peak: f32| [vec2(0.0, side), vec2(peak, 0.0), vec2(side, side)];
        for (y, row) in (0..).zip(rows) {
            for (x, letter) in (0..).zip(row.chars()) {
                match letter {
                    '.' | ' ' => {}
                    '#' => tiles.set(ivec2(x, y), Solidity::Solid),
                    '-' => tiles.set(ivec2(x, y), Solidity::OneWay),
                    '/' => tiles.add_shape(ivec2(x, y), &slope(side), Solidity::Solid),
                    '\\' => tiles.add_shape(ivec2(x, y), &slope(0.0), Solidity::Solid),
                    _ => tiles.add_kind(ivec2(x, y), &*letter.encode_utf8(&mut [0; 4])),
                }
            }
        }
        tiles
    }

    /// Columns and rows.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The size of one tile in pixels.
    pub fn tile_size(&self) -> Vec2 {
        self.tile_size
    }

    /// The rectangle around the grid, and around any shapes that reach past it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.reach.moved(self.origin)
    }

    /// The tile at a column and row. One that has parts is as solid as the most solid of them.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Solidity {
        let block = self.block(cell);
        block.parts.iter().fold(block.whole, |hardest, part| hardest.harder(part.solidity))
    }

    /// What a tile is without its parts.
    #[inline]
    pub fn whole(&self, cell: IVec2) -> Solidity {
        self.block(cell).whole
    }

    /// Replaces a tile, with its parts and kinds, by a whole one. One outside the grid is ignored.
    pub fn set(&mut self, cell: IVec2, solidity: Solidity) {
        if let Some(at) = self.index(cell) {
            self.cells.set(at, solidity as u32);
        }
    }

    /// Makes a whole tile at least as solid as `solidity`, and keeps its parts and kinds.
    pub fn add(&mut self, cell: IVec2, solidity: Solidity) {
        self.change(cell, |block| block.whole = block.whole.harder(solidity));
    }

    /// Replaces a tile by the one at `from` in `other`, whose tiles should be of the same size.
    pub fn copy(&mut self, cell: IVec2, other: &Self, from: IVec2) {
        for part in &other.block(from).parts {
            self.reach = self.reach.union(part.bounds.moved(cell.as_vec2() * self.tile_size));
        }
        self.change(cell, |block| block.clone_from(other.block(from)));
    }

    /// Marks a tile as being of a kind, such as `"ladder"`. It can be of several.
    pub fn add_kind(&mut self, cell: IVec2, kind: impl Into<Name>) {
        let kind = kind.into();
        self.change(cell, |block| {
            if let Err(place) = block.kinds.binary_search(&kind) {
                block.kinds.insert(place, kind);
            }
        });
    }

    /// The kinds that a tile is of.
    pub fn kinds(&self, cell: IVec2) -> &[Name] {
        &self.block(cell).kinds
    }

    /// Whether a tile is of that kind.
    pub fn is(&self, cell: IVec2, kind: impl Into<Name>) -> bool {
        self.kinds(cell).contains(&kind.into())
    }

    /// Of the tiles of that kind that overlap `area`, the one nearest to its middle.
    pub fn find(&self, area: Rect, kind: impl Into<Name>) -> Option<IVec2> {
        let kind = kind.into();
        let [first, last] = self.cells_near(area);
        let found = cells(first, last).filter(|&cell| self.is(cell, kind) && self.rect(cell).overlaps(area));
        let distance = |cell: &IVec2| self.rect(*cell).center().distance_squared(area.center());
        found.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The column and row that hold `point`.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.tile_size).floor().as_ivec2()
    }

    /// The pixels of a tile.
    #[inline]
    pub fn rect(&self, cell: IVec2) -> Rect {
        let corner = |cell: Vec2| self.origin + cell * self.tile_size;
        Rect { min: corner(cell.as_vec2()), max: corner(cell.as_vec2() + 1.0) }
    }

    /// The boxes around the [`pieces`](Self::pieces) near `area`.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = (Rect, Solidity)> + Clone {
        self.pieces(area).map(|piece| (piece.bounds, piece.solidity))
    }

    /// All that is not open in the cells that touch `area`.
    #[inline]
    pub fn pieces(&self, area: Rect) -> impl Iterator<Item = Piece<'_>> + Clone {
        Pieces::new(self, self.cells_near(area))
    }

    /// Whether there are no [`pieces`](Self::pieces) near `area`.
    #[inline(always)]
    pub fn is_open(&self, area: Rect) -> bool {
        self.pieces(area).next().is_none()
    }

    /// Whether a contact with a piece counts, given that its normal points out of the piece. A one-way piece counts only
    /// from above, and no face counts that lies against a solid tile.
    pub fn is_exposed(&self, piece: &Piece, contact: &Contact) -> bool {
        if piece.solidity == Solidity::OneWay {
            return contact.time > 0.0 && contact.normal.y < -0.5;
        }
        let is_flat = contact.normal.abs().max_element() == 1.0 && piece.bounds == self.rect(piece.cell);
        !(contact.time > 0.0 && is_flat && self.whole(piece.cell + contact.normal.as_ivec2()) == Solidity::Solid)
    }

    /// The first and the last of the cells that touch `area`. With none, the last is before the first.
    #[inline]
    fn cells_near(&self, area: Rect) -> [IVec2; 2] {
        let bounds = self.bounds();
        let last = self.size.as_ivec2() - 1;
        if (area.min.cmplt(bounds.max) & bounds.min.cmple(area.max) & last.cmpge(IVec2::ZERO)).all() {
            // The cast rounds down, except below zero, where the cell is the first anyway.
            [area.min, area.max]
                .map(|point| ((point - self.origin) / self.tile_size).as_ivec2().max(IVec2::ZERO).min(last))
        } else {
            [IVec2::ONE, IVec2::ZERO]
        }
    }

    #[inline(always)]
    fn block(&self, cell: IVec2) -> &Block {
        self.palette.get(self.index(cell).map_or(0, |at| self.cells.get(at)))
    }

    fn change(&mut self, cell: IVec2, change: impl FnOnce(&mut Block)) {
        let Some(at) = self.index(cell) else { return };
        let mut block = self.block(cell).clone();
        change(&mut block);
        let is_plain = block.parts.is_empty() && block.kinds.is_empty();
        let number = if is_plain { block.whole as u32 } else { Arc::make_mut(&mut self.palette).number(&block) };
        self.cells.set(at, number);
    }

    #[inline(always)]
    fn index(&self, cell: IVec2) -> Option<usize> {
        cell.as_uvec2().cmplt(self.size).all().then(|| cell.y as usize * self.size.x as usize + cell.x as usize)
    }
}

/// The cells from `first` to `last`, in reading order.
#[inline]
fn cells(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| ivec2(x, y)))
}
