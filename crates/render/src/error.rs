use metagine_core::{AssetError, UVec2};

/// Why something could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenderError {
    /// The context is older than the engine needs.
    #[error("drawing needs OpenGL 3.3 or OpenGL ES 3.0, and this driver gives {0}")]
    OldDriver(String),
    /// A picture has no pixels, or more than the driver allows.
    #[error("cannot draw a picture of {}x{}: with this driver each side must be from 1 to {most}", size.x, size.y)]
    Size {
        /// What was asked for.
        size: UVec2,
        /// The longest side there can be.
        most: u32,
    },
    /// A shader does not compile. The error has its file and line.
    #[error(transparent)]
    Shader(#[from] AssetError),
    /// The driver refused, most often for want of memory.
    #[error("the graphics driver failed: {0}")]
    Driver(String),
}
