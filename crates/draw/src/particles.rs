//! The particles that are alive, in one pool for each emitter.
//!
//! Drag and gravity act alike on all that were born together. So a tick advances one record for each such batch, and
//! a particle is only read, when it is drawn: its place is where it began, plus its first velocity times the batch's
//! reach, plus the batch's fall.

use std::ops::Range;

use metagine_content::{Assets, Emitter, Stage};
use metagine_core::{Name, Rng, Vec2, math, vec2};

use crate::{Burst, Effects, Frame, Quad, eye::snap_to};

/// A particle as it was born.
#[derive(Clone, Copy, Debug)]
struct Particle {
    pos: Vec2,
    velocity: Vec2,
    /// How many stages pass in a tick, and how many radians.
    pace: f32,
    spin: f32,
}

#[derive(Clone, Debug)]
struct Batch {
    /// Its living particles in the pool. The longest-lived are first, so they die from the end.
    living: Range<usize>,
    ticks: f32,
    /// The share of a first velocity that drag has left, and the sum of those shares so far.
    share: f32,
    reach: f32,
    /// The velocity and the distance that gravity has added.
    falling: Vec2,
    fall: Vec2,
    tint: Option<[u8; 4]>,
}

/// Pools hold names and not emitters, so an edited file changes the particles that are in flight.
#[derive(Clone, Debug)]
struct Pool {
    name: Name,
    emitter: usize,
    /// Oldest first, with the dead left between them until they outnumber the living.
    particles: Vec<Particle>,
    batches: Vec<Batch>,
}

