//! Move-and-slide: a box that goes as far as it can along each axis.

use metagine_core::{Rect, Vec2};

use super::{Force, Ground, Moved, Mover, Obstacle, SKIN, Sides, Solver, Tag, Trip, probe::Stop};

/// A long slanting move is made in parts, so that it follows its line and not the two sides of a triangle.
const MOST_PARTS: f32 = 256.0;
/// The most times that a slider bounces between the sides of its fence in one part.
const MOST_BOUNCES: usize = 64;

/// What came of a [`slide`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slide {
    /// How far the box moved.
    pub motion: Vec2,
    /// Where it was stopped.
    pub blocked: Sides,
}

/// Moves `rect` by `motion`, sliding along what is in its way. `obstacles` gives those that touch an area, as
/// [`Piece`](crate::Piece)s or as pairs of a rectangle and its [`Solidity`](crate::Solidity).
///
/// It passes through nothing at any speed, and is first moved out of what it is inside. A box or a motion that is not
/// finite does not move. There is no gravity here: a [`Solver`] has that, and walks on slopes.
///
/// ```
/// # use metagine_collision::{Rect, Tiles, slide, vec2};
/// let tiles = Tiles::from_rows(16.0, &["....", "####"]);
/// let fall = slide(Rect::new(0.0, 0.0, 8.0, 8.0), vec2(3.0, 500.0), |area| tiles.pieces(area));
/// assert!(fall.motion.abs_diff_eq(vec2(3.0, 8.0), 1e-3) && fall.blocked.below);
/// ```
pub fn slide<'a, I: IntoIterator<Item: Into<Obstacle<'a>>>>(
    rect: Rect,
    motion: Vec2,
    obstacles: impl Fn(Rect) -> I,
) -> Slide {
    let moved = Solver::default().advance(&Mover::new(rect, motion), &|area, nearby| nearby.extend(obstacles(area)));
    Slide { motion: moved.pos, blocked: moved.touching }
}

/// A slide that is under way.
#[derive(Clone, Copy)]
pub(super) struct Sliding {
    start: Rect,
    /// How far it has come.
    pub(super) motion: Vec2,
    /// On each axis, the motion of another mover that has stopped it.
    followed: Vec2,
    /// The normal of a slant that it has slid along.
    pub(super) slant: Option<Vec2>,
    /// How far slants have turned it aside in the present part, and the share of the part at which they began to.
    pub(super) swerve: Vec2,
    pub(super) swerve_share: f32,
    /// The times at which the present part begins and ends.
    pub(super) times: [f32; 2],
}

impl Sliding {
    #[inline(always)]
    pub(super) fn rect(&self) -> Rect {
        self.start.moved(self.motion)
    }

    pub(super) fn time(&self, share: f32) -> f32 {
        self.times[0] + (self.times[1] - self.times[0]) * share
    }
}

/// A move along one axis that fell short.
#[derive(Clone, Copy)]
pub(super) struct Short {
    pub(super) stop: Stop,
    /// What is left of it.
    pub(super) rest: f32,
}

