use image::{DynamicImage, Rgba, RgbaImage};
use metagine_content::{Assets, Sheet};
use metagine_core::{AssetFile, Rect, vec2};

use crate::folder::*;

pub(crate) fn sheet(folder: &Folder, path: &str) -> Sheet {
    let files = folder.files();
    Sheet::load(&files, files.get(path).unwrap()).unwrap()
}

fn greys() -> RgbaImage {
    RgbaImage::from_fn(7, 5, |x, y| Rgba([(x * 30 + y) as u8, (x * 30 + y) as u8, (x * 30 + y) as u8, 255]))
}

#[test]
fn pngs_of_every_colour_type_and_depth_give_the_same_pixels() {
    let it = DynamicImage::from(greys());
    let forms: [DynamicImage; 7] = [
        it.to_luma8().into(),
        it.to_luma16().into(),
        it.to_luma_alpha8().into(),
        it.to_luma_alpha16().into(),
        it.to_rgb8().into(),
        it.to_rgb16().into(),
        it.to_rgba16().into(),
    ];
    for form in forms {
        assert_eq!(sheet(&Folder::with("a.png", png(form)), "a.png").frames[0].picture, greys());
    }
}

#[test]
fn a_grid_cuts_a_sheet_into_frames_and_named_animations() {
    let folder = Folder::with("hero.png", png(greys()));
    folder.write(
        "hero.sheet.ron",
        r#"(size: (2, 1), margin: 1, spacing: 1, animations: {"run": (frames: [3, 1], ticks: 4, repeat: false)})"#,
    );
    assert!(sheet(&folder, "hero.png").frames.iter().map(|frame| frame.picture[(0, 0)][0]).eq([31, 121, 33, 123]));
    let assets = folder.load();
    let (whole, run) = (assets.sprites.get("hero").unwrap(), assets.sprites.get("hero:run").unwrap());
    assert_eq!([0, 3, 4, 99].map(|age| run.at(age).region), [3, 3, 1, 1].map(|frame| whole.frame(frame).region));
    folder
        .write("hero.sheet.ron", r#"(size: (2, 1), animations: {"run": (frames: [99])})"#)
        .refuses(&["hero.sheet.ron", "99"]);
    folder.write("hero.sheet.ron", "(size: (0, 1))").refuses(&["hero.sheet.ron"]);
}

#[test]
fn rows_of_characters_give_pixels_an_origin_and_a_mask_however_they_are_saved() {
    let text = "(\n palette: {'é': \"#f00\"},\n origin: (0, 2),\n frames: [[\"é.\", \"éé\"]],\n)";
    for (path, text) in [
        ("Ships é/a b.sprite.ron", text.to_owned()),
        ("Ships é/a b.SPRITE.RON", format!("\u{feff}{}", text.replace('\n', "\r\n"))),
    ] {
        let assets = Folder::with(path, text).load();
        let sprite = assets.sprites.get("Ships é/a b").unwrap();
        assert_eq!((sprite.at(0).mask.count(), sprite.mask_bounds()), (3, Rect::new(0.0, -2.0, 2.0, 2.0)));
    }
    Folder::with("a.sprite.ron", text.replace("éé", "éx")).refuses(&["a.sprite.ron:4", "'x'"]);
    Folder::with("a.sprite.ron", text.replace("éé", "é")).refuses(&["a.sprite.ron:4", "wide"]);
    Folder::with("a.sprite.ron", text.replace("origin", "orign")).refuses(&["a.sprite.ron:3", "origin"]);
}

#[test]
fn stray_files_are_ignored_and_two_claims_to_a_name_are_refused() {
    let folder = Folder::with("a.PNG", png(greys()));
    for stray in
        [".DS_Store", "Thumbs.db", "README.md", "a.png~", "a.png.bak", ".a.png.swp", "._a.png", ".#a.png", ".git/b.png"]
    {
        folder.write(stray, "junk");
    }
    assert_eq!(folder.load().sprites.values().len(), 1);
    folder.write("a.sprite.ron", "()").refuses(&["a.PNG", "a.sprite.ron"]);
}

#[test]
fn a_cut_or_enormous_png_is_refused_before_its_pixels_are_made() {
    let mut bytes = png(greys());
    Folder::with("a.png", &bytes[..bytes.len() / 2]).refuses(&["a.png"]);
    bytes[16..24].copy_from_slice([60_000_u32.to_be_bytes(); 2].as_flattened());
    let mut crc = flate2::Crc::new();
    crc.update(&bytes[12..29]);
    bytes[29..33].copy_from_slice(&crc.sum().to_be_bytes());
    let folder = Folder::with("a.png", bytes);
    assert!(allocation_counter::measure(|| folder.refuses(&["a.png", "60000", "limit"])).bytes_max < 1 << 26);
}

#[test]
fn the_atlas_takes_any_number_and_size_of_sprites() {
    let mut files = metagine_core::Files::default();
    let sizes = (0..300).map(|at| (1 + at * 37 % 300, 1 + at * 91 % 200)).chain([(9000, 3)]);
    let pictures = sizes
        .clone()
        .zip(0_u32..)
        .map(|((width, height), at)| (at, RgbaImage::from_pixel(width, height, Rgba([at as u8, 0, 0, 255]))));
    files.add(pictures.map(|(at, picture)| AssetFile::embedded(&format!("{at}.png"), png(picture).leak())));
    let assets = Assets::load(files).unwrap();
    for ((width, height), at) in sizes.zip(0_u32..) {
        let region = assets.sprites.get(&at.to_string()).unwrap().at(0).region;
        assert_eq!(region.size(), vec2(width as f32, height as f32));
        let pieces =
            if region.is_large() { assets.atlas.pieces(region).map(|it| it.1).collect() } else { vec![region] };
        for piece in pieces {
            let ([x, y, width, height], page) =
                (piece.rect.map(u32::from), &assets.atlas.pages[usize::from(piece.page)]);
            assert_eq!([page[(x, y)], page[(x + width - 1, y + height - 1)]], [Rgba([at as u8, 0, 0, 255]); 2]);
        }
    }
}

#[test]
fn named_boxes_are_on_their_frames_and_a_mistake_in_one_is_named_with_its_line() {
    let text = r##"(
        palette: {'o': "#fff"}, frames: [["oo"], ["oo"]],
        boxes: [
            (name: "hurt", rect: (0, 0, 2, 1)),
            (name: "hit", rect: (2, -3, 4, 2), frames: [1]), (name: "hit", rect: (9, 0, 1, 1), frames: [1]),
        ],
    )"##;
    let assets = Folder::with("a.sprite.ron", text).load();
    let sprite = assets.sprites.get("a").unwrap();
    let pixels = |frame, name: &str| sprite.frame(frame).boxes(name).map(|boxes| boxes.mask().count());
    assert_eq!(
        [pixels(0, "hurt"), pixels(1, "hurt"), pixels(0, "hit"), pixels(1, "hit")],
        [Some(2), Some(2), None, Some(9)]
    );
    assert_ne!(assets.play_hash(), Folder::with("a.sprite.ron", text.replace("-3", "-2")).load().play_hash());
    Folder::with("a.sprite.ron", text.replace("[1]", "[2]")).refuses(&["a.sprite.ron:5", "\"hit\"", "frame 2"]);
    Folder::with("a.sprite.ron", text.replace("2, 1)", "2, 0)")).refuses(&["a.sprite.ron:4", "\"hurt\"", "no area"]);
    Folder::with("a.sprite.ron", text.replace("4, 2)", "40000, 2)")).refuses(&["a.sprite.ron", "limit"]);
}

#[test]
fn a_picture_of_any_width_collides_to_its_end() {
    let assets = Folder::with("a.png", png(RgbaImage::from_pixel(16_384, 1, Rgba([255; 4])))).load();
    assert_eq!(assets.sprites.get("a").unwrap().at(0).mask.count(), 16_384);
}
