//! A game's own shaders, over the scene or on what it draws, and what they are given.

use std::ops::Range;

use metagine_content::look::{Group, Shader, Value};
use metagine_core::{Color, Name, Rect, Registry};

use crate::{Draw, DrawList, Frame, Paint, Picture, SpanKind, Style, span::OpenSpan};

/// A shader with the [uniforms](DrawList::uniforms) that a frame has set for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShaderCall {
    /// The name of its file.
    pub shader: Name,
    /// Its uniforms among the list's.
    first: usize,
    end: usize,
}

/// What a uniform is set to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Uniform<'a> {
    /// One value, or those of an array's elements from the named one on, or a matrix's columns.
    Values(&'a [Value]),
    /// What a sampler reads.
    Texture(Picture),
}

/// A [`Uniform`] as a list keeps it.
#[derive(Debug)]
pub(crate) enum KeptUniform {
    Values(Range<usize>),
    Texture(Picture),
}

impl DrawList {
    /// What the frame has set for one use of a shader.
    pub fn uniforms(&self, call: ShaderCall) -> impl Iterator<Item = (Name, Uniform<'_>)> {
        self.uniforms[call.first..call.end].iter().map(|(name, uniform)| match uniform {
            KeptUniform::Values(values) => (*name, Uniform::Values(&self.values[values.clone()])),
            KeptUniform::Texture(picture) => (*name, Uniform::Texture(*picture)),
        })
    }
}

impl<'a> Frame<'a> {
    /// Runs the shader in `name.glsl` over this frame, or over the viewport that is being drawn. If the look runs it
    /// already, this only sets its uniforms.
    pub fn pass(&mut self, name: impl Into<Name>) -> Draw<'_, 'a, PassCall> {
        let call = self.begin_call(name.into());
        self.draw(Color::WHITE, PassCall { call, after: Group::Hud, area: self.screen })
    }

    /// Colours all that `draw` draws with the shader in `name.sprite.glsl`. All of it lies on one layer, in its own
    /// order.
    pub fn shaded(&mut self, name: impl Into<Name>, draw: impl FnOnce(&mut Self)) -> Draw<'_, 'a, ShaderPaint> {
        let span = self.open_span(0);
        draw(self);
        let call = self.begin_call(name.into());
        self.draw(Color::WHITE, ShaderPaint { span, call })
    }

    /// A call that gets the uniforms that are set from now on.
    pub(crate) fn begin_call(&self, shader: Name) -> ShaderCall {
        ShaderCall { shader, first: self.list.uniforms.len(), end: self.list.uniforms.len() }
    }

    /// The call with its uniforms. Names that `shaders` lack are reported.
    pub(crate) fn end_call(&self, call: ShaderCall, shaders: &Registry<Shader>) -> ShaderCall {
        if let Some(shader) = shaders.get_or_report(call.shader) {
            for (name, _) in &self.list.uniforms[call.first..] {
                shader.check_or_report(*name);
            }
        }
        ShaderCall { end: self.list.uniforms.len(), ..call }
    }
}

/// Something being drawn that can have a shader.
pub trait Shaded: Paint {
    /// Whether it has been given one.
    fn has_shader(&self, _frame: &Frame) -> bool {
        true
    }
}

impl<P: Shaded> Draw<'_, '_, P> {
    /// Sets a uniform of its shader to a number, a `Vec2`, a colour, a `Rect` or up to four numbers. An unknown name
    /// is logged once.
    pub fn set(&mut self, uniform: impl Into<Name>, value: impl Into<Value>) -> &mut Self {
        self.set_all(uniform, [value])
    }

    /// Sets the elements of an array, or the columns of a matrix. Those that are left out are zero.
    pub fn set_all(&mut self, uniform: impl Into<Name>, values: impl IntoIterator<Item: Into<Value>>) -> &mut Self {
        let kept = &mut self.frame.list.values;
        let first = kept.len();
        kept.extend(values.into_iter().map(Into::into));
        let values = first..kept.len();
        self.add_uniform(uniform.into(), KeptUniform::Values(values))
    }

    /// Gives a `sampler2D` a sprite's first frame or a canvas. It repeats past its edges.
    pub fn texture(&mut self, sampler: impl Into<Name>, picture: impl Into<Picture>) -> &mut Self {
        let picture = picture.into();
        self.frame.need(picture);
        self.add_uniform(sampler.into(), KeptUniform::Texture(picture))
    }

    fn add_uniform(&mut self, name: Name, uniform: KeptUniform) -> &mut Self {
        if self.paint.has_shader(self.frame) {
            self.frame.list.uniforms.push((name, uniform));
        } else {
            self.frame.assets.report_undrawn("a sprite's uniforms are set after `.shader(..)`, and not before it");
        }
        self
    }
}

/// One run of a shader over the scene that a frame asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PassCall {
    /// The shader.
    pub call: ShaderCall,
    /// The last group that is drawn before it runs.
    pub after: Group,
    /// The part of the screen that it changes.
    pub area: Rect,
}

impl Draw<'_, '_, PassCall> {
    /// Runs it before the groups that are in front of `group` are drawn.
    pub fn after(&mut self, group: Group) -> &mut Self {
        self.paint.after = group;
        self
    }
}

impl Shaded for PassCall {}

impl Paint for PassCall {
    fn paint(&self, frame: &mut Frame, _: Style) {
        let call = frame.end_call(self.call, &frame.assets.shaders);
        frame.list.passes.push(Self { call, ..*self });
    }
}

/// Things being drawn with a shader.
pub struct ShaderPaint {
    span: OpenSpan,
    call: ShaderCall,
}

impl Shaded for ShaderPaint {}

impl Paint for ShaderPaint {
    fn paint(&self, frame: &mut Frame, style: Style) {
        let call = frame.end_call(self.call, &frame.assets.sprite_shaders);
        frame.gather_span(self.span, SpanKind::Shader(call), style);
    }
}
