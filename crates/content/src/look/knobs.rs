//! What a tool needs to tune a look and save it.

use std::ops::RangeInclusive;

use metagine_core::Name;
use ron::{extensions::Extensions, ser::PrettyConfig};

use crate::{Assets, Look};

impl Look {
    /// Each setting that is a fraction, with its name in the file and the values that it may have.
    pub fn knobs(&mut self) -> Vec<(&'static str, &mut f32, RangeInclusive<f32>)> {
        vec![
            ("beam", &mut self.beam, 0.0..=2.0),
            ("rays.strength", &mut self.rays.strength, 0.0..=4.0),
            ("rays.resolution", &mut self.rays.resolution, 0.125..=1.0),
            ("grade.saturation", &mut self.grade.saturation, 0.0..=4.0),
            ("grade.lut_strength", &mut self.grade.lut_strength, 0.0..=1.0),
            ("pixels.dither", &mut self.pixels.dither, 0.0..=1.0),
            ("bloom.strength", &mut self.bloom.strength, 0.0..=8.0),
            ("bloom.threshold", &mut self.bloom.threshold, 0.0..=1.0),
            ("bloom.ramp", &mut self.bloom.ramp, 0.0..=1.0),
            ("bloom.dim", &mut self.bloom.dim, 0.0..=1.0),
            ("bloom.resolution", &mut self.bloom.resolution, 0.125..=1.0),
            ("bloom.persistence", &mut self.bloom.persistence, 0.0..=0.99),
            ("softness", &mut self.softness, 0.0..=1.0),
            ("scanlines", &mut self.scanlines, 0.0..=1.0),
            ("mask.strength", &mut self.mask.strength, 0.0..=1.0),
            ("curvature", &mut self.curvature, 0.0..=1.0),
            ("vignette", &mut self.vignette, 0.0..=1.0),
        ]
    }

    /// The text of a look file that loads as this look, among `assets`.
    pub fn to_ron(&self, assets: &Assets) -> String {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let style = PrettyConfig::new().depth_limit(2).new_line("\n");
        let text = options.to_string_pretty(self, style).expect("a look holds only what RON can write") + "\n";
        // A name keeps only the end of a long text, so the assets have to supply the rest.
        let tables = assets.luts.iter().map(|it| it.0).filter(|it| self.grade.lut == Some((*it).into()));
        let palettes = assets.palettes.iter().map(|it| it.0).filter(|it| self.pixels.palette == Some((*it).into()));
        let shaders = assets.shaders.iter().filter(|it| self.passes.iter().any(|pass| pass.shader == it.0.into()));
        let shaders = shaders.flat_map(|(name, shader)| shader.uniforms.iter().map(|it| it.0).chain([name]));
        let textures = || self.passes.iter().flat_map(|pass| pass.textures.values());
        let sprites = assets.sprites.iter().map(|it| it.0).filter(|&it| textures().any(|name| *name == it.into()));
        let quoted = |text: &str| ron::to_string(text).expect("RON can write any text");
        let names = tables.chain(palettes).chain(shaders).chain(sprites);
        names.fold(text, |text, name| text.replace(&quoted(&Name::new(name).to_string()), &quoted(name)))
    }
}
