//! How a world is drawn.

use metagine_core::{Pose, Vec2};
use metagine_draw::{Frame, Style};

use crate::{Collider, Entity, World, wrap::shown};

impl<T> World<T> {
    /// Draws every entity that is not hidden.
    pub fn draw(&self, frame: &mut Frame) {
        frame.notes(self.iter().map(|(id, it)| {
            let sprite = it.sprite.map(|name| name.to_string()).unwrap_or_default();
            format!("{:4} {sprite:16} at {:.1} moving {:.2} on {:b}", id.slot, it.pos, it.velocity, it.layers.is)
        }));
        let entities = self.iter().map(|(_, entity)| entity).filter(|entity| !entity.hidden);
        let torus = self.torus();
        if !torus.axes().any() {
            return entities.for_each(|entity| entity.draw(frame, entity.pos));
        }
        let shown = shown(self.area, frame.view());
        for entity in entities {
            for shift in torus.shifts(entity.sight(frame.assets).moved(entity.pos).grown(1.0), shown) {
                entity.draw(frame, entity.pos + shift);
            }
        }
    }
}

impl<T> Entity<T> {
    #[inline(always)]
    fn draw(&self, frame: &mut Frame, pos: Vec2) {
        let pose = Pose { pos, ..self.pose() };
        let style = Style { flash: if self.flash > 0 { u8::MAX } else { self.style.flash }, ..self.style };
        match (&self.collider, self.sprite, self.frame) {
            (Collider::Mask(mask), ..) => {
                let cel = self.cel(frame.assets);
                let mut draw = frame.mask(mask, pose);
                draw.style(style);
                if let Some(cel) = cel {
                    draw.picture(cel);
                }
            }
            (_, Some(name), Some(held)) => _ = frame.sprite(name, pose).frame(held.into()).style(style),
            (_, Some(name), None) => _ = frame.sprite(name, pose).age(self.age).style(style),
            (_, None, _) => {}
        }
    }
}
