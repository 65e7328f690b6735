//! A list at its own size: each group of layers with its rays, its filters and the shaders that follow it.

use std::ops::Range;

use metagine_content::{Assets, look::Group};
use metagine_core::{Color, UVec2};
use metagine_draw::{DrawList, Quad, Span, SpanKind, layer};

use crate::{
    RenderError,
    canvases::Canvases,
    filter::{Filters, Treatment},
    gl::{Batch, Blend, Device, Target, Texture},
    passes::{self, Passes},
    quads::{Destination, Painter, Quads},
    rays::Rays,
    uniforms::Inputs,
};

/// What has been made of the assets, for the scene and for each canvas.
pub(crate) struct Tools {
    quads: Quads,
    filters: Filters,
    passes: Passes,
    clear: Texture,
}

impl Tools {
    pub(crate) fn new(device: &Device) -> Result<Self, RenderError> {
        let clear = Texture::flat(device, UVec2::ONE, Some(&[0; 4]))?;
        Ok(Self { quads: Quads::new(device)?, filters: Filters::default(), passes: Passes::default(), clear })
    }

    pub(crate) fn set_assets(&mut self, device: &Device, assets: &Assets) -> Result<(), RenderError> {
        self.quads.set_assets(device, assets)?;
        self.filters = Filters::new(device, assets)?;
        let earlier = std::mem::replace(&mut self.passes, Passes::new(device, assets));
        self.passes.fall_back_on(earlier, assets);
        Ok(())
    }

    pub(crate) fn inputs<'a>(&'a self, canvases: &'a Canvases, time: f32) -> Inputs<'a> {
        Inputs { canvases, clear: &self.clear, time }
    }
}

/// The buffer and the targets of one list. A target is made when it is first needed.
pub(crate) struct Scene {
    batch: Batch,
    rays: Rays,
    picture: Option<Target>,
    /// Groups that are waiting for their filter, and the same downsampled.
    unfiltered: Option<Target>,
    small: Option<Target>,
    /// What a darkness gathers.
    light: Option<Target>,
    /// What a pass writes while it reads the picture.
    spare: Option<Target>,
}

/// The size at which `list` is drawn.
pub(crate) fn drawn_size(list: &DrawList) -> UVec2 {
    list.size() * list.subpixels()
}

fn darknesses(list: &DrawList) -> impl Iterator<Item = &Span> {
    list.spans().iter().filter(|span| matches!(span.kind, SpanKind::Darkness(_)))
}

/// Labels under a darkness are treated as the world is. Otherwise the first label would come between the two, and the
/// light would be filtered with the world only while there is none.
fn treatment_of(list: &DrawList, group: Group) -> Treatment {
    let is_under = |darkness: &Span| list.group(Group::Foreground).contains(&(darkness.quads.start - 1));
    let is_dark_label = group == Group::Labels && darknesses(list).any(is_under);
    Treatment::of(list.look(), if is_dark_label { Group::World } else { group })
}

impl Scene {
    pub(crate) fn new(device: &Device) -> Result<Self, RenderError> {
        Ok(Self {
            batch: Batch::new(device)?,
            rays: Rays::default(),
            picture: None,
            unfiltered: None,
            small: None,
            light: None,
            spare: None,
        })
    }

    /// What was last drawn.
    pub(crate) fn picture(&self) -> Option<&Target> {
        self.picture.as_ref()
    }

    pub(crate) fn draw(
        &mut self,
        device: &Device,
        tools: &Tools,
        list: &DrawList,
        inputs: Inputs,
    ) -> Result<&Target, RenderError> {
        self.batch.upload(list.quads())?;
        let end = list.quads().len();
        let menus = match passes::own_after(list, Group::Hud).next() {
            Some(_) => list.quads().partition_point(|quad| quad.layer < layer::MENUS),
            None => end,
        };
        let mut rest = &Group::ALL[..];
        while let [first, ..] = *rest {
            // Neighbouring groups that are treated alike share one run of the filter, and an empty one fits anywhere.
            let treatment = treatment_of(list, first);
            let joins = |&[before, next]: &[Group; 2]| {
                !passes::any_after(list, before)
                    && (list.group(next).is_empty() || treatment_of(list, next) == treatment)
            };
            let (band, later) = rest.split_at(1 + rest.array_windows().take_while(|pair| joins(pair)).count());
            let last = band[band.len() - 1];
            let quads = list.group(first).start..list.group(last).end.min(menus);
            self.draw_band(device, tools, (list, inputs), band, quads)?;
            tools.passes.run(device, (list, inputs), last, [&mut self.picture, &mut self.spare])?;
            rest = later;
        }
        if menus < end {
            self.draw_band(device, tools, (list, inputs), &[Group::Hud], menus..end)?;
        }
        Target::sized(&mut self.picture, device, drawn_size(list))
    }

    /// Draws more quads over the picture of `list`.
    pub(crate) fn add(
        &mut self,
        device: &Device,
        tools: &Tools,
        list: &DrawList,
        inputs: Inputs,
        quads: &[Quad],
    ) -> Result<(), RenderError> {
        if let Some(picture) = self.picture.as_ref().filter(|_| !quads.is_empty()) {
            self.batch.upload(quads)?;
            Painter { device, quads: &tools.quads, batch: &self.batch, list, inputs }.draw_plain(quads.len(), picture);
        }
        Ok(())
    }

    /// Draws `quads`, which are of the groups in `band`.
    fn draw_band(
        &mut self,
        device: &Device,
        tools: &Tools,
        (list, inputs): (&DrawList, Inputs),
        band: &[Group],
        quads: Range<usize>,
    ) -> Result<(), RenderError> {
        let treatment = treatment_of(list, band[0]);
        let size = drawn_size(list);
        let is_first = band[0] == Group::World;
        let is_filtered = treatment != Treatment::default();
        let picture = Target::sized(&mut self.picture, device, size)?;
        let target = if is_filtered { Target::sized(&mut self.unfiltered, device, size)? } else { picture };
        let is_dark = darknesses(list).next().is_some();
        let light = is_dark.then(|| Target::sized(&mut self.light, device, size)).transpose()?;
        if is_first || is_filtered {
            device.aim(target);
            device.clear(if is_first { list.background() } else { Color::CLEAR });
        }

        let painter = Painter { device, quads: &tools.quads, batch: &self.batch, list, inputs };
        let to = Destination { target, light, beneath: (is_filtered && !is_first).then_some(picture) };
        let mut undrawn = quads.clone();
        for light in
            list.lights().iter().filter(|light| list.look().rays.strength > 0.0 && quads.contains(&light.behind))
        {
            // A light's rays lie over its own group, and under the next.
            if let Some(&group) = band.iter().find(|&&group| list.group(group).contains(&light.behind)) {
                let end = list.group(group).end.min(quads.end);
                painter.draw(undrawn.start..end, to);
                undrawn.start = end;
                self.rays.add(&painter, group, light, target)?;
            }
        }
        painter.draw(undrawn, to);
        if is_filtered {
            let blend = if is_first { Blend::Replace } else { Blend::Over };
            tools.filters.run(device, (list, treatment), &target.texture, &mut self.small, (picture, blend))?;
        }
        Ok(())
    }
}
