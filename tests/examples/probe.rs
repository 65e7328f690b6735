//! A game that reports its input, counts its launches, and panics on X.

use metagine::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
struct Probe {
    mouse: Vec2,
    presses: u32,
    held: u32,
    games: u32,
}

impl Game for Probe {
    const REWIND: bool = true;
    const SAVE_STATES: bool = true;

    fn new(setup: &mut Setup) -> Result<Self> {
        Ok(Self { mouse: Vec2::ZERO, presses: 0, held: 0, games: setup.load().unwrap_or(0) + 1 })
    }

    fn update(&mut self, tick: &mut Tick) {
        self.mouse = tick.input.mouse();
        self.presses += u32::from(tick.input.pressed("fire"));
        self.held = u32::from(tick.input.held("up"));
        tick.save(&self.games);
        assert!(!tick.input.pressed("alt"), "after {} presses", self.presses);
    }

    /// The colour of the screen tells a test the presses, whether up is held, and the games.
    fn draw(&self, frame: &mut Frame) {
        frame.background(Color::hex(self.presses << 16 | self.held << 8 | self.games));
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        vec![("x", self.mouse.x.to_string()), ("y", self.mouse.y.to_string()), ("presses", self.presses.to_string())]
    }
}

fn main() -> ExitCode {
    App::new("probe").look("plain").run::<Probe>()
}
