//! The entity and the crowd that a playhead has been given, if any.

use metagine_content::Assets;
use metagine_core::{Name, Vec2};

use super::{Actor, ScriptHost, Shot};
use crate::{Crowd, Id, MemberData, World, crowd::check_kind};

pub(super) struct EntityHost<'a, T, M> {
    pub(super) assets: &'a Assets,
    pub(super) script: Name,
    /// How much of a tick the world's next step makes.
    pub(super) pace: f32,
    pub(super) entity: Option<(&'a mut World<T>, Id)>,
    pub(super) crowd: Option<&'a mut Crowd<M>>,
}

impl<T, M: MemberData> EntityHost<'_, T, M> {
    /// The entity's position and velocity, unless it is gone.
    pub(super) fn motion(&self) -> Option<[Vec2; 2]> {
        match &self.entity {
            Some((world, id)) => world.get(*id).map(|entity| [entity.pos, entity.velocity]),
            None => Some([Vec2::ZERO; 2]),
        }
    }

    /// Gives the entity the actor's motion.
    pub(super) fn follow(&mut self, actor: &Actor) {
        if let Some(entity) = self.entity.as_mut().and_then(|(world, id)| world.get_mut(*id)) {
            entity.pos = actor.start();
            entity.velocity = actor.velocity();
        }
    }

    pub(super) fn stop(&mut self) {
        if let Some(entity) = self.entity.as_mut().and_then(|(world, id)| world.get_mut(*id)) {
            entity.velocity = Vec2::ZERO;
        }
    }

    /// Despawns the entity, and leaves a member of that `kind` in its place.
    pub(super) fn replace_entity(&mut self, kind: Option<Name>, actor: &Actor) {
        self.check_entity();
        if let Some((world, id)) = &mut self.entity {
            world.despawn(*id);
        }
        if let Some(kind) = kind {
            self.fire(kind, actor.start(), Shot { angle: actor.heading(), velocity: actor.velocity() });
        }
    }

    pub(super) fn check_entity(&self) {
        if self.entity.is_none() {
            self.assets.report_data(self.script, "this script moves an entity, so play it with `next_moving`");
        }
    }

    /// Finds a mistake in a kind that the script names, before that is first fired.
    pub(super) fn check_kind(&self, kind: Name) {
        match self.crowd {
            Some(_) => check_kind::<M>(kind, self.assets),
            None => self.assets.report_data(self.script, "this script fires, so play it with `next_firing`"),
        }
    }
}

impl<T, M: MemberData> ScriptHost for EntityHost<'_, T, M> {
    fn between(&self, from: Vec2, to: Vec2) -> Vec2 {
        self.entity.as_ref().map_or(to - from, |(world, _)| world.between(from, to))
    }

    fn way_to(&mut self, layers: u32, from: Vec2) -> Option<Vec2> {
        let (world, actor) = self.entity.as_ref()?;
        let others = world.iter().filter(|(id, entity)| entity.layers.is & layers != 0 && id != actor);
        let entities = others.map(|(_, entity)| entity.pos);
        let members = self.crowd.iter().flat_map(|crowd| crowd.places_on(layers, self.assets));
        let ways = entities.chain(members).map(|pos| world.between(from, pos)).filter(|way| way.is_finite());
        ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }

    fn fire(&mut self, kind: Name, pos: Vec2, shot: Shot) {
        if let Some(crowd) = &mut self.crowd {
            crowd.fire(kind, pos, shot, self.assets);
        }
    }

    fn scatter(&mut self, most: f32) -> f32 {
        self.crowd.as_mut().map_or(0.0, |crowd| crowd.rng.float(-most..most))
    }
}
