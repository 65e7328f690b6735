//! The programs that draw quads: the engine's own, and the same with a game's sprite shader in it.

use std::rc::Rc;

use metagine_content::Assets;
use metagine_core::Name;
use metagine_draw::Features;

use crate::gl::{Device, Glsl, Program};

const VERTEX: Glsl =
    Glsl { path: "quad.vert.glsl", text: concat!(include_str!("forms.glsl"), include_str!("quad.vert.glsl")) };
const FRAGMENT: Glsl = Glsl {
    path: "quad.frag.glsl",
    text: concat!(include_str!("forms.glsl"), include_str!("lens.glsl"), include_str!("quad.frag.glsl")),
};
pub(super) const DARKEN: Glsl =
    Glsl { path: "darken.glsl", text: concat!(include_str!("lens.glsl"), include_str!("darken.glsl")) };

/// What a run of quads needs of its program.
#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    pub(super) features: Features,
    pub(super) has_lens: bool,
    pub(super) is_canvas: bool,
    pub(super) is_light: bool,
}

impl Options {
    fn defines(self, is_shaded: bool) -> [(&'static str, bool); 7] {
        let Features { forms, outlines, swaps } = self.features;
        [
            ("QUAD_FORMS", forms || swaps || self.is_canvas || self.is_light || is_shaded),
            ("QUAD_OUTLINES", outlines),
            ("QUAD_SWAPS", swaps),
            ("QUAD_LENS", self.has_lens),
            ("QUAD_CANVAS", self.is_canvas),
            ("QUAD_LIGHT", self.is_light),
            ("QUAD_SHADED", is_shaded),
        ]
    }
}

/// A game's sprite shaders, each in the last version that could be built.
#[derive(Default)]
pub(super) struct SpriteShaders(Vec<SpriteShader>);

struct SpriteShader {
    name: Name,
    path: String,
    /// With the engine's part before it.
    text: String,
}

impl SpriteShader {
    fn program(&self, device: &Device, options: Options) -> Option<Rc<Program>> {
        device.program([VERTEX, Glsl { path: &self.path, text: &self.text }], &options.defines(true))
    }
}

impl SpriteShaders {
    pub(super) fn load(&mut self, device: &Device, assets: &Assets) {
        let mut earlier = std::mem::take(&mut self.0);
        for (name, shader) in assets.sprite_shaders.iter() {
            let name = Name::new(name);
            let text = format!("{}\n#line 1\n{}", FRAGMENT.text, shader.text);
            let new = SpriteShader { name, path: shader.path.clone(), text };
            device.forget(&new.path);
            if new.program(device, Options::default()).is_some() {
                self.0.push(new);
            } else {
                device.forget(&new.path);
                self.0.extend(earlier.extract_if(.., |old| old.name == name));
            }
        }
    }

    /// The bound program for `options`, with the sprite shader of that name if there is one that can be built.
    pub(super) fn program(&self, device: &Device, name: Option<Name>, options: Options) -> Option<Rc<Program>> {
        let own = self.0.iter().find(|shader| Some(shader.name) == name);
        own.and_then(|shader| shader.program(device, options))
            .or_else(|| device.program([VERTEX, FRAGMENT], &options.defines(false)))
    }
}
