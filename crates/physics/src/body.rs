//! Adding bodies, reading them and moving them.

use metagine_collision::{Layers, Shape};
use metagine_core::{Pose, Vec2};
use rapier2d::prelude::{RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType};
use serde::{Deserialize, Serialize};

use crate::{Physics, TICKS, shape};

/// Names one body for as long as it exists. Calls with the id of a removed body do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BodyId(pub(crate) RigidBodyHandle);

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Gravity, contacts and joints.
    #[default]
    Dynamic,
    /// Only its own velocity and spin. It pushes dynamic bodies.
    Kinematic,
    /// Nothing.
    Fixed,
}

/// How a body starts: `BodyDef { bounce: 0.8, ..BodyDef::dynamic(pos) }`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyDef {
    /// What moves it.
    pub kind: Kind,
    /// Where it is. The scale is built into its shape.
    pub pose: Pose,
    /// In pixels a tick.
    pub velocity: Vec2,
    /// Clockwise, in radians a tick.
    pub spin: f32,
    /// The mass of one pixel.
    pub density: f32,
    /// 0 is ice, and 1 is rubber. A contact has the mean of its two.
    pub friction: f32,
    /// The share of its speed that it keeps in a bounce. A contact has the larger of its two.
    pub bounce: f32,
    /// About the share of its velocity and spin that it loses in a tick.
    pub drag: f32,
    /// How strongly gravity pulls it.
    pub gravity_scale: f32,
    /// Whether it never turns.
    pub upright: bool,
    /// Whether others pass through it, and are only reported as [touches](Physics::touches).
    pub sensor: bool,
    /// Two bodies collide when either can hit the other. It starts on all layers.
    pub layers: Layers,
    /// The game's own mark.
    pub tag: u64,
}

/// A dynamic body at (0, 0).
impl Default for BodyDef {
    fn default() -> Self {
        Self::dynamic(Vec2::ZERO)
    }
}

impl BodyDef {
    /// A body that falls and is pushed around.
    pub fn dynamic(at: impl Into<Pose>) -> Self {
        Self {
            kind: Kind::Dynamic,
            pose: at.into(),
            velocity: Vec2::ZERO,
            spin: 0.0,
            density: 1.0,
            friction: 0.5,
            bounce: 0.0,
            drag: 0.0,
            gravity_scale: 1.0,
            upright: false,
            sensor: false,
            layers: Layers::ALL,
            tag: 0,
        }
    }

    /// A body that the game moves.
    pub fn kinematic(at: impl Into<Pose>) -> Self {
        Self { kind: Kind::Kinematic, ..Self::dynamic(at) }
    }

    /// A body that stays where it is.
    pub fn fixed(at: impl Into<Pose>) -> Self {
        Self { kind: Kind::Fixed, ..Self::dynamic(at) }
    }

    fn check(&self) -> Result<(), BodyError> {
        let Pose { pos, scale, rotation } = self.pose;
        let amount = |amount: f32| (0.0..f32::INFINITY).contains(&amount);
        let fields = [
            ("pose", pos.is_finite() && scale.is_finite() && rotation.is_finite()),
            ("velocity", self.velocity.is_finite()),
            ("spin", self.spin.is_finite()),
            ("density", amount(self.density) && self.density > 0.0),
            ("friction", amount(self.friction)),
            ("bounce", amount(self.bounce)),
            ("drag", amount(self.drag)),
            ("gravity_scale", self.gravity_scale.is_finite()),
        ];
        fields.into_iter().find(|(_, good)| !good).map_or(Ok(()), |(field, _)| Err(BodyError::Field(field)))
    }
}

/// Why there can be no such body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BodyError {
    /// Its shape is empty, or flattened by its scale.
    #[error("the body's shape has no area")]
    NoArea,
    /// The entity that was to have it has been despawned.
    #[error("the body's entity is gone")]
    Gone,
    /// The field of this name is not finite, or is an amount that is too low.
    #[error("the body's {0} is not finite, or is too low")]
    Field(&'static str),
}

/// How a body stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyState {
    /// What moves it.
    pub kind: Kind,
    /// Where its origin is.
    pub pos: Vec2,
    /// Clockwise, from -π to π.
    pub rotation: f32,
    /// In pixels a tick.
    pub velocity: Vec2,
    /// In radians a tick.
    pub spin: f32,
    /// Its pixels times its density.
    pub mass: f32,
    /// Whether it has come to rest, and costs nothing until it is disturbed.
    pub asleep: bool,
    /// As in its [`BodyDef`].
    pub tag: u64,
}

