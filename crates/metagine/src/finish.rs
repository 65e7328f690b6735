//! The end of a launch, at which all that was asked for is written. One file that fails costs none of the others.

use std::{path::Path, sync::Arc};

use metagine_content::Assets;
use metagine_core::{TICK_RATE, UVec2};
use metagine_host::Finished;
use metagine_render::Renderer;
use metagine_sim::{Game, Replay, Timeline};

use crate::{
    error::AppError,
    export::Export,
    launch::Launch,
    output::{self, Destination, cannot_write},
    platform::{self, signals},
};

impl<G: Game> Launch<G> {
    /// `renderer` is needed only for pictures, and a screenshot gets `size`. Of the `errors` so far and the new ones,
    /// it prints all but the last, and returns that.
    pub(crate) fn finish(
        &mut self,
        mut renderer: Option<&mut Renderer>,
        size: UVec2,
        mut errors: Vec<AppError>,
    ) -> Result<(), AppError> {
        let screenshot = self.screenshot(renderer.as_deref_mut(), size);
        let Finished { errors: host_errors, last_game } = self.host.finish();
        errors.extend(host_errors.into_iter().map(AppError::from));
        errors.extend(screenshot.err());
        errors.extend(self.sound.finish().err().map(AppError::from));
        if let (Some(path), Some(renderer)) = (self.args.gif.clone(), renderer) {
            match last_game {
                Some((replay, assets)) => errors.extend(self.gif(&path, replay, assets, renderer).err()),
                None => log::warn!("{} was not written, since no game was played", path.display()),
            }
        }
        errors.extend(self.print_closing_line().err());
        if self.has_missed_a_name() {
            errors.push(AppError::Missed);
        }
        let last = errors.pop();
        for error in errors {
            platform::complain(&error);
        }
        last.map_or(Ok(()), Err)
    }

    fn screenshot(&mut self, renderer: Option<&mut Renderer>, size: UVec2) -> Result<(), AppError> {
        // Drawn even when nobody looks, so that a misspelt name in `draw` fails a headless run too.
        let list = self.host.frame();
        if let (Some(path), Some(renderer)) = (&self.args.screenshot, renderer) {
            output::save_png(path, &renderer.capture(list, size, 1)?)?;
        }
        Ok(())
    }

    /// Plays the last game again into a GIF.
    fn gif(
        &mut self,
        path: &Path,
        replay: Replay,
        assets: Arc<Assets>,
        renderer: &mut Renderer,
    ) -> Result<(), AppError> {
        let (first, end) = (replay.header.first, replay.header.end);
        let name = replay.header.game.name.clone();
        let mut timeline =
            Timeline::<G>::open(assets, &name, replay, false).map_err(|cause| cannot_write(path, cause))?;
        let kept = self.args.gif_seconds.map_or(u64::MAX, |seconds| u64::from(seconds) * u64::from(TICK_RATE));
        let start = end.saturating_sub(kept);
        if start < first {
            log::warn!("{} starts at tick {first}, where the recording does", path.display());
        }
        let signals_before = signals();
        if signals_before > 0 {
            log::warn!("writing {}; Ctrl-C again cuts it short", path.display());
        }
        timeline.seek(start);
        renderer.set_assets(timeline.run().assets())?;
        let size = self.args.size.unwrap_or(G::SIZE);
        let export = Export::new(timeline, self.host.presenter().look, Some(size), Destination::Exactly(path.into()));
        export.complete(renderer, || signals() > signals_before).map(drop)
    }

    /// Prints the closing line of a run with `--ticks` or `--replay`.
    fn print_closing_line(&self) -> Result<(), AppError> {
        let is_wanted = self.args.ticks.is_some() || self.args.replay.is_some();
        let Some(run) = self.host.timeline().map(Timeline::run).filter(|_| is_wanted) else { return Ok(()) };
        let facts: String = run.game().facts().iter().map(|(key, value)| format!(" {key}={value}")).collect();
        let line = format!("tick={} hash={:016x} score={}{facts}", run.ticks(), run.hash()?, run.game().status().score);
        Ok(platform::print(&line).map_err(|cause| cannot_write("standard output".as_ref(), cause))?)
    }

    fn has_missed_a_name(&self) -> bool {
        self.host.timeline().is_some_and(|timeline| timeline.run().first_miss().is_some())
            || self.host.assets().first_miss().is_some()
            || self.sound.bank.first_miss().is_some()
    }
}
