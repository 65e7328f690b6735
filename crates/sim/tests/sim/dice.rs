//! A game of dice, and ways to play it.

use std::sync::Arc;

use metagine_content::Assets;
use metagine_core::{AssetFile, Files, Rng, Tilt};
use metagine_draw::Frame;
use metagine_sim::*;
use serde::{Deserialize, Serialize};

/// `LEAKY` leaves a field out of its state, and `BALLAST` is how many bytes it carries around.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Dice<const LEAKY: bool = false, const BALLAST: usize = 0> {
    pub(crate) sum: i32,
    pub(crate) games: u32,
    #[serde(skip)]
    forgotten: i32,
    ballast: Vec<u8>,
}

impl<const LEAKY: bool, const BALLAST: usize> Game for Dice<LEAKY, BALLAST> {
    const PLAYERS: usize = 2;

    fn new(setup: &mut Setup) -> Result<Self> {
        Ok(Self { games: setup.load().unwrap_or(0), ballast: vec![0; BALLAST], ..Self::default() })
    }

    fn update(&mut self, tick: &mut Tick) {
        self.forgotten += i32::from(LEAKY);
        if tick.input.pressed("fire") || tick.players[1].released("left") {
            self.sum += tick.rng.int(1..=*tick.assets.data::<i32>("sides").unwrap()) + self.forgotten;
        }
        if tick.input.held("alt") {
            self.sum += (tick.input.mouse() + tick.input.stick() * 9.0).element_sum() as i32 % 2;
        }
        if tick.count == 0 {
            tick.save(&(self.games + 1));
        }
    }

    fn draw(&self, _: &mut Frame) {}

    fn status(&self) -> Status {
        Status { over: self.sum > 500, score: self.sum as u64 }
    }

    fn bot(&self, bot: &mut Bot) {
        for action in ["fire", "left"] {
            if bot.rng.chance(0.1) {
                bot.hold(action);
            }
        }
    }
}

pub(crate) fn assets(sides: &'static str, look: &'static str) -> Arc<Assets> {
    let mut files = Files::default();
    files.add(
        [("sides.ron", sides), ("a.look.ron", look)].map(|(path, text)| AssetFile::embedded(path, text.as_bytes())),
    );
    Assets::load(files).unwrap().into()
}

pub(crate) fn run<G: Game>() -> Run<G> {
    Run::new(assets("6", "()"), Start { seed: 1, players: 2, ..Start::default() }).unwrap()
}

pub(crate) fn timeline() -> Timeline<Dice> {
    Timeline::new(run(), Label { name: "dice".into(), version: "1".into() }, true)
}

/// Plays with every kind of input, and returns the hash after each tick.
pub(crate) fn play<G: Game>(timeline: &mut Timeline<G>, ticks: u32, seed: u64) -> Vec<u64> {
    let mut rng = Rng::new(seed);
    let mut tick = || {
        let mut inputs = timeline.bot();
        inputs[0].pointer = [(); 2].map(|()| rng.bits() as i16);
        inputs[0].sticks[0] = Tilt([(); 2].map(|()| rng.bits() as i8));
        inputs[0].held |= u64::from(rng.chance(0.1)) << 5;
        inputs[0].press(u64::from(rng.chance(0.02)) << 4);
        timeline.step(inputs);
        timeline.run().hash().unwrap()
    };
    (0..ticks).map(|_| tick()).collect()
}

/// Runs `ticks` in which the first player holds the actions of these bits, and presses them anew in each.
pub(crate) fn mash<G: Game>(timeline: &mut Timeline<G>, actions: u64, ticks: u32) {
    for _ in 0..ticks {
        let mut inputs = timeline.run().inputs();
        inputs[0].held = actions;
        inputs[0].press(actions);
        timeline.step(inputs);
    }
}

/// Plays a replay to its end, once it has been through its file.
pub(crate) fn play_through<G: Game>(replay: &Replay, assets: Arc<Assets>) -> Result<Timeline<G>, ReplayError> {
    let mut again = Timeline::open(assets, &replay.header.game.name, Replay::from_bytes(&replay.to_bytes()?)?, false)?;
    while again.play_on()? {}
    Ok(again)
}

/// The hash at the end of a replay.
pub(crate) fn verify(replay: &Replay, assets: Arc<Assets>) -> Result<u64, ReplayError> {
    Ok(play_through::<Dice>(replay, assets)?.run().hash().unwrap())
}

#[track_caller]
pub(crate) fn assert_verifies(timeline: &Timeline<Dice>) {
    assert_eq!(verify(&timeline.replay(), timeline.run().assets().clone()), Ok(timeline.run().hash().unwrap()));
}
