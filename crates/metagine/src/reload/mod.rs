//! Hot reload. A thread loads each save, and the game takes up the result between two ticks. A file that is broken
//! keeps its last good version, and its error stays on screen until it is mended.

mod folders;
mod version;
mod watch;

use std::sync::Arc;

use metagine_audio::Bank;
use metagine_content::Assets;
use metagine_core::AssetError;

pub(crate) use self::folders::Folders;
use self::{version::Version, watch::Watch};

/// What has been loaded anew.
#[derive(Default)]
pub(crate) struct Change {
    pub(crate) assets: Option<Arc<Assets>>,
    pub(crate) bank: Option<Arc<Bank>>,
}

#[derive(Default)]
pub(crate) struct Reloader {
    watch: Option<Watch>,
    errors: Vec<AssetError>,
}

impl Reloader {
    /// Loads the assets and the sounds. With `watch`, it goes on to follow those folders that are on disk.
    pub(crate) fn open(folders: Folders, watch: bool) -> Result<(Self, Arc<Assets>, Arc<Bank>), AssetError> {
        folders.warn_of_strays()?;
        if !watch || folders.on_disk().next().is_none() {
            let files = folders.files()?;
            let bank = Bank::load(&files)?;
            return Ok((Self::default(), Assets::load(files)?.into(), bank.into()));
        }
        let version = Version::new(folders.scan()?)?;
        let (assets, bank) = (version.assets.value.clone(), version.bank.value.clone());
        let watch = Watch::start(folders, version).inspect_err(|cause| log::warn!("assets will not reload: {cause}"));
        Ok((Self { watch: watch.ok(), errors: Vec::new() }, assets, bank))
    }

    /// What is wrong with the files on disk.
    pub(crate) fn errors(&self) -> &[AssetError] {
        &self.errors
    }

    /// What has been loaded since the last call. It never waits.
    pub(crate) fn poll(&mut self) -> Change {
        let mut all = Change::default();
        for (change, errors) in self.watch.iter().flat_map(|watch| watch.news.try_iter()) {
            all = Change { assets: change.assets.or(all.assets), bank: change.bank.or(all.bank) };
            errors.iter().filter(|error| !self.errors.contains(error)).for_each(|error| log::error!("{error}"));
            self.errors = errors;
        }
        all
    }
}
