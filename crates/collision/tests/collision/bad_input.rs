use metagine_collision::{Body, Index, Mask, Pipeline, Polygon, PolygonError, Rect, Shape, Vec2, vec2};
use metagine_core::math;

use crate::{figures::Figure, for_seeds, pipeline::crowd};

#[test]
fn polygons_that_are_not_convex_areas_are_refused_by_name() {
    let refusal = |corners: &[(f32, f32)]| Polygon::new(&corners.iter().map(|&it| it.into()).collect::<Vec<_>>()).err();
    let circle =
        |count: u8, step: f32| (0..count).map(|at| math::direction(f32::from(at) * step).into()).collect::<Vec<_>>();
    assert_eq!(refusal(&[]), Some(PolygonError::NoArea));
    assert_eq!(refusal(&[(0.0, 0.0), (1.0, 1.0), (3.0, 3.0)]), Some(PolygonError::NoArea));
    assert_eq!(refusal(&[(0.0, 0.0), (4.0, 0.0), (1.0, 1.0), (0.0, 4.0)]), Some(PolygonError::Concave));
    assert_eq!(refusal(&circle(5, 144_f32.to_radians())), Some(PolygonError::Concave));
    assert_eq!(refusal(&[(0.0, 0.0), (4.0, 0.0), (f32::NAN, 1.0)]), Some(PolygonError::NotFinite));
    assert_eq!(refusal(&circle(17, 0.3)), Some(PolygonError::TooManyCorners(17)));
    assert_eq!(refusal(&[(0.0, 0.0), (2.0, 0.0), (4.0, 0.0), (0.0, 4.0), (0.0, 0.0)]), None);
}

#[test]
fn broken_bodies_hit_nothing_and_leave_the_others_alone() {
    let blank = Mask::new(8, 8);
    for_seeds(60, |rng| {
        let figures = [(); 8].map(|()| Figure::any(rng));
        let mut bodies = crowd(rng, &figures, 60, 60.0);
        let expected: Vec<_> = Pipeline::default().hits(&bodies[..30]).copied().collect();
        for body in &mut bodies[30..] {
            let bad = rng.pick([f32::NAN, f32::INFINITY, f32::NEG_INFINITY]).unwrap();
            match rng.int(0..7) {
                0 => body.pose.pos.x = bad,
                1 => body.pose.rotation = bad,
                2 => body.pose.scale.y = bad,
                3 => body.pose.scale.x = 0.0,
                4 => body.shape = Shape::Mask(&blank),
                5 => body.shape = Shape::Circle(rng.pick([0.0, -4.0, bad]).unwrap()),
                _ => body.shape = Shape::Box(Rect::new(0.0, 0.0, 9.0, rng.pick([0.0, -4.0, bad]).unwrap())),
            }
        }
        assert!(Pipeline::default().hits(&bodies).eq(&expected));
        let index = Index::new(&bodies);
        let query = index.query(&bodies[..]);
        assert!(query.circle(Vec2::ZERO, 1000.0).into_iter().eq(0..30));
        let nan = Vec2::NAN;
        assert!(query.point(nan).is_empty() && query.nearest(nan).is_none() && query.ray(nan, Vec2::ZERO).is_none());
        assert!(query.ray(Vec2::ZERO, nan).is_none() && query.circle(Vec2::ZERO, f32::NAN).is_empty());
    });
}

#[test]
fn absurd_but_finite_numbers_neither_panic_nor_hang() {
    for_seeds(300, |rng| {
        let figures = [(); 4].map(|()| Figure::any(rng));
        let mut bodies = crowd(rng, &figures, 6, 10.0);
        let absurd = rng.pick([1e-30, 1e-6, 1e6, 3e9, 1e30, f32::MAX]).unwrap() * rng.pick([-1.0, 1.0]).unwrap();
        match rng.int(0..5) {
            0 => bodies[0].from.x = absurd,
            1 => bodies[0].pose.pos.y = absurd,
            2 => bodies[0].pose.scale *= absurd,
            3 => bodies[0].pose.rotation = absurd,
            _ => bodies.iter_mut().for_each(|body| *body = body.moving(vec2(absurd, absurd))),
        }
        assert!(Pipeline::default().hits(&bodies).all(|hit| (0.0..=1.0).contains(&hit.contact.time)));
    });
}

#[test]
fn a_path_too_long_to_sweep_is_a_jump() {
    let (dot, far) = (Shape::Circle(2.0), vec2(3.0 * Body::MAX_MOTION, 0.0));
    let still = Body::new(dot, Vec2::ZERO);
    assert_eq!(still.contact(&Body::new(dot, -far).moving(2.0 * far)), None);
    assert!(still.contact(&Body::new(dot, -far).moving(far)).is_some());
    assert!(still.contact(&Body { from: Vec2::NAN, ..still }).is_some());
}
