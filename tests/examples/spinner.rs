//! A game that reports the mouse's motion, the wheel and typed text, and can be suspended.

use metagine::prelude::*;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Spinner {
    motion: Vec2,
    wheel: i32,
    text: String,
}

impl Game for Spinner {
    const SUSPEND: bool = true;

    fn new(_: &mut Setup) -> Result<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, tick: &mut Tick) {
        self.motion += tick.input.motion();
        self.wheel += tick.input.wheel();
        self.text.extend(tick.input.typed());
    }

    /// The colour of the screen tells a test the notches and the characters.
    fn draw(&self, frame: &mut Frame) {
        frame.background(Color::hex(self.wheel.unsigned_abs() << 16 | (self.text.len().min(9) as u32) << 8 | 1));
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        vec![("x", self.motion.x.to_string()), ("wheel", self.wheel.to_string()), ("text", format!("{:?}", self.text))]
    }
}

fn main() -> ExitCode {
    App::new("spinner").look("plain").run::<Spinner>()
}
