use metagine_collision::{Rect, Sides, Slide, Solidity, Tiles, Vec2, slide, vec2};
use metagine_core::uvec2;

use crate::{figures::within, for_seeds};

fn among(tiles: &Tiles, rect: Rect, motion: Vec2) -> Slide {
    slide(rect, motion, |area| tiles.within(area))
}

#[test]
fn a_box_slides_over_a_hundred_flat_tiles_without_a_bump() {
    for (size, origin) in [(16.0, 0.0), (7.3, -911.7), (8.0, 60_000.1)] {
        let mut floor = Tiles::from_rows(size, &[&"#".repeat(104)]);
        floor.origin = Vec2::splat(origin);
        let mut rect = Rect::new(origin, origin - 12.7, 9.1, 12.7);
        while rect.min.x < origin + 100.0 * size {
            let step = among(&floor, rect, vec2(1.37, 0.4));
            assert_eq!((step.motion.x, step.blocked), (1.37, Sides { below: true, ..Sides::default() }));
            rect = rect.moved(step.motion);
            assert!((rect.max.y - origin).abs() < 0.02);
        }
    }
}

#[test]
fn a_box_ends_in_no_wall_and_never_leaves_a_closed_room() {
    for_seeds(100, |rng| {
        let room = Tiles::from_fn(uvec2(12, 12), Vec2::splat(8.0), |cell| {
            let wall =
                cell.min_element() == 0 || cell.max_element() == 11 || (cell.max_element() > 3 && rng.chance(0.15));
            if wall { Solidity::Solid } else { Solidity::Open }
        });
        let mut rect = Rect::new(9.0, 9.0, rng.float(1.0..15.0), rng.float(1.0..15.0));
        for _ in 0..100 {
            let reach = rng.pick([2.0, 20.0, 5000.0]).unwrap();
            let motion = within(rng, reach);
            let step = among(&room, rect, motion);
            rect = rect.moved(step.motion);
            assert!(Rect::new(8.0, 8.0, 80.0, 80.0).contains(rect.center()));
            assert!(room.within(rect).all(|(tile, _)| !tile.overlaps(rect.grown(-0.04))));
            let touches =
                |way: Vec2| room.within(rect.grown(1.0)).any(|(tile, _)| tile.overlaps(rect.moved(way * 0.1)));
            assert!(!step.blocked.below || touches(Vec2::Y));
            assert!(!step.blocked.above || touches(-Vec2::Y));
        }
    });
}

#[test]
fn in_the_open_it_goes_all_the_way_and_a_slanting_move_follows_its_line() {
    let tiles = Tiles::from_rows(10.0, &["....#", ".....", ".....", ".....", "#...."]);
    let step = among(&tiles, Rect::new(0.0, 0.0, 5.0, 5.0), vec2(44.0, 44.0));
    assert!(step.motion.abs_diff_eq(Vec2::splat(44.0), 1e-3) && step.blocked == Sides::default());
}

#[test]
fn a_one_way_platform_stops_only_what_comes_down_on_it() {
    let ledge = Tiles::from_rows(10.0, &["-"]);
    let go = |x, y, motion| among(&ledge, Rect::new(x, y, 4.0, 4.0), motion);
    assert_eq!(go(3.0, 20.0, vec2(0.0, -40.0)).motion.y, -40.0);
    assert_eq!(go(-10.0, 3.0, vec2(30.0, 0.0)).motion.x, 30.0);
    assert_eq!(go(3.0, -2.0, vec2(0.0, 30.0)).motion.y, 30.0);
    assert_eq!(
        go(3.0, -20.0, vec2(0.0, 900.0)),
        Slide { motion: vec2(0.0, 16.0), blocked: Sides { below: true, ..Sides::default() } }
    );
    assert!(go(3.0, -4.0, Vec2::ZERO).blocked.below);
    assert!(!go(3.0, -4.0, -Vec2::Y).blocked.below);
}

#[test]
fn it_is_moved_out_of_a_wall_and_nonsense_does_not_move_it() {
    let (wall, inside) = (Tiles::from_rows(10.0, &["#"]), Rect::new(5.0, 3.0, 4.0, 4.0));
    assert_eq!(among(&wall, inside, vec2(9.0, 0.0)).motion, vec2(14.0, 0.0));
    assert_eq!(among(&wall, inside, vec2(-9.0, 0.0)).motion, vec2(5.0, 0.0));
    for bad in [f32::NAN, f32::INFINITY] {
        assert_eq!(among(&wall, inside, vec2(bad, 1.0)), Slide::default());
        assert_eq!(among(&wall, inside.moved(vec2(0.0, bad)), Vec2::ONE), Slide::default());
    }
}

#[test]
fn it_slides_along_a_slanting_piece() {
    let tiles = Tiles::from_rows(16.0, &["./", "/#"]);
    let step = slide(Rect::new(-4.0, 28.0, 4.0, 4.0), vec2(20.0, 0.0), |area| tiles.pieces(area));
    assert!(step.motion.abs_diff_eq(vec2(10.0, -10.0), 0.05), "{step:?}");
}
