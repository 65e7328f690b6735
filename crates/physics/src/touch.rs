//! Contacts that begin and end.

use std::sync::Mutex;

use metagine_core::Vec2;
use rapier2d::prelude::{
    ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet, SoftBodySet, SoftBodyTearEvent,
};
use serde::{Deserialize, Serialize};

use crate::{BodyId, TICKS};

/// Two bodies that came together or parted in a step. A compound body has one for each of its shapes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Touch {
    /// One of them, which is the sensor if there is one.
    pub a: BodyId,
    /// The other.
    pub b: BodyId,
    /// Whether they came together, rather than parted.
    pub began: bool,
    /// Where they met. For a sensor or a parting, it is where `b` is.
    pub point: Vec2,
    /// The unit direction from `a` to `b` where they met. It is zero for a sensor or a parting.
    pub normal: Vec2,
    /// How fast they were closing along the normal, in pixels a tick: how loud the knock is.
    pub speed: f32,
}

impl Touch {
    /// The other one, if `id` is either of the two.
    pub fn other(&self, id: BodyId) -> Option<BodyId> {
        if id == self.a { Some(self.b) } else { (id == self.b).then_some(self.a) }
    }
}

pub(crate) struct Recorder<'a>(Mutex<&'a mut Vec<Touch>>);

impl<'a> Recorder<'a> {
    pub(crate) fn new(touches: &'a mut Vec<Touch>) -> Self {
        Self(Mutex::new(touches))
    }
}

fn touch(
    bodies: &RigidBodySet,
    colliders: &ColliderSet,
    event: CollisionEvent,
    pair: Option<&ContactPair>,
) -> Option<Touch> {
    let (mut first, mut second) = (colliders.get(event.collider1())?, colliders.get(event.collider2())?);
    if second.is_sensor() {
        (first, second) = (second, first);
    }
    let (a, b, began) = (first.parent()?, second.parent()?, event.started());
    let mut touch =
        Touch { a: BodyId(a), b: BodyId(b), began, point: bodies[b].translation(), normal: Vec2::ZERO, speed: 0.0 };
    if let Some((manifold, contact)) = pair.filter(|_| began).and_then(ContactPair::find_deepest_contact) {
        let part = manifold.subshape_pos1().map_or(contact.local_p1, |part| part * contact.local_p1);
        (touch.point, touch.normal) = (first.position() * part, manifold.data.normal);
        let closing = bodies[a].velocity_at_point(touch.point) - bodies[b].velocity_at_point(touch.point);
        touch.speed = closing.dot(touch.normal).max(0.0) / TICKS;
    }
    Some(touch)
}

impl EventHandler for Recorder<'_> {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        if let Ok(mut touches) = self.0.lock() {
            touches.extend(touch(bodies, colliders, event, pair));
        }
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
