//! Lists of colours: GIMP's `.gpl`, `.hex`, JASC `.pal`, and the rows of a `.palette.png` strip.

use image::RgbaImage;
use metagine_core::{AssetError, AssetFile, Color, Files, Registry};

use crate::{
    limits,
    lines::{self, Line},
    png,
};

const STRIP: &str = ".palette.png";

/// Colours in the order of their file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    /// There is at least one, and at most [`limits::PALETTE_COLORS`].
    pub colors: Vec<Color>,
}

impl Palette {
    /// The endings of palette files.
    pub const ENDINGS: &[&str] = &[".gpl", ".hex", ".pal", STRIP];

    /// Reads a palette in the format that its ending names. That of a strip is its top row.
    ///
    /// # Errors
    /// When it is broken, empty, too long, or a RIFF palette.
    pub fn load(file: &AssetFile) -> Result<Self, AssetError> {
        if file.stem(STRIP).is_some() {
            return Ok(strip(file)?.swap_remove(0));
        }
        if file.bytes()?.starts_with(b"RIFF") {
            return Err(file.error("RIFF (Microsoft) palettes are not read; save it as JASC .pal, .gpl or .hex"));
        }
        let text = lines::text(file)?;
        let lines = lines::of(file, &text);
        let colors = match (file.stem(".gpl"), file.stem(".pal")) {
            (Some(_), _) => gimp(file, lines),
            (_, Some(_)) => jasc(file, lines),
            _ => gather(lines.filter(|line| !line.text.starts_with(';')), hex),
        }?;
        if colors.is_empty() { Err(file.error("this palette has no colours")) } else { Ok(Self { colors }) }
    }

    /// Every palette among `files`. Each row of a strip is also one, from `name:0` down.
    pub(crate) fn load_all(files: &Files) -> Result<Registry<Self>, AssetError> {
        let mut palettes = Registry::new("palette");
        for (name, file) in files.named(Self::ENDINGS)? {
            palettes.insert(name, Self::load(file)?);
            if file.stem(STRIP).is_some() {
                for (row, palette) in strip(file)?.into_iter().enumerate() {
                    palettes.insert(&format!("{name}:{row}"), palette);
                }
            }
        }
        Ok(palettes)
    }
}

/// A palette for each row of swatches, of which there is at least one. A single column counts as a row.
fn strip(file: &AssetFile) -> Result<Vec<Palette>, AssetError> {
    let mut picture = png::load(file)?;
    let side = swatch_side(&picture);
    if picture.width() == side {
        picture = image::imageops::rotate270(&picture);
    }
    let columns = (picture.width() / side) as usize;
    let rows = (picture.height() / side) as usize;
    if columns > limits::PALETTE_COLORS || rows > limits::SWAPS {
        let most = format!("{} rows of {} colours", limits::SWAPS, limits::PALETTE_COLORS);
        return Err(file.error(format_args!("a strip holds at most {most}, and this has {rows} of {columns}")));
    }
    let swatches = |row: image::buffer::Pixels<_>| Palette {
        colors: row.step_by(side as usize).map(|pixel: &image::Rgba<u8>| bytemuck::cast(pixel.0)).collect(),
    };
    Ok(picture.rows().step_by(side as usize).map(swatches).collect())
}

/// The side of the largest squares of one colour that make up `picture`, since strips are often saved enlarged.
fn swatch_side(picture: &RgbaImage) -> u32 {
    let (width, height) = picture.dimensions();
    let is_made_of = |side: u32| {
        width.is_multiple_of(side)
            && height.is_multiple_of(side)
            && picture.enumerate_pixels().all(|(x, y, pixel)| *pixel == picture[(x - x % side, y - y % side)])
    };
    (2..=width.min(height)).rev().find(|&side| is_made_of(side)).unwrap_or(1)
}

fn gimp<'a>(file: &AssetFile, mut lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Color>, AssetError> {
    expect_title(file, lines.next(), "GIMP Palette")?;
    let mut lines = lines.filter(|line| !line.text.starts_with('#')).peekable();
    let mut channels = 3;
    while let Some(header) = lines.next_if(|line| line.text.starts_with(char::is_alphabetic) && line.text.contains(':'))
    {
        // Aseprite's extension of the format.
        if header.is_key("Channels:") && header.text.ends_with("RGBA") {
            channels = 4;
        }
    }
    // What follows the numbers is the colour's name.
    gather(lines, |line| decimal(line, line.words().take(channels)))
}

fn jasc<'a>(file: &AssetFile, mut lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Color>, AssetError> {
    expect_title(file, lines.next(), "JASC-PAL")?;
    let count = lines.nth(1).ok_or_else(|| file.error("the version or the number of colours is missing"))?;
    let promised: usize = count.parse(count.text, "the number of colours")?;
    let colors = gather(lines, |line| decimal(line, line.words()))?;
    if colors.len() != promised {
        return Err(count.error(format_args!("{promised} colours are promised, but {} follow", colors.len())));
    }
    Ok(colors)
}

fn hex(line: &Line) -> Result<Color, AssetError> {
    line.text.trim_start_matches("0x").parse().map_err(|cause| line.error(cause))
}

fn decimal<'a>(line: &Line, words: impl Iterator<Item = &'a str>) -> Result<Color, AssetError> {
    let channels = words.map(|word| line.parse(word, "a whole number from 0 to 255"));
    match channels.collect::<Result<Vec<u8>, _>>()?[..] {
        [r, g, b] => Ok(Color { r, g, b, a: 255 }),
        [r, g, b, a] => Ok(Color { r, g, b, a }),
        _ => Err(line.error("a colour is three numbers: red, green and blue")),
    }
}

fn expect_title(file: &AssetFile, first: Option<Line>, title: &str) -> Result<(), AssetError> {
    let titled = first.is_some_and(|line| line.text.eq_ignore_ascii_case(title));
    titled.then_some(()).ok_or_else(|| file.error(format_args!("the first line must be {title:?}")))
}

fn gather<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    color: impl Fn(&Line) -> Result<Color, AssetError>,
) -> Result<Vec<Color>, AssetError> {
    let colors = lines.enumerate().map(|(count, line)| match count {
        limits::PALETTE_COLORS => Err(line.error(format_args!("a palette holds at most {count} colours"))),
        _ => color(&line),
    });
    colors.collect()
}
