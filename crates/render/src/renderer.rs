use std::rc::Rc;

use metagine_content::{Assets, RgbaImage};
use metagine_core::{TICK_RATE, UVec2};
use metagine_draw::DrawList;

use crate::{
    RenderError,
    bloom::Bloom,
    canvases::Canvases,
    composite,
    gl::{Device, Target},
    scene::{Scene, Tools},
};

/// The ticks after which a shader's `time` starts again, before it has lost its precision.
const HOUR: u32 = 3600 * TICK_RATE;

/// Turns draw lists into pictures. It frees its GL objects when dropped, so drop it before the context.
pub struct Renderer {
    device: Device,
    tools: Tools,
    canvases: Canvases,
    scene: Scene,
    bloom: Bloom,
    hidden: Option<Target>,
    ticks: u32,
}

impl Renderer {
    /// A renderer on a context that is current on this thread, and stays so whenever the renderer is used.
    ///
    /// # Errors
    /// When the driver is too old, or cannot build the sprites' shader.
    pub fn new(gl: Rc<glow::Context>) -> Result<Self, RenderError> {
        let device = Device::new(gl)?;
        Ok(Self {
            tools: Tools::new(&device)?,
            canvases: Canvases::default(),
            scene: Scene::new(&device)?,
            device,
            bloom: Bloom::default(),
            hidden: None,
            ticks: 0,
        })
    }

    /// Uploads what the lists and looks of these assets refer to, and builds their shaders. Call it again when they
    /// are reloaded: a shader that no longer builds then keeps its last version that did. The afterglow and the
    /// shaders' time start again.
    ///
    /// # Errors
    /// When the driver has no room for them.
    pub fn set_assets(&mut self, assets: &Assets) -> Result<(), RenderError> {
        self.device.failures.get_mut().clear();
        self.canvases = Canvases::default();
        self.bloom = Bloom::default();
        self.ticks = 0;
        self.tools.set_assets(&self.device, assets)
    }

    /// Why shaders or canvases could not be made since the assets were set. Each has been logged, and pictures go
    /// without it.
    pub fn failures(&mut self) -> &[RenderError] {
        self.device.failures.get_mut()
    }

    /// How many draw calls it has made since this was last called.
    pub fn take_draw_calls(&mut self) -> u32 {
        self.device.draw_calls.take()
    }

    /// Draws into a window of `size` pixels, with black bars where the aspects differ. `ticks` have passed since
    /// the last picture, and the phosphor fades by that many. A window with no pixels is left alone.
    ///
    /// # Errors
    /// When the scene or the window is larger than the driver allows, or the driver has no room.
    pub fn draw(&mut self, list: &DrawList, size: UVec2, ticks: u32) -> Result<(), RenderError> {
        if size.min_element() == 0 { Ok(()) } else { self.picture(list, size, ticks, false) }
    }

    /// Like [`draw`](Self::draw), off screen, and it waits until the driver has finished.
    ///
    /// # Errors
    /// As for [`capture`](Self::capture).
    pub fn draw_hidden(&mut self, list: &DrawList, size: UVec2, ticks: u32) -> Result<(), RenderError> {
        self.picture(list, size, ticks, true).map(|()| self.device.finish())
    }

    /// The picture that [`draw`](Self::draw) would show, made off screen. It is opaque, with its top row first.
    ///
    /// # Errors
    /// When the scene or `size` is empty or larger than the driver allows, or the driver has no room.
    pub fn capture(&mut self, list: &DrawList, size: UVec2, ticks: u32) -> Result<RgbaImage, RenderError> {
        self.draw_hidden(list, size, ticks)?;
        Target::sized(&mut self.hidden, &self.device, size)?.read(&self.device)
    }

    /// The first step of a picture alone: the scene at its own size times its subpixels, before the bloom and the tube.
    ///
    /// # Errors
    /// As for [`capture_scene`](Self::capture_scene).
    pub fn draw_scene(&mut self, list: &DrawList) -> Result<(), RenderError> {
        let time = (self.ticks as f32 - list.lag()) / TICK_RATE as f32;
        self.canvases.update(&self.device, &self.tools, list, time);
        self.scene.draw(&self.device, &self.tools, list, self.tools.inputs(&self.canvases, time)).map(drop)
    }

    /// What [`draw_scene`](Self::draw_scene) makes, on the list's background. Its alpha is straight.
    ///
    /// # Errors
    /// When the scene is empty or larger than the driver allows, or the driver has no room.
    pub fn capture_scene(&mut self, list: &DrawList) -> Result<RgbaImage, RenderError> {
        self.draw_scene(list)?;
        let mut picture = self.scene.picture().expect("it has just been drawn").read(&self.device)?;
        for pixel in picture.pixels_mut().filter(|pixel| (1..255).contains(&pixel[3])) {
            let alpha = u32::from(pixel[3]);
            for channel in &mut pixel.0[..3] {
                *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
            }
        }
        Ok(picture)
    }

    fn picture(&mut self, list: &DrawList, size: UVec2, ticks: u32, hidden: bool) -> Result<(), RenderError> {
        self.device.driver.allow(size)?;
        self.ticks = (self.ticks + ticks % HOUR) % HOUR;
        self.draw_scene(list)?;
        let device = &self.device;
        let scene = &self.scene.picture().expect("it has just been drawn").texture;
        let sources = self.bloom.run(device, scene, list, ticks)?;
        let target = hidden.then(|| Target::sized(&mut self.hidden, device, size)).transpose()?;
        composite::run(device, sources, list, target, size);
        Ok(())
    }
}
