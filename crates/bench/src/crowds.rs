//! The suite `crowds`: whole ticks of bullets and hordes, beside the loops that an author would write by hand.

use metagine::{core::AssetFile, prelude::*};

use crate::{danmaku, flow, horde, report::Report, rollback};

pub(crate) fn run(report: &mut Report) {
    danmaku::crowds(report);
    horde::crowds(report);
    flow::run(report);
    rollback::run(report);
}

/// The built-in assets, with these text files.
pub(crate) fn assets_with(more: &[(&str, &'static str)]) -> Assets {
    let mut files = metagine_assets::built_in();
    files.add(more.iter().map(|(path, text)| AssetFile::embedded(path, text.as_bytes())));
    Assets::load(files).unwrap()
}
