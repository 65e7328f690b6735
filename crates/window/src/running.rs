//! A handler in its open window: its frames, and what it does while there are none.

#![expect(clippy::disallowed_types, reason = "the loop paces ticks by the clock")]

use std::{ops::ControlFlow, time::Duration};

use metagine_core::{Cursor, Event, Vec2};
use web_time::Instant;
use winit::{event::WindowEvent, keyboard::ModifiersState};

use crate::{
    Handler, Pacer, Window, cursor::SystemCursor, events::translate, fullscreen::FullscreenFallback, pads::Pads,
};

/// How often an idle handler is told so again, which lets it close, and how often a lost context is asked for again.
const IDLE_BEAT: Duration = Duration::from_millis(250);
/// How long a frame may take to come before ticks go on without it. On Wayland, that is the only sign of being hidden.
const FRAME_PATIENCE: Duration = Duration::from_millis(50);

/// Why the loop ends.
pub(crate) enum End<E> {
    Closed,
    Failed(E),
}

fn unless_closed<E>(flow: ControlFlow<()>) -> Result<(), End<E>> {
    if flow.is_break() { Err(End::Closed) } else { Ok(()) }
}

/// What the pacer's measurements depend on.
#[derive(Clone, Copy, PartialEq)]
struct Display {
    hertz: Option<f64>,
    is_fullscreen: bool,
}

impl Display {
    fn of(window: &Window) -> Self {
        Self { hertz: window.refresh_rate(), is_fullscreen: window.is_fullscreen() }
    }
}

#[derive(Clone, Copy)]
enum Context {
    Working,
    Lost { retry_at: Duration },
}

pub(crate) struct Running<H> {
    // Dropped first, since it holds GL objects.
    handler: H,
    window: Window,
    tick_when_hidden: bool,
    started: Instant,
    pacer: Pacer,
    display: Display,
    /// Whether the window has moved or changed size since `display` was read.
    has_moved: bool,
    /// When the frame that has yet to come was asked for.
    frame_asked_at: Option<Duration>,
    context: Context,
    pads: Pads,
    modifiers: ModifiersState,
    focused: bool,
    occluded: bool,
    idle: bool,
    cursor: SystemCursor,
    fullscreen: FullscreenFallback,
}

impl<H: Handler> Running<H> {
    pub(crate) fn new(handler: H, window: Window, tick_when_hidden: bool) -> Self {
        let display = Display::of(&window);
        Self {
            handler,
            tick_when_hidden,
            pads: Pads::new(),
            started: Instant::now(),
            pacer: Pacer::new(window.vsync(), display.hertz),
            display,
            has_moved: false,
            frame_asked_at: None,
            context: Context::Working,
            modifiers: ModifiersState::empty(),
            focused: true,
            occluded: false,
            idle: false,
            cursor: SystemCursor::default(),
            fullscreen: FullscreenFallback::default(),
            window,
        }
    }

