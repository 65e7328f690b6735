//! Queries on a world. Its index is brought up to date only when one is made.

use std::cell::{Cell, RefCell};

use metagine_collision::{Bodies, Body, Index, Query, Tiles, Torus};
use metagine_content::Assets;
use metagine_core::IVec2;

use crate::{Id, World};

/// Past this many changed entities, all are looked at again.
const MOST_TOUCHED: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct Places {
    index: Index,
    /// Whether the index is right for all but the touched slots.
    current: Cell<bool>,
    touched: RefCell<Vec<u32>>,
}

impl Places {
    #[inline]
    pub(crate) fn touch(&mut self, slot: usize) {
        if self.current.get() {
            let touched = self.touched.get_mut();
            touched.push(slot as u32);
            self.current.set(touched.len() < MOST_TOUCHED);
        }
    }

    pub(crate) fn touch_all(&mut self) {
        self.current.set(false);
    }

    #[inline(never)]
    fn update<T>(&self, colliders: &Colliders<T>) {
        let mut touched = self.touched.borrow_mut();
        let all = if self.current.replace(true) { 0 } else { colliders.world.slots.len() };
        for slot in (0..all).chain(touched.drain(..).map(|slot| slot as usize)) {
            self.index.set(slot, colliders.body(slot).map(|(_, body)| body).as_ref());
        }
    }
}

/// The colliders of a world, as a [`Query`] searches them.
pub struct Colliders<'a, T> {
    world: &'a World<T>,
    assets: &'a Assets,
}

impl<T> Bodies for Colliders<'_, T> {
    type Id = Id;

    #[inline(always)]
    fn body(&self, number: usize) -> Option<(Id, Body<'_>)> {
        let slot = self.world.slots.get(number)?.as_ref().filter(|slot| slot.entity.layers.is != 0)?;
        Some((slot.id(number), slot.entity.body(self.assets)?))
    }

    #[inline(always)]
    fn id(&self, number: usize) -> Option<Id> {
        Some(self.world.slots.get(number)?.as_ref()?.id(number))
    }

    #[inline]
    fn tiles(&self) -> Option<(&Tiles, u32)> {
        (self.world.tiles.size().x > 0).then_some((&self.world.tiles, self.world.tile_layers))
    }

    fn tile(&self, cell: IVec2) -> Option<Id> {
        Some(Id::of_tile(&self.world.tiles, cell))
    }

    #[inline]
    fn torus(&self) -> Torus {
        self.world.torus()
    }
}

impl<T> World<T> {
    /// Begins a search among the entities and tiles that are on some layer, as they are now:
    /// `world.query(assets).on(ALIENS).nearest(pos)`.
    #[inline]
    pub fn query<'a>(&'a self, assets: &'a Assets) -> Query<'a, Colliders<'a, T>> {
        let (places, colliders) = (&self.scratch.places, Colliders { world: self, assets });
        if !places.current.get() || !places.touched.borrow().is_empty() {
            places.update(&colliders);
        }
        places.index.query(colliders)
    }
}
