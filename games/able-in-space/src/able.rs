//! The player.

use metagine::prelude::*;

use crate::{
    thing::{Space, Thing, effect, sound_at},
    tuning::AbleTuning,
};

/// From the middle of the capsule to the mouth of its cannon.
pub(crate) const MUZZLE: Vec2 = vec2(0.0, -12.0);
const FIRING: Name = Name::new("able:fire");

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Able {
    /// It stays in the world, hidden, between lives.
    pub id: Id,
    pub shot: Option<Id>,
    pub shots_fired: usize,
    /// With the one in play.
    pub lives: u32,
}

impl Able {
    pub(crate) fn new(space: &mut Space, tuning: &AbleTuning) -> Self {
        let able = Thing::Able.entity("able:idle", vec2(space.area.center().x, tuning.y));
        Self { id: space.spawn(Entity { edge: Edge::Stop, ..able }), shot: None, shots_fired: 0, lives: tuning.lives }
    }

    /// Moves by the keys. `resting` is the animation for standing still.
    pub(crate) fn steer(&self, space: &mut Space, tick: &Tick, tuning: &AbleTuning, resting: &str) {
        let (able, way) = (&mut space[self.id], tick.input.axis("left", "right"));
        able.velocity.x = way * tuning.speed;
        if able.sprite != Some(FIRING) || able.has_played(tick.assets) {
            able.play(match way {
                ..0.0 => "able:left",
                0.0 => resting,
                _ => "able:right",
            });
        }
    }

    /// Fires if the key asks for it and the last shot is gone.
    pub(crate) fn fire(&mut self, space: &mut Space, tick: &mut Tick, tuning: &AbleTuning) {
        if !self.is_loaded(space) || !(tick.input.held("fire") || tick.input.pressed("fire")) {
            return;
        }
        let able = &mut space[self.id];
        (able.sprite, able.age) = (Some(FIRING), 0);
        let shot = Thing::Shot.entity("shots/able", able.pos + MUZZLE);
        sound_at(tick, "sounds/shot", shot.pos);
        self.shot =
            Some(space.spawn(Entity { velocity: Vec2::NEG_Y * tuning.shot_speed, edge: Edge::Despawn, ..shot }));
        self.shots_fired += 1;
    }

    pub(crate) fn is_loaded(&self, space: &Space) -> bool {
        self.shot.is_none_or(|shot| !space.contains(shot))
    }

    pub(crate) fn explode(&mut self, space: &mut Space, tick: &mut Tick) {
        let able = &mut space[self.id];
        (able.hidden, able.velocity) = (true, Vec2::ZERO);
        let pos = able.pos;
        self.lives = self.lives.saturating_sub(1);
        effect(space, tick.assets, "able_death", pos, Color::WHITE);
        sound_at(tick, "sounds/able_death", pos);
    }
}
