//! Putting a mover where it has room: after its box has changed, or when it finds itself inside something.

use arrayvec::ArrayVec;
use metagine_core::{Rect, Vec2};
use smallvec::SmallVec;

use super::{Force, Moved, SKIN, Tag, Trip, nearby::Near, probe::Stop};
use crate::Solidity;

/// Something that is put inside a solid is moved out by up to its own size, or this if it is smaller.
const LEAST_REACH: f32 = 16.0;
/// What has been crushed stays so, and does not pop out at the side a tick later.
const STUCK_REACH: f32 = 1.0;
/// The most places that are tried for a way out.
const MOST_TRIES: usize = 64;

impl Trip<'_> {
    #[inline]
    pub(super) fn fit(&mut self, moved: &mut Moved) {
        let mover = self.mover;
        if mover.fitted != mover.extent && self.reshape(moved) {
            return;
        }
        let rect = mover.extent.moved(moved.pos);
        if self.overlaps_any(rect) {
            self.note_intruder(rect);
            let reach = if mover.stuck { Vec2::splat(STUCK_REACH) } else { rect.size().max(Vec2::splat(LEAST_REACH)) };
            match self.way_out(rect, reach, mover.floor().as_slice()) {
                Some(out) => moved.pos += out,
                None => moved.crushed = true,
            }
        }
    }

    /// Whether `rect` is inside any obstacle, one-way or not.
    #[inline(always)]
    fn overlaps_any(&mut self, rect: Rect) -> bool {
        self.gather(rect);
        self.solver.nearby.list.iter().any(|near| self.is_in(near, rect))
    }

    /// What a mover starts inside has touched it, as when a shot is fired from against a wall.
    fn note_intruder(&mut self, rect: Rect) {
        let mut solids = self.solver.nearby.list.iter().filter(|near| near.solidity == Solidity::Solid);
        if let Some(&near) = solids.find(|near| self.is_in(near, rect)) {
            let normal = self.gap(&near, rect.moved(near.motion * self.lag)).push(Vec2::ZERO).normal;
            self.note(&Stop::at_once(near, normal), rect, 0.0, false);
        }
    }

    /// Ends the obstacles' motion, and returns the way out of any that have turned or swerved into `rect`.
    pub(super) fn leave_turned(&mut self, rect: Rect, moved: &mut Moved) -> Vec2 {
        self.lag = 0.0;
        if moved.crushed || !self.overlaps_any(rect) {
            return Vec2::ZERO;
        }
        // What yields has only followed it into the room that it is about to leave, or will be told to go back.
        let yielding = self.solver.nearby.list.iter().filter(|near| near.force == Force::Yields);
        let followers: SmallVec<Tag, 4> = yielding.filter(|near| self.is_in(near, rect)).map(|near| near.tag).collect();
        self.overruled.extend(followers);
        let out = self.way_out(rect, rect.size().max(Vec2::splat(LEAST_REACH)), self.mover.floor().as_slice());
        moved.crushed = out.is_none();
        out.unwrap_or_default()
    }

    /// Changes from the box that last fitted to the new one, as a flip or another animation does. What the two sizes
    /// share is slid from the old middle to the new, and then grown, so that it stays on its side of every wall. It does
    /// nothing, and says so, when the old box is inside a tile.
    #[inline(never)]
    fn reshape(&mut self, moved: &mut Moved) -> bool {
        let mover = self.mover;
        let old = mover.fitted.moved(moved.pos);
        let new = mover.extent.moved(moved.pos);
        // Of any other convex shape, only the middle of its box is sure to be part of it.
        let size = if self.hull.is_none() { old.size().min(new.size()) } else { Vec2::splat(SKIN) };
        let core = Rect::centered(old.center(), size);
        let offset = new.center() - core.center();
        let hull = self.hull.take();
        let slid = self.slide_core(core, offset);
        self.hull = hull;
        let Some(slid) = slid else { return false };
        let held_back = slid - offset;
        let core = core.moved(slid);
        let rect = new.moved(held_back);
        self.gather(rect);
        // A one-way floor holds what was above it.
        let growth = (rect.size() - core.size()).max_element() * (1.0 + mover.steepest_rise()) + SKIN;
        let beneath =
            self.solver.nearby.list.iter().filter(|near| self.approach(near, core, Vec2::Y, growth).is_some());
        let floors: SmallVec<Tag, 8> =
            beneath.map(|near| near.tag).filter(|_| self.hull.is_none()).chain(mover.floor()).collect();
        let Some(out) = self.way_out(rect, rect.size() / 2.0, &floors) else {
            if self.hull.is_none() {
                moved.fitted = Rect::centered(mover.fitted.center(), size);
            } else {
                moved.pos += held_back;
            }
            moved.crushed = true;
            return true;
        };
        moved.pos += held_back + out;

        // Feet that are drawn up stay on the ground, or a game would flicker between standing and falling.
        if mover.stood_on.is_some() && mover.down != 0.0 && !mover.is_rising() && self.hull.is_none() {
            let change = (new.min - old.min).abs().max((new.max - old.max).abs());
            let reach = change.y + change.x * mover.steepest_rise() + SKIN;
            if let Some(ground) = self.ground_within(mover.extent.moved(moved.pos), reach) {
                moved.pos.y += ground.distance * mover.down;
            }
        }
        true
    }

    /// How far `core` gets towards `offset`, unless it has been put inside a tile.
    fn slide_core(&mut self, core: Rect, offset: Vec2) -> Option<Vec2> {
        self.gather(core);
        let is_walled_in = |near: &Near| {
            matches!(near.tag, Tag::Tile(_)) && near.solidity == Solidity::Solid && self.is_in(near, core)
        };
        if !(core.size() + offset).is_finite() || self.solver.nearby.list.iter().any(is_walled_in) {
            return None;
        }
        let mut slid = Vec2::ZERO;
        for axis in (0..2).filter(|&axis| offset[axis] != 0.0) {
            let stop = self.room(core.moved(slid), axis, offset[axis]);
            slid[axis] = stop.map_or(offset[axis], |stop| stop.distance * offset[axis].signum());
        }
        Some(slid)
    }

    /// The shortest move, within `reach` on each axis, after which `rect` is in no solid and in none of the one-way
    /// `floors`. It goes through nothing that `rect` is not in already.
    #[inline(never)]
    pub(super) fn way_out(&mut self, rect: Rect, reach: Vec2, floors: &[Tag]) -> Option<Vec2> {
        self.gather(Rect { min: rect.min - reach, max: rect.max + reach });
        let holds = |near: &&Near| {
            let is_firm = near.solidity == Solidity::Solid || (floors.contains(&near.tag) && self.is_in(near, rect));
            is_firm && !self.overruled.contains(&near.tag)
        };
        // Under gravity a step up is cheap, so that what grows on a slope does not creep down it.
        let weights = Vec2::new(1.0, if self.mover.down == 0.0 { 1.0 } else { 0.5 });
        let cost = |shift: Vec2| (shift * weights).length_squared();
        let mut places = ArrayVec::<Vec2, MOST_TRIES>::new();
        places.push(Vec2::ZERO);
        for tried in 0..MOST_TRIES {
            let cheapest = (tried..places.len()).min_by(|&a, &b| cost(places[a]).total_cmp(&cost(places[b])))?;
            places.swap(tried, cheapest);
            let shift = places[tried];
            let mut firm = self.solver.nearby.list.iter().filter(holds);
            let Some(near) = firm.clone().find(|near| self.is_in(near, rect.moved(shift))) else {
                let (direction, length) = shift.normalize_and_length();
                let is_crossed = |near: &Near| {
                    let stop = self.approach(near, rect, direction, length);
                    stop.is_some_and(|stop| stop.distance < length - 2.0 * SKIN) && !self.is_in(near, rect)
                };
                if length == 0.0 || !firm.any(is_crossed) {
                    return Some(shift);
                }
                continue;
            };
            for next in self.exits(near, rect.moved(shift)).into_iter().map(|exit| shift + exit) {
                let is_new = !places.iter().any(|place| place.abs_diff_eq(next, 1e-3));
                if is_new && next.abs().cmple(reach + SKIN).all() && !places.is_full() {
                    places.push(next);
                }
            }
        }
        None
    }

    /// The moves that take `rect` just out of `near`.
    fn exits(&self, near: &Near, rect: Rect) -> ArrayVec<Vec2, 5> {
        let rect = rect.moved(near.motion * self.lag);
        let back = near.bounds.min - rect.max;
        let forth = near.bounds.max - rect.min;
        let mut exits: ArrayVec<_, 5> =
            [back.with_x(0.0), back.with_y(0.0), forth.with_y(0.0), forth.with_x(0.0)].into_iter().collect();
        if !self.are_boxes(near) {
            let gap = self.gap(near, rect);
            for exit in &mut exits {
                let (direction, far) = exit.normalize_and_length();
                *exit = direction * gap.exit(direction, far + 1.0);
            }
            let push = gap.push(Vec2::ZERO);
            if self.mover.down == 0.0 || !self.mover.is_ground(push.normal) {
                exits.push(push.normal * push.depth);
            }
        }
        if near.solidity == Solidity::OneWay {
            exits.truncate(1);
        }
        exits
    }
}
