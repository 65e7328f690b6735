//! The sprites and the world that the tests play in.

use std::sync::LazyLock;

use metagine_collision::Layers;
use metagine_content::Assets;
use metagine_core::{AssetFile, Rect, Vec2};
use metagine_entity::{Collider, Entity, World};

pub(crate) const SCREEN: Rect = Rect::new(0.0, 0.0, 480.0, 270.0);

pub(crate) static ASSETS: LazyLock<Assets> = LazyLock::new(|| assets(&[]));

pub(crate) fn assets(more: &[(&str, &'static str)]) -> Assets {
    let sprites = [
        ("dot.sprite.ron", r##"(palette: {'o': "#fff"}, frames: [["o"]])"##),
        ("ring.sprite.ron", r##"(palette: {'o': "#fff"}, frames: [["ooooo", "o...o", "o...o", "o...o", "ooooo"]])"##),
        ("wink.sprite.ron", r##"(palette: {'o': "#fff"}, frames: [["ooo", "ooo", "ooo"], ["...", "...", "..."]])"##),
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
