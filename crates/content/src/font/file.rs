//! The `.font.ron` file: glyphs spelt in rows, cut from a PNG, or drawn from an outline font.

use std::collections::BTreeMap;

use image::{RgbaImage, imageops::crop_imm};
use metagine_core::{AssetError, AssetFile, Color, Files, IVec2};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::{Face, Letter, outline};
use crate::{
    png,
    range::{some_within, within},
    rows,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct FontFile {
    /// A `.ttf`, `.otf` or `.png` file, from the folder of this one.
    file: Option<String>,
    /// Those to take from an outline font, or those in the cells of a PNG.
    pub(super) characters: Option<String>,
    /// The height of an outline font's em square.
    #[serde(deserialize_with = "within::<_, _, 4000, 256_000>")]
    pub(super) size: f32,
    /// Whether an outline font's edges are partly transparent.
    pub(super) smooth: bool,
    cell: Option<(u32, u32)>,
    /// Whether each glyph of a PNG is only as wide as its ink.
    proportional: bool,
    #[serde(deserialize_with = "within::<_, _, 0, 256_000>")]
    spacing: u32,
    #[serde(deserialize_with = "some_within::<_, _, 1000, 1_024_000>")]
    line_height: Option<u32>,
    /// These are added to the file's, and win over them.
    glyphs: BTreeMap<char, Vec<String>>,
}

impl Default for FontFile {
    fn default() -> Self {
        let (file, characters, cell, line_height, glyphs) = Default::default();
        Self { file, characters, size: 16.0, smooth: true, cell, proportional: false, spacing: 0, line_height, glyphs }
    }
}

impl FontFile {
    fn source(&self, file: &AssetFile, files: &Files) -> Result<Option<AssetFile>, AssetError> {
        let folder = file.path.rfind('/').map_or("", |slash| &file.path[..=slash]);
        let find = |path: &String| {
            files
                .find(&format!("{folder}{path}"))
                .ok_or_else(|| file.error(format_args!("there is no {path} beside it")))
        };
        self.file.as_ref().map(find).transpose()
    }

    fn cut(&self, sheet: &RgbaImage) -> Result<Face, String> {
        let (Some((width, height)), Some(characters)) = (self.cell, &self.characters) else {
            return Err("a font from a PNG needs `cell: (width, height)` and its `characters`".into());
        };
        let [across, down] = [(sheet.width(), width), (sheet.height(), height)].map(|(all, one)| all.checked_div(one));
        let (across, down) = (across.unwrap_or(0), down.unwrap_or(0));
        let characters: Vec<_> = characters.nfc().filter(|it| !matches!(it, '\r' | '\n')).collect();
        if characters.len() > (across * down) as usize {
            let (count, cells) = (characters.len(), across * down);
            return Err(format!("there are {count} characters, but the picture has {cells} cells of {width}x{height}"));
        }
        let mut face = Face { line_height: height, ..Face::default() };
        for (index, code) in (0..).zip(characters) {
            let cell = crop_imm(sheet, index % across * width, index / across * height, width, height);
            let mut letter = Letter::whole(cell.to_image());
            if self.proportional {
                let (corner, size) = letter.ink().unwrap_or((IVec2::ZERO, IVec2::splat(width as i32 / 2)));
                (letter.offset.x, letter.advance) = (-corner.x, size.x as f32);
            }
            face.letters.entry(code).or_insert(letter);
        }
        Ok(face)
    }
}

/// The file that a `.font.ron` takes its glyphs from.
pub(super) fn source(file: &AssetFile, files: &Files) -> Option<AssetFile> {
    files.iter().any(|it| it.stem(".ttf").or(it.stem(".otf")).is_some()).then_some(())?;
    file.ron::<FontFile>().ok()?.source(file, files).ok()?
}

pub(super) fn read(file: &AssetFile, files: &Files) -> Result<Face, AssetError> {
    if file.stem(".ron").is_none() {
        return outline::read(file, &FontFile::default());
    }
    let options: FontFile = file.ron()?;
    let mut face = match options.source(file, files)? {
        Some(sheet) if sheet.stem(".png").is_some() => options.cut(&png::load(&sheet)?).map_err(|it| file.error(it))?,
        Some(outlines) => outline::read(&outlines, &options)?,
        None if options.glyphs.is_empty() => return Err(file.error("a font needs a `file` or `glyphs`")),
        None => Face::default(),
    };
    let ink = BTreeMap::from([('#', Color::WHITE)]);
    for (code, rows) in &options.glyphs {
        let picture = rows::picture(rows, &ink).map_err(|cause| file.error(format_args!("glyph {code:?}: {cause}")))?;
        face.line_height = face.line_height.max(picture.height());
        face.letters.insert(*code, Letter::whole(picture));
    }
    Ok(Face { line_height: options.line_height.unwrap_or(face.line_height), spacing: options.spacing, ..face })
}
