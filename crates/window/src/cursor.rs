//! The system's mouse cursor.

use std::time::Duration;

use metagine_core::{Cursor, Vec2};
use winit::window::CursorGrabMode;

use crate::Window;

/// How long the cursor shows in fullscreen after it has come to rest.
const STAY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct SystemCursor {
    current: Cursor,
    last_moved: Option<Duration>,
    /// Whether it is captured by being kept inside the window, and not by being held still.
    is_confined: bool,
}

impl SystemCursor {
    pub(crate) fn note_move(&mut self, now: Duration) {
        self.last_moved = Some(now);
    }

    pub(crate) fn set(&mut self, window: &Window, wanted: Cursor, now: Duration) {
        let is_resting = self.last_moved.is_none_or(|moved| now > moved + STAY);
        let wanted =
            if wanted == Cursor::Shown && is_resting && window.is_fullscreen() { Cursor::Hidden } else { wanted };
        let before = std::mem::replace(&mut self.current, wanted);
        if before == wanted {
            return;
        }
        window.native.set_cursor_visible(wanted == Cursor::Shown);
        if before == Cursor::Captured {
            _ = window.native.set_cursor_grab(CursorGrabMode::None);
        }
        self.renew_capture(window);
    }

    /// Captures the mouse if that is wanted. A browser allows it only just after a click, and ends it on Escape.
    pub(crate) fn renew_capture(&mut self, window: &Window) {
        self.is_confined = false;
        // Each platform has at least one of the two ways.
        if self.current == Cursor::Captured && window.native.set_cursor_grab(CursorGrabMode::Locked).is_err() {
            match window.native.set_cursor_grab(CursorGrabMode::Confined) {
                Ok(()) => self.is_confined = true,
                Err(cause) => log::info!("the mouse cannot be captured: {cause}"),
            }
        }
    }

    /// How far the mouse has really moved. X11, which can only confine it, then reports each motion twice.
    pub(crate) fn true_motion(&self, reported: Vec2) -> Vec2 {
        if self.is_confined && cfg!(unix) { reported / 2.0 } else { reported }
    }
}
