//! A game's own post passes, asked for frame by frame.

use metagine_content::look::{Group, Value};
use metagine_core::{Color, Name};

use crate::{Draw, Frame, Paint, Style};

/// One run of a shader that a frame asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassCall {
    /// The name of the `.glsl` file.
    pub shader: Name,
    /// The last group that is drawn before it runs.
    pub after: Group,
    /// Its uniforms among the list's.
    pub(crate) first: usize,
    pub(crate) count: usize,
}

impl<'a> Frame<'a> {
    /// Runs the shader in `name.glsl` over this frame. If the look runs it already, this only sets its uniforms.
    pub fn pass(&mut self, name: impl Into<Name>) -> Draw<'_, 'a, PassCall> {
        let first = self.list.uniforms.len();
        self.draw(Color::WHITE, PassCall { shader: name.into(), after: Group::Hud, first, count: 0 })
    }
}

impl Draw<'_, '_, PassCall> {
    /// Sets a uniform to a number, a `Vec2`, a colour or an array. An unknown name is logged once.
    pub fn set(&mut self, uniform: impl Into<Name>, value: impl Into<Value>) -> &mut Self {
        self.frame.list.uniforms.push((uniform.into(), value.into()));
        self.paint.count += 1;
        self
    }

    /// Runs it before the groups that are in front of `group` are drawn.
    pub fn after(&mut self, group: Group) -> &mut Self {
        self.paint.after = group;
        self
    }
}

impl Paint for PassCall {
    fn paint(&self, frame: &mut Frame, _: Style) {
        if let Some(shader) = frame.assets.shaders.get_or_report(self.shader) {
            frame.list.uniforms[self.first..].iter().for_each(|(name, _)| shader.check_or_report(*name));
            frame.list.passes.push(*self);
        }
    }
}
