use image::{Rgba, RgbaImage};
use metagine_collision::{Solidity, Tiles};
use metagine_content::{Tile, Tilemap, map::Content};
use metagine_core::{Color, Rect, ivec2, vec2};

use crate::folder::*;

const TILESET: &str = r#"<tileset name="rock" tilewidth="8" tileheight="8" tilecount="3" columns="3">
<image source="rock.png" trans="ff00ff" width="24" height="8"/>
<tile id="0" type="solid"/>
<tile id="1"><properties><property name="One Way" type="bool" value="true"/></properties></tile>
</tileset>"#;

const TEMPLATE: &str = r#"<template><object type="bat" width="8" height="6">
<properties><property name="speed" type="float" value="1.5"/><property name="mood" value="calm"/></properties>
</object></template>"#;

pub(crate) const MAP: &str = r##"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8" infinite="0">
<tileset firstgid="1" source="../art/rock.tsx"/>
<tileset firstgid="10" name="props" tilewidth="24" tileheight="8" tilecount="1" columns="0">
<tile id="4" type="log"><image source="../art/rock.png" width="24" height="8"/></tile></tileset>
<layer id="1" name="ground" width="3" height="2"><data encoding="csv">1,2,3,0,14,2147483649</data></layer>
<group id="2" name="far" offsetx="3" opacity="0.5" parallaxx="0.5" tintcolor="#ff0000">
<imagelayer id="3" name="sky" offsetx="4" offsety="1" parallaxx="0.5" repeatx="1"><image source="../art/rock.png" width="24" height="8"/></imagelayer>
</group>
<objectgroup id="4" name="things"><object id="1" name="Bela" template="../art/bat.tx" x="5" y="6">
<properties><property name="mood" value="cross"/></properties></object></objectgroup>
</map>"##;

pub(crate) fn cave(map: &str) -> Folder {
    let rock = RgbaImage::from_fn(24, 8, |x, _| Rgba([255, if x == 0 { 0 } else { 9 }, 255, 255]));
    let folder = Folder::with("maps/cave.tmx", map);
    folder.write("art/rock.tsx", TILESET).write("art/rock.png", png(rock)).write("art/bat.tx", TEMPLATE);
    folder
}

fn cells(map: &str) -> Vec<Tile> {
    let (assets, level) = (cave(map).load(), Tilemap::new("maps/cave"));
    (0..6).map(|at| level.get(&assets, "ground", ivec2(at % 3, at / 3))).collect()
}

