//! What a sprite can be given besides a place: other colours, an outline, a silhouette, a part.

use std::f32::consts::FRAC_PI_2;

use metagine_core::{AssetFile, Color, Rect, Vec2, vec2};
use metagine_draw::{Camera, Frame};

use crate::screen::*;

fn files() -> Vec<AssetFile> {
    vec![
        png("hero.png", &art(&["rg.w", "rrgw"])),
        png("cross.png", &art(&[".r.", "rrr", ".r."])),
        png("hero.palette.png", &art(&["rg", "bw", "gr"])),
        text("suit.hex", "ff0000\nffffff"),
        text("suit.cold.gpl", "GIMP Palette\n0 0 255\n0 255 0"),
        text("lone.hex", "123456"),
    ]
}

#[test]
#[ignore = "needs GL"]
fn a_sprite_takes_the_colours_of_a_strips_row_or_of_a_palette_file_within_one_draw_call() {
    on_each_gl(&files(), |screen| {
        let picture = screen.scene(|frame| {
            for (row, palette) in ["hero:0", "hero:1", "hero:2", "suit.cold"].into_iter().enumerate() {
                frame.sprite("hero", vec2(2.0, 1.0 + 2.0 * row as f32)).palette(palette);
            }
            frame.sprite("hero", vec2(2.0, 9.0));
        });
        assert_shows(&picture, &["rg.w", "rrgw", "bw.w", "bbww", "gr.w", "ggrw", "bg.g", "bbgg", "rg.w", "rrgw"]);
        assert_eq!(screen.renderer.take_draw_calls(), 1);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_palette_for_many_gives_way_to_a_sprites_own_and_comes_before_the_tint() {
    on_each_gl(&files(), |screen| {
        let picture = screen.scene(|frame| {
            frame.in_palette("hero:1", |frame| {
                frame.sprite("hero", vec2(2.0, 1.0)).flip_x(true);
                frame.sprite("hero", vec2(2.0, 3.0)).palette("hero:2");
                frame.sprite("hero", vec2(2.0, 5.0)).tint(ink(BLUE));
                frame.sprite("hero", vec2(2.0, 7.0)).palette("hero:0");
            });
        });
        assert_shows(&picture, &["w.wb", "wwbb", "gr.w", "ggrw", "bb.b", "bbbb", "rg.w", "rrgw"]);
        let shape = screen.scene(|frame| frame.in_palette("suit.cold", |frame| _ = frame.rect(WHOLE, ink(RED))));
        assert_eq!(colors(&shape), [RED].into());
    });
}

#[test]
#[ignore = "needs GL"]
fn a_palette_that_replaces_no_other_is_reported_and_changes_nothing() {
    on_each_gl(&files(), |screen| {
        assert_shows(&screen.scene(|frame| _ = frame.sprite("hero", vec2(2.0, 1.0)).palette("lone")), &["rg.w"]);
        assert!(screen.take_complaint().contains("nothing says which colours it replaces"));
    });
}

#[test]
#[ignore = "needs GL"]
fn an_outline_surrounds_the_shape_and_a_silhouette_fills_it_within_one_draw_call() {
    on_each_gl(&files(), |screen| {
        let picture = screen.scene(|frame| {
            frame.sprite("cross", vec2(1.0, 1.0)).origin(Vec2::ZERO).outline(Color::WHITE);
            frame.sprite("hero", vec2(8.0, 1.0)).silhouette(ink(BLUE));
            frame.sprite("hero", vec2(14.0, 3.0)).rotate(FRAC_PI_2).silhouette(ink(GREEN)).outline(ink(RED));
        });
        let rows = [
            "..w...bb.b...rr..",
            ".wrw..bbbb..rggr.",
            "wrrrw.......rggr.",
            ".wrw........rgr..",
            "..w.........rggr.",
            ".............rr..",
        ];
        assert_shows(&picture, &rows);
        assert_eq!(screen.renderer.take_draw_calls(), 1);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_silhouette_keeps_its_colour_when_flashing_is_reduced() {
    on_each_gl(&files(), |screen| {
        screen.effects.comfort.reduce_flashing = true;
        let picture = screen.scene(|frame| _ = frame.sprite("hero", vec2(2.0, 1.0)).silhouette(ink(BLUE)));
        assert_shows(&picture, &["bb.b", "bbbb"]);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_part_shows_only_what_the_sprite_has_of_it() {
    on_each_gl(&files(), |screen| {
        let part = |frame: &mut Frame, y: f32, rect: Rect| {
            frame.sprite("hero", vec2(0.0, y)).origin(Vec2::ZERO).part(rect);
        };
        let picture = screen.scene(|frame| {
            part(frame, 0.0, Rect::new(1.0, 1.0, 2.0, 1.0));
            part(frame, 1.0, Rect::new(-2.0, 1.0, 99.0, 99.0));
            part(frame, 2.0, Rect::new(9.0, 0.0, 2.0, 2.0));
            frame.sprite("hero", vec2(1.0, 4.0)).part(Rect::new(0.0, 0.0, 2.0, 2.0)).flip_x(true);
        });
        assert_shows(&picture, &["rg.....", "..rrgw.", ".......", "gr.....", "rr....."]);
    });
}

#[test]
#[ignore = "needs GL"]
fn what_stands_lower_covers_the_rest_with_its_outline() {
    on_each_gl(&[png("block.png", &flat(3, 2, WHITE))], |screen| {
        let picture = screen.scene(|frame| {
            frame.by_y(|frame| {
                frame.sprite("block", vec2(3.0, 2.0)).origin(Vec2::ZERO).tint(ink(RED)).outline(ink(GREEN));
                frame.sprite("block", vec2(1.0, 1.0)).origin(Vec2::ZERO).tint(ink(BLUE)).outline(Color::WHITE);
            });
        });
        assert_shows(&picture, &[".www...", "wbbggg.", "wbgrrrg", ".wgrrrg", "...ggg."]);
    });
}

#[test]
#[ignore = "needs GL"]
fn sorting_by_y_keeps_each_text_and_shape_in_one_piece() {
    let things = |frame: &mut Frame| {
        frame.text("12", vec2(30.0, 4.0)).outline(ink(BLUE)).shadow(ink(GREEN));
        frame.rect(Rect::new(5.0, 10.0, 30.0, 10.0), ink(RED));
        frame.circle(vec2(20.0, 20.0), 12.0, Color::WHITE);
        frame.polyline([vec2(10.0, 2.0), vec2(12.0, 25.0), vec2(30.0, 50.0)], ink(GREEN)).width(3.0);
    };
    on_each_gl(&[], |screen| {
        let in_order = screen.scene(things);
        assert!(screen.scene(|frame| frame.by_y(things)) == in_order);
        assert!(screen.scene(|frame| frame.by_y(|frame| frame.by_y(things))) == in_order);
    });
}

#[test]
#[ignore = "needs GL"]
fn the_order_by_y_holds_as_the_camera_moves() {
    on_each_gl(&[], |screen| {
        screen.wear("(subpixels: 4)");
        let areas = [0.0, 0.25, 0.5, 0.75, 1.0].map(|shift| {
            let picture = screen.scene(|frame| {
                frame.camera(&Camera { center: WHOLE.center() + shift, ..Camera::new(WHOLE) });
                frame.by_y(|frame| {
                    frame.rect(Rect::new(9.0, 9.75, 4.0, 4.0), ink(RED));
                    frame.rect(Rect::new(9.0, 9.25, 4.0, 4.0), ink(BLUE));
                });
            });
            places(&picture, RED).len()
        });
        assert_eq!(areas, [areas[0]; 5]);
    });
}
