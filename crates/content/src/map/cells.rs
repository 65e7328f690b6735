use metagine_core::{IVec2, UVec2};
use xxhash_rust::xxh3::Xxh3;

use super::Tile;

/// The tiles of one layer. They are kept as runs along rows, so the gaps in an infinite map take no memory.
#[derive(Debug, Default)]
pub struct Cells {
    /// In reading order.
    runs: Vec<Run>,
    pub(crate) tiles: Vec<Tile>,
}

#[derive(Debug)]
struct Run {
    y: i32,
    /// Its first column, and the one after its last.
    x: i32,
    end: i32,
    /// Its place in `tiles`.
    start: usize,
}

impl Cells {
    /// Says that the tiles pushed last fill this rectangle.
    pub(crate) fn place(&mut self, corner: IVec2, size: UVec2) {
        let start = self.tiles.len() - size.element_product() as usize;
        let run = |row: u32| Run {
            y: corner.y + row as i32,
            x: corner.x,
            end: corner.x + size.x as i32,
            start: start + (row * size.x) as usize,
        };
        self.runs.extend((0..size.y).filter(|_| size.x > 0).map(run));
    }

    /// Makes it ready to be read, unless two rectangles overlap.
    pub(crate) fn finish(mut self) -> Option<Self> {
        self.runs.sort_by_key(|run| (run.y, run.x));
        self.tiles.shrink_to_fit();
        self.runs.array_windows().all(|[a, b]| (a.y, a.end) <= (b.y, b.x)).then_some(self)
    }

    pub(crate) fn hash(&self, hash: &mut Xxh3) {
        for run in &self.runs {
            hash.update([run.y, run.x, run.end, run.start as i32].map(i32::to_le_bytes).as_flattened());
        }
        hash.update(bytemuck::cast_slice(&self.tiles));
    }

    /// The tile in `cell`.
    pub fn get(&self, cell: IVec2) -> Tile {
        let mut tile = [Tile::EMPTY];
        self.read(cell, &mut tile);
        tile[0]
    }

    /// Fills `row` with the tiles from `first` to the right.
    pub fn read(&self, first: IVec2, row: &mut [Tile]) {
        if let Some(tiles) = self.stretch(first, row.len()) {
            return row.copy_from_slice(tiles);
        }
        row.fill(Tile::EMPTY);
        let end = first.x.saturating_add(row.len() as i32);
        let before = self.runs.partition_point(|run| (run.y, run.end) <= (first.y, first.x));
        for run in self.runs[before..].iter().take_while(|run| run.y == first.y && run.x < end) {
            let (from, to) = (run.x.max(first.x), run.end.min(end));
            let tiles = &self.tiles[run.start + (from - run.x) as usize..][..(to - from) as usize];
            row[(from - first.x) as usize..][..tiles.len()].copy_from_slice(tiles);
        }
    }

    /// That many tiles from `first`, if they lie in one run and it is found at once, as in any map that is not
    /// infinite.
    #[inline]
    pub(crate) fn stretch(&self, first: IVec2, count: usize) -> Option<&[Tile]> {
        let run = self.runs.get(first.y.wrapping_sub(self.runs.first()?.y) as usize).filter(|run| run.y == first.y)?;
        let tiles = &self.tiles[run.start..][..(run.end - run.x) as usize];
        tiles.get(usize::try_from(first.x.checked_sub(run.x)?).ok()?..)?.get(..count)
    }

    /// Each cell that is not empty, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let cells = self.runs.iter().flat_map(|run| {
            (run.x..run.end).zip(&self.tiles[run.start..]).map(|(x, tile)| (IVec2::new(x, run.y), *tile))
        });
        cells.filter(|(_, tile)| !tile.is_empty())
    }
}
