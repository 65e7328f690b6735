//! What a program gets from a browser: the address for arguments, the page for messages, and local storage for files.

use std::{
    any::Any,
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

use base64::prelude::{BASE64_STANDARD, Engine};
use metagine_host::{Disk, Folders};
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

fn refused<T>(_: T) -> io::Error {
    io::Error::other("the browser refuses, or its storage is full")
}

pub(crate) fn usual_folders(game: &str) -> Option<Folders> {
    Some(Folders { settings: game.into(), data: game.into() })
}

/// Nobody could get a crash's replay out of a page.
pub(crate) fn crash_folder(_: Option<&Folders>) -> Option<PathBuf> {
    None
}

/// Local storage is written whole or not at all, so nothing is left over.
pub(crate) fn tidy(_: &Folders) {}

/// Local storage. Each key is a path, and holds that file in Base64.
pub(crate) struct SystemDisk;

impl Disk for SystemDisk {
    fn read(&self, path: &Path, _: u64) -> io::Result<Vec<u8>> {
        let text = item(path)?;
        Ok(BASE64_STANDARD.decode(&text).unwrap_or_else(|_| text.into()))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        storage()?.set_item(&key(path), &BASE64_STANDARD.encode(bytes)).map_err(refused)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        storage()?.set_item(&key(to), &item(from)?).map_err(refused)?;
        self.remove(from)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        storage()?.remove_item(&key(path)).map_err(refused)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let Ok(storage) = storage() else { return Ok(Vec::new()) };
        let prefix = key(folder) + "/";
        let keys = (0..storage.length().map_err(refused)?).filter_map(|index| storage.key(index).ok()?);
        Ok(keys.filter_map(|key| key.strip_prefix(&prefix).map(String::from)).collect())
    }

    fn exists(&self, path: &Path) -> bool {
        item(path).is_ok()
    }

    /// A page's script is not interrupted, which is all the locking that there is.
    fn lock(&self, _: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }
}

fn storage() -> io::Result<Storage> {
    web_sys::window().and_then(|page| page.local_storage().ok()?).ok_or_else(|| refused(()))
}

fn key(path: &Path) -> String {
    path.display().to_string()
}

/// Storage that is blocked has nothing in it.
fn item(path: &Path) -> io::Result<String> {
    let storage = storage().map_err(|_| io::ErrorKind::NotFound)?;
    storage.get_item(&key(path)).map_err(refused)?.ok_or(io::ErrorKind::NotFound.into())
}

/// A page has no files to save them in, and its download is spared the encoders.
pub(crate) const SAVES_PICTURES: bool = false;
