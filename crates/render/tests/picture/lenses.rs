use metagine_core::{Color, Rect, Rng, Vec2, vec2};
use metagine_draw::{Camera, Frame};

use crate::screen::*;

fn fill(frame: &mut Frame, hex: u32) {
    frame.rect(frame.view(), Color::hex(hex));
}

#[test]
#[ignore = "needs GL"]
fn a_lens_of_any_four_corners_shows_on_exactly_the_pixels_of_its_polygon() {
    on_each_gl(&[], |screen| {
        let (mut rng, mut camera) = (Rng::new(1), Camera::new(Rect::new(0.0, 0.0, 96.0, 64.0)));
        for _ in 0..100 {
            let corners = [(); 4].map(|()| rng.point_in(Rect::new(-20.0, -20.0, 140.0, 100.0)));
            camera.center += rng.point_in(Rect::default().grown(2.0));
            let polygon = screen.scene(|frame| {
                frame.camera(&camera);
                fill(frame, 0x0000ff);
                frame.polygon(&corners, Color::WHITE);
            });
            let lens = screen.scene(|frame| {
                frame.camera(&camera);
                frame.lens(corners, |frame| fill(frame, 0xffffff));
                frame.lens(corners, |frame| fill(frame, 0x0000ff)).outside();
            });
            assert!(lens == polygon, "{corners:?}");
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn lenses_nest_and_keep_their_place_among_the_layers() {
    on_each_gl(&[], |screen| {
        let band = |from: f32, to: f32| Rect { min: vec2(from, 0.0), max: vec2(to, 64.0) };
        let picture = screen.scene(|frame| {
            frame.rect(band(25.0, 28.0), Color::hex(0xff00ff)).layer(2);
            let outer = |frame: &mut Frame| {
                fill(frame, 0xff0000);
                frame.lens(band(20.0, 60.0).corners(), |frame| fill(frame, 0xffffff));
            };
            frame.lens(band(10.0, 30.0).corners(), outer).layer(1);
            frame.rect(Rect { min: Vec2::ZERO, max: vec2(40.0, 64.0) }, Color::hex(0x000001));
        });
        assert_eq!(
            [5, 15, 22, 26, 35, 50].map(|x| at(&picture, x, 9)),
            [[0, 0, 1], RED, WHITE, MAGENTA, [0, 0, 1], BLACK]
        );
    });
}

#[test]
#[ignore = "needs GL"]
fn a_camera_that_is_set_inside_a_lens_moves_its_contents_and_nothing_else() {
    on_each_gl(&[], |screen| {
        let far = Camera { center: vec2(1048.0, 32.0), ..Camera::new(WHOLE) };
        let picture = screen.scene(|frame| {
            frame.lens(Rect::new(10.0, 10.0, 20.0, 20.0).corners(), |frame| {
                frame.camera(&far);
                frame.rect(Rect::new(1020.0, 0.0, 50.0, 64.0), Color::WHITE);
            });
            frame.rect(Rect::new(50.0, 5.0, 2.0, 2.0), ink(RED));
        });
        assert_eq!(extent(&picture, WHITE), Rect::new(20.0, 10.0, 10.0, 20.0));
        assert_eq!(extent(&picture, RED), Rect::new(50.0, 5.0, 2.0, 2.0));
    });
}

#[test]
#[ignore = "needs GL"]
fn sixteen_lenses_nest_and_one_more_is_reported() {
    fn nest(frame: &mut Frame, depth: u32, deepest: u32) {
        let corners = WHOLE.grown(-(depth as f32)).corners();
        frame.lens(
            corners,
            |frame| if depth < deepest { nest(frame, depth + 1, deepest) } else { fill(frame, 0xffffff) },
        );
    }
    on_each_gl(&[], |screen| {
        assert_eq!(extent(&screen.scene(|frame| nest(frame, 1, 16)), WHITE), WHOLE.grown(-16.0));
        assert_eq!(screen.take_complaint(), "");
        assert_eq!(colors(&screen.scene(|frame| nest(frame, 1, 17))), [BLACK].into());
        assert!(screen.take_complaint().contains("at most 16 lenses"));
    });
}
