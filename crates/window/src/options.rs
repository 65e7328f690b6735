//! What is asked of a window or a context, and why there may be none.

use metagine_core::UVec2;

/// Why there is nothing to draw on.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no desktop.
    #[error("cannot open a window, because there is no display ({0}); --headless runs without one")]
    NoDisplay(String),
    /// The driver is missing or too old.
    #[error("drawing needs OpenGL 3.3 or OpenGL ES 3.0, and no driver here gives either ({0})")]
    NoGl(String),
    /// A frame could not be shown.
    #[error("the window was lost ({0})")]
    Lost(String),
}

impl WindowError {
    pub(crate) fn no_gl(cause: impl ToString) -> Self {
        Self::NoGl(cause.to_string())
    }
}

/// A kind of GL that the engine runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    /// OpenGL 3.3, core profile.
    Gl,
    /// OpenGL ES 3.0.
    Gles,
}

impl Api {
    /// Both, the preferred one first.
    pub const ALL: &[Self] = &[Self::Gl, Self::Gles];
}

/// How a window opens.
#[derive(Clone, Debug)]
pub struct WindowOptions {
    /// The text in its title bar.
    pub title: String,
    /// The size of the game's picture.
    pub scene: UVec2,
    /// Its size in real pixels. Without one, it is the largest whole multiple of the scene that leaves room on the
    /// monitor, and at most twice the scene on a software renderer.
    pub size: Option<UVec2>,
    /// Whether it starts out covering the monitor.
    pub fullscreen: bool,
    /// Whether ticks go on while it cannot be seen, or its GL context is lost.
    pub tick_when_hidden: bool,
}
