use std::path::{Path, PathBuf};

use include_dir::Dir;
use metagine_content::Assets;
use metagine_core::{AssetError, Files};

/// Embeds the package's `assets` folder, or another one, as a [`Pack`].
///
/// Cargo notices a changed file by itself. For it to notice a new one, the package needs a `build.rs` that prints
/// `cargo::rerun-if-changed=assets`.
#[macro_export]
macro_rules! assets {
    () => {
        $crate::assets!("$CARGO_MANIFEST_DIR/assets")
    };
    ($folder:tt) => {{
        use $crate::include_dir;
        static EMBEDDED: include_dir::Dir = include_dir::include_dir!($folder);
        let folder = cfg!(debug_assertions).then(|| $folder.replace("$CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR")));
        $crate::Pack::new(&EMBEDDED, folder.map(Into::into))
    }};
}

/// A game's assets, inside its program. [`assets!`](crate::assets) makes one.
///
/// In a debug build, the files in the folder that it was made from override it, so art changes without a rebuild.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    embedded: Option<&'static Dir<'static>>,
    folder: Option<PathBuf>,
}

impl Pack {
    #[doc(hidden)]
    pub fn new(embedded: &'static Dir<'static>, folder: Option<PathBuf>) -> Self {
        Self { embedded: Some(embedded), folder: folder.filter(|folder| folder.is_dir()) }
    }

    /// Loads the sprites and data, as a test needs them for a [`Run`](metagine_sim::Run).
    ///
    /// # Errors
    /// For the first file that is broken.
    pub fn load(&self) -> Result<Assets, AssetError> {
        Assets::load(self.files(None)?)
    }

    /// The folder that overrides it in a debug build.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The built-in pack, under this one, under the folder `overrides`.
    ///
    /// # Errors
    /// When a folder cannot be listed.
    pub fn files(&self, overrides: Option<&Path>) -> Result<Files, AssetError> {
        let mut files = metagine_assets::built_in();
        files.add(self.embedded.into_iter().flat_map(metagine_assets::embedded));
        for folder in self.folder.as_deref().into_iter().chain(overrides) {
            files.add_folder(folder)?;
        }
        Ok(files)
    }
}
