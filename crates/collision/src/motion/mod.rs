//! Moving one body among solids for a tick.
//!
//! A [`Solver`] takes a [`Mover`] through these stages:
//!
//! 1. [`fit`] puts it where its shape has room, since that may have changed or been placed inside something.
//! 2. [`ride`] finds what it stands on, and how far that carries it.
//! 3. [`glide`] follows it through the tick while the solids move. They push it, and it bounces or stops.
//! 4. [`slide`] makes a slider's own move, one axis at a time, with [`slope`] and [`corner`] for what is in the way.
//!
//! [`probe`] has the tests that they share, on the obstacles in [`Nearby`].

mod corner;
mod fit;
mod glide;
mod mover;
mod nearby;
mod probe;
mod ride;
mod slide;
mod slope;

use metagine_core::{Rect, Vec2};
use smallvec::SmallVec;

use self::probe::Stop;
pub use self::{
    mover::{Fence, Ground, Moved, Mover, Response, Sides, Touch},
    nearby::{Force, Nearby, Obstacle, Tag},
    slide::{Slide, slide},
};
use crate::{Bend, sat::Hull};

/// Overlaps up to this deep are rounding, and count as touching. That is what keeps a box from snagging on seams.
const SKIN: f32 = 1.0 / 32.0;

/// Moves bodies among obstacles. It keeps nothing from one to the next but memory.
///
/// ```
/// # use metagine_collision::{Mover, Rect, Response, Solver, Tiles, vec2};
/// let court = Tiles::from_rows(16.0, &["#..#"]);
/// let ball = Mover { response: Response::Bounce(1.0), ..Mover::new(Rect::new(20.0, 4.0, 4.0, 4.0), vec2(30.0, 0.0)) };
/// let moved = Solver::default().advance(&ball, &|area, nearby| nearby.extend(court.pieces(area)));
/// assert!(moved.pos.abs_diff_eq(vec2(18.0, 0.0), 1e-3) && moved.velocity == vec2(-30.0, 0.0));
/// ```
#[derive(Debug, Default)]
pub struct Solver {
    nearby: Nearby,
    touches: Vec<Touch>,
    bends: Vec<Bend>,
}

/// Adds the obstacles whose paths touch an area. More do no harm.
type Source<'a> = &'a dyn Fn(Rect, &mut Nearby);

impl Solver {
    /// Moves `mover` for one tick. `source` adds the obstacles whose paths touch an area. A mover with a number that
    /// is not finite stays where it is.
    pub fn advance(&mut self, mover: &Mover, source: Source) -> Moved {
        Trip::new(self, mover, source).run()
    }

    /// What the last mover ran into, if it [asked](Mover::reports): each thing once, at its first touch.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// Where the path of the last mover was not straight, if it [asked](Mover::reports).
    pub fn bends(&self) -> &[Bend] {
        &self.bends
    }

    /// The shortest move, of up to `reach` on each axis, that takes `mover` out of the solids where the tick leaves those.
    /// It is zero when the mover is in none.
    pub fn way_out(&mut self, mover: &Mover, reach: f32, source: Source) -> Option<Vec2> {
        let mut trip = Trip::new(self, mover, source);
        trip.lag = 0.0;
        let rect = mover.extent.moved(mover.pos);
        if trip.is_inside(rect) { trip.way_out(rect, Vec2::splat(reach), &[]) } else { Some(Vec2::ZERO) }
    }

    /// Tells `each` of all that `mover` would meet on its way along one axis, with how far away it is.
    pub fn ahead(&mut self, mover: &Mover, axis: usize, source: Source, each: impl FnMut(Tag, f32)) {
        Trip::new(self, mover, source).each_ahead(mover.extent.moved(mover.pos), axis, mover.motion[axis], each);
    }
}

/// One mover's way through one tick.
struct Trip<'a> {
    solver: &'a mut Solver,
    mover: &'a Mover<'a>,
    source: Source<'a>,
    /// The mover's shape, unless it is a box, with the top-left corner of its bounds at (0, 0).
    hull: Option<Hull>,
    /// The share of their motion that the obstacles have yet to make.
    lag: f32,
    /// Those that squeeze it against something firmer, and so pass into it.
    overruled: SmallVec<Tag, 4>,
}

impl<'a> Trip<'a> {
    #[inline]
    fn new(solver: &'a mut Solver, mover: &'a Mover<'a>, source: Source<'a>) -> Self {
        solver.nearby.begin(mover.pos, mover.extent);
        solver.touches.clear();
        solver.bends.clear();
        Self { solver, mover, source, hull: mover.hull(), lag: 1.0, overruled: SmallVec::new() }
    }

