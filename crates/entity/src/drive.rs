//! Entities that have a rigid body. The body's tag names its entity, so a world is the same with or without physics.

use std::f32::consts::{PI, TAU};

use metagine_collision::Layers;
use metagine_content::Assets;
use metagine_physics::{BodyDef, BodyError, BodyId, Kind, Physics};

use crate::{Id, World};

/// Sets an entity's tag apart from the small numbers that a game might use.
const MARK: u64 = 1 << 63;
/// An entity that has moved this many pixels further than its velocity explains has wrapped or been teleported.
const JUMP: f32 = 32.0;

fn tagged(tag: u64) -> Option<Id> {
    let serial = (tag as u32).try_into().ok().filter(|_| tag & MARK != 0)?;
    Some(Id { slot: ((tag ^ MARK) >> 32) as u32, serial })
}

impl<T> World<T> {
    /// Gives an entity a body with its shape, pose, velocity and spin. The rest comes from `def`. The body is on the
    /// entity's layers, if that has any and `def` leaves them at [`Layers::ALL`].
    ///
    /// # Errors
    /// When the entity is gone or has no shape, or a number makes no sense.
    pub fn add_body(&self, physics: &mut Physics, assets: &Assets, id: Id, def: BodyDef) -> Result<BodyId, BodyError> {
        let entity = self.get(id).ok_or(BodyError::Gone)?;
        let shape = entity.body(assets).ok_or(BodyError::NoArea)?.shape;
        let tag = MARK | u64::from(id.slot) << 32 | u64::from(id.serial.get());
        let layers =
            if def.layers == Layers::ALL && entity.layers != Layers::NONE { entity.layers } else { def.layers };
        physics.add(
            shape,
            BodyDef { pose: entity.pose(), velocity: entity.velocity, spin: entity.spin, layers, tag, ..def },
        )
    }

    /// The living entity that has this body.
    pub fn owner(&self, physics: &Physics, body: BodyId) -> Option<Id> {
        tagged(physics.get(body)?.tag).filter(|&id| self.contains(id))
    }

    /// The body that an entity has been given. It looks through them all.
    pub fn body_of(&self, physics: &Physics, id: Id) -> Option<BodyId> {
        physics.iter().find(|(_, state)| tagged(state.tag) == Some(id)).map(|(body, _)| body)
    }

    /// Steps `physics` for this world; call it before [`step`](Self::step). A kinematic body follows its entity, and
    /// a dynamic one drives its entity, through the velocity so that it is swept. The bodies of despawned entities
    /// are removed. When an entity is put over 32 pixels away, its kinematic body jumps there and strikes nothing.
    pub fn drive(&mut self, physics: &mut Physics) {
        let time = self.pace();
        if time == 0.0 {
            return physics.step_by(time);
        }
        let owned: Vec<_> =
            physics.iter().filter_map(|(body, state)| Some((body, state, tagged(state.tag)?))).collect();
        for &(body, state, id) in &owned {
            match self.get(id) {
                None => physics.remove(body),
                Some(entity) if state.kind == Kind::Kinematic => {
                    let jumped = entity.pos.distance(state.pos) > entity.velocity.length() * time + JUMP;
                    if jumped {
                        physics.teleport(body, entity.pos - entity.velocity * time, state.rotation);
                    }
                    physics.set_velocity(body, if jumped { entity.velocity } else { (entity.pos - state.pos) / time });
                    physics.set_spin(body, ((entity.rotation - state.rotation + PI).rem_euclid(TAU) - PI) / time);
                }
                Some(_) => {}
            }
        }
        physics.step_by(time);
        let torus = self.torus();
        for (body, _, id) in owned.into_iter().filter(|(_, state, _)| state.kind == Kind::Dynamic) {
            if let Some((state, entity)) = physics.get(body).zip(self.get_mut(id)) {
                let gained = entity.acceleration * (1.0 + time) / 2.0;
                entity.velocity = torus.between(entity.pos, state.pos) / time - gained;
                (entity.rotation, entity.spin) = (state.rotation, 0.0);
            }
        }
    }
}
