use std::rc::Rc;

use metagine_content::{Assets, Look, RgbaImage};
use metagine_core::{UVec2, uvec2};
use metagine_draw::DrawList;

use crate::{
    Driver, RenderError,
    bloom::Bloom,
    composite,
    gl::{Batch, Device, Filter, Target, Texture, glsl},
};

/// Turns draw lists into pictures. It frees its GL objects when dropped, so drop it before the context.
pub struct Renderer {
    device: Device,
    batch: Batch,
    atlas: Texture,
    scene: Option<Target>,
    bloom: Bloom,
    capture: Option<Target>,
}

impl Renderer {
    /// A renderer on a context that is current on this thread, and stays so whenever the renderer is used.
    ///
    /// # Errors
    /// When the driver is too old.
    pub fn new(gl: Rc<glow::Context>) -> Result<Self, RenderError> {
        let device = Device::new(gl)?;
        let atlas = Texture::pages(&device, UVec2::ONE, [&[255; 4][..]].into_iter())?;
        Ok(Self { batch: Batch::new(&device)?, device, atlas, scene: None, bloom: Bloom::default(), capture: None })
    }

    /// What the driver is, and what it can do.
    pub fn driver(&self) -> &Driver {
        &self.device.driver
    }

    /// Uploads what the lists and looks of these assets refer to. Call it again when they are reloaded.
    ///
    /// # Errors
    /// When the driver has no room for them.
    pub fn set_assets(&mut self, assets: &Assets) -> Result<(), RenderError> {
        let pages = &assets.atlas.pages;
        let size = uvec2(pages[0].width(), pages[0].height());
        self.atlas = Texture::pages(&self.device, size, pages.iter().map(|page| &page.as_raw()[..]))?;
        Ok(())
    }

    /// Draws into a window of `size` pixels, with black bars where the aspects differ. `ticks` have passed since
    /// the last picture, and the phosphor fades by that many. A window with no pixels is left alone.
    ///
    /// # Errors
    /// When the scene or the window is larger than the driver allows, or the driver has no room.
    pub fn draw(&mut self, list: &DrawList, look: &Look, size: UVec2, ticks: u32) -> Result<(), RenderError> {
        if size.min_element() == 0 { Ok(()) } else { self.picture(list, look, size, ticks, false) }
    }

    /// The picture that [`draw`](Self::draw) would show, made off screen. It is opaque, with its top row first.
    ///
    /// # Errors
    /// When the scene or `size` is empty or larger than the driver allows, or the driver has no room.
    pub fn capture(&mut self, list: &DrawList, look: &Look, size: UVec2, ticks: u32) -> Result<RgbaImage, RenderError> {
        self.picture(list, look, size, ticks, true)?;
        Target::sized(&mut self.capture, &self.device, size)?.read(&self.device)
    }

    /// The scene alone, at its own size and with no effects, on the list's background. Its alpha is straight.
    ///
    /// # Errors
    /// When the scene is empty or larger than the driver allows, or the driver has no room.
    pub fn capture_scene(&mut self, list: &DrawList) -> Result<RgbaImage, RenderError> {
        self.draw_scene(list)?;
        let mut picture = Target::sized(&mut self.scene, &self.device, list.size())?.read(&self.device)?;
        for pixel in picture.pixels_mut().filter(|pixel| (1..255).contains(&pixel[3])) {
            let alpha = u32::from(pixel[3]);
            for channel in &mut pixel.0[..3] {
                *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
            }
        }
        Ok(picture)
    }

    /// The first step of a picture alone: draws the list into the scene's texture.
    ///
    /// # Errors
    /// As for [`capture_scene`](Self::capture_scene).
    pub fn draw_scene(&mut self, list: &DrawList) -> Result<(), RenderError> {
        let device = &self.device;
        device.aim(Target::sized(&mut self.scene, device, list.size())?);
        device.clear(list.background());
        self.batch.upload(list.quads())?;
        if let Some(program) = device.program([glsl!("quad.vert.glsl"), glsl!("quad.frag.glsl")], &[]) {
            program
                .set("scene_size", list.size().as_vec2().as_ref())
                .set("page_size", self.atlas.size.as_vec2().as_ref());
            program.texture("atlas", &self.atlas, Filter::Nearest);
            self.batch.draw(device, 0..list.quads().len());
        }
        Ok(())
    }

    fn picture(
        &mut self,
        list: &DrawList,
        look: &Look,
        size: UVec2,
        ticks: u32,
        hidden: bool,
    ) -> Result<(), RenderError> {
        self.device.driver.allow(size)?;
        self.draw_scene(list)?;
        let device = &self.device;
        let scene = &Target::sized(&mut self.scene, device, list.size())?.texture;
        let bloom = self.bloom.run(device, scene, &look.bloom, ticks)?;
        let target = hidden.then(|| Target::sized(&mut self.capture, device, size)).transpose()?;
        composite::run(device, (scene, bloom), look, target, size);
        Ok(())
    }
}