impl Trip<'_> {
    /// Slides `start`, which has been moved by `shove` already, by `motion`. Returns how far it got.
    #[inline]
    pub(super) fn slide(&mut self, start: Rect, shove: Vec2, mut motion: Vec2, moved: &mut Moved) -> Vec2 {
        let parts = (motion.abs() * 2.0 / start.size().max(Vec2::ONE)).min_element();
        let parts = if parts > 1.0 { parts.ceil().min(MOST_PARTS) } else { 1.0 };
        if motion.y == 0.0 {
            // One at rest looks for the ground.
            motion.y = 0.0_f32.copysign(self.mover.down);
        }
        let mut sliding = Sliding {
            start,
            motion: Vec2::ZERO,
            followed: Vec2::ZERO,
            slant: None,
            swerve: Vec2::ZERO,
            swerve_share: 1.0,
            times: [0.0; 2],
        };
        let mut step = motion / parts;
        for part in 1..=parts as u32 {
            sliding.times = [sliding.times[1], part as f32 / parts];
            self.slide_part(&mut sliding, &mut step, moved);
        }
        let is_straight = |time: f32, pos: Vec2| pos.abs_diff_eq(sliding.motion * time, SKIN);
        if self.solver.bends.iter().all(|bend| is_straight(bend.time, bend.pos)) {
            self.solver.bends.clear();
        }

        if self.mover.down != 0.0 {
            // What it lands on will carry it from now on.
            sliding.followed.y = 0.0;
        }
        let Sides { left, right, above, below } = moved.touching;
        for (axis, is_stopped) in [left || right, above || below].into_iter().enumerate() {
            if is_stopped {
                moved.velocity[axis] = self.speed_behind(sliding.followed[axis], shove[axis], moved.velocity[axis]);
            }
        }
        if let Some(normal) = sliding.slant {
            moved.velocity -= normal * moved.velocity.dot(normal).min(0.0);
        }
        sliding.motion
    }

    /// What is left of `speed` on an axis that was stopped. Behind another mover that has `led` the way, such as a
    /// crate that it pushes, it keeps up. Starting again from rest would make it stutter.
    #[inline]
    fn speed_behind(&self, led: f32, shove: f32, speed: f32) -> f32 {
        if led == 0.0 {
            return 0.0;
        }
        let lead = (led - shove) * speed.signum() / self.mover.pace;
        if lead > 0.0 { lead.min(speed.abs()).copysign(speed) } else { 0.0 }
    }

    #[inline(always)]
    fn slide_part(&mut self, sliding: &mut Sliding, step: &mut Vec2, moved: &mut Moved) {
        let before = sliding.motion;
        // One that does not move across is not stopped there, but is still taken out of what rounding has put it in.
        let across = if step.x == 0.0 { self.shift(sliding, 0, 0.0).and(None) } else { self.go(sliding, 0, step.x) };
        let down = self.go(sliding, 1, step.y);
        if sliding.swerve_share < 1.0 {
            let straight = sliding.motion - sliding.swerve - before;
            self.bend(sliding.time(sliding.swerve_share), before + straight * sliding.swerve_share);
            sliding.swerve = Vec2::ZERO;
            sliding.swerve_share = 1.0;
        }
        moved.touching = Sides::default();
        moved.ground = None;
        if across.is_some() || down.is_some() {
            self.end_short(sliding, before, [across, down], step, moved);
        }
        self.bend(sliding.times[1], sliding.motion);
    }

    /// Deals with what stopped a part that began at `before`.
    fn end_short(
        &mut self,
        sliding: &mut Sliding,
        before: Vec2,
        mut shorts: [Option<Short>; 2],
        step: &mut Vec2,
        moved: &mut Moved,
    ) {
        if self.mover.nudge > 0.0 {
            self.round_corners(sliding, sliding.motion - before, *step, &mut shorts);
        }
        let stopped = sliding.motion;
        let mut shares = Vec2::ONE;
        for (axis, short) in shorts.into_iter().enumerate() {
            let Some(short) = short else { continue };
            let has_moved = (step[axis] - short.rest).abs() > SKIN;
            shares[axis] = if has_moved { 1.0 - short.rest / step[axis] } else { 0.0 };
            if short.stop.near.tag == Tag::Fence && self.mover.fence.is_some_and(|fence| fence.bounces) {
                self.bounce(sliding, axis, short.rest, step, moved);
                continue;
            }
            sliding.followed[axis] =
                if short.stop.near.force == Force::Drives { 0.0 } else { short.stop.near.motion[axis] };
            *moved.touching.facing(axis, step[axis].is_sign_positive()) = true;
            if axis == 1 && self.mover.is_ground(short.stop.normal * Vec2::Y / short.stop.normal.y.abs()) {
                moved.ground = Some(Ground { id: Some(short.stop.near.tag), normal: short.stop.normal });
            }
        }
        if !self.mover.reports {
            return;
        }

        // Both axes move at once, each until it is stopped.
        let place = |share: f32| {
            let on_the_way = before + (stopped - before) * (share / shares);
            let afterwards = stopped + (sliding.motion - stopped) * ((share - shares) / (1.0 - shares));
            Vec2::select(shares.cmpgt(Vec2::splat(share)), on_the_way, afterwards)
        };
        for axis in if shares.x <= shares.y { [0, 1] } else { [1, 0] } {
            let Some(short) = shorts[axis].filter(|_| step[axis] != 0.0 || self.mover.down != 0.0) else { continue };
            let time = sliding.time(shares[axis]);
            if shares[axis] < 1.0 {
                self.bend(time, place(shares[axis]));
            }
            let mut touching = stopped;
            if axis == 0 && !short.stop.is_slanted() {
                touching.y = before.y;
            }
            self.note(&short.stop, sliding.start.moved(touching), time, sliding.times[1] == 1.0);
        }
    }

    /// Turns back at the fence with the `rest` of a move.
    fn bounce(&mut self, sliding: &mut Sliding, axis: usize, mut rest: f32, step: &mut Vec2, moved: &mut Moved) {
        for _ in 0..MOST_BOUNCES {
            step[axis] = -step[axis];
            moved.velocity[axis] = -moved.velocity[axis];
            match self.go(sliding, axis, -rest) {
                Some(short) if short.stop.near.tag == Tag::Fence && short.rest.abs() < rest.abs() => rest = short.rest,
                _ => return,
            }
        }
    }

    /// Makes a move along one axis, which slopes may turn aside.
    #[inline(always)]
    pub(super) fn go(&mut self, sliding: &mut Sliding, axis: usize, wanted: f32) -> Option<Short> {
        if axis == 0 && self.mover.down != 0.0 && self.is_among_slopes(sliding.rect(), wanted) {
            return self.walk(sliding, wanted);
        }
        let short = self.shift(sliding, axis, wanted)?;
        if axis == 0 && self.is_lip(sliding.rect(), &short.stop) {
            return self.walk(sliding, short.rest);
        }
        let is_held = self.mover.down != 0.0 && (axis == 0 || self.mover.is_ground(short.stop.normal));
        if is_held || !short.stop.is_slanted() { Some(short) } else { self.deflect(sliding, axis, wanted, short) }
    }

    /// Goes straight along one axis.
    #[inline(always)]
    pub(super) fn shift(&mut self, sliding: &mut Sliding, axis: usize, wanted: f32) -> Option<Short> {
        let Some(stop) = self.room(sliding.rect(), axis, wanted) else {
            sliding.motion[axis] += wanted;
            return None;
        };
        let made = stop.distance * wanted.signum();
        sliding.motion[axis] += made;
        Some(Short { stop, rest: wanted - made })
    }
}
