//! The scene at its own size: each group of layers with its rays, its filters and the shaders that follow it.

use metagine_content::{Assets, look::Group};
use metagine_core::Color;
use metagine_draw::DrawList;

use crate::{
    RenderError,
    filter::{Filters, Treatment},
    gl::{Blend, Device, Target},
    passes::{self, Passes},
    quads::Quads,
    rays::Rays,
};

pub(crate) struct Scene {
    quads: Quads,
    rays: Rays,
    filters: Filters,
    passes: Passes,
    picture: Option<Target>,
    /// Groups that are waiting for their filter.
    unfiltered: Option<Target>,
}

impl Scene {
    pub(crate) fn new(device: &Device) -> Result<Self, RenderError> {
        let (rays, filters, passes) = Default::default();
        Ok(Self { quads: Quads::new(device)?, rays, filters, passes, picture: None, unfiltered: None })
    }

    pub(crate) fn set_assets(&mut self, device: &Device, assets: &Assets) -> Result<(), RenderError> {
        self.quads.set_atlas(device, &assets.atlas)?;
        self.filters = Filters::new(device, assets)?;
        let earlier = std::mem::replace(&mut self.passes, Passes::new(device, assets));
        self.passes.fall_back_on(earlier, assets);
        Ok(())
    }

    pub(crate) fn draw(&mut self, device: &Device, list: &DrawList, time: f32) -> Result<&Target, RenderError> {
        self.quads.batch.upload(list.quads())?;
        let (look, mut rest) = (list.look(), &Group::ALL[..]);
        while let [first, ..] = *rest {
            // Neighbouring groups that are treated alike share one run of the filter, and an empty one fits anywhere.
            let treatment = Treatment::of(look, first);
            let joins = |&[before, next]: &[Group; 2]| {
                passes::after(list, before).next().is_none()
                    && (list.group(next).is_empty() || Treatment::of(look, next) == treatment)
            };
            let (band, later) = rest.split_at(1 + rest.array_windows().take_while(|pair| joins(pair)).count());
            self.draw_band(device, list, band, treatment)?;
            self.passes.run(device, (list, band[band.len() - 1]), &mut self.picture, time)?;
            rest = later;
        }
        Target::sized(&mut self.picture, device, list.size())
    }

    fn draw_band(
        &mut self,
        device: &Device,
        list: &DrawList,
        band: &[Group],
        treatment: Treatment,
    ) -> Result<(), RenderError> {
        let (is_first, filtered) = (band[0] == Group::World, treatment != Treatment::default());
        let picture = Target::sized(&mut self.picture, device, list.size())?;
        let target = if filtered { Target::sized(&mut self.unfiltered, device, list.size())? } else { picture };
        if is_first || filtered {
            device.aim(target);
            device.clear(if is_first { list.background() } else { Color::CLEAR });
        }
        let mut undrawn = list.group(band[0]).start..list.group(band[band.len() - 1]).end;
        for light in list.lights().iter().filter(|_| list.look().rays.strength > 0.0) {
            // A light's rays lie over its own group, and under the next.
            if let Some(&group) = band.iter().find(|&&group| list.group(group).contains(&light.behind)) {
                let end = list.group(group).end;
                self.quads.draw(device, list, std::mem::replace(&mut undrawn.start, end)..end, target);
                self.rays.add((device, &self.quads), (list, group), light, target)?;
            }
        }
        self.quads.draw(device, list, undrawn, target);
        if filtered {
            let blend = if is_first { Blend::Replace } else { Blend::Over };
            self.filters.run(device, (list.look(), treatment), &target.texture, (picture, blend))?;
        }
        Ok(())
    }
}
