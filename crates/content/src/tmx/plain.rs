//! A Tiled file rewritten in the part of the format that the library reads rightly, with each tag on its own line
//! as before.
//!
//! The library trusts sizes, follows templates in circles, needs C for zstd, takes 16 bytes a cell, and refuses
//! older files and colours that are not set. So each tag is checked here first, and the cells never reach it.

use metagine_core::{AssetError, AssetFile, Files, IVec2, UVec2, uvec2};
use quick_xml::events::Event;

use super::{data, tag::Tag};
use crate::{Sheet, limits, map::Cells};

/// How deep tags may lie in one another. The library recurses.
const DEPTH: usize = 64;

/// What the library does not get, or does not give back.
#[derive(Default)]
pub(super) struct Outline {
    /// The cells of each tile layer, whose `id` is rewritten as its place here.
    pub(super) cells: Vec<Cells>,
    /// The number of each tileset's first tile.
    pub(super) first_tiles: Vec<u32>,
    /// The top-left cell, and the one past the bottom-right.
    pub(super) bounds: Option<(IVec2, IVec2)>,
    layers: usize,
    stored: u64,
}

impl Outline {
    /// Widens the bounds by a rectangle of cells, if the limits allow.
    fn cover(&mut self, corner: IVec2, size: UVec2) -> Result<(), String> {
        let end = corner.saturating_add_unsigned(size);
        let (min, max) = self.bounds.map_or((corner, end), |(min, max)| (min.min(corner), max.max(end)));
        let (side, most) = (limits::MAP_SIDE as i32, limits::MAP_CELLS);
        if min.min_element() < -side || max.max_element() > side {
            return Err(format!("the map passes the limit of {side} cells from its origin"));
        }
        let whole = max - min;
        if whole.x as u64 * whole.y as u64 > most {
            return Err(format!("a map of {}x{} passes the limit of {most} cells", whole.x, whole.y));
        }
        self.bounds = Some((min, max));
        Ok(())
    }

    /// Counts a rectangle of cells before it is unpacked.
    pub(super) fn allow(&mut self, corner: IVec2, size: UVec2) -> Result<(), String> {
        self.cover(corner, size)?;
        self.stored += u64::from(size.element_product());
        let most = limits::MAP_CELLS;
        if self.stored > most { Err(format!("the layers together pass the limit of {most} cells")) } else { Ok(()) }
    }
}

/// The XML of a file, which knows its line.
pub(super) struct Xml<'a> {
    reader: quick_xml::Reader<&'a [u8]>,
    text: &'a [u8],
    /// Where the last event starts, and on which line.
    start: usize,
    pub(super) line: usize,
}

impl<'a> Xml<'a> {
    pub(super) fn next(&mut self) -> Result<Event<'a>, String> {
        let at = self.reader.buffer_position().min(self.text.len());
        self.line += line_ends(&self.text[self.start..at]);
        self.start = at;
        self.reader.read_event().map_err(|cause| format!("this is not well-formed XML: {cause}"))
    }
}

pub(super) fn line_ends(text: &[u8]) -> usize {
    text.iter().filter(|byte| **byte == b'\n').count()
}

pub(super) fn rewrite(files: &Files, file: &AssetFile) -> Result<(Vec<u8>, Outline), AssetError> {
    let text = file.text()?.replace("\r\n", "\n").replace('\r', "\n");
    if text.trim_start().starts_with('{') {
        return Err(file.error("Tiled's JSON formats are not read; save it as XML (.tmx, .tsx or .tx)"));
    }
    let xml = Xml { reader: quick_xml::Reader::from_str(&text), text: text.as_bytes(), start: 0, line: 1 };
    let mut plain = Plain { files, file, xml, open: Vec::new(), out: Vec::new(), line: 1, outline: Outline::default() };
    match plain.copy() {
        Ok(()) => Ok((plain.out, plain.outline)),
        Err(cause) => Err(AssetError { line: Some(plain.xml.line), ..file.error(cause) }),
    }
}

struct Plain<'a> {
    files: &'a Files,
    file: &'a AssetFile,
    xml: Xml<'a>,
    /// The tags that are not yet closed, from the root.
    open: Vec<Tag>,
    out: Vec<u8>,
    /// The line that `out` has reached.
    line: usize,
    outline: Outline,
}

