//! An Aseprite file rewritten in the part of the format that the library reads rightly.
//!
//! The library trusts sizes and indices, draws reference layers, ignores flipped tiles and z-indices, and refuses
//! a whole file for a reversed ping-pong tag or oblong pixels. So each chunk is checked here first, and every cel
//! becomes raw pixels. Offsets are those of Aseprite's file format specification.

use std::collections::BTreeMap;

use super::{
    bytes::{Bytes, CUT_SHORT},
    tilemap::Tileset,
};
use crate::limits;

const OLD_PALETTES: [usize; 2] = [0x0004, 0x0011];
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const TAGS: usize = 0x2018;
const PALETTE: usize = 0x2019;
const SLICE: usize = 0x2022;
const TILESET: usize = 0x2023;

/// Flags in the header: whether the opacity of layers, and that of groups, means anything.
const LAYER_OPACITY: u32 = 1;
const GROUP_OPACITY: u32 = 2;
/// Flags of a layer.
const VISIBLE: u8 = 1;
const REFERENCE: u8 = 64;

#[derive(Default)]
pub(super) struct Plain {
    pub(super) bytes: Vec<u8>,
    /// Each tag's direction.
    pub(super) directions: Vec<u8>,
    /// Those that are not zero, by frame and layer.
    pub(super) z_indices: BTreeMap<(u32, u32), i32>,
    flags: u32,
    frames: usize,
    bytes_per_pixel: usize,
    /// Each layer's depth in the tree of groups, and its tileset if it has one.
    layers: Vec<(usize, Option<u32>)>,
    tilesets: BTreeMap<u32, Tileset>,
    pixels: u64,
}

impl Plain {
    pub(super) fn new(file: &[u8]) -> Result<Self, String> {
        let file = Bytes(file);
        if file.word(4) != Ok(0xa5e0) {
            return Err("this is not an Aseprite file".into());
        }
        let (frames, depth) = (file.word(6)?, file.word(12)?);
        limits::pictures(file.word(8)? as u32, file.word(10)? as u32, frames)?;
        if frames == 0 || file.word(8)? * file.word(10)? == 0 || ![8, 16, 32].contains(&depth) {
            return Err(CUT_SHORT.into());
        }
        let bytes = file.part(0, 128)?.to_vec();
        let mut plain = Self { bytes, flags: file.dword(14)?, frames, bytes_per_pixel: depth / 8, ..Self::default() };
        // The shape of a pixel only changes how the editor shows it.
        plain.bytes[34..36].fill(1);
        let mut rest = file.from(128)?;
        (0..frames as u32).try_for_each(|number| plain.frame(number, rest.take_block()?))?;
        Ok(plain)
    }

    fn frame(&mut self, number: u32, frame: Bytes) -> Result<(), String> {
        let start = self.bytes.len();
        self.bytes.extend(frame.part(0, 16)?);
        let chunks = if frame.dword(12)? == 0 { frame.word(6)? as u32 } else { frame.dword(12)? };
        let (mut rest, mut kept) = (frame.from(16)?, 0_u32);
        for _ in 0..chunks {
            let chunk = rest.take_block()?;
            if let Some(data) = self.chunk(number, chunk.word(4)?, chunk.from(6)?)? {
                self.bytes.extend((data.len() as u32 + 6).to_le_bytes());
                self.bytes.extend(chunk.part(4, 2)?);
                self.bytes.extend(data);
                kept += 1;
            }
        }
        let size = (self.bytes.len() - start) as u32;
        let header = &mut self.bytes[start..];
        header[..4].copy_from_slice(&size.to_le_bytes());
        header[6..8].fill(0);
        header[12..16].copy_from_slice(&kept.to_le_bytes());
        Ok(())
    }

