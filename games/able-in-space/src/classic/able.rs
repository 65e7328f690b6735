//! A player, who has one shot at a time.

use metagine::prelude::*;

use super::{
    thing::{ABLE, Space, Thing},
    tuning::AbleTuning,
};
use crate::{capsule, show::pan};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Able {
    /// It stays in the world, hidden, between lives.
    pub id: Id,
    pub shots_fired: usize,
    player: usize,
    shot: Option<Id>,
}

impl Able {
    pub(crate) fn new(space: &mut Space, tuning: &AbleTuning, player: usize, players: usize) -> Self {
        let able = capsule::new(space.area, tuning.y, (player, players), Thing::Able);
        Self { id: space.spawn(Entity { layers: Layers::new(ABLE, 0), ..able }), shots_fired: 0, player, shot: None }
    }

    /// Fires if the key asks for it and the last shot is gone.
    pub(crate) fn fire(&mut self, space: &mut Space, tick: &mut Tick, tuning: &AbleTuning) {
        if self.shot.is_some_and(|shot| space.contains(shot)) || !tick.players[self.player].held("fire") {
            return;
        }
        capsule::recoil(&mut space[self.id], self.player);
        let shot = Thing::Shot.entity("shots/able", space[self.id].pos + capsule::MUZZLE);
        tick.sound.play("sounds/shot").pan(pan(tick.screen, shot.pos));
        self.shot =
            Some(space.spawn(Entity { velocity: Vec2::NEG_Y * tuning.shot_speed, edge: Edge::Despawn, ..shot }));
        self.shots_fired += 1;
    }
}
