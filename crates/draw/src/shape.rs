//! Rectangles and lines.

use metagine_core::{Affine, Color, Rect, Vec2, math::snap, vec2};

use crate::{Draw, Frame, Paint, Style};

impl<'a> Frame<'a> {
    /// Fills a rectangle, with its edges on the nearest pixel boundaries.
    #[inline]
    pub fn rect(&mut self, rect: Rect, color: Color) -> Draw<'_, 'a, RectPaint> {
        self.draw(color, RectPaint(rect))
    }

    /// Draws the outermost pixels of a rectangle.
    pub fn outline(&mut self, rect: Rect, color: Color) -> Draw<'_, 'a, OutlinePaint> {
        self.draw(color, OutlinePaint(rect))
    }

    /// Draws a line one pixel wide, with both of its ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) -> Draw<'_, 'a, LinePaint> {
        self.draw(color, LinePaint { from, to, width: 1.0 })
    }
}

/// A filled rectangle being drawn.
pub struct RectPaint(Rect);

impl Paint for RectPaint {
    #[inline]
    fn paint(&self, frame: &mut Frame, style: Style) {
        let offset = snap(self.0.min);
        let size = (snap(self.0.max) - offset).max(Vec2::ZERO);
        frame.quad(frame.assets.atlas.white, Affine { x: vec2(size.x, 0.0), y: vec2(0.0, size.y), offset }, style);
    }
}

/// A rectangle's outline being drawn.
pub struct OutlinePaint(Rect);

impl Paint for OutlinePaint {
    fn paint(&self, frame: &mut Frame, style: Style) {
        let outer = Rect { min: snap(self.0.min), max: snap(self.0.max) };
        let (inner, size) = (outer.grown(-1.0), outer.size());
        if inner.is_empty() {
            return RectPaint(outer).paint(frame, style);
        }
        // No pixel is covered twice, or a translucent outline would have bright corners.
        for (y, x) in [(outer.min.y, outer.min.x), (inner.max.y, inner.max.x)] {
            RectPaint(Rect::new(outer.min.x, y, size.x, 1.0)).paint(frame, style);
            RectPaint(Rect::new(x, inner.min.y, 1.0, size.y - 2.0)).paint(frame, style);
        }
    }
}

/// A line being drawn.
pub struct LinePaint {
    from: Vec2,
    to: Vec2,
    width: f32,
}

impl Draw<'_, '_, LinePaint> {
    /// Makes it this many pixels wide.
    pub fn width(&mut self, pixels: f32) -> &mut Self {
        self.paint.width = pixels;
        self
    }
}

impl Paint for LinePaint {
    fn paint(&self, frame: &mut Frame, style: Style) {
        let from = snap(self.from);
        let span = snap(self.to) - from;
        let steps = span.abs().max_element();
        let step = if steps == 0.0 { Vec2::X } else { span / steps };
        // A thin line is one pixel thick along the axis it moves less on, which gives one pixel for each step.
        let thickness = match self.width {
            width if width > 1.0 => step.normalize().perp() * width,
            _ if step.x.abs() >= step.y.abs() => Vec2::Y,
            _ => Vec2::X,
        };
        // Just off the pixels' centres, so that no edge runs through one and leaves the choice to the driver.
        let offset = from + 0.5 + 1.0 / 64.0 - (step + thickness) * 0.5;
        frame.quad(frame.assets.atlas.white, Affine { x: span + step, y: thickness, offset }, style);
    }
}