impl Plain<'_> {
    fn copy(&mut self) -> Result<(), String> {
        loop {
            let written = self.out.len();
            match self.xml.next()? {
                Event::Start(start) => self.tag(Tag::new(&start, false)?)?,
                Event::Empty(start) => self.tag(Tag::new(&start, true)?)?,
                Event::End(_) => {
                    self.open.pop().iter().for_each(|tag| self.out.extend(format!("</{}>", tag.name).bytes()));
                }
                Event::Text(text) => self.out.extend(&*text),
                Event::CData(text) => self.out.extend([b"<![CDATA[", &*text, b"]]>"].concat()),
                Event::Eof => {
                    let cut = |tag: &Tag| Err(format!("the file is cut short inside <{}>", tag.name));
                    return self.open.last().map_or(Ok(()), cut);
                }
                _ => {}
            }
            self.line += line_ends(&self.out[written..]);
        }
    }

    fn tag(&mut self, mut tag: Tag) -> Result<(), String> {
        if self.open.len() == DEPTH {
            return Err(format!("the tags pass the limit of {DEPTH} inside one another"));
        } else if let (Some(layer), "data") = (self.open.last().filter(|it| it.name == "layer"), &*tag.name) {
            let cells = data::read(&mut self.xml, layer, &tag, &mut self.outline)?;
            self.outline.cells[layer.whole::<usize>("id")?] = cells;
            return Ok(());
        }
        self.mend(&mut tag)?;
        self.out.extend(std::iter::repeat_n(b'\n', self.xml.line.saturating_sub(self.line)));
        tag.write(&mut self.out);
        self.open.extend((!tag.empty).then_some(tag));
        Ok(())
    }

    fn mend(&mut self, tag: &mut Tag) -> Result<(), String> {
        let inside = |name: &str| self.open.iter().any(|tag| tag.name == name);
        if ["layer", "imagelayer", "objectgroup", "group"].contains(&&*tag.name) && !inside("tileset") {
            self.outline.layers += 1;
            if self.outline.layers > limits::LAYERS {
                return Err(format!("the layers pass the limit of {}", limits::LAYERS));
            } else if let Some(mode) = tag.get("mode").filter(|mode| !["normal", "add"].contains(mode)) {
                return Err(format!("the blend mode {mode:?} is not read; use normal or add"));
            }
        }
        match &*tag.name {
            "map" => self.map(tag)?,
            "tileset" => self.tileset(tag)?,
            "layer" => {
                tag.set("id", self.outline.cells.len());
                self.outline.cells.push(Cells::default());
            }
            "imagelayer" => [("x", "offsetx"), ("y", "offsety")].iter().for_each(|(old, new)| tag.rename(old, new)),
            "image" => self.image(tag)?,
            "object" => {
                tag.rename("class", "type");
                // Of a tile's collision shapes only the presence is read.
                if let Some(template) = tag.take("template").filter(|_| !inside("tileset") && !inside("template")) {
                    self.refer(&template)?;
                    tag.set("template", template);
                }
            }
            // A name that the library does not know makes it pass over what is inside.
            "property" | "item" if (tag.get("type"), tag.get("value")) == (Some("color"), Some("")) => {
                tag.name = "unset".into();
            }
            "wangsets" => tag.name = "terrains".into(),
            _ => {}
        }
        Ok(())
    }

    fn map(&mut self, tag: &Tag) -> Result<(), String> {
        if let Some(other) = tag.get("orientation").filter(|it| *it != "orthogonal") {
            return Err(format!("{other} maps are not read, only orthogonal ones"));
        }
        tile_size(tag)?;
        let size = uvec2(tag.whole("width")?, tag.whole("height")?);
        if tag.get("infinite") == Some("1") { Ok(()) } else { self.outline.cover(IVec2::ZERO, size) }
    }

    fn tileset(&mut self, tag: &mut Tag) -> Result<(), String> {
        if self.open.len() == 1 {
            self.outline.first_tiles.push(tag.whole("firstgid")?);
        }
        if let Some(source) = tag.get("source") {
            return self.refer(source);
        }
        tag.whole::<u32>("tilewidth").and(tag.whole::<u32>("tileheight"))?;
        // Like Tiled, count the tiles in the picture as it is now.
        ["tilecount", "columns"].iter().for_each(|key| tag.set(key, 0));
        Ok(())
    }

    fn image(&self, tag: &mut Tag) -> Result<(), String> {
        let source = tag.get("source").ok_or("a picture that is kept inside the file is not read; save it as a PNG")?;
        let readable = Sheet::ENDINGS.iter().any(|ending| source.to_lowercase().ends_with(ending));
        if source.is_empty() {
            tag.name = "unset".into();
        } else if readable {
            self.refer(source)?;
        } else {
            return Err(format!("{source} is not read; save it as a PNG"));
        }
        ["width", "height"].iter().for_each(|key| tag.set(key, 0));
        Ok(())
    }

    /// Refuses a reference to a file that is not there.
    fn refer(&self, source: &str) -> Result<(), String> {
        let path = std::path::Path::new(&self.file.path).with_file_name(source);
        let found = self.files.find(&path.to_string_lossy());
        found.map(drop).ok_or_else(|| format!("there is no {source} among the assets"))
    }
}

fn tile_size(tag: &Tag) -> Result<(), String> {
    let (size, most) = (uvec2(tag.whole("tilewidth")?, tag.whole("tileheight")?), limits::PICTURE_SIDE);
    let fits = size.min_element() > 0 && size.max_element() <= most;
    fits.then_some(())
        .ok_or_else(|| format!("a tile must be from 1 to {most} pixels a side, not {}x{}", size.x, size.y))
}
