//! The entities that solids stop: those that slide, bounce or stop.
//!
//! By now every solid that nothing stops has moved. The movers that others depend on, the [`leaders`], settle among
//! themselves. Each of the rest then makes its way alone, and the order of those does not matter.

mod buckets;
mod leaders;
mod pushing;
mod rules;
mod solids;

use metagine_collision::{Bend, Ground, Layers, Moved, Mover, Solidity, Solver, Tag, Torus, Touch};
use metagine_content::Assets;
use metagine_core::{Rect, Vec2};
use serde::{Deserialize, Serialize};

pub(crate) use self::rules::Rules;
use self::{leaders::Leaders, pushing::Pushes, solids::Solids};
use crate::{Edge, Entity, Id, World, clock::Pace, routes::Routes, step::Workspace};

/// Which of a world's entities have gravity. Only those are carried by what they stand on, and walk on slopes. The
/// rest slide along a slant, as they should when seen from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gravity {
    /// Those whose `acceleration.y` is not zero. A negative one walks on ceilings.
    #[default]
    Acceleration,
    /// All, downwards: for a game that adds gravity to the velocity itself.
    Down,
    /// None: for a game seen from above that steers by acceleration.
    None,
}

/// What is kept of a mover from one step to the next.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Footing {
    id: Id,
    /// Where the step left it, which tells whether the game has put it elsewhere.
    pos: Vec2,
    fitted: Rect,
    ground: Option<Ground<Id>>,
    dropped: Option<Ground<Id>>,
    pushes: Option<Id>,
}

/// A mover in one step.
#[derive(Clone, Copy, Debug)]
struct Entry {
    id: Id,
    /// How far it sets out to go of itself.
    motion: Vec2,
    /// Its place among the last step's footings, and among this step's leaders.
    footing: Option<u32>,
    leader: Option<u32>,
    /// The nearest mover that it is attached beneath.
    anchor: Option<u32>,
    is_solid: bool,
}

/// How a mover's step went. Its touches and bends are in the [`Trail`].
#[derive(Clone, Copy, Debug)]
struct Outcome {
    moved: Moved,
    /// How far it moved, without any jump.
    motion: Vec2,
}

#[derive(Debug, Default)]
struct Trail {
    solver: Solver,
    touches: Vec<Touch>,
    bends: Vec<Bend>,
}

/// What is the same for every mover in a step.
struct Setting<'a, T> {
    world: &'a World<T>,
    assets: &'a Assets,
    routes: &'a Routes,
    rules: Rules,
}

#[derive(Debug, Default)]
pub(crate) struct Movers {
    /// In the order of their slots.
    list: Vec<Entry>,
    enlisted_solids: Vec<Id>,
    solids: Solids,
    leaders: Leaders,
    pushes: Pushes,
    trail: Option<Box<Trail>>,
    footings: Vec<Footing>,
    touches: Vec<(Id, Touch)>,
    has_layers: bool,
}

