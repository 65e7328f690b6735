//! How all the members of one kind look, collide and move, as a RON file says.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use metagine_collision::{Body, Layers, Response};
use metagine_content::{Assets, Cel};
use metagine_core::{Color, Name, Pose, Rect, Vec2, range::within, vec2};
use metagine_draw::Style;
use serde::{Deserialize, Deserializer, de};
use smallvec::SmallVec;

use super::MemberData;
use crate::{
    Collider, Edge, Entity,
    script::Script,
    written::{self, degrees, signed, unsigned},
};

/// A kind's file, for a crowd whose members carry a `T`.
pub(super) struct KindFile<T> {
    pub(super) kind: Arc<Kind>,
    /// What a member starts with, unless the game makes it.
    pub(super) data: Option<T>,
}

#[derive(Debug)]
pub(super) struct Kind {
    /// An entity that looks and collides as a member does, before that turns.
    pub(super) entity: Entity<()>,
    pub(super) facing: Facing,
    pub(super) graze: f32,
    pub(super) course: Course,
    pub(super) homing: Option<Homing>,
    pub(super) chase: Option<Chase>,
    /// The radius of the room that it keeps from others, or 0.
    pub(super) apart: f32,
    pub(super) script: Option<Script<Name>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub(super) enum Facing {
    #[default]
    Fixed,
    /// Its picture's right points the way that it goes.
    Travel,
    /// It is mirrored while it goes left.
    Flip,
}

/// What changes a member's speed and heading in each tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Course {
    pub(super) thrust: f32,
    pub(super) drag: f32,
    pub(super) least_speed: f32,
    pub(super) most_speed: f32,
    pub(super) turn: f32,
}

