//! Lights that cast god rays.

use metagine_core::{Color, Rect, Vec2};

use crate::{Draw, Frame, Paint, Style, order::Mark};

/// A source of god rays. In a [`DrawList`](crate::DrawList), its place and lengths are the screen's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Its middle.
    pub pos: Vec2,
    /// The radius of the part that shines.
    pub radius: f32,
    /// Its colour, which its alpha dims.
    pub color: Color,
    /// How far its rays go from its middle.
    pub reach: f32,
    /// How uneven they are, from 0 to 1.
    pub streaks: f32,
    /// How far the streaks have turned, in radians.
    pub turn: f32,
    /// The first quad that is in front of it.
    pub behind: usize,
    /// The part of the screen that it shines in.
    pub area: Rect,
}

impl Light {
    /// How many a frame has. Any more are reported, and left out.
    pub const MOST: usize = 64;
}

impl<'a> Frame<'a> {
    /// Shines god rays from a disc. The backdrop that it is drawn over is lit, and whatever is drawn over it, in
    /// its own group or in the foreground, casts shadows.
    pub fn light(&mut self, pos: Vec2, radius: f32, color: Color) -> Draw<'_, 'a, Light> {
        let area = self.screen;
        self.draw(color, Light { pos, radius, color, reach: radius * 5.0, streaks: 0.5, turn: 0.0, behind: 0, area })
    }
}

impl Draw<'_, '_, Light> {
    /// Makes the rays fade out this far from the middle, instead of at five times the radius.
    pub fn reach(&mut self, pixels: f32) -> &mut Self {
        self.paint.reach = pixels;
        self
    }

    /// Sets how uneven the rays are where nothing blocks them, from 0 to 1. It is 0.5 unless told.
    pub fn streaks(&mut self, amount: f32) -> &mut Self {
        self.paint.streaks = amount;
        self
    }

    /// Turns the streaks, in radians. An angle that grows slowly makes them shimmer.
    pub fn turn(&mut self, angle: f32) -> &mut Self {
        self.paint.turn = angle;
        self
    }
}

impl Paint for Light {
    fn paint(&self, frame: &mut Frame, style: Style) {
        let map = frame.map_on(style.layer);
        let pos = map.point(frame.snap_on(style.layer, self.pos));
        let radius = self.radius * map.zoom;
        let reach = self.reach * map.zoom;
        let is_seen = radius > 0.0 && self.area.nearest(pos).distance(pos) < reach;
        let number = frame.list.lights.len();
        if is_seen && number == Self::MOST {
            frame.assets.report_undrawn("a frame has at most 64 lights with god rays; lamps have no limit");
        } else if is_seen {
            frame.list.lights.push(Self { pos, radius, reach, color: style.tint, ..*self });
            frame.list.push(Mark::Light(number).quad(style.layer));
        }
    }
}
