//! Circles and polygons, as rows of whole pixels. Only the rows that can be seen cost anything.

use metagine_core::{
    Color, Rect, Vec2,
    math::{floor, snap},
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

    /// The top of each visible row from `top` to `bottom`.
    fn rows(&self, top: f32, bottom: f32, layer: i16) -> impl Iterator<Item = f32> + use<> {
        let view = self.view_on(layer);
        (floor(top.max(view.min.y)) as i32..-floor(-bottom.min(view.max.y)) as i32).map(|row| row as f32)
    }

    fn row(&mut self, y: f32, left: f32, right: f32, style: Style) {
        let view = self.view_on(style.layer).grown(1.0);
        let row = Rect { min: vec2(left.max(view.min.x), y), max: vec2(right.min(view.max.x), y + 1.0) };
        if left < right && !row.is_empty() {
            self.rect(row, style.tint).style(style);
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
        let radius = floor(self.radius * 2.0 + 0.5) / 2.0;
        // As for a sprite with its origin in the middle.
        let center = snap(self.center) + snap(Vec2::splat(-radius)) + radius;
        for y in frame.rows(center.y - radius, center.y + radius, style.layer) {
            let height = y + 0.5 - center.y;
            // A tenth of a pixel less gives the small circles that an artist would draw.
            let ends = |radius: f32| {
                let square = (radius - 0.1) * (radius - 0.1) - height * height;
                (radius > 0.1 && square >= 0.0)
                    .then(|| [-1.0, 1.0].map(|way| floor(center.x + way * square.sqrt() + 0.5)))
            };
            match (ends(radius), ends(radius - self.width)) {
                (Some([left, right]), None) => frame.row(y, left, right, style),
                (Some([left, right]), Some([from, to])) => {
                    frame.row(y, left, from, style);
                    frame.row(y, to, right, style);
                }
                (None, _) => {}
            }
        }
    }
}

/// A polygon being drawn.
pub struct PolygonPaint<'p> {
    points: &'p [Vec2],
    outline: Option<f32>,
}

impl Draw<'_, '_, PolygonPaint<'_>> {
    /// Draws only its edges, as lines of this width.
    pub fn outline(&mut self, width: f32) -> &mut Self {
        self.paint.outline = Some(width);
        self
    }
}

impl Paint for PolygonPaint<'_> {
    fn paint(&self, frame: &mut Frame, style: Style) {
        let points = self.points.iter().map(|point| snap(*point));
        let edges = points.clone().zip(points.clone().cycle().skip(1));
        if let Some(width) = self.outline {
            return edges.for_each(|(from, to)| _ = frame.line(from, to, style.tint).width(width).style(style));
        }
        let (top, bottom) = points.fold((f32::MAX, f32::MIN), |(top, bottom), it| (top.min(it.y), bottom.max(it.y)));
        let mut crossings = std::mem::take(&mut frame.list.crossings);
        for y in frame.rows(top, bottom, style.layer) {
            crossings.clear();
            crossings.extend(edges.clone().filter(|(a, b)| (a.y <= y) != (b.y <= y)).map(|(a, b)| {
                // Always from the upper end, so that two polygons round a shared edge alike.
                let (a, b) = if a.y < b.y { (a, b) } else { (b, a) };
                floor(a.x + (y + 0.5 - a.y) * (b.x - a.x) / (b.y - a.y) + 0.5 + PAST_MIDDLE)
            }));
            crossings.sort_unstable_by(f32::total_cmp);
            crossings.as_chunks().0.iter().for_each(|&[left, right]| frame.row(y, left, right, style));
        }
        frame.list.crossings = crossings;
    }
}

/// Settles an edge that runs through a pixel's middle, as the lens's shader does.
const PAST_MIDDLE: f32 = 1.0 / 4099.0;
