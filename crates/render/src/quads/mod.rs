//! A list's quads, in as few draw calls as its spans allow.

mod shaders;

use std::ops::Range;

use arrayvec::ArrayVec;
use metagine_content::{Assets, Atlas};
use metagine_core::{Color, Rect, UVec2, Vec2, uvec2};
use metagine_draw::{DrawList, MOST_NESTED_LENSES, Picture, ShaderCall, Span, SpanKind};

use self::shaders::{DARKEN, Options, SpriteShaders};
use crate::{
    RenderError,
    gl::{Batch, Blend, Device, Filter, Program, Target, Texel, Texture},
    uniforms::Inputs,
};

/// What the quads of every list are drawn from.
pub(crate) struct Quads {
    atlas: Texture,
    swaps: Texture,
    shaders: SpriteShaders,
}

impl Quads {
    pub(crate) fn new(device: &Device) -> Result<Self, RenderError> {
        let shaders = SpriteShaders::default();
        // A game can go on without any other program, but not without this one.
        if shaders.program(device, None, Options::default()).is_none() {
            return Err(device.failures.take().remove(0));
        }
        let atlas = Texture::pages(device, UVec2::ONE, Texel::Bytes, [&[255; 4][..]].into_iter())?;
        Ok(Self { atlas, swaps: Texture::flat(device, UVec2::ONE, Some(&[0; 4]))?, shaders })
    }

    pub(crate) fn set_assets(&mut self, device: &Device, assets: &Assets) -> Result<(), RenderError> {
        let Atlas { pages, .. } = &assets.atlas;
        let size = uvec2(pages[0].width(), pages[0].height());
        self.atlas = Texture::pages(device, size, Texel::Bytes, pages.iter().map(|page| &page.as_raw()[..]))?;
        let table = &assets.swaps.table;
        self.swaps = Texture::flat(device, table.dimensions().into(), Some(table))?;
        self.shaders.load(device, assets);
        Ok(())
    }
}

/// Draws quads of one list, which have been uploaded to `batch`.
pub(crate) struct Painter<'a> {
    pub(crate) device: &'a Device,
    pub(crate) quads: &'a Quads,
    pub(crate) batch: &'a Batch,
    pub(crate) list: &'a DrawList,
    pub(crate) inputs: Inputs<'a>,
}

/// Where quads go.
#[derive(Clone, Copy)]
pub(crate) struct Destination<'a> {
    pub(crate) target: &'a Target,
    /// Where a darkness gathers its light. With none, darkness is left out.
    pub(crate) light: Option<&'a Target>,
    /// What the target is to be laid over, which a darkness darkens as well.
    pub(crate) beneath: Option<&'a Target>,
}

/// What the spans around some quads come to.
#[derive(Clone)]
struct State<'a> {
    to: Destination<'a>,
    area: Rect,
    /// The corners of each, and whether its outside shows.
    lenses: ArrayVec<([Vec2; 4], bool), MOST_NESTED_LENSES>,
    shader: Option<ShaderCall>,
    canvas: Option<(Picture, [u16; 4])>,
    is_light: bool,
}

