//! Crates on rapier2d. The arrows move the paddle, and Space throws the crates up.

use metagine::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
struct Yard {
    world: World<()>,
    physics: Physics,
    paddle: Id,
}

impl Game for Yard {
    fn new(setup: &mut Setup) -> Result<Self> {
        let (mut world, mut physics) = (World::new(setup.screen), Physics::new(vec2(0.0, 0.15)));
        let wall = |cell: IVec2| cell.y == 16 || cell.x == 0 || cell.x == 29;
        let solidity = |cell| if wall(cell) { Solidity::Solid } else { Solidity::Open };
        world.tiles = Tiles::from_fn(uvec2(30, 17), Vec2::splat(16.0), solidity);
        let ground = physics.add_tiles(&world.tiles);

        let mut add = |entity, def| -> Result<_> {
            let id = world.spawn(entity);
            Ok((id, world.add_body(&mut physics, setup.assets, id, def)?))
        };
        let plank = |pos| Entity { scale: vec2(6.0, 0.5), ..Entity::new("crate", pos, ()) };
        let (paddle, _) = add(Entity { slides: true, ..plank(vec2(100.0, 250.0)) }, BodyDef::kinematic(Vec2::ZERO))?;
        let hub = vec2(240.0, 150.0);
        let (_, mill) = add(plank(hub), BodyDef::dynamic(hub))?;
        if let Some(hinge) = physics.join(ground, mill, Joint::Hinge { at: hub, limits: None }) {
            physics.set_motor(hinge, Some(0.03));
        }
        Ok(Self { world, physics, paddle })
    }

    fn update(&mut self, tick: &mut Tick) {
        if self.world.len() < 80 && tick.count.is_multiple_of(8) {
            let id = self.world.spawn(Entity::new("crate", vec2(tick.rng.float(180.0..300.0), -8.0), ()));
            let def = BodyDef { bounce: 0.2, ..BodyDef::default() };
            self.world.add_body(&mut self.physics, tick.assets, id, def).ok();
        }
        if tick.input.pressed("fire") {
            for (body, state) in self.physics.iter().collect::<Vec<_>>() {
                self.physics.push(body, vec2(0.0, -5.0) * state.mass, state.pos + vec2(1.0, 0.0));
            }
        }
        self.world[self.paddle].velocity = tick.input.stick() * 3.0;
        self.world.drive(&mut self.physics);
        for touch in self.physics.touches().iter().filter(|touch| touch.speed > 3.0) {
            if let Some(id) = self.world.owner(&self.physics, touch.b) {
                self.world[id].flash = 3;
            }
        }
        self.world.step(tick.assets);
        self.world.retain(|entity| entity.pos.y < 400.0);
    }

    fn draw(&self, frame: &mut Frame) {
        for (rect, _) in self.world.tiles.within(frame.view()) {
            frame.rect(rect, Color::hex(0x343b5c));
        }
        self.world.draw(frame);
    }
}

fn main() -> ExitCode {
    app!("$CARGO_MANIFEST_DIR/examples/assets").run::<Yard>()
}
