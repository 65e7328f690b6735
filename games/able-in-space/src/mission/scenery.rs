//! An act's backdrop, and the light behind its boss.

use metagine::prelude::*;

use super::{Mission, Phase, boss::ARRIVAL_TICKS, data::Book};

/// The pixels a tick by which a layer that has no parallax scrolls.
const SCROLL: f32 = 0.6;

impl Mission {
    /// The act's sky, accent and light.
    pub(super) fn colors(&self, assets: &Assets, book: &Book) -> [Color; 3] {
        let colors = assets.palettes.get_or_report(self.act(book).palette).map_or(&[][..], |it| &it.colors);
        [0, 1, 2].map(|at| colors.get(at).copied().unwrap_or(Color::WHITE))
    }

    pub(super) fn draw_scenery(&self, frame: &mut Frame, book: &Book) {
        let ([sky, _, light], level) = (self.colors(frame.assets, book), Tilemap::new(self.act(book).map));
        frame.background(sky);
        let Some(map) = frame.assets.maps.get_or_report(level.name()) else { return };
        let (size, lean) = (map.bounds().size(), self.space[self.pilots[0].id].pos.x / frame.screen().size().x);
        // Each act comes up out of the dark.
        let risen = if matches!(self.phase, Phase::Title) { (self.since as f32 / 60.0).min(1.0) } else { 1.0 };
        for layer in &map.layers {
            let x = (frame.screen().size().x - size.x) * (0.5 + (lean - 0.5) * layer.parallax.x * 0.6);
            let y = (self.age as f32 * SCROLL * layer.parallax.y) % size.y;
            for y in [y, y - size.y] {
                frame
                    .map(&level)
                    .only(layer.id)
                    .without_parallax()
                    .at(vec2(x, y))
                    .age(self.age)
                    .tint(Color::WHITE.alpha(risen))
                    .layer(-20);
            }
        }
        if let Phase::Boss(boss) = &self.phase {
            // It blazes while the boss comes down, and sinks to a glow that bullets can be read against.
            let ticks = self.since as f32;
            let strength =
                (ticks / 70.0).min(1.0) * (1.0 - 0.68 * ((ticks - ARRIVAL_TICKS as f32) / 80.0 + 0.5).clamp(0.0, 1.0));
            let x = self.space.get(boss.body).map_or(240.0, |body| 240.0 + (body.pos.x - 240.0) * 0.7);
            frame
                .light(frame.smooth(vec2(x, 56.0)), 72.0, light.alpha(0.8 * strength))
                .reach(330.0)
                .streaks(0.8)
                .turn(ticks * 0.004)
                .layer(-10);
        }
    }
}
