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
        let entities = self.slots.iter().flatten().map(|slot| &slot.entity).filter(|entity| !entity.hidden);
        let torus = self.torus();
        if !torus.axes().any() {
            for entity in entities {
                entity.draw(frame, entity.pos);
            }
            return;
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
        match self.cel(frame.assets) {
            Some(cel) if !matches!(self.collider, Collider::Mask(_)) => frame.cel(cel, pose, style),
            _ => self.draw_otherwise(frame, pos, style),
        }
    }

    /// Draws its own mask, or what stands in for a sprite that is unknown.
    #[inline(never)]
    fn draw_otherwise(&self, frame: &mut Frame, pos: Vec2, style: Style) {
        let pose = Pose { pos, ..self.pose() };
        if let Collider::Mask(mask) = &self.collider {
            let cel = self.cel(frame.assets);
            let mut draw = frame.mask(mask, pose);
            draw.style(style);
            if let Some(cel) = cel {
                draw.picture(cel);
            }
        } else if let Some(name) = self.sprite {
            frame.sprite(name, pose).style(style);
        }
    }
}
