use image::{Rgba, RgbaImage};

use crate::folder::*;

/// A TrueType font with one glyph, a square of half an em, for the letter A.
pub(crate) fn truetype() -> Vec<u8> {
    let tables: [(&[u8], &[i16]); 7] = [
        (b"cmap", &[0, 1, 3, 1, 0, 12, 6, 12, 0, 65, 1, 1]),
        (b"glyf", &[1, 0, 0, 512, 512, 3, 0, 0x0101, 0x0101, 0, 0, 512, 0, 0, 512, 0, -512]),
        (b"head", &[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1024, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 512, 512, 0, 0, 0, 0, 0]),
        (b"hhea", &[1, 0, 768, -256, 0, 640, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2]),
        (b"hmtx", &[640, 0, 640, 0]),
        (b"loca", &[0, 0, 17]),
        (b"maxp", &[0, 0x5000, 2]),
    ];
    let bytes = |words: &[i16]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>();
    let (mut directory, mut body) = (bytes(&[1, 0, 7, 0, 0, 0]), Vec::new());
    for (tag, words) in tables {
        directory
            .extend([tag, &bytes(&[0, 0, 0, 12 + 7 * 16 + body.len() as i16, 0, 2 * words.len() as i16])].concat());
        body.extend(bytes(words));
    }
    [directory, body].concat()
}

#[test]
fn a_truetype_font_is_drawn_at_16_px_or_at_the_size_asked_for() {
    let folder = Folder::with("square.ttf", truetype());
    folder.write("copy.ttf", truetype()).write("large.font.ron", r#"(file: "copy.ttf", size: 32)"#);
    let assets = folder.load();
    for (name, em) in [("square", 16.0), ("large", 32.0)] {
        let font = assets.fonts.get(name).unwrap();
        assert!(font.has('A') && !font.has('B'));
        assert_eq!(font.glyph('A').advance, em * 0.625);
    }
    Folder::with("square.ttf", "junk").refuses(&["square.ttf"]);
    Folder::with("a.font.ron", r#"(file: "gone.ttf")"#).refuses(&["a.font.ron", "gone.ttf"]);
}

#[test]
fn a_bitmap_font_comes_from_the_cells_of_a_png() {
    let cells = RgbaImage::from_fn(16, 8, |x, _| Rgba([255, 255, 255, if x < 6 || x == 10 { 255 } else { 0 }]));
    let folder = Folder::with("runes.png", png(cells));
    let assets = folder
        .write(
            "runes.font.ron",
            r#"(file: "runes.png", cell: (8, 8), characters: "mi", proportional: true, spacing: 1)"#,
        )
        .load();
    assert_eq!(['m', 'i'].map(|letter| assets.fonts.get("runes").unwrap().glyph(letter).advance), [7.0, 2.0]);
}
