//! Rectangles.

use metagine_core::{Affine, Color, Rect, Vec2, vec2};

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
}

/// A filled rectangle being drawn.
pub struct RectPaint(Rect);

impl Paint for RectPaint {
    #[inline]
    fn paint(&self, frame: &mut Frame, style: Style) {
        let offset = frame.snap_on(style.layer, self.0.min);
        let size = (frame.snap_on(style.layer, self.0.max) - offset).max(Vec2::ZERO);
        frame.quad(frame.assets.atlas.white, Affine { x: vec2(size.x, 0.0), y: vec2(0.0, size.y), offset }, style);
    }
}

/// A rectangle's outline being drawn.
pub struct OutlinePaint(Rect);

impl Paint for OutlinePaint {
    fn paint(&self, frame: &mut Frame, style: Style) {
        if frame.is_beam(1.0) {
            let corners = Rect { min: self.0.min, max: self.0.max - 1.0 }.corners();
            frame.polyline(corners, style.tint).closed().style(style);
            return;
        }
        let outer = Rect { min: frame.snap_on(style.layer, self.0.min), max: frame.snap_on(style.layer, self.0.max) };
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
