//! The velocity that something wants. Add several together, and hand the sum to
//! [`Entity::steer`](crate::Entity::steer), which gives it inertia.
//!
//! ```
//! # use metagine_core::vec2;
//! # use metagine_entity::{Entity, steer};
//! let mut wasp = Entity::new("wasp", vec2(0.0, 0.0), ());
//! let wanted = steer::seek(wasp.pos, vec2(90.0, 0.0), 2.0) + steer::avoid(wasp.pos, wasp.velocity, vec2(40.0, 2.0), 12.0);
//! wasp.steer(wanted, 0.25);
//! assert_eq!(wasp.velocity, vec2(0.25, 0.0));
//! ```

use metagine_core::Vec2;

/// How many ticks ahead [`avoid`] looks.
const FORESIGHT: f32 = 30.0;

/// Towards `target` at `speed`, without overshooting it.
pub fn seek(pos: Vec2, target: Vec2, speed: f32) -> Vec2 {
    (target - pos).clamp_length_max(speed.max(0.0))
}

/// Straight away from `threat` at `speed`.
pub fn flee(pos: Vec2, threat: Vec2, speed: f32) -> Vec2 {
    (pos - threat).normalize_or(Vec2::X) * speed
}

/// A swerve that keeps something `radius` away from `obstacle`. It is zero unless the next half second at `velocity`
/// would come closer than that, and grows as the obstacle nears.
pub fn avoid(pos: Vec2, velocity: Vec2, obstacle: Vec2, radius: f32) -> Vec2 {
    let ((heading, speed), towards) = (velocity.normalize_and_length(), obstacle - pos);
    let (ahead, aside) = (heading.dot(towards), heading.perp_dot(towards));
    if towards.length() < radius {
        flee(pos, obstacle, 2.0 * speed.max(1.0))
    } else if ahead > 0.0 && ahead - radius < speed * FORESIGHT && aside.abs() < radius {
        -heading.perp() * aside.signum() * 2.0 * speed * (1.0 - (ahead - radius).max(0.0) / (speed * FORESIGHT))
    } else {
        Vec2::ZERO
    }
}
