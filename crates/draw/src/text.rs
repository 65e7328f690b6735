use std::fmt::{Display, Write};

use metagine_core::{Affine, Color, Name, Vec2, math::snap, vec2};

use crate::{Draw, Frame, Paint, Style};

const DEFAULT_FONT: Name = Name::new("font");

impl<'a> Frame<'a> {
    /// Draws white text with its top-left corner at `pos`. Pass `format_args!` to format without allocating.
    pub fn text(&mut self, text: impl Display, pos: Vec2) -> Draw<'_, 'a, TextPaint> {
        self.list.text.clear();
        // Only a faulty `Display` fails, and then what it wrote is drawn.
        let _ = write!(self.list.text, "{text}");
        self.draw(Color::WHITE, TextPaint { pos, font: DEFAULT_FONT, align: 0.0, scale: 1.0 })
    }
}

/// Text being drawn.
pub struct TextPaint {
    pos: Vec2,
    font: Name,
    /// The share of each line that lies left of the position.
    align: f32,
    scale: f32,
}

impl Draw<'_, '_, TextPaint> {
    /// Centres each line on the position.
    pub fn center(&mut self) -> &mut Self {
        self.paint.align = 0.5;
        self
    }

    /// Ends each line at the position.
    pub fn right(&mut self) -> &mut Self {
        self.paint.align = 1.0;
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
}

impl Paint for TextPaint {
    fn paint(&self, frame: &mut Frame, style: Style) {
        let Some(font) = frame.assets.fonts.get_or_report(self.font) else { return };
        let text = std::mem::take(&mut frame.list.text);
        for (number, line) in text.lines().enumerate() {
            let start = vec2(-font.width(line) * self.align, number as f32 * font.line_height) * self.scale;
            let offset = snap(self.pos) + snap(start);
            let mut pen = Affine { x: Vec2::X * self.scale, y: Vec2::Y * self.scale, offset };
            for glyph in line.chars().map(|letter| font.glyph(letter)) {
                frame.quad(glyph.region, pen, style);
                pen.offset.x += glyph.advance * self.scale;
            }
        }
        frame.list.text = text;
    }
}
