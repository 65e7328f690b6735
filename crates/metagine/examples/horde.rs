//! A horde that flows round walls. Steer, and collect gems; the warden shoots by himself, and gems widen his fan.

use metagine::{entity::Volley, prelude::*};

const WARDEN: u32 = 1;
const IMPS: u32 = 2;
const WALLS: u32 = 4;
const GATES: [Vec2; 4] = [vec2(24.0, 40.0), vec2(456.0, 40.0), vec2(24.0, 232.0), vec2(456.0, 232.0)];
const YARD: [&str; 17] = [
    "##############################",
    "##############################",
    "#....#..................#....#",
    "#....#..................#....#",
    "#....#....####..####....#....#",
    "#.........#........#.........#",
    "#.........#........#.........#",
    "####..##..............##..####",
    "#......#..............#......#",
    "#......#..............#......#",
    "#..#####..#........#..#####..#",
    "#.........#........#.........#",
    "#.........####..####.........#",
    "#....#..................#....#",
    "#....#..................#....#",
    "#....#..................#....#",
    "##############################",
];

#[derive(Clone, Serialize, Deserialize)]
struct Siege {
    world: World<()>,
    /// Imps, bolts and gems. An imp's data is its health.
    crowd: Crowd<u8>,
    gates: Vec<(Id, Playhead)>,
    warden: Id,
    wave: String,
    health: u32,
    gems: u32,
}

impl Siege {
    fn shoot(&mut self, tick: &mut Tick) {
        let pos = self.world[self.warden].pos;
        let Some((_, imp)) = self.crowd.nearest(tick.assets, Members::on(IMPS), pos) else { return };
        for shot in Volley::fan(1 + self.gems / 25, 0.12, 4.0).shots((imp.pos - pos).to_angle()) {
            self.crowd.spawn(Member { velocity: shot.velocity, ..Member::new("horde/bolt", pos, 0) });
        }
    }

    fn resolve(&mut self, hit: Hit<MemberId, Other>) {
        let Some(member) = self.crowd.get(hit.a) else { return };
        if member.kind == "horde/imp".into() {
            let warden = &mut self.world[self.warden];
            if warden.flash == 0 {
                warden.flash = 20;
                self.health = self.health.saturating_sub(1);
            }
            return;
        }
        self.crowd.despawn(hit.a);
        match hit.b {
            Other::Entity(_) => self.gems += 1,
            Other::Tile(_) => {}
            Other::Member(imp) => {
                self.crowd.change(imp, |imp| {
                    imp.velocity = member.velocity * 0.4;
                    imp.flash = 4;
                    imp.data -= 1;
                    if imp.data == 0 {
                        imp.kind = "horde/gem".into();
                    }
                });
            }
        }
    }
}

impl Game for Siege {
    fn new(setup: &mut Setup) -> Result<Self> {
        let mut world = World::new(setup.screen);
        world.tiles = Tiles::from_rows(16.0, &YARD);
        world.tile_layers = WALLS;
        let warden = Entity::new("horde/warden", setup.screen.center(), ());
        let warden = world.spawn(Entity { slides: true, layers: Layers::new(WARDEN, 0), ..warden });
        let gates = GATES.map(|pos| (world.spawn(Entity::new("crate", pos, ())), Playhead::new("horde/gate"))).into();
        Ok(Self { world, crowd: Crowd::default(), gates, warden, wave: String::new(), health: 50, gems: 0 })
    }

    fn update(&mut self, tick: &mut Tick) {
        self.world[self.warden].velocity = tick.input.stick() * 1.5;
        if tick.count.is_multiple_of(8) {
            self.shoot(tick);
        }
        for (gate, script) in &mut self.gates {
            while let Some(wave) = script.next_firing(&mut self.world, *gate, &mut self.crowd, tick.assets) {
                self.wave = wave;
            }
        }
        self.world.step_with(&mut self.crowd, tick.assets);
        while let Some(hit) = self.crowd.next_hit(&self.world) {
            self.resolve(hit);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.background(Color::hex(0x14181c));
        for (rect, _) in self.world.tiles.within(frame.screen()) {
            frame.rect(rect.grown(-1.0), Color::hex(0x46506a)).layer(-2);
        }
        frame.by_y(|frame| {
            self.world.draw(frame);
            self.crowd.draw(frame);
        });
        frame.on(layer::HUD, |frame| {
            frame.rect(Rect::new(0.0, 0.0, 480.0, 16.0), Color::BLACK);
            let Self { wave, health, gems, .. } = self;
            let imps = self.crowd.count("horde/imp");
            frame.text(format_args!("HEALTH {health}   GEMS {gems}   IMPS {imps}   {wave}"), vec2(6.0, 4.0));
        });
    }

    fn draw_debug(&self, frame: &mut Frame) {
        self.world.draw_debug(frame);
        self.crowd.draw_debug(frame);
    }

    fn status(&self) -> Status {
        Status { over: self.health == 0, score: self.gems.into() }
    }

    fn bot(&self, bot: &mut Bot) {
        bot.stick(math::direction(bot.count as f32 / 30.0));
    }
}

fn main() -> ExitCode {
    app!("$CARGO_MANIFEST_DIR/examples/assets").title("HORDE").cabinet(Theme::default()).run::<Siege>()
}
