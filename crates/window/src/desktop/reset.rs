//! Whether the driver has reset a context, as it does after the GPU hangs.

#![expect(unsafe_code, reason = "calling a GL function that glow lacks")]

use std::{cell::Cell, ffi::c_void};

use glow::HasContext;
use glutin::{display::Display, prelude::*};

/// `glGetGraphicsResetStatus`.
type GetStatus = unsafe extern "system" fn() -> u32;

/// Watches the context that was current when it was made.
pub(super) struct ResetWatch {
    get_status: Option<GetStatus>,
    /// The driver reports a reset only while it is under way, but the context stays useless.
    was_reset: Cell<bool>,
}

impl ResetWatch {
    pub(super) fn new(display: &Display, gl: &glow::Context) -> Self {
        let khronos_name =
            if gl.version().is_embedded { c"glGetGraphicsResetStatusKHR" } else { c"glGetGraphicsResetStatus" };
        let names = [
            ("GL_KHR_robustness", khronos_name),
            ("GL_ARB_robustness", c"glGetGraphicsResetStatusARB"),
            ("GL_EXT_robustness", c"glGetGraphicsResetStatusEXT"),
        ];
        // GLX gives an address for any name, so only the list of extensions shows which one is real.
        let supported = names.into_iter().find(|(extension, _)| gl.supported_extensions().contains(*extension));
        let address = supported.map_or(std::ptr::null(), |(_, name)| display.get_proc_address(name));
        // SAFETY: all three extensions give the function this signature, and a null address becomes `None`.
        let get_status = unsafe { std::mem::transmute::<*const c_void, Option<GetStatus>>(address) };
        Self { get_status, was_reset: Cell::new(false) }
    }

    pub(super) fn was_reset(&self) -> bool {
        // SAFETY: the context is current, and this function may be called on one that is lost.
        if self.get_status.is_some_and(|get_status| unsafe { get_status() } != glow::NO_ERROR) {
            self.note_reset();
        }
        self.was_reset.get()
    }

    /// Records a reset that came to light in another way.
    pub(super) fn note_reset(&self) {
        self.was_reset.set(true);
    }
}
