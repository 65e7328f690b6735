//! What a contact says can be relied on: its time, its point, its normal and its depth.

use std::cell::Cell;

use metagine_collision::{Bend, Body, Index, Mask, Pipeline, Pose, Rect, Shape, Vec2, vec2};
use metagine_core::{Rng, math};

use crate::{
    figures::{Figure, at_time, pose, within},
    for_seeds,
};

fn block(rect: Rect) -> Body<'static> {
    Body::new(Shape::Box(rect), Vec2::ZERO)
}

#[test]
fn a_circle_that_has_left_a_box_does_not_hit_it() {
    let wall = block(Rect::new(100.0, 100.0, 32.0, 16.0));
    let leaving = Body::new(Shape::Circle(8.0), vec2(139.5, 92.5)).moving(vec2(4.0, 0.25));
    assert_eq!(wall.contact(&leaving), None);
}

#[test]
fn a_straight_crossing_begins_once() {
    for_seeds(1500, |rng| {
        let figures = [Figure::convex(rng), Figure::convex(rng)];
        let still = Body::new(figures[0].shape(), pose(rng, 3.0));
        let velocity = math::direction(rng.float(0.0..7.0)) * 4.0;
        let start = Pose { pos: within(rng, 16.0) - velocity * 30.0, ..pose(rng, 0.1) };
        let mut mover = Body::new(figures[1].shape(), start);
        let (mut beginnings, mut lasting) = (0, false);
        for _ in 0..60 {
            mover = mover.at_rest().moving(velocity);
            let contact = still.contact(&mover);
            beginnings += u32::from(contact.is_some() && !lasting);
            lasting = contact.is_some_and(|it| it.lasting);
        }
        assert!(beginnings <= 1);
    });
}

#[test]
fn what_is_cast_moved_to_the_contact_and_reflected_does_not_meet_the_same_thing_again() {
    let bounces = Cell::new(0);
    for_seeds(2000, |rng| {
        let (target, thrown) = (Figure::convex(rng), Figure::convex(rng));
        let far = rng.pick([Vec2::ZERO, vec2(400.0, 200.0), vec2(5000.0, -3000.0)]).unwrap();
        let bodies = [Body::new(target.shape(), Pose { pos: far, ..pose(rng, 1.0) })];
        let index = Index::new(&bodies);
        let start = far + math::direction(rng.float(0.0..7.0)) * 120.0;
        let motion = (far + within(rng, 8.0) - start) * 1.5;
        let query = index.query(&bodies[..]);
        if let Some((_, contact)) = query.cast(thrown.shape(), start, motion) {
            let there = start + motion * contact.time;
            assert_eq!(query.cast(thrown.shape(), there, motion.reflect(contact.normal)), None);
            bounces.set(bounces.get() + 1);
        }
        if let Some((_, contact)) = query.ray(start, start + motion) {
            assert_eq!(query.ray(contact.point, contact.point + motion.reflect(contact.normal)), None);
        }
    });
    assert!(bounces.get() > 1000);
}

#[test]
fn a_ray_of_any_length_finds_a_box() {
    let bodies = [block(Rect::new(200.0, 90.0, 20.0, 20.0))];
    let index = Index::new(&bodies);
    for end in [300.0, 32_768.0, 32_769.0, 1e6, 1e7, 1e30] {
        let (_, contact) = index.query(&bodies[..]).ray(vec2(100.0, 100.0), vec2(end, 100.0)).unwrap();
        assert!(contact.point.abs_diff_eq(vec2(200.0, 100.0), 0.01), "{end}: {contact:?}");
        assert!((contact.time * (end - 100.0) - 100.0).abs() < 0.01);
    }
}

#[test]
fn a_box_that_meets_two_bricks_at_their_seam_has_the_normal_of_their_face() {
    let [left, right] = [144.0, 160.0].map(|x| block(Rect::new(x, 40.0, 16.0, 8.0)));
    let ball = Body::new(Shape::Box(Rect::new(-2.0, -2.0, 4.0, 4.0)), vec2(164.0, 52.0));
    let motion = vec2(-4.0, -4.0);
    for bricks in [[left, right], [right, left]] {
        let (_, contact) = Index::new(&bricks).query(&bricks[..]).cast(ball.shape, ball.pose, motion).unwrap();
        assert_eq!(contact.normal, Vec2::Y);
        let mut pipeline = Pipeline::default();
        let normals = pipeline.hits(&[bricks[0], ball.moving(motion), bricks[1]]).map(|hit| hit.contact.normal);
        assert_eq!(normals.collect::<Vec<_>>(), [Vec2::Y, -Vec2::Y]);
    }
}

