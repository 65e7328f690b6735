use metagine_core::{Color, Rect, Vec2, vec2};
use metagine_draw::{Frame, layer};

use crate::screen::*;

const WALL: Rect = Rect::new(60.0, 22.0, 10.0, 20.0);

fn shine(frame: &mut Frame, pos: Vec2) {
    frame.light(pos, 6.0, Color::WHITE).reach(90.0).streaks(0.0);
}

#[test]
#[ignore = "needs GL"]
fn rays_fade_with_distance_and_stop_behind_what_is_in_front_of_the_light() {
    on_each_gl(&[], |screen| {
        for (layer, casts_shadow) in
            [(1, true), (layer::FOREGROUND, true), (-1, false), (layer::LABELS, false), (layer::HUD, false)]
        {
            let picture = screen.scene(|frame| {
                frame.rect(WALL, Color::BLACK).layer(layer);
                shine(frame, vec2(48.0, 32.0));
            });
            let open = [46, 36, 26, 16, 6].map(|x| at(&picture, x, 32)[0]);
            assert!(open.is_sorted_by(|a, b| a > b) && open[0] > 200 && open[4] > 30, "{open:?}");
            let behind = at(&picture, 79, 32)[0];
            assert!(
                if casts_shadow { behind < open[3] / 10 } else { behind.abs_diff(open[3]) < 6 },
                "{layer}: {behind}"
            );
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn a_light_off_the_screen_shines_in_unless_the_look_has_no_rays() {
    on_each_gl(&[], |screen| {
        let picture = screen.scene(|frame| shine(frame, vec2(-20.0, 32.0)));
        assert!((90..130).contains(&at(&picture, 10, 32)[0]), "{:?}", at(&picture, 10, 32));
        screen.wear("(rays: (strength: 0))");
        assert_eq!(colors(&screen.scene(|frame| shine(frame, vec2(9.0, 9.0)))), [BLACK].into());
    });
}

#[test]
#[ignore = "needs GL"]
fn sixty_four_lights_shine_and_one_more_is_reported() {
    let place = |number: u32| vec2((number % 8 * 12 + 6) as f32, (number / 8 % 8 * 8 + 4) as f32);
    let shine_many = |frame: &mut Frame, count: u32| {
        for number in 0..count {
            frame.light(place(number), 2.0, Color::WHITE).reach(4.0).streaks(0.0);
        }
    };
    on_each_gl(&[], |screen| {
        let picture = screen.scene(|frame| shine_many(frame, 64));
        assert!((0..64).map(place).all(|pos| at(&picture, pos.x as u32, pos.y as u32)[0] > 50));
        assert_eq!(screen.take_complaint(), "");
        screen.scene(|frame| shine_many(frame, 65));
        assert!(screen.take_complaint().contains("at most 64 lights"));
    });
}
