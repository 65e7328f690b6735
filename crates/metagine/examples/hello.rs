//! Moves a sprite with the arrow keys.
use metagine::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
struct Ship(Vec2);

#[rustfmt::skip]
impl Game for Ship {
    fn new(setup: &mut Setup) -> Result<Self> { Ok(Self(setup.screen.center())) }
    fn update(&mut self, tick: &mut Tick) { self.0 += tick.input.stick() * 2.0; }
    fn draw(&self, frame: &mut Frame) { frame.sprite("ship", frame.smooth(self.0)); }
}

#[rustfmt::skip]
fn main() -> ExitCode { app!("$CARGO_MANIFEST_DIR/examples/assets").run::<Ship>() }
