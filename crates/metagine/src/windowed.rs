//! A run in a window, in real time.

use std::ops::ControlFlow;

use metagine_audio::Speaker;
use metagine_content::Assets;
use metagine_core::{Control, Cursor, Event, Key, UVec2};
use metagine_host::Speakers;
use metagine_render::{RenderError, Renderer, scene_point};
use metagine_sim::Game;
use metagine_window::{Handler, Window, WindowOptions};

#[cfg(feature = "devtools")]
use crate::devtools::Tools;
use crate::{
    App,
    captures::Captures,
    error::AppError,
    launch::Launch,
    platform::{SAVES_PICTURES, signals},
    reload::{Change, Reloader},
};

pub(crate) fn run<G: Game>(app: &App, mut launch: Launch<G>, reloader: Reloader) -> Result<(), AppError> {
    let Launch { args, host, .. } = &mut launch;
    let is_kept = host.shell().is_some() && host.view().settings.fullscreen;
    // A page cannot start in fullscreen.
    let fullscreen = (args.fullscreen || is_kept) && cfg!(not(target_family = "wasm"));
    host.note_fullscreen(fullscreen, false);
    let tick_when_hidden = !host.options().is_for_people();
    let scene = host.presenter().list.monitor.window_for(G::SIZE, 1);
    let options = WindowOptions { title: app.title.clone(), scene, size: args.size, fullscreen, tick_when_hidden };
    #[cfg(feature = "devtools")]
    let tools = Tools::new(args.assets.clone().or(app.pack.folder().map(Into::into)));
    let captures = Captures::new(&app.name);
    metagine_window::run(options, move |window| {
        let renderer = Some(new_renderer(window, launch.host.assets())?);
        launch.sound.device = (!launch.args.mute).then(|| Speaker::open(launch.sound.bank.clone()));
        for (bus, volume) in launch.host.volumes() {
            launch.sound.set_volume(bus, volume);
        }
        Ok(Windowed {
            #[cfg(feature = "devtools")]
            tools,
            launch,
            reloader,
            renderer,
            size: scene,
            fullscreen: Fullscreen { option: fullscreen, window: window.is_fullscreen() },
            undrawn_ticks: 0,
            captures,
            errors: Vec::new(),
        })
    })
}

fn new_renderer(window: &Window, assets: &Assets) -> Result<Renderer, RenderError> {
    let mut renderer = Renderer::new(window.gl())?;
    renderer.set_assets(assets)?;
    Ok(renderer)
}

struct Windowed<G: Game> {
    #[cfg(feature = "devtools")]
    tools: Tools,
    launch: Launch<G>,
    reloader: Reloader,
    /// There is none while the GL context is lost.
    renderer: Option<Renderer>,
    /// The size of the last frame.
    size: UVec2,
    fullscreen: Fullscreen,
    undrawn_ticks: u32,
    captures: Captures<G>,
    /// What has gone wrong without ending play.
    errors: Vec<AppError>,
}

/// Whether the option said fullscreen in the last frame, and whether the window was.
#[derive(Clone, Copy)]
struct Fullscreen {
    option: bool,
    window: bool,
}

impl<G: Game> Windowed<G> {
    /// Keeps the option and the window alike, whichever of the two has changed.
    fn match_fullscreen(&mut self, window: &Window) {
        let host = &mut self.launch.host;
        if host.shell().is_none() {
            return;
        }
        let mut now = Fullscreen { option: host.view().settings.fullscreen, window: window.is_fullscreen() };
        if now.option != self.fullscreen.option {
            window.set_fullscreen(now.option);
        } else if now.window != self.fullscreen.window && now.window != now.option {
            now.option = now.window;
            host.note_fullscreen(now.window, true);
        }
        self.fullscreen = now;
    }

    /// Takes up the assets that have been saved since the last frame.
    fn reload(&mut self) -> Result<(), AppError> {
        let Some(renderer) = &mut self.renderer else { return Ok(()) };
        let Change { assets, bank } = self.reloader.poll();
        if let Some(bank) = bank {
            self.launch.sound.set_bank(bank);
        }
        if let Some(assets) = assets {
            self.launch.host.set_assets(assets.clone());
            renderer.set_assets(&assets)?;
        }
        let file_errors = self.reloader.errors().iter().map(ToString::to_string);
        let shader_errors = renderer.failures().iter().map(ToString::to_string);
        self.launch.host.presenter().errors = file_errors.chain(shader_errors).collect();
        Ok(())
    }

