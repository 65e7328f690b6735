//! A run in a window, in real time.

use std::{ops::ControlFlow, path::PathBuf, thread::JoinHandle};

use metagine_core::{Control, Event, Key, TICK_RATE, UVec2};
use metagine_render::{Renderer, scene_point};
use metagine_sim::Game;
use metagine_window::{Host, Window, WindowOptions};

#[cfg(feature = "devtools")]
use crate::devtools::Tools;
use crate::{error::AppError, export::Export, output, platform::signals, session::Session};

/// How much F10 makes a GIF of.
const GIF_TICKS: u64 = 10 * TICK_RATE as u64;

pub(crate) fn run<G: Game>(title: &str, mut session: Session<G>) -> Result<(), AppError> {
    let (args, wants_fullscreen) = (&session.args, session.shell.as_ref().is_some_and(|it| it.settings.fullscreen));
    let (size, fullscreen, tick_when_hidden) =
        (args.size, args.fullscreen || wants_fullscreen, !args.is_for_a_player());
    let options = WindowOptions { title: title.into(), scene: G::SIZE, size, fullscreen, tick_when_hidden };
    metagine_window::run(options, move |window| {
        let mut renderer = Renderer::new(window.gl())?;
        renderer.set_assets(session.assets())?;
        session.open_speaker();
        Ok(Windowed {
            #[cfg(feature = "devtools")]
            tools: Tools::default(),
            session,
            renderer,
            size: G::SIZE,
            wants_fullscreen,
            undrawn: 0,
            export: None,
            writers: Vec::new(),
            failure: None,
        })
    })
}

struct Windowed<G: Game> {
    #[cfg(feature = "devtools")]
    tools: Tools,
    session: Session<G>,
    renderer: Renderer,
    /// The size of the last frame, and what the settings said then.
    size: UVec2,
    wants_fullscreen: bool,
    /// The ticks since the last frame.
    undrawn: u32,
    export: Option<Export<G>>,
    /// The threads that are writing captures.
    writers: Vec<JoinHandle<Result<PathBuf, AppError>>>,
    failure: Option<AppError>,
}

impl<G: Game> Windowed<G> {
    fn capture_path(&self, ending: &str) -> PathBuf {
        output::unused(
            &self.session.data.path(&format!("captures/{}.{ending}", self.session.timeline.header().game.name)),
        )
    }

    fn screenshot(&mut self) -> Result<(), AppError> {
        let (path, picture) = (self.capture_path("png"), self.renderer.capture(self.session.frame(), self.size, 0)?);
        // An empty file keeps the next one from taking the same name.
        output::prepare(&path)
            .and_then(|()| std::fs::write(&path, []).map_err(|cause| output::cannot_write(&path, cause)))?;
        self.writers.push(std::thread::spawn(move || output::save_png(&path, &picture).map(|()| path)));
        Ok(())
    }

    /// Takes captures one step further, and tells the player of those that are done.
    fn tend_captures(&mut self) -> Result<(), AppError> {
        if self.export.as_mut().map(|export| export.advance(&mut self.renderer)).transpose()? == Some(false) {
            self.writers.extend(self.export.take().map(Export::close));
        }
        for done in self.writers.extract_if(.., |writer| writer.is_finished()).filter_map(|writer| writer.join().ok()) {
            self.session
                .stage
                .tell(done.map_or_else(|cause| cause.to_string(), |path| format!("Saved {}", path.display())));
        }
        Ok(())
    }
}

impl<G: Game> Host for Windowed<G> {
    type Error = AppError;

    fn event(&mut self, window: &Window, event: Event) -> ControlFlow<()> {
        #[cfg(feature = "devtools")]
        if self.tools.takes(event) {
            return ControlFlow::Continue(());
        }
        let session = &mut self.session;
        match (event.pressed(), event) {
            _ if signals() > 0 => return ControlFlow::Break(()),
            // A page cannot be closed, has no threads for captures, and leaves its function keys to the browser.
            _ if cfg!(target_family = "wasm") && event.pressed().is_some() => session.event(event),
            (Some(Control::Key(Key::Escape)), _) if session.shell.is_none() => return ControlFlow::Break(()),
            (Some(Control::Key(Key::F11)), _) => window.set_fullscreen(!window.is_fullscreen()),
            (Some(Control::Key(Key::F12)), _) => {
                self.screenshot().unwrap_or_else(|cause| self.session.stage.tell(cause));
            }
            (Some(Control::Key(Key::F10)), _) if self.export.is_none() && session.timeline.run().ticks() > 0 => {
                let (encore, look) = (session.timeline.encore(GIF_TICKS), session.stage.look);
                session.stage.tell("Making a GIF of the last ten seconds");
                self.export = Some(Export::new(encore, look, None, &self.capture_path("gif")));
            }
            (_, Event::Pointer(at)) => {
                session.event(Event::Pointer(scene_point(&session.stage.list, window.size(), at)));
            }
            _ => session.event(event),
        }
        ControlFlow::Continue(())
    }

    fn tick(&mut self) -> ControlFlow<()> {
        #[cfg(feature = "devtools")]
        let ticked = self.tools.tick(&mut self.session);
        #[cfg(not(feature = "devtools"))]
        let ticked = self.session.tick();
        self.undrawn = self.undrawn.saturating_add(1);
        let flow = ticked.map_err(|failure| self.failure = Some(failure)).unwrap_or(ControlFlow::Break(()));
        if signals() > 0 { ControlFlow::Break(()) } else { flow }
    }

    fn draw(&mut self, window: &Window) -> Result<(), AppError> {
        let wanted = self.session.shell.as_ref().is_some_and(|shell| shell.settings.fullscreen);
        if std::mem::replace(&mut self.wants_fullscreen, wanted) != wanted {
            window.set_fullscreen(wanted);
        }
        if self.session.reload()? {
            self.renderer.set_assets(self.session.assets())?;
            self.session.failures = self.renderer.failures().into();
        }
        self.tend_captures()?;
        let (size, ticks) = (window.size(), std::mem::take(&mut self.undrawn));
        self.size = size;
        #[cfg(feature = "devtools")]
        return self.tools.draw(window, &mut self.session, &mut self.renderer, ticks);
        #[cfg(not(feature = "devtools"))]
        Ok(self.renderer.draw(self.session.frame(), size, ticks)?)
    }

    fn close(mut self, _: &Window) -> Result<(), AppError> {
        let finished = self.session.finish(Some(&mut self.renderer), self.size);
        let exported = self.export.take().map(|export| export.complete(&mut self.renderer, || false));
        let written = self.writers.drain(..).filter_map(|writer| writer.join().ok()).chain(exported);
        let written: Vec<_> = written.map(|done| done.map(drop)).collect();
        self.failure.map_or(finished, Err).and(written.into_iter().collect())
    }
}
