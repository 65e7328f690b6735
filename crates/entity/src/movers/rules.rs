//! How an entity, or a member of a crowd, is handed to the solver.

use metagine_collision::{Bend, Fence, Layers, Moved, Mover};
use metagine_content::Assets;
use metagine_core::{Rect, Vec2, math};

use crate::{Edge, Entity, Gravity, World, clock::Pace, edge::Bends};

/// What a world asks of all that solids stop, in one step.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub(super) time: f32,
    least_level: f32,
    limits: Rect,
    gravity: Gravity,
}

impl Rules {
    pub(crate) fn new<T>(world: &World<T>, pace: Pace) -> Self {
        let least_level = math::cos(world.steepest).clamp(0.05, 1.0);
        Self { time: pace.time, least_level, limits: world.limits(), gravity: world.gravity }
    }

    /// An entity that sets out to make `motion`, with nothing carrying it and nothing known of its past.
    #[inline(always)]
    pub(crate) fn mover<'a, T>(&self, entity: &'a Entity<T>, motion: Vec2, assets: &'a Assets) -> Mover<'a> {
        let outline = entity.outline(assets);
        let down = match self.gravity {
            Gravity::Acceleration if entity.acceleration.y != 0.0 => entity.acceleration.y.signum(),
            Gravity::Down => 1.0,
            _ => 0.0,
        };
        let bounces = entity.edge == Edge::Bounce;
        Mover {
            pos: entity.pos,
            outline: outline.map(|shape| (shape, entity.pose())),
            motion,
            pace: self.time,
            acceleration: entity.acceleration,
            down,
            least_level: self.least_level,
            response: entity.response,
            nudge: entity.nudge.into(),
            drops: entity.drops,
            fence: (bounces || entity.edge == Edge::Stop).then_some(Fence { area: self.limits, bounces }),
            reports: entity.layers != Layers::NONE,
            ..Mover::new(entity.solid_extent(outline, assets), entity.velocity)
        }
    }

    /// If the `first` leg of a mover has taken it out of sight, lets `advance` make the rest of its move at the other
    /// side. Returns the last leg, and the jumps on the way.
    pub(crate) fn wrap<T>(
        &self,
        entity: &Entity<T>,
        mover: &Mover,
        first: Moved,
        assets: &Assets,
        mut advance: impl FnMut(&Mover) -> Moved,
    ) -> Option<(Moved, Bends)> {
        let mut leg = first;
        let mut time = 0.0;
        let mut jumps = Bends::new();
        let mut jumped = Vec2::ZERO;
        // Past a corner it wraps twice, once along each axis.
        for _ in 0..2 {
            let laps = entity.laps([leg.start, leg.pos], leg.velocity, self.limits, assets);
            let Some(lap) = laps.iter().find(|lap| lap.jump.dot(jumped) == 0.0) else { break };
            jumped += lap.jump;
            let motion = leg.pos - leg.start;
            let [exit, entry] = lap.bends(leg.start, motion).map(|bend| bend.pos);
            time += (1.0 - time) * lap.time;
            jumps.extend([Bend { time, pos: exit }, Bend { time, pos: entry }]);
            let rest = Mover {
                pos: entry,
                motion: motion * (1.0 - lap.time),
                velocity: leg.velocity,
                carry: Vec2::ZERO,
                push: Vec2::ZERO,
                stood_on: None,
                ..*mover
            };
            leg = advance(&rest);
        }
        (!jumps.is_empty()).then_some((leg, jumps))
    }
}