    /// The same event with its pointer in the game's pixels.
    fn in_scene(&mut self, window: &Window, mut event: Event) -> Event {
        if let Event::Pointer(at) | Event::Touch { at, .. } = &mut event {
            *at = scene_point(&self.launch.host.presenter().list, window.size(), *at);
        }
        event
    }
}

impl<G: Game> Handler for Windowed<G> {
    type Error = AppError;

    fn event(&mut self, window: &Window, event: Event) -> ControlFlow<()> {
        #[cfg(feature = "devtools")]
        if self.tools.takes(event) {
            return ControlFlow::Continue(());
        }
        if signals() > 0 {
            return ControlFlow::Break(());
        }
        if let Event::Idle(idle) = event {
            self.launch.sound.set_paused(idle);
        }
        let event = self.in_scene(window, event);
        let host = &mut self.launch.host;
        match event.pressed() {
            // A page cannot be closed, has no threads for captures, and leaves its function keys to the browser.
            _ if cfg!(target_family = "wasm") => host.event(event),
            Some(Control::Key(Key::Escape)) if host.shell().is_none() => return ControlFlow::Break(()),
            Some(Control::Key(Key::F11)) => window.set_fullscreen(!window.is_fullscreen()),
            Some(Control::Key(Key::F12)) => {
                if let Some(renderer) = &mut self.renderer {
                    self.captures.screenshot(host, renderer, self.size);
                }
            }
            Some(Control::Key(Key::F10)) => self.captures.gif(host),
            _ => host.event(event),
        }
        ControlFlow::Continue(())
    }

    fn tick(&mut self) -> ControlFlow<()> {
        let Launch { host, sound, .. } = &mut self.launch;
        #[cfg(feature = "devtools")]
        let flow = self.tools.tick(host, sound);
        #[cfg(not(feature = "devtools"))]
        let flow = host.tick(sound);
        if let Some(failure) = sound.take_failure() {
            host.presenter().tell(&failure);
            self.errors.push(failure.into());
        }
        self.undrawn_ticks = self.undrawn_ticks.saturating_add(1);
        if signals() > 0 { ControlFlow::Break(()) } else { flow }
    }

    fn draw(&mut self, window: &Window, lag: Option<f32>) -> Result<(), AppError> {
        self.match_fullscreen(window);
        self.reload()?;
        let Some(renderer) = &mut self.renderer else { return Ok(()) };
        if SAVES_PICTURES {
            self.captures.advance(&mut self.launch.host, renderer)?;
        }
        self.size = window.size();
        #[cfg(feature = "devtools")]
        let lag = lag.filter(|_| self.tools.is_at_full_speed());
        let presenter = self.launch.host.presenter();
        presenter.list.monitor.size = Some(self.size);
        presenter.lag = lag;
        let ticks = std::mem::take(&mut self.undrawn_ticks);
        #[cfg(feature = "devtools")]
        return self.tools.draw(window, &mut self.launch, renderer, ticks);
        #[cfg(not(feature = "devtools"))]
        Ok(renderer.draw(self.launch.host.frame(), self.size, ticks)?)
    }

    fn lose_context(&mut self) {
        self.renderer = None;
        #[cfg(feature = "devtools")]
        self.tools.lose_context();
    }

    fn restore_context(&mut self, window: &Window) -> Result<(), AppError> {
        self.renderer = Some(new_renderer(window, self.launch.host.assets())?);
        Ok(())
    }

    fn cursor(&self) -> Cursor {
        #[cfg(feature = "devtools")]
        if self.tools.is_open() {
            return Cursor::Shown;
        }
        self.launch.host.cursor()
    }

    fn rumble(&self, pad: usize) -> f32 {
        self.launch.host.rumble(pad)
    }

    fn close(mut self, _: &Window) -> Result<(), AppError> {
        let finished = self.launch.finish(self.renderer.as_mut(), self.size, self.errors);
        if SAVES_PICTURES { finished.and(self.captures.finish(self.renderer.as_mut())) } else { finished }
    }
}
