use bytemuck::{Pod, Zeroable};
use metagine_core::{Pose, Vec2, math};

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
    pub(crate) fn turned(mut self, pose: Pose, origin_in_eighths: [i16; 2]) -> Option<Self> {
        let quarters = pose.rotation * std::f32::consts::FRAC_2_PI;
        let slanted = (quarters - (quarters + math::ROUNDER - math::ROUNDER)).abs() > 1e-4;
        self.source[3] |= Self::TURNED;
        let down = Vec2::new(bytemuck::cast(origin_in_eighths), pose.rotation);
        slanted.then_some(Self { corner: pose.pos, across: pose.scale, down, ..self })
    }

    /// How far down the screen it reaches. One that is turned counts as upright.
    #[inline]
    pub(crate) fn bottom(&self) -> f32 {
        if self.is_turned() {
            let origin = f32::from((self.down.x.to_bits() >> 16) as i16) / 8.0;
            let height = f32::from(self.source[3] - Self::TURNED);
            self.corner.y + (-origin * self.across.y).max((height - origin) * self.across.y)
        } else {
            self.corner.y + self.across.y.max(0.0) + self.down.y.max(0.0)
        }
    }

    /// Multiplies its tint by another.
    #[inline]
    pub(crate) fn tinted(self, ink: [u8; 4]) -> Self {
        let times = |part: usize| ((u16::from(self.tint[part]) * (u16::from(ink[part]) + 1)) >> 8) as u8;
        Self { tint: std::array::from_fn(times), ..self }
    }
}
