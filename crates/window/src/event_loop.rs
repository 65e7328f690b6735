#![expect(clippy::disallowed_types, reason = "the loop paces ticks by the clock")]

use std::{ops::ControlFlow, time::Duration};

use metagine_core::{Cursor, Event, vec2};
use web_time::Instant;
use winit::{
    application::ApplicationHandler,
    error::EventLoopError,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{self, ActiveEventLoop, EventLoop},
    keyboard::ModifiersState,
    window::WindowId,
};

use crate::{Pacer, Window, WindowError, WindowOptions, cursor::SystemCursor, events::translate, pads::Pads};

/// How often a handler that cannot be seen is told so again, which lets it close.
const IDLE_BEAT: Duration = Duration::from_millis(250);

/// What runs in a window.
pub trait Handler {
    /// Why it failed.
    type Error: From<WindowError> + std::fmt::Display;

    /// Takes an event, in which the pointer is in the window's real pixels. `Break` closes the window.
    fn event(&mut self, window: &Window, event: Event) -> ControlFlow<()>;

    /// Advances by one tick. `Break` closes the window.
    fn tick(&mut self) -> ControlFlow<()>;

    /// Draws the present state to the default framebuffer. The window's size is never zero here.
    ///
    /// # Errors
    /// Any error closes the window.
    fn draw(&mut self, window: &Window) -> Result<(), Self::Error>;

    /// What is to become of the system's mouse cursor.
    fn cursor(&self) -> Cursor {
        Cursor::Shown
    }

    /// How hard the gamepad of that number is to rumble, from 0 to 1.
    fn rumble(&self, _pad: usize) -> f32 {
        0.0
    }

    /// Ends the run, while the GL context is still there.
    ///
    /// # Errors
    /// [`run`] returns the error.
    fn close(self, window: &Window) -> Result<(), Self::Error>;
}

/// Opens a window, and runs the handler that `start` makes until either of them ends it. In a browser it returns at once,
/// and later errors are logged.
///
/// # Errors
/// When there is no display or no GL, or the handler fails.
pub fn run<H: Handler + 'static>(
    options: WindowOptions,
    start: impl FnOnce(&Window) -> Result<H, H::Error> + 'static,
) -> Result<(), H::Error> {
    let driver = Driver { options, start: Some(start), running: None, result: Ok(()) };
    #[cfg(target_family = "wasm")]
    return Ok(winit::platform::web::EventLoopExtWebSys::spawn_app(create()?, driver));
    #[cfg(not(target_family = "wasm"))]
    {
        let mut driver = driver;
        let ended = create()?.run_app(&mut driver);
        driver.result.and(ended.map_err(|cause| WindowError::Lost(reason(&cause)).into()))
    }
}

pub(crate) fn create() -> Result<EventLoop<()>, WindowError> {
    EventLoop::new().map_err(|cause| WindowError::NoDisplay(reason(&cause)))
}

fn reason(cause: &EventLoopError) -> String {
    // winit starts the text with the place in its own source.
    let text = cause.to_string();
    text.split_once(": ").map_or(&*text, |(_, cause)| cause).trim_end_matches('.').into()
}

struct Driver<H: Handler, F> {
    options: WindowOptions,
    start: Option<F>,
    running: Option<Running<H>>,
    result: Result<(), H::Error>,
}

struct Running<H> {
    // Dropped first, since it holds GL objects.
    handler: H,
    window: Window,
    started: Instant,
    pacer: Pacer,
    pads: Pads,
    modifiers: ModifiersState,
    focused: bool,
    occluded: bool,
    idle: bool,
    cursor: SystemCursor,
}

impl<H: Handler> Running<H> {
    fn is_hidden(&self) -> bool {
        self.occluded || self.window.size().min_element() == 0
    }

