//! One of a crowd, as a game sees it.

use metagine_content::Data;
use metagine_core::{IVec2, Name, Vec2};
use serde::{Deserialize, Serialize};

use crate::Id;

/// What each member of a crowd can carry for the game: a small `Copy` value, such as its health or its owner.
pub trait MemberData: Copy + Default + Data {}

impl<T: Copy + Default + Data> MemberData for T {}

/// One of a [`Crowd`](crate::Crowd). This is a copy: [`change`](crate::Crowd::change) and [`each`](crate::Crowd::each)
/// write one back.
///
/// ```
/// # use metagine_core::vec2;
/// # use metagine_entity::Member;
/// let bullet = Member { velocity: vec2(0.0, 2.0), ..Member::new("bullets/orb", vec2(240.0, 90.0), ()) };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member<T> {
    /// The name of the RON file that says how it looks, collides and moves. Setting another turns it into a new member
    /// of that kind, with a new id and an age of 0.
    pub kind: Name,
    /// Where its origin is. Setting this teleports it.
    pub pos: Vec2,
    /// In pixels a tick.
    pub velocity: Vec2,
    /// The angle of its velocity, clockwise in radians. At rest it keeps the last, and only then can it be set.
    pub heading: f32,
    /// The ticks since it was spawned. Its animation, its lifetime and its script go by this.
    pub age: u32,
    /// For how many more ticks it is drawn white.
    pub flash: u8,
    /// Setting this to false despawns it.
    pub alive: bool,
    /// The game's own.
    pub data: T,
}

impl<T> Member<T> {
    /// A member at rest.
    #[inline]
    pub fn new(kind: impl Into<Name>, pos: Vec2, data: T) -> Self {
        Self { kind: kind.into(), pos, velocity: Vec2::ZERO, heading: 0.0, age: 0, flash: 0, alive: true, data }
    }
}

/// Names one member for as long as it lives, also across a save. Afterwards it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId {
    pub(super) group: u32,
    pub(super) serial: u32,
}

/// What a member has hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Other {
    /// An entity of the world.
    Entity(Id),
    /// The tile at this column and row.
    Tile(IVec2),
    /// Another of the crowd.
    Member(MemberId),
}

/// A `Do` step that a member's script has come to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue<T> {
    /// What the step has in its brackets.
    pub name: Name,
    /// Whose script it is. That may have been despawned since.
    pub id: MemberId,
    /// The member as it was then.
    pub member: Member<T>,
}
