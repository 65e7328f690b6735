use metagine_core::{Color, Rect, Vec2, vec2};

use crate::screen::*;

#[test]
#[ignore = "needs GL"]
fn centred_text_of_any_width_holds_only_its_two_colours() {
    on_each_gl(&[], |screen| {
        for text in ["I", "Il", "WAVE 1", "WAVE 11"] {
            let picture = screen.scene(|frame| _ = frame.text(text, vec2(47.3, 20.5)).center().middle());
            assert_eq!(colors(&picture), [BLACK, WHITE].into());
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn wrapped_text_stays_within_its_width_and_the_bounds_it_reports() {
    on_each_gl(&[], |screen| {
        let mut bounds = Rect::default();
        let text = "a monkey in a supercalifragilistic capsule";
        let picture = screen.scene(|frame| bounds = frame.text(text, vec2(90.0, 2.0)).right().wrap(70.0).bounds());
        let ink = places(&picture, WHITE);
        assert!(
            bounds.size().x <= 70.0 && bounds.size().y > 30.0 && ink.iter().all(|at| bounds.contains(at.as_vec2()))
        );
        let words = ["a monkey", "in a", "supercali", "fragilistic", "capsule"];
        let apart = words.map(|word| places(&screen.scene(|frame| _ = frame.text(word, Vec2::ONE)), WHITE).len());
        assert_eq!(ink.len(), apart.iter().sum());
    });
}

#[test]
#[ignore = "needs GL"]
fn latin_1_is_covered_and_a_missing_glyph_shows_a_box() {
    on_each_gl(&[], |screen| {
        let mut glyph = |letter: char| places(&screen.scene(|frame| _ = frame.text(letter, vec2(4.0, 4.0))), WHITE);
        let missing = glyph('猫');
        assert!(missing.len() > 10 && glyph('🚀') == missing);
        for letter in ('!'..='~').chain('¡'..='ÿ').filter(|&letter| letter != '\u{ad}') {
            assert!(![Vec::new(), missing.clone()].contains(&glyph(letter)), "{letter}");
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn an_outline_parts_the_text_from_what_is_behind() {
    on_each_gl(&[], |screen| {
        let plain = screen.scene(|frame| _ = frame.text("Able!", vec2(9.0, 9.0)));
        let picture = screen.scene(|frame| _ = frame.text("Able!", vec2(9.0, 9.0)).outline(Color::hex(0xff0000)));
        assert_eq!(places(&picture, WHITE), places(&plain, WHITE));
        for ink in places(&picture, WHITE) {
            assert!(
                [(0, 1), (2, 1), (1, 0), (1, 2)]
                    .iter()
                    .all(|(x, y)| at(&picture, ink.x + x - 1, ink.y + y - 1) != BLACK)
            );
        }
    });
}
