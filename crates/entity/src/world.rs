use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    num::NonZeroU32,
    ops::{Index, IndexMut},
};

use metagine_collision::{Counts, Depth, Stages, Tiles, Wrap};
use metagine_core::Rect;
use serde::{Deserialize, Serialize};

use crate::{
    Entity, Gravity, Id,
    clock::Clock,
    contacts::Contacts,
    movers::Footing,
    query::Places,
    slot::{Extra, Slot, living, living_mut},
    spare::Spare,
    step::Workspace,
};

/// Entities, each with data of the game's own type `T`.
///
/// They are stepped, listed and drawn in the order of their places. A new one takes the lowest free place, so the
/// order depends only on what was spawned and despawned, and survives a save.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World<T> {
    /// What [`Edge`](crate::Edge)s meet, and what the partition cuts into quadrants. Entities outside it still
    /// collide.
    pub area: Rect,
    /// Which edges of the area are joined, for motion, hits, queries and drawing alike.
    pub wrap: Wrap,
    /// What entities that [slide](Entity::slides), bounce or stop are stopped by.
    pub tiles: Tiles,
    /// The layers that the tiles are on, for hits and queries. They start on none.
    pub tile_layers: u32,
    /// Which entities are carried by the ground, and walk on slopes.
    pub gravity: Gravity,
    /// The steepest slope that can be stood on, in radians. It starts at 60 degrees.
    pub steepest: f32,
    /// How much of a tick each step makes, up to 64: 0.5 is slow motion, and 0 is a pause.
    pub time_scale: f32,
    /// How far the partition cuts. It changes the speed and never the hits.
    pub depth: Depth,
    /// Which stages of collision run.
    pub stages: Stages,
    pub(crate) slots: Vec<Option<Slot<T>>>,
    count: usize,
    next_serial: NonZeroU32,
    pub(crate) clock: Clock,
    pub(crate) contacts: Contacts,
    /// Of each entity that solids stopped in the last step, in the order of their slots.
    pub(crate) footings: Vec<Footing>,
    #[serde(skip)]
    pub(crate) scratch: Scratch,
}

/// What can be worked out again, and so is left out of copies and saves. Copies share only the workspace.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    free: Option<BinaryHeap<Reverse<u32>>>,
    /// Emptied extras, so that spawning entities with tweens or children stops allocating.
    #[expect(clippy::vec_box, reason = "the boxes are what is reused")]
    spare: Vec<Box<Extra>>,
    pub(crate) stack: Vec<Id>,
    pub(crate) places: Places,
    pub(crate) workspace: Spare<Workspace>,
    /// Those of the last step, unless this is a copy that has not made one.
    pub(crate) counts: Option<Counts>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self { workspace: self.workspace.clone(), ..Self::default() }
    }
}

