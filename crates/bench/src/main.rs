//! Runs the engine beside its peers, interleaved in one process, and prints how long each took.

#![expect(clippy::print_stdout, reason = "the table is this program's result")]

mod audio;
mod broad;
mod crowds;
mod danmaku;
mod duel;
mod flow;
mod growth;
mod horde;
mod movers;
mod narrow;
mod picture;
mod post;
mod queries;
mod report;
mod rollback;
mod rows;
mod scene;
mod scenes;
mod sim;
mod sprites;
mod stopwatch;
mod swarms;
mod world;

use std::path::PathBuf;

use clap::{Parser, builder::PossibleValuesParser};

use crate::report::Report;

type Suite = fn(&mut Report);

const SUITES: &[(&str, Suite)] = &[
    ("broad", broad::run),
    ("narrow", narrow::run),
    ("crowds", crowds::run),
    ("world", world::run),
    ("sprites", sprites::run),
    ("scene", scene::run),
    ("post", post::run),
    ("picture", picture::run),
    ("growth", growth::run),
    ("sim", sim::run),
    ("audio", audio::run),
];

/// Benchmarks Metagine beside its peers. A ratio is the fastest peer's time over ours.
#[derive(Parser)]
#[command(name = "scripts/bench")]
struct Args {
    /// The suites to run; all of them when none is named
    #[arg(value_parser = PossibleValuesParser::new(SUITES.iter().map(|suite| suite.0)))]
    suites: Vec<String>,
    /// Run only the cases whose names end with this, or start with it
    #[arg(long, value_name = "TEXT")]
    case: Option<String>,
    /// The seed of the workloads
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Also write the results to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

fn main() -> std::io::Result<()> {
    let args = Args::parse();
    let mut report = Report::new(args.case, args.seed, args.csv.as_deref())?;
    for (name, run) in
        SUITES.iter().filter(|(name, _)| args.suites.is_empty() || args.suites.iter().any(|it| it == name))
    {
        report.suite = name;
        run(&mut report);
    }
    Ok(())
}
