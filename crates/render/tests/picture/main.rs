//! Properties of real pictures, on both OpenGL and OpenGL ES.

use metagine_content::Assets;
use metagine_core::{Color, Rect, uvec2, vec2};
use metagine_draw::DrawList;
use metagine_render::Renderer;
use metagine_window::{Api, Headless};

#[test]
#[ignore = "needs GL"]
fn a_top_left_marker_stays_top_left_under_every_look() {
    let assets = Assets::load(metagine_assets::built_in()).unwrap();
    let mut list = DrawList::new(uvec2(480, 270));
    list.record(&assets, |frame| {
        frame.rect(Rect::new(0.0, 0.0, 100.0, 100.0), Color::WHITE);
        frame.text("INSERT COIN", vec2(240.0, 130.0)).center();
    });
    for api in Api::ALL {
        let context = Headless::new(&[*api]).unwrap();
        let mut renderer = Renderer::new(context.gl()).unwrap();
        renderer.set_assets(&assets).unwrap();
        for (name, look) in assets.looks.iter() {
            let picture = renderer.capture(&list, look, uvec2(960, 540), 1).unwrap();
            assert!(picture[(100, 100)][0] > 200 && picture[(100, 440)][0] == 0, "{name} on {api:?}");
        }
    }
}
