//! Boxes, circles, capsules and polygons, held against clipping and against parry2d.

use metagine_collision::{Body, Convex, Obb, Polygon, Pose, Rect, Shape, Vec2, vec2};
use parry2d::{
    math::Pose as Isometry,
    query::{self, PointQuery, ShapeCastOptions},
    shape::{Segment, SharedShape},
    utils::point_in_poly2d,
};

use crate::{
    figures::{Figure, at_time, outline, polygon, pose, within},
    for_seeds,
};

/// The area that two clockwise polygons share, by cutting one along each edge of the other.
fn shared_area(subject: &[Vec2], knife: &[Vec2]) -> f32 {
    let edges = |corners: &[Vec2]| {
        (0..corners.len()).map(|at| (corners[at], corners[(at + 1) % corners.len()])).collect::<Vec<_>>()
    };
    let left = edges(knife).into_iter().fold(subject.to_vec(), |subject, (from, to)| {
        let inside = |point: Vec2| (to - from).perp_dot(point - from);
        let cut = |(p, q): (Vec2, Vec2)| {
            let crossing =
                ((inside(p) >= 0.0) != (inside(q) >= 0.0)).then(|| p.lerp(q, inside(p) / (inside(p) - inside(q))));
            (inside(p) >= 0.0).then_some(p).into_iter().chain(crossing)
        };
        edges(&subject).into_iter().flat_map(cut).collect()
    });
    edges(&left).iter().map(|(from, to)| (from - left[0]).perp_dot(to - left[0])).sum::<f32>() / 2.0
}

/// The body in parry's terms.
fn peer(body: &Body) -> (Isometry, SharedShape) {
    match outline(body) {
        (corners, 0.0) => (Isometry::IDENTITY, SharedShape::convex_polyline_unmodified(corners).unwrap()),
        (ends, radius) if ends.len() == 2 => (Isometry::IDENTITY, SharedShape::capsule(ends[0], ends[1], radius)),
        (center, radius) => (Isometry::from_translation(center[0]), SharedShape::ball(radius)),
    }
}

/// How far apart two bodies are by parry, or minus how deep they overlap.
fn separation(a: &Body, b: &Body) -> f32 {
    let ((a_pose, a), (b_pose, b)) = (peer(a), peer(b));
    // Its search for the depth gives up on some shapes that barely touch.
    let contact = query::contact(&a_pose, &*a, &b_pose, &*b, 1e4).unwrap();
    contact.map_or_else(|| query::distance(&a_pose, &*a, &b_pose, &*b).unwrap().distance, |contact| contact.dist)
}

#[test]
fn separating_axes_find_an_overlap_exactly_when_clipping_leaves_an_area() {
    let overlaps = std::cell::Cell::new(0);
    for_seeds(3000, |rng| {
        let rects =
            [(); 2].map(|()| Rect::centered(within(rng, 3.0), vec2(rng.float(1.0..24.0), rng.float(1.0..24.0))));
        let (polygons, poses) = ([polygon(rng), polygon(rng)], [pose(rng, 14.0), pose(rng, 14.0)]);
        let (boxes, convexes) =
            ([0, 1].map(|at| Obb::new(rects[at], poses[at])), [0, 1].map(|at| Convex::new(&polygons[at], poses[at])));
        let cases = [
            (rects.map(Shape::Box), boxes[0].overlaps(&boxes[1]), boxes[0].push(&boxes[1])),
            (
                polygons.each_ref().map(Shape::Polygon),
                convexes[0].overlaps(&convexes[1]),
                convexes[0].push(&convexes[1]),
            ),
        ];
        for (shapes, overlap, push) in cases {
            let [a, b] = [0, 1].map(|at| Body::new(shapes[at], poses[at]));
            let area = |shift: Vec2| shared_area(&outline(&a).0, &outline(&b.moving(shift)).0);
            assert_eq!(overlap, push.is_some());
            let Some(push) = push else {
                assert!(area(Vec2::ZERO) < 1e-3);
                continue;
            };
            overlaps.set(overlaps.get() + 1);
            assert!(area(push.normal * (push.depth + 1e-3)) < 1e-3);
            assert!(push.depth < 0.05 || area(push.normal * (push.depth - 0.05)) > 0.0);
            assert!((push.depth + separation(&a, &b)).abs() < 0.02, "{push:?} {}", separation(&a, &b));
        }
    });
    assert!((2000..5000).contains(&overlaps.get()), "{overlaps:?}");
}

