use metagine_content::{Assets, Look, Region};
use metagine_core::{Affine, Color, Name, Rect, Vec2};

use crate::{Comfort, DrawList, Effects, Form, Quad, eye::Eye};

/// What a game draws into. The origin is at the top left, and y points down.
///
/// Each drawing method returns a [`Draw`], on which options can be chained:
/// `frame.sprite("able", pos).flip_x(true).layer(2);`
pub struct Frame<'a> {
    /// The game's sprites and fonts.
    pub assets: &'a Assets,
    /// What the player has asked to be spared.
    pub comfort: Comfort,
    pub(crate) list: &'a mut DrawList,
    pub(crate) effects: &'a Effects,
    pub(crate) eye: Eye,
    pub(crate) screen: Rect,
    /// The layer of whatever is given none.
    pub(crate) layer: i16,
    pub(crate) open_lenses: usize,
    pub(crate) is_in_darkness: bool,
    pub(crate) is_sorting_by_y: bool,
    /// Whether the world has been drawn in a viewport, and how many of its quads are in lenses with their own cameras.
    pub(crate) has_world_viewport: bool,
    pub(crate) quads_of_lens_cameras: usize,
}

impl<'a> Frame<'a> {
    /// The whole scene or, within a [viewport](Self::viewport), the part of it that this fills.
    #[inline]
    pub fn screen(&self) -> Rect {
        self.screen
    }

    /// The player's look, to change for this frame only: `frame.look().grade.saturation = 0.0;`
    pub fn look(&mut self) -> &mut Look {
        &mut self.list.look
    }

    /// Lists lines among the entities of the developer tools. They are made only while those are open.
    pub fn notes(&mut self, lines: impl Iterator<Item = String>) {
        if let Some(notes) = &mut self.list.notes {
            notes.extend(lines);
        }
    }

    /// Sets the colour behind everything, which is otherwise black. A viewport or a canvas has none unless told.
    pub fn background(&mut self, color: Color) {
        if self.screen == self.list.screen() {
            self.list.background = color;
        } else {
            self.on_screen(|frame| _ = frame.rect(frame.screen, color).layer(i16::MIN));
        }
    }

    /// Hides the system's mouse cursor while this frame shows, unless a menu is open.
    pub fn hide_cursor(&mut self) {
        self.list.hides_cursor = true;
    }

    /// Shows a sprite in place of the system's mouse cursor, above all else and with its origin on the pointer.
    pub fn cursor(&mut self, sprite: impl Into<Name>) {
        self.hide_cursor();
        match self.list.pointer {
            Some(pointer) => _ = self.sprite(sprite.into(), pointer).layer(i16::MAX),
            None => _ = self.assets.sprites.get_or_report(sprite.into()),
        }
    }

    /// Draws on `layer` all that is given no other. An entity always has one of its own.
    pub fn on(&mut self, layer: i16, draw: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.layer, layer);
        draw(self);
        self.layer = outer;
    }

    /// Draws in whole pixels of the screen on any layer, whatever the camera and the shake.
    pub(crate) fn on_screen(&mut self, draw: impl FnOnce(&mut Self)) {
        let outer = self.replace_eye(Eye::new(self.screen, 1, Vec2::ZERO, 0));
        draw(self);
        self.replace_eye(outer);
    }

    #[inline]
    pub(crate) fn push_form(&mut self, mut quad: Quad, form: Form) {
        quad.set_form(form);
        self.list.features.add(form);
        self.list.push(quad);
    }

    #[inline]
    pub(crate) fn draw<P: Paint>(&mut self, tint: Color, paint: P) -> Draw<'_, 'a, P> {
        Draw { style: Style { tint, layer: self.layer, ..Style::default() }, frame: self, paint }
    }

    /// Adds `region`, with its pixels mapped by `place`.
    #[inline(always)]
    pub(crate) fn quad(&mut self, region: Region, place: Affine, style: Style) {
        if region.is_large() {
            return self.pieces(region, place, style);
        }
        self.list.push(style.quad(region, place));
    }

    /// Adds quads that are all on `layer`, and none of them of a large region.
    #[inline]
    pub(crate) fn extend(&mut self, layer: i16, quads: impl Iterator<Item = Quad>) {
        self.list.note(layer);
        self.list.quads.extend(quads);
    }

    #[cold]
    fn pieces(&mut self, region: Region, place: Affine, style: Style) {
        let first = self.list.quads.len();
        for (offset, piece) in self.assets.atlas.pieces(region) {
            self.quad(piece, Affine { offset: place.point(offset), ..place }, style);
        }
        self.keep_together(first);
    }
}

