//! Fullscreen on X11 with no window manager, as in a cabinet.
//!
//! There, winit moves the window to the monitor's corner and back, but leaves its size to a manager that is not there.

use std::time::Duration;

use winit::dpi::PhysicalSize;

use crate::Window;

/// How long a window manager has to resize the window.
const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Default)]
pub(crate) enum FullscreenFallback {
    #[default]
    Windowed,
    /// Fullscreen was asked for at that time.
    Waiting(Duration),
    /// The system saw to it.
    NotNeeded,
    /// The window was resized from here, and had that size before.
    Resized(PhysicalSize<u32>),
}

impl FullscreenFallback {
    pub(crate) fn update(&mut self, window: &Window, now: Duration) {
        *self = match (*self, window.is_fullscreen()) {
            (Self::Windowed, true) => Self::Waiting(now),
            (Self::Waiting(since), true) if now >= since + PATIENCE => Self::cover_monitor(window),
            (state, true) => state,
            (Self::Resized(before), false) => {
                _ = window.native.request_inner_size(before);
                Self::Windowed
            }
            (_, false) => Self::Windowed,
        };
    }

    fn cover_monitor(window: &Window) -> Self {
        let before = window.native.inner_size();
        // Without RandR, winit makes up a monitor of one pixel.
        let monitor = window.native.current_monitor().map(|monitor| monitor.size()).filter(|size| size.width > 1);
        match monitor {
            Some(size) if size != before && window.is_on_x11() => {
                _ = window.native.request_inner_size(size);
                Self::Resized(before)
            }
            _ => Self::NotNeeded,
        }
    }
}