impl From<&RigidBody> for BodyState {
    fn from(body: &RigidBody) -> Self {
        let kind = match body.body_type() {
            RigidBodyType::Dynamic => Kind::Dynamic,
            RigidBodyType::Fixed => Kind::Fixed,
            _ => Kind::Kinematic,
        };
        Self {
            kind,
            pos: body.translation(),
            rotation: body.rotation().angle(),
            velocity: body.linvel() / TICKS,
            spin: body.angvel() / TICKS,
            mass: body.mass(),
            asleep: body.is_sleeping(),
            tag: body.user_data as u64,
        }
    }
}

impl Physics {
    /// Adds a body. A mask collides as the convex hull of its pixels.
    ///
    /// # Errors
    /// When the shape has no area, or a number makes no sense.
    pub fn add(&mut self, shape: Shape, def: BodyDef) -> Result<BodyId, BodyError> {
        self.add_compound(&[shape], def)
    }

    /// Adds one body of several shapes, which is the way to a concave one.
    ///
    /// # Errors
    /// As for [`add`](Self::add).
    pub fn add_compound(&mut self, shapes: &[Shape], def: BodyDef) -> Result<BodyId, BodyError> {
        def.check()?;
        let colliders: Option<Vec<_>> = shapes.iter().map(|&it| shape::collider(it, def.pose.scale)).collect();
        Ok(self.insert(colliders.filter(|all| !all.is_empty()).ok_or(BodyError::NoArea)?, &def))
    }

    pub(crate) fn insert(&mut self, colliders: Vec<rapier2d::prelude::ColliderBuilder>, def: &BodyDef) -> BodyId {
        let body = RigidBodyBuilder::new(match def.kind {
            Kind::Dynamic => RigidBodyType::Dynamic,
            Kind::Kinematic => RigidBodyType::KinematicVelocityBased,
            Kind::Fixed => RigidBodyType::Fixed,
        });
        let body = body.translation(def.pose.pos).rotation(def.pose.rotation).user_data(def.tag.into());
        let body = body.linvel(def.velocity * TICKS).angvel(def.spin * TICKS).gravity_scale(def.gravity_scale);
        let body = body.linear_damping(def.drag * TICKS).angular_damping(def.drag * TICKS);
        // Otherwise nothing turns by more than an eighth in a tick, which would brake a small ball that rolls.
        let body = body.allow_fast_rotation(true);
        let handle = self.world.insert_body(if def.upright { body.lock_rotations() } else { body });
        for collider in colliders {
            self.world.insert_collider(shape::dressed(collider, def), Some(handle));
        }
        // So that it can be pushed before its first step.
        self.world.bodies[handle].recompute_mass_properties_from_colliders(&self.world.colliders);
        BodyId(handle)
    }

    /// Removes a body with its joints. Its contacts end without a [`Touch`](crate::Touch).
    pub fn remove(&mut self, id: BodyId) {
        self.world.remove_body(id.0);
        self.grids.retain(|(body, _)| *body != id);
    }

    /// The body, if it exists.
    pub fn get(&self, id: BodyId) -> Option<BodyState> {
        self.world.bodies.get(id.0).map(BodyState::from)
    }

    /// Every body.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, BodyState)> {
        self.world.bodies.iter().map(|(handle, body)| (BodyId(handle), body.into()))
    }

    /// Puts a body somewhere else, with no sweep.
    pub fn teleport(&mut self, id: BodyId, pos: Vec2, rotation: f32) {
        self.change(id, pos + rotation, |body| body.set_position(rapier2d::math::Pose::new(pos, rotation), true));
    }

    /// Sets its velocity, in pixels a tick.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2) {
        self.change(id, velocity, |body| body.set_linvel(velocity * TICKS, true));
    }

    /// Sets its spin, in radians a tick.
    pub fn set_spin(&mut self, id: BodyId, spin: f32) {
        self.change(id, Vec2::splat(spin), |body| body.set_angvel(spin * TICKS, true));
    }

    /// Strikes a dynamic body at a place in the world. Its velocity changes by `impulse` over its mass, and a blow
    /// off its centre also spins it.
    pub fn push(&mut self, id: BodyId, impulse: Vec2, at: Vec2) {
        self.change(id, impulse + at, |body| body.apply_impulse_at_point(impulse * TICKS, at, true));
    }

    /// Numbers that are not finite are ignored, since they would spread to every body that this one touches.
    fn change(&mut self, id: BodyId, numbers: Vec2, change: impl FnOnce(&mut RigidBody)) {
        if let Some(body) = self.world.bodies.get_mut(id.0).filter(|_| numbers.is_finite()) {
            change(body);
        }
    }
}