impl Course {
    pub(super) const STRAIGHT: Self =
        Self { thrust: 0.0, drag: 0.0, least_speed: 0.0, most_speed: f32::MAX, turn: 0.0 };
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Homing {
    pub(super) layers: u32,
    /// The most that it turns in a tick.
    #[serde(deserialize_with = "degrees")]
    pub(super) turn: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Chase {
    pub(super) layers: u32,
    #[serde(deserialize_with = "unsigned")]
    pub(super) speed: f32,
    /// The ticks that it takes to get from rest to its speed.
    #[serde(default = "Chase::usual_inertia", deserialize_with = "unsigned")]
    pub(super) inertia: f32,
    /// It takes no notice of what is further away than this.
    #[serde(default = "Chase::any_range", deserialize_with = "unsigned")]
    pub(super) range: f32,
    /// Whether it keeps up its speed in a crush, instead of waiting for room.
    #[serde(default)]
    pub(super) shoves: bool,
}

impl Chase {
    fn usual_inertia() -> f32 {
        4.0
    }

    fn any_range() -> f32 {
        1e18
    }
}

#[derive(Deserialize)]
#[serde(rename = "Kind", deny_unknown_fields, default, bound = "T: Deserialize<'de>")]
struct Written<T> {
    sprite: Option<Name>,
    tint: Color,
    layer: i16,
    additive: bool,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    scale: f32,
    facing: Facing,
    #[serde(deserialize_with = "degrees")]
    rotation: f32,
    #[serde(deserialize_with = "degrees")]
    spin: f32,
    #[serde(deserialize_with = "written::collider")]
    collider: Collider,
    layers: Layers,
    #[serde(deserialize_with = "unsigned")]
    graze: f32,
    #[serde(deserialize_with = "signed")]
    acceleration: Vec2,
    #[serde(deserialize_with = "signed")]
    thrust: f32,
    #[serde(deserialize_with = "within::<_, _, 0, 1>")]
    drag: f32,
    #[serde(deserialize_with = "unsigned")]
    least_speed: f32,
    #[serde(deserialize_with = "unsigned")]
    most_speed: f32,
    #[serde(deserialize_with = "degrees")]
    turn: f32,
    homing: Option<Homing>,
    chase: Option<Chase>,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    apart: f32,
    slides: bool,
    #[serde(deserialize_with = "written::response")]
    response: Response,
    lifetime: Option<u32>,
    edge: Option<Edge>,
    script: Option<Script<Name>>,
    data: Option<T>,
}

impl<T> Default for Written<T> {
    fn default() -> Self {
        Self {
            sprite: None,
            tint: Color::WHITE,
            layer: 0,
            additive: false,
            scale: 1.0,
            facing: Facing::Fixed,
            rotation: 0.0,
            spin: 0.0,
            collider: Collider::Sprite,
            layers: Layers::NONE,
            graze: 0.0,
            acceleration: Vec2::ZERO,
            thrust: 0.0,
            drag: 0.0,
            least_speed: Course::STRAIGHT.least_speed,
            most_speed: Course::STRAIGHT.most_speed,
            turn: 0.0,
            homing: None,
            chase: None,
            apart: 0.0,
            slides: false,
            response: Response::None,
            lifetime: None,
            edge: None,
            script: None,
            data: None,
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for KindFile<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let it = Written::<T>::deserialize(from)?;
        if it.least_speed > it.most_speed {
            return Err(de::Error::custom("`least_speed` is above `most_speed`"));
        } else if it.homing.is_some() && it.chase.is_some() {
            return Err(de::Error::custom("a kind can have `homing` or `chase`, and not both"));
        } else if matches!(it.collider, Collider::Mask(_)) {
            return Err(de::Error::custom("a member has no mask of its own; leave `collider` out to use its sprite's"));
        }
        // A horde comes in from outside the area, and may have to wait there.
        let usual_edge = if it.chase.is_some() { Edge::Free } else { Edge::Despawn };
        let entity = Entity {
            sprite: it.sprite,
            style: Style { tint: it.tint, layer: it.layer, additive: it.additive, ..Style::default() },
            scale: Vec2::splat(it.scale),
            rotation: it.rotation,
            spin: it.spin,
            layers: it.layers,
            acceleration: it.acceleration,
            slides: it.slides,
            response: it.response,
            lifetime: it.lifetime,
            edge: it.edge.unwrap_or(usual_edge),
            ..Entity::shaped(it.collider, Vec2::ZERO, ())
        };
        let Written {
            facing, graze, thrust, drag, least_speed, most_speed, turn, homing, chase, apart, script, ..
        } = it;
        let course = Course { thrust, drag, least_speed, most_speed, turn };
        let kind = Kind { entity, facing, graze, course, homing, chase, apart, script };
        Ok(Self { kind: kind.into(), data: it.data })
    }
}

impl Kind {
    #[inline(always)]
    pub(super) fn rotation(&self, heading: f32, age: u32) -> f32 {
        let facing = if self.facing == Facing::Travel { heading } else { 0.0 };
        facing + self.entity.rotation + self.entity.spin * age as i32 as f32
    }

    /// One that goes straight up or down is not mirrored, whichever side of that rounding has put it.
    #[inline(always)]
    pub(super) fn is_mirrored(&self, heading: f32) -> bool {
        (self.facing == Facing::Flip) & (heading.abs() > FRAC_PI_2 + 1e-3)
    }

    #[inline(always)]
    pub(super) fn pose(&self, pos: Vec2, heading: f32, age: u32) -> Pose {
        let scale = self.entity.scale * vec2(if self.is_mirrored(heading) { -1.0 } else { 1.0 }, 1.0);
        Pose { pos, scale, rotation: self.rotation(heading, age) }
    }

    #[inline(always)]
    pub(super) fn cel<'a>(&self, age: u32, assets: &'a Assets) -> Option<&'a Cel> {
        Some(self.entity.animation(assets)?.at(age))
    }

    /// A member as the collision crate sees it, at rest.
    #[inline(always)]
    pub(super) fn body<'a>(&'a self, pos: Vec2, heading: f32, age: u32, assets: &'a Assets) -> Option<Body<'a>> {
        let shape = self.entity.collider.shape(assets, || self.cel(age, assets))?;
        Some(Body::new(shape, self.pose(pos, heading, age)))
    }

    /// A box that holds a member's collider in any pose, from its position.
    pub(super) fn reach(&self, assets: &Assets) -> Rect {
        let extent = self.entity.extent(assets);
        match self.entity.collider {
            Collider::Circle(_) => extent,
            Collider::Boxes(_) => {
                let frames = self.entity.animation(assets).map_or(0, |sprite| sprite.frames().len());
                let on_frame = |frame| Entity { frame: Some(frame as u16), ..self.entity.clone() }.extent(assets);
                let boxes = (0..frames).map(on_frame).filter(|rect| !rect.is_empty());
                self.in_any_pose(boxes.reduce(Rect::union).unwrap_or_default())
            }
            _ => self.in_any_pose(extent),
        }
    }

    /// A box that holds a member's picture and its collider in any pose, from its position.
    pub(super) fn sight(&self, assets: &Assets) -> Rect {
        self.in_any_pose(self.entity.sight(assets))
    }

    /// Whether its members have poses of their own.
    pub(super) fn turns(&self) -> bool {
        self.facing == Facing::Travel || self.entity.spin != 0.0
    }

    fn in_any_pose(&self, rect: Rect) -> Rect {
        let furthest = rect.min.abs().max(rect.max.abs());
        // A picture's corner is rounded to a pixel, one way or the other.
        if rect.is_empty() {
            rect
        } else if self.turns() || self.facing == Facing::Flip && self.entity.rotation != 0.0 {
            Rect::default().grown(furthest.length() + 1.5)
        } else if self.facing == Facing::Flip {
            rect.union(Rect { min: vec2(-furthest.x - 1.0, rect.min.y), max: vec2(furthest.x + 1.0, rect.max.y) })
        } else {
            rect
        }
    }
}

/// Loads a kind and all that its script can lead to, so that a mistake is reported now and not in the middle of a
/// fight.
pub(crate) fn check_kind<T: MemberData>(name: Name, assets: &Assets) {
    let mut names = SmallVec::<Name, 16>::from([name]);
    let mut checked = 0;
    while let Some(&name) = names.get(checked) {
        checked += 1;
        let Some(file) = assets.data_or_report::<KindFile<T>>(name) else { continue };
        file.kind.entity.animation(assets);
        if let Some(script) = &file.kind.script {
            script.each_kind(&mut |next| {
                if !names.contains(&next) {
                    names.push(next);
                }
            });
        }
    }
}
