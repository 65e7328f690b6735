//! Masks at rest, held against loops over their pixels.

use std::collections::BTreeSet;

use metagine_collision::{Body, Mask, Pose, Shape, Vec2, ivec2, vec2};

use crate::{
    figures::{covered, mask, pose, solid, whole_pose},
    for_seeds,
};

#[test]
fn the_overlap_is_the_first_pixel_that_a_loop_finds() {
    for_seeds(400, |rng| {
        let side = rng.pick([8, 16, 17, 70, 150]).unwrap();
        let (a, b) = (mask(rng, side), mask(rng, side));
        for _ in 0..8 {
            let offset = ivec2(rng.int(-b.size().x - 1..=a.size().x), rng.int(-b.size().y - 1..=a.size().y));
            assert_eq!(a.overlap(&b, offset), solid(&a).map(|it| it.as_ivec2()).find(|&it| b.get(it - offset)));
        }
    });
}

#[test]
fn stamping_and_eroding_give_the_mask_that_would_be_built_afresh() {
    for_seeds(200, |rng| {
        let mut mask = mask(rng, 140);
        for _ in 0..4 {
            let (brush, offset) = (crate::figures::mask(rng, 80), ivec2(rng.int(-80..140), rng.int(-80..140)));
            let (size, stamp) = (mask.size().as_uvec2(), rng.chance(0.5));
            let mut expected = Mask::from_fn(size.x, size.y, |x, y| {
                let pixel = ivec2(x as i32, y as i32);
                if brush.get(pixel - offset) { stamp } else { mask.get(pixel) }
            });
            expected.origin = mask.origin;
            if stamp {
                mask.stamp(&brush, offset);
            } else {
                mask.erode(&brush, offset);
            }
            assert!(mask == expected);
        }
        assert!(mask.runs().flat_map(|(y, run)| run.map(move |x| vec2(x as f32, y as f32))).eq(solid(&mask)));
        assert_eq!(mask.count() as usize, solid(&mask).count());
        assert!(postcard::from_bytes::<Mask>(&postcard::to_stdvec(&mask).unwrap()).unwrap() == mask);
    });
}

#[test]
fn the_hull_holds_every_pixel_and_touches_one_with_each_edge() {
    for_seeds(300, |rng| {
        let (mask, pose) = (mask(rng, 24), pose(rng, 50.0));
        let hull: Vec<_> = Body::new(Shape::Mask(&mask), pose).hull().collect();
        let corners = solid(&mask).flat_map(|pixel| [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|it| pixel + it));
        let corners: Vec<_> = corners.map(|corner| pose.pixels(mask.origin).point(corner)).collect();
        for (at, from) in hull.iter().enumerate() {
            let along = (hull[(at + 1) % hull.len()] - from).normalize();
            assert!(corners.iter().map(|it| along.perp_dot(it - from)).fold(f32::MAX, f32::min).abs() < 1e-2);
        }
    });
}

#[test]
fn flipped_scaled_and_quarter_turned_masks_hit_exactly_where_their_pixels_do() {
    for_seeds(1500, |rng| {
        let (masks, poses) = ([mask(rng, 20), mask(rng, 20)], [whole_pose(rng, 9.0), whole_pose(rng, 9.0)]);
        let [ours, theirs] = [0, 1].map(|at| covered(&masks[at], poses[at], &[Vec2::ZERO]));
        let [a, b] = [0, 1].map(|at| Body::new(Shape::Mask(&masks[at]), poses[at]));
        let expected = ours.intersection(&theirs).next().map(|&(y, x)| ivec2(x, y).as_vec2() + 0.5);
        let contact = a.contact(&b);
        assert_eq!(contact.map(|contact| contact.point), expected);
        if let Some(contact) = contact {
            assert!(contact.lasting && contact.depth > 0.0 && a.contains(contact.point) && b.contains(contact.point));
            assert_eq!(a.contact(&b.moving(contact.normal * (contact.depth + 1.0)).at_rest()), None);
        }
    });
}

#[test]
fn masks_at_any_angle_hit_where_their_sampled_pixels_do() {
    let nudges = [vec2(1e-3, 1e-3), vec2(-1e-3, 1e-3), vec2(1e-3, -1e-3), vec2(-1e-3, -1e-3)];
    for_seeds(800, |rng| {
        let (masks, poses) = ([mask(rng, 20), mask(rng, 20)], [pose(rng, 9.0), pose(rng, 9.0)]);
        let surely = |at: usize| covered(&masks[at], poses[at], &nudges);
        let perhaps = |at: usize| -> BTreeSet<_> {
            nudges.iter().flat_map(|&it| covered(&masks[at], poses[at], &[it])).collect()
        };
        let [a, b] = [0, 1].map(|at| Body::new(Shape::Mask(&masks[at]), poses[at]));
        match a.contact(&b).map(|contact| contact.point.floor().as_ivec2()) {
            Some(pixel) => assert!([0, 1].into_iter().all(|at| perhaps(at).contains(&(pixel.y, pixel.x)))),
            None => assert!(surely(0).is_disjoint(&surely(1))),
        }
    });
}

#[test]
fn a_mask_scaled_a_thousand_times_is_tested_only_where_it_matters() {
    let (ring, dot) = (Mask::from_rows(&["###", "#.#", "###"]), Mask::disc(1));
    let giant = Body::new(Shape::Mask(&ring), Pose { scale: Vec2::splat(10_000.0), ..Pose::default() });
    assert_eq!(giant.contact(&Body::new(Shape::Mask(&dot), vec2(4990.0, 0.0))), None);
    assert!(giant.contact(&Body::new(Shape::Mask(&dot), vec2(5010.0, 0.0))).is_some());
}

#[test]
fn a_mask_that_faces_the_other_way_is_hit_as_it_is_after_each_change() {
    let (mut wall, dot) = (Mask::from_rows(&["##.."]), Mask::disc(1));
    let hits = |wall: &Mask| {
        let wall = Body::new(Shape::Mask(wall), Pose { scale: vec2(-1.0, 1.0), ..Pose::default() });
        [-2.0, -1.0, 0.0, 1.0].map(|x| wall.contact(&Body::new(Shape::Mask(&dot), vec2(x, 0.0))).is_some())
    };
    assert_eq!(hits(&wall), [false, false, true, true]);
    wall.set(ivec2(0, 0), false);
    assert_eq!(hits(&wall), [false, false, true, false]);
}

#[test]
fn a_mask_as_wide_as_any_picture_collides_to_its_last_pixel() {
    let side = Mask::MAX_SIDE as i32;
    let ends = Mask::from_fn(Mask::MAX_SIDE, 3, |x, y| y == 1 && (x == 0 || x == Mask::MAX_SIDE - 1));
    assert_eq!(ends.overlap(&ends, ivec2(side - 1, 0)), Some(ivec2(side - 1, 1)));
    assert_eq!(ends.overlap(&ends, ivec2(1 - side, 0)), Some(ivec2(0, 1)));
    for offset in [ivec2(side - 1, 1), ivec2(1 - side, -1), ivec2(side - 2, 0), ivec2(1 - side, 1)] {
        assert_eq!(ends.overlap(&ends, offset), None);
    }
}

#[test]
#[should_panic(expected = "a mask of 16385x1 passes `Mask::MAX_SIDE`")]
fn a_wider_mask_is_refused_by_name() {
    Mask::new(Mask::MAX_SIDE + 1, 1);
}
