//! The whole state of a run: its copies, its bytes, its hash and its layout.

mod digest;
mod layout;

use metagine_audio::Sounds;
use metagine_core::{InputState, Rng};
use serde::{Deserialize, Serialize};

pub(crate) use self::digest::Digest;
use crate::{Game, Saves};

/// A game's state does not go into bytes, or does not come out of them.
#[derive(Debug, thiserror::Error)]
pub enum SnapshotError {
    /// The game has a field that needs a self-describing format.
    #[error("the game's state cannot be saved ({0}); serde's `flatten` and `untagged` do not work in it")]
    Save(postcard::Error),
    /// One of its types refuses to be serialised.
    #[error("the game's state cannot be hashed: {0}")]
    Hash(String),
    /// The bytes are cut short, damaged, or of another game.
    #[error("this is not a snapshot of this game ({0})")]
    Load(postcard::Error),
}

/// A run between two ticks. Restored, it goes on exactly as the run did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot<G> {
    pub(crate) game: G,
    pub(crate) rng: Rng,
    pub(crate) sounds: Sounds,
    pub(crate) input: InputState,
    /// Since the run began, and since the last restart.
    pub(crate) ticks: u64,
    pub(crate) game_ticks: u32,
    pub(crate) failure: Option<String>,
    /// Here so that going back takes saves back too. `update` cannot read them, so the bytes leave them out.
    #[serde(skip)]
    pub(crate) saves: Saves,
}

impl<G: Game> Snapshot<G> {
    /// The state as bytes, which only the same version of the same game can read.
    ///
    /// # Errors
    /// When the game's state cannot be serialised.
    pub fn to_bytes(&self) -> Result<Vec<u8>, SnapshotError> {
        postcard::to_stdvec(self).map_err(SnapshotError::Save)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// When `bytes` do not hold this game's state.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SnapshotError> {
        postcard::from_bytes(bytes).map_err(SnapshotError::Load)
    }

    /// Sound is write-only, and input is in the replay, so neither is hashed.
    pub(crate) fn digest(&self) -> Result<Digest, SnapshotError> {
        digest::of(&(&self.game, &self.rng, self.ticks, self.game_ticks))
    }

    /// A number that changes with the fields, variants and types that the state is made of. Bytes and hashes mean the
    /// same only under one layout.
    pub(crate) fn layout() -> u64 {
        layout::of::<Self>()
    }
}
