//! The suite `sim`: what replays and rewind cost in Able in Space.

use std::sync::Arc;

use able_in_space::AbleInSpace;
use metagine::{
    core::TICK_RATE,
    prelude::*,
    sim::{Label, Replay, Timeline},
};

use crate::{report::Report, stopwatch::Stopwatch};

const MINUTE: usize = 60 * TICK_RATE as usize;

pub(crate) fn run(report: &mut Report) {
    if !report.wants("replay-hour") && !report.wants("rewind-history") {
        return;
    }
    let assets = Arc::new(assets!("$CARGO_MANIFEST_DIR/../../games/able-in-space/assets").load().unwrap());
    let new = || Run::<AbleInSpace>::new(assets.clone(), Start { seed: report.seed, ..Start::default() }).unwrap();
    let [mut recorded, mut bare] = [true, false].map(|history| Timeline::new(new(), Label::default(), history));
    let mut bot = new();
    let [mut with, mut without, mut hour] = [(); 3].map(|()| Stopwatch::default());
    for _ in 0..60 {
        let inputs: Vec<_> = (0..MINUTE)
            .map(|_| {
                let inputs = bot.bot();
                bot.step(inputs);
                inputs
            })
            .collect();
        with.time(|| inputs.iter().for_each(|&inputs| recorded.step(inputs)));
        without.time(|| inputs.iter().for_each(|&inputs| bare.step(inputs)));
        with.end_batch(MINUTE);
        without.end_batch(MINUTE);
    }
    assert_eq!(recorded.run().hash().unwrap(), bare.run().hash().unwrap());
    let bytes = recorded.replay().to_bytes().unwrap();
    for _ in 0..3 {
        hour.time(|| {
            let mut again =
                Timeline::<AbleInSpace>::open(assets.clone(), "", Replay::from_bytes(&bytes).unwrap(), false).unwrap();
            while again.play_on().unwrap() {}
        });
        hour.end_batch(1);
    }
    report.add("replay-hour", hour.median(), &[("real time", 3600.0)]);
    report.add("rewind-history", with.median(), &[("no history", without.median())]);
}
