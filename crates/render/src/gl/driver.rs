use glow::HasContext;
use metagine_core::UVec2;

use crate::RenderError;

/// The longest side of a picture on any driver. One this size already takes a gigabyte.
const MOST_SIDE: u32 = 16384;

/// What the graphics driver can do.
pub(crate) struct Driver {
    /// Whether it is OpenGL ES.
    pub(super) embedded: bool,
    /// The longest side of a picture that it can draw.
    most_side: u32,
}

impl Driver {
    pub(super) fn check(gl: &glow::Context) -> Result<Self, RenderError> {
        let mut viewport = [0; 2];
        // SAFETY: every version has these parameters, and the viewport's limit is two numbers.
        let (name, version, texture) = unsafe {
            gl.get_parameter_i32_slice(glow::MAX_VIEWPORT_DIMS, &mut viewport);
            let text = |parameter| gl.get_parameter_string(parameter);
            (text(glow::RENDERER), text(glow::VERSION), gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE))
        };
        let glow::Version { major, minor, is_embedded: embedded, .. } = *gl.version();
        // WebGL 2 is OpenGL ES 3.0 under another number.
        let least = match (embedded, version.contains("WebGL")) {
            (_, true) => (2, 0),
            (true, _) => (3, 0),
            _ => (3, 3),
        };
        if (major, minor) < least {
            return Err(RenderError::OldDriver(version));
        }
        let most_side = (texture.min(viewport[0]).min(viewport[1]) as u32).min(MOST_SIDE);
        log::info!("drawing with {name}, {version}");
        Ok(Self { embedded, most_side })
    }

    pub(crate) fn allow(&self, size: UVec2) -> Result<(), RenderError> {
        let fits = size.min_element() >= 1 && size.max_element() <= self.most_side;
        if fits { Ok(()) } else { Err(RenderError::Size { size, most: self.most_side }) }
    }
}
