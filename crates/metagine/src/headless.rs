//! A run with no window, at full speed.

use std::ops::ControlFlow;

use indicatif::ProgressBar;
use metagine_core::uvec2;

use metagine_sim::Game;

use crate::{Offscreen, error::AppError, platform::signals, session::Session};

/// The ticks between two looks at the progress bar, which shows only on a terminal.
const STRIDE: u64 = 1 << 14;

pub(crate) fn run<G: Game>(mut session: Session<G>) -> Result<(), AppError> {
    // Opened before the run, so that a missing driver is known at once.
    let wants_pictures = session.args.screenshot.is_some() || session.args.gif.is_some();
    let mut offscreen = wants_pictures.then(|| Offscreen::new(session.assets())).transpose()?;
    let bar = ProgressBar::new(session.args.ticks.unwrap_or(*session.timeline.span().end()));
    while signals() == 0 {
        let flow = session.tick();
        if !matches!(flow, Ok(ControlFlow::Continue(()))) {
            session.setbacks.extend(flow.err());
            break;
        }
        if session.timeline.run().ticks().is_multiple_of(STRIDE) {
            bar.set_position(session.timeline.run().ticks());
        }
    }
    bar.finish_and_clear();
    let size = session.args.size.unwrap_or(G::SIZE * (uvec2(1920, 1080) / G::SIZE).min_element().max(1));
    session.finish(offscreen.as_mut().map(|it| &mut it.renderer), size)
}
