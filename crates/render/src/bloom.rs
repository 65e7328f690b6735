//! The glow: a high-pass, then a horizontal and a vertical blur. The result is kept, and fades, as the phosphor.

use metagine_content::look;
use metagine_core::Vec2;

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
}

impl Bloom {
    /// The glow of `scene`, unless it is off or cannot be built.
    pub(crate) fn run(
        &mut self,
        device: &Device,
        scene: &Texture,
        settings: &look::Bloom,
        ticks: u32,
    ) -> Result<Option<&Texture>, RenderError> {
        if settings.strength <= 0.0 {
            *self = Self::default();
            return Ok(None);
        }
        let size = crate::reduced(scene.size, settings.resolution);
        let pixel = size.as_vec2().recip();
        let bright = Target::sized(&mut self.bright, device, size)?;
        let across = Target::sized(&mut self.across, device, size)?;
        let kept = Target::sized(&mut self.kept, device, size)?;

        let taps = ((1.0 / settings.resolution).ceil() as u32).clamp(1, 8).next_power_of_two();
        let options = [("TAPS_2", taps == 2), ("TAPS_4", taps == 4), ("TAPS_8", taps == 8)];
        let Some(highpass) = device.pass(glsl!("highpass.glsl"), &options) else { return Ok(None) };
        let width = settings.ramp.max(1e-4);
        highpass.set("ramp", &[settings.threshold - width, 1.0 / width, settings.dim]);
        highpass.set("tap_step", (pixel / taps as f32).as_ref()).texture("scene", scene, Filter::Nearest);
        device.aim(bright);
        device.fill(Blend::Replace);

        for left in (0..settings.passes.clamp(1, 4) * 2).rev() {
            let (from, to, axis) = if left % 2 == 1 { (bright, across, Vec2::X) } else { (across, bright, Vec2::Y) };
            let persist = left == 0 && settings.persistence > 0.0;
            let Some(blur) = device.pass(glsl!("blur.glsl"), &[("PERSIST", persist)]) else { return Ok(None) };
            blur.set("pixel_step", (pixel * axis).as_ref()).texture("source", &from.texture, Filter::Linear);
            blur.set("persistence", &[settings.persistence.min(0.99)]).set("ticks", &[ticks.min(LONGEST_TRAIL) as f32]);
            blur.texture("before", &kept.texture, Filter::Nearest);
            device.aim(to);
            device.fill(Blend::Replace);
        }
        std::mem::swap(&mut self.bright, &mut self.kept);
        Ok(self.kept.as_ref().map(|glow| &glow.texture))
    }
}
