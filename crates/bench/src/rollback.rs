//! The case `rollback-8`: what online play asks of one frame, for 20,000 bullets and 500 entities.

use metagine::prelude::*;

use crate::{
    danmaku::{self, InCrowd, Side},
    report::Report,
    stopwatch::Stopwatch,
};

const BULLETS: usize = 20_000;
const ENTITIES: usize = 500;
const TICKS: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
struct Storm(InCrowd);

impl Game for Storm {
    fn new(setup: &mut Setup) -> Result<Self> {
        let mut scene = InCrowd::new();
        // Half are shots and half are their targets.
        for number in 0..ENTITIES {
            let layers = if number % 2 == 0 { Layers::new(2, 0) } else { Layers::new(0, 2) };
            let velocity = setup.rng.point_in(Rect::default().grown(2.0));
            let entity = Entity::new("ship", setup.rng.point_in(setup.screen), ());
            scene.world.spawn(Entity { velocity, layers, edge: Edge::Bounce, ..entity });
        }
        Ok(Self(scene))
    }

    fn update(&mut self, tick: &mut Tick) {
        let (ring, turn) = danmaku::ring(BULLETS, tick.count);
        self.0.update(ring, turn, tick.assets);
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
    }
}

pub(crate) fn run(report: &mut Report) {
    if !report.wants("rollback-8") {
        return;
    }
    let start = Start { seed: report.seed, ..Start::default() };
    let mut run = Run::<Storm>::new(danmaku::assets(), start).unwrap();
    run.hold(&[], 300);
    let mut saved = vec![run.snapshot(); TICKS];
    let mut watch = Stopwatch::default();
    let mut last_hash = None;
    for _ in 0..45 {
        for _ in 0..4 {
            // Each frame goes back to the earliest state that the last one saved, and so ends a tick later than it did.
            let hash = watch.time(|| {
                run.restore(&saved[0]);
                let mut hash = 0;
                for (number, state) in saved.iter_mut().enumerate() {
                    run.step(run.inputs());
                    *state = run.snapshot();
                    if number == TICKS - 2 {
                        hash = run.hash().unwrap();
                    }
                }
                hash
            });
            assert!(last_hash.is_none_or(|last| last == hash), "a tick went differently when it was run again");
            last_hash = run.hash().ok();
        }
        watch.end_batch(4);
    }
    report.add("rollback-8", watch.median(), &[("a tick of real time", 1.0 / 60.0)]);
}
