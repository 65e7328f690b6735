//! Over 200,000 bullets, from 48 flowers that each run `assets/bullets/flower.ron`. Steer, graze for points, bomb with
//! `fire`, and hold `alt` to see them all.

use metagine::prelude::*;

const SHIP: u32 = 1;
const BULLETS: u32 = 2;
const SKY: Rect = Rect::new(0.0, 0.0, 5760.0, 3240.0);
const FLOWERS: UVec2 = uvec2(8, 6);
const BOMB_RADIUS: f32 = 110.0;

#[derive(Clone, Serialize, Deserialize)]
struct Garden {
    world: World<()>,
    crowd: Crowd,
    flowers: Vec<(Id, Playhead)>,
    ship: Id,
    camera: Camera,
    score: u64,
    wounds: u32,
}

impl Game for Garden {
    fn new(setup: &mut Setup) -> Result<Self> {
        let mut world = World::new(SKY);
        let ship = world.spawn(Entity {
            collider: Collider::Circle(1.0),
            layers: Layers::new(SHIP, 0),
            edge: Edge::Stop,
            ..Entity::new("ship", SKY.center(), ())
        });
        let mut flowers = Vec::new();
        for number in 0..FLOWERS.element_product() {
            let cell = uvec2(number % FLOWERS.x, number / FLOWERS.x);
            let pos = (cell.as_vec2() + 0.5) / FLOWERS.as_vec2() * SKY.size();
            flowers.push((world.spawn(Entity::new("crate", pos, ())), Playhead::new("bullets/flower")));
        }
        let mut camera = Camera::new(setup.screen);
        camera.center = SKY.center();
        camera.bounds = Some(SKY);
        Ok(Self { world, crowd: Crowd::default(), flowers, ship, camera, score: 0, wounds: 0 })
    }

    fn update(&mut self, tick: &mut Tick) {
        self.world[self.ship].velocity = tick.input.stick() * 2.5;
        let pos = self.world[self.ship].pos;
        if tick.input.pressed("fire") {
            let blast = Members::on(BULLETS).within(Shape::Circle(BOMB_RADIUS), pos);
            self.crowd.turn_into(tick.assets, blast, "bullets/star");
            tick.effects.particles("sparks", pos);
        }
        for (flower, script) in &mut self.flowers {
            while let Some(()) = script.next_firing(&mut self.world, *flower, &mut self.crowd, tick.assets) {}
        }

        self.world.step_with(&mut self.crowd, tick.assets);
        while let Some(hit) = self.crowd.next_hit(&self.world) {
            if self.crowd.despawn(hit.a).is_some_and(|member| member.kind == "bullets/star".into()) {
                self.score += 10;
            } else {
                self.wounds += 1;
                self.world[self.ship].flash = 6;
            }
        }
        self.score += self.crowd.grazes().count() as u64;

        let zoom = if tick.input.held("alt") { tick.screen.size().x / SKY.size().x } else { 1.0 };
        self.camera.zoom += (zoom - self.camera.zoom) * 0.1;
        self.camera.follow(self.world[self.ship].pos);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.background(Color::hex(0x0a0618));
        frame.camera(&self.camera);
        self.world.draw(frame);
        self.crowd.draw(frame);
        frame.on(layer::HUD, |frame| {
            frame.rect(Rect::new(0.0, 0.0, 480.0, 15.0), Color::BLACK);
            let Self { crowd, score, wounds, .. } = self;
            frame.text(format_args!("BULLETS {}   SCORE {score}   HITS {wounds}", crowd.len()), vec2(6.0, 4.0));
        });
    }

    fn draw_debug(&self, frame: &mut Frame) {
        self.world.draw_debug(frame);
        self.crowd.draw_debug(frame);
    }

    fn status(&self) -> Status {
        Status { over: false, score: self.score }
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        vec![("bullets", self.crowd.len().to_string())]
    }
}

fn main() -> ExitCode {
    app!("$CARGO_MANIFEST_DIR/examples/assets").title("BULLETS").run::<Garden>()
}
