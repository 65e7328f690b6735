//! The glow: a high-pass, then a horizontal and a vertical blur. The result is kept, and fades, as the phosphor.

use metagine_core::Vec2;
use metagine_draw::DrawList;

use crate::{
    RenderError,
    gl::{Blend, Device, Filter, Target, Texture, glsl},
};

/// Each tick takes at least one step off a trail, so none outlives this many.
const LONGEST_TRAIL: u32 = 255;

#[derive(Default)]
pub(crate) struct Bloom {
    bright: Option<Target>,
    across: Option<Target>,
    /// The last frame's glow.
    kept: Option<Target>,
    /// The scene with the glow on it.
    glowing: Option<Target>,
}

impl Bloom {
    /// The scene of `list` with its glow, and the glow if that has yet to be added.
    ///
    /// Adding it at the scene's size spares a read for each pixel of the window. With subpixels there are as many.
    pub(crate) fn run<'a>(
        &'a mut self,
        device: &Device,
        scene: &'a Texture,
        list: &DrawList,
        ticks: u32,
    ) -> Result<(&'a Texture, Option<&'a Texture>), RenderError> {
        let has_glow = self.blur(device, scene, list, ticks)?;
        let Some(glow) = self.kept.as_ref().filter(|_| has_glow) else { return Ok((scene, None)) };
        if list.subpixels() > 1 {
            return Ok((scene, Some(&glow.texture)));
        }
        let glowing = Target::sized(&mut self.glowing, device, scene.size)?;
        let Some(add) = device.pass(glsl!("glow.glsl"), &[]) else { return Ok((scene, None)) };
        add.texture("scene", scene, Filter::Nearest).texture("bloom", &glow.texture, Filter::Linear);
        add.set("bloom_strength", &[list.look().bloom.strength]);
        device.aim(glowing);
        device.fill(Blend::Replace);
        Ok((&glowing.texture, None))
    }

    /// Makes the glow of `scene`, and says whether it has: it may be off, or it may not be possible to build it.
    fn blur(&mut self, device: &Device, scene: &Texture, list: &DrawList, ticks: u32) -> Result<bool, RenderError> {
        let settings = &list.look().bloom;
        if settings.strength <= 0.0 {
            *self = Self::default();
            return Ok(false);
        }
        let size = crate::reduced(list.size(), settings.resolution);
        let pixel = size.as_vec2().recip();
        let bright = Target::sized(&mut self.bright, device, size)?;
        let across = Target::sized(&mut self.across, device, size)?;
        let kept = Target::sized(&mut self.kept, device, size)?;

        // There is a tap for each pixel, and a beam is narrower than one.
        let taps_per_pixel = if list.look().beam > 0.0 { list.subpixels().min(2) as f32 } else { 1.0 };
        let taps = ((taps_per_pixel / settings.resolution).ceil() as u32).clamp(1, 8).next_power_of_two();
        let options = [("TAPS_2", taps == 2), ("TAPS_4", taps == 4), ("TAPS_8", taps == 8)];
        let Some(highpass) = device.pass(glsl!("highpass.glsl"), &options) else { return Ok(false) };
        let width = settings.ramp.max(1e-4);
        highpass.set("ramp", &[settings.threshold - width, 1.0 / width, settings.dim]);
        highpass.set("tap_step", (pixel / taps as f32).as_ref()).texture("scene", scene, Filter::Nearest);
        device.aim(bright);
        device.fill(Blend::Replace);

        for left in (0..settings.passes.clamp(1, 4) * 2).rev() {
            let (from, to, axis) = if left % 2 == 1 { (bright, across, Vec2::X) } else { (across, bright, Vec2::Y) };
            let persist = left == 0 && settings.persistence > 0.0;
            let Some(blur) = device.pass(glsl!("blur.glsl"), &[("PERSIST", persist)]) else { return Ok(false) };
            blur.set("pixel_step", (pixel * axis).as_ref()).texture("source", &from.texture, Filter::Linear);
            blur.set("persistence", &[settings.persistence.min(0.99)]).set("ticks", &[ticks.min(LONGEST_TRAIL) as f32]);
            blur.texture("before", &kept.texture, Filter::Nearest);
            device.aim(to);
            device.fill(Blend::Replace);
        }
        std::mem::swap(&mut self.bright, &mut self.kept);
        Ok(true)
    }
}