    /// What the library gets in place of a chunk's data, if anything.
    fn chunk(&mut self, frame: u32, kind: usize, data: Bytes) -> Result<Option<Vec<u8>>, String> {
        let palette = self.bytes_per_pixel == 1 && (kind == PALETTE || OLD_PALETTES.contains(&kind));
        Ok(Some(match kind {
            LAYER => self.layer(data)?,
            CEL => self.cel(frame, data)?,
            TAGS if frame == 0 => self.tags(data)?,
            SLICE => data.0.into(),
            TILESET => {
                let tileset = Tileset::read(data, self.bytes_per_pixel, |pixels| count(&mut self.pixels, pixels))?;
                self.tilesets.insert(data.dword(0)?, tileset);
                return Ok(None);
            }
            _ if !palette => return Ok(None),
            _ if frame > 0 => return Err("a palette that changes between frames is not read; convert to RGB".into()),
            PALETTE if data.dword(8)? == u32::MAX => return Err(CUT_SHORT.into()),
            _ => data.0.into(),
        }))
    }

    fn layer(&mut self, data: Bytes) -> Result<Vec<u8>, String> {
        let (kind, depth, name) = (data.word(2)?, data.word(4)?, data.part(18, data.word(16)?)?);
        if depth > self.layers.last().map_or(0, |(above, _)| above + 1) {
            return Err(CUT_SHORT.into());
        } else if self.layers.len() == limits::LAYERS {
            return Err(format!("the layers pass the limit of {}", limits::LAYERS));
        }
        let mut layer = data.0.to_vec();
        if layer[0] & REFERENCE != 0 {
            layer[0] &= !VISIBLE;
        }
        if self.flags & LAYER_OPACITY == 0 {
            layer[12] = 255;
        }
        let blends = self.flags & GROUP_OPACITY != 0 && (data.word(10)?, layer[12]) != (0, 255);
        if kind == 1 && blends && layer[0] & VISIBLE != 0 {
            let name = String::from_utf8_lossy(name);
            return Err(format!("the opacity and blend mode of the group {name:?} are not read; flatten the group"));
        }
        let tileset = (kind == 2).then(|| data.dword(18 + name.len())).transpose()?;
        if tileset.is_some() {
            layer[2] = 0;
        }
        self.layers.push((depth, tileset));
        Ok(layer)
    }

    fn cel(&mut self, frame: u32, data: Bytes) -> Result<Vec<u8>, String> {
        let (layer, kind, z) = (data.word(0)?, data.word(7)?, data.word(9)? as i16);
        let (_, tileset) = self.layers.get(layer).ok_or(CUT_SHORT)?;
        if z != 0 {
            self.z_indices.insert((frame, layer as u32), z.into());
        }
        if kind == 1 {
            return if data.word(16)? < self.frames { Ok(data.0.into()) } else { Err(CUT_SHORT.into()) };
        }
        let tileset = tileset.and_then(|id| self.tilesets.get(&id)).filter(|_| kind == 3);
        let (across, down) = tileset.map_or((1, 1), |tileset| tileset.tile_size);
        let (width, height) = (data.word(16)? * across, data.word(18)? * down);
        limits::pictures(width as u32, height as u32, 1)?;
        count(&mut self.pixels, (width * height) as u64)?;
        let length = width * height * self.bytes_per_pixel;
        let pixels = match (kind, tileset) {
            (0, _) => data.part(20, length)?.into(),
            (2, _) => data.from(20)?.inflate(length)?,
            (3, Some(tileset)) => tileset.paint(data.from(16)?)?,
            _ => return Err(CUT_SHORT.into()),
        };
        let size = [width, height].map(|side| (side as u16).to_le_bytes());
        Ok([data.part(0, 7)?, &[0; 9], size.as_flattened(), &pixels].concat())
    }

    fn tags(&mut self, data: Bytes) -> Result<Vec<u8>, String> {
        let (mut tags, mut at) = (data.0.to_vec(), 10);
        self.directions.clear();
        for _ in 0..data.word(0)? {
            self.directions.push(data.byte(at + 4)?);
            tags[at + 4] = 0;
            at += 19 + data.word(at + 17)?;
        }
        Ok(tags)
    }
}

/// Adds `pixels` to `total`, before they are unpacked.
fn count(total: &mut u64, pixels: u64) -> Result<(), String> {
    *total = total.saturating_add(pixels);
    let most = limits::LAYER_PIXELS;
    if *total > most { Err(format!("the layers pass the limit of {most} pixels in a file")) } else { Ok(()) }
}
