//! The cells of a tile layer, in each of the forms that Tiled saves.

use std::io::Read;

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use metagine_core::{IVec2, UVec2, ivec2, uvec2};
use quick_xml::events::Event;
use ruzstd::decoding::StreamingDecoder;

use super::{
    plain::{Outline, Xml, line_ends},
    tag::Tag,
};
use crate::{Tile, map::Cells};

/// Reads from the tag `data` to its end.
pub(super) fn read(xml: &mut Xml, layer: &Tag, data: &Tag, outline: &mut Outline) -> Result<Cells, String> {
    let mut reading = Reading { xml, data, outline, cells: Cells::default() };
    if !data.empty {
        reading.block(IVec2::ZERO, size(layer)?, false)?;
    }
    reading.cells.finish().ok_or_else(|| "two chunks of this layer overlap".into())
}

fn size(tag: &Tag) -> Result<UVec2, String> {
    Ok(uvec2(tag.whole("width")?, tag.whole("height")?))
}

struct Reading<'r, 'x> {
    xml: &'r mut Xml<'x>,
    data: &'r Tag,
    outline: &'r mut Outline,
    cells: Cells,
}

impl Reading<'_, '_> {
    /// Reads what is inside a `data` or a `chunk`: either chunks, or the tiles of this rectangle.
    fn block(&mut self, corner: IVec2, size: UVec2, in_chunk: bool) -> Result<(), String> {
        // Where this rectangle's tiles start, once there are any. A layer of an infinite map has none of its own.
        let (mut start, mut open_tiles, line) = (None, 0, self.xml.line);
        loop {
            let event = self.xml.next()?;
            let tag = match &event {
                Event::Start(tag) | Event::Empty(tag) => Some(Tag::new(tag, matches!(event, Event::Empty(_)))?),
                Event::Text(text) if !text.trim_ascii().is_empty() => None,
                Event::CData(_) => None,
                Event::End(_) if open_tiles == 0 => break,
                Event::End(_) => {
                    open_tiles -= 1;
                    continue;
                }
                Event::Eof => return Err("the file is cut short inside <data>".into()),
                _ => continue,
            };
            if let Some(chunk) = tag.as_ref().filter(|it| it.name == "chunk" && !in_chunk && start.is_none()) {
                if !chunk.empty {
                    self.block(ivec2(chunk.whole("x")?, chunk.whole("y")?), self::size(chunk)?, true)?;
                }
                continue;
            } else if start.is_none() {
                self.outline.allow(corner, size)?;
            }
            let first = *start.get_or_insert(self.cells.tiles.len());
            let room = (first + size.element_product() as usize).saturating_sub(self.cells.tiles.len());
            match tag {
                None => self.text(&event, room)?,
                Some(tile) if tile.name == "tile" => {
                    open_tiles += usize::from(!tile.empty);
                    self.cells.tiles.push(Tile::new(tile.whole("gid").unwrap_or(0)));
                }
                Some(other) => return Err(format!("<{}> does not belong among the tiles", other.name)),
            }
        }
        let Some(start) = start else { return Ok(()) };
        let (found, wanted) = (self.cells.tiles.len() - start, size.element_product() as usize);
        if found != wanted {
            self.xml.line = line;
            let found = if found > wanted { "more".into() } else { found.to_string() };
            return Err(format!("{}x{} cells need {wanted} tiles, but there are {found}", size.x, size.y));
        }
        self.cells.place(corner, size);
        Ok(())
    }

    /// Unpacks tiles, and stops once there are more than `room`.
    fn text(&mut self, text: &[u8], room: usize) -> Result<(), String> {
        match self.data.get("encoding") {
            Some("csv") => self.csv(text, room),
            Some("base64") => {
                let letters: Vec<_> = text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
                let packed = BASE64_STANDARD.decode(letters).map_err(damaged)?;
                let stream: Box<dyn Read> = match self.data.get("compression").unwrap_or_default() {
                    "" => Box::new(&packed[..]),
                    "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(GzDecoder::new(&packed[..])),
                    "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(damaged)?),
                    other => return Err(format!("the compression {other:?} is not read")),
                };
                let mut bytes = Vec::new();
                stream.take(4 * (room as u64 + 1)).read_to_end(&mut bytes).map_err(damaged)?;
                self.cells.tiles.extend(bytes.as_chunks().0.iter().map(|gid| Tile::new(u32::from_le_bytes(*gid))));
                Ok(())
            }
            other => Err(format!("the encoding {:?} is not read", other.unwrap_or_default())),
        }
    }

    fn csv(&mut self, text: &[u8], room: usize) -> Result<(), String> {
        let mut at = 0;
        // Some tools end the last row with a comma too.
        let words = text.trim_ascii_end().strip_suffix(b",").unwrap_or(text).split(|byte| *byte == b',');
        for word in words.take(room + 1) {
            let digits = word.trim_ascii();
            let digit = |sum: u32, byte: &u8| sum.checked_mul(10)?.checked_add(char::from(*byte).to_digit(10)?);
            let Some(gid) = digits.iter().try_fold(0, digit).filter(|_| !digits.is_empty()) else {
                self.xml.line += line_ends(&text[..at + word.len() - word.trim_ascii_start().len()]);
                return Err(format!("expected a tile's number, found \"{:.40}\"", digits.escape_ascii().to_string()));
            };
            self.cells.tiles.push(Tile::new(gid));
            at += word.len() + 1;
        }
        Ok(())
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the tiles of this layer are damaged: {cause}")
}
