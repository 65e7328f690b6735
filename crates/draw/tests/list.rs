//! What ends up in a draw list.

use metagine_content::{Assets, Look, Tilemap};
use metagine_core::{AssetFile, Color, Vec2, math::snap, uvec2, vec2};
use metagine_draw::{Camera, Cues, DrawList, Effects, Frame, Quad, layer};

fn assets(more: &[(&str, String)]) -> Assets {
    let mut files = metagine_assets::built_in();
    files.add(more.iter().map(|(path, text)| AssetFile::embedded(path, text.clone().leak().as_bytes())));
    Assets::load(files).unwrap()
}

/// A sprite that is one row of pixels.
fn bar(width: usize) -> String {
    format!(r##"(palette: {{'o': "#fff"}}, frames: [["{}"]])"##, "o".repeat(width))
}

fn quads(assets: &Assets, effects: &Effects, draw: impl FnOnce(&mut Frame)) -> Vec<Quad> {
    let mut list = DrawList::new(uvec2(480, 270));
    list.record_with(assets, &Look::default(), effects, draw);
    list.quads().into()
}

#[test]
fn a_sprites_options_give_the_same_quads_in_any_order_and_at_any_size() {
    let assets = assets(&[("small.sprite.ron", bar(5)), ("large.sprite.ron", bar(3000))]);
    let (none, red, pos) = (Effects::new(0), Color::hex(0xff0000), vec2(9.3, 7.0));
    for (name, pieces) in [("small", 1), ("large", 3), ("absent", 1)] {
        for angle in [0.0, 0.4, std::f32::consts::PI] {
            let one =
                quads(&assets, &none, |it| _ = it.sprite(name, pos).tint(red).layer(3).flip_x(true).rotate(angle));
            let other = quads(&assets, &none, |it| {
                it.on(3, |it| _ = it.sprite(name, pos).rotate(angle).flip_x(true).tint(red));
            });
            assert!(one == other && one.len() == pieces && one.iter().all(|quad| quad.layer == 3), "{name} {angle}");
        }
    }
}

#[test]
fn sprites_are_ordered_by_the_layer_that_they_end_up_on() {
    let assets = assets(&[("small.sprite.ron", bar(5)), ("large.sprite.ron", bar(3000))]);
    let drawn = quads(&assets, &Effects::new(0), |frame| {
        frame.sprite("large", Vec2::ZERO).layer(-5).layer(2);
        frame.on(7, |frame| _ = frame.sprite("small", Vec2::ZERO).layer(1));
        frame.sprite("small", Vec2::ZERO);
    });
    assert!(drawn.iter().map(|quad| quad.layer).eq([0, 1, 2, 2, 2]));
}

#[test]
fn particles_move_as_if_stepped_and_live_for_times_across_their_range() {
    let file = "[(count: 30, life: (10, 40), speed: 3, direction: 0, gravity: (0, 0.2), drag: 0.05, sizes: [2])]";
    let (assets, mut effects) = (assets(&[("a.particles.ron", file.into())]), Effects::new(1));
    let (mut cues, mut pos, mut velocity) = (Cues::default(), vec2(20.0, 20.0), vec2(3.0, 0.0));
    cues.particles("a", pos);
    for tick in 0..45_usize {
        effects.tick(&std::mem::take(&mut cues), &assets);
        let drawn = quads(&assets, &effects, |_| {});
        assert!(drawn.len() == effects.particles() && drawn.len() == 40_usize.saturating_sub(tick).min(30), "{tick}");
        assert!(drawn.iter().all(|quad| quad.corner == snap(pos - 1.0)), "{tick}");
        velocity = velocity * 0.95 + vec2(0.0, 0.2);
        pos += velocity;
    }
}

#[test]
fn a_map_on_the_hud_stays_in_view_wherever_the_camera_is_and_its_layers_can_be_hidden() {
    let map = r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="5" tileheight="1">
        <imagelayer id="1" name="sky"><image source="dot.png" width="1" height="1"/></imagelayer></map>"#;
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(1, 1, [255; 4].into()).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let mut files = metagine_assets::built_in();
    files.add([AssetFile::embedded("a.tmx", map.as_bytes()), AssetFile::embedded("dot.png", png.into_inner().leak())]);
    let (assets, mut level) = (Assets::load(files).unwrap(), Tilemap::new("a"));
    let count = |level: &Tilemap, layer| {
        let drawn = quads(&assets, &Effects::new(0), |frame| {
            frame.camera(&Camera { center: vec2(5000.0, 0.0), ..Camera::new(frame.screen()) });
            frame.map(level).layer(layer);
        });
        drawn.len()
    };
    assert_eq!([count(&level, 0), count(&level, layer::HUD)], [0, 1]);
    level.show(&assets, "sky", false);
    assert_eq!(count(&level, layer::HUD), 0);
}

#[test]
fn a_games_own_cursor_hides_the_systems_and_shows_on_top_only_where_there_is_a_pointer() {
    let assets = assets(&[("arrow.sprite.ron", bar(5))]);
    let mut list = DrawList::new(uvec2(480, 270));
    list.record(&assets, |frame| frame.cursor("arrow"));
    assert!(list.hides_cursor() && list.quads().is_empty());

    list.pointer = Some(vec2(30.0, 40.0));
    list.record(&assets, |frame| frame.cursor("arrow"));
    let sprite = quads(&assets, &Effects::new(0), |frame| _ = frame.sprite("arrow", vec2(30.0, 40.0)));
    assert_eq!((list.quads()[0].corner, list.quads()[0].layer), (sprite[0].corner, i16::MAX));

    list.record(&assets, |_| {});
    assert!(!list.hides_cursor());
}
