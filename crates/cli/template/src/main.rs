//! Catch the stars, and keep away from the rocks.

use metagine::prelude::*;

/// The collision layer of what falls.
const FALLING: u32 = 1;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Thing {
    Ship,
    Star,
    Rock,
}

/// The whole state of a game.
#[derive(Clone, Serialize, Deserialize)]
struct Catch {
    world: World<Thing>,
    ship: Id,
    score: u64,
    crashed: bool,
}

impl Game for Catch {
    fn new(setup: &mut Setup) -> Result<Self> {
        let mut world = World::new(setup.screen);
        let ship = Entity::new("ship", vec2(240.0, 230.0), Thing::Ship);
        let ship = world.spawn(Entity { layers: Layers::new(0, FALLING), edge: Edge::Stop, ..ship });
        Ok(Self { world, ship, score: 0, crashed: false })
    }

    fn update(&mut self, tick: &mut Tick) {
        self.world[self.ship].velocity = tick.input.stick() * 3.0;
        if tick.count.is_multiple_of(20) {
            let (sprite, thing) = if tick.rng.chance(0.4) { ("star", Thing::Star) } else { ("rock", Thing::Rock) };
            let falling = Entity::new(sprite, vec2(tick.rng.float(10.0..470.0), -10.0), thing);
            let velocity = vec2(0.0, tick.rng.float(1.0..2.0) + self.score as f32 / 200.0);
            self.world.spawn(Entity { velocity, layers: Layers::new(FALLING, 0), edge: Edge::Despawn, ..falling });
        }
        self.world.step(tick.assets);
        while let Some(hit) = self.world.next_hit() {
            if self.world.despawn(hit.b).is_some_and(|caught| caught.data == Thing::Star) {
                self.score += 10;
                tick.sound.play("catch");
            } else {
                self.crashed = true;
                tick.sound.play("crash");
            }
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.background(Color::hex(0x0a0c20));
        self.world.draw(frame);
        frame.text(format_args!("SCORE {}", self.score), vec2(6.0, 4.0)).layer(layer::HUD);
    }

    fn status(&self) -> Status {
        Status { over: self.crashed, score: self.score }
    }
}

fn main() -> ExitCode {
    app!().cabinet(Theme::default()).run::<Catch>()
}

#[test]
fn a_star_that_falls_on_the_ship_scores() -> Result<()> {
    let mut run = Run::<Catch>::new(assets!().load()?, Start::default())?;
    let star = Entity::new("star", vec2(240.0, 200.0), Thing::Star);
    run.game_mut().world.spawn(Entity { velocity: vec2(0.0, 2.0), layers: Layers::new(FALLING, 0), ..star });
    run.hold(&[], 30);
    assert_eq!(run.game().score, 10);
    run.check_determinism(600)
}
