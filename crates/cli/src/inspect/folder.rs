//! A whole assets folder, with every broken file reported and not only the first.

use std::path::Path;

use metagine_content::{Assets, salvage};
use metagine_core::Source;
use serde::de::IgnoredAny;

use super::Kind;
use crate::{
    Result,
    output::{complain, count, say},
};

pub(super) fn check(folder: &Path) -> Result {
    let built_in = metagine_assets::built_in();
    let mut files = built_in.clone();
    files.add_folder(folder)?;
    let mut errors = salvage(files.clone(), &built_in, |files| Assets::load(files.clone())).errors;
    errors.extend(files.named(metagine_audio::ENDINGS).err());
    let mut assets = 0;
    for file in files.iter().filter(|file| matches!(file.source, Source::Disk(_))) {
        let checked = match Kind::of(file) {
            None => {
                say(format_args!("{}: ignored", file.path))?;
                continue;
            }
            Some(_) if errors.iter().any(|error| file.is_named_by(error)) => Ok(()),
            Some(Kind::Sound) => metagine_audio::inspect(file, None).map(drop),
            Some(Kind::Ron) => file.ron::<IgnoredAny>().map(drop),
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
    say(summary)
}
