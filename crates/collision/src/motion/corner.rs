//! Corner correction: a slider that catches on a corner by a few pixels steps aside and goes on.

use metagine_core::{Rect, Vec2};
use smallvec::SmallVec;

use super::{
    SKIN, Trip,
    slide::{Short, Sliding},
};

impl Trip<'_> {
    /// Takes the slider round what made a move fall short, if it can. It has just `made` that much of its `step`.
    #[inline(never)]
    pub(super) fn round_corners(
        &mut self,
        sliding: &mut Sliding,
        made: Vec2,
        step: Vec2,
        shorts: &mut [Option<Short>; 2],
    ) {
        let down = self.mover.down;
        for axis in 0..2 {
            let side = 1 - axis;
            let Some(short) = shorts[axis].filter(|short| short.rest != 0.0) else { continue };
            if down != 0.0 && axis == 0 {
                // A low step is climbed, and a ledge that a jump just missed is caught.
                if let Some(rest) = self.step_up(sliding, short.rest, self.mover.nudge) {
                    shorts[0] = self.go(sliding, 0, rest);
                    shorts[1] = self.go(sliding, 1, 0.0_f32.copysign(step.y));
                }
                continue;
            }
            if step[axis] * down > 0.0 {
                // Nobody wants to slip off the ledge that they land on.
                continue;
            }
            let Some(aside) = self.opening(sliding.rect(), axis, step, made[side]) else { continue };
            // Seen from above, it edges over no faster than it walks. A jump has no time for that.
            let is_behind = aside * made[side] < 0.0;
            let allowed =
                if down != 0.0 || is_behind { aside.abs() } else { (short.rest.abs() - made[side].abs()).max(0.0) };
            sliding.motion[side] += aside.clamp(-allowed, allowed);
            shorts[axis] = if aside.abs() <= allowed { self.go(sliding, axis, short.rest) } else { None };
            shorts[side] = None;
            return;
        }
    }

    /// The least move to one side after which `rect` can go on along `axis`. That is never against the way that it is
    /// going, except to an opening that it has just `passed`.
    fn opening(&mut self, rect: Rect, axis: usize, step: Vec2, passed: f32) -> Option<f32> {
        let side = 1 - axis;
        let nudge = self.mover.nudge;
        let onwards = (4.0 * SKIN).copysign(step[axis]);
        let behind = (passed.abs() - SKIN).max(0.0);
        let allowed = if step[side] == 0.0 {
            -nudge..=nudge
        } else if step[side] > 0.0 {
            -behind..=nudge
        } else {
            -nudge..=behind
        };
        self.gather(rect.grown(nudge.max(behind) + 1.0));
        let edges = self
            .solver
            .nearby
            .list
            .iter()
            .flat_map(|near| [near.bounds.min[side] - rect.max[side], near.bounds.max[side] - rect.min[side]]);
        let mut moves: SmallVec<f32, 16> = edges.chain([0.0]).filter(|aside| allowed.contains(aside)).collect();
        moves.sort_unstable_by(|a, b| a.abs().total_cmp(&b.abs()).then(a.total_cmp(b)));
        moves.dedup();
        moves.into_iter().find(|&aside| {
            let gets_there = self.room(rect, side, aside).is_none_or(|stop| stop.distance >= aside.abs() - SKIN);
            gets_there && self.room(rect.moved(Vec2::AXES[side] * aside), axis, onwards).is_none()
        })
    }
}