impl Pool {
    fn emitter<'a>(&self, assets: &'a Assets) -> Option<&'a Emitter> {
        assets.particles.values()[assets.particles.index(self.name)?].get(self.emitter)
    }

    /// Returns how many are still alive.
    fn advance(&mut self, time: f32, emitter: &Emitter) -> usize {
        let kept = if time == 1.0 { 1.0 - emitter.drag } else { math::pow((1.0 - emitter.drag).max(0.0), time) };
        let gravity = emitter.gravity() * time;
        let mut count = 0;
        self.batches.retain_mut(|batch| {
            // Adding and taking away a little turns what drag has made tiny into zero, which is not slow.
            batch.share = batch.share * kept + 1e-10 - 1e-10;
            batch.ticks += time;
            batch.falling = batch.falling * kept + gravity;
            batch.reach += batch.share * time;
            batch.fall += batch.falling * time;
            let lives = |it: &Particle| it.pace * batch.ticks < Emitter::STAGES as f32;
            let left = self.particles[batch.living.clone()].iter().rposition(lives).map_or(0, |last| last + 1);
            (batch.living.end, count) = (batch.living.start + left, count + left);
            left > 0
        });
        if self.particles.len() > 2 * count {
            let mut end = 0;
            for batch in &mut self.batches {
                self.particles.copy_within(batch.living.clone(), end);
                (batch.living, end) = (end..end + batch.living.len(), end + batch.living.len());
            }
            self.particles.truncate(end);
        }
        count
    }

    /// Draws them as they were `lag` ticks ago.
    fn draw(&self, frame: &mut Frame, emitter: &Emitter, lag: f32) {
        let grid = frame.grid_on(emitter.layer);
        // Each stage as a quad at the origin, so that a plain particle is a copy and an addition.
        let quads: [Quad; Emitter::STAGES] = std::array::from_fn(|stage| quad(&emitter.stages()[stage], emitter));
        for batch in &self.batches {
            let first = frame.list.quads.len();
            let lag = lag.min(batch.ticks);
            let ticks = batch.ticks - lag;
            let reach = batch.reach - batch.share * lag;
            let fall = batch.fall - batch.falling * lag;
            let staged = self.particles[batch.living.clone()].iter().map(|it| {
                let stage = math::whole(Vec2::splat(it.pace * ticks - 0.5)).x as usize % Emitter::STAGES;
                (it, it.pos + it.velocity * reach + fall, quads[stage])
            });
            if emitter.streak > 0.0 {
                let velocity = |it: &Particle| it.velocity * batch.share + batch.falling;
                let streaks = staged.map(|(it, pos, quad)| streaked(pos, velocity(it), quad, emitter.streak));
                frame.extend(emitter.layer, streaks);
            } else if emitter.spin != [0.0; 2] {
                let spun = staged.map(|(it, pos, quad)| turned(pos, quad, math::direction(it.spin * ticks)));
                frame.extend(emitter.layer, spun);
            } else if grid != 1.0 {
                let placed = staged.map(|(_, pos, quad)| Quad { corner: snap_to(grid, pos + quad.corner), ..quad });
                frame.extend(emitter.layer, placed);
            } else {
                let placed = staged.map(|(_, pos, quad)| Quad { corner: math::snap(pos + quad.corner), ..quad });
                frame.extend(emitter.layer, placed);
            }
            if let Some(tint) = batch.tint {
                frame.list.quads[first..].iter_mut().for_each(|quad| *quad = quad.tinted(tint));
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Particles {
    pools: Vec<Pool>,
    count: usize,
    /// How much time passed for them in the last tick.
    last_time: f32,
}

impl Particles {
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn clear(&mut self) {
        self.count = 0;
        for pool in &mut self.pools {
            pool.particles.clear();
            pool.batches.clear();
        }
    }

    pub(crate) fn stand_still(&mut self) {
        self.last_time = 0.0;
    }

    /// Lets `time` pass, in ticks. None does when that is negative or is not a number.
    pub(crate) fn advance(&mut self, time: f32, assets: &Assets) {
        let time = if time > 0.0 { time.min(1e6) } else { 0.0 };
        self.last_time = time;
        self.count = 0;
        self.pools
            .retain_mut(|pool| pool.emitter(assets).map(|emitter| self.count += pool.advance(time, emitter)).is_some());
    }

    pub(crate) fn start(&mut self, burst: &Burst, assets: &Assets, rng: &mut Rng) {
        let Some(emitters) = assets.particles.get_or_report(burst.name) else { return };
        for (number, emitter) in emitters.iter().enumerate() {
            let mut within = |[least, most]: [f32; 2]| if least == most { least } else { rng.float(least..most) };
            let count = (within(emitter.count) * burst.amount + within([0.0, 0.999])) as usize;
            let count = count.min(Effects::MOST_PARTICLES - self.count);
            if count == 0 {
                continue;
            }
            self.count += count;
            let (pool, area) = (self.pool(burst.name, number), emitter.area() / 2.0);
            let (first, tint) = (pool.particles.len(), burst.tint.map(|tint| tint.premultiplied()));
            let (ticks, reach, falling, fall) = Default::default();
            pool.batches.push(Batch { living: first..first + count, ticks, share: 1.0, reach, falling, fall, tint });
            // Each takes its life from the next slice of the range, which puts them in order.
            let slice = (emitter.life[1] - emitter.life[0]) / count as f32;
            pool.particles.extend((0..count as i32).rev().map(|nth| {
                let heading = math::direction(within(emitter.direction).to_radians() + burst.turn);
                let scatter = vec2(within([-area.x, area.x]), within([-area.y, area.y]));
                let life = emitter.life[0] + slice * nth as f32 + within([0.0, slice]);
                Particle {
                    pos: burst.pos + scatter + heading * within(emitter.radius),
                    velocity: burst.velocity + heading * within(emitter.speed),
                    // A little over the exact pace, so that rounding never adds a tick to a life.
                    pace: Emitter::STAGES as f32 * 1.0001 / life,
                    spin: within(emitter.spin).to_radians(),
                }
            }));
        }
    }

    pub(crate) fn draw(&self, frame: &mut Frame, is_wanted: impl Fn(i16) -> bool) {
        for pool in self.pools.iter().filter(|pool| !pool.batches.is_empty()) {
            if let Some(emitter) = pool.emitter(frame.assets).filter(|emitter| is_wanted(emitter.layer)) {
                pool.draw(frame, emitter, frame.lag() * self.last_time);
            }
        }
    }

    /// Pools are kept in order, so that a file's later emitters cover its earlier ones.
    fn pool(&mut self, name: Name, emitter: usize) -> &mut Pool {
        let found = self.pools.binary_search_by_key(&(name, emitter), |pool| (pool.name, pool.emitter));
        if let Err(place) = found {
            self.pools.insert(place, Pool { name, emitter, particles: Vec::new(), batches: Vec::new() });
        }
        &mut self.pools[found.unwrap_or_else(|place| place)]
    }
}

fn quad(stage: &Stage, emitter: &Emitter) -> Quad {
    let Stage { region, size, corner, tint } = *stage;
    let (across, down) = (size.with_y(0.0), size.with_x(0.0));
    Quad { corner, across, down, source: region.rect, tint, page: region.page, flash: 0, layer: emitter.layer }
}

/// With the picture's right pointing along `heading`.
#[inline]
fn turned(pos: Vec2, quad: Quad, heading: Vec2) -> Quad {
    let [corner, across, down] = [quad.corner, quad.across, quad.down].map(|side| heading.rotate(side));
    Quad { corner: pos + corner, across, down, ..quad }
}

/// Turned along its path, and drawn out behind by `ticks` of travel.
#[inline]
fn streaked(pos: Vec2, velocity: Vec2, quad: Quad, ticks: f32) -> Quad {
    let (quad, tail) = (turned(pos, quad, velocity.normalize_or(Vec2::X)), velocity * ticks);
    Quad { corner: quad.corner - tail, across: quad.across + tail, ..quad }
}
