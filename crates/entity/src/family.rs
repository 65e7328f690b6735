//! Children that ride on a parent.
//!
//! A child's fields stay in world coordinates, and the game may change them as it would any entity's. Its pose on
//! the parent is worked out again only when they have changed, so rounding never makes it creep.

use metagine_collision::Bend;
use metagine_core::{Pose, Vec2, math};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{
    Collider, Entity, Id, World,
    routes::Routes,
    slot::{Slot, living, living_mut},
    wrap::stray_laps,
};

/// A child's arc is followed to within this many pixels, with at most `MOST_BENDS` bends.
const ARC_ERROR: f32 = 0.25;
const MOST_BENDS: usize = 32;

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
    /// Whether it takes its parent's frame, to collide as some of its boxes.
    pub(crate) shares_frame: bool,
    /// How far it has moved and turned of itself in this step.
    #[serde(skip)]
    pub(crate) own_motion: Vec2,
    #[serde(skip)]
    pub(crate) own_turn: f32,
}

impl Family {
    pub(crate) fn parent(&self) -> Option<Id> {
        self.link.as_ref().map(|link| link.parent)
    }

    pub(crate) fn is_head(&self) -> bool {
        self.link.is_none() && !self.children.is_empty()
    }
}

impl Link {
    fn new(parent: Id, local: Pose, base: Pose, placed: Pose) -> Self {
        Self { parent, rank: 0, local, base, placed, shares_frame: false, own_motion: Vec2::ZERO, own_turn: 0.0 }
    }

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
pub(crate) fn handedness(pose: Pose) -> f32 {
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
        let mut link = Link::new(parent, Pose::default(), base, carried(base, Pose::default()));
        link.adopt(placed);
        self.link(child, Link { placed, ..link });
        true
    }

    /// Attaches a new entity that has been placed at `local` on a living `parent`.
    pub(crate) fn attach_at(&mut self, child: Id, parent: Id, local: Pose) {
        self.link(child, Link::new(parent, local, self[parent].pose(), self[child].pose()));
    }

    fn link(&mut self, child: Id, link: Link) -> Option<()> {
        self.detach(child);
        let siblings = &mut self.extra_mut(link.parent)?.family.children;
        let rank = siblings.len() as u32;
        siblings.push(child);
        let shares_frame = matches!(self[child].collider, Collider::Boxes(_)) && self[child].sprite.is_none();
        self.extra_mut(child)?.family.link = Some(Link { rank, shares_frame, ..link });
        if shares_frame {
            self[child].hidden = true;
            self.share_frame(child, link.parent);
        }
        Some(())
    }

    fn share_frame(&mut self, child: Id, parent: Id) -> Option<()> {
        let Entity { sprite, age, frame, .. } = *self.get(parent)?;
        let child = self.get_mut(child)?;
        child.sprite = sprite;
        child.age = age;
        child.frame = frame;
        Some(())
    }

    /// Sets `child` free where it is, as when a part breaks off, and returns the parent that it had.
    pub fn detach(&mut self, child: Id) -> Option<Id> {
        let Link { parent, rank, shares_frame, .. } =
            living_mut(&mut self.slots, child)?.extra.as_mut()?.family.link.take()?;
        if shares_frame {
            self[child].sprite = None;
        }
        let siblings = &mut self.extra_mut(parent)?.family.children;
        siblings.swap_remove(rank as usize);
        if let Some(&moved) = siblings.get(rank as usize) {
            self.extra_mut(moved)?.family.link.as_mut()?.rank = rank;
        }
        Some(parent)
    }

    /// The entity that `id` rides on.
    pub fn parent(&self, id: Id) -> Option<Id> {
        self.extra(id)?.family.parent()
    }

    /// The entities that ride on `id`. When one leaves, the last takes its place.
    pub fn children(&self, id: Id) -> &[Id] {
        self.extra(id).map_or(&[], |extra| &extra.family.children)
    }

    /// The entity whose frame `id` collides by, which is usually itself.
    pub(crate) fn frame_owner(&self, id: Id) -> Id {
        let link = self.extra(id).and_then(|extra| extra.family.link).filter(|link| link.shares_frame);
        link.map_or(id, |link| link.parent)
    }

    /// Calls `visit` with each entity beneath `head`, parents first. It goes on below those for which that is true.
    pub(crate) fn descend(&mut self, head: Id, mut visit: impl FnMut(&mut Self, Id) -> bool) {
        let mut stack = std::mem::take(&mut self.scratch.stack);
        stack.extend(self.children(head));
        while let Some(id) = stack.pop() {
            if visit(self, id) {
                stack.extend(self.children(id));
            }
        }
        self.scratch.stack = stack;
    }