    pub(crate) fn window_event(&mut self, event: WindowEvent) -> Result<(), End<H::Error>> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return Err(End::Closed),
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::Focused(focus) => self.focused = focus,
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::CursorMoved { .. } => self.cursor.note_move(self.now()),
            WindowEvent::MouseInput { .. } => self.cursor.renew_capture(&self.window),
            WindowEvent::Moved(_) => self.has_moved = true,
            WindowEvent::Resized(_) => {
                self.window.fit_surface();
                self.has_moved = true;
            }
            _ => {}
        }
        for event in translate(&event, self.modifiers) {
            self.send(event)?;
        }
        Ok(())
    }

    pub(crate) fn mouse_motion(&mut self, reported: Vec2) -> Result<(), End<H::Error>> {
        if self.focused { self.send(Event::Motion(self.cursor.true_motion(reported))) } else { Ok(()) }
    }

    /// Does what is due once the events have been taken, and says when to wake if no more come.
    pub(crate) fn before_sleep(&mut self) -> Result<Instant, End<H::Error>> {
        self.restore_context().map_err(End::Failed)?;
        let now = self.now();
        self.fullscreen.update(&self.window, now);
        self.follow_display();

        let can_draw = self.can_draw();
        let was_idle = self.idle;
        self.idle = !can_draw && !self.tick_when_hidden;
        if self.idle || was_idle {
            self.poll_pads()?;
            self.send(Event::Idle(self.idle))?;
            self.pacer.skip_to(now);
        }
        let wake = if can_draw {
            self.await_frame(now)?
        } else {
            self.frame_asked_at = None;
            if self.idle { now + IDLE_BEAT } else { self.tick_without_picture(now)? }
        };

        let has_player = self.focused && !self.idle;
        self.cursor.set(&self.window, if has_player { self.handler.cursor() } else { Cursor::Shown }, now);
        self.pads.rumble(now, |pad| if has_player { self.handler.rumble(pad) } else { 0.0 });
        Ok(self.started + wake)
    }

    pub(crate) fn suspend(&mut self) {
        self.idle = true;
        _ = self.send(Event::Idle(true));
    }

    pub(crate) fn close(self) -> Result<(), H::Error> {
        self.handler.close(&self.window)
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn can_draw(&self) -> bool {
        matches!(self.context, Context::Working) && !self.occluded && self.window.size().min_element() > 0
    }

    fn send(&mut self, event: Event) -> Result<(), End<H::Error>> {
        unless_closed(self.handler.event(&self.window, event))
    }

    fn poll_pads(&mut self) -> Result<(), End<H::Error>> {
        for event in self.pads.poll(self.now()) {
            // Unlike keys, gamepads are heard by every window.
            if self.focused || matches!(event, Event::Plugged(..)) {
                self.send(event)?;
            }
        }
        Ok(())
    }

    /// Runs ticks on the latest input.
    fn tick(&mut self, ticks: u32) -> Result<(), End<H::Error>> {
        self.poll_pads()?;
        for _ in 0..ticks {
            unless_closed(self.handler.tick())?;
        }
        Ok(())
    }

    /// Runs the ticks that the clock finds due, and says when the next one is.
    fn tick_without_picture(&mut self, now: Duration) -> Result<Duration, End<H::Error>> {
        let ticks = self.pacer.ticks_without_picture(now);
        self.tick(ticks)?;
        Ok(self.pacer.next_tick())
    }

    /// Asks for a frame if it is time to, and says when to look again.
    fn await_frame(&mut self, now: Duration) -> Result<Duration, End<H::Error>> {
        match self.frame_asked_at {
            None if now < self.pacer.next_frame() => Ok(self.pacer.next_frame()),
            None => {
                self.window.native.request_redraw();
                self.frame_asked_at = Some(now);
                Ok(now + FRAME_PATIENCE)
            }
            Some(asked_at) if now < asked_at + FRAME_PATIENCE => Ok(asked_at + FRAME_PATIENCE),
            Some(_) => self.tick_without_picture(now),
        }
    }

    fn frame(&mut self) -> Result<(), End<H::Error>> {
        self.frame_asked_at = None;
        let now = self.now();
        self.notice_lost_context();
        if self.idle || !self.can_draw() {
            return Ok(());
        }
        let step = self.pacer.begin_frame(now);
        self.tick(step.ticks)?;
        let shown = self.show(step.lag);
        // A lost context makes all manner of GL calls fail, and none of those failures is the handler's.
        self.notice_lost_context();
        match self.context {
            Context::Working => shown.map_err(End::Failed),
            Context::Lost { .. } => Ok(()),
        }
    }

    fn show(&mut self, lag: Option<f32>) -> Result<(), H::Error> {
        self.handler.draw(&self.window, lag)?;
        self.window.finish_drawing();
        let drawn = self.now();
        self.window.present()?;
        self.pacer.end_frame(drawn, self.now());
        Ok(())
    }

    fn follow_display(&mut self) {
        // Some systems are slow to give the monitor's rate, so it is not read in every frame.
        if std::mem::take(&mut self.has_moved) {
            let display = Display::of(&self.window);
            if display != self.display {
                self.display = display;
                self.pacer.change_display(display.hertz);
            }
        }
    }

    fn notice_lost_context(&mut self) {
        if matches!(self.context, Context::Working) && self.window.is_context_lost() {
            log::warn!("the GL context was lost, so nothing is drawn until there is a new one");
            self.handler.lose_context();
            // The wait lets the driver finish its reset, and keeps a context that is always lost from spinning.
            self.context = Context::Lost { retry_at: self.now() + IDLE_BEAT };
        }
    }

    fn restore_context(&mut self) -> Result<(), H::Error> {
        let now = self.now();
        if !matches!(self.context, Context::Lost { retry_at } if now >= retry_at) {
            return Ok(());
        }
        self.context = Context::Lost { retry_at: now + IDLE_BEAT };
        if let Err(cause) = self.window.renew_context() {
            log::debug!("no new GL context yet: {cause}");
            return Ok(());
        }
        match self.handler.restore_context(&self.window) {
            Ok(()) => {
                self.context = Context::Working;
                self.pacer.change_display(self.display.hertz);
            }
            Err(_) if self.window.is_context_lost() => self.handler.lose_context(),
            Err(cause) => return Err(cause),
        }
        Ok(())
    }
}
