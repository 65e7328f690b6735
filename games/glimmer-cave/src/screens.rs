//! What is shown around the play: the title, the display and the ending.

use metagine::prelude::*;

use crate::{
    cave::{Cave, Phase},
    tuning::Tuning,
};

/// The depths of the cave, behind everything.
pub(crate) const DARK: Color = Color::hex(0x141a33);
const GOLD: Color = Color::hex(0xffd978);

pub(crate) fn theme() -> Theme {
    let music = Some("sounds/glimmer".into());
    Theme { title: Some(title), menu: vec2(0.5, 0.45), legend: Some(0.86), music, accent: GOLD, ..Theme::default() }
}

fn title(frame: &mut Frame, age: u32) {
    let map = Tilemap::new("maps/title");
    frame.background(DARK);
    frame.map(&map).only("far");
    frame.light(vec2(104.0, -16.0), 24.0, GOLD.alpha(0.75)).reach(380.0).turn(age as f32 * 0.002);
    frame.map(&map).only("trim");
    frame.map(&map).only("ground");
    frame.sprite("sprites/explorer:idle", vec2(96.0, 199.0)).age(age);
    frame.sprite("sprites/gem", vec2(392.0, 180.0)).age(age);
    let bat = vec2(384.0, 124.0) + math::direction(age as f32 * 0.03) * 14.0;
    frame.sprite("sprites/bat:fly", frame.smooth(bat)).age(age);
    frame.text("GLIMMER CAVE", vec2(240.0, 66.0)).center().scale(3.0).tint(GOLD).shadow(Color::BLACK).layer(layer::HUD);
}

/// The score, the lives, the level's name, and the fade between tries.
pub(crate) fn hud(frame: &mut Frame, cave: &Cave) {
    let Some(tuning) = frame.assets.data_or_report::<Tuning>("tuning") else { return };
    let share = (cave.clock as f32 / tuning.fade_ticks as f32).min(1.0);
    let fade = if cave.phase == Phase::Playing { (1.0 - share * 3.0).max(0.0) } else { share * share };
    frame.fade(fade, Color::BLACK).layer(layer::HUD);
    frame.sprite("sprites/gem", vec2(12.0, 11.0)).layer(layer::HUD);
    frame.text(cave.status().score, vec2(22.0, 7.0)).shadow(Color::BLACK).layer(layer::HUD);
    for life in 0..cave.lives {
        frame.sprite("sprites/heart", vec2(468.0 - life as f32 * 12.0, 11.0)).layer(layer::HUD);
    }
    if let Some((_, name)) = tuning.levels.get(cave.index).filter(|_| cave.level.age < 150) {
        frame.text(name, vec2(240.0, 240.0)).center().scale(2.0).tint(GOLD).shadow(Color::BLACK).layer(layer::HUD);
    }
}

/// The explorer runs out into the sunrise. The words make way for the cabinet's once the game is over.
pub(crate) fn ending(frame: &mut Frame, age: u32, status: Status) {
    frame.sprite("sprites/dawn", vec2(240.0, 135.0));
    frame.light(vec2(330.0, 180.0 - age as f32 * 0.1), 28.0, GOLD).reach(360.0).turn(age as f32 * 0.002);
    frame.sprite("sprites/hills", vec2(240.0, 135.0));
    let pose = if age < 200 { "sprites/explorer:run" } else { "sprites/explorer:idle" };
    frame.sprite(pose, frame.smooth(vec2(age.min(200) as f32 * 1.2, 223.0))).age(age);
    if !status.over {
        frame.text("DAYLIGHT AT LAST", vec2(240.0, 44.0)).center().scale(3.0).tint(GOLD).shadow(DARK).layer(layer::HUD);
        frame.text(format_args!("SCORE {}", status.score), vec2(240.0, 84.0)).center().shadow(DARK).layer(layer::HUD);
    }
}
