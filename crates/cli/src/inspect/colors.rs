//! Palettes and look-up tables.

use metagine_content::{Lut, Palette, RgbaImage};
use metagine_core::{AssetFile, Color};

use super::Inspect;
use crate::{Result, output::count};

pub(super) fn palette(inspect: &Inspect, file: &AssetFile) -> Result<Vec<String>> {
    let Palette { colors } = Palette::load(file)?;
    let pixel = |x, _| {
        let Color { r, g, b, a } = colors[x as usize];
        [r, g, b, a].into()
    };
    inspect.save(0, &RgbaImage::from_fn(colors.len() as u32, 1, pixel))?;
    let rows = colors.chunks(8).map(|row| row.iter().map(Color::to_string).collect::<Vec<_>>().join(" "));
    Ok([format!("palette, {}", count(colors.len(), "colour"))].into_iter().chain(rows).collect())
}

pub(super) fn table(file: &AssetFile) -> Result<Vec<String>> {
    let lut = Lut::load(file)?;
    let Lut { size, domain_min, domain_max, .. } = &lut;
    let samples = [("black", 0.0), ("grey", 0.5), ("white", 1.0)];
    let samples = samples.map(|(name, level)| format!("{name} becomes {:.3?}", lut.sample([level; 3])));
    let title = format!("look-up table, {size}x{size}x{size}, for inputs from {domain_min:?} to {domain_max:?}");
    Ok([title].into_iter().chain(samples).collect())
}
