//! Palettes and look-up tables.

use metagine_content::{Lut, RgbaImage, Swaps, limits};
use metagine_core::Color;

use crate::folder::{Folder, png};

pub(crate) const PALETTES: [(&str, &str); 3] = [
    ("two.gpl", "GIMP Palette\nName: Two\nColumns: 2\n# A comment\n255 128   0\t1 orange\n  0   1   2\n"),
    ("two.hex", "ff8000\n#000102\n\n"),
    ("two.pal", "JASC-PAL\n0100\n2\n255 128 0\n0 1 2\n"),
];

/// Turns (r, g, b) into (b, r, g), over inputs from 0 to 2.
pub(crate) const CUBE: &str = "TITLE \"Turn\"\n# A comment\nLUT_3D_SIZE 2\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 2 2 2\n\n\
    0 0 0\n0 2 0\n0 0 2\n0 2 2\n2 0 0\n2 2 0\n2 0 2\n2.0 2e0 +2\n";

#[test]
fn palettes_read_alike_in_each_format_however_they_are_saved() {
    for (path, text) in PALETTES {
        for saved in [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n")), text.replace('\n', "\r")] {
            let assets = Folder::with(&path.replace("pal", "PAL"), saved).load();
            assert_eq!(assets.palettes.get("two").unwrap().colors, [Color::hex(0xff8000), Color::hex(0x000102)]);
        }
    }
}

#[test]
fn a_gimp_palette_may_have_alpha_and_names_in_latin_1() {
    let assets = Folder::with("a.gpl", b"GIMP Palette\nChannels: RGBA\n1 2 3 4 cr\xe8me").load();
    assert_eq!(assets.palettes.get("a").unwrap().colors, [Color { r: 1, g: 2, b: 3, a: 4 }]);
}

#[test]
fn broken_palettes_are_refused_with_their_line() {
    Folder::with("a.gpl", "GIMP Palette\n1 2 3\n1 256 3").refuses(&["a.gpl:3", "256"]);
    Folder::with("a.gpl", "GIMP Palette\n1 2").refuses(&["a.gpl:2", "three numbers"]);
    Folder::with("a.gpl", "1 2 3").refuses(&["GIMP Palette"]);
    Folder::with("a.pal", "JASC-PAL\n0100\n2\n1 2 3").refuses(&["a.pal:3", "2 colours are promised"]);
    Folder::with("a.pal", b"RIFF\x10\0\0\0PAL data").refuses(&["a.pal", "RIFF"]);
    Folder::with("a.hex", "ffffff\nfffff").refuses(&["a.hex:2"]);
    Folder::with("a.hex", "").refuses(&["no colours"]);
    Folder::with("a.hex", "ffffff\n".repeat(limits::PALETTE_COLORS + 1)).refuses(&["at most 4096"]);
}

#[test]
fn a_cube_maps_colours_through_its_domain() {
    let resolve = CUBE.replace("DOMAIN_MIN 0 0 0\nDOMAIN_MAX 2 2 2", "LUT_3D_INPUT_RANGE 0.0 2.0");
    for text in [CUBE, &resolve] {
        let assets = Folder::with("turn.cube", text).load();
        assert_eq!(assets.luts.get("turn").unwrap().sample([0.25, 0.5, 1.0]), [1.0, 0.25, 0.5]);
    }
}

#[test]
fn the_neutral_strip_changes_nothing_and_is_no_sprite() {
    let assets = Folder::with("neutral.lut.png", png(Lut::neutral_strip(16))).load();
    let color = [0.2, 0.55, 1.0];
    let graded = assets.luts.get("neutral").unwrap().sample(color);
    assert!(graded.iter().zip(color).all(|(got, wanted)| (got - wanted).abs() < 1e-5), "{graded:?}");
    assert!(assets.sprites.values().is_empty());
}

#[test]
fn tables_that_are_broken_or_not_3d_are_refused() {
    Folder::with("a.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1").refuses(&["a.cube:1", "1D"]);
    Folder::with("a.cube", "LUT_3D_SIZE 100000").refuses(&["a.cube:1", "2 to 129"]);
    Folder::with("a.cube", "LUT_3D_SIZE 2\n0 0 0").refuses(&["8 rows, but there are 1"]);
    Folder::with("a.cube", format!("{CUBE}1 1 1")).refuses(&["a.cube:15", "only 8 rows"]);
    Folder::with("a.cube", CUBE.replace("0 2 0", "0 NaN 0")).refuses(&["a.cube:8", "finite"]);
    Folder::with("a.cube", CUBE.replace("2e0", "0,5")).refuses(&["a.cube:14", "0,5"]);
    Folder::with("a.cube", CUBE.replace("MAX 2", "MAX 0")).refuses(&["below DOMAIN_MAX"]);
    Folder::with("a.lut.png", png(RgbaImage::new(64, 64))).refuses(&["a.lut.png", "64x64"]);
}

#[test]
fn a_strip_has_a_palette_in_each_row_at_any_size() {
    let color = |column: u32, row: u32| Color { r: column as u8, g: row as u8, b: 9, a: 255 };
    let strip = |columns: u32, rows: u32, side: u32| {
        let picture =
            RgbaImage::from_fn(columns * side, rows * side, |x, y| color(x / side, y / side).premultiplied().into());
        Folder::with("hero.palette.png", png(picture)).load()
    };
    for side in [1, 8] {
        let assets = strip(3, 2, side);
        for (name, row) in [("hero", 0), ("hero:0", 0), ("hero:1", 1)] {
            assert_eq!(assets.palettes.get(name).unwrap().colors, [0, 1, 2].map(|column| color(column, row)));
        }
        assert!(assets.palettes.get("hero:2").is_err());
        assert_eq!(strip(1, 3, side).palettes.get("hero").unwrap().colors, [0, 1, 2].map(|row| color(0, row)));
    }
}

#[test]
fn a_swap_of_another_length_than_its_palette_says_so_when_it_is_used() {
    let folder = Folder::with("hero.hex", "ff0000\n00ff00");
    let assets = folder.write("hero.blue.hex", "0000ff").load();
    assert_eq!(assets.swap_or_report("hero.blue".into()), Swaps::NONE);
    let message = assets.first_miss().unwrap().to_string();
    assert!(message.contains(r#"its length is 1, and that of "hero" is 2"#), "{message}");
}