impl Movers {
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.enlisted_solids.clear();
        self.touches.clear();
        self.has_layers = false;
    }

    /// Notes an entity that is solid, or that solids stop. Says whether they do, and so whether its move has to wait.
    #[inline(always)]
    pub(crate) fn enlist<T>(&mut self, id: Id, entity: &Entity<T>, motion: Vec2) -> bool {
        let is_solid = entity.obstructs() != Solidity::Open;
        if is_solid {
            self.enlisted_solids.push(id);
        }
        if entity.is_mover() {
            self.list.push(Entry { id, motion, footing: None, leader: None, anchor: None, is_solid });
            self.has_layers |= entity.layers != Layers::NONE;
        }
        entity.is_mover()
    }

    /// Whether the movers have a say in the step's hits.
    pub(crate) fn has_hits(&self) -> bool {
        self.has_layers && !(self.touches.is_empty() && self.enlisted_solids.is_empty())
    }

    pub(crate) fn touches(&self) -> &[(Id, Touch)] {
        &self.touches
    }

    /// Once the movers have moved, makes the solids ready to be [gathered](Self::gather) by that many others. Says
    /// whether there are any.
    pub(crate) fn share_solids<T>(&mut self, world: &World<T>, routes: &Routes, assets: &Assets, count: usize) -> bool {
        if self.list.is_empty() {
            self.list_solids(world, routes, assets);
        }
        self.solids.prepare(count);
        !self.solids.list.is_empty()
    }

    /// Whether the path of a solid entity touches `area`.
    pub(crate) fn has_solid_near(&self, area: Rect, torus: Torus) -> bool {
        !self.solids.near(area, torus).is_empty()
    }

    fn list_solids<T>(&mut self, world: &World<T>, routes: &Routes, assets: &Assets) {
        self.solids.list.clear();
        for id in &self.enlisted_solids {
            if let Some(slot) = &world.slots[id.index()] {
                self.solids.add(id.index(), slot, routes, assets);
            }
        }
    }

    fn number(&self, index: u32) -> Option<u32> {
        self.list.binary_search_by_key(&index, |entry| entry.id.slot).ok().map(|number| number as u32)
    }

    /// A mover, and those that it is attached beneath.
    #[inline]
    fn chain(&self, first: Option<u32>) -> impl Iterator<Item = u32> {
        std::iter::successors(first, |&mover| self.list[mover as usize].anchor)
    }

    /// The mover of that number as the step finds it.
    #[inline(always)]
    fn mover<'a, T>(&self, number: u32, setting: &Setting<'a, T>) -> Option<Mover<'a>> {
        let entry = &self.list[number as usize];
        let world = setting.world;
        let slot = world.slots[entry.id.index()].as_ref()?;
        let entity = &slot.entity;
        let mut pos = entity.pos;
        let mut carry = Vec2::ZERO;
        if slot.extra.is_some() {
            // It has been placed on its parent, which is where it would be if nothing stopped either.
            let [further, more_motion] = self.lead(entry.anchor);
            carry = setting.routes.motion(slot) + more_motion;
            pos += further - carry;
        }
        let footing = entry.footing.map(|place| &world.footings[place as usize]);
        let stayed = footing.filter(|it| it.pos == pos || world.between(it.pos, pos).abs().max_element() < 0.01);
        let alone = setting.rules.mover(entity, entry.motion, setting.assets);
        let mut extent = alone.extent;
        if extent.is_empty() {
            // A blank frame does not drop it through the floor.
            extent = footing.map_or(extent, |footing| footing.fitted);
        }
        Some(Mover {
            pos,
            extent,
            fitted: footing.map_or(extent, |footing| footing.fitted),
            carry,
            push: self.pushes.on(number),
            stood_on: stayed.and_then(|footing| footing.ground).map(with_tag),
            dropped: stayed.and_then(|footing| footing.dropped).map(with_tag),
            stuck: stayed.is_some() && entity.crushed,
            reports: alone.reports || slot.extra.is_some() || entry.is_solid,
            ..alone
        })
    }

    /// Works out the step of one mover, among the solids as they are known so far.
    #[inline(always)]
    fn solve<T>(&self, number: u32, mover: &Mover, setting: &Setting<T>, trail: &mut Trail) -> Outcome {
        let moved = self.advance(number, mover, setting, trail);
        let outcome = Outcome { moved, motion: moved.pos - moved.start };
        let entity = &setting.world[self.list[number as usize].id];
        if entity.edge == Edge::Wrap { self.wrap(number, mover, outcome, setting, trail) } else { outcome }
    }

    #[inline(always)]
    fn advance<T>(&self, number: u32, mover: &Mover, setting: &Setting<T>, trail: &mut Trail) -> Moved {
        let moved = trail
            .solver
            .advance(mover, &|area, nearby| self.gather(setting.world, setting.assets, Some(number), area, nearby));
        trail.touches.extend_from_slice(trail.solver.touches());
        trail.bends.extend_from_slice(trail.solver.bends());
        moved
    }

    #[inline(never)]
    fn wrap<T>(&self, number: u32, mover: &Mover, first: Outcome, setting: &Setting<T>, trail: &mut Trail) -> Outcome {
        let entity = &setting.world[self.list[number as usize].id];
        let known_bends = trail.bends.len() - trail.solver.bends().len();
        let advance = |rest: &Mover| self.advance(number, rest, setting, trail);
        let Some((leg, jumps)) = setting.rules.wrap(entity, mover, first.moved, setting.assets, advance) else {
            return first;
        };
        trail.bends.truncate(known_bends);
        trail.bends.extend(jumps);
        Outcome { moved: Moved { start: first.moved.start, ..leg }, motion: leg.pos - leg.start }
    }
}

fn with_tag(ground: Ground<Id>) -> Ground<Tag> {
    let tag = ground.id.map_or(Tag::Fence, |id| id.tile().map_or(Tag::Number(id.slot), Tag::Tile));
    Ground { id: Some(tag), normal: ground.normal }
}

