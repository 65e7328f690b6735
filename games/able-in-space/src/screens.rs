//! The title and game-over screens.

use metagine::prelude::*;

use crate::{
    backdrop,
    mission::{ALIENS, Aliens, Kind},
    show::{BRIGHT, YELLOW},
};

/// How the cabinet looks around this game.
pub fn theme() -> Theme {
    let (music, menu) = (Some("music/title".into()), vec2(0.5, 0.46));
    Theme {
        title: Some(title),
        game_over: Some(game_over),
        menu,
        legend: Some(0.84),
        attract: true,
        music,
        accent: YELLOW,
        text: BRIGHT,
    }
}

fn title(frame: &mut Frame, age: u32) {
    let time = frame.smooth(age as f32);
    let bob = |pace: f32| Vec2::Y * 2.0 * math::sin(time * pace);
    backdrop::draw(frame, age);
    frame.sprite("logo", vec2(240.0, 62.0));
    frame.sprite("portrait:idle", vec2(92.0, 166.0) + bob(0.04)).age(age);
    // The aliens take turns to be introduced.
    let Some(aliens) = frame.assets.data_or_report::<Aliens>(ALIENS) else { return };
    let cast = [Kind::Scout, Kind::Diver, Kind::Warden, Kind::Splitter, Kind::Sniper, Kind::Carrier];
    let alien = aliens.of(cast[age as usize / 150 % cast.len()]);
    frame.sprite(alien.sprite, vec2(370.0, 152.0) + bob(0.07)).age(age).scale(2.0);
    frame.text(format_args!("{}\n{}", alien.name, alien.points), vec2(370.0, 176.0)).center().tint(alien.color);
}

fn game_over(frame: &mut Frame, age: u32) {
    frame.sprite("portrait:sad", vec2(240.0, 70.0)).age(age).layer(Theme::LAYER);
}
