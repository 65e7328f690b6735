//! How each screen of the cabinet is drawn.

use std::fmt::Display;

use metagine_core::{Color, Rect, Vec2, vec2};
use metagine_draw::Frame;

use crate::{
    Shell,
    rows::Row,
    shell::{MOURNING, Screen},
};

const LAYER: i16 = crate::Theme::LAYER;
/// From one line of a menu to the next.
const PITCH: f32 = 13.0;

impl Screen {
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Pause => "PAUSED",
            Self::Scores => "SCORES",
            Self::Options => "OPTIONS",
            Self::Controls | Self::Listen(_) => "CONTROLS",
            Self::Demo => "DEMO",
            Self::Watch => "REPLAY",
            Self::Title | Self::Play | Self::GameOver | Self::Initials => "",
        }
    }
}

impl Shell {
    /// Draws the present screen, over the game if that [shows](Self::shows_game).
    pub fn draw(&self, frame: &mut Frame) {
        let (theme, screen, size) = (&self.offer.theme, self.screen(), frame.screen().size());
        let blink = if self.age % 60 < 40 { theme.accent } else { Color::CLEAR };
        if !self.shows_game() {
            match theme.title {
                Some(draw) => draw(frame, self.clock),
                None => line(frame, &self.offer.title, size.y * 0.25, 3.0, theme.accent),
            }
        }
        match screen {
            Screen::Play => {}
            Screen::Demo | Screen::Watch => {
                let hint = if screen == Screen::Demo { "PRESS ANY KEY" } else { "SPACE STOPS IT" };
                line(frame, format_args!("{} - {hint}", screen.heading()), size.y - 14.0, 1.0, blink);
            }
            Screen::Title => {
                theme
                    .legend
                    .iter()
                    .for_each(|share| line(frame, self.legend(), size.y * share, 1.0, theme.text.alpha(0.7)));
                self.draw_rows(frame, size * theme.menu, 130.0);
            }
            Screen::Pause => {
                veil(frame, frame.screen(), 0.6);
                let height = size.y * 0.14 + PITCH * self.rows(screen).len() as f32 + 22.0;
                veil(frame, Rect::new(size.x / 2.0 - 85.0, size.y * 0.28 - 12.0, 170.0, height), 0.9);
                line(frame, screen.heading(), size.y * 0.28, 2.0, theme.accent);
                self.draw_rows(frame, size * vec2(0.5, 0.42), 130.0);
            }
            Screen::GameOver | Screen::Initials => self.draw_ending(frame),
            Screen::Scores | Screen::Options | Screen::Controls | Screen::Listen(_) => self.draw_panel(frame),
        }
    }

    /// A menu in a box, around which the picture shows what a look does to it.
    fn draw_panel(&self, frame: &mut Frame) {
        let (theme, screen, size) = (&self.offer.theme, self.screen(), frame.screen().size());
        let width =
            if matches!(screen, Screen::Options | Screen::Scores) { 190.0_f32 } else { 400.0 }.min(size.x - 40.0);
        let height = (PITCH * self.rows(screen).len().max(11) as f32 + 62.0).min(size.y);
        let panel = Rect::centered(size / 2.0, vec2(width + 40.0, height));
        veil(frame, panel, 0.94);
        frame.outline(panel, theme.text.alpha(0.4)).layer(LAYER);
        let (top, bottom) = (panel.min.y + 10.0, panel.max.y - 14.0);
        if screen == Screen::Scores && self.offer.modes.len() > 1 {
            line(frame, format_args!("← {} →", self.offer.modes[self.table].to_uppercase()), top, 2.0, theme.accent);
        } else {
            line(frame, screen.heading(), top, 2.0, theme.accent);
        }
        if screen == Screen::Scores {
            let hint = if self.rows(screen).len() > 1 { "Choose one to watch it" } else { "No scores yet" };
            line(frame, hint, bottom, 1.0, theme.text.alpha(0.6));
        }
        self.draw_rows(frame, vec2(size.x / 2.0, top + 28.0), width);
    }

