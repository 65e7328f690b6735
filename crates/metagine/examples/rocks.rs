//! The vector look: lines at the window's own resolution, with a glow. Left and right turn, and up thrusts.

use std::f32::consts::TAU;

use metagine::prelude::*;

const HULL: [Vec2; 4] = [vec2(10.0, 0.0), vec2(-7.0, 6.0), vec2(-4.0, 0.0), vec2(-7.0, -6.0)];

#[derive(Clone, Serialize, Deserialize)]
struct Body {
    pos: Vec2,
    velocity: Vec2,
    angle: f32,
    spin: f32,
    corners: Vec<Vec2>,
}

impl Body {
    fn rock(rng: &mut Rng, screen: Rect) -> Self {
        let size = rng.float(8.0..30.0);
        let corners =
            (0..10).map(|step| math::direction(step as f32 * TAU / 10.0) * size * rng.float(0.7..1.1)).collect();
        let velocity = math::direction(rng.float(0.0..TAU)) * 8.0 / size;
        Self { pos: rng.point_in(screen), velocity, angle: 0.0, spin: rng.float(-0.01..0.01), corners }
    }

    fn drift(&mut self, screen: Rect) {
        let space = screen.grown(30.0);
        self.pos = space.min + (self.pos + self.velocity - space.min).rem_euclid(space.size());
        self.angle += self.spin;
    }

    fn draw(&self, frame: &mut Frame, color: Color) {
        let pos = frame.smooth(self.pos);
        let turn = math::direction(frame.smooth(self.angle));
        frame.polyline(self.corners.iter().map(|&corner| pos + turn.rotate(corner)), color).closed();
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Space {
    ship: Body,
    rocks: Vec<Body>,
}

impl Game for Space {
    fn new(setup: &mut Setup) -> Result<Self> {
        let ship =
            Body { pos: setup.screen.center(), velocity: Vec2::ZERO, angle: -1.0, spin: 0.0, corners: HULL.into() };
        Ok(Self { ship, rocks: (0..16).map(|_| Body::rock(setup.rng, setup.screen)).collect() })
    }

    fn update(&mut self, tick: &mut Tick) {
        self.ship.spin = tick.input.stick().x * 0.07;
        if tick.input.held("up") {
            self.ship.velocity += math::direction(self.ship.angle) * 0.06;
        }
        self.ship.velocity *= 0.99;
        self.ship.drift(tick.screen);
        for rock in &mut self.rocks {
            rock.drift(tick.screen);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        for rock in &self.rocks {
            rock.draw(frame, Color::hex(0xb0d8ff));
        }
        self.ship.draw(frame, Color::hex(0x80ffb0));
    }
}

fn main() -> ExitCode {
    app!("$CARGO_MANIFEST_DIR/examples/assets").look("vector").run::<Space>()
}
