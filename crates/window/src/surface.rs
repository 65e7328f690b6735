//! What a window is on every platform.

use metagine_core::UVec2;
use winit::{
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::Fullscreen,
};

use crate::Window;

impl Window {
    /// Whether it covers the monitor.
    pub fn is_fullscreen(&self) -> bool {
        self.native.fullscreen().is_some()
    }

    /// Makes it cover the monitor, or stop doing so.
    pub fn set_fullscreen(&self, fullscreen: bool) {
        self.native.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    /// Its size in real pixels, which on a HiDPI display is more than its size on the desktop.
    pub fn size(&self) -> UVec2 {
        <[u32; 2]>::from(self.native.inner_size()).into()
    }

    /// The rate in hertz that its monitor claims.
    pub(crate) fn refresh_rate(&self) -> Option<f64> {
        let millihertz = self.native.current_monitor()?.refresh_rate_millihertz()?;
        Some(f64::from(millihertz) / 1000.0)
    }

    pub(crate) fn is_on_x11(&self) -> bool {
        let handle = self.native.window_handle().map(|handle| handle.as_raw());
        matches!(handle, Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)))
    }
}
