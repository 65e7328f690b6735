//! Sprites, and masks that a game owns.

use metagine_collision::Mask;
use metagine_content::{Cel, Region, Sprite};
use metagine_core::{Affine, Color, Name, Pose, Rect, Vec2, ivec2};

use crate::{Draw, Frame, Paint, Style};

/// What stands in for a sprite with an unknown name.
const MISSING: (Vec2, Color) = (Vec2::splat(8.0), Color::hex(0xff00ff));

impl<'a> Frame<'a> {
    /// Draws a sprite's first frame, with its origin at a position or in a [`Pose`].
    ///
    /// An unknown name is logged once, with the nearest known one, and shows as a magenta square.
    #[inline(always)]
    pub fn sprite(&mut self, name: impl Into<Name>, at: impl Into<Pose>) -> Draw<'_, 'a, SpritePaint<'a>> {
        let sprite = self.assets.sprites.get_or_report(name.into());
        let cel = sprite.map(|sprite| sprite.frame(0));
        self.draw(Color::WHITE, SpritePaint { sprite, cel, pose: at.into(), flip: Vec2::ONE, origin: None })
    }

    /// Draws the solid pixels of `mask` exactly where they collide.
    pub fn mask<'m>(&mut self, mask: &'m Mask, at: impl Into<Pose>) -> Draw<'_, 'a, MaskPaint<'m>> {
        self.draw(Color::WHITE, MaskPaint { mask, pose: at.into(), picture: None })
    }
}

/// A sprite being drawn.
pub struct SpritePaint<'a> {
    sprite: Option<&'a Sprite>,
    cel: Option<&'a Cel>,
    pose: Pose,
    flip: Vec2,
    origin: Option<Vec2>,
}

impl<'a> Draw<'_, 'a, SpritePaint<'a>> {
    /// Shows the animation as it is `ticks` after its start.
    #[inline]
    pub fn age(&mut self, ticks: u32) -> &mut Self {
        self.paint.cel = self.paint.sprite.map(|sprite| sprite.at(ticks));
        self
    }

    /// Shows the frame of that number, counting round and round.
    #[inline]
    pub fn frame(&mut self, number: u32) -> &mut Self {
        self.paint.cel = self.paint.sprite.map(|sprite| sprite.frame(number));
        self
    }

    /// Mirrors it left to right about its origin, if `flip`.
    #[inline]
    pub fn flip_x(&mut self, flip: bool) -> &mut Self {
        self.paint.flip.x = if flip { -1.0 } else { 1.0 };
        self
    }

    /// Mirrors it top to bottom about its origin, if `flip`.
    #[inline]
    pub fn flip_y(&mut self, flip: bool) -> &mut Self {
        self.paint.flip.y = if flip { -1.0 } else { 1.0 };
        self
    }

    /// Enlarges it about its origin by a number, or by a `Vec2` for each axis.
    #[inline]
    pub fn scale<S>(&mut self, factor: S) -> &mut Self
    where
        Vec2: std::ops::MulAssign<S>,
    {
        self.paint.pose.scale *= factor;
        self
    }

    /// Turns it clockwise about its origin, in radians.
    #[inline]
    pub fn rotate(&mut self, angle: f32) -> &mut Self {
        self.paint.pose.rotation += angle;
        self
    }

    /// Uses this origin, in pixels from the top-left corner, instead of the sprite's own.
    #[inline]
    pub fn origin(&mut self, origin: Vec2) -> &mut Self {
        self.paint.origin = Some(origin);
        self
    }
}

impl Paint for SpritePaint<'_> {
    #[inline(always)]
    fn paint(&self, frame: &mut Frame, style: Style) {
        let pose = Pose { scale: self.pose.scale * self.flip, ..self.pose };
        match self.cel {
            Some(cel) if pose.is_plain() && self.origin.is_none() && !cel.region.is_large() => {
                frame.list.push(style.quad(cel.region, pose.pixels(cel.origin)));
            }
            Some(cel) => posed(frame, cel.region, (pose, self.origin.unwrap_or(cel.origin)), style),
            None => missing(frame, pose.pos, style),
        }
    }
}

#[inline(always)]
fn posed(frame: &mut Frame, region: Region, (pose, origin): (Pose, Vec2), style: Style) {
    let unplaced = Affine { x: Vec2::X, y: Vec2::Y, offset: Vec2::ZERO };
    match style.quad(region, unplaced).turned(pose, origin).filter(|_| !region.is_large()) {
        Some(quad) => frame.list.push(quad),
        None => placed(frame, region, (pose, origin), style),
    }
}

/// Kept apart, so that the commoner cases stay in registers.
#[inline(never)]
fn placed(frame: &mut Frame, region: Region, (pose, origin): (Pose, Vec2), style: Style) {
    frame.quad(region, pose.pixels(origin), style);
}

#[cold]
fn missing(frame: &mut Frame, pos: Vec2, style: Style) {
    frame.rect(Rect::centered(pos, MISSING.0), MISSING.1).layer(style.layer);
}

/// A mask being drawn.
pub struct MaskPaint<'m> {
    mask: &'m Mask,
    pose: Pose,
    picture: Option<Region>,
}

impl Draw<'_, '_, MaskPaint<'_>> {
    /// Fills the mask from a picture with the same top-left corner, as for a shield with holes in it. Solid pixels
    /// outside the picture are not drawn.
    pub fn picture(&mut self, cel: &Cel) -> &mut Self {
        self.paint.picture = Some(cel.region);
        self
    }
}

impl Paint for MaskPaint<'_> {
    fn paint(&self, frame: &mut Frame, style: Style) {
        let place = self.pose.pixels(self.mask.origin);
        for (y, run) in self.mask.runs() {
            let place = Affine { offset: place.point(ivec2(run.start, y).as_vec2()), ..place };
            let (y, start, end) = (y as u16, run.start as u16, run.end as u16);
            match self.picture {
                None => frame.quad(frame.assets.atlas.white, Affine { x: place.x * run.len() as f32, ..place }, style),
                Some(Region { rect: [left, top, width, height], page }) if y < height && start < width => {
                    frame.quad(Region { rect: [left + start, top + y, end.min(width) - start, 1], page }, place, style);
                }
                Some(_) => {}
            }
        }
    }
}
