//! A run with no window, at full speed.

use metagine_core::{Buttons, uvec2};
use metagine_render::Renderer;
use metagine_sim::Game;
use metagine_window::{Api, Headless};

use crate::{error::AppError, session::Session};

pub(crate) fn run<G: Game>(mut session: Session<G>) -> Result<(), AppError> {
    // Opened before the run, so that a missing driver is known at once.
    let context = session.args.screenshot.as_ref().map(|_| Headless::new(Api::ALL)).transpose()?;
    let mut renderer = context.as_ref().map(|context| Renderer::new(context.gl())).transpose()?;
    if let Some(renderer) = &mut renderer {
        renderer.set_assets(session.assets())?;
    }
    while session.tick(Buttons::default(), Buttons::default())?.is_continue() {}
    let size = session.args.size.unwrap_or(G::SIZE * (uvec2(1920, 1080) / G::SIZE).min_element().max(1));
    session.finish(renderer.as_mut(), size)
}
