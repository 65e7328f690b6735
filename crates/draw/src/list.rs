use std::ops::Range;

use metagine_content::{
    Assets, Look,
    look::{Group, Value},
};
use metagine_core::{Color, Name, UVec2, Vec2};

use crate::{
    Effects, Frame, Lens, Light, PassCall, Quad,
    eye::Eye,
    order::{self, Mark, Sorter},
};

/// What one frame shows. It keeps its memory from frame to frame.
#[derive(Debug, Default)]
pub struct DrawList {
    /// The lines that a frame [notes](Frame::notes) for the developer tools, while there is a list for them.
    pub notes: Option<Vec<String>>,
    /// The pixel at which a frame draws its own [cursor](Frame::cursor), while a player has the mouse in the window.
    pub pointer: Option<Vec2>,
    pub(crate) hides_cursor: bool,
    size: UVec2,
    pub(crate) background: Color,
    pub(crate) look: Look,
    pub(crate) quads: Vec<Quad>,
    /// Where each group starts among them.
    starts: [usize; Group::ALL.len()],
    pub(crate) lenses: Vec<Lens>,
    pub(crate) lights: Vec<Light>,
    pub(crate) passes: Vec<PassCall>,
    pub(crate) uniforms: Vec<(Name, Value)>,
    /// The layer of the last quad, and whether any quad has come after one of a higher layer.
    pub(crate) last_layer: i16,
    pub(crate) shuffled: bool,
    pub(crate) sorter: Sorter,
    /// The quads that the latest [`Stamp`](crate::Stamp) copies.
    pub(crate) stamps: Vec<Quad>,
    pub(crate) stamp_row: Vec<Quad>,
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
        self.hides_cursor = false;
        (self.background, self.look, self.last_layer, self.shuffled) = (Color::BLACK, look.clone(), i16::MIN, false);

        let eye = Eye::new(self.size.as_vec2(), effects.shake());
        let mut frame = Frame { assets, comfort: effects.comfort, list: self, eye, layer: 0 };
        draw(&mut frame);
        effects.draw(&mut frame);
        frame.settle();
        effects.comfort.soften(&mut self.quads);
        if self.shuffled {
            self.sorter.sort_layers(&mut self.quads, 0);
        }
        self.starts = Group::ALL.map(|group| self.quads.partition_point(|quad| quad.layer < group.first_layer()));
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

    /// Whether the frame has hidden or replaced the system's mouse cursor.
    pub fn hides_cursor(&self) -> bool {
        self.hides_cursor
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
        self.starts[group as usize]..self.starts.get(group as usize + 1).copied().unwrap_or(self.quads.len())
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
        if layer != self.last_layer {
            self.shuffled |= layer < self.last_layer;
            self.last_layer = layer;
        }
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
