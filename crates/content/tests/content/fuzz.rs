//! Damaged files give an error that names one of them, or else load. None may panic or hang.

use metagine_content::Assets;
use metagine_core::{AssetFile, Files, Rng};

use crate::{aseprite, fonts, maps};

const SPLINTERS: [&str; 14] =
    ["-1", "0", "4294967295", "99999", "1e39", "NaN", "\"", "<", "/>", ",", "\n", "é", "\0", "#"];

fn damaged(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.int(1..4) {
        // Numbers do the most harm, so half of the blows fall on a digit.
        let digits = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit());
        let at =
            rng.pick(digits).filter(|_| rng.chance(0.5)).unwrap_or_else(|| rng.int(0..=bytes.len() as i32) as usize);
        let end = (at + 1).min(bytes.len());
        match rng.int(0..8) {
            0 => bytes.truncate(at),
            1..4 => bytes[at..end].fill(rng.bits() as u8),
            _ => drop(bytes.splice(at..end, rng.pick(SPLINTERS).unwrap().bytes())),
        }
    }
    bytes
}

#[test]
fn no_damage_to_any_format_panics() {
    let cave = maps::cave(maps::MAP);
    let cube = format!("TITLE \"t\"\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 1 1\nLUT_3D_SIZE 2\n{}", "0.1 0.5 1\n".repeat(8));
    let alone: [(&str, &[u8]); 9] = [
        ("a.aseprite", &aseprite::file()),
        ("a.ttf", &fonts::truetype()),
        ("a.cube", cube.as_bytes()),
        ("a.gpl", b"GIMP Palette\nName: a\nColumns: 2\n# note\n0 10 200 blue\n255 255 255\n"),
        ("a.pal", b"JASC-PAL\n0100\n2\n0 10 200\n1 2 3\n"),
        ("a.hex", b"001020\n#ffee00\n"),
        ("a.sprite.ron", br##"(palette: {'o': "#f00"}, origin: (1, 1), hit_box: (0, 0, 2, 1), ticks: 3, frames: [["o."], ["oo"]], animations: {"a": (frames: [1, 0])})"##),
        ("a.particles.ron", br##"[(count: (1, 9), life: 20, area: (4, 4), shape: Ring, sizes: [1, 8], colors: ["#fff", "#00000000"])]"##),
        ("a.font.ron", br##"(spacing: 1, line_height: 9, glyphs: {'a': ["#.", ".#"]})"##),
    ];
    let mut cases: Vec<_> =
        cave.files().iter().map(|file| (cave.files(), file.path.clone(), file.bytes().unwrap().to_vec())).collect();
    cases.extend(alone.map(|(path, bytes)| (Files::default(), path.into(), bytes.into())));
    let rounds = std::env::var("METAGINE_FUZZ_ROUNDS").map_or(200, |rounds| rounds.parse().unwrap());
    for (files, path, bytes) in cases {
        let load = |bytes: Vec<u8>| {
            let mut files = files.clone();
            files.add([AssetFile::embedded(&path, &[]).holding(bytes)]);
            Assets::load(files).map(drop)
        };
        assert_eq!(load(bytes.clone()), Ok(()));
        let errors: Vec<_> = (0..rounds).filter_map(|seed| load(damaged(&bytes, &mut Rng::new(seed))).err()).collect();
        assert!(
            !errors.is_empty() && errors.iter().all(|error| error.path.contains('.') && !error.cause.is_empty()),
            "{path}"
        );
    }
}
