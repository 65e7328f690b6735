//! How a world is drawn.

use metagine_draw::{Frame, Style};

use crate::{Collider, World};

impl<T> World<T> {
    /// Draws every entity that is not hidden.
    pub fn draw(&self, frame: &mut Frame) {
        frame.notes(self.iter().map(|(id, it)| {
            let sprite = it.sprite.map(|name| name.to_string()).unwrap_or_default();
            format!("{:4} {sprite:16} at {:.1} moving {:.2} on {:b}", id.slot, it.pos, it.velocity, it.layers.is)
        }));
        for (_, entity) in self.iter().filter(|(_, entity)| !entity.hidden) {
            let style = Style { flash: if entity.flash > 0 { u8::MAX } else { entity.style.flash }, ..entity.style };
            match (&entity.collider, entity.sprite, entity.frame) {
                (Collider::Mask(mask), ..) => {
                    let cel = entity.cel(frame.assets);
                    let mut draw = frame.mask(mask, entity.pose());
                    cel.into_iter().fold(draw.style(style), |draw, cel| draw.picture(cel));
                }
                (_, Some(name), Some(held)) => _ = frame.sprite(name, entity.pose()).frame(held.into()).style(style),
                (_, Some(name), None) => _ = frame.sprite(name, entity.pose()).age(entity.age).style(style),
                (_, None, _) => {}
            }
        }
    }
}
