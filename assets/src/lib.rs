//! The built-in pack that every Metagine game gets, and the embedding of asset folders.
//!
//! ```
//! assert!(metagine_assets::built_in().get("font.font.ron").is_some());
//! ```

use include_dir::{Dir, DirEntry, include_dir};
use metagine_core::{AssetFile, Files};

static PACK: Dir = include_dir!("$CARGO_MANIFEST_DIR/pack");

/// The built-in pack, as the bottom of a stack of asset folders.
pub fn built_in() -> Files {
    let mut files = Files::default();
    files.add(embedded(&PACK));
    files
}

/// The files in and below an embedded folder.
pub fn embedded(folder: &Dir<'static>) -> Vec<AssetFile> {
    let files = folder.entries().iter().flat_map(|entry| match entry {
        DirEntry::Dir(inner) => embedded(inner),
        DirEntry::File(file) => vec![AssetFile::embedded(&file.path().to_string_lossy(), file.contents())],
    });
    files.collect()
}
