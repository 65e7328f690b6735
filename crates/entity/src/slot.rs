//! Where an entity is kept, and what the world keeps with it.

use std::num::NonZeroU32;

use metagine_core::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Entity, family::Family, tween::Running};

/// Names one entity for as long as it lives, also across a save. Afterwards it names nothing, even when another
/// entity has taken the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id {
    pub(crate) slot: u32,
    pub(crate) serial: NonZeroU32,
}

impl Id {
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
