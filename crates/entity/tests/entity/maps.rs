//! What Tiled's shapes, objects and offsets are to a slider.

use metagine_collision::{Solidity, Tiles};
use metagine_content::{Assets, Tile, Tilemap};
use metagine_core::{AssetFile, Rect, Rng, Vec2, ivec2, vec2};
use metagine_entity::World;

use crate::stage::*;

const HALF: &str = include_str!("../files/half.tmx");
const SLOPE: &str = include_str!("../files/slope.tmx");
const OBJECTS: &str = include_str!("../files/objects.tmx");
const OFFSET: &str = include_str!("../files/offset.tmx");
const WALL: &str = r#"<object id="1" x="0" y="32" width="64" height="16"/>"#;

fn load(map: &str) -> Assets {
    let mut files = metagine_assets::built_in();
    let map = AssetFile::embedded("map.tmx", map.to_owned().leak().as_bytes());
    files.add([map, AssetFile::embedded("tiles.png", include_bytes!("../files/tiles.png"))]);
    Assets::load(files).unwrap()
}

fn enter(map: &str) -> World<()> {
    let (assets, mut world) = (load(map), World::new(SCREEN));
    Tilemap::new("map").update_solids(&assets, &mut world.tiles);
    world.spawn_objects(&assets, &assets.maps.get("map").unwrap().objects, |_, _| {});
    assert_eq!(assets.first_miss(), None);
    world
}

/// Where the feet of a hero that is dropped at `x` come to rest, if they do.
fn feet(map: &str, x: f32) -> Option<f32> {
    let mut world = enter(map);
    let id = world.spawn(hero(vec2(x, -40.0)));
    run(&mut world, 60);
    world[id].touching.below.then(|| (bounds(&world, id).max.y * 20.0).round() / 20.0)
}

#[test]
fn a_half_tile_an_object_and_a_layer_with_an_offset_are_stood_on_where_they_are_drawn() {
    assert_eq!([HALF, OBJECTS, OFFSET].map(|map| feet(map, 24.0)), [Some(24.0), Some(32.0), Some(40.0)]);
    let sideways = OFFSET.replace(r#"offsety="8""#, r#"offsetx="-20.5" offsety="100""#);
    assert_eq!([-23.0, -25.0, 47.0, 48.0].map(|x| feet(&sideways, x)), [Some(132.0), None, Some(132.0), None]);
}

#[test]
fn a_slope_is_walked_up_and_follows_the_flips_of_its_tile() {
    let mut world = enter(SLOPE);
    let id = world.spawn(hero(vec2(4.0, 28.0)));
    walk(&mut world, id, 1.0, 40);
    assert_near(world[id].pos, vec2(44.0, 12.0));
    let alone = |tile: u32| SLOPE.replace("0,3,1,1,", &format!("0,{tile},0,0,"));
    let (flip_x, flip_y, diagonal) = (1 << 31, 1 << 30, 1 << 29);
    assert_eq!([18.0, 30.0].map(|x| feet(&alone(3), x)), [Some(26.0), Some(16.0)]);
    assert_eq!([18.0, 30.0].map(|x| feet(&alone(3 | flip_x), x)), [Some(16.0), Some(26.0)]);
    assert_eq!([18.0, 30.0].map(|x| feet(&alone(3 | flip_y), x)), [Some(16.0), Some(16.0)]);
    assert_eq!([18.0, 30.0].map(|x| feet(&alone(2 | diagonal), x)), [Some(32.0), Some(16.0)]);
}

#[test]
fn every_shape_of_object_collides_and_only_where_it_is_said_to() {
    let with = |object: &str| OBJECTS.replace(WALL, object);
    let cases = [
        (r#"<object id="1" x="0" y="10"><polyline points="0,0 64,32"/></object>"#, Some(20.0)),
        (
            r#"<object id="1" x="0" y="10"><polygon points="0,0 8,0 8,20 40,20 40,0 48,0 48,30 0,30"/></object>"#,
            Some(30.0),
        ),
        (r#"<object id="1" x="4" y="12" width="40" height="20"><ellipse/></object>"#, Some(12.0)),
        (r#"<object id="1" x="34" y="7" width="30" height="20" rotation="90"/>"#, Some(7.0)),
        (r#"<object id="1" gid="2" x="8" y="40" width="32" height="32"/>"#, Some(24.0)),
        (r#"<object id="1" type="oneway" x="0" y="15.5" width="64" height="20"/>"#, Some(15.5)),
        (r#"<object id="1" x="-500" y="200" width="1000" height="16"/>"#, Some(200.0)),
        (r#"<object id="1" x="24" y="20"><point/></object>"#, None),
    ];
    for (object, expected) in cases {
        assert_eq!(feet(&with(object), 24.0), expected, "{object}");
    }
    let plain_layer = OBJECTS.replace(r#" class="solid""#, "");
    assert_eq!(feet(&plain_layer, 24.0), None);
    assert_eq!(feet(&plain_layer.replace(r#"x="0" y="32""#, r#"type="Solid" x="0" y="32""#), 24.0), Some(32.0));
}

#[test]
fn tiles_layers_and_objects_give_cells_their_kinds() {
    let ladder = r#"<tile id="1" type="ladder"><properties><property name="solid" type="bool" value="false"/>
        <property name="wood" type="bool" value="true"/></properties>"#;
    let pool = r#"<objectgroup id="2" name="pools" class="water"><object id="1" x="20" y="20" width="28" height="12"/></objectgroup>"#;
    let tiles = enter(&HALF.replace(r#"<tile id="1">"#, ladder).replace("</map>", &format!("{pool}</map>"))).tiles;
    assert!(["ladder", "wood", "water"].iter().all(|&kind| tiles.is(ivec2(1, 1), kind)));
    assert_eq!([0, 1, 2, 3].map(|x| tiles.is(ivec2(x, 1), "water")), [false, true, true, false]);
    assert_eq!(tiles.find(Rect::new(30.0, 10.0, 8.0, 8.0), "ladder"), Some(ivec2(1, 1)));
    assert!(tiles.get(ivec2(1, 1)) == Solidity::Open && tiles.kinds(ivec2(1, 2)).is_empty());
}

#[test]
fn tiles_that_are_changed_in_play_collide_as_if_the_map_had_been_saved_so() {
    for offset in ["", r#"offsetx="5" offsety="-9""#, r#"offsetx="-40" offsety="16""#] {
        let objects = r#"<objectgroup id="2" name="walls" class="solid"><object id="1" x="-9" y="3"><polygon points="0,0 60,20 0,31"/></object></objectgroup>"#;
        let map = OFFSET.replace(r#"offsety="8""#, offset).replace("</map>", &format!("{objects}</map>"));
        let (assets, mut level, mut tiles) = (load(&map), Tilemap::new("map"), Tiles::default());
        let (mut rng, mut numbers) = (Rng::new(1), [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1]);
        for _ in 0..25 {
            let at = rng.int(0..12);
            numbers[at as usize] = rng.pick([0, 0, 1, 2, 3, 3 | 1 << 31]).unwrap();
            level.set(&assets, "ground", ivec2(at % 4, at / 4), Tile::new(numbers[at as usize]));
            level.update_solids(&assets, &mut tiles);
            let saved =
                enter(&map.replace("0,0,0,0,0,0,0,0,1,1,1,1", &numbers.map(|it: u32| it.to_string()).join(","))).tiles;
            let all = Rect::centered(Vec2::ZERO, Vec2::splat(999.0));
            assert!(tiles.pieces(all).eq(saved.pieces(all)), "{offset} {numbers:?}");
        }
    }
}
