//! The end of a launch, at which all that was asked for is written. One file that fails costs none of the others.

use std::{path::Path, sync::Arc};

use metagine_content::Assets;
use metagine_core::{Name, TICK_RATE, UVec2};
use metagine_draw::Monitor;
use metagine_host::{Finished, Presenter};
use metagine_render::Renderer;
use metagine_sim::{Game, Replay, Timeline};

use crate::{
    error::AppError,
    export::{self, Export, Format},
    launch::Launch,
    output::{self, Destination, cannot_write},
    platform::{self, SAVES_PICTURES, signals},
};

type LastGame = (Replay, Arc<Assets>);

impl<G: Game> Launch<G> {
    /// `renderer` is needed only for pictures, and a screenshot gets `size`. Of the `errors` so far and the new ones,
    /// it prints all but the last, and returns that.
    pub(crate) fn finish(
        &mut self,
        renderer: Option<&mut Renderer>,
        size: UVec2,
        mut errors: Vec<AppError>,
    ) -> Result<(), AppError> {
        let mut renderer = renderer.filter(|_| SAVES_PICTURES);
        let screenshot = self.screenshot(renderer.as_deref_mut(), size);
        let Finished { errors: host_errors, last_game } = self.host.finish();
        errors.extend(host_errors.into_iter().map(AppError::from));
        errors.extend(screenshot.err());
        errors.extend(self.sound.finish().err().map(AppError::from));
        match renderer {
            Some(renderer) => {
                errors.extend(self.export_all(last_game.as_ref(), renderer, size));
                // A player goes on without a shader, but a script that asked for a picture has got a wrong one.
                if self.args.wants_pictures() && !renderer.failures().is_empty() {
                    errors.push(AppError::Incomplete);
                }
            }
            None if self.args.wants_pictures() => errors.push(AppError::NoContext),
            None => {}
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
        let presenter = self.host.presenter();
        presenter.list.monitor.size = Some(size);
        presenter.lag = None;
        // Drawn even when nobody looks, so that a misspelt name in `draw` fails a headless run too.
        let list = self.host.frame();
        if let (Some(path), Some(renderer)) = (&self.args.screenshot, renderer) {
            output::save_png(path, &renderer.capture(list, size, 1)?)?;
        }
        Ok(())
    }

    /// Plays the last game again into the GIF and into the frames, which get `size`.
    fn export_all(&mut self, game: Option<&LastGame>, renderer: &mut Renderer, size: UVec2) -> Vec<AppError> {
        let look = self.host.presenter().look;
        let monitor = self.host.presenter().list.monitor;
        let mut errors = Vec::new();
        if let Some(path) = &self.args.gif {
            let job = Job {
                path,
                format: Format::Gif(Destination::Exactly(path.clone())),
                size: self.args.size.unwrap_or(monitor.window_for(G::SIZE, 1)),
                ticks: self.args.gif_seconds.map_or(u64::MAX, |seconds| u64::from(seconds) * u64::from(TICK_RATE)),
            };
            errors.extend(job.run::<G>(game, look, monitor, renderer).err());
        }
        if let Some(path) = &self.args.frames {
            let job = Job { path, format: Format::Frames(path.clone(), self.args.fps), size, ticks: u64::MAX };
            errors.extend(job.run::<G>(game, look, monitor, renderer).err());
        }
        errors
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

/// One export that a flag has asked for.
struct Job<'a> {
    path: &'a Path,
    format: Format,
    size: UVec2,
    /// How many of the last ticks it shows.
    ticks: u64,
}

impl Job<'_> {
    fn run<G: Game>(
        self,
        game: Option<&LastGame>,
        look: Name,
        monitor: Monitor,
        renderer: &mut Renderer,
    ) -> Result<(), AppError> {
        let path = self.path.display();
        let Some((replay, assets)) = game else {
            log::warn!("{path} was not written, since no game was played");
            return Ok(());
        };
        let header = &replay.header;
        let opened = Timeline::<G>::open(assets.clone(), &header.game.name, replay.clone(), false);
        let mut timeline = opened.map_err(|cause| cannot_write(self.path, cause))?;
        let start = header.end.saturating_sub(self.ticks);
        if start < header.first {
            log::warn!("{path} starts at tick {}, where the recording does", header.first);
        }
        let signals_before = signals();
        if signals_before > 0 {
            log::warn!("writing {path}; Ctrl-C again cuts it short");
        }

        let mut presenter = Presenter::new::<G>(look);
        presenter.list.monitor = monitor;
        presenter.begin(timeline.run());
        // The ticks that are left out still leave their decals.
        while timeline.run().ticks() < start && export::play_on(&mut timeline, &mut presenter) {}
        renderer.set_assets(assets)?;
        let export = Export::new(timeline, presenter, Some(self.size), self.format);
        export.complete(renderer, || signals() > signals_before).map(drop)
    }
}
