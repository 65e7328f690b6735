use std::sync::Arc;

use metagine_core::{AssetError, Files, Name, Registry, UnknownName};

use crate::{ENDINGS, asset::Asset};

/// The samples that a bank keeps decoded: 128 MB. It also bounds the time that loading takes.
const MOST_SAMPLES: usize = 32 << 20;

/// Every sound and piece of music of a game, by name: the file's path without its ending.
///
/// Short sounds are decoded into memory. Of long ones only the start is read, and they are streamed when played.
/// Either kind can be an effect or music.
#[derive(Debug)]
pub struct Bank {
    assets: Registry<Arc<Asset>>,
}

impl Default for Bank {
    fn default() -> Self {
        Self { assets: Registry::new("sound") }
    }
}

impl Bank {
    /// Loads the files that have one of the [`ENDINGS`].
    ///
    /// # Errors
    /// When a file is unreadable or broken, or two claim one name.
    pub fn load(files: &Files) -> Result<Self, AssetError> {
        let (mut bank, mut samples) = (Self::default(), 0);
        for (name, file) in files.named(ENDINGS)? {
            let mut asset = Asset::open(file)?;
            if samples < MOST_SAMPLES {
                samples += asset.keep_if_short()?;
            } else {
                log::info!("{name} will be streamed, because the memory for short sounds is full");
            }
            bank.assets.insert(name, Arc::new(asset));
        }
        Ok(bank)
    }

    /// The first name that was played but is not here. Each such name is also logged, once.
    pub fn first_miss(&self) -> Option<UnknownName> {
        self.assets.first_miss()
    }

    pub(crate) fn find(&self, name: Name) -> Option<&Arc<Asset>> {
        self.assets.get_or_report(name)
    }
}
