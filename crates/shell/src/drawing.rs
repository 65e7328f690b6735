//! How each screen of the cabinet is drawn.

use std::fmt::Display;

use metagine_core::{Color, Rect, Vec2, vec2};
use metagine_draw::Frame;

use crate::{Ending, SeatView, Shell, View, rows::Row, screen::Screen};

const LAYER: i16 = crate::Theme::LAYER;
/// From one line of a menu to the next.
const PITCH: f32 = 13.0;
/// The width of a plain menu, of one in a box, and of the one that lists the controls.
const MENU_WIDTH: f32 = 130.0;
const PANEL_WIDTH: f32 = 190.0;
const CONTROLS_WIDTH: f32 = 400.0;

impl Shell {
    /// Draws the present screen, over the game if that [shows](Self::shows_game).
    pub fn draw(&self, frame: &mut Frame, view: &View) {
        let theme = &self.offer.theme;
        let size = frame.screen().size();
        if !self.shows_game() {
            match theme.title {
                Some(draw) => draw(frame, self.ticks.total),
                None => line(frame, &self.offer.title, size.y * 0.25, 3.0, theme.accent),
            }
        }
        let screen = self.screen();
        match screen {
            Screen::Play => {}
            Screen::Demo | Screen::Watch => {
                let hint = if screen == Screen::Demo { "PRESS ANY KEY" } else { "SPACE STOPS IT" };
                line(frame, format_args!("{} - {hint}", screen.heading()), size.y - 14.0, 1.0, self.blinking());
            }
            Screen::Title => {
                if let Some(share) = theme.legend {
                    line(frame, self.legend(view), size.y * share, 1.0, theme.text.alpha(0.7));
                }
                self.draw_rows(frame, size * theme.menu, MENU_WIDTH, view);
            }
            Screen::Resuming => line(frame, screen.heading(), size.y * theme.menu.y, 1.0, self.blinking()),
            Screen::Pause => {
                dim(frame, frame.screen(), 0.6);
                let height = size.y * 0.14 + PITCH * self.rows(view).len() as f32 + 22.0;
                dim(frame, Rect::new(size.x / 2.0 - 85.0, size.y * 0.28 - 12.0, 170.0, height), 0.9);
                line(frame, screen.heading(), size.y * 0.28, 2.0, theme.accent);
                self.draw_rows(frame, size * vec2(0.5, 0.42), MENU_WIDTH, view);
            }
            Screen::Join => self.draw_join(frame, view),
            Screen::Dialog => self.draw_dialog(frame, view),
            Screen::GameOver | Screen::Initials => self.draw_ending(frame, view),
            Screen::Scores | Screen::Options | Screen::Controls | Screen::Listen(_) => self.draw_list(frame, view),
        }
    }

    fn blinking(&self) -> Color {
        if self.ticks.on_screen % 60 < 40 { self.offer.theme.accent } else { Color::CLEAR }
    }

    /// A box in the middle, around which the picture shows what a look does to it.
    fn draw_panel(&self, frame: &mut Frame, size: Vec2) -> Rect {
        let screen = frame.screen();
        let panel = Rect::centered(screen.center(), size.min(screen.size()));
        dim(frame, panel, 0.94);
        frame.outline(panel, self.offer.theme.text.alpha(0.4)).layer(LAYER);
        panel
    }

    fn draw_list(&self, frame: &mut Frame, view: &View) {
        let theme = &self.offer.theme;
        let screen = self.screen();
        let rows = self.rows(view).len();
        let width = if matches!(screen, Screen::Options | Screen::Scores) { PANEL_WIDTH } else { CONTROLS_WIDTH };
        let panel = self.draw_panel(frame, vec2(width + 40.0, PITCH * rows.max(11) as f32 + 62.0));
        let top = panel.min.y + 10.0;
        if screen == Screen::Scores && self.offer.modes.len() > 1 {
            let mode = self.offer.modes[self.picked.scores_mode].to_uppercase();
            line(frame, format_args!("← {mode} →"), top, 2.0, theme.accent);
        } else {
            line(frame, screen.heading(), top, 2.0, theme.accent);
        }
        if screen == Screen::Scores {
            let hint = if rows > 1 { "Choose one to watch it" } else { "No scores yet" };
            line(frame, hint, panel.max.y - 14.0, 1.0, theme.text.alpha(0.6));
        }
        self.draw_rows(frame, vec2(panel.center().x, top + 28.0), panel.size().x - 40.0, view);
    }

    fn draw_join(&self, frame: &mut Frame, view: &View) {
        let theme = &self.offer.theme;
        let players = view.players();
        dim(frame, frame.screen(), 0.85);
        let panel = self.draw_panel(frame, vec2(PANEL_WIDTH + 60.0, PITCH * players.len() as f32 + 75.0));
        line(frame, self.screen().heading(), panel.min.y + 10.0, 2.0, theme.accent);
        line(frame, "Any button, or one of your keys", panel.max.y - 27.0, 1.0, theme.text.alpha(0.6));
        if view.has_anybody_seated() {
            line(frame, "Enter or Start begins at once", panel.max.y - 14.0, 1.0, theme.text.alpha(0.6));
        }
        let next = players.iter().find(|&&player| view.seats[player] == SeatView::Waiting);
        for (row, player) in players.iter().enumerate() {
            let (device, color) = match view.seats[*player] {
                SeatView::Taken(device) => (self.device_name(device, view), theme.text),
                _ if Some(player) == next => ("PRESS NOW".into(), self.blinking()),
                _ => ("-".into(), theme.text.alpha(0.6)),
            };
            let y = panel.min.y + 38.0 + PITCH * row as f32;
            let name = format_args!("PLAYER {}", player + 1);
            frame.text(name, vec2(panel.min.x + 16.0, y)).tint(theme.text).layer(LAYER);
            frame.text(device, vec2(panel.max.x - 16.0, y)).right().tint(color).layer(LAYER);
        }
    }

