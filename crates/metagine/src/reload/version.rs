//! The last good version of the assets, and the step to the next.

use std::sync::Arc;

use metagine_audio::Bank;
use metagine_content::{Assets, Salvage, salvage};
use metagine_core::{AssetError, AssetFile, Files};
use serde::de::IgnoredAny;

use super::{Change, folders::Scan};

pub(super) struct Version {
    scan: Scan,
    pub(super) assets: Part<Assets>,
    pub(super) bank: Part<Bank>,
}

/// What is loaded as one, so that an edit to a sprite does not decode every sound again.
pub(super) struct Part<T> {
    pub(super) value: Arc<T>,
    /// The files that it came from.
    good: Files,
    errors: Vec<AssetError>,
}

impl Version {
    pub(super) fn new(scan: Scan) -> Result<Self, AssetError> {
        let bank = Part::new(Bank::load(&scan.files)?, &scan.files);
        Ok(Self { assets: Part::new(Assets::load(scan.files.clone())?, &scan.files), bank, scan })
    }

    /// Loads what differs in `scan`.
    pub(super) fn advance(&mut self, scan: Scan) -> Change {
        let (sounds, others): (Vec<_>, Vec<_>) = scan.changes(&self.scan).partition(|file| is_sound(file));
        let (earlier, good) = (self.assets.value.clone(), self.assets.good.clone());
        let reload = |files: &Files| {
            // The game may not have asked for this data yet, but the time to hear of a slip is now.
            let edited = |file: &&AssetFile| file.stem(".ron").is_some() && good.get(&file.path) != Some(file);
            let assets = earlier.reload(files.clone())?;
            files
                .iter()
                .filter(edited)
                .filter(|file| !is_sound(file))
                .try_for_each(|file| file.ron::<IgnoredAny>().map(drop))?;
            Ok(assets)
        };
        let assets = (!others.is_empty()).then(|| self.assets.advance(&scan.files, reload)).flatten();
        let bank = (!sounds.is_empty()).then(|| self.bank.advance(&scan.files, Bank::load)).flatten();
        self.scan = scan;
        Change { assets, bank }
    }

    /// What is wrong with the files on disk.
    pub(super) fn errors(&self) -> Vec<AssetError> {
        [&self.assets.errors[..], &self.bank.errors].concat()
    }
}

impl<T> Part<T> {
    fn new(value: T, files: &Files) -> Self {
        Self { value: value.into(), good: files.clone(), errors: Vec::new() }
    }

    fn advance(&mut self, files: &Files, load: impl Fn(&Files) -> Result<T, AssetError>) -> Option<Arc<T>> {
        let Salvage { loaded, errors } = salvage(files.clone(), &self.good, load);
        self.errors = errors;
        let (value, good) = loaded?;
        (self.value, self.good) = (value.into(), good);
        Some(self.value.clone())
    }
}

fn is_sound(file: &AssetFile) -> bool {
    metagine_audio::ENDINGS.iter().any(|ending| file.stem(ending).is_some())
}
