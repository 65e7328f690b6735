//! Thousands of movers, with the partition's cells drawn live. F3 shows which cells each one is in.

use metagine::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
struct Swarm(World<()>);

impl Game for Swarm {
    const SIZE: UVec2 = uvec2(960, 540);
    const ACTIONS: &[Action] = &[
        Action::new("deeper", &[Key::ArrowUp]),
        Action::new("shallower", &[Key::ArrowDown]),
        Action::new("auto", &[Key::KeyA]),
        Action::new("partition", &[Key::Digit1]),
        Action::new("sat", &[Key::Digit2]),
        Action::new("masks", &[Key::Digit3]),
    ];

    fn new(setup: &mut Setup) -> Result<Self> {
        let mut world = World::new(setup.screen);
        for number in 0..3000 {
            // A crowd in one corner makes the quadrants there split further.
            let home = if number % 2 == 0 { setup.screen } else { Rect::new(60.0, 60.0, 300.0, 200.0) };
            let velocity = setup.rng.point_in(Rect::default().grown(0.4));
            let mote = Entity::new("mote", setup.rng.point_in(home), ());
            world.spawn(Entity { velocity, edge: Edge::Bounce, layers: Layers::ALL, ..mote });
        }
        Ok(Self(world))
    }

    fn update(&mut self, tick: &mut Tick) {
        let (world, pressed) = (&mut self.0, |action| tick.input.pressed(action));
        let depth = if let Depth::Fixed(depth) = world.depth { depth } else { 0 };
        if pressed("deeper") {
            world.depth = Depth::Fixed((depth + 1).min(6));
        } else if pressed("shallower") {
            world.depth = Depth::Fixed(depth.saturating_sub(1));
        } else if pressed("auto") {
            world.depth = Depth::default();
        }
        world.stages.partition ^= pressed("partition");
        world.stages.sat ^= pressed("sat");
        world.stages.masks ^= pressed("masks");

        world.iter_mut().for_each(|(_, mote)| mote.style.tint = Color::hex(0x5878c8));
        world.step(tick.assets);
        while let Some(hit) = world.next_hit() {
            [hit.a, hit.b].into_iter().for_each(|id| world[id].style.tint = Color::hex(0xffd23e));
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let (world, counts) = (&self.0, self.0.counts());
        world.draw(frame);
        world.draw_cells(frame, false);
        let pairs = |on, count: usize| if on { format!("{count} pairs") } else { "off".into() };
        let partition = pairs(world.stages.partition, counts.partition);
        let (sat, masks) = (pairs(world.stages.sat, counts.sat), pairs(world.stages.masks, counts.masks));
        frame.rect(Rect::new(0.0, 524.0, 960.0, 16.0), Color::BLACK).layer(Theme::LAYER);
        let depth = world.depth;
        let line =
            format!("[UP DOWN A] depth {depth:?}    [1] partition {partition}    [2] SAT {sat}    [3] masks {masks}");
        frame.text(line, vec2(6.0, 528.0)).layer(Theme::LAYER);
    }

    fn draw_debug(&self, frame: &mut Frame) {
        self.0.draw_debug(frame);
    }
}

fn main() -> ExitCode {
    app!("$CARGO_MANIFEST_DIR/examples/assets").look("plain").run::<Swarm>()
}