    fn draw_ending(&self, frame: &mut Frame) {
        let (theme, size, (score, place)) = (&self.offer.theme, frame.screen().size(), self.result);
        veil(frame, frame.screen(), (self.age as f32 / 20.0).min(1.0) * 0.8);
        theme.game_over.into_iter().for_each(|draw| draw(frame, self.clock));
        line(frame, self.verdict, size.y * 0.4, 3.0, theme.accent);
        match place {
            Some(0) => line(frame, format_args!("{score} - A NEW BEST"), size.y * 0.54, 1.0, theme.text),
            Some(place) => line(frame, format_args!("{score} - PLACE {}", place + 1), size.y * 0.54, 1.0, theme.text),
            None => line(frame, format_args!("SCORE {score}"), size.y * 0.54, 1.0, theme.text),
        }
        if self.age < MOURNING {
            return;
        } else if self.screen() == Screen::GameOver {
            return self.draw_rows(frame, size * vec2(0.5, 0.64), 130.0);
        }
        let [first, second, third] = self.initials.letters().map(String::from);
        for (at, text) in [first, second, third, "OK".into()].into_iter().enumerate() {
            let (pos, chosen) = (size * vec2(0.5, 0.64) + Vec2::X * (at as f32 * 26.0 - 42.0), at == self.initials.at);
            let color = if chosen { theme.accent } else { theme.text };
            frame.text(text, pos + Vec2::X * (at / 3 * 8) as f32).center().scale(2.0).tint(color).layer(LAYER);
            if chosen && at < 3 {
                frame.rect(Rect::centered(pos + Vec2::Y * 21.0, vec2(16.0, 2.0)), color).layer(LAYER);
            }
        }
        line(frame, "Type your initials, or pick them with ↑ and ↓", size.y * 0.8, 1.0, theme.text.alpha(0.6));
    }

    /// The lines of the menu, downwards from the middle of the first. When they do not fit, they scroll.
    fn draw_rows(&self, frame: &mut Frame, top: Vec2, width: f32) {
        let (theme, rows) = (&self.offer.theme, self.rows(self.screen()));
        let chosen = match self.screen() {
            Screen::Listen(action) => rows.iter().position(|row| *row == Row::Action(action)).unwrap_or(0),
            _ => self.stack[self.stack.len() - 1].1.min(rows.len() - 1),
        };
        let room = (((frame.screen().max.y - top.y) / PITCH) as usize).max(1);
        let first = (chosen + 1).saturating_sub(room);
        for (at, &row) in rows.iter().enumerate().skip(first).take(room) {
            let (pos, half) = (top + Vec2::Y * PITCH * (at - first) as f32, Vec2::X * width / 2.0);
            let color = if at == chosen { theme.accent } else { theme.text };
            if at == chosen {
                frame
                    .rect(Rect::centered(pos + Vec2::Y * 4.5, vec2(width + 12.0, PITCH - 2.0)), color.alpha(0.16))
                    .layer(LAYER);
            }
            match self.words(row) {
                (label, None) => _ = frame.text(label, pos).center().tint(color).layer(LAYER),
                (label, Some(value)) => {
                    frame.text(label, pos - half).tint(color).layer(LAYER);
                    frame.text(value, pos + half).right().tint(color).layer(LAYER);
                }
            }
        }
    }
}

/// Dims what is behind.
fn veil(frame: &mut Frame, rect: Rect, strength: f32) {
    frame.rect(rect, Color::BLACK.alpha(strength)).layer(LAYER);
}

/// A centred line of text.
fn line(frame: &mut Frame, text: impl Display, y: f32, scale: f32, color: Color) {
    let pos = vec2(frame.screen().center().x, y);
    frame.text(text, pos).center().scale(scale).tint(color).shadow(Color::BLACK).layer(LAYER);
}
