//! The paths of the few entities that turned during a step, or did not go straight.

use std::ops::Range;

use metagine_collision::{Bend, Body};
use metagine_content::Assets;
use metagine_core::{Rect, Vec2};

use crate::{entity::at_most, slot::Slot};

/// A turn that moves no part of a shape further than this, in pixels, is not worth sweeping.
pub(crate) const SLIGHT_TURN: f32 = 1.0;

#[derive(Clone, Debug)]
struct Route {
    index: u32,
    turn: f32,
    is_turn_swept: bool,
    bends: Range<usize>,
}

/// Each slot knows its own, until the step is over.
#[derive(Debug, Default)]
pub(crate) struct Routes {
    list: Vec<Route>,
    bends: Vec<Bend>,
}

impl Routes {
    /// Gives the slot at `index` a route, in place of any that it has.
    pub(crate) fn set<T>(&mut self, index: usize, slot: &mut Slot<T>, turn: f32, bends: &[Bend]) {
        slot.route = 0;
        if turn != 0.0 || !bends.is_empty() {
            let first = self.bends.len();
            self.bends.extend_from_slice(bends);
            let turn = if turn.is_finite() { turn } else { 0.0 };
            self.list.push(Route { index: index as u32, turn, is_turn_swept: false, bends: first..self.bends.len() });
            slot.route = self.list.len() as u32;
        }
    }

    pub(crate) fn turn<T>(&self, slot: &Slot<T>) -> f32 {
        self.of(slot).map_or(0.0, |route| route.turn)
    }

    pub(crate) fn is_turn_swept<T>(&self, slot: &Slot<T>) -> bool {
        self.of(slot).is_some_and(|route| route.is_turn_swept)
    }

    pub(crate) fn bends<T>(&self, slot: &Slot<T>) -> &[Bend] {
        self.of(slot).map_or(&[], |route| &self.bends[route.bends.clone()])
    }

    /// How far it has moved in this step, without its jumps.
    pub(crate) fn motion<T>(&self, slot: &Slot<T>) -> Vec2 {
        let jumps = self.bends(slot).array_windows().filter(|[a, b]| a.time == b.time);
        jumps.fold(slot.entity.pos - slot.from, |motion, [a, b]| motion - (b.pos - a.pos))
    }

    /// The entity with its path.
    #[inline(always)]
    pub(crate) fn body<'a, T>(&'a self, slot: &'a Slot<T>, assets: &'a Assets) -> Option<Body<'a>> {
        let mut body = Body { from: slot.from, ..slot.entity.body(assets)? };
        if let Some(route) = self.of(slot) {
            std::hint::cold_path();
            body.bends = &self.bends[route.bends.clone()];
            body.turn = if route.is_turn_swept { route.turn } else { 0.0 };
        }
        Some(body)
    }

    /// Decides which turns are swept, and widens the boxes around those paths.
    pub(crate) fn sweep_turns<T>(&mut self, slots: &[Option<Slot<T>>], bounds: &mut [Rect], assets: &Assets) {
        for place in 0..self.list.len() {
            let Route { index, turn, .. } = self.list[place];
            if turn == 0.0 {
                continue;
            }
            let slot = slots[index as usize].as_ref().filter(|slot| slot.route as usize == place + 1);
            let Some(slot) = slot else { continue };
            let bounds = &mut bounds[index as usize];
            let pos = slot.entity.pos;
            let is_far =
                |path: Rect| turn.abs() * (path.min - pos).abs().max((path.max - pos).abs()).length() > SLIGHT_TURN;
            if !bounds.is_empty()
                && is_far(at_most(*bounds))
                && let Some(body) = self.body(slot, assets).map(|body| Body { turn, ..body })
                && body.rim_travel() > SLIGHT_TURN
                && is_far(slot.swept(slot.entity.extent(assets), body.bends))
            {
                *bounds = body.swept_bounds();
                self.list[place].is_turn_swept = true;
            }
        }
    }

    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.bends.clear();
        // The busiest tick may come late in a game, whose ticks should not allocate by then.
        self.list.reserve(64);
        self.bends.reserve(64);
    }

    #[inline(always)]
    fn of<T>(&self, slot: &Slot<T>) -> Option<&Route> {
        self.list.get((slot.route as usize).checked_sub(1)?)
    }
}
