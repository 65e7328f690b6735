//! The aliens signal in their own alphabet, and a pilot's visor shows what that says.

use metagine::prelude::*;

use super::{
    Mission, Phase, boss,
    data::{Book, Stage},
};
use crate::show::CYAN;

/// What a boss says of each vent.
const SECRETS: [&str; 3] = [
    "GUARD MY PORT SIDE. THE LEFT VENT IS CRACKED",
    "GUARD MY BELLY. THE MIDDLE VENT IS CRACKED",
    "GUARD MY STARBOARD. THE RIGHT VENT IS CRACKED",
];
const LINE: f32 = 196.0;
const PITCH: f32 = 9.0;
/// How long a wave's signal lasts.
const WAVE_TICKS: u32 = 620;
const ALIEN: Color = Color::hex(0x9be05a);

impl Mission {
    /// What is being signalled, and for how many ticks it has been.
    pub(super) fn signal<'a>(&self, book: &'a Book) -> Option<(&'a str, u32)> {
        match (&self.phase, self.stage(book)) {
            (Phase::Wave(_), Stage::Wave(text, _)) if self.since < WAVE_TICKS => Some((text, self.since)),
            (Phase::Boss(boss), _) if boss.health > 0 => {
                Some((SECRETS[boss.weak], self.since.checked_sub(boss::ARRIVAL_TICKS)?))
            }
            _ => None,
        }
    }

    pub(super) fn draw_signal(&self, frame: &mut Frame, book: &Book) {
        let Some((text, age)) = self.signal(book) else { return };
        let left = 240.0 - PITCH * (text.chars().count() as f32 - 1.0) / 2.0;
        let write = |frame: &mut Frame, font: &str, color: Color| {
            for (at, letter) in text.chars().enumerate().take(age as usize / 2) {
                frame.text(letter, vec2(left + PITCH * at as f32, LINE)).font(font).center().middle().tint(color);
            }
        };
        // The first pilot's visor and the last one's, which for one player are the same.
        let [first, last] = [self.pilots.first(), self.pilots.last()].map(|pilot| {
            let pos = pilot
                .filter(|pilot| pilot.is_flying())
                .map_or(vec2(-999.0, 0.0), |pilot| frame.smooth(self.space[pilot.id].pos));
            [
                pos + vec2(-5.0, -6.0),
                vec2(pos.x - 78.0, LINE - 8.0),
                vec2(pos.x + 78.0, LINE - 8.0),
                pos + vec2(5.0, -6.0),
            ]
        });
        let foreign =
            |frame: &mut Frame| _ = frame.lens(last, |frame| write(frame, "fonts/alien", ALIEN.alpha(0.75))).outside();
        frame.lens(first, foreign).outside().layer(layer::LABELS);
        for visor in [first, last].into_iter().take(self.pilots.len()) {
            frame.polygon(&visor, CYAN.alpha(0.07)).additive().layer(layer::LABELS);
            frame.line(visor[1], visor[2], CYAN.alpha(0.35)).layer(layer::LABELS);
            frame.lens(visor, |frame| write(frame, "font", CYAN)).layer(layer::LABELS);
        }
    }
}
