//! The player of `--autoplay` and of the demo. Like a person, it takes a moment to notice a shot, and now and then its
//! mind wanders.

use metagine::prelude::*;

use super::{
    Mission, Phase,
    actor::Actor,
    alien::{Alien, Mood},
    data::Book,
};
use crate::dodge::{self, Threat};

const REACTION_TICKS: u32 = 12;
/// Of every so many ticks, it does not steer for these.
const LAPSE: (u32, u32) = (397, 22);

impl Mission {
    pub(super) fn autoplay(&self, bot: &mut Bot, book: &Book) {
        let (pos, rules) = (self.space[self.pilots[bot.player].id].pos, &book.rules);
        let weak = if let Phase::Boss(boss) = &self.phase { Some(boss.weak) } else { None };
        // Where to stand for each thing that is worth it, and how far it would go for that.
        let targets = self
            .space
            .iter()
            .filter(|(_, it)| self.space.area.contains(it.pos) && it.pos.y < pos.y)
            .filter_map(|(_, it)| {
                let ahead = it.pos.x + it.velocity.x * (pos.y - it.pos.y) / (rules.gun.speed + it.velocity.y.max(0.0));
                match it.data {
                    Actor::Banana(_) => Some((it.pos.x, if it.pos.y > 170.0 { 300.0 } else { -99.0 })),
                    Actor::Vent(vent) if Some(vent) == weak => Some((ahead, 150.0)),
                    Actor::Limb(_) => Some((ahead, 90.0)),
                    Actor::Alien(Alien { mood: Mood::Arriving { .. }, .. }) => Some((ahead, -60.0)),
                    Actor::Alien(_) | Actor::Wreck(..) if it.pos.y < 200.0 => Some((ahead, it.pos.y / 2.0)),
                    _ => None,
                }
            });
        let cost = |(x, worth): &(f32, f32)| (x - pos.x).abs() - worth;
        let goal = targets.clone().min_by(|a, b| cost(a).total_cmp(&cost(b))).map_or(pos.x, |target| target.0);
        if targets.into_iter().any(|(x, _)| (x - pos.x).abs() < if weak.is_some() { 50.0 } else { 11.0 }) {
            bot.hold("fire");
        }
        let threats = self.space.iter().filter_map(|(_, it)| {
            let clearance = match it.data {
                Actor::Bullet if it.age >= REACTION_TICKS => vec2(11.0, 14.0),
                Actor::Alien(Alien { mood: Mood::Diving | Mood::Loose, .. }) => vec2(20.0, 18.0),
                _ => return None,
            };
            Some(Threat { pos: it.pos, velocity: it.velocity, clearance })
        });
        if self.age % LAPSE.0 >= LAPSE.1 {
            dodge::steer(bot, (pos, rules.pilot.speed), goal, threats);
        }
    }
}
