//! Being carried by the ground.

use metagine_core::{Rect, Vec2, math::snap};

use super::{Force, Moved, Response, SKIN, Trip, nearby::Near};
use crate::Solidity;

/// An offset that is within this of a whole number of pixels is that number, but for rounding.
const WHOLE: f32 = 1.0 / 128.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ride {
    /// How far the ground takes the mover.
    pub(super) carry: Vec2,
    /// Where the origin of that ground ends.
    origin: Vec2,
}

impl Trip<'_> {
    /// How the moving ground that the mover stands on carries it, if there is any. There is no ground without gravity.
    #[inline]
    pub(super) fn ride(&mut self, moved: &Moved) -> Option<Ride> {
        let mover = self.mover;
        if mover.down == 0.0 {
            return None;
        }
        let rect = moved.fitted.moved(moved.pos);
        self.gather(rect.grown(2.0 * SKIN));
        if !self.solver.nearby.is_stirring() {
            return None;
        }
        let ground = |near: &Near, shift: f32| {
            let stop = self.approach(near, rect.moved(Vec2::X * shift), Vec2::Y * mover.down, 2.0 * SKIN);
            stop.map(|stop| stop.normal).filter(|&normal| mover.is_ground(normal))
        };
        let supports = |near: &Near, shift: f32| ground(near, shift).is_some();
        let mut carrier: Option<&Near> = None;
        let mut carry = Vec2::ZERO;
        for near in self.solver.nearby.list.iter().filter(|near| near.motion != Vec2::ZERO && supports(near, 0.0)) {
            // Standing on two platforms does not carry it twice as far.
            let further = near.motion.abs().cmpgt(carry.abs());
            carry = Vec2::select(further, near.motion, carry);
            if further.x || carrier.is_none() {
                carrier = Some(near);
            }
        }
        let carrier = carrier?;
        if matches!(mover.response, Response::Bounce(_)) {
            // Ground that rises under a ball strikes it, as a flipper does.
            return Some(Ride { carry: carry.reject_from_normalized(ground(carrier, 0.0)?), origin: carrier.origin });
        } else if mover.is_rising() {
            let lift = (carry.y * mover.down).min(0.0) * mover.down;
            return Some(Ride { carry: Vec2::Y * lift, origin: carrier.origin });
        }
        if carrier.force != Force::Drives && carry.y * mover.down > 0.0 {
            // It may have been falling beside this one, and have the speed already.
            let fallen = (mover.motion.y.abs() - 2.0 * mover.acceleration.y.abs() * mover.pace).max(0.0);
            carry.y -= fallen.min(carry.y.abs()) * mover.down;
        }

        // Two things that move alike are drawn a pixel back and forth from each other, unless they are a whole number of
        // pixels apart. So one that stands still is moved, within the pixel that it is drawn on, to where they are.
        if mover.motion.x == 0.0 && mover.push.x == 0.0 && !carrier.turns && carry.x != carry.x.round() {
            let before = carrier.origin - carrier.motion;
            let offset = moved.pos.x - before.x;
            let is_whole = (offset - offset.round()).abs() <= WHOLE;
            let shift = if is_whole { offset.round() } else { (snap(moved.pos) - snap(before)).x } - offset;
            if is_whole || supports(carrier, shift) {
                carry.x += shift;
            }
        }
        Some(Ride { carry, origin: carrier.origin })
    }

    /// How much too far the mover has been `carried` across to `rect`, into where something that does not push ends.
    pub(super) fn overshoot(&mut self, rect: Rect, carried: f32) -> f32 {
        self.lag = 0.0;
        self.gather(rect);
        let met = self.solver.nearby.list.iter().filter(|near| near.force == Force::Yields && self.is_in(near, rect));
        let depths =
            met.filter(|near| near.solidity == Solidity::Solid).map(|near| self.gap(near, rect).push(Vec2::ZERO));
        let ahead =
            depths.filter(|push| push.normal.x * carried.signum() < -0.5).map(|push| push.depth / push.normal.x.abs());
        ahead.fold(0.0, f32::max).min(carried.abs()).copysign(carried)
    }
}

impl Ride {
    /// `pos`, but rounded to the same side as the ground is, when both are half-way between two pixels.
    pub(super) fn steadied(&self, pos: Vec2) -> Vec2 {
        let offset = (pos - self.origin).round();
        let pixel = snap(self.origin) + offset;
        let last = Vec2::from_array((pixel + 0.5).to_array().map(f32::next_down));
        let is_whole = (pos - self.origin - offset).abs().cmple(Vec2::splat(WHOLE));
        Vec2::select(is_whole, pos.max(pixel - 0.5).min(last), pos)
    }
}
