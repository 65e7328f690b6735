use metagine_collision::{Layers, Response, Solidity};
use metagine_content::{
    Assets, Data,
    map::{Object, Shape},
};
use metagine_core::{Color, Name, Pose, Vec2, math};
use metagine_draw::Style;
use serde::{Deserialize, Deserializer, de};

use crate::{
    Collider, Edge, Entity, Id, World,
    family::{carried, handedness},
    written::{self, Finite},
};

/// An entity described in RON, with its children. The fields are those of [`Entity`] and its [`Style`], and any can be
/// left out, except `data` when the game has some. Angles are in degrees here.
///
/// ```ron
/// (
///     sprite: "boss/body", layers: (is: 2), edge: Bounce, velocity: (1, 0), data: Boss(health: 40),
///     children: [
///         (sprite: "boss/gun", pos: (-20, 6), layers: (is: 2), data: Gun),
///         (sprite: "boss/gun", pos: (20, 6), scale: (-1, 1), layers: (is: 2), data: Gun),
///     ],
/// )
/// ```
#[derive(Clone, Debug)]
pub struct Prefab<T> {
    /// Its pose is measured from where it is spawned, or from its parent.
    pub entity: Entity<T>,
    /// What rides on it.
    pub children: Vec<Self>,
}

#[derive(Deserialize)]
#[serde(rename = "Prefab", deny_unknown_fields, default, bound = "T: Deserialize<'de>")]
struct Written<T> {
    pos: [Finite; 2],
    velocity: [Finite; 2],
    acceleration: [Finite; 2],
    scale: [Finite; 2],
    rotation: Finite,
    spin: Finite,
    sprite: Option<Name>,
    frame: Option<u16>,
    tint: Color,
    layer: i16,
    additive: bool,
    hidden: bool,
    #[serde(deserialize_with = "written::collider")]
    collider: Collider,
    layers: Layers,
    lifetime: Option<u32>,
    edge: Edge,
    slides: bool,
    #[serde(deserialize_with = "written::response")]
    response: Response,
    nudge: u8,
    drops: bool,
    pushable: Finite,
    solidity: Solidity,
    data: Option<T>,
    children: Vec<Prefab<T>>,
}

impl<T> Default for Written<T> {
    fn default() -> Self {
        let zero = Finite(0.0);
        Self {
            pos: [zero; 2],
            velocity: [zero; 2],
            acceleration: [zero; 2],
            scale: [Finite(1.0); 2],
            rotation: zero,
            spin: zero,
            sprite: None,
            frame: None,
            tint: Color::WHITE,
            layer: 0,
            additive: false,
            hidden: false,
            collider: Collider::Sprite,
            layers: Layers::NONE,
            lifetime: None,
            edge: Edge::Free,
            slides: false,
            response: Response::None,
            nudge: 0,
            drops: false,
            pushable: zero,
            solidity: Solidity::Open,
            data: None,
            children: Vec::new(),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Prefab<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let it = Written::<T>::deserialize(from)?;
        let nothing = || T::deserialize(de::value::UnitDeserializer::<D::Error>::new()).ok();
        let data = it.data.or_else(nothing).ok_or_else(|| de::Error::missing_field("data"))?;
        let vector = |[x, y]: [Finite; 2]| Vec2::new(x.0, y.0);
        let entity = Entity {
            velocity: vector(it.velocity),
            acceleration: vector(it.acceleration),
            scale: vector(it.scale),
            rotation: it.rotation.0.to_radians(),
            spin: it.spin.0.to_radians(),
            sprite: it.sprite,
            frame: it.frame,
            style: Style { tint: it.tint, layer: it.layer, additive: it.additive, ..Style::default() },
            hidden: it.hidden,
            layers: it.layers,
            lifetime: it.lifetime,
            edge: it.edge,
            slides: it.slides,
            response: it.response,
            nudge: it.nudge,
            drops: it.drops,
            pushable: it.pushable.0,
            solidity: it.solidity,
            ..Entity::shaped(it.collider, vector(it.pos), data)
        };
        Ok(Self { entity, children: it.children })
    }
}

impl<T: Clone> Prefab<T> {
    /// Spawns it and its children at a position or in a [`Pose`], and returns the id of the topmost. Its velocity and spin
    /// are turned and mirrored with it. Its acceleration is not, since that is usually gravity.
    pub fn spawn(&self, world: &mut World<T>, at: impl Into<Pose>) -> Id {
        let base = at.into();
        let pose = carried(base, self.entity.pose());
        let id = world.spawn(Entity {
            pos: pose.pos,
            scale: pose.scale,
            rotation: pose.rotation,
            velocity: math::direction(base.rotation).rotate(self.entity.velocity * base.scale.signum()),
            spin: self.entity.spin * handedness(base) + 0.0,
            ..self.entity.clone()
        });
        for prefab in &self.children {
            let child = prefab.spawn(world, pose);
            world.attach_at(child, id, prefab.entity.pose());
        }
        id
    }
}

impl<T: Clone + Data> World<T> {
    /// Spawns the [`Prefab`] in the file `name.ron`. When that is missing or broken, the cause is logged once and
    /// nothing is spawned.
    pub fn spawn_prefab(&mut self, assets: &Assets, name: impl Into<Name>, at: impl Into<Pose>) -> Option<Id> {
        Some(assets.data_or_report::<Prefab<T>>(name)?.spawn(self, at))
    }

    /// For each visible object of a map that has a class, spawns the prefab of that name at the object's middle,
    /// turned and flipped like it. `finish` can then apply the object's properties. One of the class `solid` or
    /// `oneway` is part of the map's tiles, and is left out.
    pub fn spawn_objects<'a>(
        &mut self,
        assets: &Assets,
        objects: impl IntoIterator<Item = &'a Object>,
        mut finish: impl FnMut(&mut Entity<T>, &Object),
    ) {
        for object in
            objects.into_iter().filter(|object| object.visible && !object.class.is_empty() && !object.is_wall())
        {
            let flips = match object.shape {
                Shape::Tile(tile) => tile.orientation().vector(Vec2::ONE),
                _ => Vec2::ONE,
            };
            let pose = Pose { pos: object.center(), scale: flips, rotation: object.rotation };
            if let Some(id) = self.spawn_prefab(assets, &object.class, pose) {
                finish(&mut self[id], object);
            }
        }
    }
}
