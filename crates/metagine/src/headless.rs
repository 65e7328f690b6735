//! A run with no window, at full speed.

use indicatif::ProgressBar;
use metagine_core::uvec2;
use metagine_sim::Game;

use crate::{Offscreen, error::AppError, launch::Launch, platform::signals};

/// The ticks between two looks at the progress bar, which shows only on a terminal.
const STRIDE: u64 = 1 << 14;

pub(crate) fn run<G: Game>(mut launch: Launch<G>) -> Result<(), AppError> {
    let Launch { args, host, sound } = &mut launch;
    // Opened before the run, so that a missing driver is known at once.
    let mut offscreen = args.wants_pictures().then(|| Offscreen::new(host.assets())).transpose()?;
    let recorded = host.timeline().map_or(0, |timeline| timeline.span().end() - timeline.run().ticks());
    // A page has no terminal.
    let bar = cfg!(not(target_family = "wasm")).then(|| ProgressBar::new(args.ticks.unwrap_or(recorded)));
    let mut ticks = 0_u64;
    while signals() == 0 && host.tick(sound).is_continue() {
        ticks += 1;
        if let Some(bar) = bar.as_ref().filter(|_| ticks.is_multiple_of(STRIDE)) {
            bar.set_position(ticks);
        }
    }
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
    let monitor = host.presenter().list.monitor;
    let rows = (monitor.turned(uvec2(1920, 1080)) / monitor.window_for(G::SIZE, 1)).min_element().max(1);
    let size = args.size.unwrap_or(monitor.window_for(G::SIZE, rows));
    launch.finish(offscreen.as_mut().map(|offscreen| &mut offscreen.renderer), size, Vec::new())
}
