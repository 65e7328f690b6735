use bytemuck::{Pod, Zeroable};
use metagine_content::Assets;
use metagine_core::{Color, UVec2, Vec2};

use crate::Frame;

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
    /// Left, top, width and height in the atlas page.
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

/// What one frame shows. It keeps its memory from frame to frame.
#[derive(Debug)]
pub struct DrawList {
    size: UVec2,
    pub(crate) background: Color,
    pub(crate) quads: Vec<Quad>,
    /// The layer of the last quad, and whether any quad has come after one of a higher layer.
    last_layer: i16,
    shuffled: bool,
    spare: Vec<Quad>,
    starts: Vec<u32>,
    pub(crate) text: String,
}

impl DrawList {
    /// An empty list for a scene of `size` pixels.
    pub fn new(size: UVec2) -> Self {
        Self {
            size,
            background: Color::BLACK,
            quads: Vec::new(),
            last_layer: i16::MIN,
            shuffled: false,
            spare: Vec::new(),
            starts: Vec::new(),
            text: String::new(),
        }
    }

    /// Replaces the list with what `draw` draws.
    pub fn record(&mut self, assets: &Assets, draw: impl FnOnce(&mut Frame)) {
        self.quads.clear();
        (self.background, self.last_layer, self.shuffled) = (Color::BLACK, i16::MIN, false);
        draw(&mut Frame { assets, list: self });
        if self.shuffled {
            self.sort();
        }
    }

    /// The size of the scene in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The colour behind everything.
    pub fn background(&self) -> Color {
        self.background
    }

    /// The quads from back to front.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    #[inline]
    pub(crate) fn push(&mut self, quad: Quad) {
        self.shuffled |= quad.layer < self.last_layer;
        self.last_layer = quad.layer;
        self.quads.push(quad);
    }

    /// Stable counting sorts on the layer's two bytes. The second is left out when the layers are close together.
    fn sort(&mut self) {
        let layers = self.quads.iter().map(|quad| quad.layer);
        let (lowest, highest) = layers.fold((i16::MAX, i16::MIN), |(low, high), it| (low.min(it), high.max(it)));
        const BITS: u32 = 10;
        for shift in (0..=highest.abs_diff(lowest).max(1).ilog2()).step_by(BITS as usize) {
            let digit = |quad: &Quad| usize::from(quad.layer.abs_diff(lowest) >> shift) % (1 << BITS);
            self.starts.clear();
            self.starts.resize(1 << BITS, 0);
            self.quads.iter().for_each(|quad| self.starts[digit(quad)] += 1);
            self.starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            self.spare.resize(self.quads.len(), Quad::zeroed());
            for quad in &self.quads {
                let start = &mut self.starts[digit(quad)];
                self.spare[*start as usize] = *quad;
                *start += 1;
            }
            std::mem::swap(&mut self.quads, &mut self.spare);
        }
    }
}
