use std::{cell::RefCell, ops::Range};

use metagine_content::{
    Assets, Look,
    look::{Group, Value},
};
use metagine_core::{Color, Name, Rect, UVec2, Vec2};

use crate::{
    Effects, Features, Frame, Light, Moment, Monitor, Painting, PassCall, Picture, Quad, Span,
    eye::Eye,
    motion::Memory,
    order::{self, Mark, Sorter},
    shader::KeptUniform,
    sprite::{Deferred, Extras},
};

/// What one frame shows. It keeps its memory from frame to frame.
#[derive(Debug, Default)]
pub struct DrawList {
    /// The lines that a frame [notes](Frame::notes) for the developer tools, while there is a list for them.
    pub notes: Option<Vec<String>>,
    /// The pixel at which a frame draws its own [cursor](Frame::cursor), while a player has the mouse in the window.
    pub pointer: Option<Vec2>,
    /// What it is shown on.
    pub monitor: Monitor,
    /// The time that the next frame is to show. With none, that is the tick after the last frame's.
    pub moment: Option<Moment>,
    pub(crate) moment_shown: Moment,
    pub(crate) hides_cursor: bool,
    size: UVec2,
    subpixels: u32,
    pub(crate) background: Color,
    pub(crate) look: Look,
    pub(crate) quads: Vec<Quad>,
    pub(crate) features: Features,
    /// Where each group starts among the quads.
    starts: [usize; Group::ALL.len()],
    pub(crate) spans: Vec<Span>,
    pub(crate) lights: Vec<Light>,
    pub(crate) passes: Vec<PassCall>,
    pub(crate) uniforms: Vec<(Name, KeptUniform)>,
    pub(crate) values: Vec<Value>,
    /// The layer of the last quad, and whether any quad has come after one of a higher layer.
    pub(crate) last_layer: i16,
    pub(crate) shuffled: bool,
    pub(crate) kept: Kept,
    pub(crate) sorter: Sorter,
    /// The quads that the latest [`Stamp`](crate::Stamp) copies.
    pub(crate) stamps: Vec<Quad>,
    pub(crate) stamp_row: Vec<Quad>,
    /// What the sprite, the text, the polygon or the polyline that is being drawn works in.
    pub(crate) deferred: Option<Deferred>,
    pub(crate) extras: Option<Extras>,
    pub(crate) text: String,
    pub(crate) crossings: Vec<f32>,
    pub(crate) points: Vec<Vec2>,
}

/// What outlasts a frame. The list of a canvas borrows it while it is painted.
#[derive(Debug, Default)]
pub(crate) struct Kept {
    pub(crate) memory: RefCell<Memory>,
    pub(crate) paintings: Vec<Painting>,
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

    /// Like [`record`](Self::record), with the particles, decals, shake and flash of `effects`, and starting from
    /// `look`.
    pub fn record_with(&mut self, assets: &Assets, look: &Look, effects: &Effects, draw: impl FnOnce(&mut Frame)) {
        let moment = self.moment.unwrap_or(Moment { tick: self.moment_shown.tick + 1, lag: None });
        self.kept.memory.get_mut().begin_picture(moment);
        self.age_paintings();
        self.begin(self.size, look, moment);
        let mut frame = self.frame(assets, effects, effects.shake());
        draw(&mut frame);
        effects.draw(&mut frame);
        frame.finish();
    }

    /// Empties it.
    pub(crate) fn begin(&mut self, size: UVec2, look: &Look, moment: Moment) {
        self.size = size;
        self.subpixels = look.subpixels.min(self.monitor.most_subpixels(size));
        self.moment_shown = moment;
        self.quads.clear();
        self.features = Features::default();
        self.spans.clear();
        self.lights.clear();
        self.passes.clear();
        self.uniforms.clear();
        self.values.clear();
        self.hides_cursor = false;
        self.background = Color::BLACK;
        self.look = look.clone();
        self.last_layer = i16::MIN;
        self.shuffled = false;
    }

    /// A frame that adds to it.
    pub(crate) fn frame<'a>(&'a mut self, assets: &'a Assets, effects: &'a Effects, shake: Vec2) -> Frame<'a> {
        let screen = self.screen();
        Frame {
            assets,
            comfort: effects.comfort,
            effects,
            eye: Eye::new(screen, self.subpixels(), shake, self.quads.len()),
            screen,
            layer: 0,
            open_lenses: 0,
            is_in_darkness: false,
            is_sorting_by_y: false,
            has_world_viewport: false,
            quads_of_lens_cameras: 0,
            list: self,
        }
    }

    /// The size of the scene in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The whole scene.
    pub fn screen(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size.as_vec2() }
    }

    /// How many pixels are drawn each way for each of the scene's.
    pub fn subpixels(&self) -> u32 {
        self.subpixels.max(1)
    }

    /// How far it is behind the latest tick.
    pub fn lag(&self) -> f32 {
        self.moment_shown.lag.unwrap_or(0.0)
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

    /// What its quads need beyond plain pictures.
    pub fn features(&self) -> Features {
        self.features
    }

    /// Which of the quads belong to `group`.
    pub fn group(&self, group: Group) -> Range<usize> {
        self.starts[group as usize]..self.starts.get(group as usize + 1).copied().unwrap_or(self.quads.len())
    }

    /// The spans, by their first quads.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The lights that cast god rays, from back to front.
    pub fn lights(&self) -> &[Light] {
        &self.lights
    }

    /// The post passes that the game asked for.
    pub fn passes(&self) -> &[PassCall] {
        &self.passes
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

    /// Tells each span and light where the sort has left it.
    fn find_marks(&mut self) {
        if self.spans.is_empty() && self.lights.is_empty() {
            return;
        }
        for (at, mark) in order::marks(&self.quads) {
            match mark {
                Mark::Span(span) => self.spans[span].quads = at + 1..at + 1 + self.spans[span].quads.len(),
                Mark::Light(light) => self.lights[light].behind = at,
            }
        }
        self.spans.sort_unstable_by_key(|span| span.quads.start);
        self.lights.sort_unstable_by_key(|light| light.behind);
    }
}

impl Frame<'_> {
    /// Leaves its list ready to be drawn.
    pub(crate) fn finish(mut self) {
        for pass in self.list.look.passes.clone().iter() {
            for sprite in pass.textures.values() {
                self.need(Picture::Sprite(*sprite));
            }
        }
        self.settle();
        let list = self.list;
        self.effects.comfort.soften(&mut list.quads);
        if list.shuffled {
            list.sorter.sort_layers(&mut list.quads, 0);
        }
        list.starts = Group::ALL.map(|group| list.quads.partition_point(|quad| quad.layer < group.first_layer()));
        list.find_marks();
    }
}
