//! The suite `narrow`: one pair of shapes at a time, whose upright boxes overlap.

use std::{cell::RefCell, f32::consts::TAU};

use metagine::{
    collision::{Body, Convex, Obb, Polygon},
    prelude::*,
};
use parry2d::{
    math::Pose as Place,
    query::{
        ShapeCastOptions, details,
        epa::EPA,
        gjk::{self, CsoPoint, GJKResult, VoronoiSimplex},
        sat,
    },
    shape::{ConvexPolygon, Cuboid},
};

use crate::{
    report::Report,
    rows::{Rows, star},
    stopwatch::Stopwatch,
};

const PAIRS: usize = 32_768;
/// Pushes are compared by how far they go this way, which tells a wrong side as well as a wrong depth.
const SLANT: Vec2 = vec2(1.0, 0.7);

pub(crate) fn run(report: &mut Report) {
    let rng = &mut Rng::new(report.seed);
    let boxes = pairs(rng, |rng| {
        let half = rng.point_in(Rect::new(4.0, 4.0, 4.0, 4.0));
        (Rect::centered(Vec2::ZERO, 2.0 * half).corners().into(), half)
    });
    // Each side is given its shapes in the form that it tests, with their rotations worked out.
    let ours: Vec<_> = each(&boxes, |&half, pose| Obb::new(Rect::centered(Vec2::ZERO, 2.0 * half), pose));
    let theirs: Vec<_> = each(&boxes, |&half, pose| (Cuboid::new(half), place(pose)));
    let overlap =
        |[(a, at), (b, bt)]: &[(Cuboid, Place); 2]| details::intersection_test_cuboid_cuboid(&at.inv_mul(bt), a, b);
    // Hidden from the compiler, which would otherwise branch on the answer.
    let sure = |yes: bool| f32::from(std::hint::black_box(u8::from(yes)));
    race(report, "box-overlap", "parry2d", (&ours, |[a, b]| sure(a.overlaps(b))), (&theirs, |it| sure(overlap(it))));
    let push = |[(a, at), (b, bt)]: &[(Cuboid, Place); 2]| {
        let between = at.inv_mul(bt);
        let (first, normal) = sat::cuboid_cuboid_find_local_separating_normal_oneway(a, b, &between);
        if first >= 0.0 {
            return 0.0;
        }
        let (second, other) = sat::cuboid_cuboid_find_local_separating_normal_oneway(b, a, &between.inverse());
        let push = if first > second { at.rotation * normal * first } else { bt.rotation * other * second.min(0.0) };
        // parry2d's separations are negative, and its second normal points from `b` to `a`.
        (if first > second { -push } else { push }).dot(SLANT)
    };
    let length = |push: metagine::collision::Push| (push.normal * push.depth).dot(SLANT);
    race(report, "box-push", "parry2d", (&ours, |[a, b]| a.push(b).map_or(0.0, length)), (&theirs, push));

    // The second starts apart, and ends where it is in the other cases.
    let motions: Vec<_> = (0..PAIRS).map(|_| math::direction(rng.float(0.0..TAU)) * 40.0).collect();
    let mut apart = boxes.clone();
    apart.iter_mut().zip(&motions).for_each(|([_, second], motion)| second.1.pos -= motion);
    let ours = each(&apart, |&half, pose| Obb::new(Rect::centered(Vec2::ZERO, 2.0 * half), pose));
    let theirs = each(&apart, |&half, pose| (Cuboid::new(half), place(pose)));
    let ours: Vec<_> = ours.into_iter().zip(motions.iter().copied()).collect();
    let theirs: Vec<_> = theirs.into_iter().zip(motions).collect();
    let cast = |([(a, at), (b, bt)], motion): &([(Cuboid, Place); 2], Vec2)| {
        let (between, motion) = (at.inv_mul(bt), at.rotation.inverse() * *motion);
        let options = ShapeCastOptions {
            compute_impact_geometry_on_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        details::cast_shapes_support_map_support_map(&between, motion, a, b, options)
            .map_or(-1.0, |hit| hit.time_of_impact)
    };
    let sweep = |([a, b], motion): &([Obb; 2], Vec2)| a.sweep(b, *motion).map_or(-1.0, |sweep| sweep.enter.max(0.0));
    race(report, "box-sweep", "parry2d", (&ours, sweep), (&theirs, cast));

    let octagons = pairs(rng, |rng| {
        let radii = rng.point_in(Rect::new(4.0, 4.0, 4.0, 4.0));
        let corners: Vec<_> = (0..8).map(|at| math::direction(at as f32 * TAU / 8.0) * radii).collect();
        (corners.clone(), corners)
    });
    let ours = each(&octagons, |corners, pose| Convex::new(&Polygon::new(corners).unwrap(), pose));
    let theirs = each(&octagons, |corners, pose| (ConvexPolygon::from_convex_hull(corners).unwrap(), place(pose)));
    // `contact_support_map_support_map`, but with the memory of its expansion kept from pair to pair.
    let epa = RefCell::new(EPA::new());
    let contact = |[(a, at), (b, bt)]: &[(ConvexPolygon, Place); 2]| {
        let (between, mut simplex) = (at.inv_mul(bt), VoronoiSimplex::new());
        simplex.reset(CsoPoint::from_shapes(&between, a, b, between.translation.normalize_or(Vec2::X)));
        let inside = gjk::closest_points(&between, a, b, 0.0, true, &mut simplex) == GJKResult::Intersection;
        let points = inside.then(|| epa.borrow_mut().closest_points(&between, a, b, &simplex)).flatten();
        points.map_or(0.0, |(on_a, on_b, _)| (at.rotation * (on_a - on_b)).dot(SLANT))
    };
    race(report, "octagon-push", "parry2d", (&ours, |[a, b]| a.push(b).map_or(0.0, length)), (&theirs, contact));

    for side in [16, 32, 64, 256] {
        masks(report, side, rng);
    }
}

fn masks(report: &mut Report, side: u32, rng: &mut Rng) {
    let stars: Vec<_> = (0..16).map(|_| star(side, rng)).collect();
    let (rows, reach): (Vec<_>, _) = (stars.iter().map(Rows::new).collect(), side as i32 - 1);
    let any =
        || (rng.int(0..16) as usize, rng.int(0..16) as usize, ivec2(rng.int(-reach..=reach), rng.int(-reach..=reach)));
    // A miss is near when it would hit a quarter of the way closer.
    let near_miss = |&(a, b, offset): &(usize, usize, IVec2)| {
        !rows[a].overlaps(&rows[b], offset) && rows[a].overlaps(&rows[b], offset * 3 / 4)
    };
    let mut any = any;
    let misses: Vec<_> = std::iter::repeat_with(&mut any).filter(near_miss).take(PAIRS).collect();
    assert!(
        (0..PAIRS)
            .map(|_| any())
            .all(|(a, b, at)| stars[a].overlap(&stars[b], at).is_some() == rows[a].overlaps(&rows[b], at))
    );
    let ours = |&(a, b, offset): &(usize, usize, IVec2)| f32::from(stars[a].overlap(&stars[b], offset).is_some());
    let theirs = |&(a, b, offset): &(usize, usize, IVec2)| f32::from(rows[a].overlaps(&rows[b], offset));
    race(report, &format!("mask-{side}"), "u64 rows", (&misses, ours), (&misses, theirs));
}

/// Pairs of shapes at any rotation. `shape` gives the corners of one, and what describes it.
fn pairs<S>(rng: &mut Rng, shape: impl Fn(&mut Rng) -> (Vec<Vec2>, S)) -> Vec<[(S, Pose); 2]> {
    let mut one = || {
        let (corners, shape) = shape(rng);
        let pose = Pose { rotation: rng.float(0.0..TAU), ..Pose::at(rng.point_in(Rect::new(0.0, 0.0, 60.0, 60.0))) };
        (Body::new(Shape::Polygon(&Polygon::new(&corners).unwrap()), pose).bounds(), (shape, pose))
    };
    let any = std::iter::repeat_with(|| [one(), one()]);
    any.filter(|[a, b]| a.0.overlaps(b.0)).map(|pair| pair.map(|it| it.1)).take(PAIRS).collect()
}

fn each<S, T>(pairs: &[[(S, Pose); 2]], make: impl Fn(&S, Pose) -> T) -> Vec<[T; 2]> {
    pairs.iter().map(|pair| pair.each_ref().map(|(shape, pose)| make(shape, *pose))).collect()
}

fn place(pose: Pose) -> Place {
    Place::new(pose.pos, pose.rotation)
}

/// Times one test on each side's pairs. The answers must agree, but for the one in a thousand that only grazes.
fn race<A, B>(
    report: &mut Report,
    case: &str,
    peer: &str,
    ours: (&[A], impl Fn(&A) -> f32),
    theirs: (&[B], impl Fn(&B) -> f32),
) {
    if !report.wants(case) {
        return;
    }
    let differ = ours.0.iter().zip(theirs.0).filter(|(a, b)| (ours.1(a) - theirs.1(b)).abs() > 0.01).count();
    assert!(differ <= PAIRS / 1000, "{case}: {differ} answers differ");
    let [mut our_watch, mut their_watch] = [(); 2].map(|()| Stopwatch::default());
    for _ in 0..45 {
        our_watch.time(|| ours.0.iter().map(&ours.1).fold(0, |all, answer| all ^ answer.to_bits()));
        their_watch.time(|| theirs.0.iter().map(&theirs.1).fold(0, |all, answer| all ^ answer.to_bits()));
        our_watch.end_batch(PAIRS);
        their_watch.end_batch(PAIRS);
    }
    report.add(case, our_watch.median(), &[(peer, their_watch.median())]);
}
