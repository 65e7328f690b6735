//! What a look does to the colours and the pixels of some layers.

use std::cell::OnceCell;

use metagine_content::{Assets, Look, Lut, look::Group};
use metagine_core::{Color, Name, UVec2, Vec2};
use metagine_draw::DrawList;

use crate::{
    RenderError,
    gl::{Blend, Device, Filter, Target, Texel, Texture, glsl},
};

/// The side of the cube that holds the nearest colour of a palette to each other colour.
const CUBE: usize = 64;

/// Which of the two effects a group gets.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Treatment {
    grade: bool,
    pixels: bool,
}

impl Treatment {
    pub(crate) fn of(look: &Look, group: Group) -> Self {
        Self { grade: look.grade.changes(group), pixels: look.pixels.changes(group) }
    }
}

#[derive(Default)]
pub(crate) struct Filters {
    /// Each with the inputs of its first and last entries.
    tables: Vec<(Name, Texture, [[f32; 3]; 2])>,
    /// Each with its cube, once a look has used it.
    palettes: Vec<(Name, Vec<Color>, OnceCell<Texture>)>,
}

impl Filters {
    pub(crate) fn new(device: &Device, assets: &Assets) -> Result<Self, RenderError> {
        let table = |(name, lut): (&str, &Lut)| {
            let entries: Vec<_> = lut.entries.iter().map(|&[r, g, b]| [r, g, b, 1.0]).collect();
            Ok((
                name.into(),
                cube(device, lut.size, Texel::Floats, bytemuck::cast_slice(&entries))?,
                [lut.domain_min, lut.domain_max],
            ))
        };
        let tables = assets.luts.iter().map(table).collect::<Result<_, RenderError>>()?;
        let palettes =
            assets.palettes.iter().map(|(name, palette)| (name.into(), palette.colors.clone(), OnceCell::new()));
        Ok(Self { tables, palettes: palettes.collect() })
    }

    /// Lays `source`, treated, on `target`. `small` is for the downsampled picture.
    pub(crate) fn run(
        &self,
        device: &Device,
        (list, Treatment { grade, pixels }): (&DrawList, Treatment),
        source: &Texture,
        small: &mut Option<Target>,
        (target, blend): (&Target, Blend),
    ) -> Result<(), RenderError> {
        let look = list.look();
        let table = self.tables.iter().find(|table| grade && Some(table.0) == look.grade.lut);
        let mut palette = None;
        if let Some((_, colors, made)) = self.palettes.iter().find(|it| pixels && Some(it.0) == look.pixels.palette) {
            if made.get().is_none() {
                _ = made.set(cube(device, CUBE as u32, Texel::Bytes, nearest(colors).as_flattened())?);
            }
            palette = made.get();
        }
        let levels = look.pixels.levels.filter(|_| pixels && palette.is_none());
        let is_downsampled = pixels && look.pixels.downsample > 1;
        let side = if is_downsampled { look.pixels.downsample.min(32) * list.subpixels() } else { 1 };
        let small =
            is_downsampled.then(|| Target::sized(small, device, (source.size + side - 1) / side)).transpose()?;
        let options = [
            ("AVERAGE", side > 1),
            ("SATURATE", grade && look.grade.saturation != 1.0),
            ("TABLE", table.is_some()),
            ("LEVELS", levels.is_some()),
            ("PALETTE", palette.is_some()),
        ];
        let Some(program) = device.pass(glsl!("filter.glsl"), &options) else {
            device.aim(target);
            device.copy(source, Vec2::ONE, Filter::Nearest, blend);
            return Ok(());
        };
        program.texture("source", source, Filter::Nearest).set("side", &[side as f32]);
        program.set("saturation", &[look.grade.saturation]).set("dither", &[look.pixels.dither]);
        program.set("dots_per_pixel", &[if is_downsampled { 1.0 } else { (list.subpixels() as f32).recip() }]);
        program.set("steps", &[levels.unwrap_or(2).max(2) as f32 - 1.0]);
        if let Some((_, texture, [least, most])) = table {
            program.texture("table", texture, Filter::Linear).set("table_strength", &[look.grade.lut_strength]);
            program.set("domain_min", least).set("domain_max", most);
        }
        if let Some(palette) = palette {
            program.texture("palette", palette, Filter::Nearest);
        }
        device.aim(small.unwrap_or(target));
        device.fill(if small.is_some() { Blend::Replace } else { blend });
        if let Some(Target { texture, .. }) = small {
            device.aim(target);
            device.copy(texture, source.size.as_vec2() / (texture.size * side).as_vec2(), Filter::Nearest, blend);
        }
        Ok(())
    }
}

fn cube(device: &Device, side: u32, texel: Texel, bytes: &[u8]) -> Result<Texture, RenderError> {
    Texture::pages(device, UVec2::splat(side), texel, bytes.chunks(bytes.len() / side as usize))
}

/// For each cell of the cube, the nearest of `colors`, with green counting most and blue least, as for the eye.
fn nearest(colors: &[Color]) -> Vec<[u8; 4]> {
    const CELL: usize = 256 / CUBE;
    let mut best = vec![(u32::MAX, [0; 4]); CUBE * CUBE * CUBE];
    for &Color { r, g, b, .. } in colors {
        let [reds, greens, blues] = [(r, 3), (g, 4), (b, 2)].map(|(part, weight)| {
            // A colour is no distance from its own cell, so a picture that keeps to the palette is left alone.
            let apart = |cell: usize| {
                if usize::from(part) / CELL == cell { 0 } else { usize::from(part).abs_diff(cell * CELL + CELL / 2) }
            };
            std::array::from_fn::<_, CUBE, _>(|cell| (weight * apart(cell).pow(2)) as u32)
        });
        for (row, cells) in best.chunks_mut(CUBE).enumerate() {
            for (cell, red) in cells.iter_mut().zip(reds) {
                *cell = (*cell).min((red + greens[row % CUBE] + blues[row / CUBE], [r, g, b, 255]));
            }
        }
    }
    best.into_iter().map(|(_, color)| color).collect()
}
