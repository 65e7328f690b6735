//! A whole assets folder, with every broken file reported and not only the first.

use std::path::Path;

use metagine_content::Assets;
use metagine_core::{AssetError, Source};
use serde::de::IgnoredAny;

use super::Kind;
use crate::{
    Result,
    output::{complain, count, say},
};

pub(super) fn check(folder: &Path) -> Result {
    let mut files = metagine_assets::built_in();
    files.add_folder(folder)?;
    let own: Vec<_> = files.iter().filter(|file| matches!(file.source, Source::Disk(_))).cloned().collect();
    let mut errors: Vec<AssetError> = Vec::new();
    let mut left_out: Vec<&str> = Vec::new();
    // Loading stops at the first broken file, so that one is left out and the rest are tried again.
    while let Err(error) = Assets::load(files.clone()) {
        let blamed = own.iter().find(|file| file.is_named_by(&error) && files.get(&file.path).is_some());
        // A file that only misses one that was left out may be sound itself.
        if !left_out.iter().any(|path| error.cause.starts_with(&format!("there is no {path}"))) {
            errors.push(error);
        }
        let Some(file) = blamed else { break };
        files.replace(&file.path, None);
        left_out.push(&file.path);
    }
    let mut assets = 0;
    for file in &own {
        let checked = match Kind::of(file) {
            None => {
                say(format_args!("{}: ignored", file.path));
                continue;
            }
            Some(Kind::Ron) if files.get(&file.path).is_some() => file.ron::<IgnoredAny>().map(drop),
            Some(Kind::Sound) => metagine_audio::inspect(file, None).map(drop),
            Some(_) => Ok(()),
        };
        errors.extend(checked.err());
        assets += 1;
    }
    errors.iter().for_each(complain);
    let summary = format!("{}: {}, {}", folder.display(), count(assets, "asset file"), count(errors.len(), "error"));
    if !errors.is_empty() {
        return Err(summary.into());
    }
    say(summary);
    Ok(())
}
