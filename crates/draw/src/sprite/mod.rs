//! Sprites, and masks that a game owns.

mod extras;

use metagine_collision::Mask;
use metagine_content::{Cel, Region, Sprite};
use metagine_core::{Affine, Color, Name, Pose, Rect, Vec2, ivec2};

pub(crate) use self::extras::Extras;
use crate::{Draw, Frame, Paint, Quad, Style, eye::placed};

/// What stands in for a sprite with an unknown name.
const MISSING: (Vec2, Color) = (Vec2::splat(8.0), Color::hex(0xff00ff));

impl<'a> Frame<'a> {
    /// Draws a sprite's first frame, with its origin at a position or in a [`Pose`].
    ///
    /// An unknown name is logged once, with the nearest known one, and shows as a magenta square.
    #[inline(always)]
    pub fn sprite(&mut self, name: impl Into<Name>, at: impl Into<Pose>) -> Draw<'_, 'a, SpritePaint<'a>> {
        let sprite = self.assets.sprites.get_or_report(name.into());
        let paint = SpritePaint::new(self, sprite, sprite.and_then(|sprite| sprite.frames().first()), at.into());
        let style = Style { layer: self.layer, ..Style::default() };
        match paint.quad(style) {
            Some(quad) => self.list.quads.push(quad),
            None => paint.repaint(self, style),
        }
        self.draw(Color::WHITE, paint)
    }

    /// Draws one picture of a sprite with all of its options known, which is quicker than setting them one by one.
    #[inline(always)]
    pub fn cel(&mut self, cel: &Cel, pose: Pose, style: Style) {
        let paint = SpritePaint::new(self, None, Some(cel), pose);
        match paint.quad(style) {
            Some(quad) => self.list.quads.push(quad),
            None => paint.repaint(self, style),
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
/// and folds away where it is constant, which nothing can make the work of a drop do.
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
    /// Whether the list has [`Extras`] for it.
    has_extras: bool,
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
        match (self.paint.quad(self.style), self.frame.list.quads.get_mut(self.paint.first..)) {
            // Its style is as it was, and need not be written again.
            (Some(Quad { corner, across, down, source, page, .. }), Some([only])) => {
                *only = Quad { corner, across, down, source, page, ..*only };
            }
            _ => self.paint.repaint(self.frame, self.style),
        }
        self
    }
}

impl Paint for SpritePaint<'_> {
    // Its quads are there already, and have been kept together where there are several.
    const IS_ONE_THING: bool = false;

    #[inline(always)]
    fn paint(&self, frame: &mut Frame, style: Style) {
        if self.has_extras || frame.is_special(style.layer) {
            std::hint::cold_path();
            extras::finish(
                frame,
                self.first,
                self.cel,
                self.origin,
                Pose { pos: self.exact_pos, ..self.pose() },
                style,
            );
        }
        frame.list.note(style.layer);
    }

    #[inline(always)]
    fn restyle(&self, frame: &mut Frame, style: Style) {
        match (self.cel, frame.list.quads.get_mut(self.first..)) {
            (Some(_), Some([only])) => (only.tint, only.flash, only.layer) = (style.ink(), style.flash, style.layer),
            _ => self.repaint(frame, style),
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
            has_extras: false,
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

    /// Replaces its quads. The call gets copies, so that the originals need not be in memory.
    #[inline(always)]
    fn repaint(&self, frame: &mut Frame, style: Style) {
        let picture = self.cel.map(|cel| (cel.region, self.origin.unwrap_or(cel.origin)));
        replace(frame, self.first, picture, self.pose(), style);
    }
}

#[cold]
fn replace(frame: &mut Frame, first: usize, picture: Option<(Region, Vec2)>, pose: Pose, style: Style) {
    let order = (frame.list.last_layer, frame.list.shuffled);
    frame.list.quads.truncate(first);
    match picture {
        Some((region, origin)) => frame.quad(region, placed(pose, origin), style),
        None => _ = frame.rect(Rect::centered(pose.pos, MISSING.0), MISSING.1).layer(style.layer),
    }
    // Its layer may change yet, and is noted at the end.
    (frame.list.last_layer, frame.list.shuffled) = order;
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
