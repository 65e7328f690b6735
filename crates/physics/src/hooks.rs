//! The contacts that rapier finds and should not act on.

use metagine_core::Vec2;
use rapier2d::{
    parry::query::{ShapeCastOptions, cast_shapes},
    prelude::{
        ActiveHooks, Collider, ContactModificationContext, PairFilterContext, PhysicsHooks, RigidBody, Segment, Shape,
        SolverFlags,
    },
};

use crate::TICKS;

/// Marks a collider that lets bodies through from every side but the top.
pub(crate) const ONE_WAY: ActiveHooks = ActiveHooks::MODIFY_SOLVER_CONTACTS.union(ActiveHooks::FILTER_CONTACT_PAIRS);
/// A contact across a wider gap than this, in pixels, has been found by looking ahead.
const TOUCHING: f32 = 0.05;

pub(crate) struct Hooks {
    /// The length of the step.
    pub(crate) seconds: f32,
}

impl PhysicsHooks for Hooks {
    /// rapier's sweeps ask only this, and would otherwise hold a jump back at the underside of a one-way tile.
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let mut bodies = [context.rigid_body1, context.rigid_body2].into_iter().flatten();
        let colliders = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let up = colliders.into_iter().find_map(slope_normal).unwrap_or(Vec2::NEG_Y);
        let rising = bodies.any(|body| context.bodies[body].linvel().dot(up) > 0.5 * TICKS);
        (!rising).then_some(SolverFlags::default())
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let colliders = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        if colliders.iter().any(|collider| collider.active_hooks() == ONE_WAY) {
            keep_from_above(context);
        }
        if self.is_near_miss(context)
            && let Some(rigid) = context.rigid_mut()
        {
            rigid.solver_contacts.clear();
        }
    }
}

impl Hooks {
    /// Looking ahead takes each contact for an endless wall, which would deflect a body from a corner that it misses.
    fn is_near_miss(&self, context: &ContactModificationContext) -> bool {
        let bodies = [context.rigid_body1, context.rigid_body2].map(|body| body.map(|body| &context.bodies[body]));
        let Some(rigid) = context.rigid() else { return false };
        let looks_ahead = bodies.iter().flatten().any(|body| body.soft_ccd_prediction() > 0.0);
        if !looks_ahead || rigid.solver_contacts.iter().any(|contact| contact.dist < TOUCHING) {
            return false;
        }
        let [first, second] = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let sides = [side(first, rigid.manifold.subshape1), side(second, rigid.manifold.subshape2)];
        let first_shape = sides[0].as_ref().map_or(first.shape(), |side| side as &dyn Shape);
        let second_shape = sides[1].as_ref().map_or(second.shape(), |side| side as &dyn Shape);
        let [first_velocity, second_velocity] = bodies.map(|body| body.map_or(Vec2::ZERO, RigidBody::linvel));
        let options = ShapeCastOptions::with_max_time_of_impact(self.seconds);
        let cast = cast_shapes(
            first.position(),
            first_velocity,
            first_shape,
            second.position(),
            second_velocity,
            second_shape,
            options,
        );
        matches!(cast, Ok(None))
    }
}

/// The side of an outline of tiles that a contact is with.
fn side(collider: &Collider, number: u32) -> Option<Segment> {
    Some(collider.shape().as_polyline()?.segment(number))
}

/// Which way the top of a one-way slope faces.
fn slope_normal(collider: &Collider) -> Option<Vec2> {
    let slope = collider.shape().as_convex_polygon().filter(|_| collider.active_hooks() == ONE_WAY)?;
    slope.normals().iter().copied().min_by(|a, b| a.y.total_cmp(&b.y))
}

fn keep_from_above(context: &mut ContactModificationContext) {
    let [first, second] = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
    let is_ledge = first.active_hooks() == ONE_WAY;
    if let Some(up) = slope_normal(first).or(slope_normal(second).map(|up| -up)) {
        // A slope is in many pieces. rapier's own rule would hold against each that its end was met first.
        if let Some(rigid) = context.rigid_mut().filter(|rigid| rigid.normal.dot(up) < 0.9) {
            rigid.solver_contacts.clear();
        }
    } else {
        context
            .update_as_oneway_platform(if is_ledge { Vec2::NEG_Y } else { first.rotation().inverse() * Vec2::Y }, 0.1);
    }
    // A body that is deeper than its fall explains has come from below, and ended its rise inside.
    let bodies = [context.rigid_body1, context.rigid_body2].into_iter().flatten();
    let fall = bodies.map(|body| context.bodies[body].linvel().y / TICKS).fold(0.0, f32::max);
    if let Some(rigid) = context.rigid_mut()
        && rigid.solver_contacts.iter().any(|contact| contact.dist < -2.0 - fall)
    {
        rigid.solver_contacts.clear();
    }
}
