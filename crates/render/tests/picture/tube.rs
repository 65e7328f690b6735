//! The bloom, and the last pass.

use metagine_content::RgbaImage;
use metagine_core::{Color, Rect, math, uvec2};
use metagine_draw::{DrawList, Frame};

use crate::screen::*;

fn block(hex: u32) -> impl Fn(&mut Frame) + Copy {
    move |frame| _ = frame.rect(Rect::new(40.0, 24.0, 16.0, 16.0), Color::hex(hex))
}

fn flood(hex: u32) -> impl Fn(&mut Frame) + Copy {
    move |frame| frame.background(Color::hex(hex))
}

/// The mean light of each row, in the middle of the picture.
fn rows(picture: &RgbaImage) -> Vec<f32> {
    let linear = |x, y| math::pow((f32::from(picture[(x, y)][1]) / 255.0 + 0.055) / 1.055, 2.4);
    let (middle, height) = (picture.width() / 2, picture.height());
    (height * 2 / 5..height * 3 / 5)
        .map(|y| (middle - 12..middle + 12).map(|x| linear(x, y)).sum::<f32>() / 24.0)
        .collect()
}

#[test]
#[ignore = "needs GL"]
fn a_top_left_marker_stays_top_left_under_each_of_the_seven_looks() {
    on_each_gl(&[], |screen| {
        for name in ["plain", "classic", "arcade", "soft", "overdrive", "greyscale", "dithered"] {
            screen.look = screen.assets.looks.get(name).unwrap().clone();
            let picture =
                screen.window(SIZE * 4, 255, |frame| _ = frame.rect(Rect::new(0.0, 0.0, 24.0, 24.0), Color::WHITE));
            let seen = [(48, 48), (336, 48), (48, 208)].map(|(x, y)| at(&picture, x, y)[0]);
            assert!(seen[0] > 200 && seen[1..] == [0, 0], "{name}: {seen:?}");
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn the_high_pass_keeps_what_is_bright_dims_the_rest_and_ramps_between() {
    on_each_gl(&[], |screen| {
        screen.wear("(bloom: (strength: 1, threshold: 0.4, ramp: 0.2, dim: 0.25))");
        for (level, share) in [(32, 0.25), (77, 0.63), (110, 1.0)] {
            let glow = (level as f32 * (1.0 + share)).round() as u8;
            assert_near(at(&screen.window(SIZE, 1, flood(level * 0x010101)), 48, 32), [glow; 3]);
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn the_glow_is_round_and_widens_as_its_resolution_falls() {
    on_each_gl(&[], |screen| {
        let widths = [1.0, 0.5, 0.25].map(|resolution| {
            screen.wear(&format!("(bloom: (strength: 1, resolution: {resolution}))"));
            let picture = screen.window(SIZE, 1, block(0xffffff));
            (0..20).for_each(|out| assert_near(at(&picture, 56 + out, 32), at(&picture, 48, 23 - out)));
            (56..96).take_while(|&x| at(&picture, x, 32)[0] > 4).count()
        });
        assert!(widths[0] > 1 && widths.is_sorted_by(|a, b| a < b), "{widths:?}");
    });
}

#[test]
#[ignore = "needs GL"]
fn a_trail_decays_to_black_and_is_the_same_at_any_frame_rate() {
    on_each_gl(&[], |screen| {
        screen.wear("(bloom: (strength: 1, persistence: 0.8))");
        let mut trail = |frames: &[u32]| {
            screen.window(SIZE, 1, block(0xffffff));
            frames.iter().map(|&ticks| at(&screen.window(SIZE, ticks, |_| {}), 48, 32)[0]).collect::<Vec<_>>()
        };
        let at_60 = trail(&[1; 30]);
        assert!(at_60[0] > 190 && at_60[..12].is_sorted_by(|a, b| a > b) && at_60[29] == 0, "{at_60:?}");
        assert_eq!([trail(&[2, 2, 2])[2], trail(&[1, 0, 0, 1, 0, 1, 0, 1, 1, 0, 1])[10]], [at_60[5]; 2]);
    });
}

#[test]
#[ignore = "needs GL"]
fn classic_darkens_every_other_row_and_goes_red_green_blue_dark() {
    on_each_gl(&[], |screen| {
        screen.wear("(mask: (pattern: Classic, strength: 1))");
        let picture = screen.window(SIZE * 3, 1, flood(0xc8c8c8));
        for (x, y, pixel) in picture.enumerate_pixels() {
            let lit = [[200, 100, 100], [100, 200, 100], [100, 100, 200], BLACK][x as usize % 4];
            assert_eq!(pixel.0[..3], if y % 2 == 0 { lit } else { BLACK });
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn arcades_scanlines_keep_the_light_and_do_not_band_at_any_window_size() {
    on_each_gl(&[], |screen| {
        (screen.list, screen.look) =
            (DrawList::new(uvec2(48, 270)), screen.assets.looks.get("arcade").unwrap().clone());
        for height in (540..1500).step_by(19) {
            let (rows, pitch) = (rows(&screen.window(uvec2(400, height), 1, flood(0x808080))), height as f32 / 270.0);
            let bell: Vec<_> =
                (-20..=20).map(|row| math::exp(-0.5 * math::pow(row as f32 / (0.6 * pitch), 2.0))).collect();
            let blur = |rows: &[f32]| {
                rows.iter().zip(&bell).map(|(row, weight)| row * weight).sum::<f32>() / bell.iter().sum::<f32>()
            };
            let ends =
                |all: &[f32]| all.iter().fold((1.0_f32, 0.0_f32), |(least, most), &it| (least.min(it), most.max(it)));
            let ((dark, bright), (least, most)) = (ends(&rows), ends(&rows.windows(41).map(blur).collect::<Vec<_>>()));
            assert!(
                dark / bright < 0.75 && (0.9..1.1).contains(&(most / 0.2159)) && most / least < 1.012,
                "{height}: {least} {most}"
            );
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn the_vignette_dims_the_edges_and_curvature_rounds_the_corners_off() {
    on_each_gl(&[], |screen| {
        let mut seen = |look| {
            screen.wear(look);
            let picture = screen.window(SIZE * 2, 1, flood(0xc8c8c8));
            [(96, 64), (96, 2), (2, 2)].map(|(x, y)| at(&picture, x, y)[0])
        };
        let [middle, edge, corner] = seen("(vignette: 0.5)");
        assert!(middle == 200 && edge < 130 && corner < edge);
        assert_eq!(seen("(curvature: 0.5)"), [200, 200, 0]);
    });
}

#[test]
#[ignore = "needs GL"]
fn whole_scaling_is_exact_and_a_sharp_fit_gives_every_column_the_same_light() {
    on_each_gl(&[], |screen| {
        let column =
            |x: u32| move |frame: &mut Frame| _ = frame.rect(Rect::new(x as f32, 0.0, 1.0, 64.0), Color::WHITE);
        for x in 10..30 {
            let picture = screen.window(uvec2(250, 200), 1, column(x));
            let row: Vec<_> = (0..250).map(|x| u32::from(at(&picture, x, 100)[0])).collect();
            assert!(row.iter().sum::<u32>().abs_diff(255 * 250 / 96) <= 3 && row.contains(&255));
        }
        screen.wear("(scaling: Whole)");
        let picture = screen.window(uvec2(250, 200), 1, column(0));
        assert_eq!(
            (places(&picture, WHITE)[0], places(&picture, WHITE).len(), colors(&picture).len()),
            (uvec2(29, 36), 256, 2)
        );
    });
}
