//! A list's quads, from the atlas and through its lenses.

use std::ops::Range;

use metagine_content::Atlas;
use metagine_core::{UVec2, uvec2};
use metagine_draw::DrawList;

use crate::{
    RenderError,
    gl::{Batch, Device, Filter, Glsl, Target, Texel, Texture, glsl},
};

/// How many lenses can be one inside another. Any further ones do not clip.
const NESTED: usize = 4;
const SHADERS: [Glsl; 2] = [glsl!("quad.vert.glsl"), glsl!("quad.frag.glsl")];

pub(crate) struct Quads {
    pub(crate) batch: Batch,
    atlas: Texture,
}

impl Quads {
    pub(crate) fn new(device: &Device) -> Result<Self, RenderError> {
        let atlas = Texture::pages(device, UVec2::ONE, Texel::Bytes, [&[255; 4][..]].into_iter())?;
        // A game can go on without any other program, but not without this one.
        if device.program(SHADERS, &[("LENS", false)]).is_none() {
            return Err(device.failures.take().remove(0));
        }
        Ok(Self { batch: Batch::new(device)?, atlas })
    }

    pub(crate) fn set_atlas(&mut self, device: &Device, Atlas { pages, .. }: &Atlas) -> Result<(), RenderError> {
        let size = uvec2(pages[0].width(), pages[0].height());
        self.atlas = Texture::pages(device, size, Texel::Bytes, pages.iter().map(|page| &page.as_raw()[..]))?;
        Ok(())
    }

    /// Draws some of the uploaded quads over `target`, in one call unless there are lenses among them.
    pub(crate) fn draw(&self, device: &Device, list: &DrawList, mut quads: Range<usize>, target: &Target) {
        device.aim(target);
        let (size, mut ahead) = (list.size().as_vec2(), list.lenses());
        let mut open = arrayvec::ArrayVec::<_, NESTED>::new();
        while !quads.is_empty() {
            open.retain(|lens: &mut &metagine_draw::Lens| lens.quads.end > quads.start);
            while let Some((lens, rest)) = ahead.split_first().filter(|(lens, _)| lens.quads.start <= quads.start) {
                if lens.quads.end > quads.start {
                    _ = open.try_push(lens);
                }
                ahead = rest;
            }
            let ends = open.iter().map(|lens| lens.quads.end).chain(ahead.first().map(|lens| lens.quads.start));
            let end = ends.fold(quads.end, usize::min);
            if let Some(program) = device.program(SHADERS, &[("LENS", !open.is_empty())]) {
                program.set("scene_size", size.as_ref()).set("page_size", self.atlas.size.as_vec2().as_ref());
                program.texture("atlas", &self.atlas, Filter::Nearest);
                if !open.is_empty() {
                    let (mut xs, mut ys, mut sides) = ([[0.0; 4]; NESTED], [[0.0; 4]; NESTED], [0.0; NESTED]);
                    for (at, lens) in open.iter().enumerate() {
                        (xs[at], ys[at]) = (lens.corners.map(|it| it.x), lens.corners.map(|it| it.y));
                        sides[at] = if lens.outside { -1.0 } else { 1.0 };
                    }
                    program.set_all("lens_xs[0]", &xs).set_all("lens_ys[0]", &ys).set("lens_sides", &sides);
                    program.set("pixel_size", (size / target.texture.size.as_vec2()).as_ref());
                }
                self.batch.draw(device, quads.start..end);
            }
            quads.start = end;
        }
    }
}