    fn draw_dialog(&self, frame: &mut Frame, view: &View) {
        dim(frame, frame.screen(), 0.85);
        let width = (frame.screen().size().x - 24.0).min(280.0);
        let text = &self.dialog.text;
        let text_height = frame.text(text, Vec2::ZERO).wrap(width).tint(Color::CLEAR).bounds().size().y;
        let rows_height = PITCH * self.rows(view).len() as f32;
        let panel = self.draw_panel(frame, vec2(width + 24.0, text_height + rows_height + 32.0));
        let top = vec2(panel.center().x, panel.min.y + 12.0);
        frame.text(text, top).center().wrap(width).tint(self.offer.theme.text).layer(LAYER);
        if !self.ignores_input() {
            self.draw_rows(frame, vec2(top.x, panel.max.y - rows_height - 6.0), width.min(MENU_WIDTH), view);
        }
    }

    fn draw_ending(&self, frame: &mut Frame, view: &View) {
        let theme = &self.offer.theme;
        let size = frame.screen().size();
        let Ending { verdict, score, place, .. } = self.ending;
        dim(frame, frame.screen(), (self.ticks.on_screen as f32 / 20.0).min(1.0) * 0.8);
        if let Some(draw) = theme.game_over {
            draw(frame, self.ticks.total);
        }
        line(frame, verdict, size.y * 0.4, 3.0, theme.accent);
        let result = match place {
            Some(0) => format!("{score} - A NEW BEST"),
            Some(place) => format!("{score} - PLACE {}", place + 1),
            None => format!("SCORE {score}"),
        };
        line(frame, result, size.y * 0.54, 1.0, theme.text);
        match self.screen() {
            _ if self.ignores_input() => {}
            Screen::GameOver => self.draw_rows(frame, size * vec2(0.5, 0.64), MENU_WIDTH, view),
            _ => self.draw_initials(frame),
        }
    }

    fn draw_initials(&self, frame: &mut Frame) {
        let theme = &self.offer.theme;
        let size = frame.screen().size();
        let [first, second, third] = self.initials.letters().map(String::from);
        let places = [(first, -42.0), (second, -16.0), (third, 10.0), ("OK".into(), 44.0)];
        for (at, (text, x)) in places.into_iter().enumerate() {
            let pos = size * vec2(0.5, 0.64) + vec2(x, 0.0);
            let is_chosen = at == self.initials.at;
            let color = if is_chosen { theme.accent } else { theme.text };
            frame.text(text, pos).center().scale(2.0).tint(color).layer(LAYER);
            if is_chosen && at < 3 {
                frame.rect(Rect::centered(pos + vec2(0.0, 21.0), vec2(16.0, 2.0)), color).layer(LAYER);
            }
        }
        line(frame, "Type your initials, or pick them with ↑ and ↓", size.y * 0.8, 1.0, theme.text.alpha(0.6));
    }

    /// The lines of the menu, downwards from the middle of the first. When they do not fit, they scroll.
    fn draw_rows(&self, frame: &mut Frame, top: Vec2, width: f32, view: &View) {
        let theme = &self.offer.theme;
        let rows = self.rows(view);
        let chosen = match self.screen() {
            Screen::Listen(action) => rows.iter().position(|row| *row == Row::Action(action)).unwrap_or(0),
            _ => self.chosen_row().min(rows.len() - 1),
        };
        let room = (((frame.screen().max.y - top.y) / PITCH) as usize).max(1);
        let first = (chosen + 1).saturating_sub(room);
        let half = vec2(width / 2.0, 0.0);
        for (at, &row) in rows.iter().enumerate().skip(first).take(room) {
            let pos = top + vec2(0.0, PITCH * (at - first) as f32);
            let color = if at == chosen { theme.accent } else { theme.text };
            if at == chosen {
                let bar = Rect::centered(pos + vec2(0.0, 4.5), vec2(width + 12.0, PITCH - 2.0));
                frame.rect(bar, color.alpha(0.16)).layer(LAYER);
            }
            let label = self.label(row, view);
            if let Some(value) = self.value(row, view) {
                frame.text(label, pos - half).tint(color).layer(LAYER);
                frame.text(value, pos + half).right().tint(color).layer(LAYER);
            } else {
                frame.text(label, pos).center().tint(color).layer(LAYER);
            }
        }
    }
}

/// Dims what is behind.
fn dim(frame: &mut Frame, rect: Rect, strength: f32) {
    frame.rect(rect, Color::BLACK.alpha(strength)).layer(LAYER);
}

/// A centred line of text.
fn line(frame: &mut Frame, text: impl Display, y: f32, scale: f32, color: Color) {
    let pos = vec2(frame.screen().center().x, y);
    frame.text(text, pos).center().scale(scale).tint(color).shadow(Color::BLACK).layer(LAYER);
}
