use metagine_core::{AssetFile, Color, Rect, Vec2, uvec2, vec2};
use metagine_draw::{Canvas, Frame};
use metagine_render::Renderer;
use metagine_window::{Api, Headless};

use crate::screen::*;

const SIGN: Canvas = Canvas::new("sign", uvec2(4, 2));
const FLOOR: Canvas = Canvas::new("floor", uvec2(8, 1));

fn dot() -> [AssetFile; 1] {
    [png("dot.png", &flat(1, 1, WHITE))]
}

fn letters(frame: &mut Frame) {
    frame.rect(Rect::new(0.0, 0.0, 1.0, 2.0), ink(RED));
    frame.rect(Rect::new(2.0, 1.0, 9.0, 9.0), ink(GREEN));
}

fn floor(frame: &mut Frame) {
    frame.canvas(FLOOR, Vec2::ZERO);
}

fn stain(screen: &mut Screen, x: f32, color: Rgb) {
    screen.cue(|cues| _ = cues.decal(FLOOR, "dot", vec2(x, 0.0)).tint(ink(color)));
}

#[test]
#[ignore = "needs GL"]
fn a_canvas_is_drawn_as_a_sprite_is_and_is_clear_where_nothing_is_painted() {
    on_each_gl(&[], |screen| {
        let picture = screen.scene(|frame| {
            frame.rect(Rect::new(0.0, 0.0, 6.0, 1.0), ink(BLUE));
            frame.canvas(SIGN, Vec2::ZERO);
            frame.paint(SIGN, letters);
            frame.canvas(SIGN, vec2(4.0, 2.0)).flip_x(true);
            frame.canvas(SIGN, vec2(0.0, 4.0)).part(Rect::new(2.0, 1.0, 1.0, 1.0)).scale(2.0);
        });
        assert_shows(&picture, &["rbbbbb", "r.gg..", "...r..", "gg.r..", "gg....", "gg...."]);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_canvas_can_show_another_that_is_painted_later() {
    on_each_gl(&[], |screen| {
        let picture = screen.scene(|frame| {
            frame.paint(FLOOR, |frame| _ = frame.canvas(SIGN, vec2(1.0, -1.0)));
            frame.paint(SIGN, letters);
            floor(frame);
        });
        assert_shows(&picture, &[".r.gg.", "......"]);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_canvas_is_drawn_again_only_when_it_changes() {
    on_each_gl(&[], |screen| {
        let calls = [RED, RED, BLUE].map(|color| {
            let picture = screen.scene(|frame| {
                frame.paint(SIGN, |frame| _ = frame.rect(frame.screen(), ink(color)));
                frame.canvas(SIGN, Vec2::ZERO);
            });
            assert_eq!(extent(&picture, color), Rect::new(0.0, 0.0, 4.0, 2.0));
            screen.renderer.take_draw_calls()
        });
        assert_eq!(calls, [2, 1, 2]);
    });
}

#[test]
#[ignore = "needs GL"]
fn decals_stay_over_what_is_painted_until_they_are_cleared_or_rewound() {
    on_each_gl(&dot(), |screen| {
        stain(screen, 1.0, RED);
        assert_shows(&screen.scene(floor), &[".r.."]);
        stain(screen, 2.0, GREEN);
        stain(screen, 1.0, BLUE);
        assert_shows(&screen.scene(floor), &[".bg."]);
        let painted = screen.scene(|frame| {
            frame.paint(FLOOR, |frame| frame.background(Color::WHITE));
            floor(frame);
        });
        assert_shows(&painted, &["wbgw"]);

        screen.cue(|cues| cues.clear_decals(FLOOR));
        stain(screen, 3.0, RED);
        assert_shows(&screen.scene(floor), &["...r"]);
        screen.effects.jump(-3);
        assert_shows(&screen.scene(floor), &[".rg."]);
        screen.effects.jump(1);
        assert_shows(&screen.scene(floor), &[".bg."]);
        stain(screen, 0.0, RED);
        screen.effects.jump(5);
        assert_shows(&screen.scene(floor), &["rbg."]);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_translucent_decal_is_blended_once_however_many_pictures_follow() {
    on_each_gl(&dot(), |screen| {
        screen.cue(|cues| _ = cues.decal(FLOOR, "dot", Vec2::ZERO).tint(Color::WHITE.alpha(0.5)));
        for x in 1..5 {
            stain(screen, x as f32, RED);
            assert_near(at(&screen.scene(floor), 0, 0), [128; 3]);
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn decals_come_back_in_a_new_context() {
    let mut kept = None;
    for _ in 0..2 {
        let context = Headless::new(Api::ALL).unwrap();
        let renderer = Renderer::new(context.gl()).unwrap();
        let mut screen = Screen::new(renderer, &dot());
        match kept.take() {
            Some(earlier) => (screen.effects, screen.list) = earlier,
            None => stain(&mut screen, 2.0, RED),
        }
        assert_shows(&screen.scene(floor), &["..r."]);
        kept = Some((screen.effects, screen.list));
    }
}

#[test]
#[ignore = "needs GL"]
fn a_canvas_that_is_too_large_is_reported() {
    on_each_gl(&[], |screen| {
        screen.scene(|frame| _ = frame.canvas(Canvas::new("vast", uvec2(9000, 4)), Vec2::ZERO));
        assert!(screen.take_complaint().contains("from 1 to 8192"));
    });
}
