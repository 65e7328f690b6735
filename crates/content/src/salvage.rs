//! Loading in spite of broken files, each of which falls back to an earlier version.

use std::collections::BTreeMap;

use metagine_core::{AssetError, Files};

/// What came of [`salvage`].
#[derive(Debug)]
pub struct Salvage<T> {
    /// What was loaded and from which files, unless no falling back helped.
    pub loaded: Option<(T, Files)>,
    /// One for each file that fell back, and one for the fault that nothing helped.
    pub errors: Vec<AssetError>,
}

/// Calls `load` until it succeeds. After each error, the file at fault becomes what it is in `good`, or is left out
/// if `good` lacks it.
pub fn salvage<T>(mut files: Files, good: &Files, load: impl Fn(&Files) -> Result<T, AssetError>) -> Salvage<T> {
    let differs = |path: &str| files.get(path) != good.get(path);
    let changed = good.iter().chain(files.iter()).filter(|file| differs(&file.path));
    let mut suspects: BTreeMap<_, _> = changed.map(|file| (file.path.clone(), file.clone())).collect();
    let (mut errors, mut left_out) = (Vec::new(), Vec::<String>::new());
    loop {
        let error = match load(&files) {
            Ok(value) => return Salvage { loaded: Some((value, files)), errors },
            Err(error) => error,
        };
        // An unchanged file fails when one that it speaks of has gone, or has come to claim its name.
        let message = error.to_string();
        let named = suspects.values().find(|file| file.is_named_by(&error));
        let blamed = named.or_else(|| suspects.values().find(|file| mentions(&message, &file.path)));
        // A file that only misses one that was left out may be sound itself.
        if !(error.cause.starts_with("there is no ") && left_out.iter().any(|path| mentions(&error.cause, path))) {
            errors.push(error);
        }
        let Some(path) = blamed.map(|file| file.path.clone()) else { return Salvage { loaded: None, errors } };
        files.replace(&path, good.get(&path).cloned());
        suspects.remove(&path);
        left_out.extend(good.get(&path).is_none().then_some(path));
    }
}

/// Whether `text` has the last part of `path` as a word.
fn mentions(text: &str, path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    text.match_indices(name).any(|(at, _)| at == 0 || text[..at].ends_with([' ', '/', '\\']))
}
