//! A player's capsule, as both modes fly it.

use metagine::prelude::*;

use crate::show::sound_at;

/// From the middle of the capsule to the mouth of its cannon.
pub(crate) const MUZZLE: Vec2 = vec2(0.0, -12.0);

/// Able's animations and Miss Baker's: at rest, leaning left and right, firing, and cheering.
const POSES: [[&str; 5]; 2] = [
    ["able:idle", "able:left", "able:right", "able:fire", "able:cheer"],
    ["baker:idle", "baker:left", "baker:right", "baker:fire", "baker:cheer"],
];

/// The capsule of one of `players`, in its place at the start.
pub(crate) fn new<T>(area: Rect, y: f32, (player, players): (usize, usize), data: T) -> Entity<T> {
    let x = area.center().x + 88.0 * (player as f32 - (players - 1) as f32 / 2.0);
    Entity { edge: Edge::Stop, ..Entity::new(POSES[player][0], vec2(x, y), data) }
}

/// Moves it by its player's keys.
pub(crate) fn steer<T>(capsule: &mut Entity<T>, tick: &Tick, player: usize, speed: f32, cheering: bool) {
    let ([idle, left, right, fire, cheer], way) = (POSES[player], tick.players[player].axis("left", "right"));
    capsule.velocity.x = way * speed;
    if capsule.sprite != Some(fire.into()) || capsule.has_played(tick.assets) {
        capsule.play(match way {
            ..0.0 => left,
            0.0 if cheering => cheer,
            0.0 => idle,
            _ => right,
        });
    }
}

pub(crate) fn recoil<T>(capsule: &mut Entity<T>, player: usize) {
    (capsule.sprite, capsule.age) = (Some(POSES[player][3].into()), 0);
}

/// What is heard and felt when one is lost.
pub(crate) fn mourn(tick: &mut Tick, pos: Vec2) {
    sound_at(tick, "sounds/able_death", pos);
    tick.effects.particles("particles/wreck", pos);
    tick.effects.shake(5.0, 24);
    tick.effects.flash(Color::hex(0xff4020).alpha(0.3), 14);
}
