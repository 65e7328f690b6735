//! The options that few sprites have.

use metagine_content::{Region, Swaps};
use metagine_core::{Affine, Color, Name, Pose, Rect, Vec2, math::snap};

use super::{Deferred, SpritePaint};
use crate::{Canvas, Draw, Form, Frame, Quad, Shaded, ShaderCall, SpanKind, Style, eye::placed};

#[derive(Debug, Default)]
pub(crate) struct Extras {
    /// In place of the sprite's picture.
    canvas: Option<Canvas>,
    part: Option<Rect>,
    swap: u16,
    outline: Option<Color>,
    silhouette: Option<Color>,
    shader: Option<ShaderCall>,
}

impl<'a> Frame<'a> {
    /// Draws a canvas as a sprite whose origin is its top-left corner.
    pub fn canvas(&mut self, canvas: Canvas, at: impl Into<Pose>) -> Draw<'_, 'a, SpritePaint<'a>> {
        let paint = SpritePaint::new(self, None, None, at.into());
        let mut draw = self.draw(Color::WHITE, paint);
        draw.extras().canvas = Some(canvas);
        draw
    }

    /// Draws all that `draw` draws in the colours of a palette, as [`Draw::palette`] does a sprite.
    pub fn in_palette(&mut self, name: impl Into<Name>, draw: impl FnOnce(&mut Self)) {
        let first = self.list.quads.len();
        draw(self);
        self.swap_colors(first, self.assets.swap_or_report(name.into()));
    }

    /// Gives the quads from `first` on that `swap`, unless they have one.
    fn swap_colors(&mut self, first: usize, swap: u16) {
        if swap != Swaps::NONE {
            self.list.features.swaps = true;
            // Shapes are one white pixel with a tint, and keep their colours.
            let white = self.assets.atlas.white;
            for quad in self.list.quads[first..].iter_mut().filter(|quad| !quad.shows(white)) {
                quad.offer_swap(swap);
            }
        }
    }
}

impl Draw<'_, '_, SpritePaint<'_>> {
    /// Draws only this rectangle of its picture. A sprite's origin is then the middle of the part, and one that is
    /// given is measured from the part's corner.
    pub fn part(&mut self, rect: Rect) -> &mut Self {
        self.extras().part = Some(Rect { min: snap(rect.min), max: snap(rect.max) });
        self
    }

    /// Swaps its colours for those of a palette: `hero:1` for the second row of `hero.palette.png`, or `hero.blue` for
    /// `hero.blue.gpl` in place of `hero.gpl`.
    pub fn palette(&mut self, name: impl Into<Name>) -> &mut Self {
        self.extras().swap = self.frame.assets.swap_or_report(name.into());
        self
    }

    /// Surrounds it with a line that is one of its pixels wide.
    pub fn outline(&mut self, color: Color) -> &mut Self {
        self.extras().outline = Some(color);
        self
    }

    /// Fills its shape with one colour, as for a shadow or a hero behind a wall.
    pub fn silhouette(&mut self, color: Color) -> &mut Self {
        self.extras().silhouette = Some(color);
        self
    }

    /// Colours it with the shader in `name.sprite.glsl`, whose uniforms can then be [set](Self::set).
    pub fn shader(&mut self, name: impl Into<Name>) -> &mut Self {
        self.extras().shader = Some(self.frame.begin_call(name.into()));
        self
    }

    fn extras(&mut self) -> &mut Extras {
        self.paint.defer(self.frame, self.style);
        self.frame.list.extras.get_or_insert_default()
    }
}

impl Shaded for SpritePaint<'_> {
    fn has_shader(&self, frame: &Frame) -> bool {
        frame.list.extras.as_ref().is_some_and(|extras| extras.shader.is_some())
    }
}

impl Extras {
    pub(super) fn is_canvas(&self) -> bool {
        self.canvas.is_some()
    }

    pub(super) fn draw(&self, frame: &mut Frame, sprite: Deferred) {
        let Deferred { origin, pose, style, .. } = sprite;
        let (whole, own_origin) = match (self.canvas, sprite.picture) {
            (Some(canvas), _) if frame.need(canvas.into()).is_some() => {
                (Region { rect: [0, 0, canvas.size.x as u16, canvas.size.y as u16], page: 0 }, Vec2::ZERO)
            }
            (None, Some(picture)) => picture,
            _ => return,
        };
        let (region, origin) = match self.part {
            Some(part) => cut(whole, part, origin.or(self.is_canvas().then_some(Vec2::ZERO))),
            None => (whole, origin.unwrap_or(own_origin)),
        };
        let place = placed(pose, origin);

        let first = frame.list.quads.len();
        let shader = self.shader.map(|call| (frame.open_span(style.layer), call));
        let canvas = self.canvas.map(|canvas| (frame.open_span(style.layer), canvas));
        if let Some(color) = self.outline {
            let tint = color.faded(style.tint.opacity());
            self.add(frame, region, place, Style { tint, flash: 0, ..style }, Form::Outline);
        }
        match self.silhouette {
            Some(tint) => self.add(frame, region, place, Style { tint, flash: u8::MAX, ..style }, Form::Silhouette),
            None => self.add(frame, region, place, style, Form::Plain),
        }
        frame.keep_together(first);
        frame.swap_colors(first, self.swap);
        if let Some((span, canvas)) = canvas {
            frame.close_span(span, SpanKind::Canvas { picture: canvas.into(), part: region.rect });
        }
        if let Some((span, call)) = shader {
            frame.close_span(span, SpanKind::Shader(frame.end_call(call, &frame.assets.sprite_shaders)));
        }
    }

    fn add(&self, frame: &mut Frame, region: Region, place: Affine, style: Style, form: Form) {
        if region.size().min_element() == 0.0 {
            return;
        }
        let first = frame.list.quads.len();
        if self.canvas.is_some() {
            // A canvas can be larger than a quad has room to say, so its span says it.
            frame.list.push(Quad { source: [0; 4], ..style.quad(region, place) });
        } else {
            frame.quad(region, place, style);
        }
        frame.list.features.add(form);
        for quad in &mut frame.list.quads[first..] {
            quad.set_form(form);
        }
    }
}

/// What `whole` has of `part`, and its origin.
fn cut(whole: Region, part: Rect, origin: Option<Vec2>) -> (Region, Vec2) {
    let min = part.min.max(Vec2::ZERO).min(whole.size());
    let size = (part.max.min(whole.size()) - min).max(Vec2::ZERO);
    let [left, top, ..] = whole.rect;
    let region = Region { rect: [left + min.x as u16, top + min.y as u16, size.x as u16, size.y as u16], ..whole };
    (region, origin.unwrap_or(part.size() / 2.0) + part.min - min)
}
