//! Random shapes and poses, and what they cover by plain geometry.

use std::{
    collections::BTreeSet,
    f32::consts::{FRAC_PI_2, TAU},
};

use metagine_collision::{Body, Mask, Polygon, Pose, Rect, Shape, Vec2, ivec2, vec2};
use metagine_core::{Rng, math};

#[derive(Clone, Debug)]
pub(crate) enum Figure {
    Box(Rect),
    Circle(f32),
    Capsule([Vec2; 2], f32),
    Polygon(Polygon),
    Mask(Box<Mask>),
}

impl Figure {
    pub(crate) fn convex(rng: &mut Rng) -> Self {
        match rng.int(0..4) {
            0 => Self::Box(Rect::centered(within(rng, 4.0), vec2(rng.float(0.3..24.0), rng.float(0.3..24.0)))),
            1 => Self::Circle(rng.float(0.3..12.0)),
            2 => Self::Capsule([within(rng, 12.0), within(rng, 12.0)], rng.float(0.3..5.0)),
            _ => Self::Polygon(polygon(rng)),
        }
    }

    pub(crate) fn any(rng: &mut Rng) -> Self {
        if rng.chance(0.5) { Self::convex(rng) } else { Self::Mask(Box::new(mask(rng, 20))) }
    }

    pub(crate) fn shape(&self) -> Shape<'_> {
        match self {
            Self::Box(rect) => Shape::Box(*rect),
            Self::Circle(radius) => Shape::Circle(*radius),
            &Self::Capsule([from, to], radius) => Shape::Capsule { from, to, radius },
            Self::Polygon(polygon) => Shape::Polygon(polygon),
            Self::Mask(mask) => Shape::Mask(mask),
        }
    }
}

pub(crate) fn within(rng: &mut Rng, reach: f32) -> Vec2 {
    rng.point_in(Rect::default().grown(reach))
}

pub(crate) fn polygon(rng: &mut Rng) -> Polygon {
    let (count, radii) = (rng.int(3..=16), vec2(rng.float(2.0..12.0), rng.float(2.0..12.0)));
    let turn = rng.pick([-TAU, TAU]).unwrap() / count as f32;
    let corners: Vec<_> =
        (0..count).map(|at| math::direction((at as f32 + rng.float(0.0..0.6)) * turn) * radii).collect();
    Polygon::new(&corners).unwrap()
}

/// Specks, or a blob with holes. It has at least one pixel.
pub(crate) fn mask(rng: &mut Rng, most_side: i32) -> Mask {
    let (size, density) = (ivec2(rng.int(1..=most_side), rng.int(1..=most_side)), rng.pick([0.02, 0.2, 0.9]).unwrap());
    let round = rng.chance(0.5);
    let mut mask = Mask::from_fn(size.x as u32, size.y as u32, |x, y| {
        rng.chance(density) && (!round || (vec2(x as f32, y as f32) / size.as_vec2() - 0.5).length() < 0.45)
    });
    mask.set(ivec2(rng.int(0..size.x), rng.int(0..size.y)), true);
    if rng.chance(0.3) {
        mask.origin = within(rng, 6.0).round();
    }
    mask
}

/// Upright, or flipped, scaled whole and turned by quarters.
pub(crate) fn whole_pose(rng: &mut Rng, reach: f32) -> Pose {
    let mut pose = Pose::at(within(rng, reach));
    if rng.chance(0.5) {
        pose.scale = Vec2::from([(); 2].map(|()| rng.pick([1.0, 1.0, -1.0, 2.0, -3.0]).unwrap()));
        pose.rotation = rng.int(-2..=4) as f32 * FRAC_PI_2;
    } else if rng.chance(0.4) {
        pose.scale.x = -1.0;
    }
    pose
}

pub(crate) fn pose(rng: &mut Rng, reach: f32) -> Pose {
    let pose = whole_pose(rng, reach);
    if rng.chance(0.5) {
        pose
    } else {
        Pose { scale: pose.scale * rng.float(0.5..1.2), rotation: rng.float(-7.0..7.0), ..pose }
    }
}

pub(crate) fn solid(mask: &Mask) -> impl Iterator<Item = Vec2> {
    let all = (0..mask.size().y).flat_map(|y| (0..mask.size().x).map(move |x| ivec2(x, y)));
    all.filter(|&pixel| mask.get(pixel)).map(|pixel| pixel.as_vec2())
}

/// The screen's pixels, as row and column, whose centres fall on a solid one of `mask` when nudged by all of
/// `nudges`.
pub(crate) fn covered(mask: &Mask, pose: Pose, nudges: &[Vec2]) -> BTreeSet<(i32, i32)> {
    let place = pose.pixels(mask.origin);
    let area = place.bounds(Rect { min: Vec2::ZERO, max: mask.size().as_vec2() }).grown(2.0);
    let all = (area.min.y as i32..area.max.y as i32)
        .flat_map(|y| (area.min.x as i32..area.max.x as i32).map(move |x| (y, x)));
    let under = |center: Vec2| mask.get(place.inverse().point(center).floor().as_ivec2());
    all.filter(|&(y, x)| nudges.iter().all(|nudge| under(ivec2(x, y).as_vec2() + 0.5 + nudge))).collect()
}

/// A convex body's corners and radius at the end of the tick, worked out here.
pub(crate) fn outline(body: &Body) -> (Vec<Vec2>, f32) {
    let turn = vec2(math::cos(body.pose.rotation), math::sin(body.pose.rotation));
    let place = |corners: &[Vec2]| {
        let mut corners: Vec<_> = corners.iter().map(|it| body.pose.pos + turn.rotate(it * body.pose.scale)).collect();
        if body.pose.scale.element_product() < 0.0 {
            corners.reverse();
        }
        (corners, 0.0)
    };
    match body.shape {
        Shape::Box(rect) => place(&rect.corners()),
        Shape::Circle(radius) => (vec![body.pose.pos], radius * body.pose.scale.abs().max_element()),
        Shape::Capsule { from, to, radius } => (place(&[from, to]).0, radius * body.pose.scale.abs().max_element()),
        Shape::Polygon(polygon) => place(polygon.corners()),
        Shape::Mask(_) => unreachable!("a mask is not convex"),
    }
}

/// The body at rest where it is at `time`.
pub(crate) fn at_time<'a>(body: &Body<'a>, time: f32) -> Body<'a> {
    let rotation = body.pose.rotation - body.turn * (1.0 - time);
    Body::new(body.shape, Pose { pos: body.from.lerp(body.pose.pos, time), rotation, ..body.pose })
}
