use bytemuck::{Pod, Zeroable};
use metagine_content::Region;
use metagine_core::{Pose, Vec2, math};

use crate::order::Mark;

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
    /// Left, top, width and height in the atlas page, in the low 11 bits of each. Above the left is its [`Form`], above
    /// the top and the width are the halves of its palette swap's number, and the height's top bit marks a
    /// [turned](Self::is_turned) quad.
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

/// What a [`Quad`] draws. The sprite shaders have the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Its picture.
    Plain = 0,
    /// The same, where its flash is not a flash, and so is never reduced.
    Silhouette = 1,
    /// The clear pixels next to those of its picture.
    Outline = 2,
    /// A light that fades from its middle. Its flash is the share of a turn that it shines into, around `across`.
    Lamp = 3,
    /// The triangle between its corner and the ends of its two sides.
    NearHalf = 4,
    /// The same triangle, with the half of the picture that is across from that.
    FarHalf = 5,
    /// The same triangle, in which the next light does not shine.
    Shadow = 6,
}

/// What the quads of a list need beyond plain pictures. The renderer leaves the rest out of its shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// Whether any has a [`Form`] that is not plain.
    pub forms: bool,
    /// Whether any is an outline.
    pub outlines: bool,
    /// Whether any has a palette swap.
    pub swaps: bool,
}

impl Features {
    #[inline]
    pub(crate) fn add(&mut self, form: Form) {
        self.forms |= form != Form::Plain;
        self.outlines |= form == Form::Outline;
    }
}

impl Quad {
    const TURNED: u16 = 1 << 15;
    /// Marks one that belongs with the quad before, until the sort by y.
    const JOINED: u16 = 1 << 14;
    /// The bits of a place in the atlas, and those above them.
    const PLACE_BITS: u32 = 11;
    const SPARE_BITS: u32 = u16::BITS - Self::PLACE_BITS;

    #[inline]
    pub(crate) fn set_form(&mut self, form: Form) {
        self.source[0] |= (form as u16) << Self::PLACE_BITS;
    }

    #[inline]
    pub(crate) fn has_form(&self, form: Form) -> bool {
        self.source[0] >> Self::PLACE_BITS == form as u16
    }

    #[inline]
    pub(crate) fn join(&mut self) {
        if Mark::of(self).is_none() {
            self.source[3] |= Self::JOINED;
        }
    }

    /// Takes off the mark of [`join`](Self::join), and says whether it had it.
    #[inline]
    pub(crate) fn take_join(&mut self) -> bool {
        let is_joined = self.source[3] & Self::JOINED != 0 && Mark::of(self).is_none();
        if is_joined {
            self.source[3] &= !Self::JOINED;
        }
        is_joined
    }

    /// Whether its picture begins where `region` does.
    #[inline]
    pub(crate) fn shows(&self, region: Region) -> bool {
        let place = [self.source[0], self.source[1]].map(|bits| bits % (1 << Self::PLACE_BITS));
        self.page == region.page && place == region.rect[..2] && self.source[2] != 0
    }

    /// Gives it the palette swap of that number, unless it has one or shows no picture.
    #[inline]
    pub(crate) fn offer_swap(&mut self, swap: u16) {
        let [_, top, width, _] = self.source;
        if (top | width) >> Self::PLACE_BITS == 0 && Mark::of(self).is_none() {
            self.source[1] |= swap << Self::PLACE_BITS;
            self.source[2] |= swap >> Self::SPARE_BITS << Self::PLACE_BITS;
        }
    }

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
