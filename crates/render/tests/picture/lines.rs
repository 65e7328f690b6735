use std::f32::consts::TAU;

use metagine_core::{Color, Rect, Rng, Vec2, math, uvec2, vec2};
use metagine_draw::Frame;

use crate::screen::*;

const HALF: Rgb = [128; 3];

fn glass() -> Color {
    Color::WHITE.alpha(0.5)
}

#[test]
#[ignore = "needs GL"]
fn a_translucent_outline_of_any_width_is_blended_once_and_has_no_notch() {
    on_each_gl(&[], |screen| {
        let mut rng = Rng::new(1);
        for _ in 0..60 {
            let sides = rng.int(3..8);
            let turn = rng.float(0.0..TAU);
            let width = rng.pick([3.0, 4.0, 7.0]).unwrap();
            let corner = |side| WHOLE.center() + math::direction(turn + side as f32 * TAU / sides as f32) * 22.0;
            let corners: Vec<Vec2> = (0..sides).map(|side| corner(side).round()).collect();
            let picture = screen.scene(|frame| _ = frame.polygon(&corners, glass()).outline(width));
            assert_eq!(colors(&picture), [BLACK, HALF].into(), "{corners:?}");
            for (x, y, _) in picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] == 0) {
                let is_near = |corner: &Vec2| corner.distance(uvec2(x, y).as_vec2()) < width / 2.0 - 0.1;
                assert!(!corners.iter().any(is_near), "{x}, {y} in {corners:?}");
            }
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn a_thin_polyline_has_each_of_its_pixels_once() {
    on_each_gl(&[], |screen| {
        let points = [vec2(0.0, 0.0), vec2(3.0, 0.0), vec2(3.0, 3.0)];
        assert_shows(
            &screen.scene(|frame| _ = frame.polyline(points, ink(RED))),
            &["rrrr.", "...r.", "...r.", "...r."],
        );
        let closed = screen.scene(|frame| _ = frame.polyline(points, glass()).closed());
        assert_eq!((places(&closed, HALF).len(), colors(&closed).len()), (9, 2));
    });
}

#[test]
#[ignore = "needs GL"]
fn a_right_angle_is_square_and_a_hairpin_grows_no_spike() {
    on_each_gl(&[], |screen| {
        let corner = [vec2(0.0, 1.0), vec2(5.0, 1.0), vec2(5.0, 5.0)];
        let picture = screen.scene(|frame| _ = frame.polyline(corner, ink(RED)).width(3.0));
        assert_shows(&picture, &["rrrrrrr.", "rrrrrrr.", "rrrrrrr.", "....rrr.", "....rrr.", "....rrr.", "........"]);

        let hairpin = [vec2(5.0, 30.0), vec2(60.0, 31.0), vec2(5.0, 33.0)];
        let picture = screen.scene(|frame| _ = frame.polyline(hairpin, ink(RED)).width(6.0));
        assert!((59.0..66.0).contains(&extent(&picture, RED).max.x));
    });
}

#[test]
#[ignore = "needs GL"]
fn a_ribbon_tapers_fades_and_carries_a_sprite() {
    on_each_gl(&[png("laser.png", &art(&["rg", "bw"]))], |screen| {
        let points = [vec2(8.0, 32.0), vec2(40.0, 32.0), vec2(88.0, 32.0)];
        let picture =
            screen.scene(|frame| _ = frame.polyline(points, ink(RED)).width(21.0).taper(1.0).fade_to(ink(BLUE)));
        let height = |x: u32| (0..64).filter(|&y| at(&picture, x, y) != BLACK).count();
        assert_eq!([8, 48, 88].map(height), [21, 11, 1]);
        let reds: Vec<_> = (8..=88).map(|x| at(&picture, x, 32)[0]).collect();
        assert!(reds.is_sorted_by(|a, b| a >= b) && reds[0] > 245 && reds[80] < 10, "{reds:?}");

        let trail = screen.scene(|frame| {
            frame.background(Color::WHITE);
            frame.polyline(points, ink(RED)).width(3.0).fade_to(Color::CLEAR);
        });
        assert!(colors(&trail).len() > 20 && colors(&trail).iter().all(|color| color[0] >= 254));

        let laser = [vec2(0.0, 1.0), vec2(7.0, 1.0)];
        let picture = screen.scene(|frame| _ = frame.polyline(laser, Color::WHITE).width(4.0).sprite("laser"));
        assert_shows(&picture, &["rrrrgggg.", "rrrrgggg.", "bbbbwwww.", "bbbbwwww.", "........."]);
    });
}

#[test]
#[ignore = "needs GL"]
fn lines_through_no_points_the_same_point_or_no_number_draw_nothing_wild() {
    on_each_gl(&[], |screen| {
        let here = vec2(9.0, 9.0);
        for points in [&[][..], &[here], &[here; 3], &[here, Vec2::NAN, here + 1.0]] {
            for width in [-1.0, 0.0, 1.0, 5.0, f32::NAN] {
                let picture = screen.scene(|frame| _ = frame.polyline(points, Color::WHITE).width(width).closed());
                assert!(places(&picture, WHITE).iter().all(|at| at.as_vec2().distance(here) < 6.0));
            }
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn the_vector_look_draws_a_line_as_fine_as_the_window_allows_and_makes_it_glow() {
    let slope = |frame: &mut Frame| _ = frame.line(vec2(8.0, 30.0), vec2(88.0, 34.0), Color::WHITE);
    on_each_gl(&[], |screen| {
        screen.look = screen.assets.looks.get_or_report("vector".into()).unwrap().clone();
        screen.list.monitor.size = Some(SIZE * 8);
        let picture = screen.window(SIZE * 8, 1, slope);
        for x in 100..660 {
            let core: Vec<u32> = (0..512).filter(|&y| at(&picture, x, y)[0] > 220).collect();
            let middle = core.iter().map(|&y| y as f32 + 0.5).sum::<f32>() / core.len() as f32;
            let wanted = 30.5 * 8.0 + (x as f32 + 0.5 - 8.5 * 8.0) / 20.0;
            assert!((2..8).contains(&core.len()) && (middle - wanted).abs() < 1.0, "{x}: {core:?}");
        }
        let glow = [16, 48, 150].map(|away| at(&picture, 384, 260 + away)[0]);
        assert!(glow[0] > glow[1] && glow[1] > 0 && glow[2] == 0, "{glow:?}");

        // Nothing but lines is a beam.
        let block = screen.scene(|frame| _ = frame.rect(Rect::new(1.0, 1.0, 1.0, 1.0), Color::WHITE));
        assert_eq!(extent(&block, WHITE), Rect::new(8.0, 8.0, 8.0, 8.0));
    });
}
