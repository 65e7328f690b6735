//! Draws a [`DrawList`](metagine_draw::DrawList) from one vertex buffer into a small texture, and carries that to
//! the window through the post chain that a [`Look`](metagine_content::Look) sets. It needs OpenGL 3.3 or
//! OpenGL ES 3.0, and knows nothing of windows.
//!
//! ```no_run
//! use metagine_content::Assets;
//! use metagine_core::{uvec2, vec2};
//! use metagine_draw::DrawList;
//! use metagine_render::Renderer;
//! use metagine_window::{Api, Headless};
//!
//! let assets = Assets::load(metagine_assets::built_in())?;
//! let mut list = DrawList::new(uvec2(480, 270));
//! list.record(&assets, |frame| {
//!     *frame.look() = assets.looks.get("arcade").unwrap().clone();
//!     frame.text("INSERT COIN", vec2(240.0, 130.0)).center();
//! });
//! let context = Headless::new(Api::ALL)?;
//! let mut renderer = Renderer::new(context.gl())?;
//! renderer.set_assets(&assets)?;
//! renderer.capture(&list, uvec2(1920, 1080), 1)?.save("coin.png")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bloom;
mod canvases;
mod composite;
mod error;
mod filter;
mod gl;
mod layout;
mod passes;
mod quads;
mod rays;
mod renderer;
mod scene;
mod uniforms;

pub use error::RenderError;
pub use layout::{scene_point, viewport};
use metagine_core::UVec2;
pub use renderer::Renderer;

/// The size of a pass that works at a share of the scene's resolution.
fn reduced(scene: UVec2, resolution: f32) -> UVec2 {
    (scene.as_vec2() * resolution.clamp(0.125, 1.0)).round().as_uvec2().max(UVec2::ONE)
}
