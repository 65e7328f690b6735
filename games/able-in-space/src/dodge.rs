//! How the bot steers: towards a goal, and out from under what is falling.

use metagine::prelude::*;

/// How many ticks ahead it looks, and after how many it might stop again.
const FORESIGHT: u32 = 100;
const STOPS: [u32; 9] = [1, 4, 8, 13, 20, 29, 41, 56, 75];

/// Something to stay clear of.
#[derive(Clone, Copy)]
pub(crate) struct Threat {
    pub pos: Vec2,
    pub velocity: Vec2,
    /// How near the capsule's middle it may pass.
    pub clearance: Vec2,
}

/// Holds left, right or neither, for a capsule at `pos` that wants to be at `goal`.
pub(crate) fn steer(
    bot: &mut Bot,
    (pos, speed): (Vec2, f32),
    goal: f32,
    threats: impl Iterator<Item = Threat> + Clone,
) {
    let mut danger = [[0; STOPS.len()]; 3];
    for Threat { pos: start, velocity, clearance } in threats {
        let arrives = (start.y + velocity.y * FORESIGHT as f32).max(start.y) > pos.y - clearance.y;
        for ahead in (1..FORESIGHT).step_by(2).take_while(|_| arrives) {
            let apart = start + velocity * ahead as f32 - pos;
            for (way, plans) in
                [0.0, -speed, speed].into_iter().zip(&mut danger).filter(|_| apart.y.abs() < clearance.y)
            {
                for (stop, plan) in STOPS.into_iter().zip(plans) {
                    let moved = (pos.x + way * ahead.min(stop) as f32).clamp(12.0, 468.0) - pos.x;
                    *plan += u32::from((apart.x - moved).abs() < clearance.x) * (2 * FORESIGHT - ahead);
                }
            }
        }
    }
    let regret = |(way, plans): &(f32, [u32; STOPS.len()])| {
        plans.iter().min().copied().unwrap_or(0) as f32 + (goal - pos.x - way * 4.0).abs()
    };
    match [0.0, -1.0, 1.0].into_iter().zip(danger).min_by(|a, b| regret(a).total_cmp(&regret(b))) {
        Some((..0.0, _)) => bot.hold("left"),
        Some((1.0, _)) => bot.hold("right"),
        _ => {}
    }
}
