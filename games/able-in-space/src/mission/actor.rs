//! What is in the world, and what can hit what.

use metagine::prelude::*;

use super::alien::Alien;

pub(super) type Space = World<Actor>;

pub(super) const PILOT: u32 = 1;
pub(super) const TARGET: u32 = 2;
pub(super) const GUARD: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Kind {
    Scout,
    Drone,
    Brute,
    Diver,
    Warden,
    Splitter,
    Splinter,
    Sniper,
    Carrier,
    Mite,
}

/// What a banana gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Weapon {
    Spread,
    Beam,
    Bomb,
    Shield,
}

impl Weapon {
    /// Its name, and its banana.
    pub(super) fn names(self) -> (&'static str, &'static str) {
        [("SPREAD", "banana:spread"), ("BEAM", "banana:beam"), ("BOMB", "banana:bomb"), ("SHIELD", "banana:shield")]
            [self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Actor {
    Pilot(usize),
    /// `scored` is whether it has counted towards the accuracy.
    Shot {
        weapon: Option<Weapon>,
        damage: u32,
        scored: bool,
    },
    Blast(u32),
    Bullet,
    Banana(Weapon),
    Alien(Alien),
    /// A warden's shield, with the shots that it has taken.
    Guard(u16),
    /// A boss's body, one of its limbs with its health, and one of its vents, from the left.
    Body,
    Limb(u32),
    Vent(usize),
    /// Wreckage, with its health and its rigid body.
    Wreck(u32, Option<BodyId>),
    /// Points, shown where they were won.
    Prize(u32),
    Effect,
}

impl Actor {
    pub(super) fn layers(self) -> Layers {
        match self {
            Self::Pilot(_) => Layers::new(PILOT, 0),
            Self::Shot { weapon: Some(Weapon::Beam), .. } | Self::Blast(_) => Layers::new(0, TARGET),
            Self::Shot { .. } => Layers::new(0, TARGET | GUARD),
            Self::Bullet => Layers::new(0, PILOT),
            Self::Alien(_) => Layers::new(TARGET, PILOT),
            Self::Guard(_) => Layers::new(GUARD, 0),
            Self::Body | Self::Limb(_) | Self::Vent(_) | Self::Wreck(..) => Layers::new(TARGET, 0),
            Self::Banana(_) | Self::Prize(_) | Self::Effect => Layers::NONE,
        }
    }

    /// An entity of this kind that flies at `velocity` until it has left the screen.
    pub(super) fn flying(self, sprite: impl Into<Name>, pos: Vec2, velocity: Vec2) -> Entity<Self> {
        // Bullets are in front of the rays and the signal, so that nothing hides them.
        let style = Style { layer: if self == Self::Bullet { layer::FOREGROUND } else { 0 }, ..Style::default() };
        Entity { layers: self.layers(), velocity, edge: Edge::Despawn, style, ..Entity::new(sprite, pos, self) }
    }
}

pub(super) fn effect(space: &mut Space, assets: &Assets, sprite: &str, pos: Vec2, tint: Color) {
    space.spawn(crate::show::once(assets, sprite, pos, tint, Actor::Effect));
}
