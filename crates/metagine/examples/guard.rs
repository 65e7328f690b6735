//! An enemy as a state machine: it patrols, chases you through the maze by A*, and flees when you fire.

use metagine::{
    entity::{Path, Pathfinder, steer},
    prelude::*,
};

const MAZE: &[&str] = &[
    "################",
    "#......#.......#",
    "#.####.#.#####.#",
    "#.#....#.....#.#",
    "#.#.########.#.#",
    "#.#..........#.#",
    "#.#####..#####.#",
    "#..............#",
    "################",
];

#[derive(Clone, Serialize, Deserialize)]
enum State {
    Patrol(Path),
    Chase { path: Path, rethink: Timer },
    Flee(Timer),
}

#[derive(Clone, Serialize, Deserialize)]
struct Maze {
    world: World<()>,
    player: Id,
    guard: Id,
    state: State,
}

impl Game for Maze {
    fn new(setup: &mut Setup) -> Result<Self> {
        let mut world = World::new(setup.screen);
        world.tiles = Tiles::from_rows(30.0, MAZE);
        let mut walker = |sprite, pos| world.spawn(Entity { slides: true, nudge: 6, ..Entity::new(sprite, pos, ()) });
        let (player, guard) = (walker("ship", vec2(45.0, 225.0)), walker("crate", vec2(435.0, 45.0)));
        Ok(Self { world, player, guard, state: State::Patrol(Path::default()) })
    }

    fn update(&mut self, tick: &mut Tick) {
        let (prey, pos) = (self.world[self.player].pos, self.world[self.guard].pos);
        let finder = Pathfinder { size: self.world[self.guard].bounds(tick.assets).size(), ..Pathfinder::default() };
        let way_to = |goal| finder.find(&self.world.tiles, pos, goal).unwrap_or_default();
        let (wanted, next) = match &mut self.state {
            _ if tick.input.pressed("fire") => (Vec2::ZERO, Some(State::Flee(Timer::once(90)))),
            State::Patrol(_) if pos.distance(prey) < 120.0 => {
                (Vec2::ZERO, Some(State::Chase { path: way_to(prey), rethink: Timer::every(20) }))
            }
            State::Patrol(path) if path.is_done() => {
                (Vec2::ZERO, Some(State::Patrol(way_to(tick.rng.point_in(tick.screen)))))
            }
            State::Patrol(path) => (path.follow(pos, 1.0), None),
            State::Chase { path, rethink } => {
                if rethink.tick() {
                    *path = way_to(prey);
                }
                (path.follow(pos, 1.6), (pos.distance(prey) > 200.0).then(|| State::Patrol(Path::default())))
            }
            State::Flee(timer) => (steer::flee(pos, prey, 2.0), timer.tick().then(|| State::Patrol(Path::default()))),
        };
        if let Some(next) = next {
            self.state = next;
        }
        self.world[self.guard].steer(wanted, 0.5);
        self.world[self.player].velocity = tick.input.stick() * 2.0;
        self.world.step(tick.assets);
    }

    fn draw(&self, frame: &mut Frame) {
        for (rect, _) in self.world.tiles.within(frame.view()) {
            frame.rect(rect, Color::hex(0x232a4a));
        }
        let (mood, ahead) = match &self.state {
            State::Patrol(path) => ("patrol", path.ahead()),
            State::Chase { path, .. } => ("chase", path.ahead()),
            State::Flee(_) => ("flee", &[][..]),
        };
        let pos = self.world[self.guard].pos;
        for (&from, &to) in [pos].iter().chain(ahead).zip(ahead) {
            frame.line(from, to, Color::hex(0x4a5890));
        }
        self.world.draw(frame);
        frame.text(mood, pos - vec2(0.0, 18.0)).center();
    }
}

fn main() -> ExitCode {
    app!("$CARGO_MANIFEST_DIR/examples/assets").run::<Maze>()
}
