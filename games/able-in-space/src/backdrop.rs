//! The stars, the Moon and Earth.

use metagine::prelude::*;

const LAYER: i16 = -10;
const SKY: Color = Color::hex(0x05050e);
/// From far to near: how many stars, their colour, and how fast they drift.
const STARS: [(u32, Color, f32); 3] =
    [(90, Color::hex(0x2c3560), 0.02), (36, Color::hex(0x5868a8), 0.045), (12, Color::hex(0xb4c4f0), 0.09)];

pub(crate) fn draw(frame: &mut Frame, age: u32) {
    let screen = frame.screen();
    frame.background(SKY);
    let time = frame.smooth(age as f32);
    // The same seed in every frame gives the same sky.
    let mut rng = Rng::new(1959);
    for (count, color, speed) in STARS {
        for _ in 0..count {
            let pos = (rng.point_in(screen) + Vec2::Y * speed * time).rem_euclid(screen.size());
            let twinkle = 0.75 + 0.25 * math::sin(time * rng.float(0.02..0.09));
            frame.rect(Rect::new(pos.x, pos.y, 1.0, 1.0), color.alpha(twinkle)).layer(LAYER);
        }
    }
    frame.sprite("moon", vec2(444.0, 150.0)).layer(LAYER);
    frame.sprite("earth", vec2(screen.center().x, screen.max.y - 12.0)).layer(LAYER);
}
