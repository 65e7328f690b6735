use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use metagine_content::{
    Assets, Look,
    look::{Group, Value},
};
use metagine_core::{Color, Name, Pose, UVec2, Vec2, math};

use crate::{
    Effects, Frame, Lens, Light, PassCall,
    camera::Eye,
    order::{self, Mark, Sorter},
};

/// A parallelogram filled from the atlas: one instance in the renderer's vertex buffer.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Where the picture's top-left corner lands, in the scene's pixels.
    pub corner: Vec2,
    /// From there to where its top-right corner lands.
    pub across: Vec2,
    /// From there to where its bottom-left corner lands.
    pub down: Vec2,
    /// Left, top, width and height in the atlas page. The height's top bit marks a [turned](Self::is_turned) quad.
    pub source: [u16; 4],
    /// Multiplies the picture. It is premultiplied, so alpha 0 under a colour adds light.
    pub tint: [u8; 4],
    /// The atlas page.
    pub page: u8,
    /// How far the picture is turned white before the tint, up to 255.
    pub flash: u8,
    /// Higher layers cover lower ones.
    pub layer: i16,
}

impl Quad {
    const TURNED: u16 = 1 << 15;

    /// Whether the vertex shader is left to turn it. Then `corner` is the place of its origin, `across` is its scale,
    /// and `down` holds the origin, as two `i16` eighths of a pixel, and the angle.
    #[inline]
    pub fn is_turned(&self) -> bool {
        self.source[3] >= Self::TURNED
    }

    /// This picture in `pose`, whose position is whole, left for the vertex shader to turn. Quarter turns are not,
    /// since they must be exact.
    #[inline(always)]
    pub(crate) fn turned(mut self, pose: Pose, origin: Vec2) -> Option<Self> {
        let quarters = pose.rotation * std::f32::consts::FRAC_2_PI;
        let slanted = (quarters - (quarters + math::ROUNDER - math::ROUNDER)).abs() > 1e-4;
        let [x, y] = (origin * 8.0 + math::ROUNDER).to_array().map(|eighths| eighths.to_bits() & 0xffff);
        self.source[3] |= Self::TURNED;
        let down = Vec2::new(f32::from_bits(x | y << 16), pose.rotation);
        let fits = origin.abs().element_sum() < 4095.0;
        (slanted && fits).then_some(Self { corner: pose.pos, across: pose.scale, down, ..self })
    }

    /// Multiplies its tint by another.
    #[inline]
    pub(crate) fn tinted(self, ink: [u8; 4]) -> Self {
        let times = |part: usize| ((u16::from(self.tint[part]) * (u16::from(ink[part]) + 1)) >> 8) as u8;
        Self { tint: std::array::from_fn(times), ..self }
    }
}

/// What one frame shows. It keeps its memory from frame to frame.
#[derive(Debug, Default)]
pub struct DrawList {
    /// The lines that a frame [notes](Frame::notes) for the developer tools, while there is a list for them.
    pub notes: Option<Vec<String>>,
    size: UVec2,
    pub(crate) background: Color,
    pub(crate) look: Look,
    pub(crate) quads: Vec<Quad>,
    pub(crate) lenses: Vec<Lens>,
    pub(crate) lights: Vec<Light>,
    pub(crate) passes: Vec<PassCall>,
    pub(crate) uniforms: Vec<(Name, Value)>,
    /// The layer of the last quad, and whether any quad has come after one of a higher layer.
    pub(crate) last_layer: i16,
    pub(crate) shuffled: bool,
    pub(crate) sorter: Sorter,
    pub(crate) text: String,
    pub(crate) crossings: Vec<f32>,
}

impl DrawList {
    /// An empty list for a scene of `size` pixels.
    pub fn new(size: UVec2) -> Self {
        Self { size, background: Color::BLACK, ..Self::default() }
    }

    /// Replaces the list with what `draw` draws.
    pub fn record(&mut self, assets: &Assets, draw: impl FnOnce(&mut Frame)) {
        self.record_with(assets, &Look::default(), &Effects::new(0), draw);
    }

    /// Like [`record`](Self::record), with the particles, shake and flash of `effects`, and starting from `look`.
    pub fn record_with(&mut self, assets: &Assets, look: &Look, effects: &Effects, draw: impl FnOnce(&mut Frame)) {
        self.quads.clear();
        self.lenses.clear();
        self.lights.clear();
        self.passes.clear();
        self.uniforms.clear();
        (self.background, self.look, self.last_layer, self.shuffled) = (Color::BLACK, look.clone(), i16::MIN, false);

        let eye = Eye::new(self.size.as_vec2(), effects.shake());
        let mut frame = Frame { assets, comfort: effects.comfort, list: self, eye };
        draw(&mut frame);
        effects.draw(&mut frame);
        frame.settle();
        effects.comfort.soften(&mut self.quads);
        if self.shuffled {
            self.sorter.sort(&mut self.quads, 0);
        }
        self.find_marks();
    }

    /// The size of the scene in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The colour behind everything.
    pub fn background(&self) -> Color {
        self.background
    }

    /// The look, with the game's changes for this frame.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// The quads from back to front.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// Which of the quads belong to `group`.
    pub fn group(&self, group: Group) -> Range<usize> {
        let start = |group: &Group| self.quads.partition_point(|quad| quad.layer < group.first_layer());
        start(&group)..Group::ALL.get(group as usize + 1).map_or(self.quads.len(), start)
    }

    /// The lenses, by their first quads.
    pub fn lenses(&self) -> &[Lens] {
        &self.lenses
    }

    /// The lights, from back to front.
    pub fn lights(&self) -> &[Light] {
        &self.lights
    }

    /// The post passes that the game asked for, each with the uniforms that it set.
    pub fn passes(&self) -> impl Iterator<Item = (PassCall, &[(Name, Value)])> {
        self.passes.iter().map(|pass| (*pass, &self.uniforms[pass.first..][..pass.count]))
    }

    #[inline]
    pub(crate) fn push(&mut self, quad: Quad) {
        self.note(quad.layer);
        self.quads.push(quad);
    }

    /// Notes that the next quads are on `layer`.
    #[inline]
    pub(crate) fn note(&mut self, layer: i16) {
        self.shuffled |= layer < self.last_layer;
        self.last_layer = layer;
    }

    /// Tells each lens and light where the sort has left it.
    fn find_marks(&mut self) {
        if self.lenses.is_empty() && self.lights.is_empty() {
            return;
        }
        for (at, mark) in order::marks(&self.quads) {
            match mark {
                Mark::Lens(lens) => self.lenses[lens].quads = at + 1..at + 1 + self.lenses[lens].quads.len(),
                Mark::Light(light) => self.lights[light].behind = at,
            }
        }
        self.lenses.sort_unstable_by_key(|lens| lens.quads.start);
        self.lights.sort_unstable_by_key(|light| light.behind);
    }
}
