use std::{f32::consts::FRAC_PI_2, sync::LazyLock};

use metagine_collision::{Solidity, Tiles};
use metagine_content::RgbaImage;
use metagine_core::{Color, Rect, Rng, Vec2, uvec2, vec2};
use metagine_draw::{Camera, Frame, layer};

use crate::screen::*;

/// A white floor in the dark, with some lights.
fn lit(screen: &mut Screen, lights: impl FnOnce(&mut Frame)) -> RgbaImage {
    screen.scene(|frame| {
        frame.background(Color::WHITE);
        frame.darkness(Color::BLACK, lights);
    })
}

/// One solid tile, from (48, 24) to (56, 32).
static PILLAR: LazyLock<Tiles> = LazyLock::new(|| Tiles::from_rows(8.0, &["", "", "", "      #"]));

#[test]
#[ignore = "needs GL"]
fn a_lamp_adds_to_the_ambient_light_and_fades_out_and_the_hud_stays_bright() {
    on_each_gl(&[], |screen| {
        let picture = screen.scene(|frame| {
            frame.rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::WHITE).layer(layer::HUD);
            frame.darkness(Color::hex(0x000040), |frame| _ = frame.lamp(vec2(48.0, 32.0), 30.0, ink(RED)));
            frame.rect(WHOLE, Color::WHITE).layer(layer::FOREGROUND);
        });
        let reds = [48, 56, 64, 72].map(|x| at(&picture, x, 32)[0]);
        assert!(reds.is_sorted_by(|a, b| a > b) && reds[0] > 250 && reds[3] > 0, "{reds:?}");
        assert_eq!([at(&picture, 79, 32), at(&picture, 1, 1)], [[0, 0, 64], WHITE]);
        assert_eq!(at(&picture, 48, 32)[1..], [0, 64]);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_cone_shines_one_way_and_any_shape_can_be_a_light() {
    on_each_gl(&[], |screen| {
        let picture = lit(screen, |frame| {
            frame.lamp(vec2(48.0, 20.0), 40.0, Color::WHITE).cone(FRAC_PI_2, 1.0);
            frame.rect(Rect::new(0.0, 0.0, 5.0, 5.0), ink(GREEN));
        });
        assert!(at(&picture, 48, 35)[0] > 150);
        assert_eq!([at(&picture, 48, 10), at(&picture, 60, 30), at(&picture, 36, 30)], [BLACK; 3]);
        assert_eq!(extent(&picture, GREEN), Rect::new(0.0, 0.0, 5.0, 5.0));
    });
}

#[test]
#[ignore = "needs GL"]
fn a_lamp_lights_the_floor_that_it_has_a_line_of_sight_to() {
    on_each_gl(&[], |screen| {
        let mut rng = Rng::new(3);
        for _ in 0..12 {
            let solidity = |_| if rng.chance(0.12) { Solidity::Solid } else { Solidity::Open };
            let tiles = Tiles::from_fn(uvec2(12, 8), Vec2::splat(8.0), solidity);
            let pos = (rng.point_in(WHOLE) / 8.0).floor() * 8.0 + 3.0;
            let walls: Vec<Rect> = tiles.within(WHOLE).map(|(rect, _)| rect).collect();
            if walls.iter().any(|wall| wall.contains(pos)) {
                continue;
            }
            let picture = lit(screen, |frame| _ = frame.lamp(pos, 500.0, Color::WHITE).shadows(&tiles));
            for (x, y, pixel) in picture.enumerate_pixels() {
                let point = uvec2(x, y).as_vec2() + 0.5;
                let steps = (0..=400).map(|step| pos.lerp(point, step as f32 / 400.0));
                let is_blocked =
                    |margin: f32| steps.clone().any(|on| walls.iter().any(|wall| wall.grown(margin).contains(on)));
                if walls.iter().any(|wall| wall.contains(point)) {
                    continue;
                }
                assert!(if pixel[0] > 0 { !is_blocked(-0.2) } else { is_blocked(0.4) }, "{point} from {pos}");
            }
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn a_wall_is_lit_and_shades_only_the_lamps_that_it_is_given_to() {
    on_each_gl(&[], |screen| {
        let picture = lit(screen, |frame| {
            frame.lamp(vec2(20.0, 28.0), 500.0, ink(RED)).shadows(&PILLAR);
            frame.lamp(vec2(20.0, 28.0), 500.0, ink(GREEN));
            frame.lamp(vec2(90.0, 28.0), 500.0, ink(BLUE)).shadows(&PILLAR);
        });
        let shining = |x: u32| at(&picture, x, 28).map(|part| part > 200);
        assert_eq!([30, 52, 70].map(shining), [[true, true, false], [true; 3], [false, true, true]]);
    });
}

#[test]
#[ignore = "needs GL"]
fn the_sun_casts_shadows_of_one_length_through_any_camera() {
    on_each_gl(&[], |screen| {
        let sun = |frame: &mut Frame| _ = frame.sun(0.0, Color::WHITE).shadows(&PILLAR).length(10.0);
        let picture = lit(screen, sun);
        assert_eq!((extent(&picture, BLACK), colors(&picture).len()), (Rect::new(56.0, 24.0, 10.0, 8.0), 2));

        let camera = Camera { center: vec2(84.0, 28.0), zoom: 2.0, ..Camera::new(WHOLE) };
        let picture = screen.scene(|frame| {
            frame.background(Color::WHITE);
            frame.camera(&camera);
            frame.darkness(Color::BLACK, sun);
        });
        assert_eq!(extent(&picture, BLACK), Rect::new(0.0, 24.0, 12.0, 16.0));
    });
}

#[test]
#[ignore = "needs GL"]
fn ninety_six_lamps_with_shadows_all_shine_in_one_draw_call() {
    let place = |number: u32| uvec2(number % 12, number / 12) * 8 + 4;
    on_each_gl(&[], |screen| {
        let picture = lit(screen, |frame| {
            for number in 0..96 {
                frame.lamp(place(number).as_vec2(), 5.0, Color::WHITE).shadows(&PILLAR);
            }
        });
        assert!((0..96).map(place).all(|pos| at(&picture, pos.x, pos.y)[0] > 200));
        // The second lays the light over the scene.
        assert_eq!(screen.renderer.take_draw_calls(), 2);
    });
}

#[test]
#[ignore = "needs GL"]
fn darkness_covers_every_group_of_a_look_that_filters_some() {
    on_each_gl(&[], |screen| {
        screen.wear("(pixels: (levels: 2))");
        let picture = screen.scene(|frame| {
            for (x, layer) in [0, layer::LABELS, layer::FOREGROUND, layer::HUD].into_iter().enumerate() {
                frame.rect(Rect::new(x as f32, 0.0, 1.0, 1.0), Color::WHITE).layer(layer);
            }
            frame.darkness(ink(BLUE), |_| {});
        });
        assert_shows(&picture, &["bbbw."]);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_lamp_outside_any_darkness_is_reported() {
    on_each_gl(&[], |screen| {
        assert_eq!(colors(&screen.scene(|frame| _ = frame.lamp(vec2(9.0, 9.0), 9.0, Color::WHITE))), [BLACK].into());
        assert!(screen.take_complaint().contains("frame.darkness"));
    });
}

#[test]
#[ignore = "needs GL"]
fn the_light_keeps_to_a_looks_colours_whether_or_not_there_is_a_label() {
    on_each_gl(&[], |screen| {
        screen.wear("(pixels: (levels: 2, dither: 1))");
        for label in ["", "100"] {
            let picture = screen.scene(|frame| {
                frame.background(Color::WHITE);
                frame.text(label, vec2(2.0, 2.0)).layer(layer::LABELS);
                frame.darkness(Color::BLACK, |frame| _ = frame.lamp(WHOLE.center(), 30.0, Color::WHITE));
            });
            assert_eq!(colors(&picture), [BLACK, WHITE].into());
        }
    });
}
