//! Lights that cast god rays.

use metagine_core::{Color, Vec2, math::snap};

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
}

impl Light {
    /// How many a frame has. Any more are left out.
    pub const MOST: usize = 8;
}

impl<'a> Frame<'a> {
    /// Shines god rays from a disc. The backdrop that it is drawn over is lit, and whatever is drawn over it, in
    /// its own group or in the foreground, casts shadows.
    pub fn light(&mut self, pos: Vec2, radius: f32, color: Color) -> Draw<'_, 'a, Light> {
        self.draw(color, Light { pos, radius, color, reach: radius * 5.0, streaks: 0.5, turn: 0.0, behind: 0 })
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
        let (map, number) = (frame.map_on(style.layer), frame.list.lights.len());
        let (pos, radius, reach) = (map.point(snap(self.pos)), self.radius * map.zoom, self.reach * map.zoom);
        if number < Self::MOST && radius > 0.0 && frame.screen().nearest(pos).distance(pos) < reach {
            frame.list.lights.push(Self { pos, radius, reach, color: style.tint, ..*self });
            frame.list.push(Mark::Light(number).quad(style.layer));
        }
    }
}