    /// Moves all beneath `head` by `shift`, as that has just been moved.
    pub(crate) fn shift_descendants(&mut self, head: Id, shift: Vec2) {
        self.descend(head, |world, id| {
            let Some(slot) = living_mut(&mut world.slots, id) else { return false };
            slot.entity.pos += shift;
            if let Some(link) = slot.link_mut() {
                link.base.pos += shift;
                link.placed.pos += shift;
            }
            true
        });
    }

    /// Puts a child where its parent now has it, on the path that their motions make together.
    pub(crate) fn place(&mut self, id: Id, routes: &mut Routes) -> Option<()> {
        let link = self.extra(id)?.family.link?;
        if link.shares_frame {
            self.share_frame(id, link.parent);
        }
        let torus = self.torus();
        let parent = living(&self.slots, link.parent)?;
        let orbit =
            Orbit { base: parent.entity.pose(), from: parent.from, turn: routes.turn(parent), own: link.own_motion };
        let parent_bends: SmallVec<Bend, MOST_BENDS> = routes.bends(parent).into();

        let slot = living_mut(&mut self.slots, id)?;
        let (entity, link) = (&mut slot.entity, slot.extra.as_mut()?.family.link.as_mut()?);
        link.adopt(entity.pose());
        link.base = orbit.base;
        link.placed = carried(orbit.base, link.local);
        Pose { pos: entity.pos, scale: entity.scale, rotation: entity.rotation } = link.placed;
        let pos = entity.pos;
        let laps = stray_laps(torus, pos);
        entity.pos += laps;
        link.placed.pos += laps;
        let turn = orbit.turn + link.own_turn;
        let mut bends = orbit.bends(pos, &parent_bends);
        for bend in bends.iter_mut() {
            bend.pos += laps;
        }
        slot.from = orbit.at(pos, Bend { time: 0.0, pos: orbit.from }).pos + laps;
        routes.set(id.index(), slot, turn, &bends);
        Some(())
    }

    /// Takes it that a child belongs where it is, since solids have had their say in where it went.
    pub(crate) fn leave_in_place(&mut self, id: Id) -> Option<()> {
        let base = self.get(self.parent(id)?)?.pose();
        let slot = living_mut(&mut self.slots, id)?;
        let pose = slot.entity.pose();
        let link = slot.link_mut()?;
        link.base = base;
        if !carried(base, link.local).pos.abs_diff_eq(pose.pos, 1e-3) {
            link.placed.pos = Vec2::NAN;
            link.adopt(pose);
        }
        link.placed = pose;
        Some(())
    }
}

impl<T> Slot<T> {
    pub(crate) fn link_mut(&mut self) -> Option<&mut Link> {
        self.extra.as_mut()?.family.link.as_mut()
    }
}

/// How a child moves during a step.
struct Orbit {
    /// Where its parent ends and begins, and how far that turns.
    base: Pose,
    from: Vec2,
    turn: f32,
    own: Vec2,
}

impl Orbit {
    /// Where a child that ends at `end` is, when its parent is at `parent`.
    fn at(&self, end: Vec2, parent: Bend) -> Bend {
        let left = 1.0 - parent.time;
        let mut pos = end - self.own * left - (self.base.pos - parent.pos);
        if self.turn != 0.0 {
            let arm = end - self.own * left - self.base.pos;
            pos += math::direction(-self.turn * left).rotate(arm) - arm;
        }
        Bend { time: parent.time, pos }
    }

    /// The parent's bends, and those that make an arc of the child's path.
    fn bends(&self, end: Vec2, of_parent: &[Bend]) -> SmallVec<Bend, MOST_BENDS> {
        let mut bends = SmallVec::from(of_parent);
        let chords = (self.turn.abs() * (end.distance(self.base.pos) / (8.0 * ARC_ERROR)).sqrt()).ceil();
        let chords = chords.min(MOST_BENDS.saturating_sub(of_parent.len()) as f32);
        for time in (1..chords as u32).map(|chord| chord as f32 / chords) {
            if let Err(place) = bends.binary_search_by(|bend: &Bend| bend.time.total_cmp(&time)) {
                let [pos, _] = Bend::leg(self.from, of_parent, self.base.pos, [time; 2]);
                bends.insert(place, Bend { time, pos });
            }
        }
        for bend in bends.iter_mut() {
            *bend = self.at(end, *bend);
        }
        bends
    }
}
