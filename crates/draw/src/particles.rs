//! The particles that are alive, in one pool for each emitter.

use metagine_content::{Assets, Emitter, Stage};
use metagine_core::{Name, Rng, Vec2, math, vec2};

use crate::{Burst, Effects, Frame, Quad};

#[derive(Clone, Copy, Debug)]
struct Particle {
    pos: Vec2,
    velocity: Vec2,
    /// In stages, and how many of them pass in a tick.
    age: f32,
    pace: f32,
    /// Radians a stage.
    spin: f32,
    tint: [u8; 4],
}

/// Pools hold names and not emitters, so an edited file changes the particles that are in flight.
#[derive(Clone, Debug)]
struct Pool {
    name: Name,
    emitter: usize,
    /// Oldest first.
    particles: Vec<Particle>,
    tinted: bool,
}

impl Pool {
    fn emitter<'a>(&self, assets: &'a Assets) -> Option<&'a Emitter> {
        assets.particles.values()[assets.particles.index(self.name)?].get(self.emitter)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Particles {
    pools: Vec<Pool>,
}

impl Particles {
    pub(crate) fn count(&self) -> usize {
        self.pools.iter().map(|pool| pool.particles.len()).sum()
    }

    pub(crate) fn clear(&mut self) {
        self.pools.iter_mut().for_each(|pool| pool.particles.clear());
    }

    pub(crate) fn tick(&mut self, assets: &Assets) {
        self.pools.retain_mut(|pool| {
            let Some(emitter) = pool.emitter(assets) else { return false };
            let (kept, gravity) = (1.0 - emitter.drag, emitter.gravity());
            // The living move down over the dead, with no branch to mispredict.
            let (all, mut living) = (&mut pool.particles[..], 0);
            for at in 0..all.len() {
                let mut particle = all[at];
                // Adding and taking away a little turns speeds that drag has made tiny into zero, which is not slow.
                particle.velocity = (particle.velocity * kept + 1e-10 - 1e-10) + gravity;
                particle.pos += particle.velocity;
                particle.age += particle.pace;
                all[living.min(at)] = particle;
                living += usize::from(particle.age < Emitter::STAGES as f32);
            }
            pool.particles.truncate(living);
            true
        });
    }

    pub(crate) fn start(&mut self, burst: &Burst, assets: &Assets, rng: &mut Rng) {
        let Some(emitters) = assets.particles.get_or_report(burst.name) else { return };
        for (number, emitter) in emitters.iter().enumerate() {
            let room = Effects::MOST_PARTICLES - self.count();
            let pool = self.pool(burst.name, number);
            pool.tinted |= burst.tint.is_some();
            let mut within = |[least, most]: [f32; 2]| if least == most { least } else { rng.float(least..most) };
            let count = (within(emitter.count) * burst.amount + within([0.0, 0.999])) as usize;
            let (tint, area) = (burst.tint.map_or([255; 4], |tint| tint.premultiplied()), emitter.area() / 2.0);
            pool.particles.extend((0..count.min(room)).map(|_| {
                let heading = math::direction(within(emitter.direction).to_radians() + burst.turn);
                let scatter = vec2(within([-area.x, area.x]), within([-area.y, area.y]));
                // A little over the exact pace, so that rounding never adds a tick to a life.
                let pace = Emitter::STAGES as f32 * 1.0001 / within(emitter.life);
                Particle {
                    pos: burst.pos + scatter + heading * within(emitter.radius),
                    velocity: burst.velocity + heading * within(emitter.speed),
                    age: 0.0,
                    pace,
                    spin: within(emitter.spin).to_radians() / pace,
                    tint,
                }
            }));
        }
    }

    pub(crate) fn draw(&self, frame: &mut Frame) {
        for pool in self.pools.iter().filter(|pool| !pool.particles.is_empty()) {
            let Some(emitter) = pool.emitter(frame.assets) else { continue };
            // Each stage as a quad at the origin, so that a plain particle is a copy and an addition.
            let quads: [Quad; Emitter::STAGES] = std::array::from_fn(|stage| quad(&emitter.stages()[stage], emitter));
            let staged = pool.particles.iter().map(|it| (it, quads[it.age as i32 as usize % Emitter::STAGES]));
            let placed = |(it, quad): (&Particle, Quad)| Quad { corner: math::snap(it.pos + quad.corner), ..quad };
            let first = frame.list.quads.len();
            if emitter.streak > 0.0 {
                frame.extend(emitter.layer, staged.map(|(it, quad)| streaked(it, quad, emitter.streak)));
            } else if emitter.spin != [0.0; 2] {
                let spun = |(it, quad): (&Particle, Quad)| turned(it, quad, math::direction(it.spin * it.age));
                frame.extend(emitter.layer, staged.map(spun));
            } else {
                frame.extend(emitter.layer, staged.map(placed));
            }
            if pool.tinted {
                frame.list.quads[first..]
                    .iter_mut()
                    .zip(&pool.particles)
                    .for_each(|(quad, it)| *quad = quad.tinted(it.tint));
            }
        }
    }

    /// Pools are kept in order, so that a file's later emitters cover its earlier ones.
    fn pool(&mut self, name: Name, emitter: usize) -> &mut Pool {
        let found = self.pools.binary_search_by_key(&(name, emitter), |pool| (pool.name, pool.emitter));
        if let Err(place) = found {
            self.pools.insert(place, Pool { name, emitter, particles: Vec::new(), tinted: false });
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
fn turned(particle: &Particle, quad: Quad, heading: Vec2) -> Quad {
    let [corner, across, down] = [quad.corner, quad.across, quad.down].map(|side| heading.rotate(side));
    Quad { corner: particle.pos + corner, across, down, ..quad }
}

/// Turned along its path, and drawn out behind by `ticks` of travel.
#[inline]
fn streaked(particle: &Particle, quad: Quad, ticks: f32) -> Quad {
    let (quad, tail) = (turned(particle, quad, particle.velocity.normalize_or(Vec2::X)), particle.velocity * ticks);
    Quad { corner: quad.corner - tail, across: quad.across + tail, ..quad }
}
