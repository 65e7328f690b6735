use metagine_content::{RgbaImage, Tile, Tilemap};
use metagine_core::{AssetFile, Color, Rect, ivec2, uvec2, vec2};
use metagine_draw::Camera;

use crate::screen::*;

/// Tiles of 4x4 with a margin of 1 and a spacing of 2 in magenta. The first has a different colour in each pixel.
fn files(side: u32, layer: &str, tiles: impl Fn(u32) -> u32) -> [AssetFile; 2] {
    let sheet = RgbaImage::from_fn(12, 6, |x, y| match (x, y) {
        (1..5, 1..5) => [x as u8, y as u8, 9, 255].into(),
        (7..11, 1..5) => [255; 4].into(),
        _ => [255, 0, 255, 255].into(),
    });
    let cells: Vec<_> = (0..side * side).map(|at| tiles(at).to_string()).collect();
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="4" tileheight="4">
        <tileset firstgid="1" name="t" tilewidth="4" tileheight="4" margin="1" spacing="2" tilecount="2" columns="2">
            <image source="tiles.png" width="12" height="6"/>
            <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="100"/></animation></tile>
        </tileset>
        <layer id="1" name="ground" width="{side}" height="{side}" {layer}><data encoding="csv">{}</data></layer></map>"#,
        cells.join(",")
    );
    [png("tiles.png", &sheet), text("cave.tmx", &map)]
}

#[test]
#[ignore = "needs GL"]
fn all_eight_orientations_follow_tileds_rule() {
    on_each_gl(&files(8, "", |at| (at % 8) << 29 | 1), |screen| {
        let picture = screen.scene(|frame| _ = frame.map(&Tilemap::new("cave")));
        for (flags, x, y) in (0..8 * 16).map(|at| (at / 16, at % 4, at / 4 % 4)) {
            // The diagonal flip comes first, so it is undone last.
            let from = [if flags & 4 == 0 { x } else { 3 - x }, if flags & 2 == 0 { y } else { 3 - y }];
            let [from_x, from_y] = if flags & 1 == 0 { from } else { [from[1], from[0]] };
            assert_eq!(at(&picture, flags * 4 + x, y), [from_x as u8 + 1, from_y as u8 + 1, 9], "{flags}");
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn a_camera_sweep_at_any_zoom_shows_no_seam_and_no_neighbour() {
    on_each_gl(&files(100, "", |at| (at % 8) << 29 | (1 + at % 2)), |screen| {
        for (zoom, step) in [1.0, 1.5, 2.0, 0.7, 3.3].into_iter().flat_map(|zoom| (0..32).map(move |step| (zoom, step)))
        {
            let mut camera = Camera::new(Rect::new(0.0, 0.0, 96.0, 64.0));
            (camera.zoom, camera.center) = (zoom, vec2(200.0, 190.0) + step as f32 / 16.0);
            let picture = screen.scene(|frame| {
                frame.background(Color::hex(0xff00ff));
                frame.camera(&camera);
                frame.map(&Tilemap::new("cave"));
            });
            assert!(colors(&picture).iter().all(|&color| color == WHITE || color[2] == 9), "{zoom} {step}");
            assert!(screen.list.quads().len() as f32 <= (24.0 / zoom + 2.0) * (16.0 / zoom + 2.0));
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn tiles_animate_change_and_lag_by_their_parallax() {
    on_each_gl(&files(30, r#"parallaxx="0.5""#, |at| if at == 10 { 2 } else { 0 }), |screen| {
        let (mut level, mut camera) = (Tilemap::new("cave"), Camera::new(Rect::new(0.0, 0.0, 96.0, 64.0)));
        let white = |screen: &mut Screen, level: &Tilemap, camera: Camera, age| {
            let picture = screen.scene(|frame| {
                frame.camera(&camera);
                frame.map(level).age(age);
            });
            places(&picture, WHITE).first().copied()
        };
        let first = white(screen, &level, camera, 0).unwrap();
        assert_eq!([5, 6, 12].map(|age| white(screen, &level, camera, age)), [Some(first), None, Some(first)]);
        camera.center.x += 20.0;
        assert_eq!(white(screen, &level, camera, 0), Some(first - uvec2(10, 0)));
        let tile = level.set(&screen.assets, "ground", ivec2(10, 0), Tile::EMPTY);
        level.set(&screen.assets, "ground", ivec2(10, 3), tile);
        assert_eq!(white(screen, &level, camera, 0), Some(first + uvec2(0, 12) - uvec2(10, 0)));
    });
}
