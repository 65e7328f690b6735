//! What a program gets from a desktop: arguments, a terminal, signals and files.

#[path = "disk.rs"]
mod disk;

pub(crate) use std::env::args_os as args;
use std::{
    fmt::Display,
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    sync::atomic::{AtomicU32, Ordering},
};

pub(crate) use disk::{SystemDisk, crash_folder, probe, read, replace, tidy, usual_folders};

/// The status after Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;
static SIGNALS: AtomicU32 = AtomicU32::new(0);

/// How often the program has been asked to stop. The first ends the run and still writes its files, the second cuts a
/// GIF short, and the third ends it at once.
pub(crate) fn signals() -> u32 {
    SIGNALS.load(Ordering::Relaxed)
}

/// Sets up the log and Ctrl-C, unless the game has its own.
pub(crate) fn prepare() {
    let _ = env_logger::Builder::from_env(env_logger::Env::new().filter_or("METAGINE_LOG", "error,metagine=warn"))
        .format(|out, record| writeln!(out, "{}: {}", record.level().as_str().to_lowercase(), record.args()))
        .try_init();
    let _ = ctrlc::set_handler(|| {
        if SIGNALS.fetch_add(1, Ordering::Relaxed) >= 2 {
            std::process::exit(INTERRUPTED.into());
        }
    });
}

pub(crate) fn print(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

pub(crate) fn print_usage(usage: &clap::Error) {
    let _ = usage.print();
}

pub(crate) fn complain(error: &dyn Display) {
    let _ = writeln!(io::stderr(), "error: {error}");
}

/// A number that differs each time.
pub(crate) fn entropy() -> u64 {
    RandomState::new().hash_one(())
}

/// Whether screenshots, GIFs and frames can be written.
pub(crate) const SAVES_PICTURES: bool = true;
