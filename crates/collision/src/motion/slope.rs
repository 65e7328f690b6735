//! What a slider does on a slant. Under gravity it walks up and down the gentle ones at its full speed across, and
//! otherwise it slides along them.

use metagine_core::{Rect, Vec2, vec2};

use super::{
    SKIN, Tag, Trip,
    probe::Stop,
    slide::{Short, Sliding},
};

/// A walk follows the ground in strides of at most this many pixels, up to `MOST_STRIDES` of them.
const STRIDE: f32 = 4.0;
const MOST_STRIDES: f32 = 1024.0;
/// Shapes that are drawn by hand do not quite meet. A walker steps over a lip of this height.
const LIP: f32 = 1.0;
/// The most changes of slope in one stride.
const MOST_TURNS: usize = 6;

impl Trip<'_> {
    /// Whether anything that is not a box lies along a move across.
    #[inline(always)]
    pub(super) fn is_among_slopes(&mut self, rect: Rect, wanted: f32) -> bool {
        let path = rect.union(rect.moved(Vec2::X * wanted)).grown(LIP);
        self.gather(path);
        let nearby = &self.solver.nearby;
        !nearby.hulls.is_empty() && nearby.list.iter().any(|near| near.hull.is_some() && near.bounds.overlaps(path))
    }

    /// Goes across, climbing the ground that rises and keeping to the ground that falls away.
    #[inline(never)]
    pub(super) fn walk(&mut self, sliding: &mut Sliding, wanted: f32) -> Option<Short> {
        let mover = self.mover;
        let strides = (wanted.abs() / STRIDE).ceil().clamp(1.0, MOST_STRIDES);
        let stride = wanted / strides;
        for taken in 1..=strides as u32 {
            let level = sliding.motion.y;
            let stood = self.ground_within(sliding.rect(), 2.0 * SKIN).is_some();
            let short = self.climb(sliding, stride);
            let rise = (sliding.motion.y - level).abs();
            if !mover.is_rising() && (stood || rise > 0.0) {
                let reach = rise + stride.abs() * mover.steepest_rise() + LIP;
                if let Some(ground) = self.ground_within(sliding.rect(), reach) {
                    sliding.motion.y += ground.distance * mover.down;
                    self.bend(sliding.time(taken as f32 / strides), sliding.motion);
                }
            }
            if let Some(short) = short {
                return Some(Short { rest: short.rest + stride * (strides - taken as f32), ..short });
            }
        }
        None
    }

    fn climb(&mut self, sliding: &mut Sliding, stride: f32) -> Option<Short> {
        let mut short = self.shift(sliding, 0, stride)?;
        for _ in 0..MOST_TURNS {
            let normal = short.stop.normal;
            let mut rest = short.rest;
            if self.mover.is_ground(normal) {
                // A hair more than the slope, so that rounding never sinks it in.
                let along = vec2(rest, -rest * normal.x / normal.y - self.mover.down / 256.0);
                let stop = self.cast(sliding.rect(), along, |_| false);
                let share = stop.map_or(1.0, |stop| stop.distance);
                sliding.motion += along * share;
                rest *= 1.0 - share;
                short = Short { stop: stop?, rest };
            }
            if !self.mover.is_ground(short.stop.normal) {
                let Some(after) = self.step_up(sliding, rest, LIP) else { break };
                short = self.shift(sliding, 0, after)?;
            }
        }
        Some(short)
    }

    /// Whether a tile that has stopped a walker at `rect` is barely higher than its feet.
    #[inline(always)]
    pub(super) fn is_lip(&self, rect: Rect, stop: &Stop) -> bool {
        let mover = self.mover;
        let tile = stop.near.bounds;
        let height = if mover.down > 0.0 { rect.max.y - tile.min.y } else { tile.max.y - rect.min.y };
        mover.down != 0.0 && mover.stood_on.is_some() && height <= LIP && matches!(stop.near.tag, Tag::Tile(_))
    }

    /// Gets on to ground that is up to `height` higher, if there is such just ahead. Returns what is left of `rest`.
    pub(super) fn step_up(&mut self, sliding: &mut Sliding, rest: f32, height: f32) -> Option<f32> {
        let foothold = (4.0 * SKIN).copysign(rest);
        let mut trial = *sliding;
        self.shift(&mut trial, 1, -self.mover.down * height);
        let raised = (trial.motion.y - sliding.motion.y).abs();
        if self.shift(&mut trial, 0, foothold).is_some() {
            return None;
        }
        match self.room(trial.rect(), 1, self.mover.down * raised) {
            Some(ground) if self.mover.is_ground(ground.normal) => trial.motion.y += ground.distance * self.mover.down,
            _ => return None,
        }
        *sliding = trial;
        Some((rest.abs() - foothold.abs()).max(0.0).copysign(rest))
    }

    /// The ground, if it is the first thing within `reach` beneath `rect`.
    pub(super) fn ground_within(&mut self, rect: Rect, reach: f32) -> Option<Stop> {
        self.room(rect, 1, self.mover.down * reach).filter(|stop| self.mover.is_ground(stop.normal))
    }

    /// Makes the rest of a move along the slant that stopped it. It is short only if that is stopped in turn.
    #[inline(never)]
    pub(super) fn deflect(&mut self, sliding: &mut Sliding, axis: usize, wanted: f32, short: Short) -> Option<Short> {
        let rest = Vec2::AXES[axis] * short.rest;
        let normal = short.stop.normal;
        if short.rest == 0.0 {
            return None;
        }
        let along = rest - normal * rest.dot(normal);
        let stop = self.cast(sliding.rect(), along, |_| false);
        let share = stop.map_or(1.0, |stop| stop.distance);
        sliding.slant = Some(normal);
        sliding.swerve += along * share - rest;
        sliding.swerve_share = sliding.swerve_share.min(1.0 - short.rest / wanted).max(0.0);
        self.note(&short.stop, sliding.rect(), sliding.time(sliding.swerve_share), true);
        sliding.motion += along * share;
        let stop = stop?;
        Some(Short {
            stop: if stop.normal.dot(rest) < 0.0 { stop } else { short.stop },
            rest: short.rest * (1.0 - share),
        })
    }
}
