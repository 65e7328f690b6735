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
