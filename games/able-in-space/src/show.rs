//! The colours, sounds and small animations of both modes.

use metagine::prelude::*;

pub(crate) const DIM: Color = Color::hex(0x8693c4);
pub(crate) const BRIGHT: Color = Color::hex(0xc9d6f2);
pub(crate) const YELLOW: Color = Color::hex(0xffd23e);
pub(crate) const CYAN: Color = Color::hex(0x6ef0ff);

/// An entity that plays an animation once, over the actors.
pub(crate) fn once<T>(assets: &Assets, sprite: &str, pos: Vec2, tint: Color, data: T) -> Entity<T> {
    let lifetime = assets.sprites.get_or_report(sprite.into()).map_or(0, |sprite| sprite.ticks());
    Entity {
        lifetime: Some(lifetime),
        style: Style { tint, layer: 1, ..Style::default() },
        ..Entity::new(sprite, pos, data)
    }
}

/// Plays a sound from the side of the screen on which it happened, never twice at quite the same pitch.
pub(crate) fn sound_at(tick: &mut Tick, sound: impl Into<Name>, pos: Vec2) {
    tick.sound.play(sound).pan(pan(tick.screen, pos)).spread(0.06);
}

pub(crate) fn pan(screen: Rect, pos: Vec2) -> f32 {
    (pos.x - screen.center().x) / screen.size().x
}

/// A labelled number on the top line. `x` is between the two.
pub(crate) fn gauge(frame: &mut Frame, x: f32, label: &str, value: impl std::fmt::Display, color: Color) {
    frame.text(label, vec2(x - 3.0, 4.0)).right().tint(DIM).shadow(Color::BLACK).layer(layer::HUD);
    frame.text(value, vec2(x + 3.0, 4.0)).tint(color).shadow(Color::BLACK).layer(layer::HUD);
}

/// Heads for the lives, from the top right corner.
pub(crate) fn lives(frame: &mut Frame, count: u32) {
    if count > 5 {
        frame.text(count, vec2(458.0, 4.0)).right().tint(BRIGHT).layer(layer::HUD);
    }
    for life in 0..if count > 5 { 1 } else { count } {
        frame.sprite("life", vec2(467.0 - 14.0 * life as f32, 8.0)).layer(layer::HUD);
    }
}

/// A centred line over the game.
pub(crate) fn say(frame: &mut Frame, text: impl std::fmt::Display, y: f32, scale: f32, color: Color) {
    frame.text(text, vec2(240.0, y)).center().scale(scale).tint(color).outline(Color::BLACK).layer(layer::HUD);
}
