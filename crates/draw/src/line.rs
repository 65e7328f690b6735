//! Lines: single ones, joined ones and ribbons.

use std::{borrow::Borrow, panic::Location};

use metagine_content::{Atlas, Sprite};
use metagine_core::{Affine, Color, Name, Vec2};

use crate::{
    Draw, Frame, Paint, Style,
    motion::{Polylines, key},
    stroke::{Stroke, fade},
};

/// From a pixel's corner to just off its middle, so that no edge runs through a middle and leaves the choice to the
/// driver.
const TO_MIDDLE: f32 = 0.5 + 1.0 / 64.0;
/// A beam that is narrower than this many of the pixels that are drawn would break up.
const NARROWEST_BEAM: f32 = 1.25;

impl<'a> Frame<'a> {
    /// Draws a line one pixel wide, with both of its ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) -> Draw<'_, 'a, LinePaint> {
        self.draw(color, LinePaint { from, to, width: 1.0 })
    }

    /// Draws joined lines through `points`. With a width and a taper, a fade or a sprite, it is a ribbon for a trail or
    /// a laser.
    pub fn polyline(
        &mut self,
        points: impl IntoIterator<Item: Borrow<Vec2>>,
        color: Color,
    ) -> Draw<'_, 'a, PolylinePaint<'a>> {
        self.list.points.clear();
        self.list.points.extend(points.into_iter().map(|point| *point.borrow()).filter(|point| point.is_finite()));
        let paint =
            PolylinePaint { width: 1.0, end_width: None, end_color: None, is_closed: false, sprite: None, age: 0 };
        self.draw(color, paint)
    }

    /// Whether the look draws a line of that width as a beam.
    pub(crate) fn is_beam(&self, width: f32) -> bool {
        width <= 1.0 && self.list.look.beam > 0.0
    }

    /// One pixel for each step from `from` up to `to`, or a band of that `width`.
    fn pixel_line(&mut self, [from, to]: [Vec2; 2], width: f32, has_end: bool, style: Style) {
        let from = self.snap_on(style.layer, from);
        let span = self.snap_on(style.layer, to) - from;
        let steps = span.abs().max_element();
        let step = if steps == 0.0 { Vec2::X } else { span / steps };
        // A thin line is one pixel thick along the axis it moves less on, which gives one pixel for each step.
        let thickness = match width {
            width if width > 1.0 => step.normalize().perp() * width,
            _ if step.x.abs() >= step.y.abs() => Vec2::Y,
            _ => Vec2::X,
        };
        let offset = from + TO_MIDDLE - (step + thickness) * 0.5;
        let length = if has_end { span + step } else { span };
        self.quad(self.assets.atlas.white, Affine { x: length, y: thickness, offset }, style);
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
        if frame.is_beam(self.width) {
            frame.polyline([self.from, self.to], style.tint).style(style);
        } else {
            frame.pixel_line([self.from, self.to], self.width, true, style);
        }
    }
}

/// Joined lines being drawn.
pub struct PolylinePaint<'a> {
    width: f32,
    end_width: Option<f32>,
    end_color: Option<Color>,
    is_closed: bool,
    sprite: Option<&'a Sprite>,
    age: u32,
}

impl<'a> Draw<'_, 'a, PolylinePaint<'a>> {
    /// Makes it this many pixels wide.
    pub fn width(&mut self, pixels: f32) -> &mut Self {
        self.paint.width = pixels;
        self
    }

    /// Lets its width change evenly to this many pixels at the last point.
    pub fn taper(&mut self, pixels: f32) -> &mut Self {
        self.paint.end_width = Some(pixels);
        self
    }

    /// Lets its colour change evenly to `color` at the last point.
    pub fn fade_to(&mut self, color: Color) -> &mut Self {
        self.paint.end_color = Some(color);
        self
    }

    /// Joins the last point to the first.
    pub fn closed(&mut self) -> &mut Self {
        self.paint.is_closed = true;
        self
    }

    /// Stretches a sprite along it, with its left edge at the first point.
    pub fn sprite(&mut self, name: impl Into<Name>) -> &mut Self {
        self.paint.sprite = self.frame.assets.sprites.get_or_report(name.into());
        self
    }

    /// Shows that sprite's animation as it is `ticks` after its start.
    pub fn age(&mut self, ticks: u32) -> &mut Self {
        self.paint.age = ticks;
        self
    }

    /// Draws each point between ticks, on its way from where the point of the same number was.
    #[track_caller]
    pub fn smooth(&mut self) -> &mut Self {
        if self.frame.is_between_ticks() {
            let key = key(std::ptr::from_ref(Location::caller()));
            let list = &mut *self.frame.list;
            list.kept.memory.get_mut().visit(key, |recall| Polylines::follow(recall, &mut list.points));
        }
        self
    }
}

impl Paint for PolylinePaint<'_> {
    fn paint(&self, frame: &mut Frame, style: Style) {
        let stroke = Stroke {
            widths: [self.width, self.end_width.unwrap_or(self.width)],
            end_color: self.end_color,
            overhang: 0.5,
            is_closed: self.is_closed,
            region: self.sprite.map_or(frame.assets.atlas.white, |sprite| sprite.at(self.age).region),
        };
        let is_thin = stroke.widths.iter().all(|width| *width <= 1.0) && self.sprite.is_none();
        if stroke.region.is_large() {
            frame.assets.report_undrawn("the sprite of a ribbon can be at most 2046 pixels wide and high");
        } else if is_thin && frame.is_beam(self.width) {
            draw_beam(frame, stroke, style);
        } else if is_thin && self.end_width.is_none() {
            self.draw_thin(frame, style);
        } else {
            for number in 0..frame.list.points.len() {
                frame.list.points[number] = frame.snap_on(style.layer, frame.list.points[number]) + TO_MIDDLE;
            }
            frame.stroke(stroke, style);
        }
    }
}

impl PolylinePaint<'_> {
    /// Each segment leaves its last pixel to the next, so that no corner is blended twice.
    fn draw_thin(&self, frame: &mut Frame, style: Style) {
        let count = frame.list.points.len();
        let is_closed = self.is_closed && count > 2;
        let segments = if is_closed || count < 2 { count } else { count - 1 };
        for segment in 0..segments {
            let ends = [frame.list.points[segment], frame.list.points[(segment + 1) % count]];
            let share = (segment as f32 + 0.5) / segments as f32;
            let tint = self.end_color.map_or(style.tint, |end| fade(style.tint, end, share));
            frame.pixel_line(ends, 1.0, !is_closed && segment + 1 == segments, Style { tint, ..style });
        }
    }
}

/// A beam goes through its points exactly, and is as wide at any zoom.
fn draw_beam(frame: &mut Frame, stroke: Stroke, style: Style) {
    let core =
        frame.list.look.beam.max(NARROWEST_BEAM / frame.list.subpixels() as f32) / frame.map_on(style.layer).zoom;
    for point in &mut frame.list.points {
        *point += 0.5;
    }
    let widths = stroke.widths.map(|width| width * core * Atlas::BEAM_SPREAD);
    frame.stroke(Stroke { widths, overhang: core, region: frame.assets.atlas.beam, ..stroke }, style);
}