#[test]
fn tiles_read_alike_in_each_encoding_however_the_file_is_saved() {
    let (csv, numbers) = (r#"<data encoding="csv">1,2,3,0,14,2147483649"#, [1, 2, 3, 0, 14, 2_147_483_649]);
    let elements: String = numbers.iter().map(|gid| format!(r#"<tile gid="{gid}"/>"#)).collect();
    for map in [
        MAP.into(),
        format!("\u{feff}{}", MAP.replace('\n', "\r\n")),
        MAP.replace(csv, r#"<data encoding="base64">AQAAAAIAAAADAAAAAAAAAA4AAAABAACA"#),
        MAP.replace(csv, r#"<data encoding="base64" compression="zlib">eJxjZGBgYAJiZgYI4ANiRgaGBgABfACW"#),
        MAP.replace(
            csv,
            r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBgAmJmBgjgA2JGBoYGAA6bbIEYAAAA"#,
        ),
        MAP.replace(csv, &format!("<data>{elements}")),
    ] {
        assert_eq!(cells(&map), numbers.map(Tile::new));
    }
}

#[test]
fn groups_templates_collections_and_a_transparent_colour_are_applied() {
    let assets = cave(MAP).load();
    let map = assets.maps.get("maps/cave").unwrap();
    let sky = map.layer("sky").unwrap();
    assert_eq!(
        (sky.offset, sky.parallax, sky.tint),
        (vec2(7.0, 1.0), vec2(0.25, 1.0), Color::hex(0xff0000).alpha(0.5))
    );
    assert!(matches!(sky.content, Content::Image { repeat: [true, false], .. }));
    let bat = map.object("Bela").unwrap();
    assert_eq!((&*bat.class, bat.bounds()), ("bat", Rect::new(5.0, 6.0, 8.0, 6.0)));
    assert_eq!((bat.properties.number("speed"), bat.properties.text("mood")), (Some(1.5), Some("cross")));
    assert_eq!(map.face(map.tile("log").unwrap()).unwrap().region(0).size(), vec2(24.0, 8.0));
    let region = map.face(Tile::new(1)).unwrap().region(0);
    let alpha =
        |x| assets.atlas.pages[usize::from(region.page)][(u32::from(region.rect[0]) + x, region.rect[1].into())][3];
    assert_eq!([0, 1].map(alpha), [0, 255]);
}

#[test]
fn solid_tiles_feed_collision_and_follow_changes() {
    let (assets, mut level, mut solids) = (cave(MAP).load(), Tilemap::new("maps/cave"), Tiles::default());
    let top = |solids: &Tiles| [0, 1, 2].map(|x| solids.get(ivec2(x, 0)));
    level.update_solids(&assets, &mut solids);
    assert_eq!(top(&solids), [Solidity::Solid, Solidity::OneWay, Solidity::Open]);
    let rock = level.set(&assets, "ground", ivec2(0, 0), Tile::EMPTY);
    level.set(&assets, "ground", ivec2(2, 0), rock.flipped_y());
    level.update_solids(&assets, &mut solids);
    assert_eq!(top(&solids), [Solidity::Open, Solidity::OneWay, Solidity::Solid]);
}

#[test]
fn an_infinite_map_reaches_left_of_and_above_its_origin() {
    let chunk = format!(r#"<chunk x="-16" y="-32" width="16" height="16">{}1</chunk>"#, "0,".repeat(255));
    let assets =
        cave(&MAP.replace(r#"infinite="0""#, r#"infinite="1""#).replace("1,2,3,0,14,2147483649", &chunk)).load();
    let solids = assets.maps.get("maps/cave").unwrap().solids();
    assert!(solids.within(Rect::default().grown(999.0)).eq([(Rect::new(-8.0, -136.0, 8.0, 8.0), Solidity::Solid)]));
}

#[test]
fn ten_times_the_cells_or_the_sprites_take_about_ten_times_the_memory() {
    let map = |side: usize| {
        let size = format!("width=\"{side}\" height=\"{side}\"");
        cave(
            &MAP.replace("width=\"3\" height=\"2\"", &size)
                .replace("1,2,3,0,14,2147483649", &["1"].repeat(side * side).join(",")),
        )
    };
    let maps = [316, 1000].map(map);
    let sprites = |count: usize| {
        let (mut files, picture) =
            (metagine_core::Files::default(), &*png(RgbaImage::from_pixel(24, 24, Rgba([9; 4]))).leak());
        files.add((0..count).map(|at| metagine_core::AssetFile::embedded(&format!("{at}.png"), picture)));
        files
    };
    for both in [maps.each_ref().map(Folder::files), [400, 4000].map(sprites)] {
        let [small, large] = both.map(|files| {
            allocation_counter::measure(|| drop(metagine_content::Assets::load(files).unwrap())).bytes_max
        });
        assert!(large < 13 * small, "{small} {large}");
    }
}

#[test]
fn forms_that_are_not_read_and_broken_maps_are_refused_by_name() {
    for (from, to, parts) in [
        ("\"orthogonal", "\"isometric", ["cave.tmx:2", "isometric"]),
        ("\"orthogonal", "\"hexagonal", ["cave.tmx:2", "hexagonal"]),
        ("rock.tsx", "rock.tsj", ["rock.tsj", "JSON"]),
        ("rock.tsx", "stone.tsx", ["cave.tmx:3", "stone.tsx"]),
        ("1,2,3,", "1,2,", ["cave.tmx:6", "6 tiles"]),
        ("1,2,3,", "1,x,3,", ["cave.tmx:6", "\"x\""]),
        ("width=\"3\" height=\"2\"", "width=\"60000\" height=\"60000\"", ["cave.tmx", "limit"]),
        ("</map>", "", ["cave.tmx", "cut short"]),
    ] {
        cave(&MAP.replace(from, to)).write("art/rock.tsj", "{}").refuses(&parts);
    }
}

#[test]
fn two_quarter_turns_of_a_tile_are_both_of_its_flips() {
    for tile in (0..8).map(|flips| Tile::new(flips << 29 | 7)) {
        assert_eq!(tile.turned().turned(), tile.flipped_x().flipped_y());
    }
}
