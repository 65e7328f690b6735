//! Palette swaps. `hero.blue` and `hero:1` replace the colours of the palette `hero`, each by the one in its place.

use image::RgbaImage;
use metagine_core::{Color, Registry};

use crate::{Palette, limits};

/// What each palette does to a picture that is drawn in it.
#[derive(Debug)]
pub struct Swaps {
    /// Two rows for each swap: the colours that it changes, up to the first clear pixel, and what they become.
    pub table: RgbaImage,
    /// For each palette, its number or why it is not a swap.
    numbers: Vec<Result<u16, String>>,
}

impl Swaps {
    /// The number for no swap. That of a swap is 1 more than its pair of rows.
    pub const NONE: u16 = 0;
    /// The swap that changes nothing, and so keeps another off.
    const OWN_COLORS: u16 = 1;

    pub(crate) fn new(palettes: &Registry<Palette>) -> Self {
        let mut swaps = vec![Vec::new()];
        let mut numbers = Vec::new();
        for (name, palette) in palettes.iter() {
            let number = changes(name, palette, palettes).and_then(|changes| {
                if changes.is_empty() {
                    return Ok(Self::OWN_COLORS);
                }
                limits::swap(changes.len(), swaps.len())?;
                swaps.push(changes);
                Ok(swaps.len() as u16)
            });
            numbers.push(number.map_err(|cause| format!("the palette {name:?} cannot be drawn with: {cause}")));
        }

        let longest = swaps.iter().map(Vec::len).max().unwrap_or(0);
        let mut table = RgbaImage::new(longest as u32 + 1, 2 * swaps.len() as u32);
        for (row, changes) in (0..).step_by(2).zip(&swaps) {
            for (column, [from, to]) in (0..).zip(changes) {
                let opacity = f32::from(to.a) / f32::from(from.a);
                table[(column, row)].0 = [from.r, from.g, from.b, u8::MAX];
                table[(column, row + 1)].0 = to.alpha(opacity).premultiplied();
            }
        }
        Self { table, numbers }
    }

    pub(crate) fn number(&self, palette: usize) -> Result<u16, &str> {
        self.numbers[palette].as_ref().copied().map_err(String::as_str)
    }
}

/// The name of the palette whose colours the one named `name` replaces.
fn base_of(name: &str) -> Option<&str> {
    name.rsplit_once(['.', ':']).map(|(base, _)| base)
}

/// Each colour that `palette` replaces, with its replacement.
fn changes(name: &str, palette: &Palette, palettes: &Registry<Palette>) -> Result<Vec<[Color; 2]>, String> {
    let base = base_of(name).and_then(|base| Some((base, &palettes.values()[palettes.index(base.into())?])));
    let Some((base_name, base)) = base else {
        if palettes.iter().any(|(other, _)| base_of(other) == Some(name)) {
            return Ok(Vec::new());
        }
        return Err("nothing says which colours it replaces. Put the art's own colours in a palette such as \
                    hero.gpl, and name this one hero.blue.gpl; or make both rows of hero.palette.png"
            .into());
    };
    if base.colors.len() != palette.colors.len() {
        return Err(format!(
            "its length is {}, and that of {base_name:?} is {}",
            palette.colors.len(),
            base.colors.len()
        ));
    }
    let pairs = base.colors.iter().zip(&palette.colors).map(|(from, to)| [*from, *to]);
    Ok(pairs.filter(|[from, to]| from != to && from.a > 0).collect())
}
