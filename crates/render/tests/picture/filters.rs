use std::collections::BTreeSet;

use metagine_content::{Lut, RgbaImage};
use metagine_core::{Color, Rect, Rng, uvec2};
use metagine_draw::{DrawList, Frame, layer};

use crate::screen::*;

/// Each grey, four pixels wide.
fn ramp(frame: &mut Frame) {
    for level in 0..256 {
        frame.rect(Rect::new(level as f32 * 4.0, 0.0, 4.0, 4.0), Color::hex(level * 0x010101));
    }
}

fn mean(picture: &RgbaImage, level: u32) -> f32 {
    (0..16).map(|at| f32::from(picture[(level * 4 + at % 4, at / 4)][1])).sum::<f32>() / 16.0
}

fn of_color(screen: &mut Screen, hex: u32) -> Rgb {
    at(&screen.scene(|frame| frame.background(Color::hex(hex))), 1, 1)
}

#[test]
#[ignore = "needs GL"]
fn posterising_leaves_exactly_18_levels_and_dithering_keeps_the_mean() {
    on_each_gl(&[], |screen| {
        screen.list = DrawList::new(uvec2(1024, 4));
        for (look, most_error) in [("(pixels: (levels: 18))", 7.5), ("(pixels: (levels: 18, dither: 1))", 1.0)] {
            screen.wear(look);
            let picture = screen.scene(ramp);
            assert_eq!(colors(&picture), (0..18).map(|level| [level * 15; 3]).collect());
            assert!((0..256).all(|level| (mean(&picture, level) - level as f32).abs() <= most_error), "{look}");
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn a_palette_leaves_only_its_colours_and_leaves_those_alone() {
    on_each_gl(&[text("four.hex", "000000\n606060\nffffff\nff0000\n")], |screen| {
        screen.list = DrawList::new(uvec2(1024, 4));
        screen.wear(r#"(pixels: (palette: "four", dither: 1))"#);
        let picture = screen.scene(ramp);
        assert_eq!(colors(&picture), [BLACK, [0x60; 3], WHITE].into());
        assert!((0..256).all(|level| (mean(&picture, level) - level as f32).abs() < 8.0));
        assert_eq!(colors(&screen.scene(|frame| frame.background(Color::hex(0x606060)))), [[0x60; 3]].into());
        screen.wear(r#"(pixels: (palette: "four"))"#);
        assert_eq!([0xd02010, 0x202020].map(|hex| of_color(screen, hex)), [RED, BLACK]);
    });
}

#[test]
#[ignore = "needs GL"]
fn downsampling_comes_before_posterising_and_dithering() {
    on_each_gl(&[], |screen| {
        screen.wear("(pixels: (downsample: 6, levels: 2, dither: 1))");
        let picture = screen.scene(|frame| {
            (0..48).for_each(|x| _ = frame.rect(Rect::new(x as f32 * 2.0, 0.0, 1.0, 64.0), Color::WHITE));
        });
        assert!(picture.enumerate_pixels().all(|(x, y, pixel)| *pixel == picture[(x / 6 * 6, y / 6 * 6)]));
        assert_eq!(colors(&picture), [BLACK, WHITE].into());
        assert!((0.4..0.6).contains(&(places(&picture, WHITE).len() as f32 / (96.0 * 64.0))));
    });
}

#[test]
#[ignore = "needs GL"]
fn saturation_and_tables_change_colours_as_they_say() {
    let mut swapped = Lut::neutral_strip(16);
    swapped.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
    let doubling = (0..8).map(|at| format!("{} {} {}\n", at % 2 * 2, at / 2 % 2 * 2, at / 4 * 2)).collect::<String>();
    let files = [png("swapped.lut.png", &swapped), text("doubling.cube", &format!("LUT_3D_SIZE 2\n{doubling}"))];
    on_each_gl(&files, |screen| {
        let mut rng = Rng::new(1);
        for hex in [(); 20].map(|()| rng.bits() >> 8) {
            let [_, r, g, b] = hex.to_be_bytes();
            let grey = (0.299 * f32::from(r) + 0.587 * f32::from(g) + 0.114 * f32::from(b)).round() as u8;
            for (grade, wanted) in [
                ("saturation: 0", [grey; 3]),
                (r#"lut: "neutral""#, [r, g, b]),
                (r#"lut: "swapped""#, [b, g, r]),
                (r#"lut: "swapped", lut_strength: 0.5"#, [r.midpoint(b), g, r.midpoint(b)]),
                (r#"lut: "doubling""#, [r, g, b].map(|part| part.saturating_mul(2))),
            ] {
                screen.wear(&format!("(grade: ({grade}))"));
                assert_near(of_color(screen, hex), wanted);
            }
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn labels_and_the_hud_stay_undithered_while_the_foreground_covers_the_labels() {
    on_each_gl(&[], |screen| {
        screen.wear("(pixels: (levels: 2, dither: 1))");
        let picture = screen.scene(|frame| {
            for (left, layer) in [(72.0, layer::HUD), (48.0, layer::FOREGROUND), (24.0, layer::LABELS), (0.0, 0)] {
                frame.rect(Rect::new(left, 0.0, 96.0, 64.0), Color::hex(0x646464)).layer(layer);
            }
        });
        let column = |x| (0..4).map(|y| at(&picture, x, y)).collect::<BTreeSet<_>>();
        let (dithered, sharp) = (BTreeSet::from([BLACK, WHITE]), BTreeSet::from([[100; 3]]));
        assert_eq!([0, 24, 48, 72].map(column), [dithered.clone(), sharp.clone(), dithered, sharp]);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_game_changes_the_look_for_one_frame() {
    on_each_gl(&[], |screen| {
        let picture = screen.scene(|frame| {
            frame.background(Color::hex(0xff0000));
            frame.look().grade.saturation = 0.0;
        });
        assert_eq!([at(&picture, 0, 0), of_color(screen, 0xff0000)], [[76; 3], RED]);
    });
}
