//! Sprites, and masks that a game owns.

mod deferred;
mod extras;

use metagine_collision::Mask;
use metagine_content::{Cel, Region, Sprite};
use metagine_core::{Affine, Color, Name, Pose, Vec2, ivec2};

pub(crate) use self::{deferred::Deferred, extras::Extras};
use crate::{Draw, Frame, Paint, Quad, Style, eye::placed};

impl<'a> Frame<'a> {
    /// Draws a sprite's first frame, with its origin at a position or in a [`Pose`].
    ///
    /// An unknown name is logged once, with the nearest known one, and shows as a magenta square.
    #[inline(always)]
    pub fn sprite(&mut self, name: impl Into<Name>, at: impl Into<Pose>) -> Draw<'_, 'a, SpritePaint<'a>> {
        let sprite = self.assets.sprites.get_or_report(name.into());
        let mut paint = SpritePaint::new(self, sprite, sprite.and_then(|sprite| sprite.frames().first()), at.into());
        let style = Style { layer: self.layer, ..Style::default() };
        match paint.quad(style) {
            Some(quad) if !self.is_special(style.layer) => self.list.quads.push(quad),
            _ => paint.defer(self, style),
        }
        self.draw(Color::WHITE, paint)
    }

    /// Draws one picture of a sprite with all of its options known, which is quicker than setting them one by one.
    #[inline(always)]
    pub fn cel(&mut self, cel: &Cel, pose: Pose, style: Style) {
        let mut paint = SpritePaint::new(self, None, Some(cel), pose);
        match paint.quad(style) {
            Some(quad) if !self.is_special(style.layer) => self.list.quads.push(quad),
            _ => paint.defer(self, style),
        }
        paint.paint(self, style);
    }

    /// Draws the solid pixels of `mask` exactly where they collide.
    pub fn mask<'m>(&mut self, mask: &'m Mask, at: impl Into<Pose>) -> Draw<'_, 'a, MaskPaint<'m>> {
        self.draw(Color::WHITE, MaskPaint { mask, pose: at.into(), picture: None })
    }
}

/// A sprite being drawn.
///
/// Its quad is added at once, and each option changes it in the list. That work is inlined, and so stays in registers
/// and folds away where it is constant, which nothing can make the work of a drop do. A sprite that is more than one
/// plain quad has none until then, and is deferred.
pub struct SpritePaint<'a> {
    sprite: Option<&'a Sprite>,
    cel: Option<&'a Cel>,
    /// Its position is snapped as in the world, and `exact_pos` is not.
    pose: Pose,
    exact_pos: Vec2,
    /// Without one, the test for a plain pose is worth its branch.
    flip: Option<Vec2>,
    origin: Option<Vec2>,
    /// Where its quads start in the list.
    first: usize,
    is_deferred: bool,
}

impl<'a> Draw<'_, 'a, SpritePaint<'a>> {
    /// Shows the animation as it is `ticks` after its start.
    #[inline(always)]
    pub fn age(&mut self, ticks: u32) -> &mut Self {
        if let Some(sprite) = self.paint.sprite {
            self.paint.cel = Some(sprite.at(ticks));
        }
        self.changed()
    }

    /// Shows the frame of that number, counting round and round.
    #[inline(always)]
    pub fn frame(&mut self, number: u32) -> &mut Self {
        self.paint.cel = self.paint.sprite.map(|sprite| sprite.frame(number));
        self.changed()
    }

    /// Mirrors it left to right about its origin, if `flip`.
    #[inline(always)]
    pub fn flip_x(&mut self, flip: bool) -> &mut Self {
        self.paint.flip.get_or_insert(Vec2::ONE).x = if flip { -1.0 } else { 1.0 };
        self.changed()
    }

    /// Mirrors it top to bottom about its origin, if `flip`.
    #[inline(always)]
    pub fn flip_y(&mut self, flip: bool) -> &mut Self {
        self.paint.flip.get_or_insert(Vec2::ONE).y = if flip { -1.0 } else { 1.0 };
        self.changed()
    }

