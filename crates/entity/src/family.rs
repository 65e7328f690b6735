//! Children that ride on a parent.
//!
//! A child's fields stay in world coordinates, and the game may change them as it would any entity's. Its pose on
//! the parent is worked out again only when they have changed, so rounding never makes it creep.

use metagine_core::Pose;
use serde::{Deserialize, Serialize};

use crate::{
    Id, World,
    slot::{Slot, living, living_mut},
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Family {
    pub(crate) link: Option<Link>,
    pub(crate) children: Vec<Id>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Link {
    parent: Id,
    /// Its place among the parent's children.
    rank: u32,
    local: Pose,
    /// The parent's pose and the child's when it was last placed.
    base: Pose,
    placed: Pose,
}

impl Family {
    pub(crate) fn is_head(&self) -> bool {
        self.link.is_none() && !self.children.is_empty()
    }
}

impl Link {
    /// Takes over what has changed in the child's `pose` since it was placed.
    fn adopt(&mut self, pose: Pose) {
        let local = relative(self.base, pose);
        if pose.pos != self.placed.pos && local.pos.is_finite() {
            self.local.pos = local.pos;
        }
        if pose.scale != self.placed.scale && local.scale.is_finite() {
            self.local.scale = local.scale;
        }
        if pose.rotation != self.placed.rotation {
            self.local.rotation = local.rotation;
        }
    }
}

/// 1, or -1 when `pose` is mirrored, which turns its children the other way.
fn handedness(pose: Pose) -> f32 {
    pose.scale.element_product().signum()
}

/// Where `local` is when it rides on `base`.
pub(crate) fn carried(base: Pose, local: Pose) -> Pose {
    let rotation = base.rotation + local.rotation * handedness(base);
    Pose { pos: base.exact().point(local.pos), scale: base.scale * local.scale, rotation }
}

fn relative(base: Pose, pose: Pose) -> Pose {
    let rotation = (pose.rotation - base.rotation) * handedness(base);
    Pose { pos: base.exact().inverse().vector(pose.pos - base.pos), scale: pose.scale / base.scale, rotation }
}

impl<T> World<T> {
    /// Makes `child` ride on `parent` from where it is now: each step moves, turns and scales it with the parent, and
    /// it is despawned with the parent. It can still be moved, and have a velocity, of its own.
    ///
    /// Returns false, and changes nothing, when either is gone or `parent` itself rides on `child`.
    pub fn attach(&mut self, child: Id, parent: Id) -> bool {
        let (Some(ours), Some(theirs)) = (self.get(child), self.get(parent)) else { return false };
        let (placed, base) = (ours.pose(), theirs.pose());
        let mut ancestors = std::iter::successors(Some(parent), |&id| self.parent(id));
        if child == parent || (!self.children(child).is_empty() && ancestors.any(|id| id == child)) {
            return false;
        }
        let mut link = Link { parent, rank: 0, local: Pose::default(), base, placed: Pose::at(base.pos) };
        link.placed = carried(base, link.local);
        link.adopt(placed);
        self.link(child, Link { placed, ..link });
        true
    }

    /// Attaches a new entity that has been placed at `local` on a living `parent`.
    pub(crate) fn attach_at(&mut self, child: Id, parent: Id, local: Pose) {
        self.link(child, Link { parent, rank: 0, local, base: self[parent].pose(), placed: self[child].pose() });
    }

    fn link(&mut self, child: Id, link: Link) -> Option<()> {
        self.detach(child);
        let siblings = &mut self.extra_mut(link.parent)?.family.children;
        let rank = siblings.len() as u32;
        siblings.push(child);
        self.extra_mut(child)?.family.link = Some(Link { rank, ..link });
        Some(())
    }

    /// Sets `child` free where it is, as when a part breaks off, and returns the parent that it had.
    pub fn detach(&mut self, child: Id) -> Option<Id> {
        let Link { parent, rank, .. } = living_mut(&mut self.slots, child)?.extra.as_mut()?.family.link.take()?;
        let siblings = &mut self.extra_mut(parent)?.family.children;
        siblings.swap_remove(rank as usize);
        if let Some(&moved) = siblings.get(rank as usize) {
            self.extra_mut(moved)?.family.link.as_mut()?.rank = rank;
        }
        Some(parent)
    }

    /// The entity that `id` rides on.
    pub fn parent(&self, id: Id) -> Option<Id> {
        Some(self.extra(id)?.family.link?.parent)
    }

    /// The entities that ride on `id`. When one leaves, the last takes its place.
    pub fn children(&self, id: Id) -> &[Id] {
        self.extra(id).map_or(&[], |extra| &extra.family.children)
    }

    /// Places all beneath `head`, parents first, and tells `moved` of each.
    pub(crate) fn place_descendants(&mut self, head: Id, mut moved: impl FnMut(usize, &Slot<T>)) {
        let mut stack = std::mem::take(&mut self.scratch.stack);
        stack.extend(self.children(head));
        while let Some(id) = stack.pop() {
            stack.extend(self.children(id));
            self.place(id).into_iter().for_each(|slot| moved(id.index(), slot));
        }
        self.scratch.stack = stack;
    }

    fn place(&mut self, id: Id) -> Option<&Slot<T>> {
        let parent = living(&self.slots, self.parent(id)?)?;
        let (base, ride) = (parent.entity.pose(), parent.entity.pos - parent.from);
        let slot = living_mut(&mut self.slots, id)?;
        let (entity, link) = (&mut slot.entity, slot.extra.as_mut()?.family.link.as_mut()?);
        let own = entity.pos - slot.from;
        link.adopt(entity.pose());
        (link.base, link.placed) = (base, carried(base, link.local));
        Pose { pos: entity.pos, scale: entity.scale, rotation: entity.rotation } = link.placed;
        slot.from = entity.pos - own - ride;
        Some(slot)
    }
}