    fn take(&mut self, event: WindowEvent) -> Result<ControlFlow<()>, H::Error> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return Ok(ControlFlow::Break(())),
            WindowEvent::Focused(focus) => self.focused = focus,
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::CursorMoved { .. } => self.cursor.note_move(self.started.elapsed()),
            WindowEvent::MouseInput { .. } => self.cursor.renew_capture(&self.window),
            WindowEvent::Resized(_) => self.window.fit_surface(),
            WindowEvent::RedrawRequested if !self.is_hidden() => {
                self.handler.draw(&self.window)?;
                self.window.present()?;
            }
            _ => {}
        }
        Ok(translate(&event, self.modifiers).into_iter().try_for_each(|event| self.handler.event(&self.window, event)))
    }

    /// Runs the ticks that are due, and says how long to sleep.
    fn advance(&mut self, tick_when_hidden: bool) -> ControlFlow<(), event_loop::ControlFlow> {
        let now = self.started.elapsed();
        for event in self.pads.poll(now) {
            // Unlike keys, gamepads are heard by every window.
            if self.focused || matches!(event, Event::Plugged(..)) {
                self.handler.event(&self.window, event)?;
            }
        }
        let was_idle = self.idle;
        self.idle = self.is_hidden() && !tick_when_hidden;
        let mut due = self.pacer.due(now);
        if self.idle || was_idle {
            self.handler.event(&self.window, Event::Idle(self.idle))?;
            due = 0;
        }
        for _ in 0..due {
            self.handler.tick()?;
            self.window.native.request_redraw();
        }
        let has_player = self.focused && !self.idle;
        self.cursor.set(&self.window, if has_player { self.handler.cursor() } else { Cursor::Shown }, now);
        self.pads.rumble(now, |pad| if has_player { self.handler.rumble(pad) } else { 0.0 });
        if self.idle {
            return ControlFlow::Continue(event_loop::ControlFlow::wait_duration(IDLE_BEAT));
        }
        ControlFlow::Continue(event_loop::ControlFlow::WaitUntil(self.started + self.pacer.next()))
    }
}

impl<H: Handler, F: FnOnce(&Window) -> Result<H, H::Error>> ApplicationHandler for Driver<H, F> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(start) = self.start.take() else { return };
        self.result = Window::open(events, &self.options).map_err(H::Error::from).and_then(|window| {
            let (handler, started) = (start(&window)?, Instant::now());
            self.running = Some(Running {
                handler,
                window,
                started,
                pacer: Pacer::default(),
                pads: Pads::new(),
                modifiers: ModifiersState::empty(),
                focused: true,
                occluded: false,
                idle: false,
                cursor: SystemCursor::default(),
            });
            Ok(())
        });
        if self.result.is_err() {
            events.exit();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(running) = self.running.as_mut().filter(|_| !events.exiting()) else { return };
        match running.take(event) {
            Ok(ControlFlow::Continue(())) => {}
            ended => {
                self.result = ended.map(drop);
                events.exit();
            }
        }
    }

    fn device_event(&mut self, events: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        let Some(running) = self.running.as_mut().filter(|running| running.focused) else { return };
        let DeviceEvent::MouseMotion { delta: (x, y) } = event else { return };
        let motion = running.cursor.true_motion(vec2(x as f32, y as f32));
        if running.handler.event(&running.window, Event::Motion(motion)).is_break() {
            events.exit();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(running) = self.running.as_mut().filter(|_| !events.exiting()) else { return };
        match running.advance(self.options.tick_when_hidden) {
            ControlFlow::Continue(sleep) => events.set_control_flow(sleep),
            ControlFlow::Break(()) => events.exit(),
        }
    }

    /// It is the last that a page hears before it is closed.
    fn suspended(&mut self, _: &ActiveEventLoop) {
        if let Some(Running { handler, window, idle, .. }) = &mut self.running {
            *idle = true;
            _ = handler.event(window, Event::Idle(true));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(Running { handler, window, .. }) = self.running.take() {
            let closed = handler.close(&window);
            self.result = std::mem::replace(&mut self.result, Ok(())).and(closed);
        }
        if let (Err(cause), true) = (&self.result, cfg!(target_family = "wasm")) {
            log::error!("{cause}");
        }
    }
}