    /// Enlarges it about its origin by a number, or by a `Vec2` for each axis.
    #[inline(always)]
    pub fn scale<S>(&mut self, factor: S) -> &mut Self
    where
        Vec2: std::ops::MulAssign<S>,
    {
        self.paint.pose.scale *= factor;
        self.changed()
    }

    /// Turns it clockwise about its origin, in radians.
    #[inline(always)]
    pub fn rotate(&mut self, angle: f32) -> &mut Self {
        self.paint.pose.rotation += angle;
        self.changed()
    }

    /// Uses this origin, in pixels from the top-left corner, instead of the sprite's own.
    #[inline(always)]
    pub fn origin(&mut self, origin: Vec2) -> &mut Self {
        self.paint.origin = Some(origin);
        self.changed()
    }

    #[inline(always)]
    fn changed(&mut self) -> &mut Self {
        match (self.paint.quad(Style::default()), self.frame.list.quads.get_mut(self.paint.first..)) {
            // Its style is as it was, and need not be written again.
            (Some(Quad { corner, across, down, source, page, .. }), Some([only])) => {
                *only = Quad { corner, across, down, source, page, ..*only };
            }
            _ => self.paint.defer(self.frame, self.style),
        }
        self
    }
}

impl Paint for SpritePaint<'_> {
    // Where it has several quads, they are kept together as they are made.
    const IS_ONE_THING: bool = false;

    #[inline(always)]
    fn paint(&self, frame: &mut Frame, style: Style) {
        // This has to stay tiny. Otherwise it is not inlined where a panic unwinds, and the whole `Draw` is in memory.
        if self.is_deferred || style.layer != frame.list.last_layer {
            deferred::finish(frame, style.layer);
        }
    }

    #[inline(always)]
    fn restyle(&mut self, frame: &mut Frame, style: Style) {
        let is_special = frame.is_special(style.layer);
        match frame.list.quads.get_mut(self.first..) {
            Some([only]) if !is_special => {
                only.tint = style.ink();
                only.flash = style.flash;
                only.layer = style.layer;
            }
            _ => self.defer(frame, style),
        }
    }
}

impl<'a> SpritePaint<'a> {
    #[inline(always)]
    fn new(frame: &Frame, sprite: Option<&'a Sprite>, cel: Option<&'a Cel>, pose: Pose) -> Self {
        Self {
            sprite,
            cel,
            pose: Pose { pos: frame.snap(pose.pos), ..pose },
            exact_pos: pose.pos,
            flip: None,
            origin: None,
            first: frame.list.quads.len(),
            is_deferred: false,
        }
    }

    #[inline(always)]
    fn pose(&self) -> Pose {
        Pose { scale: self.pose.scale * self.flip.unwrap_or(Vec2::ONE), ..self.pose }
    }

    /// Its one quad, unless it is missing, large, or turned by whole quarters.
    #[inline(always)]
    fn quad(&self, style: Style) -> Option<Quad> {
        let cel = self.cel?;
        let pose = self.pose();
        if pose.rotation != 0.0 {
            let own_origin = cel.origin_in_eighths()?;
            style.unplaced(cel.region).turned(pose, self.origin.map_or(Some(own_origin), Cel::in_eighths)?)
        } else if cel.region.is_large() {
            None
        } else if self.origin.is_none() && self.flip.is_none() && pose.is_plain() {
            let [corner, size] = cel.upright();
            let (corner, across, down) = (corner + pose.pos, size.with_y(0.0), size.with_x(0.0));
            Some(Quad { corner, across, down, ..style.unplaced(cel.region) })
        } else {
            Some(style.quad(cel.region, placed(pose, self.origin.unwrap_or(cel.origin))))
        }
    }

    /// Takes back its quad, and leaves it to the end of the statement. The call gets copies, so that the originals need
    /// not be in memory.
    #[inline(always)]
    fn defer(&mut self, frame: &mut Frame, style: Style) {
        self.is_deferred = true;
        let pose = Pose { pos: self.exact_pos, ..self.pose() };
        deferred::defer(frame, self.first, self.cel, self.origin, pose, style);
    }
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
        let place = placed(Pose { pos: frame.snap_on(style.layer, self.pose.pos), ..self.pose }, self.mask.origin);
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
