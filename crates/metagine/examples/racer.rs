//! A mode-7 floor: the track is a canvas, which a pass lays out in perspective. Left and right steer, up drives, and
//! the skid marks stay.

use std::f32::consts::{FRAC_PI_2, TAU};

use metagine::{content::look::Group, prelude::*};

const TRACK: Canvas = Canvas::new("track", uvec2(1024, 1024));
/// How far the eye is behind the car.
const BEHIND: f32 = 40.0;

#[derive(Clone, Serialize, Deserialize)]
struct Car {
    pos: Vec2,
    angle: f32,
    speed: f32,
}

/// The middle of the road, that share of a lap from the start.
fn road(share: f32) -> Vec2 {
    let angle = share * TAU;
    Vec2::splat(512.0) + math::direction(angle) * (340.0 + 70.0 * math::cos(3.0 * angle))
}

fn paint_track(frame: &mut Frame) {
    frame.background(Color::hex(0x2c8838));
    for row in 0..32 {
        for column in (row % 2..32).step_by(2) {
            frame.rect(Rect::new(column as f32 * 32.0, row as f32 * 32.0, 32.0, 32.0), Color::hex(0x38a044));
        }
    }
    for (width, color) in [(84.0, 0xf0e0d0), (76.0, 0x606070), (2.0, 0xffd23e)] {
        frame.polyline((0..90).map(|step| road(step as f32 / 90.0)), Color::hex(color)).width(width).closed();
    }
}

impl Game for Car {
    fn new(_: &mut Setup) -> Result<Self> {
        Ok(Self { pos: road(0.0), angle: FRAC_PI_2, speed: 0.0 })
    }

    fn update(&mut self, tick: &mut Tick) {
        let stick = tick.input.stick();
        self.speed = self.speed * 0.98 - stick.y * 0.06;
        self.angle += stick.x * self.speed * 0.012;
        self.pos = (self.pos + math::direction(self.angle) * self.speed).rem_euclid(TRACK.size.as_vec2());
        if stick.x != 0.0 && self.speed > 1.0 {
            tick.effects.decal(TRACK, "tanks/treads", self.pos).rotate(self.angle);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let ahead = math::direction(frame.smooth(self.angle));
        let eye = frame.smooth(self.pos) - ahead * BEHIND;
        frame.background(Color::hex(0x68a8e0));
        frame.paint(TRACK, paint_track);
        frame.pass("racer/floor").after(Group::World).texture("track", TRACK).set("eye", eye).set("ahead", ahead);
        frame.sprite("ship", vec2(240.0, 226.0)).scale(3.0).outline(Color::BLACK).layer(layer::FOREGROUND);
    }
}

fn main() -> ExitCode {
    app!("$CARGO_MANIFEST_DIR/examples/assets").look("smooth").run::<Car>()
}
