use metagine_audio::WavError;
use metagine_core::AssetError;
use metagine_host::HostError;
use metagine_render::RenderError;
use metagine_sim::SnapshotError;
use metagine_window::WindowError;

use crate::output::WriteError;

/// Why a program ends with status 1.
#[derive(Debug, thiserror::Error)]
pub(crate) enum AppError {
    #[error(transparent)]
    Asset(#[from] AssetError),
    #[error(transparent)]
    Host(#[from] HostError),
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    Wav(#[from] WavError),
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    #[error(transparent)]
    Game(#[from] metagine_sim::Error),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("a file has a mistake, or the game asked for an asset or an action that it does not have; see above")]
    Missed,
    #[error("the pictures lack a shader or a canvas that could not be made; see above")]
    Incomplete,
    #[error("no picture was saved, since the GL context has been lost")]
    NoContext,
}
