use serde::{Deserialize, Serialize};

/// What something is and what it can hit, as bits of 32 layers. Two things collide when either can hit the other.
///
/// ```
/// # use metagine_collision::Layers;
/// const ALIEN: u32 = 1 << 0;
/// const SHOT: u32 = 1 << 1;
/// let (alien, shot) = (Layers::new(ALIEN, 0), Layers::new(SHOT, ALIEN));
/// assert!(alien.meets(shot) && !shot.meets(shot));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Layers {
    /// The layers that it is on.
    pub is: u32,
    /// The layers that it can hit.
    pub hits: u32,
}

impl Layers {
    /// Is on every layer and hits every layer.
    pub const ALL: Self = Self::new(u32::MAX, u32::MAX);
    /// Takes no part in collision.
    pub const NONE: Self = Self::new(0, 0);

    /// Is on the layers `is`, and can hit those in `hits`.
    pub const fn new(is: u32, hits: u32) -> Self {
        Self { is, hits }
    }

    /// Whether the two collide.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.hits & other.is | other.hits & self.is != 0
    }
}
