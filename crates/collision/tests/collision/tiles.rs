use metagine_collision::{Rect, Solidity, Tiles, Vec2, ivec2, vec2};
use metagine_core::{math, uvec2};
use parry2d::utils::point_in_poly2d;

use crate::{figures::within, for_seeds};

fn open(side: u32) -> Tiles {
    Tiles::from_fn(uvec2(side, side), vec2(16.0, 10.0), |_| Solidity::Open)
}

#[test]
fn the_pieces_of_any_outline_cover_what_it_does_inside_the_grid_and_past_it() {
    for_seeds(150, |rng| {
        let (count, middle) = (rng.int(3..12), within(rng, 30.0) + 30.0);
        let angles = (0..count).map(|at| (at as f32 + rng.float(0.0..0.4)) * std::f32::consts::TAU / count as f32);
        let angles: Vec<_> = angles.collect();
        let star: Vec<_> = angles.iter().map(|&angle| middle + math::direction(angle) * rng.float(5.0..70.0)).collect();
        let mut tiles = open(4);
        let anchor = ivec2(rng.int(-2..6), rng.int(-2..6));
        let corner = tiles.rect(anchor).min;
        tiles.add_shape(anchor, &star.iter().map(|point| point - corner).collect::<Vec<_>>(), Solidity::Solid);
        for _ in 0..100 {
            let point = middle + within(rng, 70.0);
            let distances =
                tiles.pieces(Rect::centered(point, Vec2::splat(0.1))).map(|piece| piece.body().distance(point));
            let distance = distances.fold(f32::MAX, f32::min);
            let inside = Rect::centered(point, Vec2::splat(0.2)).corners().map(|corner| point_in_poly2d(corner, &star));
            assert!(inside != [true; 4] || distance < 0.05, "{point} is left out of {star:?}");
            assert!(inside != [false; 4] || distance > 0.0 || point_in_poly2d(point, &star));
        }
    });
}

#[test]
fn a_shape_that_fills_cells_makes_whole_tiles_and_a_one_way_shape_has_only_its_top() {
    let mut tiles = open(4);
    tiles.add_shape(ivec2(0, 0), &Rect::new(0.0, 5.0, 32.0, 25.0).corners(), Solidity::Solid);
    assert_eq!([0, 1, 2, 3].map(|y| tiles.whole(ivec2(1, y)) == Solidity::Solid), [false, true, true, false]);
    tiles.add_shape(ivec2(3, 0), &Rect::new(0.0, 5.0, 16.0, 25.0).corners(), Solidity::OneWay);
    assert_eq!([0, 1].map(|y| tiles.get(ivec2(3, y))), [Solidity::OneWay, Solidity::Open]);
    tiles.set(ivec2(1, 0), Solidity::Open);
    assert_eq!(tiles.pieces(tiles.rect(ivec2(1, 0)).grown(-1.0)).count(), 0);
}

#[test]
fn any_number_of_kinds_is_kept_through_a_save() {
    let mut tiles = open(40);
    let cells = || (0..1600).map(|at| (ivec2(at % 40, at / 40), format!("kind {}", at % 700)));
    for (cell, kind) in cells() {
        tiles.add_kind(cell, &kind);
        tiles.add(cell, if cell.x % 2 == 0 { Solidity::Solid } else { Solidity::Open });
    }
    let restored: Tiles = postcard::from_bytes(&postcard::to_stdvec(&tiles).unwrap()).unwrap();
    assert_eq!(restored, tiles);
    for (cell, kind) in cells() {
        assert!(restored.is(cell, &kind) && restored.kinds(cell).len() == 1);
        assert_eq!(restored.get(cell) == Solidity::Solid, cell.x % 2 == 0);
    }
}

#[test]
fn the_letters_of_rows_are_kinds_and_the_nearest_is_found() {
    let tiles = Tiles::from_rows(10.0, &["H~H", "#-."]);
    assert_eq!(tiles.find(Rect::new(8.0, 2.0, 20.0, 4.0), "H"), Some(ivec2(2, 0)));
    assert_eq!(tiles.find(Rect::new(10.0, 2.0, 10.0, 4.0), "H"), None);
    assert!(tiles.is(ivec2(1, 0), "~") && tiles.get(ivec2(1, 0)) == Solidity::Open);
    assert!([0, 1, 2].iter().all(|&x| tiles.kinds(ivec2(x, 1)).is_empty()));
}

#[test]
fn a_plain_grid_takes_two_bits_a_cell() {
    assert!(postcard::to_stdvec(&open(1000)).unwrap().len() < 250_100);
}
