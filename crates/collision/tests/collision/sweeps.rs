//! Masks in motion: nothing tunnels.

use metagine_collision::{Body, IVec2, Mask, Pose, Rect, Shape, Vec2, ivec2, vec2};
use metagine_core::math::snap;

use crate::{
    figures::{Figure, covered, mask, pose, solid, whole_pose, within},
    for_seeds,
};

/// Each time at which a straight motion enters a new whole offset, with that offset. Across goes first in a tie.
fn offsets(motion: IVec2) -> Vec<(f64, IVec2)> {
    let steps = |axis: usize| {
        let count = motion[axis].abs();
        (0..count).map(move |step| {
            (f64::from(2 * step + 1) / f64::from(2 * count), IVec2::AXES[axis] * motion[axis].signum())
        })
    };
    let mut steps: Vec<_> = [(0.0, IVec2::ZERO)].into_iter().chain(steps(0)).chain(steps(1)).collect();
    steps.sort_by(|a, b| a.0.total_cmp(&b.0));
    for at in 1..steps.len() {
        steps[at].1 = steps[at].1 + steps[at - 1].1;
    }
    steps
}

#[test]
fn moving_masks_meet_at_the_first_offset_where_they_share_a_pixel() {
    let swept = std::cell::Cell::new(0);
    for_seeds(1500, |rng| {
        let (masks, reach) = ([mask(rng, 18), mask(rng, 18)], rng.pick([6.0, 20.0, 150.0]).unwrap());
        let poses = [whole_pose(rng, reach), whole_pose(rng, reach)];
        let [a, b] = [0, 1].map(|at| {
            let motion = (within(rng, 6.0) - poses[at].pos) * rng.pick([0.0, 1.0, 2.0, 2.0]).unwrap();
            Body::new(Shape::Mask(&masks[at]), poses[at])
                .moving(motion * rng.pick([Vec2::ONE, Vec2::ONE, Vec2::X]).unwrap())
        });
        let [ours, theirs] = [0, 1].map(|at| covered(&masks[at], poses[at], &[Vec2::ZERO]));
        let [a_motion, b_motion] = [a, b].map(|body| (snap(body.pose.pos) - snap(body.from)).as_ivec2());
        let share = |shift: IVec2| theirs.iter().any(|(y, x)| ours.contains(&(y + shift.y, x + shift.x)));
        let expected = offsets(b_motion - a_motion).into_iter().find(|(_, shift)| share(*shift));
        let contact = a.contact(&b);
        assert_eq!(
            contact.map(|it| (it.time, it.lasting)),
            expected.map(|(time, _)| (time as f32, share(b_motion - a_motion)))
        );
        assert_eq!(b.contact(&a).map(|it| it.time), contact.map(|it| it.time));
        swept.set(swept.get() + u32::from(contact.is_some_and(|it| it.time > 0.0)));
        for (still, motion) in [(a, a_motion), (b, b_motion)] {
            assert!(motion != IVec2::ZERO || contact.is_none_or(|it| still.contains(it.point)));
        }
    });
    assert!(swept.get() > 300, "{swept:?}");
}

#[test]
fn a_convex_shape_meets_a_mask_when_it_meets_the_first_of_its_pixels() {
    for_seeds(1200, |rng| {
        let (mask, figure, place) = (mask(rng, 16), Figure::convex(rng), pose(rng, 5.0));
        let start = pose(rng, 50.0);
        let motion = (within(rng, 10.0) - start.pos) * rng.pick([0.0, 1.0, 2.0]).unwrap();
        let (a, b) = (Body::new(Shape::Mask(&mask), place), Body::new(figure.shape(), start).moving(motion));
        let corner = Pose { pos: place.pixels(mask.origin).offset, ..place };
        let pixels = |margin: f32| {
            let squares = solid(&mask).map(move |min| Rect { min, max: min + 1.0 }.grown(margin));
            squares.filter_map(move |square| Body::new(Shape::Box(square), corner).contact(&b))
        };
        let first = |margin: f32| pixels(margin).map(|it| it.time).fold(2.0, f32::min);
        let contact = a.contact(&b);
        assert!(
            (first(1e-3)..=first(-1e-3)).contains(&contact.map_or(2.0, |it| it.time)),
            "{contact:?} {}",
            first(0.0)
        );
        let Some(contact) = contact else { return };
        assert!(pixels(if contact.lasting { 1e-3 } else { -1e-3 }).any(|it| it.lasting) == contact.lasting);
        // In a whole pose the point is a screen pixel's centre, and otherwise within a pixel of the mask's own.
        assert!(a.distance(contact.point) < 0.75);
        assert!(
            crate::figures::at_time(&b, contact.time).distance(contact.point)
                < 0.75 + 0.71 * place.scale.abs().max_element()
        );
        assert_eq!(b.contact(&a), Some(contact.reversed()));
    });
}

#[test]
fn opposing_shots_hit_once_from_every_offset() {
    let dot = Mask::disc(1);
    for shape in [Shape::Mask(&dot), Shape::Box(Rect::new(0.0, 0.0, 1.0, 1.0)), Shape::Circle(0.5)] {
        for quarters in 4..400 {
            let gap = quarters as f32 / 4.0 + 100.0;
            let shot = |start: f32, speed: f32, tick: u8| {
                Body::new(shape, vec2(7.0, start + speed * f32::from(tick))).moving(vec2(0.0, speed))
            };
            let contacts = (0..8).filter_map(|tick| shot(0.0, 40.0, tick).contact(&shot(gap, -40.0, tick)));
            // A pair that ends one tick overlapping begins the next so, which is the same hit.
            let (mut hits, mut lasting) = (0, false);
            for contact in contacts {
                hits += u32::from(!lasting);
                lasting = contact.lasting;
            }
            assert_eq!(hits, 1, "{shape:?} from {gap}");
        }
    }
}

#[test]
fn a_diagonal_shot_cannot_slip_through_a_diagonal_line() {
    let (line, dot) = (Mask::from_fn(40, 40, |x, y| x + y == 39), Mask::disc(1));
    for x in -8..8 {
        let shot = Body::new(Shape::Mask(&dot), ivec2(x - 300, -300).as_vec2()).moving(Vec2::splat(600.0));
        assert!(Body::new(Shape::Mask(&line), Vec2::ZERO).contact(&shot).is_some());
    }
}

#[test]
fn a_shot_passes_through_a_hole_one_pixel_wide() {
    let (wall, shot) = (Mask::from_fn(9, 30, |x, _| x != 4), Mask::from_rows(&["#", "#"]));
    let hit = |x: f32| {
        Body::new(Shape::Mask(&wall), Vec2::ZERO)
            .contact(&Body::new(Shape::Mask(&shot), vec2(x, 200.0)).moving(vec2(0.0, -480.0)))
    };
    assert_eq!(
        [-1.0, 0.0, 1.0].map(|x| hit(x).map(|it| it.point)),
        [Some(vec2(-0.5, 14.5)), None, Some(vec2(1.5, 14.5))]
    );
}
