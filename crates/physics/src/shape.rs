//! The collision crate's shapes as rapier's colliders.

use metagine_collision::{Body, Shape};
use metagine_core::{Pose, Rect, Vec2};
use rapier2d::prelude::{
    ActiveCollisionTypes, ActiveEvents, CoefficientCombineRule, ColliderBuilder, Group, InteractionGroups,
    InteractionTestMode,
};

use crate::BodyDef;

/// It has none when the shape has no area.
pub(crate) fn collider(shape: Shape, scale: Vec2) -> Option<ColliderBuilder> {
    let body = Body::new(shape, Pose { scale, ..Pose::default() });
    let bounds = Some(body.bounds()).filter(|bounds| !bounds.is_empty() && bounds.size().is_finite())?;
    match shape {
        Shape::Box(_) => Some(cuboid(bounds)),
        Shape::Circle(_) => Some(ColliderBuilder::ball(bounds.size().x / 2.0)),
        Shape::Capsule { from, to, radius } => {
            Some(ColliderBuilder::capsule_from_endpoints(from * scale, to * scale, radius * scale.abs().max_element()))
        }
        Shape::Polygon(_) => ColliderBuilder::convex_hull(&body.hull().collect::<Vec<_>>()),
        Shape::Mask(mask) => {
            let place = body.pose.pixels(mask.origin);
            let runs = mask.runs().map(|(y, run)| Rect::new(run.start as f32, y as f32, run.len() as f32, 1.0));
            ColliderBuilder::convex_hull(&runs.flat_map(Rect::corners).map(|at| place.point(at)).collect::<Vec<_>>())
        }
    }
}

pub(crate) fn cuboid(rect: Rect) -> ColliderBuilder {
    ColliderBuilder::cuboid(rect.size().x / 2.0, rect.size().y / 2.0).translation(rect.center())
}

/// The collider with the material and layers of `def`.
pub(crate) fn dressed(collider: ColliderBuilder, def: &BodyDef) -> ColliderBuilder {
    let [is, hits] = [def.layers.is, def.layers.hits].map(Group::from_bits_retain);
    let sensed = ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED;
    collider
        .density(def.density)
        .friction(def.friction)
        .restitution(def.bounce)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .sensor(def.sensor)
        .collision_groups(InteractionGroups::new(is, hits, InteractionTestMode::Or))
        .active_collision_types(if def.sensor { sensed } else { ActiveCollisionTypes::default() })
        .active_events(ActiveEvents::COLLISION_EVENTS)
}
