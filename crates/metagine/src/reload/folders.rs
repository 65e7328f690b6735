//! The assets as they are on disk at one moment.

#![expect(clippy::disallowed_types, reason = "the time of a save only says that a large file has changed")]

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::SystemTime,
};

use metagine_core::{AssetError, AssetFile, Files, Source};

use crate::Pack;

/// A file up to this size is kept in memory, so that the game can fall back on it after a bad save.
const MOST_HELD: u64 = 4 << 20;

/// Where a game's assets come from.
#[derive(Clone)]
pub(crate) struct Folders {
    pub(crate) pack: Pack,
    /// `--assets`
    pub(crate) overrides: Option<PathBuf>,
    /// A file from outside both, under the path that it has among the assets.
    pub(crate) lone: Option<AssetFile>,
}

impl Folders {
    pub(super) fn files(&self) -> Result<Files, AssetError> {
        let mut files = self.pack.files(self.overrides.as_deref())?;
        files.add(self.lone.clone());
        Ok(files)
    }

    /// Warns of each file in `--assets` that overrides nothing, but would in another folder.
    pub(super) fn warn_of_strays(&self) -> Result<(), AssetError> {
        let Some(folder) = &self.overrides else { return Ok(()) };
        let (own, mut theirs) = (self.pack.files(None)?, Files::default());
        theirs.add_folder(folder)?;
        let name = |file: &AssetFile| file.path.rsplit('/').next().unwrap_or_default().to_owned();
        let homes: BTreeMap<_, _> = own.iter().map(|file| (name(file), &file.path)).collect();
        for file in theirs.iter().filter(|file| own.get(&file.path).is_none()) {
            if let Some(home) = homes.get(&name(file)) {
                log::warn!("{}", file.error(format_args!("this overrides nothing; the game has {home}")));
            }
        }
        Ok(())
    }

    /// Each folder on disk, and whether those inside it matter.
    pub(super) fn on_disk(&self) -> impl Iterator<Item = (&Path, bool)> {
        let beside = self.lone.as_ref().and_then(disk).and_then(Path::parent);
        let beside = beside.map(|folder| (if folder.is_empty() { Path::new(".") } else { folder }, false));
        self.pack.folder().into_iter().chain(self.overrides.as_deref()).map(|folder| (folder, true)).chain(beside)
    }

    /// Reads the files, apart from large ones.
    pub(super) fn scan(&self) -> Result<Scan, AssetError> {
        let listed = self.files()?;
        let mut scan = Scan { files: listed.clone(), large: BTreeMap::new() };
        // One that cannot be read stays as it is listed, and is an error only if it is an asset.
        for (file, facts) in listed.iter().filter_map(|file| Some((file, disk(file)?.metadata().ok()?))) {
            if facts.len() > MOST_HELD {
                scan.large.insert(file.path.clone(), (facts.len(), facts.modified().ok()));
            } else if let Ok(bytes) = file.bytes() {
                scan.files.replace(&file.path, Some(file.holding(bytes)));
            }
        }
        Ok(scan)
    }
}

fn disk(file: &AssetFile) -> Option<&Path> {
    if let Source::Disk(path) = &file.source { Some(path) } else { None }
}

pub(super) struct Scan {
    pub(super) files: Files,
    /// The size and time of each file that was not read.
    large: BTreeMap<String, (u64, Option<SystemTime>)>,
}

impl Scan {
    /// The files that have come, gone or changed since `earlier`.
    pub(super) fn changes<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a AssetFile> {
        let state = |scan: &'a Self, path: &str| (scan.files.get(path), scan.large.get(path));
        let changed = self.files.iter().filter(move |file| state(self, &file.path) != state(earlier, &file.path));
        changed.chain(earlier.files.iter().filter(|file| self.files.get(&file.path).is_none()))
    }
}
