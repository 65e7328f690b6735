use std::fmt;

use metagine_core::Vec2;
use rapier2d::prelude::{CCDSolver, CollisionPipeline, PhysicsPipeline, PhysicsWorld};
use serde::{Deserialize, Serialize};

use crate::{TICKS, Touch, shape::OneWay, touch::Recorder};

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
    touches: Vec<Touch>,
}

impl Physics {
    /// No bodies yet. In each tick, `gravity` is added to the velocity of the dynamic ones.
    pub fn new(gravity: Vec2) -> Self {
        let mut physics = Self { world: PhysicsWorld::new(), touches: Vec::new() };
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
        self.sweep_the_fast();
        self.touches.clear();
        let recorder = Recorder::new(&mut self.touches);
        self.world.step_with_events(&OneWay, &recorder);
    }

    /// The contacts that began or ended in the last step.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// rapier does not sweep two swept bodies against each other, so the fast also look ahead for contacts.
    fn sweep_the_fast(&mut self) {
        let reach = |speed: f32| if speed >= FAST * TICKS { 2.0 * speed / TICKS } else { 0.0 };
        let bodies = self.world.bodies.iter().filter(|(_, body)| !body.is_fixed());
        let reaches = bodies.map(|(handle, body)| (handle, body.soft_ccd_prediction(), reach(body.linvel().length())));
        for (handle, _, reach) in reaches.filter(|(_, old, new)| old != new).collect::<Vec<_>>() {
            let body = &mut self.world.bodies[handle];
            body.enable_ccd(reach > 0.0);
            body.set_soft_ccd_prediction(reach);
        }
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
        Self { world, touches: self.touches.clone() }
    }
}

impl fmt::Debug for Physics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_map().entries(self.iter()).finish()
    }
}
