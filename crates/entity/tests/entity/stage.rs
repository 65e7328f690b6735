//! The sprites and the world that the tests play in.

use std::sync::LazyLock;

use metagine_collision::{Layers, Solidity, Tiles};
use metagine_content::Assets;
use metagine_core::{AssetFile, Rect, Vec2};
use metagine_entity::{Collider, Entity, Id, World};

pub(crate) const SCREEN: Rect = Rect::new(0.0, 0.0, 480.0, 270.0);

/// It is lopsided, and each animation has another size.
const KNIGHT: &str = r##"(
    palette: {'o': "#fff"},
    origin: (1, 4),
    frames: [
        ["oooooo......", "oooooo......", "oooooo......", "oooooo......", "oooooo......", "oooooo......", "oooooo......", "oooooo......"],
        ["............", "............", "............", "oooooooooooo", "oooooooooooo", "oooooooooooo", "oooooooooooo", "oooooooooooo"],
        ["oooo........", "oooo........", "oooo........", "oooo........", "oooo........", "oooo........", "............", "............"],
    ],
    animations: {"stand": (frames: [0]), "lunge": (frames: [1]), "tuck": (frames: [2])},
    boxes: [(name: "hurt", rect: (0, 0, 6, 8)), (name: "hit", frames: [1], rect: (4, 3, 14, 2))],
)"##;

pub(crate) const GRAVITY: Vec2 = Vec2::new(0.0, 0.3);

pub(crate) static ASSETS: LazyLock<Assets> = LazyLock::new(|| assets(&[]));

pub(crate) fn assets(more: &[(&str, &'static str)]) -> Assets {
    let sprites = [
        ("dot.sprite.ron", r##"(palette: {'o': "#fff"}, frames: [["o"]])"##),
        ("ring.sprite.ron", r##"(palette: {'o': "#fff"}, frames: [["ooooo", "o...o", "o...o", "o...o", "ooooo"]])"##),
        ("wink.sprite.ron", r##"(palette: {'o': "#fff"}, frames: [["ooo", "ooo", "ooo"], ["...", "...", "..."]])"##),
        ("hero.sprite.ron", include_str!("../files/hero.sprite.ron")),
        ("knight.sprite.ron", KNIGHT),
    ];
    let mut files = metagine_assets::built_in();
    files.add(sprites.iter().chain(more).map(|(path, text)| AssetFile::embedded(path, text.as_bytes())));
    Assets::load(files).unwrap()
}

/// A sprite that hits everything.
pub(crate) fn thing(sprite: &str, pos: Vec2, velocity: Vec2) -> Entity<()> {
    Entity { velocity, layers: Layers::ALL, ..Entity::new(sprite, pos, ()) }
}

/// A box on no layer.
pub(crate) fn block(pos: Vec2, size: Vec2) -> Entity<()> {
    Entity::shaped(Collider::Box(Rect::centered(Vec2::ZERO, size)), pos, ())
}

pub(crate) fn run<T>(world: &mut World<T>, ticks: u32) {
    (0..ticks).for_each(|_| world.step(&ASSETS));
}

/// A box of 8x8 that slides, and falls.
pub(crate) fn hero(pos: Vec2) -> Entity<()> {
    Entity { slides: true, acceleration: GRAVITY, ..block(pos, Vec2::splat(8.0)) }
}

/// The same, seen from above.
pub(crate) fn floater(pos: Vec2) -> Entity<()> {
    Entity { acceleration: Vec2::ZERO, ..hero(pos) }
}

pub(crate) fn wall(pos: Vec2, size: Vec2, velocity: Vec2) -> Entity<()> {
    Entity { solidity: Solidity::Solid, velocity, ..block(pos, size) }
}

/// A world with tiles of 16 pixels.
pub(crate) fn level(rows: &[&str]) -> World<()> {
    let mut world = World::new(SCREEN);
    world.tiles = Tiles::from_rows(16.0, rows);
    world
}

pub(crate) fn bounds(world: &World<()>, id: Id) -> Rect {
    world[id].bounds(&ASSETS)
}

/// Steps with the entity's speed across set before each.
pub(crate) fn walk(world: &mut World<()>, id: Id, speed: f32, ticks: u32) {
    for _ in 0..ticks {
        world[id].velocity.x = speed;
        run(world, 1);
    }
}

#[track_caller]
pub(crate) fn assert_near(found: Vec2, expected: Vec2) {
    assert!(found.abs_diff_eq(expected, 0.04), "{found} is not {expected}");
}
