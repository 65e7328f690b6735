//! What is in the world, and what can hit what.

use metagine::prelude::*;

pub(crate) type Space = World<Thing>;

pub(crate) const ABLE: u32 = 1;
pub(crate) const BOMB: u32 = 2;
pub(crate) const ALIEN: u32 = 4;
pub(crate) const SHIELD: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Thing {
    Able,
    Shot,
    /// An alien's shot, of one of the tuning's kinds.
    Bomb(usize),
    Alien {
        column: u8,
        points: u32,
        color: Color,
    },
    Saucer,
    Shield,
    /// The points that a saucer was worth, shown where it burst.
    Prize(u32),
    Effect,
}

impl Thing {
    /// An entity of this kind, on its layers.
    pub(crate) fn entity(self, sprite: impl Into<Name>, pos: Vec2) -> Entity<Self> {
        let layers = match self {
            Self::Able => Layers::new(ABLE, 0),
            Self::Shot => Layers::new(0, ALIEN | BOMB | SHIELD),
            Self::Bomb(_) => Layers::new(BOMB, ABLE | SHIELD),
            Self::Alien { .. } => Layers::new(ALIEN, SHIELD),
            Self::Saucer => Layers::new(ALIEN, 0),
            Self::Shield => Layers::new(SHIELD, 0),
            Self::Prize(_) | Self::Effect => Layers::NONE,
        };
        Entity { layers, ..Entity::new(sprite, pos, self) }
    }
}

/// Plays an animation once, over everything else.
pub(crate) fn effect(space: &mut Space, assets: &Assets, sprite: &str, pos: Vec2, tint: Color) {
    space.spawn(crate::show::once(assets, sprite, pos, tint, Thing::Effect));
}
