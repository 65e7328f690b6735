//! The collision crate's shapes and tiles as rapier's colliders.

use metagine_collision::{Body, Shape, Solidity, Tiles};
use metagine_core::{IVec2, Pose, Rect, Vec2, ivec2};
use rapier2d::prelude::{
    ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule, ColliderBuilder,
    ContactModificationContext, Group, InteractionGroups, InteractionTestMode, PairFilterContext, PhysicsHooks,
    SolverFlags,
};

use crate::{BodyDef, BodyId, Physics, TICKS};

/// It has none when the shape has no area.
pub(crate) fn collider(shape: Shape, scale: Vec2) -> Option<ColliderBuilder> {
    let body = Body::new(shape, Pose { scale, ..Pose::default() });
    let bounds = Some(body.bounds()).filter(|bounds| !bounds.is_empty() && bounds.size().is_finite())?;
    match shape {
        Shape::Box(_) => Some(cuboid(bounds)),
        Shape::Circle(_) => Some(ColliderBuilder::ball(bounds.size().x / 2.0)),
        Shape::Polygon(_) => ColliderBuilder::convex_hull(&body.hull().collect::<Vec<_>>()),
        Shape::Mask(mask) => {
            let place = body.pose.pixels(mask.origin);
            let runs = mask.runs().map(|(y, run)| Rect::new(run.start as f32, y as f32, run.len() as f32, 1.0));
            ColliderBuilder::convex_hull(&runs.flat_map(Rect::corners).map(|at| place.point(at)).collect::<Vec<_>>())
        }
    }
}

fn cuboid(rect: Rect) -> ColliderBuilder {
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

impl Physics {
    /// Adds one fixed body for the outline of the solid tiles and for the one-way ones, with no seams to snag on. When
    /// the tiles change, remove it and add them again.
    pub fn add_tiles(&mut self, tiles: &Tiles) -> BodyId {
        let solid = |cell| tiles.get(cell) == Solidity::Solid;
        let mut corners = Vec::new();
        for (side, out) in [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X].into_iter().enumerate() {
            let faces = runs(tiles, out.perp().abs(), |cell| solid(cell) && !solid(cell + out));
            corners.extend(faces.flat_map(|run| [side, (side + 1) % 4].map(|corner| run.corners()[corner])));
        }
        let ends = (0..corners.len() as u32).step_by(2).map(|at| [at, at + 1]).collect();
        // rapier's voxels would do, but a ball that leaves them leaves a stale contact in its solver.
        let outline = (!corners.is_empty()).then(|| ColliderBuilder::polyline(corners, Some(ends)));
        let hooks = ActiveHooks::MODIFY_SOLVER_CONTACTS | ActiveHooks::FILTER_CONTACT_PAIRS;
        let ledges = runs(tiles, IVec2::X, |cell| tiles.get(cell) == Solidity::OneWay);
        let ledges = ledges.map(|run| cuboid(run).active_hooks(hooks));
        self.insert(outline.into_iter().chain(ledges).collect(), &BodyDef::fixed(Vec2::ZERO))
    }
}

/// The longest rows or columns of the tiles that are `wanted`.
fn runs(tiles: &Tiles, along: IVec2, wanted: impl Fn(IVec2) -> bool + Copy) -> impl Iterator<Item = Rect> {
    let size = tiles.size().as_ivec2();
    let cells = (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)));
    cells.filter(move |&cell| wanted(cell) && !wanted(cell - along)).map(move |first| {
        let length = (1..).take_while(|&step| wanted(first + along * step)).count();
        tiles.rect(first).union(tiles.rect(first + along * length as i32))
    })
}

/// Lets bodies through one-way tiles from every side but the top.
pub(crate) struct OneWay;

impl PhysicsHooks for OneWay {
    /// rapier's sweeps ask only this, and would otherwise hold a jump back at the underside.
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let mut bodies = [context.rigid_body1, context.rigid_body2].into_iter().flatten();
        let rising = bodies.any(|body| context.bodies[body].linvel().y < -0.5 * TICKS);
        (!rising).then_some(SolverFlags::default())
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let first = &context.colliders[context.collider1];
        let up = if first.active_hooks().is_empty() { first.rotation().inverse() * Vec2::Y } else { Vec2::NEG_Y };
        context.update_as_oneway_platform(up, 0.1);
        // A body that is deeper than its fall explains has come from below, and ended its rise inside.
        let bodies = [context.rigid_body1, context.rigid_body2].into_iter().flatten();
        let fall = bodies.map(|body| context.bodies[body].linvel().y / TICKS).fold(0.0, f32::max);
        if let Some(rigid) = context.rigid_mut()
            && rigid.solver_contacts.iter().any(|contact| contact.dist < -2.0 - fall)
        {
            rigid.solver_contacts.clear();
        }
    }
}
