use std::fmt;

use metagine_collision::{Partition, Tiles};
use metagine_core::{Rect, Vec2};
use rapier2d::prelude::{ActiveHooks, CCDSolver, CollisionPipeline, PhysicsPipeline, PhysicsWorld, RigidBody};
use serde::{Deserialize, Serialize};

use crate::{BodyId, TICKS, Touch, hooks::Hooks, touch::Recorder};

/// The pixels in a metre, by which rapier scales its tolerances.
const METRE: f32 = 16.0;
/// The most pixels in a tick.
const SPEED_LIMIT: f32 = 10_000.0;
/// From this many pixels a tick, a body is swept against those that move, and not only against fixed ones.
const FAST: f32 = 4.0;

/// Rigid bodies, and the joints between them.
#[derive(Serialize, Deserialize)]
pub struct Physics {
    pub(crate) world: PhysicsWorld,
    /// The grids that have been added, whose insides rapier does not know.
    pub(crate) grids: Vec<(BodyId, Tiles)>,
    touches: Vec<Touch>,
}

impl Physics {
    /// No bodies yet. In each tick, `gravity` is added to the velocity of the dynamic ones.
    pub fn new(gravity: Vec2) -> Self {
        let mut physics = Self { world: PhysicsWorld::new(), grids: Vec::new(), touches: Vec::new() };
        let settings = &mut physics.world.integration_parameters;
        (settings.dt, settings.length_unit) = (1.0 / TICKS, METRE);
        settings.normalized_max_linear_velocity = SPEED_LIMIT * TICKS / METRE;
        physics.world.gravity = Vec2::ZERO;
        physics.set_gravity(gravity);
        physics
    }

    /// Changes gravity, and wakes every body. One that is not finite is ignored.
    pub fn set_gravity(&mut self, gravity: Vec2) {
        if gravity.is_finite() {
            self.world.gravity = gravity * TICKS * TICKS;
            self.world.wake_up_all(true);
        }
    }

    /// Advances by one tick.
    pub fn step(&mut self) {
        self.step_by(1.0);
    }

    /// Advances by `time`, in ticks, for slow motion. Nothing moves unless that is finite and above zero.
    pub fn step_by(&mut self, time: f32) {
        self.touches.clear();
        if !(time > 0.0 && time.is_finite()) {
            return;
        }
        self.world.integration_parameters.dt = time / TICKS;
        self.leave_tiles();
        self.sweep_the_fast();
        let recorder = Recorder::new(&mut self.touches);
        self.world.step_with_events(&Hooks { seconds: time / TICKS }, &recorder);
    }

    /// The contacts that began or ended in the last step.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// rapier does not sweep two swept bodies against each other, nor a kinematic one. Those look ahead for contacts
    /// instead, for as long as they have to, and the [`Hooks`] drop the contacts that will not come about.
    fn sweep_the_fast(&mut self) {
        let is_fast = |body: &RigidBody| !body.is_fixed() && body.linvel().length() >= FAST * TICKS;
        let fast: Vec<_> =
            self.world.bodies.iter().filter(|(_, body)| is_fast(body) || body.is_ccd_enabled()).collect();
        let mut rivalled = vec![false; fast.len()];
        if fast.len() > 1 {
            let paths: Vec<_> = fast.iter().map(|(_, body)| self.path(body)).collect();
            Partition::default().pairs(&paths).as_flattened().iter().for_each(|&at| rivalled[at as usize] = true);
        }
        let plans = fast.iter().zip(rivalled).map(|(&(handle, body), rivalled)| {
            let looks_ahead = is_fast(body) && (rivalled || body.is_kinematic());
            (handle, is_fast(body), if looks_ahead { 2.0 * body.linvel().length() / TICKS } else { 0.0 })
        });
        for (handle, swept, reach) in plans.collect::<Vec<_>>() {
            let body = &mut self.world.bodies[handle];
            body.enable_ccd(swept);
            if (reach > 0.0) != (body.soft_ccd_prediction() > 0.0) {
                let hooks = if reach > 0.0 { ActiveHooks::MODIFY_SOLVER_CONTACTS } else { ActiveHooks::empty() };
                for &collider in body.colliders().iter() {
                    self.world.colliders[collider].set_active_hooks(hooks);
                }
            }
            body.set_soft_ccd_prediction(reach);
        }
    }

    /// The box around where a body is, and where its velocity takes it in two ticks: rapier's broad phase is a tick
    /// behind a change in how far a body looks.
    fn path(&self, body: &RigidBody) -> Rect {
        let here = self.bounds(body);
        here.union(here.moved(2.0 * body.linvel() / TICKS)).grown(1.0)
    }

    pub(crate) fn bounds(&self, body: &RigidBody) -> Rect {
        let colliders = body.colliders().iter().map(|&collider| &self.world.colliders[collider]);
        // A collider learns its own place only in the step after a teleport.
        let boxes =
            colliders.filter_map(|it| Some(it.shape().compute_aabb(&(body.position() * it.position_wrt_parent()?))));
        boxes.map(|it| Rect { min: it.mins, max: it.maxs }).reduce(Rect::union).unwrap_or_default()
    }
}

impl Clone for Physics {
    fn clone(&self) -> Self {
        let old = &self.world;
        // The pipelines hold only working memory.
        let world = PhysicsWorld {
            gravity: old.gravity,
            integration_parameters: old.integration_parameters,
            physics_pipeline: PhysicsPipeline::new(),
            collision_pipeline: CollisionPipeline::new(),
            ccd_solver: CCDSolver::new(),
            islands: old.islands.clone(),
            broad_phase: old.broad_phase.clone(),
            narrow_phase: old.narrow_phase.clone(),
            bodies: old.bodies.clone(),
            colliders: old.colliders.clone(),
            impulse_joints: old.impulse_joints.clone(),
            multibody_joints: old.multibody_joints.clone(),
            soft_bodies: old.soft_bodies.clone(),
        };
        Self { world, grids: self.grids.clone(), touches: self.touches.clone() }
    }
}

impl fmt::Debug for Physics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_map().entries(self.iter()).finish()
    }
}
