//! The suite `load`: how loading grows. The peer of each case is the same load at ten times the size.

use metagine::{content::RgbaImage, core::AssetFile, prelude::*};

use crate::{duel, report::Report, scene, stopwatch::Stopwatch};

pub(crate) fn run(report: &mut Report) {
    let seed = report.seed;
    let sprites = |count| {
        let mut rng = Rng::new(seed);
        let mut picture =
            || RgbaImage::from_fn(rng.int(8..48) as u32, rng.int(8..48) as u32, |_, _| rng.bits().to_le_bytes().into());
        (0..count).map(|at| duel::png(&format!("{}/{at}.png", at % 40), &picture())).collect()
    };
    grow(report, "sprites-2k", [2000, 20_000], sprites);
    grow(report, "map-1000", [1000, 3162], |side| scene::map_files(&scene::layers(side, seed)));
}

fn grow(report: &mut Report, case: &str, sizes: [usize; 2], make: impl Fn(usize) -> Vec<AssetFile>) {
    if !report.wants(case) {
        return;
    }
    let [small, large] = sizes.map(|size| {
        let (mut files, mut watch) = (metagine_assets::built_in(), Stopwatch::default());
        files.add(make(size));
        for _ in 0..5 {
            watch.time(|| Assets::load(files.clone()).unwrap());
            watch.end_batch(1);
        }
        watch.median()
    });
    report.add(case, small, &[("ten times the input", large)]);
}
