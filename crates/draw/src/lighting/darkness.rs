//! A dark scene, and the lamps and the sun that light it.

use std::f32::consts::PI;

use metagine_collision::Tiles;
use metagine_core::{Color, Rect, Vec2, math};

use super::shadows::Source;
use crate::{Draw, Form, Frame, Paint, Quad, SpanKind, Style, layer, span::OpenSpan};

/// How far the sun's shadows reach unless told, and at most.
const SHADOW_LENGTH: f32 = 24.0;
const LONGEST_SHADOW: f32 = 4096.0;

impl<'a> Frame<'a> {
    /// Leaves only the `ambient` light on all but the HUD, and adds the light that `draw` draws: [lamps](Self::lamp),
    /// a [sun](Self::sun), and any sprite or shape. With a lower layer of its own, what is above that glows.
    pub fn darkness(&mut self, ambient: Color, draw: impl FnOnce(&mut Self)) -> Draw<'_, 'a, DarknessPaint> {
        let span = self.open_span(0);
        if self.is_in_darkness {
            self.assets.report_undrawn("one darkness cannot be inside another");
        } else {
            self.is_in_darkness = true;
            self.on(0, draw);
            self.is_in_darkness = false;
        }
        let mut darkness = self.draw(ambient, DarknessPaint { span });
        darkness.layer(layer::DARKNESS);
        darkness
    }

    /// Within [`darkness`](Self::darkness), a point of light that fades out at `radius`. The colour's alpha dims it.
    pub fn lamp<'t>(&mut self, pos: Vec2, radius: f32, color: Color) -> Draw<'_, 'a, LampPaint<'t>> {
        self.draw(color, LampPaint { pos, radius, angle: 0.0, spread: 2.0 * PI, tiles: None })
    }

    /// Within [`darkness`](Self::darkness), an even light that travels at `angle`, clockwise from the right.
    pub fn sun<'t>(&mut self, angle: f32, color: Color) -> Draw<'_, 'a, SunPaint<'t>> {
        self.draw(color, SunPaint { angle, length: SHADOW_LENGTH, tiles: None })
    }

    fn expect_darkness(&self) -> bool {
        if !self.is_in_darkness {
            self.assets.report_undrawn("a lamp or a sun shines only inside `frame.darkness(ambient, |frame| ..)`");
        }
        self.is_in_darkness
    }
}

/// A darkness being drawn.
pub struct DarknessPaint {
    span: OpenSpan,
}

impl Paint for DarknessPaint {
    fn paint(&self, frame: &mut Frame, style: Style) {
        // A darkness that is not opaque lets that share of the scene through.
        let ambient = Color::WHITE.mix(style.tint.alpha(1.0), style.tint.opacity());
        frame.gather_span(self.span, SpanKind::Darkness(ambient), Style { layer: style.layer, ..Style::default() });
    }
}

/// A lamp being drawn.
pub struct LampPaint<'t> {
    pos: Vec2,
    radius: f32,
    angle: f32,
    spread: f32,
    tiles: Option<&'t Tiles>,
}

impl<'t> Draw<'_, '_, LampPaint<'t>> {
    /// Makes it a spotlight that points at `angle`, and is `spread` radians wide.
    pub fn cone(&mut self, angle: f32, spread: f32) -> &mut Self {
        self.paint.angle = angle;
        self.paint.spread = spread;
        self
    }

    /// Lets the solid ones of `tiles` cast shadows. They are lit themselves.
    pub fn shadows(&mut self, tiles: &'t Tiles) -> &mut Self {
        self.paint.tiles = Some(tiles);
        self
    }
}

impl Paint for LampPaint<'_> {
    fn paint(&self, frame: &mut Frame, style: Style) {
        let pos = frame.snap_on(style.layer, self.pos);
        let view = frame.view_on(style.layer);
        let is_seen = view.nearest(pos).distance(pos) < self.radius && self.radius.is_finite();
        if !frame.expect_darkness() || !is_seen {
            return;
        }
        let ahead = math::direction(self.angle) * self.radius;
        let side = ahead.perp();
        if let Some(tiles) = self.tiles {
            // Only a tile between the lamp and the view can shade it.
            let between = Rect { min: view.min.min(pos), max: view.max.max(pos) };
            let area = Rect { min: pos, max: pos }.grown(self.radius).intersection(between);
            let lit = [-ahead - side, ahead - side, ahead + side, side - ahead].map(|corner| pos + corner);
            frame.cast_shadows(tiles, area, Source::Point(pos), lit, style.layer);
        }
        // It is a little larger than its shadows, since drawing it is what takes them away for the next lamp.
        let grown = 1.0 + LAMP_RIM / self.radius;
        let quad = Quad {
            corner: pos - (ahead + side) * grown,
            across: ahead * 2.0 * grown,
            down: side * 2.0 * grown,
            flash: (self.spread / (2.0 * PI) * 255.0).round() as u8,
            ..style.unplaced(frame.assets.atlas.white)
        };
        frame.push_form(quad, Form::Lamp);
    }
}

/// The pixels by which a light's quad reaches past its shadows.
const LAMP_RIM: f32 = 0.25;

/// A sun being drawn.
pub struct SunPaint<'t> {
    angle: f32,
    length: f32,
    tiles: Option<&'t Tiles>,
}

impl<'t> Draw<'_, '_, SunPaint<'t>> {
    /// Lets the solid ones of `tiles` cast shadows. They are lit themselves.
    pub fn shadows(&mut self, tiles: &'t Tiles) -> &mut Self {
        self.paint.tiles = Some(tiles);
        self
    }

    /// Makes the shadows this many pixels long, up to 4096, instead of 24.
    pub fn length(&mut self, pixels: f32) -> &mut Self {
        self.paint.length = pixels;
        self
    }
}

impl Paint for SunPaint<'_> {
    fn paint(&self, frame: &mut Frame, style: Style) {
        if !frame.expect_darkness() {
            return;
        }
        let view = frame.view_on(style.layer).grown(1.0);
        if let Some(tiles) = self.tiles.filter(|_| self.length > 0.0) {
            let shadow = math::direction(self.angle) * self.length.min(LONGEST_SHADOW);
            let area = view.union(view.moved(-shadow));
            frame.cast_shadows(tiles, area, Source::Parallel(shadow), view.corners(), style.layer);
        }
        frame.rect(view.grown(1.0), style.tint).style(style);
    }
}