impl<T> World<T> {
    /// An empty world whose [`area`](Self::area) is usually the screen.
    pub fn new(area: Rect) -> Self {
        Self {
            area,
            wrap: Wrap::None,
            tiles: Tiles::default(),
            tile_layers: 0,
            gravity: Gravity::default(),
            steepest: std::f32::consts::FRAC_PI_3,
            time_scale: 1.0,
            depth: Depth::default(),
            stages: Stages::default(),
            slots: Vec::new(),
            count: 0,
            next_serial: NonZeroU32::MIN,
            clock: Clock::default(),
            contacts: Contacts::default(),
            footings: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Adds an entity. Queries find it at once, and it first moves and hits in the next step.
    pub fn spawn(&mut self, entity: Entity<T>) -> Id {
        let gaps = || (0..).zip(&self.slots).filter(|(_, slot)| slot.is_none()).map(|(at, _)| Reverse(at)).collect();
        let index = self.scratch.free.get_or_insert_with(gaps).pop().map_or(self.slots.len(), |free| free.0 as usize);
        if index == self.slots.len() {
            // Doubling would leave up to half of a large world's memory unused.
            if index == self.slots.capacity() {
                self.slots.reserve_exact(index / 8 + 16);
            }
            self.slots.push(None);
        }
        let serial = self.next_serial;
        (self.next_serial, self.count) = (serial.checked_add(1).unwrap_or(NonZeroU32::MIN), self.count + 1);
        self.scratch.places.touch(index);
        self.slots[index].insert(Slot { from: entity.pos, route: 0, entity, serial, extra: None }).id(index)
    }

    /// Removes an entity and returns it, if it was alive. Its children go with it.
    pub fn despawn(&mut self, id: Id) -> Option<Entity<T>> {
        self.detach(id);
        let entity = self.remove(id)?;
        while let Some(child) = self.scratch.stack.pop() {
            self.remove(child);
        }
        Some(entity)
    }

    /// Frees one slot, and leaves its children on the stack.
    fn remove(&mut self, id: Id) -> Option<Entity<T>> {
        let slot = self.slots.get_mut(id.index())?.take_if(|slot| slot.serial == id.serial)?;
        (self.count, self.contacts.all_alive) = (self.count - 1, false);
        self.scratch.places.touch(id.index());
        if let Some(free) = &mut self.scratch.free {
            free.push(Reverse(id.slot));
        }
        if let Some(mut extra) = slot.extra {
            self.scratch.stack.append(&mut extra.family.children);
            extra.family.link = None;
            extra.tweens.clear();
            self.scratch.spare.push(extra);
        }
        Some(slot.entity)
    }

    /// How many entities there are.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether the entity is alive.
    #[inline]
    pub fn contains(&self, id: Id) -> bool {
        self.get(id).is_some()
    }

    /// The entity, if it is alive.
    #[inline]
    pub fn get(&self, id: Id) -> Option<&Entity<T>> {
        living(&self.slots, id).map(|slot| &slot.entity)
    }

    /// The entity to change, if it is alive.
    #[inline]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut Entity<T>> {
        let slot = living_mut(&mut self.slots, id)?;
        self.scratch.places.touch(id.index());
        Some(&mut slot.entity)
    }

    /// Every entity.
    pub fn iter(&self) -> impl Iterator<Item = (Id, &Entity<T>)> + Clone {
        self.slots.iter().enumerate().filter_map(|(at, slot)| slot.as_ref().map(|slot| (slot.id(at), &slot.entity)))
    }

    /// Every entity, to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Id, &mut Entity<T>)> {
        self.scratch.places.touch_all();
        let slots = self.slots.iter_mut().enumerate();
        slots.filter_map(|(at, slot)| slot.as_mut().map(|slot| (slot.id(at), &mut slot.entity)))
    }

    /// Calls `visit` with the whole world and each entity's id, so that it can query, spawn and despawn. It is not
    /// called for those that it spawns, or that are despawned before their turn.
    pub fn each(&mut self, mut visit: impl FnMut(&mut Self, Id)) {
        let first_new = self.next_serial.get();
        for index in 0..self.slots.len() {
            let spawned = self.next_serial.get().wrapping_sub(first_new);
            let id = self.slots.get(index).and_then(Option::as_ref).map(|slot| slot.id(index));
            if let Some(id) = id.filter(|id| id.serial.get().wrapping_sub(first_new) >= spawned) {
                visit(self, id);
            }
        }
    }

    /// Despawns each entity for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut Entity<T>) -> bool) {
        self.each(|world, id| {
            if !keep(&mut world[id]) {
                world.despawn(id);
            }
        });
    }

    pub(crate) fn extra(&self, id: Id) -> Option<&Extra> {
        living(&self.slots, id)?.extra.as_deref()
    }

    /// The extras of a living entity, which it is given if it has none.
    pub(crate) fn extra_mut(&mut self, id: Id) -> Option<&mut Extra> {
        let extra = &mut living_mut(&mut self.slots, id)?.extra;
        Some(extra.get_or_insert_with(|| self.scratch.spare.pop().unwrap_or_default()))
    }
}

/// `world[id]` panics when the entity is gone, or the id is a tile's. [`get`](World::get) does not.
impl<T> Index<Id> for World<T> {
    type Output = Entity<T>;

    #[inline]
    #[track_caller]
    fn index(&self, id: Id) -> &Entity<T> {
        let Some(entity) = self.get(id) else { absent(id) };
        entity
    }
}

impl<T> IndexMut<Id> for World<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: Id) -> &mut Entity<T> {
        let Some(entity) = self.get_mut(id) else { absent(id) };
        entity
    }
}

#[cold]
#[track_caller]
fn absent(id: Id) -> ! {
    assert!(!id.is_tile(), "this id names a tile; `Id::tile` tells, and `World::get` gives `None` for one");
    panic!("this entity has been despawned; `World::get` is for ids that may be stale")
}
