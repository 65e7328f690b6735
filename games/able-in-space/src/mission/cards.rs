//! The cards between stages: the tally and the ending.

use metagine::prelude::*;

use super::{
    ENDING_TICKS, Mission,
    data::{Book, Stage},
    score::TALLY_STEPS,
};
use crate::show::{BRIGHT, CYAN, DIM, YELLOW, say};

const ENDING: [&str; 4] = [
    "The capsule came down in the Atlantic before dawn.",
    "The report says that the flight took sixteen minutes,",
    "and that nothing unusual happened.",
    "Able had a banana, and kept an eye on the sky.",
];

/// From 0 up to 1 and down again, in `ticks`.
pub(super) fn fade(since: u32, ticks: u32) -> f32 {
    (since.min(ticks.saturating_sub(since)) as f32 / 25.0).min(1.0)
}

impl Mission {
    pub(super) fn draw_tally(&self, frame: &mut Frame, book: &Book, accent: Color) {
        let (score, rules) = (&self.score, &book.rules.tally);
        match self.stage(book) {
            Stage::Wave(..) => {
                say(frame, format_args!("WAVE {}-{} CLEAR", self.act + 1, self.stage + 1), 78.0, 2.0, accent);
            }
            Stage::Boss(_) => say(frame, format_args!("ACT {} CLEAR", self.act + 1), 78.0, 2.0, accent),
            Stage::Bonus => say(frame, "BONUS OVER", 78.0, 2.0, accent),
        }
        let mut line = |y, label: std::fmt::Arguments, points: u32| {
            frame.text(label, vec2(160.0, y)).tint(if points > 0 { BRIGHT } else { DIM }).outline(Color::BLACK);
            frame
                .text(points, vec2(320.0, y))
                .right()
                .tint(if points > 0 { YELLOW } else { DIM })
                .outline(Color::BLACK);
        };
        if self.since >= TALLY_STEPS.0 {
            line(112.0, format_args!("ACCURACY {}%", score.counted), score.counted * rules.per_percent);
        }
        if self.since >= TALLY_STEPS.1 {
            line(126.0, format_args!("NOT A SCRATCH"), if score.harmed { 0 } else { rules.unharmed });
        }
    }

    pub(super) fn draw_ending(&self, frame: &mut Frame) {
        let alpha = fade(self.since, ENDING_TICKS);
        frame.rect(frame.screen(), Color::hex(0x05050e).alpha(alpha));
        say(frame, "EARTH IS SAFE", 16.0, 2.0, YELLOW.alpha(alpha));
        frame.sprite("ending", vec2(240.0, 102.0)).tint(Color::WHITE.alpha(alpha));
        for (at, text) in (0..).zip(ENDING) {
            let typed = self.since.saturating_sub(60 + 170 * at) as usize / 2;
            frame.text(text, vec2(240.0, 174.0 + 14.0 * at as f32)).center().reveal(typed).tint(BRIGHT.alpha(alpha));
        }
        say(
            frame,
            "They will be back, and faster.",
            244.0,
            1.0,
            CYAN.alpha(alpha.min(fade(self.since.saturating_sub(820), ENDING_TICKS))),
        );
    }
}