#[test]
fn parry_confirms_the_depth_and_the_distance_of_every_convex_pair() {
    for_seeds(3000, |rng| {
        let figures = [Figure::convex(rng), Figure::convex(rng)];
        let [a, b] = figures.each_ref().map(|figure| Body::new(figure.shape(), pose(rng, 14.0)));
        let expected = separation(&a, &b);
        match a.contact(&b) {
            None => assert!(expected > -1e-2, "{expected}"),
            Some(contact) => {
                assert!((contact.depth + expected).abs() < 0.02 + contact.depth * 0.01, "{contact:?} {expected}");
                assert!(contact.time == 0.0 && contact.lasting && contact.normal.is_normalized());
                assert!(separation(&a, &b.moving(contact.normal * contact.depth)).abs() < 0.02);
                assert!([a, b].iter().all(|body| body.distance(contact.point) < 1e-3));
            }
        }
        let (point, (corners, radius)) = (within(rng, 30.0), outline(&a));
        let sides = (0..corners.len()).map(|at| Segment::new(corners[at], corners[(at + 1) % corners.len()]));
        let to_edge = sides.map(|side| side.distance_to_local_point(point, true)).fold(f32::MAX, f32::min);
        let expected = if point_in_poly2d(point, &corners) { 0.0 } else { (to_edge - radius).max(0.0) };
        assert!((a.distance(point) - expected).abs() < 1e-3, "{} {expected}", a.distance(point));
    });
}

#[test]
fn parry_confirms_the_time_of_impact_when_both_move() {
    let swept = std::cell::Cell::new(0);
    for_seeds(3000, |rng| {
        let figures = [Figure::convex(rng), Figure::convex(rng)];
        let [a, b] = figures.each_ref().map(|figure| {
            let pose = pose(rng, 60.0);
            Body::new(figure.shape(), pose).moving((within(rng, 30.0) - pose.pos) * rng.float(0.5..3.0))
        });
        let [(a_pose, a_shape), (b_pose, b_shape)] = [a, b].map(|body| peer(&at_time(&body, 0.0)));
        let [a_motion, b_motion] = [a, b].map(|body| body.pose.pos - body.from);
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let expected = query::cast_shapes(&a_pose, a_motion, &*a_shape, &b_pose, b_motion, &*b_shape, options).unwrap();
        let apart = |time: f32| separation(&at_time(&a, time), &at_time(&b, time));
        let Some(contact) = a.contact(&b) else {
            // Parry counts a graze as a hit.
            assert!(expected.is_none() || (0..=200).all(|step| apart(step as f32 / 200.0) > -0.02));
            return;
        };
        assert!(contact.lasting == (apart(1.0) < 0.0) || apart(1.0).abs() < 0.02);
        assert!(separation(&a, &b.moving(contact.normal * contact.depth)) > -0.02);
        if contact.time > 0.0 {
            swept.set(swept.get() + 1);
            let (expected, speed) = (expected.unwrap(), (b_motion - a_motion).dot(-contact.normal));
            assert!((contact.time - expected.time_of_impact).abs() * speed < 0.05, "{contact:?} {expected:?}");
            assert!(speed > 0.0 && apart(contact.time).abs() < 0.02);
            assert!([a, b].iter().all(|body| at_time(body, contact.time).distance(contact.point) < 0.02));
        }
    });
    assert!(swept.get() > 800, "{swept:?}");
}

#[test]
fn shapes_that_only_touch_do_not_collide_even_while_sliding() {
    let square = Rect::new(0.0, 0.0, 10.0, 10.0);
    let polygon = Polygon::new(&square.corners()).unwrap();
    for shape in [Shape::Box(square), Shape::Polygon(&polygon)] {
        let floor = Body::new(shape, Vec2::ZERO);
        assert_eq!(floor.contact(&Body::new(shape, vec2(-30.0, -10.0)).moving(vec2(60.0, 0.0))), None);
        assert_eq!(floor.contact(&Body::new(shape, vec2(0.0, -20.0)).moving(vec2(0.0, 10.0))), None);
        assert_eq!(floor.contact(&Body::new(Shape::Circle(5.0), vec2(-30.0, -5.0)).moving(vec2(60.0, 0.0))), None);
        let landing = floor.contact(&Body::new(shape, vec2(4.0, -10.0)).moving(vec2(0.0, 3.0))).unwrap();
        assert_eq!((landing.time, landing.normal, landing.depth, landing.point), (0.0, -Vec2::Y, 3.0, vec2(7.0, 0.0)));
    }
}

#[test]
fn a_million_pixels_away_the_contact_is_the_same() {
    let contact = |origin: Vec2| {
        let wall = Body::new(Shape::Box(Rect::new(-1.0, -9.0, 2.0, 18.0)), Pose { rotation: 0.4, ..Pose::at(origin) });
        let contact =
            wall.contact(&Body::new(Shape::Circle(0.25), origin + vec2(30.0, 1.0)).moving(vec2(-64.0, 0.0))).unwrap();
        (contact.time, contact.normal, contact.depth)
    };
    assert_eq!(contact(Vec2::splat(1e6)), contact(Vec2::ZERO));
}
