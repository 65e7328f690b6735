//! What a program gets from a desktop: arguments, a terminal, signals and files.

#[path = "folder.rs"]
mod folder;

use std::{
    fmt::Display,
    fs,
    hash::{BuildHasher, RandomState},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicU32, Ordering},
    thread::JoinHandle,
};

use atomic_write_file::AtomicWriteFile;
pub(crate) use folder::Place;
pub(crate) use std::env::args_os as args;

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

/// No more than `most` bytes and one, so that the caller can tell a file that is too large.
pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(most + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// Where a link leads, even if there is no file there yet.
fn followed(path: &Path) -> PathBuf {
    match (path.canonicalize(), path.read_link()) {
        (Ok(real), _) => real,
        (_, Ok(target)) if !path.exists() => path.with_file_name("").join(target),
        _ => path.into(),
    }
}

/// Writes a file so that any interruption leaves the old one or the new.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link is followed, and a pipe or a device is written to, where renaming would replace them.
    let path = &followed(path);
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    crate::output::make_folder(path.parent().unwrap_or(path))?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes).and_then(|()| file.commit())
}

/// Whether [`replace`] would be allowed. It changes no file.
pub(crate) fn probe(path: &Path) -> io::Result<()> {
    let path = &followed(path);
    if path.exists() {
        fs::File::options().append(true).open(path)?;
    } else {
        fs::File::create_new(path).and_then(|_| fs::remove_file(path))?;
    }
    if path.is_file() { AtomicWriteFile::open(path)?.discard() } else { Ok(()) }
}

/// Work that play does not wait for. Dropping it does.
#[derive(Default)]
pub(crate) struct Chore(Option<JoinHandle<()>>);

impl Chore {
    /// Starts `work`, once what came before it is done.
    pub(crate) fn start(&mut self, work: impl FnOnce() + Send + 'static) {
        self.wait();
        self.0 = Some(std::thread::spawn(work));
    }

    pub(crate) fn wait(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}

impl Drop for Chore {
    fn drop(&mut self) {
        self.wait();
    }
}
