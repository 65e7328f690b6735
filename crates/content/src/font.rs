use std::collections::BTreeMap;

use image::{Rgba, RgbaImage};
use metagine_core::{AssetError, AssetFile, Color};
use serde::Deserialize;

use crate::{Region, atlas::Packer, rows};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FontFile {
    spacing: u8,
    line_height: u16,
    glyphs: BTreeMap<char, Vec<String>>,
}

/// One character of a [`Font`].
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    /// Its picture, in white.
    pub region: Region,
    /// How far right the next character starts.
    pub advance: f32,
}

/// A bitmap font, from a `.font.ron` file.
#[derive(Clone, Debug)]
pub struct Font {
    /// From the top of one line to the top of the next.
    pub line_height: f32,
    /// The gap after each glyph, which its advance includes.
    pub spacing: f32,
    /// By character code, for speed.
    latin: Box<[Glyph; 256]>,
    others: BTreeMap<char, Glyph>,
    missing: Glyph,
}

impl Font {
    pub(crate) fn load(file: &AssetFile, packer: &mut Packer) -> Result<Self, AssetError> {
        let FontFile { spacing, line_height, glyphs } = file.ron()?;
        let spacing = f32::from(spacing);
        let mut pack = |picture: RgbaImage| {
            packer.add(&picture).map(|region| Glyph { region, advance: region.size().x + spacing })
        };
        let ink = BTreeMap::from([('#', Color::WHITE)]);
        let mut others = BTreeMap::new();
        for (letter, rows) in glyphs {
            let glyph = rows::picture(&rows, &ink).and_then(&mut pack);
            others.insert(letter, glyph.map_err(|cause| file.error(format_args!("glyph {letter:?}: {cause}")))?);
        }
        let missing = pack(hollow_box(u32::from(line_height).clamp(6, 256))).map_err(|cause| file.error(cause))?;
        let latin = Box::new(std::array::from_fn(|code| others.remove(&char::from(code as u8)).unwrap_or(missing)));
        Ok(Self { line_height: line_height.into(), spacing, latin, others, missing })
    }

    /// The glyph for `letter`, or a box when the font has none.
    #[inline]
    pub fn glyph(&self, letter: char) -> &Glyph {
        self.latin.get(letter as usize).unwrap_or_else(|| self.others.get(&letter).unwrap_or(&self.missing))
    }

    /// The width of one line of text.
    pub fn width(&self, line: &str) -> f32 {
        (line.chars().map(|letter| self.glyph(letter).advance).sum::<f32>() - self.spacing).max(0.0)
    }
}

fn hollow_box(line_height: u32) -> RgbaImage {
    let (top, width, height) = (line_height / 6, line_height / 2, line_height * 3 / 4);
    RgbaImage::from_fn(width, height, |x, y| {
        let edge = y >= top && (x == 0 || x == width - 1 || y == top || y == height - 1);
        Rgba([255, 255, 255, if edge { 255 } else { 0 }])
    })
}
