//! God rays: what is in front of a light is drawn alone, and the light is marched outwards through it.

use metagine_content::look::Group;
use metagine_core::{Color, Vec2};
use metagine_draw::{DrawList, Light};

use crate::{
    RenderError,
    gl::{Blend, Device, Filter, Target, glsl},
    quads::Quads,
};

#[derive(Default)]
pub(crate) struct Rays {
    /// The occluders, and later the finished rays.
    first: Option<Target>,
    spans: Option<Target>,
}

impl Rays {
    /// Adds the rays of a light in `group` to `target`.
    pub(crate) fn add(
        &mut self,
        (device, quads): (&Device, &Quads),
        (list, group): (&DrawList, Group),
        light: &Light,
        target: &Target,
    ) -> Result<(), RenderError> {
        let (settings, scene) = (list.look().rays, list.size().as_vec2());
        let size = crate::reduced(list.size(), settings.resolution);
        let first = Target::sized(&mut self.first, device, size)?;
        let spans = Target::sized(&mut self.spans, device, size)?;
        device.aim(first);
        device.clear(Color::CLEAR);
        quads.draw(device, list, light.behind..list.group(group).end, first);
        if group < Group::Foreground {
            quads.draw(device, list, list.group(Group::Foreground), first);
        }
        let [r, g, b, _] = light.color.premultiplied().map(|part| f32::from(part) / 255.0 * settings.strength);
        for (from, to, whole) in [(first, spans, false), (spans, first, true)] {
            let Some(march) = device.pass(glsl!("rays.glsl"), &[("WHOLE", whole)]) else { return Ok(()) };
            march.set("scene_size", scene.as_ref()).texture("source", &from.texture, Filter::Linear);
            march.set("light", &[light.pos.x, light.pos.y, light.radius, light.reach]);
            march.set("tint", &[r, g, b]).set("streaks", &[light.streaks.clamp(0.0, 1.0), light.turn]);
            device.aim(to);
            device.fill(Blend::Replace);
        }
        device.copy(&first.texture, Vec2::ONE, Filter::Linear, target, Blend::Over);
        Ok(())
    }
}
