use metagine_content::Assets;
use metagine_render::Renderer;
use metagine_sim::Result;
use metagine_window::{Api, Headless};

/// A renderer with a GL context of its own, and no window.
pub struct Offscreen {
    /// It has the assets already.
    pub renderer: Renderer,
    // Dropped after the renderer.
    _context: Headless,
}

impl Offscreen {
    /// One for drawing with `assets`.
    ///
    /// # Errors
    /// When there is no GL, or the driver has no room for them.
    pub fn new(assets: &Assets) -> Result<Self> {
        let context = Headless::new(Api::ALL)?;
        let mut renderer = Renderer::new(context.gl())?;
        renderer.set_assets(assets)?;
        Ok(Self { renderer, _context: context })
    }
}
