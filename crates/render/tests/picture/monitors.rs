//! A monitor on its side, and pixels that are not square.

use image::imageops::{rotate90, rotate180, rotate270};
use metagine_core::{Color, Rect, uvec2, vec2};
use metagine_draw::Frame;
use metagine_render::scene_point;

use crate::screen::*;

fn dot(frame: &mut Frame) {
    frame.background(Color::hex(0x808080));
    frame.rect(Rect::new(10.0, 20.0, 1.0, 1.0), ink(RED));
}

#[test]
#[ignore = "needs GL"]
fn a_turned_picture_is_the_upright_one_turned_with_its_scanlines_and_mask() {
    on_each_gl(&[], |screen| {
        screen.wear("(scanlines: 0.6, mask: (pattern: Grille, strength: 0.5), vignette: 0.3, bloom: (strength: 1))");
        let upright = screen.window(SIZE * 4, 1, dot);
        for (turns, wanted) in [(1, rotate90(&upright)), (2, rotate180(&upright)), (3, rotate270(&upright))] {
            screen.list.monitor.quarter_turns = turns;
            let turned = screen.window(wanted.dimensions().into(), 1, dot);
            let worst = turned.iter().zip(wanted.iter()).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(worst <= Some(2), "{turns}: {worst:?}");
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn the_pointer_finds_the_pixel_under_it_however_the_picture_is_turned_and_stretched() {
    on_each_gl(&[], |screen| {
        let window = uvec2(700, 500);
        for (turns, aspect) in (0..4).flat_map(|turns| [(turns, 1.0), (turns, 8.0 / 7.0)]) {
            screen.list.monitor.quarter_turns = turns;
            screen.list.monitor.pixel_aspect = aspect;
            let shown = extent(&screen.window(window, 1, dot), RED);
            assert_eq!(scene_point(&screen.list, window, shown.center()).floor(), vec2(10.0, 20.0), "{turns} {aspect}");
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn wide_pixels_widen_the_picture() {
    on_each_gl(&[], |screen| {
        screen.list.monitor.pixel_aspect = 1.5;
        let window = screen.list.monitor.window_for(SIZE, 4);
        assert_eq!(window, uvec2(576, 256));
        assert_eq!(extent(&screen.window(window, 1, dot), RED), Rect::new(60.0, 80.0, 6.0, 4.0));
    });
}
