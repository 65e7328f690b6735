//! What a game's own shaders are given.

use metagine_core::Name;
use metagine_draw::{DrawList, Uniform};

use crate::{
    canvases::Canvases,
    gl::{Filter, Program, Texture},
};

#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub(crate) canvases: &'a Canvases,
    /// What a sampler reads that has been given nothing.
    pub(crate) clear: &'a Texture,
    /// In seconds.
    pub(crate) time: f32,
}

impl Inputs<'_> {
    /// Gives the bound `program` what every shader gets, and zero for the rest.
    pub(crate) fn begin(&self, program: &Program, list: &DrawList) {
        program.reset(self.clear).set("scene_size", list.size().as_vec2().as_ref()).set("time", &[self.time]);
    }

    pub(crate) fn set(&self, program: &Program, name: Name, uniform: Uniform) {
        match uniform {
            Uniform::Values(values) => program.set_all(name, values.iter().map(|value| value.0)),
            Uniform::Texture(picture) => {
                program.texture(name, self.canvases.texture(picture).unwrap_or(self.clear), Filter::Tiled)
            }
        };
    }
}