impl Painter<'_> {
    /// Draws some of the quads.
    pub(crate) fn draw(&self, quads: Range<usize>, to: Destination) {
        self.draw_spans(quads, self.list.spans(), &self.state(to));
    }

    /// The same, only within an `area` of the screen.
    pub(crate) fn draw_within(&self, quads: Range<usize>, to: Destination, area: Rect) {
        self.draw_spans(quads, self.list.spans(), &State { area, ..self.state(to) });
    }

    /// Draws the first `count` of the batch's quads, which are not the list's own and have no spans.
    pub(crate) fn draw_plain(&self, count: usize, target: &Target) {
        self.draw_run(0..count, &self.state(Destination { target, light: None, beneath: None }));
    }

    fn state<'a>(&self, to: Destination<'a>) -> State<'a> {
        State { to, area: self.list.screen(), lenses: ArrayVec::new(), shader: None, canvas: None, is_light: false }
    }

    /// `spans` are all that may lie among the quads.
    fn draw_spans(&self, mut quads: Range<usize>, mut spans: &[Span], state: &State) {
        while let Some((span, rest)) = spans.split_first() {
            let mark = span.quads.start - 1;
            if mark >= quads.end {
                break;
            }
            let mut end = span.quads.end;
            let (inner, mut later) = rest.split_at(rest.partition_point(|other| other.quads.start <= end));
            while let Some((next, rest)) = later.split_first()
                && inner.is_empty()
                && next.quads.start == end + 1
                && rest.first().is_none_or(|other| other.quads.start > next.quads.end)
                && self.are_alike(span.kind, next.kind)
            {
                end = next.quads.end;
                later = rest;
            }
            spans = later;
            if end > quads.start {
                self.draw_run(quads.start..mark, state);
                self.draw_span(span.kind, span.quads.start.max(quads.start)..end.min(quads.end), inner, state);
                quads.start = end;
            }
        }
        self.draw_run(quads, state);
    }

    /// Whether two spans that are neighbours can be drawn as one.
    fn are_alike(&self, a: SpanKind, b: SpanKind) -> bool {
        match (a, b) {
            (SpanKind::Shader(a), SpanKind::Shader(b)) => {
                a.shader == b.shader && self.list.uniforms(a).eq(self.list.uniforms(b))
            }
            (SpanKind::Darkness(_), _) => false,
            _ => a == b,
        }
    }

    fn draw_span(&self, kind: SpanKind, quads: Range<usize>, inner: &[Span], outer: &State) {
        let mut state = outer.clone();
        match kind {
            // One that is past the limit is empty.
            SpanKind::Lens { corners, outside } => _ = state.lenses.try_push((corners, outside)),
            SpanKind::Viewport(area) => state.area = state.area.intersection(area),
            SpanKind::Shader(call) => state.shader = Some(call),
            SpanKind::Canvas { picture, part } => state.canvas = Some((picture, part)),
            SpanKind::Darkness(ambient) => return self.darken(ambient, quads, inner, outer),
        }
        self.draw_spans(quads, inner, &state);
    }

    fn darken(&self, ambient: Color, lights: Range<usize>, inner: &[Span], outer: &State) {
        let Destination { target, light: Some(light), beneath } = outer.to else { return };
        self.aim(light, outer);
        self.device.clear(ambient);
        let to = Destination { target: light, light: None, beneath: None };
        self.draw_spans(lights, inner, &State { area: outer.area, is_light: true, ..self.state(to) });

        let Some(program) = self.device.pass(DARKEN, &[("QUAD_LENS", !outer.lenses.is_empty())]) else { return };
        program.texture("light", &light.texture, Filter::Nearest);
        self.set_lenses(&program, outer);
        for target in [target].into_iter().chain(beneath) {
            self.aim(target, outer);
            self.device.fill(Blend::Multiply);
        }
    }

    /// Draws quads that have no span among them, in one call.
    fn draw_run(&self, quads: Range<usize>, state: &State) {
        if quads.is_empty() {
            return;
        }
        let options = Options {
            features: self.list.features(),
            has_lens: !state.lenses.is_empty(),
            is_canvas: state.canvas.is_some(),
            is_light: state.is_light,
        };
        let shader = state.shader.map(|call| call.shader);
        let Some(program) = self.quads.shaders.program(self.device, shader, options) else { return };
        if let Some(call) = state.shader {
            self.inputs.begin(&program, self.list);
            for (name, uniform) in self.list.uniforms(call) {
                self.inputs.set(&program, name, uniform);
            }
        }
        program.set("quad_scene_size", self.list.size().as_vec2().as_ref());
        program.set("quad_texture_size", self.quads.atlas.size.as_vec2().as_ref());
        program.texture("quad_atlas", &self.quads.atlas, Filter::Nearest);
        program.texture("quad_swaps", &self.quads.swaps, Filter::Nearest);
        if let Some((picture, part)) = state.canvas {
            let Some(texture) = self.inputs.canvases.texture(picture) else { return };
            program.texture("quad_canvas", texture, Filter::Tiled).set("quad_part", &part.map(f32::from));
        }
        self.set_lenses(&program, state);
        self.aim(state.to.target, state);
        self.batch.draw(self.device, quads, if state.is_light { Blend::Light } else { Blend::Over });
    }

    fn set_lenses(&self, program: &Program, state: &State) {
        program.set("quad_pixel_size", (self.list.size().as_vec2() / state.to.target.texture.size.as_vec2()).as_ref());
        if state.lenses.is_empty() {
            return;
        }
        let lenses = state.lenses.iter();
        program.set("quad_lenses", &[lenses.len() as f32]);
        program.set_all("quad_lens_xs", lenses.clone().map(|(corners, _)| corners.map(|corner| corner.x)));
        program.set_all("quad_lens_ys", lenses.clone().map(|(corners, _)| corners.map(|corner| corner.y)));
        program.set_all("quad_lens_sides", lenses.map(|&(_, outside)| [if outside { -1.0 } else { 1.0 }; 4]));
    }

    fn aim(&self, target: &Target, state: &State) {
        self.device.aim_within(target, state.area, self.list.size());
    }
}
