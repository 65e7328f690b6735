//! Circles and polygons, as rows of whole pixels. Only the rows that can be seen cost anything.

use std::f32::consts::TAU;

use metagine_core::{
    Color, Rect, Vec2,
    math::{self, floor, snap},
    vec2,
};

use crate::{Draw, Frame, Paint, Style};

impl<'a> Frame<'a> {
    /// Fills a circle that is twice `radius` across, to the nearest pixel.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> Draw<'_, 'a, CirclePaint> {
        self.draw(color, CirclePaint { center, radius, width: f32::INFINITY })
    }

    /// Fills the pixels whose middles lie inside `points`. It may be concave, and where it crosses itself an odd
    /// number of times it is inside. Polygons that share an edge neither overlap nor leave a gap.
    pub fn polygon<'p>(&mut self, points: &'p [Vec2], color: Color) -> Draw<'_, 'a, PolygonPaint<'p>> {
        self.draw(color, PolygonPaint { points, outline: None })
    }

    /// The top of each visible row from `top` to `bottom`, where there are `grid` rows to a pixel.
    fn rows(&self, top: f32, bottom: f32, grid: f32, layer: i16) -> impl Iterator<Item = f32> + use<> {
        // A circle may yet be moved by a part of a pixel.
        let view = self.view_on(layer).grown(if self.grid_on(layer) == 1.0 { 0.0 } else { 1.0 });
        let first = floor(top.max(view.min.y * grid)) as i32;
        let end = -floor(-bottom.min(view.max.y * grid)) as i32;
        (first..end).map(|row| row as f32)
    }

    fn row(&mut self, y: f32, [left, right]: [f32; 2], grid: f32, style: Style) {
        let view = self.view_on(style.layer).grown(2.0);
        let min = vec2((left / grid).max(view.min.x), y / grid);
        let max = vec2((right / grid).min(view.max.x), (y + 1.0) / grid);
        if left < right && min.x < max.x {
            self.rect(Rect { min, max }, style.tint).style(style);
        }
    }
}

/// A circle being drawn.
pub struct CirclePaint {
    center: Vec2,
    radius: f32,
    width: f32,
}

impl Draw<'_, '_, CirclePaint> {
    /// Draws only a ring of this width, inside the radius.
    pub fn outline(&mut self, width: f32) -> &mut Self {
        self.paint.width = width;
        self
    }
}

impl Paint for CirclePaint {
    fn paint(&self, frame: &mut Frame, style: Style) {
        if frame.is_beam(self.width) {
            // With this many sides, none strays a tenth of a pixel from the circle.
            let sides = (self.radius.sqrt() * 8.0).clamp(8.0, 512.0) as u32;
            let corner = |number| self.center - 0.5 + math::direction(TAU * number as f32 / sides as f32) * self.radius;
            frame.polyline((0..sides).map(corner), style.tint).closed().style(style);
            return;
        }
        let first = frame.list.quads.len();
        let radius = floor(self.radius * 2.0 + 0.5) / 2.0;
        // As for a sprite with its origin in the middle.
        let center = snap(self.center) + snap(Vec2::splat(-radius)) + radius;
        for y in frame.rows(center.y - radius, center.y + radius, 1.0, style.layer) {
            let height = y + 0.5 - center.y;
            // A tenth of a pixel less gives the small circles that an artist would draw.
            let ends = |radius: f32| {
                let square = (radius - 0.1) * (radius - 0.1) - height * height;
                (radius > 0.1 && square >= 0.0)
                    .then(|| [-1.0, 1.0].map(|way| floor(center.x + way * square.sqrt() + 0.5)))
            };
            match (ends(radius), ends(radius - self.width)) {
                (Some(ends), None) => frame.row(y, ends, 1.0, style),
                (Some([left, right]), Some([from, to])) => {
                    frame.row(y, [left, from], 1.0, style);
                    frame.row(y, [to, right], 1.0, style);
                }
                (None, _) => {}
            }
        }
        frame.move_off_pixel(first, self.center, style.layer);
    }
}

/// A polygon being drawn.
pub struct PolygonPaint<'p> {
    points: &'p [Vec2],
    outline: Option<f32>,
}

impl Draw<'_, '_, PolygonPaint<'_>> {
    /// Draws only its edges, as joined lines of this width.
    pub fn outline(&mut self, width: f32) -> &mut Self {
        self.paint.outline = Some(width);
        self
    }
}

impl Paint for PolygonPaint<'_> {
    fn paint(&self, frame: &mut Frame, style: Style) {
        if let Some(width) = self.outline {
            frame.polyline(self.points, style.tint).closed().width(width).style(style);
            return;
        }
        let grid = frame.grid_on(style.layer);
        let points = self.points.iter().map(|point| snap(*point * grid));
        let edges = points.clone().zip(points.clone().cycle().skip(1));
        let (top, bottom) = points.fold((f32::MAX, f32::MIN), |(top, bottom), it| (top.min(it.y), bottom.max(it.y)));
        let mut crossings = std::mem::take(&mut frame.list.crossings);
        for y in frame.rows(top, bottom, grid, style.layer) {
            crossings.clear();
            crossings.extend(edges.clone().filter(|(a, b)| (a.y <= y) != (b.y <= y)).map(|(a, b)| {
                // Always from the upper end, so that two polygons round a shared edge alike.
                let (a, b) = if a.y < b.y { (a, b) } else { (b, a) };
                floor(a.x + (y + 0.5 - a.y) * (b.x - a.x) / (b.y - a.y) + 0.5 + PAST_MIDDLE)
            }));
            crossings.sort_unstable_by(f32::total_cmp);
            for ends in crossings.as_chunks().0 {
                frame.row(y, *ends, grid, style);
            }
        }
        frame.list.crossings = crossings;
    }
}

/// Settles an edge that runs through a pixel's middle, as the lens's shader does.
const PAST_MIDDLE: f32 = 1.0 / 4099.0;
