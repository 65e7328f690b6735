use std::fmt::{Display, Write};

use metagine_content::{Font, Glyph};
use metagine_core::{Affine, Color, Name, Rect, Vec2, math::snap, vec2};

use crate::{Draw, Frame, Paint, Style};

const DEFAULT_FONT: Name = Name::new("font");

impl<'a> Frame<'a> {
    /// Draws white text with its top-left corner at `pos`. Pass `format_args!` to format without allocating.
    pub fn text(&mut self, text: impl Display, pos: Vec2) -> Draw<'_, 'a, TextPaint> {
        self.list.text.clear();
        // Only a faulty `Display` fails, and then what it wrote is drawn.
        let _ = write!(self.list.text, "{text}");
        let (width, reveal, outline, shadow) = (f32::INFINITY, usize::MAX, None, None);
        let paint =
            TextPaint { pos, font: DEFAULT_FONT, align: Vec2::ZERO, scale: 1.0, width, reveal, outline, shadow };
        self.draw(Color::WHITE, paint)
    }
}

/// Text being drawn.
pub struct TextPaint {
    pos: Vec2,
    font: Name,
    /// The share of each line that lies left of the position, and the share of the lines that lies above it.
    align: Vec2,
    scale: f32,
    width: f32,
    reveal: usize,
    outline: Option<Color>,
    shadow: Option<Color>,
}

impl Draw<'_, '_, TextPaint> {
    /// Centres each line on the position.
    pub fn center(&mut self) -> &mut Self {
        self.paint.align.x = 0.5;
        self
    }

    /// Ends each line at the position.
    pub fn right(&mut self) -> &mut Self {
        self.paint.align.x = 1.0;
        self
    }

    /// Puts half of the lines above the position.
    pub fn middle(&mut self) -> &mut Self {
        self.paint.align.y = 0.5;
        self
    }

    /// Puts all of the lines above the position.
    pub fn bottom(&mut self) -> &mut Self {
        self.paint.align.y = 1.0;
        self
    }

    /// Enlarges it.
    pub fn scale(&mut self, factor: f32) -> &mut Self {
        self.paint.scale = factor;
        self
    }

    /// Uses a font other than the one named `font`.
    pub fn font(&mut self, name: impl Into<Name>) -> &mut Self {
        self.paint.font = name.into();
        self
    }

    /// Breaks lines that would be wider than this many pixels.
    pub fn wrap(&mut self, width: f32) -> &mut Self {
        self.paint.width = width;
        self
    }

    /// Shows only this many characters, each where it will be in the end, as if it were being typed.
    pub fn reveal(&mut self, characters: usize) -> &mut Self {
        self.paint.reveal = characters;
        self
    }

    /// Surrounds the letters with a line that is one of their pixels wide.
    pub fn outline(&mut self, color: Color) -> &mut Self {
        self.paint.outline = Some(color);
        self
    }

    /// Puts a shadow one of their pixels below and to the right of the letters.
    pub fn shadow(&mut self, color: Color) -> &mut Self {
        self.paint.shadow = Some(color);
        self
    }

    /// The rectangle that its lines take up with the options so far, as for a panel on a lower layer.
    pub fn bounds(&self) -> Rect {
        let (paint, frame) = (&self.paint, &self.frame);
        let measure = |font: &Font| font.measure(&frame.list.text, paint.width / paint.scale) * paint.scale;
        let size = frame.assets.fonts.get_or_report(paint.font).map_or(Vec2::ZERO, measure);
        let scale = frame.label_scale(self.style.layer);
        let min = frame.snap_on(self.style.layer, paint.pos) + snap(-size * paint.align) * scale;
        Rect { min, max: min + size * scale }
    }
}

impl TextPaint {
    /// Calls `each` with every glyph that shows, and the place of its picture when the text is at `pos`.
    #[inline]
    fn glyphs(&self, font: &Font, text: &str, pos: Vec2, mut each: impl FnMut(&Glyph, Vec2)) {
        let lines = || font.wrap(text, self.width / self.scale);
        let above = if self.align.y == 0.0 { 0.0 } else { lines().count() as f32 * self.align.y };
        let mut left = self.reveal;
        for (number, line) in lines().enumerate() {
            let before = if self.align.x == 0.0 { 0.0 } else { font.width(line) * self.align.x };
            let start = pos + snap(vec2(-before, (number as f32 - above) * font.line_height) * self.scale);
            font.place(line, |glyph, pen| {
                if left > 0 && glyph.region.rect[2] > 0 {
                    each(glyph, start + (glyph.offset + vec2(pen, 0.0)) * self.scale);
                }
                left = left.saturating_sub(1);
            });
        }
    }
}

impl Paint for TextPaint {
    fn paint(&self, frame: &mut Frame, style: Style) {
        let Some(font) = frame.assets.fonts.get_or_report(self.font) else { return };
        let text = std::mem::take(&mut frame.list.text);
        let first = frame.list.quads.len();
        let pos = frame.snap_on(style.layer, self.pos);
        let at = |offset| Affine { x: vec2(self.scale, 0.0), y: vec2(0.0, self.scale), offset };
        for (color, shift) in [(self.shadow, 1.0), (self.outline, 0.0)] {
            let Some(color) = color else { continue };
            // They fade with the letters.
            let tint = color.faded(style.tint.opacity());
            self.glyphs(font, &text, pos, |glyph, place| {
                let (region, grown) = if self.outline.is_some() { (glyph.outline, 1.0) } else { (glyph.region, 0.0) };
                frame.quad(region, at(place + (shift - grown) * self.scale), Style { tint, ..style });
            });
        }
        self.glyphs(font, &text, pos, |glyph, place| frame.quad(glyph.region, at(place), style));
        frame.sharpen_label(first, pos, style.layer);
        frame.list.text = text;
    }
}
