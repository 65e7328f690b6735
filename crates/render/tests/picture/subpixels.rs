//! Motion by less than a pixel of the world or of the scene.

use metagine_core::{AssetFile, Color, Rect, Vec2, vec2};
use metagine_draw::{Camera, Frame, Moment, layer};

use crate::screen::*;

fn files() -> [AssetFile; 2] {
    [png("hero.png", &art(&["rg", "gr"])), png("tree.png", &flat(2, 2, BLUE))]
}

#[test]
#[ignore = "needs GL"]
fn a_zoomed_camera_scrolls_by_single_pixels_of_the_scene() {
    on_each_gl(&files(), |screen| {
        let mut camera = Camera { zoom: 3.0, ..Camera::new(WHOLE) };
        let lefts = [(); 7].map(|()| {
            camera.center.x += 1.0 / 3.0;
            let picture = screen.scene(|frame| {
                frame.camera(&camera);
                frame.sprite("tree", vec2(48.0, 32.0));
            });
            extent(&picture, BLUE).min.x
        });
        assert_eq!(lefts, [44.0, 43.0, 42.0, 41.0, 40.0, 39.0, 38.0]);
    });
}

#[test]
#[ignore = "needs GL"]
fn the_world_scrolls_by_quarters_of_a_pixel_while_the_art_stays_sharp_and_the_hud_still() {
    on_each_gl(&files(), |screen| {
        screen.wear("(subpixels: 4)");
        for step in 0..8_u8 {
            let shift = f32::from(step) / 4.0;
            let picture = screen.scene(|frame| {
                frame.camera(&Camera { center: WHOLE.center() + shift, ..Camera::new(WHOLE) });
                frame.sprite("hero", vec2(20.0, 20.0));
                frame.sprite("tree", vec2(5.0, 5.0) + shift / 8.0).layer(layer::HUD);
            });
            assert_eq!(extent(&picture, RED), Rect::new(76.0, 76.0, 8.0, 8.0).moved(Vec2::splat(-f32::from(step))));
            assert_eq!(places(&picture, RED).len(), 32);
            assert_eq!(extent(&picture, BLUE), Rect::new(16.0, 16.0, 8.0, 8.0));
            assert_eq!(colors(&picture), [BLACK, BLUE, GREEN, RED].into());
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn a_diagonal_is_straight_whenever_each_key_was_pressed() {
    on_each_gl(&files(), |screen| {
        screen.wear("(subpixels: 4)");
        let path = (0..40).map(|tick| vec2(tick as f32 + 2.0, tick as f32) * 0.75 + 5.0);
        let shown: Vec<_> =
            path.map(|pos| extent(&screen.scene(|frame| _ = frame.sprite("tree", pos)), BLUE)).collect();
        assert!(shown.array_windows().all(|[from, to]| to.min - from.min == Vec2::splat(3.0)));
    });
}

#[test]
#[ignore = "needs GL"]
fn a_followed_hero_stands_still_on_the_screen_at_and_between_ticks() {
    on_each_gl(&files(), |screen| {
        for (look, zoom) in [("()", 1.0), ("()", 3.0), ("(subpixels: 4)", 1.0), ("(subpixels: 3)", 2.0)] {
            screen.wear(look);
            let mut camera = Camera { zoom, ease: 0.3, ..Camera::new(WHOLE) };
            let mut hero = WHOLE.center();
            let mut shown = Vec::new();
            for tick in 0..70 {
                hero += vec2(0.37, -1.13);
                camera.follow(hero);
                for lag in [0.83, 0.41, 0.0] {
                    screen.list.moment = Some(Moment { tick, lag: Some(lag) });
                    let draw = |frame: &mut Frame| {
                        frame.camera(&camera);
                        frame.sprite("tree", frame.smooth(hero));
                    };
                    shown.push(extent(&screen.scene(draw), BLUE));
                }
            }
            // The camera has caught up by then.
            shown.drain(..120);
            shown.dedup();
            assert_eq!(shown.len(), 1, "{look} at {zoom}: {shown:?}");
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn a_label_is_as_sharp_at_any_zoom_as_at_the_nearest_whole_one() {
    on_each_gl(&[], |screen| {
        let mut label = |zoom: f32| {
            let picture = screen.scene(|frame| {
                frame.camera(&Camera { zoom, ..Camera::new(WHOLE) });
                frame.text("Hi 47", vec2(41.3, 27.0)).tint(Color::WHITE).layer(layer::LABELS);
            });
            let corner = extent(&picture, WHITE).min.as_uvec2();
            places(&picture, WHITE).into_iter().map(|at| at - corner).collect::<Vec<_>>()
        };
        for (zoom, whole) in [(0.73, 1.0), (0.2, 1.0), (1.31, 1.0), (1.8, 2.0)] {
            assert_eq!(label(zoom), label(whole), "{zoom}");
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn a_camera_that_follows_only_sideways_is_as_steady() {
    on_each_gl(&files(), |screen| {
        let mut camera = Camera { zoom: 3.0, ..Camera::new(WHOLE) };
        for tick in 0..20 {
            let hero = WHOLE.center() + vec2(1.0 / 3.0, 0.3) * tick as f32;
            camera.follow(hero);
            camera.center.y = 32.0;
            let picture = screen.scene(|frame| {
                frame.camera(&camera);
                frame.sprite("tree", vec2(48.0, 32.0));
            });
            assert_eq!(extent(&picture, BLUE).min, vec2(45.0 - tick as f32, 29.0));
        }
    });
}
