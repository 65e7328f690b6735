//! What a window is on every platform.

use metagine_core::UVec2;
use winit::window::Fullscreen;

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
}
