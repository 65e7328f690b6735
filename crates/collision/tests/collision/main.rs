//! Every stage and query, held against a slow and obvious twin.

mod bad_input;
mod contacts;
mod convex;
mod figures;
mod masks;
mod partition;
mod pipeline;
mod queries;
mod slide;
mod sweeps;
mod tiles;

use metagine_core::Rng;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};

/// Runs `property` on `cases` seeded generators, the same ones each time. A failure names its seed.
/// `METAGINE_CASES` gives every property another number of them.
fn for_seeds(cases: u32, property: impl Fn(&mut Rng)) {
    let cases = std::env::var("METAGINE_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&any::<u64>().no_shrink(), |seed| {
        property(&mut Rng::new(seed));
        Ok(())
    });
    outcome.unwrap();
}
