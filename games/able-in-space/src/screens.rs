//! The title and game-over screens.

use metagine::prelude::*;

use crate::{
    backdrop,
    hud::{BRIGHT, DIM, YELLOW},
    tuning::{TUNING, Tuning},
};

/// How the cabinet looks around this game.
pub fn theme() -> Theme {
    Theme {
        title: Some(title),
        game_over: Some(game_over),
        music: Some("music/title".into()),
        menu: vec2(0.5, 0.5),
        attract: true,
        accent: YELLOW,
        text: BRIGHT,
    }
}

fn title(frame: &mut Frame, age: u32) {
    backdrop::draw(frame, age);
    frame.sprite("logo", vec2(240.0, 62.0));
    frame.sprite("portrait:idle", vec2(100.0, 160.0 + 2.0 * math::sin(age as f32 * 0.04))).age(age);
    let Some(tuning) = frame.assets.data_or_report::<Tuning>(TUNING) else { return };
    let mut pos = vec2(350.0, 134.0);
    frame.sprite("aliens/saucer", pos).age(age);
    frame.text("? ? ?", pos + vec2(22.0, -4.0)).tint(BRIGHT);
    for rows in tuning.rack.rows.chunk_by(|a, b| a.sprite == b.sprite) {
        pos.y += 18.0;
        frame.sprite(rows[0].sprite, pos).frame(age / 30);
        frame.text(format_args!("{} POINTS", rows[0].points), pos + vec2(22.0, -4.0)).tint(BRIGHT);
    }
    frame.text("ARROWS or A D move    SPACE fires    P pauses", vec2(240.0, 228.0)).center().tint(DIM);
}

fn game_over(frame: &mut Frame, age: u32) {
    frame.sprite("portrait:sad", vec2(240.0, 70.0)).age(age).layer(Theme::LAYER);
}
