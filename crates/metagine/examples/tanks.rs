//! Two tanks in the dark, on a split screen with a minimap: viewports, lamps with shadows, a palette, decals, ribbons
//! and a wipe. Left and right steer, up drives, and fire fires.

use std::f32::consts::PI;

use metagine::prelude::*;

const ARENA: &[&str] = &[
    "####################",
    "#..................#",
    "#.....#......##....#",
    "#.....#............#",
    "#..........#.......#",
    "#...##.....#...#...#",
    "#..............#...#",
    "#.......##.........#",
    "#..#..........##...#",
    "#..................#",
    "####################",
];
const TILE: f32 = 24.0;
const FLOOR: Canvas = Canvas::new("floor", uvec2(480, 264));
const PALETTES: [&str; 2] = ["tanks/tank", "tanks/tank.red"];
const SHELL_SPEED: f32 = 4.0;
const FLAME: Color = Color::hex(0xffa040);

#[derive(Clone, Serialize, Deserialize)]
struct Player {
    tank: Id,
    camera: Camera,
    hits: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Shell {
    pos: Vec2,
    velocity: Vec2,
    owner: usize,
}

#[derive(Clone, Serialize, Deserialize)]
struct Duel {
    /// Each tank knows the number of its player.
    world: World<usize>,
    players: [Player; 2],
    shells: Vec<Shell>,
    age: u32,
}

impl Duel {
    fn drive(&mut self, number: usize, tick: &mut Tick) {
        let input = tick.players[number];
        let tank = &mut self.world[self.players[number].tank];
        tank.rotation += input.stick().x * 0.05;
        let ahead = math::direction(tank.rotation);
        tank.velocity = ahead * -input.stick().y;
        if input.stick() != Vec2::ZERO && tick.count.is_multiple_of(3) {
            tick.effects.decal(FLOOR, "tanks/treads", tank.pos).rotate(tank.rotation);
        }
        if input.pressed("fire") {
            self.shells.push(Shell { pos: tank.pos, velocity: ahead * SHELL_SPEED, owner: number });
        }
    }

    fn move_shells(&mut self, tick: &mut Tick) {
        let Self { world, players, shells, .. } = self;
        shells.retain_mut(|shell| {
            shell.pos += shell.velocity;
            let has_hit = world[players[1 - shell.owner].tank].pos.distance(shell.pos) < 8.0;
            if has_hit {
                players[shell.owner].hits += 1;
            }
            let has_ended = has_hit || world.tiles.get(world.tiles.cell_at(shell.pos)) == Solidity::Solid;
            if has_ended {
                tick.effects.particles("sparks", shell.pos).amount(0.3);
            }
            !has_ended
        });
    }

    fn draw_arena(&self, frame: &mut Frame) {
        frame.background(Color::hex(0xa89068));
        frame.canvas(FLOOR, Vec2::ZERO);
        for (wall, _) in self.world.tiles.within(frame.view()) {
            frame.rect(wall, Color::hex(0x586078));
        }
        self.world.draw_with(frame, |_, tank, sprite| _ = sprite.palette(PALETTES[tank.data]).outline(Color::BLACK));
        for shell in &self.shells {
            let pos = frame.smooth(shell.pos);
            frame.polyline([pos, pos - shell.velocity * 5.0], Color::WHITE).width(3.0).taper(0.0).fade_to(FLAME);
        }
    }

    fn draw_lights(&self, frame: &mut Frame) {
        for (_, tank) in self.world.iter() {
            let pos = frame.smooth(tank.pos);
            let angle = frame.smooth(tank.rotation);
            frame.lamp(pos, 130.0, Color::hex(0xfff0c8)).cone(angle, 1.3).shadows(&self.world.tiles);
            frame.lamp(pos, 24.0, Color::WHITE.alpha(0.7));
        }
        for shell in &self.shells {
            frame.lamp(frame.smooth(shell.pos), 50.0, FLAME).shadows(&self.world.tiles);
        }
    }
}

impl Game for Duel {
    const PLAYERS: usize = 2;

    fn new(_: &mut Setup) -> Result<Self> {
        let tiles = Tiles::from_rows(TILE, ARENA);
        let mut world = World::new(tiles.bounds());
        world.tiles = tiles;
        let players = [0, 1].map(|number| {
            let side = number as f32;
            let tank = Entity::new("tanks/tank", vec2(84.0 + 312.0 * side, 84.0 + 96.0 * side), number);
            let center = tank.pos;
            let half = Rect::new(241.0 * side, 0.0, 239.0, 270.0);
            Player {
                tank: world.spawn(Entity {
                    rotation: PI * side,
                    collider: Collider::Circle(6.0),
                    slides: true,
                    ..tank
                }),
                camera: Camera { center, zoom: 2.0, ease: 0.1, bounds: Some(world.area), ..Camera::new(half) },
                hits: 0,
            }
        });
        Ok(Self { world, players, shells: Vec::new(), age: 0 })
    }

    fn update(&mut self, tick: &mut Tick) {
        self.age += 1;
        for number in 0..self.players.len() {
            self.drive(number, tick);
        }
        self.world.step(tick.assets);
        self.move_shells(tick);
        for player in &mut self.players {
            player.camera.follow(self.world[player.tank].pos);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let opened = frame.smooth(self.age as f32) / 40.0;
        for player in &self.players {
            frame.viewport(&player.camera, |frame| {
                self.draw_arena(frame);
                frame.darkness(Color::hex(0x303858), |frame| self.draw_lights(frame));
                frame.text(player.hits, frame.screen().min + 6.0).scale(2.0).layer(layer::HUD);
                frame.wipe(Wipe::Iris(frame.to_screen(self.world[player.tank].pos)), 1.0 - opened, Color::BLACK);
            });
        }
        let corner = Rect::new(180.0, 204.0, 120.0, 66.0);
        let minimap = Camera { center: self.world.area.center(), zoom: 0.25, ..Camera::new(corner) };
        frame.viewport(&minimap, |frame| self.draw_arena(frame)).layer(layer::HUD);
    }

    fn bot(&self, bot: &mut Bot) {
        bot.hold("up");
        if bot.count % 100 > 70 {
            bot.hold("right");
        }
        if bot.count.is_multiple_of(30) {
            bot.hold("fire");
        }
    }
}

fn main() -> ExitCode {
    app!("$CARGO_MANIFEST_DIR/examples/assets").look("smooth").run::<Duel>()
}