impl<T> World<T> {
    /// What an entity that slides, bounces or stops stood on after the last step, and which way that ground faces.
    pub fn ground(&self, id: Id) -> Option<Ground<Id>> {
        self.footing(id)?.ground
    }

    /// The [pushable](Entity::pushable) entity that `id` was pushing in the last step, whether or not that gave way.
    pub fn pushing(&self, id: Id) -> Option<Id> {
        self.footing(id)?.pushes
    }

    fn footing(&self, id: Id) -> Option<&Footing> {
        let place = self.footings.binary_search_by_key(&id, |footing| footing.id).ok()?;
        self.contains(id).then(|| &self.footings[place])
    }

    /// Moves the movers, and says whether any of them has a parent or a child.
    pub(crate) fn move_among_solids(&mut self, work: &mut Workspace, assets: &Assets, pace: Pace) -> bool {
        let movers = &mut work.later.movers;
        let routes = &mut work.later.routes;
        if movers.list.is_empty() {
            self.footings.clear();
            return false;
        }
        let has_family = self.prepare(movers, routes, assets);
        let rules = Rules::new(self, pace);
        let mut trail = movers.trail.take().unwrap_or_default();
        let setting = Setting { world: self, assets, routes, rules };
        movers.find_pushes(&setting, &mut trail.solver);
        movers.settle_leaders(&setting, &mut trail);

        movers.footings.clear();
        let [settled_touches, settled_bends] = [trail.touches.len(), trail.bends.len()];
        for number in 0..movers.list.len() as u32 {
            let Entry { id, leader, .. } = movers.list[number as usize];
            trail.touches.truncate(settled_touches);
            trail.bends.truncate(settled_bends);
            let (moved, touches, bends) = if let Some(leader) = leader {
                movers.leaders.result(leader, &trail)
            } else {
                let setting = Setting { world: self, assets, routes, rules };
                let Some(mover) = movers.mover(number, &setting) else { continue };
                let moved = movers.solve(number, &mover, &setting, &mut trail).moved;
                (moved, &trail.touches[settled_touches..], &trail.bends[settled_bends..])
            };
            movers.touches.extend(touches.iter().map(|touch| (id, *touch)));
            let with_id = |it: Ground<Tag>| Ground { id: it.id.and_then(|tag| self.tagged(tag)), normal: it.normal };
            let [ground, dropped] = [moved.ground, moved.dropped].map(|ground| ground.map(with_id));
            let pushes = movers.pushed_by(number);
            movers.footings.push(Footing { id, pos: moved.pos, fitted: moved.fitted, ground, dropped, pushes });

            let Some(slot) = &mut self.slots[id.index()] else { continue };
            let entity = &mut slot.entity;
            entity.pos = moved.pos;
            entity.velocity = moved.velocity;
            entity.touching = moved.touching;
            entity.crushed = moved.crushed;
            slot.from = moved.start;
            routes.set(id.index(), slot, routes.turn(slot), bends);
            let has_layers = slot.entity.layers != Layers::NONE;
            work.bounds[id.index()] =
                if has_layers { slot.swept(slot.entity.extent(assets), bends) } else { Rect::default() };
        }
        std::mem::swap(&mut self.footings, &mut movers.footings);
        movers.trail = Some(trail);
        has_family
    }

    /// Joins each mover to its footing, its solid and its family. Says whether any has a family.
    fn prepare(&mut self, movers: &mut Movers, routes: &Routes, assets: &Assets) -> bool {
        movers.list_solids(self, routes, assets);
        movers.solids.prepare(movers.list.len());
        movers.leaders.clear();
        movers.pushes.clear();
        let mut has_family = false;
        let mut footing = 0;
        for number in 0..movers.list.len() as u32 {
            let entry = &mut movers.list[number as usize];
            let id = entry.id;
            let is_solid = entry.is_solid;
            while self.footings.get(footing).is_some_and(|it| it.id < id) {
                footing += 1;
            }
            entry.footing = self.footings.get(footing).filter(|it| it.id == id).map(|_| footing as u32);
            let Some(slot) = &self.slots[id.index()] else { continue };
            let family = slot.extra.as_ref().map(|extra| &extra.family);
            let has_children = family.is_some_and(|family| !family.children.is_empty());
            has_family |= has_children || family.is_some_and(|family| family.link.is_some());
            if is_solid || has_children {
                self.add_leader(movers, number);
            }
        }
        has_family
    }
}
