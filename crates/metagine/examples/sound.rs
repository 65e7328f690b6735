//! Music, a hum that follows the ship, and shots that duck the music. Move with the arrow keys and fire with Space.
use metagine::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
struct Ship(Vec2);

impl Game for Ship {
    fn new(setup: &mut Setup) -> Result<Self> {
        Ok(Self(setup.screen.center()))
    }

    fn update(&mut self, tick: &mut Tick) {
        let stick = tick.input.stick();
        self.0 += stick * 2.0;
        let pan = self.0.x / tick.screen.center().x - 1.0;

        tick.sound.music("sound/theme");
        if stick != Vec2::ZERO {
            tick.sound.hum("sound/engine").pan(pan).pitch(1.0 - stick.y / 4.0);
        }
        if tick.input.pressed("fire") {
            tick.sound.play("sound/shot").pan(pan).spread(0.05).duck(0.5);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.sprite("ship", self.0);
    }
}

fn main() -> ExitCode {
    app!("$CARGO_MANIFEST_DIR/examples/assets").run::<Ship>()
}
