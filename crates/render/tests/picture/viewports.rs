use metagine_core::{AssetFile, Color, Rect, Vec2, vec2};
use metagine_draw::{Camera, Frame, layer};

use crate::screen::*;

const TOP: Rect = Rect::new(0.0, 0.0, 96.0, 32.0);
const BOTTOM: Rect = Rect::new(0.0, 32.0, 96.0, 32.0);

/// Two cameras that look at nearly the same place, far from the origin.
fn cameras() -> [Camera; 2] {
    [(TOP, 500.0), (BOTTOM, 510.0)].map(|(screen, x)| Camera { center: vec2(x, 500.0), ..Camera::new(screen) })
}

fn split(frame: &mut Frame, draw: impl Fn(&mut Frame)) {
    for camera in cameras() {
        frame.viewport(&camera, &draw);
    }
}

fn spark() -> AssetFile {
    text("spark.particles.ron", r##"[(count: 1, life: 50, speed: 0, sizes: [2], colors: ["#f00"], additive: false)]"##)
}

#[test]
fn a_camera_that_is_not_at_the_origin_maps_to_its_own_part_of_the_screen() {
    let camera = Camera::new(Rect::new(0.0, 120.0, 320.0, 120.0));
    assert_eq!(camera.to_screen(vec2(160.0, 180.0)), vec2(160.0, 180.0));
    let zoomed = Camera { center: vec2(40.0, 50.0), zoom: 2.0, ease: 0.15, ..camera };
    assert_eq!(zoomed.to_screen(vec2(45.0, 50.0)), vec2(170.0, 180.0));
    assert_eq!(zoomed.to_world(vec2(170.0, 180.0)), vec2(45.0, 50.0));
}

#[test]
#[ignore = "needs GL"]
fn each_viewport_shows_the_world_through_its_camera_and_has_a_hud_of_its_own() {
    on_each_gl(&[], |screen| {
        let picture = screen.scene(|frame| {
            split(frame, |frame| {
                frame.rect(Rect::new(500.0, 400.0, 1.0, 110.0), Color::WHITE);
                frame.rect(Rect::centered(frame.screen().min + 1.0, Vec2::splat(2.0)), ink(RED)).layer(layer::HUD);
            });
        });
        let wanted = (0..26).map(|y| [48, y]).chain((32..58).map(|y| [38, y]));
        assert!(places(&picture, WHITE).iter().map(|at| at.to_array()).eq(wanted));
        assert_eq!([at(&picture, 1, 1), at(&picture, 1, 33)], [RED; 2]);
    });
}

#[test]
#[ignore = "needs GL"]
fn particles_show_once_in_each_viewport_and_for_each_camera() {
    on_each_gl(&[spark()], |screen| {
        screen.cue(|cues| _ = cues.particles("spark", vec2(500.0, 500.0)));
        let in_viewports = screen.scene(|frame| split(frame, |_| {}));
        assert_eq!(places(&in_viewports, RED).len(), 8);
        assert_eq!([at(&in_viewports, 48, 16), at(&in_viewports, 38, 48)], [RED; 2]);

        let in_lenses = screen.scene(|frame| {
            for camera in cameras() {
                frame.lens(camera.screen.corners(), |frame| frame.camera(&camera));
            }
        });
        let with_cameras = screen.scene(|frame| {
            for camera in cameras() {
                frame.camera(&camera);
            }
        });
        assert!(in_lenses == in_viewports && with_cameras == in_viewports);
    });
}

#[test]
#[ignore = "needs GL"]
fn lamps_and_rays_shine_in_each_viewport_and_not_across_its_edge() {
    let low = vec2(500.0, 512.0);
    let lamp = |frame: &mut Frame| {
        frame.background(Color::WHITE);
        frame.darkness(Color::BLACK, |frame| _ = frame.lamp(low, 16.0, Color::WHITE));
    };
    let rays = |frame: &mut Frame| _ = frame.light(low, 4.0, Color::WHITE).reach(16.0).streaks(0.0);
    on_each_gl(&[], |screen| {
        for picture in [screen.scene(|frame| split(frame, lamp)), screen.scene(|frame| split(frame, rays))] {
            assert!(at(&picture, 48, 28)[0] > 150 && at(&picture, 38, 60)[0] > 150);
            assert!(at(&picture, 48, 31)[0] > 50);
            assert!((0..96).all(|x| at(&picture, x, 32) == BLACK));
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn a_minimap_covers_the_world_and_shows_it_small() {
    on_each_gl(&[], |screen| {
        let corner = Rect::new(72.0, 0.0, 24.0, 16.0);
        let minimap = Camera { center: WHOLE.center(), zoom: 0.25, ..Camera::new(corner) };
        let world = |frame: &mut Frame| {
            frame.rect(Rect::new(8.0, 8.0, 8.0, 8.0), ink(RED));
            frame.rect(Rect::new(64.0, 0.0, 32.0, 32.0), ink(GREEN)).layer(layer::FOREGROUND);
        };
        let picture = screen.scene(|frame| {
            let inside = |frame: &mut Frame| {
                frame.background(ink(BLUE));
                world(frame);
            };
            frame.viewport(&minimap, inside).layer(layer::HUD);
            world(frame);
        });
        assert_eq!(extent(&picture, BLUE), corner);
        assert_eq!(places(&picture, RED).len(), 8 * 8 + 2 * 2);
        assert_eq!([at(&picture, 74, 2), at(&picture, 90, 4), at(&picture, 90, 20)], [RED, GREEN, GREEN]);
    });
}

#[test]
#[ignore = "needs GL"]
fn particles_stay_off_the_bezel_of_a_small_viewport_and_on_a_screen_that_has_a_minimap_or_a_magnifier() {
    on_each_gl(&[spark()], |screen| {
        screen.cue(|cues| _ = cues.particles("spark", vec2(10.0, 10.0)));
        let elsewhere = Camera { center: Vec2::splat(900.0), ..Camera::new(Rect::new(40.0, 0.0, 20.0, 64.0)) };
        let mut sparks = |more: &dyn Fn(&mut Frame)| {
            let picture = screen.scene(|frame| {
                frame.rect(WHOLE, ink(BLUE)).layer(-1);
                more(frame);
            });
            places(&picture, RED).len()
        };
        assert_eq!(sparks(&|frame| _ = frame.viewport(&elsewhere, |_| {})), 0);
        assert_eq!(sparks(&|frame| _ = frame.viewport(&elsewhere, |_| {}).layer(layer::HUD)), 4);
        assert_eq!(sparks(&|frame| _ = frame.lens(WHOLE.corners(), |frame| frame.camera(&elsewhere))), 4);
    });
}
