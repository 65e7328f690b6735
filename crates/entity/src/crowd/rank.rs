//! Who has the right of way in a horde.
//!
//! Those that push equally would wedge each other in a doorway. So beside a wall, one that follows a flow field has the
//! right of way over those that have further to go: it pushes them, and takes no notice of them itself.

use metagine_core::Vec2;

use crate::FlowField;

/// A member's place in the queue for its target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rank {
    pub(super) own: u32,
    /// It takes no notice of those whose ranks are above this.
    pub(super) last_heeded: u32,
}

impl Rank {
    /// It heeds all, and all heed it.
    pub(super) const NONE: Self = Self { own: 0, last_heeded: u32::MAX };
    /// The low bits of a rank settle ties, and the rest are the cost of the way in steps of a little under a tile.
    const TIE_BITS: u32 = 15;

    pub(super) fn new(field: &FlowField, pos: Vec2, serial: u32) -> Self {
        let Some((cost, is_beside_wall)) = field.progress(pos) else { return Self::NONE };
        let steps = (cost / 64).min(u32::MAX >> Self::TIE_BITS);
        let own = (steps << Self::TIE_BITS) | (serial % (1 << Self::TIE_BITS));
        Self { own, last_heeded: if is_beside_wall && cost > 0 { own } else { u32::MAX } }
    }
}
