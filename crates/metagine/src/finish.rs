//! The end of a session, at which all that was asked for is written. One file that fails costs none of the others.

use std::path::Path;

use metagine_core::{TICK_RATE, UVec2};
use metagine_render::Renderer;
use metagine_sim::{Game, Timeline};

use crate::{
    error::AppError,
    export::Export,
    output::{self, cannot_write},
    platform::{self, signals},
    session::Session,
};

impl<G: Game> Session<G> {
    /// Tells of a failure that play can do without, and keeps it for the exit status.
    pub(crate) fn go_on_after(&mut self, done: Result<(), impl Into<AppError>>) {
        if let Err(failure) = done.map_err(Into::into) {
            self.stage.tell(&failure);
            self.setbacks.push(failure);
        }
    }

    /// `renderer` is needed only for pictures, and a screenshot gets `size`.
    pub(crate) fn finish(&mut self, mut renderer: Option<&mut Renderer>, size: UVec2) -> Result<(), AppError> {
        self.keep_saved(true);
        // Drawn even when nobody looks, so that a misspelt name in `draw` fails a headless run too.
        let (screenshot, list) = (self.args.screenshot.clone(), self.frame());
        let shot = screenshot.zip(renderer.as_mut()).map_or(Ok(()), |(path, renderer)| {
            Ok::<_, AppError>(output::save_png(&path, &renderer.capture(list, size, 1)?)?)
        });
        if self.is_in_game() {
            self.end_game();
        } else if let Some(path) = self.args.record.as_ref().filter(|_| !self.recorded) {
            log::warn!("{} was not written, since no game was played", path.display());
        }
        let sound = self.speakers.finish();
        let gif = self.args.gif.clone().zip(renderer).map_or(Ok(()), |(path, renderer)| self.gif(&path, renderer));
        [shot, sound, gif, self.sum_up()].into_iter().for_each(|done| self.go_on_after(done));
        if self.timeline.run().first_miss().is_some() || self.speakers.bank.first_miss().is_some() {
            self.setbacks.push(AppError::Missed);
        }
        let last = self.setbacks.pop();
        self.setbacks.drain(..).for_each(|failure| platform::complain(&failure));
        last.map_or(Ok(()), Err)
    }

    /// Plays the last game again into a GIF.
    fn gif(&mut self, path: &Path, renderer: &mut Renderer) -> Result<(), AppError> {
        let Some((replay, assets)) = self.last_game.take() else {
            log::warn!("{} was not written, since no game was played", path.display());
            return Ok(());
        };
        let (name, first) = (replay.header.game.name.clone(), replay.header.first);
        let mut again = Timeline::<G>::open(assets, &name, replay, false).map_err(|cause| cannot_write(path, cause))?;
        let kept = self.args.gif_seconds.map_or(u64::MAX, |seconds| u64::from(seconds) * u64::from(TICK_RATE));
        let (start, before) = (again.span().end().saturating_sub(kept), signals());
        if start < first {
            log::warn!("{} starts at tick {first}, where the recording does", path.display());
        }
        if before > 0 {
            log::warn!("writing {}; Ctrl-C again cuts it short", path.display());
        }
        again.seek(start);
        renderer.set_assets(again.run().assets())?;
        let export = Export::new(again, self.stage.look, Some(self.args.size.unwrap_or(G::SIZE)), path);
        export.complete(renderer, || signals() > before).map(drop)
    }

    /// Prints the closing line of a run with `--ticks` or `--replay`.
    fn sum_up(&self) -> Result<(), AppError> {
        if self.args.ticks.is_none() && self.args.replay.is_none() {
            return Ok(());
        }
        let run = self.timeline.run();
        let facts: String = run.game().facts().iter().map(|(key, value)| format!(" {key}={value}")).collect();
        let (ticks, hash, score) = (run.ticks(), run.hash()?, run.game().status().score);
        let printed = platform::print(&format!("tick={ticks} hash={hash:016x} score={score}{facts}"));
        Ok(printed.map_err(|cause| cannot_write("standard output".as_ref(), cause))?)
    }
}
