//! A run in a window, in real time.

use std::ops::ControlFlow;

use metagine_core::{Control, Event, Key, UVec2};
use metagine_render::{Renderer, scene_point};
use metagine_sim::Game;
use metagine_window::{Host, Window, WindowOptions};

#[cfg(feature = "devtools")]
use crate::devtools::Tools;
use crate::{captures::Captures, error::AppError, platform::signals, session::Session};

pub(crate) fn run<G: Game>(title: &str, mut session: Session<G>) -> Result<(), AppError> {
    let (args, kept) = (&session.args, session.shell.as_ref().is_some_and(|it| it.settings.fullscreen));
    // A page cannot start in fullscreen.
    let fullscreen = (args.fullscreen || kept) && cfg!(not(target_family = "wasm"));
    let (size, tick_when_hidden) = (args.size, !args.is_for_a_player());
    session.note_fullscreen(fullscreen, false);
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
            fullscreen: (fullscreen, window.is_fullscreen()),
            undrawn: 0,
            captures: Captures::new(),
            failure: None,
        })
    })
}

struct Windowed<G: Game> {
    #[cfg(feature = "devtools")]
    tools: Tools,
    session: Session<G>,
    renderer: Renderer,
    /// The size of the last frame.
    size: UVec2,
    /// What the settings said then, and what the window did.
    fullscreen: (bool, bool),
    /// The ticks since the last frame.
    undrawn: u32,
    captures: Captures<G>,
    failure: Option<AppError>,
}

impl<G: Game> Windowed<G> {
    /// Keeps the option and the window alike, whichever of the two has changed.
    fn match_fullscreen(&mut self, window: &Window) {
        let Some(wanted) = self.session.shell.as_ref().map(|shell| shell.settings.fullscreen) else { return };
        let (was_wanted, was) = std::mem::replace(&mut self.fullscreen, (wanted, window.is_fullscreen()));
        let is = self.fullscreen.1;
        if wanted != was_wanted {
            window.set_fullscreen(wanted);
        } else if is != was && is != wanted {
            self.fullscreen.0 = is;
            self.session.note_fullscreen(is, true);
        }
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
                let taken = self.captures.screenshot(session, &mut self.renderer, self.size);
                taken.unwrap_or_else(|cause| session.stage.tell(cause));
            }
            (Some(Control::Key(Key::F10)), _) => self.captures.gif(session).unwrap_or_else(|it| session.stage.tell(it)),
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
        self.match_fullscreen(window);
        if self.session.reload() {
            self.renderer.set_assets(self.session.assets())?;
            self.session.failures = self.renderer.failures().into();
        }
        self.captures.tend(&mut self.session, &mut self.renderer)?;
        let (size, ticks) = (window.size(), std::mem::take(&mut self.undrawn));
        self.size = size;
        #[cfg(feature = "devtools")]
        return self.tools.draw(window, &mut self.session, &mut self.renderer, ticks);
        #[cfg(not(feature = "devtools"))]
        Ok(self.renderer.draw(self.session.frame(), size, ticks)?)
    }

    fn close(mut self, _: &Window) -> Result<(), AppError> {
        let finished = self.session.finish(Some(&mut self.renderer), self.size);
        self.failure.map_or(finished, Err).and(self.captures.finish(&mut self.renderer))
    }
}
