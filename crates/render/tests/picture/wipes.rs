use metagine_core::{Color, Rect, vec2};
use metagine_draw::{Camera, Frame, Wipe, layer};

use crate::screen::*;

fn hud(frame: &mut Frame) {
    frame.camera(&Camera { center: vec2(900.0, 0.0), zoom: 3.0, ..Camera::new(WHOLE) });
    frame.rect(WHOLE, Color::WHITE).layer(layer::HUD);
}

#[test]
#[ignore = "needs GL"]
fn every_wipe_goes_from_nothing_to_all_and_never_uncovers_a_pixel() {
    let wipes = [Wipe::Left, Wipe::Right, Wipe::Up, Wipe::Down, Wipe::Blinds, Wipe::Squares];
    on_each_gl(&[], |screen| {
        for wipe in wipes.into_iter().chain([vec2(20.0, 20.0), vec2(-30.0, 90.0)].map(Wipe::Iris)) {
            let covered = [0.0, 0.1, 0.4, 0.6, 0.7, 1.0, 5.0].map(|share| {
                let picture = screen.scene(|frame| {
                    frame.wipe(wipe, share, ink(RED));
                    hud(frame);
                });
                places(&picture, RED)
            });
            let counts = covered.each_ref().map(Vec::len);
            assert!(counts[0] == 0 && (1..96 * 64).contains(&counts[3]) && counts[5] == 96 * 64, "{wipe:?} {counts:?}");
            for [earlier, later] in covered.array_windows() {
                let is_kept =
                    |at: &metagine_core::UVec2| later.binary_search_by_key(&(at.y, at.x), |it| (it.y, it.x)).is_ok();
                assert!(earlier.iter().all(is_kept), "{wipe:?}");
            }
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn a_wipe_goes_its_way_and_an_iris_closes_on_its_point() {
    on_each_gl(&[], |screen| {
        let left = screen.scene(|frame| _ = frame.wipe(Wipe::Left, 0.25, ink(RED)));
        assert_eq!(extent(&left, RED), Rect::new(72.0, 0.0, 24.0, 64.0));
        let iris = screen.scene(|frame| _ = frame.wipe(Wipe::Iris(vec2(20.0, 30.0)), 0.9, ink(RED)));
        let hole = extent(&iris, BLACK);
        assert!(hole.center().distance(vec2(20.0, 30.0)) < 1.0 && (14.0..20.0).contains(&hole.size().x), "{hole:?}");
    });
}

#[test]
#[ignore = "needs GL"]
fn a_fade_blends_the_hud_too_and_stays_within_a_viewport() {
    on_each_gl(&[], |screen| {
        let picture = screen.scene(|frame| {
            hud(frame);
            let left = Camera::new(Rect::new(0.0, 0.0, 48.0, 64.0));
            frame.viewport(&left, |frame| _ = frame.fade(0.25, Color::BLACK));
        });
        assert_near(at(&picture, 47, 63), [191; 3]);
        assert_eq!(extent(&picture, WHITE), Rect::new(48.0, 0.0, 48.0, 64.0));
    });
}
