//! Aseprite's tilemap layers, painted as ordinary pixels.

use super::bytes::{Bytes, CUT_SHORT};

/// The flag of a tileset whose pixels are in the file.
const EMBEDDED: u32 = 2;
/// The flag of one that also links to another file, which takes 8 more bytes.
const LINKED: u32 = 1;

pub(super) struct Tileset {
    pub(super) tile_size: (usize, usize),
    bytes_per_pixel: usize,
    /// Each tile below the one before. The first is blank.
    pixels: Vec<u8>,
}

impl Tileset {
    /// Reads a tileset chunk, if `allow` lets it have that many pixels.
    pub(super) fn read(
        data: Bytes,
        bytes_per_pixel: usize,
        allow: impl FnOnce(u64) -> Result<(), String>,
    ) -> Result<Self, String> {
        let (flags, tiles, tile_size) = (data.dword(4)?, data.dword(8)?, (data.word(12)?, data.word(14)?));
        if flags & EMBEDDED == 0 {
            return Err("a tileset that is kept in another file is not read".into());
        }
        let pixels = u64::from(tiles) * (tile_size.0 * tile_size.1) as u64;
        if pixels == 0 {
            return Err(CUT_SHORT.into());
        }
        allow(pixels)?;
        let start = 34 + data.word(32)? + if flags & LINKED == 0 { 4 } else { 12 };
        Ok(Self { tile_size, bytes_per_pixel, pixels: data.from(start)?.inflate(pixels as usize * bytes_per_pixel)? })
    }

    /// The pixels of a tilemap cel, given from its width onwards.
    pub(super) fn paint(&self, cel: Bytes) -> Result<Vec<u8>, String> {
        let (columns, rows, (width, height)) = (cel.word(0)?, cel.word(2)?, self.tile_size);
        let [id, flip_x, flip_y, diagonal] = [cel.dword(6)?, cel.dword(10)?, cel.dword(14)?, cel.dword(18)?];
        if cel.word(4)? != 32 {
            return Err("tiles of other than 32 bits are not read".into());
        }
        let tiles = cel.from(32)?.inflate(columns * rows * 4)?;
        let known: Vec<_> = self.pixels.chunks_exact(width * height * self.bytes_per_pixel).collect();
        let mut pixels = Vec::new();
        for y in 0..rows * height {
            for x in 0..columns * width {
                let tile = Bytes(&tiles).dword((y / height * columns + x / width) * 4)?;
                let x = if tile & flip_x == 0 { x % width } else { width - 1 - x % width };
                let y = if tile & flip_y == 0 { y % height } else { height - 1 - y % height };
                let (x, y) = if tile & diagonal == 0 { (x, y) } else { (y, x) };
                // Aseprite leaves blank a tile that was deleted, and what a turned oblong tile does not cover.
                let source = known.get((tile & id) as usize).filter(|_| x < width && y < height);
                let source = source.map_or(known[0], |source| &source[(y * width + x) * self.bytes_per_pixel..]);
                pixels.extend(&source[..self.bytes_per_pixel]);
            }
        }
        Ok(pixels)
    }
}
