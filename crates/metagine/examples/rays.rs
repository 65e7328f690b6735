//! God rays, particles, a shake and a lens. The arrows move the ship, and Space sets off sparks.

use metagine::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
struct Show {
    ship: Vec2,
    age: f32,
}

impl Game for Show {
    fn new(_: &mut Setup) -> Result<Self> {
        Ok(Self { ship: vec2(130.0, 215.0), age: 0.0 })
    }

    fn update(&mut self, tick: &mut Tick) {
        (self.ship, self.age) = (self.ship + tick.input.stick() * 2.0, self.age + 0.01);
        if tick.input.pressed("fire") || tick.count % 90 == 10 {
            tick.effects.particles("sparks", self.ship + vec2(220.0, -20.0));
            tick.effects.shake(3.0, 10);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let sun = vec2(240.0, 90.0);
        let ship = frame.smooth(self.ship);
        let age = frame.smooth(self.age);
        frame.background(Color::hex(0x0c1028));
        frame.light(sun, 34.0, Color::hex(0xffc880)).reach(300.0).turn(age);
        for spoke in 0..7 {
            let angle = age + spoke as f32 * 0.9;
            frame.sprite("crate", sun + math::direction(angle) * 44.0).rotate(angle).scale(1.5);
        }
        frame.sprite("ship", ship);

        let (visor, line) = (Rect::centered(ship + vec2(0.0, 28.0), vec2(110.0, 16.0)), vec2(240.0, 239.0));
        let write = |frame: &mut Frame, text: &str| _ = frame.text(text, line).center();
        frame.lens(visor.corners(), |frame| write(frame, &"%&$ ".repeat(14))).outside().layer(layer::LABELS);
        frame.lens(visor.corners(), |frame| write(frame, &"INSERT COIN  ".repeat(5))).layer(layer::LABELS);
        frame.outline(visor, Color::hex(0x6ef0ff)).layer(layer::LABELS);
    }
}

fn main() -> ExitCode {
    app!("$CARGO_MANIFEST_DIR/examples/assets").run::<Show>()
}
