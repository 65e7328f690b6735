use std::sync::Arc;

use metagine_core::{IVec2, Rect, UVec2, Vec2};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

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

/// A grid of tiles to collide with. Everything outside it is open.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tiles {
    /// Where the top-left corner of tile (0, 0) is.
    pub origin: Vec2,
    tile_size: Vec2,
    size: UVec2,
    /// Four to a byte, so that a large grid is quick to save and to hash. It is shared with snapshots until it changes.
    tiles: Arc<ByteBuf>,
}

impl Tiles {
    /// A grid of `size` tiles, each of `tile_size` pixels and as `solidity` says. A tile is at least a pixel wide
    /// and high.
    pub fn from_fn(size: UVec2, tile_size: Vec2, mut solidity: impl FnMut(IVec2) -> Solidity) -> Self {
        let cells = (0..size.y as i32).flat_map(|y| (0..size.x as i32).map(move |x| IVec2::new(x, y)));
        let mut tiles = ByteBuf::from(vec![0; (size.x as usize * size.y as usize).div_ceil(4)]);
        cells.enumerate().for_each(|(at, cell)| tiles[at / 4] |= (solidity(cell) as u8) << (at % 4 * 2));
        Self { origin: Vec2::ZERO, tile_size: tile_size.max(Vec2::ONE), size, tiles: tiles.into() }
    }

    /// A grid of square tiles from rows of text: `#` is solid, `-` is one-way, and all else is open.
    pub fn from_rows(tile_size: f32, rows: &[&str]) -> Self {
        let rows: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
        let size = UVec2::new(rows.iter().map(Vec::len).max().unwrap_or(0) as u32, rows.len() as u32);
        Self::from_fn(size, Vec2::splat(tile_size), |cell| match rows[cell.y as usize].get(cell.x as usize) {
            Some('#') => Solidity::Solid,
            Some('-') => Solidity::OneWay,
            _ => Solidity::Open,
        })
    }

    /// Columns and rows.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The size of one tile in pixels.
    pub fn tile_size(&self) -> Vec2 {
        self.tile_size
    }

    /// The tile at a column and row.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Solidity {
        match self.index(cell).and_then(|at| Some(self.tiles.get(at / 4)? >> (at % 4 * 2) & 3)) {
            Some(1) => Solidity::Solid,
            Some(2) => Solidity::OneWay,
            _ => Solidity::Open,
        }
    }

    /// Changes a tile. One outside the grid is ignored.
    pub fn set(&mut self, cell: IVec2, solidity: Solidity) {
        if let Some(at) = self.index(cell)
            && let Some(four) = Arc::make_mut(&mut self.tiles).get_mut(at / 4)
        {
            *four = *four & !(3 << (at % 4 * 2)) | (solidity as u8) << (at % 4 * 2);
        }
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

    /// The tiles that touch `area` and are not open.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = (Rect, Solidity)> + Clone {
        let (min, max) =
            (self.cell_at(area.min).max(IVec2::ZERO), self.cell_at(area.max).min(self.size.as_ivec2() - 1));
        let cells = (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
        cells.filter(|&cell| self.get(cell) != Solidity::Open).map(|cell| (self.rect(cell), self.get(cell)))
    }

    #[inline]
    fn index(&self, cell: IVec2) -> Option<usize> {
        cell.as_uvec2().cmplt(self.size).all().then(|| cell.y as usize * self.size.x as usize + cell.x as usize)
    }
}
