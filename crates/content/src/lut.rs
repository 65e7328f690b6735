//! Colour look-up tables: 3D `.cube` files, and strips in `.lut.png` files.

use image::{Rgba, RgbaImage};
use metagine_core::{AssetError, AssetFile};

use crate::{
    limits,
    lines::{self, Line},
    png,
};

/// A table from each colour to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Lut {
    /// Entries along each axis: from 2 to [`limits::LUT_SIZE`].
    pub size: u32,
    /// The input that the first entry of each axis stands for.
    pub domain_min: [f32; 3],
    /// The input that the last entry of each axis stands for. It is above `domain_min`.
    pub domain_max: [f32; 3],
    /// `size`³ finite colours, which may lie outside 0 to 1. Red changes fastest and blue slowest, as in a 3D texture.
    pub entries: Vec<[f32; 3]>,
}

impl Lut {
    /// The endings of table files.
    pub const ENDINGS: &[&str] = &[".cube", ".lut.png"];

    /// Reads any PNG as a strip, and any other file as `.cube`.
    ///
    /// A strip is N squares of N by N pixels side by side. In each square red grows to the right and green
    /// downwards, and blue grows from square to square.
    ///
    /// # Errors
    /// When it is broken or too large, or holds a 1D table.
    pub fn load(file: &AssetFile) -> Result<Self, AssetError> {
        if file.stem(".png").is_some() { strip(file) } else { cube(file) }
    }

    /// The strip that changes nothing, for an artist to grade in a photo editor.
    pub fn neutral_strip(size: u32) -> RgbaImage {
        let level = |step: u32| (step as f32 * 255.0 / (size - 1) as f32).round() as u8;
        RgbaImage::from_fn(size * size, size, |x, y| Rgba([level(x % size), level(y), level(x / size), 255]))
    }

    /// What `color` becomes, by trilinear interpolation.
    pub fn sample(&self, color: [f32; 3]) -> [f32; 3] {
        let (size, last) = (self.size as usize, (self.size - 1) as f32);
        let place: [f32; 3] = std::array::from_fn(|axis| {
            let share = (color[axis] - self.domain_min[axis]) / (self.domain_max[axis] - self.domain_min[axis]);
            share.clamp(0.0, 1.0) * last
        });
        (0..8).fold([0.0; 3], |sum, corner| {
            let (index, weight) = (0..3).rev().fold((0, 1.0), |(index, weight), axis| {
                let step = (place[axis] as usize).min(size - 2) + (corner >> axis & 1);
                (index * size + step, weight * (1.0 - (place[axis] - step as f32).abs()))
            });
            std::array::from_fn(|channel| sum[channel] + self.entries[index][channel] * weight)
        })
    }

    fn empty() -> Self {
        Self { size: 0, domain_min: [0.0; 3], domain_max: [1.0; 3], entries: Vec::new() }
    }
}

fn strip(file: &AssetFile) -> Result<Lut, AssetError> {
    let picture = png::load(file)?;
    let (width, size) = picture.dimensions();
    if width != size * size || size < 2 {
        let rule = "a look-up strip is N squares of NxN pixels side by side, such as 256x16 or 1024x32";
        return Err(file.error(format_args!("{rule}, but this is {width}x{size}")));
    }
    let entries = (0..width * size).map(|index| {
        let Rgba([r, g, b, _]) = picture[(index / width * size + index % size, index / size % size)];
        [r, g, b].map(|channel| f32::from(channel) / 255.0)
    });
    Ok(Lut { size, entries: entries.collect(), ..Lut::empty() })
}

fn cube(file: &AssetFile) -> Result<Lut, AssetError> {
    let text = lines::text(file)?;
    let mut lut = Lut::empty();
    for line in lines::of(file, &text).filter(|line| !line.text.starts_with('#') && !line.is_key("TITLE")) {
        if line.text.starts_with(char::is_alphabetic) {
            keyword(&line, &mut lut)?;
        } else if lut.size == 0 {
            return Err(line.error("LUT_3D_SIZE must come before the table"));
        } else if lut.entries.len() == lut.size.pow(3) as usize {
            return Err(line.error(format_args!("a table of size {} has only {} rows", lut.size, lut.entries.len())));
        } else {
            lut.entries.push(numbers(&line, 0)?);
        }
    }
    let (size, rows) = (lut.size, lut.entries.len());
    if size == 0 {
        Err(file.error("there is no LUT_3D_SIZE"))
    } else if rows != size.pow(3) as usize {
        Err(file.error(format_args!("a table of size {size} has {} rows, but there are {rows}", size.pow(3))))
    } else if (0..3).any(|axis| lut.domain_min[axis] >= lut.domain_max[axis]) {
        Err(file.error("DOMAIN_MIN must be below DOMAIN_MAX"))
    } else {
        Ok(lut)
    }
}

fn keyword(line: &Line, lut: &mut Lut) -> Result<(), AssetError> {
    match line.words().next().unwrap_or_default().to_ascii_uppercase().as_str() {
        "LUT_3D_SIZE" => {
            let [size] = numbers(line, 1)?;
            if !(2.0..=limits::LUT_SIZE as f32).contains(&size) || size.fract() != 0.0 || lut.size != 0 {
                let most = limits::LUT_SIZE;
                return Err(line.error(format_args!("there must be one LUT_3D_SIZE, a whole number from 2 to {most}")));
            }
            lut.size = size as u32;
        }
        "DOMAIN_MIN" => lut.domain_min = numbers(line, 1)?,
        "DOMAIN_MAX" => lut.domain_max = numbers(line, 1)?,
        "LUT_3D_INPUT_RANGE" => [lut.domain_min, lut.domain_max] = numbers(line, 1)?.map(|end| [end; 3]),
        "LUT_1D_SIZE" | "LUT_1D_INPUT_RANGE" => {
            return Err(line.error("1D tables and shapers are not read; export it as a plain 3D table"));
        }
        other => return Err(line.error(format_args!("the keyword {other:.40} is not read"))),
    }
    Ok(())
}

/// Exactly `N` finite numbers, between the first `skip` words and any comment.
fn numbers<const N: usize>(line: &Line, skip: usize) -> Result<[f32; N], AssetError> {
    let words = line.words().skip(skip).take_while(|word| !word.starts_with('#'));
    let values = words.map(|word| line.parse::<f32>(word, "a number")).collect::<Result<Vec<_>, _>>()?;
    let values = <[f32; N]>::try_from(values).ok().filter(|values| values.iter().all(|value| value.is_finite()));
    values.ok_or_else(|| line.error(format_args!("expected {N} finite number{}", if N == 1 { "" } else { "s" })))
}
