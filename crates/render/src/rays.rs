//! God rays: what is in front of a light is drawn alone, and the light is marched outwards through it.

use metagine_content::look::Group;
use metagine_core::{Color, Vec2};
use metagine_draw::Light;

use crate::{
    RenderError,
    gl::{Blend, Filter, Target, glsl},
    quads::{Destination, Painter},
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
        painter: &Painter,
        group: Group,
        light: &Light,
        target: &Target,
    ) -> Result<(), RenderError> {
        let Painter { device, list, .. } = *painter;
        let settings = list.look().rays;
        let scene = list.size().as_vec2();
        let size = crate::reduced(list.size(), settings.resolution);
        let first = Target::sized(&mut self.first, device, size)?;
        let spans = Target::sized(&mut self.spans, device, size)?;
        device.aim(first);
        device.clear(Color::CLEAR);
        let occluders = Destination { target: first, light: None, beneath: None };
        painter.draw_within(light.behind..list.group(group).end, occluders, light.area);
        if group < Group::Foreground {
            painter.draw_within(list.group(Group::Foreground), occluders, light.area);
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
        device.aim_within(target, light.area, list.size());
        device.copy(&first.texture, Vec2::ONE, Filter::Linear, Blend::Over);
        Ok(())
    }
}