/// The options that everything drawn has.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Style {
    /// Multiplies the colours.
    pub tint: Color,
    /// Higher layers cover lower ones. Within a layer, what is drawn later covers what was drawn earlier.
    pub layer: i16,
    /// How far the picture is turned white, up to 255.
    pub flash: u8,
    /// Whether it adds light instead of covering.
    pub additive: bool,
}

impl Style {
    /// A region that is not large, with its pixels mapped by `place`.
    #[inline(always)]
    pub(crate) fn quad(self, region: Region, place: Affine) -> Quad {
        let (across, down) = (place.x * region.size().x, place.y * region.size().y);
        Quad { corner: place.offset, across, down, ..self.unplaced(region) }
    }

    /// The same with no area yet.
    #[inline(always)]
    pub(crate) fn unplaced(self, region: Region) -> Quad {
        let (source, page, Self { flash, layer, .. }) = (region.rect, region.page, self);
        Quad { source, tint: self.ink(), page, flash, layer, ..bytemuck::Zeroable::zeroed() }
    }

    /// The tint as a [`Quad`] holds it.
    #[inline(always)]
    pub(crate) fn ink(self) -> [u8; 4] {
        let kept = if self.additive { 0x00ff_ffff } else { u32::MAX };
        (u32::from_le_bytes(self.tint.premultiplied()) & kept).to_le_bytes()
    }
}

impl Default for Style {
    #[inline]
    fn default() -> Self {
        Self { tint: Color::WHITE, layer: 0, flash: 0, additive: false }
    }
}

/// A kind of thing that a [`Draw`] can hold.
pub trait Paint {
    /// Whether the quads that [`paint`](Self::paint) adds are parts of one thing, which no sort may come between.
    const IS_ONE_THING: bool = true;

    /// Adds its quads.
    fn paint(&self, frame: &mut Frame, style: Style);

    /// Is told of each change of style before that.
    #[inline(always)]
    fn restyle(&mut self, _frame: &mut Frame, _style: Style) {}
}

/// Something that is drawn at the end of the statement, once its options are set.
pub struct Draw<'f, 'a, P: Paint> {
    pub(crate) frame: &'f mut Frame<'a>,
    pub(crate) style: Style,
    pub(crate) paint: P,
}

impl<P: Paint> Draw<'_, '_, P> {
    /// Multiplies the colours by `color`, whose alpha fades.
    #[inline(always)]
    pub fn tint(&mut self, color: Color) -> &mut Self {
        self.style(Style { tint: color, ..self.style })
    }

    /// Puts it on another layer. Higher layers cover lower ones.
    #[inline(always)]
    pub fn layer(&mut self, layer: i16) -> &mut Self {
        self.style(Style { layer, ..self.style })
    }

    /// Turns it white by `amount`, from 0 to 1, as when it is hit.
    #[inline(always)]
    pub fn flash(&mut self, amount: f32) -> &mut Self {
        self.style(Style { flash: (amount * 255.0) as u8, ..self.style })
    }

    /// Adds its light to what is behind instead of covering it.
    #[inline(always)]
    pub fn additive(&mut self) -> &mut Self {
        self.style(Style { additive: true, ..self.style })
    }

    /// Sets all of the options above at once.
    #[inline(always)]
    pub fn style(&mut self, style: Style) -> &mut Self {
        self.style = style;
        self.paint.restyle(self.frame, style);
        self
    }
}

impl<P: Paint> Drop for Draw<'_, '_, P> {
    #[inline(always)]
    fn drop(&mut self) {
        let first = self.frame.list.quads.len();
        self.paint.paint(self.frame, self.style);
        if P::IS_ONE_THING {
            self.frame.keep_together(first);
        }
    }
}
