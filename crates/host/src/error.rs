use std::path::PathBuf;

use metagine_sim::ReplayError;

/// Why a launch cannot begin, or has not done all that it was asked to.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    /// The game cannot begin.
    #[error(transparent)]
    Start(metagine_sim::Error),
    /// Its `update` has [failed](metagine_sim::Tick::fail).
    #[error("the game failed in tick {tick}: {cause}")]
    Failed {
        /// The tick, from 1.
        tick: u64,
        /// What the game said.
        cause: String,
    },
    /// The replay that was asked for does not play as it did.
    #[error("{}: {cause}", path.display())]
    Replay {
        /// Its file.
        path: PathBuf,
        /// What is wrong.
        cause: ReplayError,
    },
    /// A recording cannot be written.
    #[error("cannot write {}: {cause}", path.display())]
    Record {
        /// Its file.
        path: PathBuf,
        /// What is wrong.
        cause: std::io::Error,
    },
}