    fn run(&mut self) -> Moved {
        let mover = self.mover;
        let mut moved = Moved::staying(mover);
        if !(mover.pos + mover.extent.size() + mover.motion + mover.carry + mover.push).is_finite() {
            return moved;
        }
        if let Some(fence) = mover.fence {
            let room = Rect { min: fence.area.min - mover.extent.min, max: fence.area.max - mover.extent.max };
            moved.pos = room.nearest(mover.pos);
        }
        let rect = mover.extent.moved(moved.pos);
        let reach = mover.motion.clamp(Vec2::splat(-16.0), Vec2::splat(16.0));
        self.gather(rect.union(rect.moved(reach)).grown(1.0));
        self.fit(&mut moved);
        moved.start = moved.pos;

        // A child that stands on its parent is not carried twice.
        let ride = if mover.carry == Vec2::ZERO { self.ride(&moved) } else { None };
        let carry = ride.map_or(mover.carry, |ride| ride.carry);
        if mover.response == Response::None {
            self.shove_and_slide(&mut moved, carry);
        } else {
            self.fly(&mut moved, carry + mover.push);
        }
        if let Some(ride) = ride {
            moved.pos = ride.steadied(moved.pos);
        }
        moved.dropped = mover.floor_left().filter(|_| moved.ground.is_none());
        if moved.crushed || !self.overruled.is_empty() {
            self.overruled.clear();
            moved.crushed = moved.fitted != mover.extent || self.is_inside(mover.extent.moved(moved.pos));
        }
        moved
    }

    fn shove_and_slide(&mut self, moved: &mut Moved, carry: Vec2) {
        let start = moved.fitted.moved(moved.pos);
        let mut shove = Vec2::ZERO;
        let mut own = self.mover.motion + self.mover.push;
        self.gather(start);
        if carry != Vec2::ZERO || self.solver.nearby.is_stirring() {
            let glide = self.glide(start, Vec2::ZERO, carry, moved);
            shove = glide.motion;
            if glide.is_jostled {
                // The other may only be keeping up with it. If the push were added to its own move, the two would race.
                let pushed = (shove - carry) * own.signum();
                own -= pushed.max(Vec2::ZERO).min(own.abs()) * own.signum();
            }
            self.solver.bends.clear();
            if carry.x != 0.0 && !moved.forced {
                shove.x -= self.overshoot(start.moved(shove), shove.x);
            }
            shove += self.leave_turned(start.moved(shove), moved);
        }
        self.lag = 0.0;
        let slid = self.slide(start.moved(shove), shove, own, moved);
        for bend in &mut self.solver.bends {
            bend.pos += moved.pos + shove * bend.time;
        }
        moved.pos = moved.pos + shove + slid;
    }

    fn fly(&mut self, moved: &mut Moved, carry: Vec2) {
        let mover = self.mover;
        let start = moved.fitted.moved(moved.pos);
        let flight = self.glide(start, mover.motion, carry, moved);
        for bend in &mut self.solver.bends {
            bend.pos += moved.pos;
        }
        if mover.response == Response::Stop && flight.own == Vec2::ZERO {
            moved.velocity = Vec2::ZERO;
        } else if flight.own != mover.motion && mover.pace > 0.0 {
            moved.velocity = flight.own / mover.pace + (mover.velocity - mover.motion / mover.pace);
        }
        let out = self.leave_turned(start.moved(flight.motion), moved);
        moved.pos += flight.motion + out;
    }

    /// Notes that the mover, at `rect`, ran into something.
    #[inline]
    fn note(&mut self, stop: &Stop, rect: Rect, time: f32, lasting: bool) {
        if !self.mover.reports || stop.near.tag == Tag::Fence {
            return;
        }
        if let Some(known) = self.solver.touches.iter_mut().find(|touch| touch.tag == stop.near.tag) {
            known.lasting = lasting;
        } else {
            let point = self.touch_point(stop, rect);
            self.solver.touches.push(Touch { tag: stop.near.tag, time, point, normal: stop.normal, lasting });
        }
    }

    /// Notes that by `time` the mover had made `motion`.
    #[inline]
    fn bend(&mut self, time: f32, motion: Vec2) {
        let is_later = self.solver.bends.last().map_or(0.0, |last| last.time) < time;
        if self.mover.reports && is_later && time < 1.0 {
            self.solver.bends.push(Bend { time, pos: motion });
        }
    }
}
