//! What a program gets from a browser: the address for arguments, the page for messages, and local storage for files.

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

use base64::prelude::{BASE64_STANDARD, Engine};
use web_sys::{Storage, UrlSearchParams, XmlHttpRequest, js_sys::Math};

/// Nothing interrupts a page.
pub(crate) const INTERRUPTED: u8 = 130;
/// The flags that an address can give, such as `?mode=classic&autoplay`. Anything else in it is for someone else.
const VALUES: [&str; 7] = ["seed", "mode", "difficulty", "players", "ticks", "look", "replay"];
const SWITCHES: [&str; 3] = ["autoplay", "mute", "headless"];

pub(crate) fn signals() -> u32 {
    0
}

struct Console;

impl log::Log for Console {
    fn enabled(&self, about: &log::Metadata) -> bool {
        about.level() <= log::Level::Warn
    }

    fn log(&self, record: &log::Record) {
        match record.level() {
            log::Level::Error => complain(record.args()),
            _ => web_sys::console::warn_1(&record.args().to_string().into()),
        }
    }

    fn flush(&self) {}
}

pub(crate) fn prepare() {
    let _ = log::set_logger(&Console).map(|()| log::set_max_level(log::LevelFilter::Warn));
    std::panic::set_hook(Box::new(|panic| complain(panic)));
}

pub(crate) fn args() -> Vec<String> {
    let query = web_sys::window().and_then(|page| UrlSearchParams::new_with_str(&page.location().search().ok()?).ok());
    let given = |name: &str| query.as_ref()?.get(name);
    let values = VALUES.into_iter().filter_map(|name| Some(format!("--{name}={}", given(name)?)));
    let switches = SWITCHES.into_iter().filter(|name| given(name).is_some()).map(|name| format!("--{name}"));
    ["game".into()].into_iter().chain(values).chain(switches).collect()
}

/// Adds a line, as text, to the page's element `messages`.
pub(crate) fn print(line: &str) -> io::Result<()> {
    web_sys::console::log_1(&line.into());
    let element = web_sys::window().and_then(|page| page.document()?.get_element_by_id("messages"));
    element.map_or(Ok(()), |element| element.append_with_str_2(line, "\n").map_err(refused))
}

pub(crate) fn print_usage(usage: &clap::Error) {
    let _ = print(&usage.to_string());
}

pub(crate) fn complain(error: &dyn Display) {
    let _ = print(&format!("error: {error}"));
}

/// A number that differs each time.
pub(crate) fn entropy() -> u64 {
    (Math::random() * (1_u64 << 53) as f64) as u64
}

/// Fetches a file from beside the page.
pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let request = XmlHttpRequest::new().map_err(refused)?;
    request.open_with_async("GET", &format!("./{}", path.display()), false).map_err(refused)?;
    // The one way to wait for bytes: each comes as the low half of a character.
    request.override_mime_type("text/plain; charset=x-user-defined").and(request.send()).map_err(refused)?;
    let text = request.response_text().ok().flatten().filter(|_| request.status() == Ok(200));
    Ok(text.ok_or(io::ErrorKind::NotFound)?.chars().take(most as usize + 1).map(|letter| letter as u8).collect())
}

pub(crate) fn replace(_: &Path, _: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn probe(path: &Path) -> io::Result<()> {
    replace(path, &[])
}

/// A page has no threads, so its work is done at once.
#[derive(Default)]
pub(crate) struct Chore(());

impl Chore {
    pub(crate) fn start(&mut self, work: impl FnOnce()) {
        work();
    }

    pub(crate) fn wait(&mut self) {}
}

fn refused<T>(_: T) -> io::Error {
    io::Error::other("the browser refuses, or its storage is full")
}

/// The keys of local storage that start with a game's name. Each holds a file in Base64.
#[derive(Clone)]
pub(crate) struct Place(PathBuf);

impl Place {
    pub(crate) fn at(folder: &Path) -> Self {
        Self(folder.into())
    }

    pub(crate) fn usual(game: &str) -> [Self; 2] {
        [Self(game.into()), Self(game.into())]
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub(crate) fn real(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.path(name))
    }

    pub(crate) fn exists(&self, name: &str) -> bool {
        self.get(name).is_ok()
    }

    pub(crate) fn read(&self, name: &str, _: u64) -> io::Result<Vec<u8>> {
        self.get(name).map(|text| BASE64_STANDARD.decode(&text).unwrap_or_else(|_| text.into()))
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.lock()?.set_item(&self.key(name), &BASE64_STANDARD.encode(bytes)).map_err(refused)
    }

    pub(crate) fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.lock()?.set_item(&self.key(to), &self.get(from)?).map_err(refused).and_then(|()| self.remove(from))
    }

    pub(crate) fn remove(&self, name: &str) -> io::Result<()> {
        self.lock()?.remove_item(&self.key(name)).map_err(refused)
    }

    /// The storage. A page's script is not interrupted, which is all the locking that there is.
    pub(crate) fn lock(&self) -> io::Result<Storage> {
        web_sys::window().and_then(|page| page.local_storage().ok()?).ok_or_else(|| refused(()))
    }

    fn key(&self, name: &str) -> String {
        self.path(name).display().to_string()
    }

    fn get(&self, name: &str) -> io::Result<String> {
        self.lock()?.get_item(&self.key(name)).map_err(refused)?.ok_or(io::ErrorKind::NotFound.into())
    }
}
