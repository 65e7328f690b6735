//! Where an entity is kept, and what the world keeps with it.

use std::num::NonZeroU32;

use metagine_collision::Tiles;
use metagine_core::{IVec2, Vec2, uvec2};
use serde::{Deserialize, Serialize};

use crate::{Entity, family::Family, tween::Running};

/// Names one entity for as long as it lives, also across a save. Afterwards it names nothing, even when another
/// entity has taken the place.
///
/// In a hit, a query or the ground, it can also name a [tile](Self::tile).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id {
    pub(crate) slot: u32,
    pub(crate) serial: NonZeroU32,
}

/// Marks the slot of an id as a tile's place in its grid. The serial is then the grid's width.
const TILE: u32 = 1 << 31;

impl Id {
    /// The column and row in the world's tiles, if it names a tile and not an entity.
    pub fn tile(self) -> Option<IVec2> {
        let place = self.slot.checked_sub(TILE)?;
        Some(uvec2(place % self.serial, place / self.serial).as_ivec2())
    }

    pub(crate) fn of_tile(tiles: &Tiles, cell: IVec2) -> Self {
        let width = NonZeroU32::new(tiles.size().x).unwrap_or(NonZeroU32::MIN);
        Self { slot: TILE | (cell.y as u32).wrapping_mul(width.get()).wrapping_add(cell.x as u32), serial: width }
    }

    #[inline]
    pub(crate) fn is_tile(self) -> bool {
        self.slot >= TILE
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.slot as usize
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Slot<T> {
    pub(crate) entity: Entity<T>,
    pub(crate) serial: NonZeroU32,
    /// Where this step's sweep starts. Each step sets it before reading it.
    #[serde(skip)]
    pub(crate) from: Vec2,
    /// Its number among the step's [routes](crate::routes), from 1, or 0. Each step sets it before reading it.
    #[serde(skip)]
    pub(crate) route: u32,
    pub(crate) extra: Option<Box<Extra>>,
}

/// What few entities have, kept apart so that the rest stay small.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Extra {
    pub(crate) family: Family,
    pub(crate) tweens: Vec<Running>,
}

impl<T> Slot<T> {
    #[inline]
    pub(crate) fn id(&self, index: usize) -> Id {
        Id { slot: index as u32, serial: self.serial }
    }
}

/// The slot of a living entity.
#[inline]
pub(crate) fn living<T>(slots: &[Option<Slot<T>>], id: Id) -> Option<&Slot<T>> {
    slots.get(id.index())?.as_ref().filter(|slot| slot.serial == id.serial)
}

#[inline]
pub(crate) fn living_mut<T>(slots: &mut [Option<Slot<T>>], id: Id) -> Option<&mut Slot<T>> {
    slots.get_mut(id.index())?.as_mut().filter(|slot| slot.serial == id.serial)
}