#[test]
fn a_box_that_enters_a_disc_is_parted_from_it_by_its_contact() {
    let disc = Mask::disc(32);
    let still = Body::new(Shape::Mask(&disc), Vec2::ZERO);
    for lane in -78..78 {
        let mut entering = Body::new(Shape::Box(Rect::new(-4.0, -4.0, 8.0, 8.0)), vec2(-41.3, lane as f32 / 4.0));
        let contact = (0..20).find_map(|_| {
            entering = entering.at_rest().moving(vec2(4.0, 0.0));
            still.contact(&entering)
        });
        let contact = contact.unwrap();
        assert_eq!(still.contact(&entering.moving(contact.normal * contact.depth).at_rest()), None);
        assert!(contact.depth <= 4.0, "{contact:?}");
    }
}

#[test]
fn a_turning_beam_hits_a_small_circle_wherever_that_is() {
    let mut picture = Mask::from_fn(300, 3, |_, _| true);
    picture.origin = vec2(0.0, 1.5);
    let capsule = Shape::Capsule { from: Vec2::ZERO, to: vec2(300.0, 0.0), radius: 1.5 };
    for shape in [Shape::Box(Rect::new(0.0, -1.5, 300.0, 3.0)), capsule, Shape::Mask(&picture)] {
        for place in 0..50 {
            let angle = 0.1 + place as f32 * 0.001;
            let target = Body::new(Shape::Circle(1.5), math::direction(angle) * 220.0);
            let beam =
                |tick: u8| Body::new(shape, Pose { rotation: f32::from(tick) * 0.05, ..Pose::default() }).turning(0.05);
            let (tick, contact) = (0..5).find_map(|tick| Some((tick, beam(tick).contact(&target)?))).unwrap();
            let reached = (f32::from(tick) + contact.time) * 0.05;
            assert!(((angle - reached) * 220.0 - 3.0).abs() < 1.0, "{shape:?} {angle} {reached}");
        }
    }
}

#[test]
fn a_path_is_swept_through_its_bends_and_not_across_its_jumps() {
    let target = |x: f32, y: f32| Body::new(Shape::Circle(1.0), vec2(x, y));
    let corner = [Bend { time: 0.5, pos: vec2(40.0, 0.0) }];
    let bent = Body { bends: &corner, ..target(0.0, 0.0).moving(vec2(40.0, 40.0)) };
    assert_eq!(bent.contact(&target(20.0, 20.0)), None);
    assert!((bent.contact(&target(40.0, 22.0)).unwrap().time - 0.75).abs() < 1e-4);
    let jump = [Bend { time: 0.5, pos: vec2(10.0, 0.0) }, Bend { time: 0.5, pos: vec2(90.0, 0.0) }];
    let jumping = Body { bends: &jump, ..target(0.0, 0.0).moving(vec2(100.0, 0.0)) };
    assert_eq!([5.0, 50.0, 95.0].map(|x| jumping.contact(&target(x, 0.0)).is_some()), [true, false, true]);
}

fn moving<'a>(rng: &mut Rng, figure: &'a Figure) -> Body<'a> {
    let start = pose(rng, 30.0);
    let motion = (within(rng, 10.0) - start.pos) * rng.pick([0.0, 0.7, 1.0, 2.0]).unwrap();
    let turn = if rng.chance(0.25) { rng.float(-1.0..1.0) } else { 0.0 };
    Body::new(figure.shape(), start).moving(motion).turning(turn)
}

#[test]
fn a_contacts_point_lies_in_both_shapes_and_its_normal_and_depth_part_them() {
    let contacts = Cell::new(0);
    for_seeds(4000, |rng| {
        let figures = [Figure::any(rng), Figure::any(rng)];
        let [a, b] = [moving(rng, &figures[0]), moving(rng, &figures[1])];
        let Some(contact) = a.contact(&b) else { return };
        contacts.set(contacts.get() + 1);
        // A turn is followed to within a pixel, and a mask lies on whole ones, which its scale may have made large.
        let turning = if a.turn == 0.0 && b.turn == 0.0 { 0.0 } else { 1.0 };
        let pixel =
            |body: &Body| if let Shape::Mask(_) = body.shape { body.pose.scale.abs().max_element() } else { 0.0 };
        let pixels = pixel(&a).max(pixel(&b));
        let allowed = 0.02 + turning + if pixels > 0.0 { 2.2 + 0.71 * pixels } else { 0.0 };
        for body in [a, b] {
            let distance = at_time(&body, contact.time).distance(contact.point);
            assert!(distance <= allowed, "{distance} from {contact:?}\n{a:?}\n{b:?}");
        }
        let parted = a.at_rest().contact(&b.moving(contact.normal * contact.depth).at_rest());
        let rounding = 0.01 + contact.depth / 1000.0;
        let cleared = a.at_rest().contact(&b.moving(contact.normal * (contact.depth + rounding)).at_rest());
        // A mask does not move by so little, so there the other shape is moved instead.
        let backed =
            a.moving(contact.normal * -rounding).at_rest().contact(&b.moving(contact.normal * contact.depth).at_rest());
        assert!(
            parted.is_none() || cleared.is_none() || backed.is_none(),
            "{contact:?} leaves {parted:?}\n{a:?}\n{b:?}"
        );
    });
    assert!(contacts.get() > 1000, "{contacts:?}");
}
