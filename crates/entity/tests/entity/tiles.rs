//! Tiles in hits and queries.

use metagine_collision::{Layers, Shape};
use metagine_core::{Rect, Rng, Vec2, ivec2, vec2};
use metagine_entity::Entity;

use crate::stage::*;

const WALLS: u32 = 1;
const FOES: u32 = 2;

#[test]
fn a_ray_is_stopped_by_a_solid_tile_unless_told_otherwise() {
    let mut world = level(&["..#.."]);
    let foe = world.spawn(Entity { layers: Layers::new(FOES, 0), ..block(vec2(70.0, 8.0), vec2(4.0, 4.0)) });
    let (from, to) = (vec2(0.0, 8.0), vec2(100.0, 8.0));
    let (tile, contact) = world.query(&ASSETS).ray(from, to).unwrap();
    assert!(tile.tile() == Some(ivec2(2, 0)) && world.get(tile).is_none() && foe.tile().is_none());
    assert_near(contact.point, vec2(32.0, 8.0));
    assert_near(contact.normal, Vec2::NEG_X);
    assert_eq!(world.query(&ASSETS).on(FOES).ray(from, to), None);
    assert_eq!(world.query(&ASSETS).on(FOES).ray(to, from).unwrap().0, foe);
    assert_eq!(world.query(&ASSETS).through_tiles().ray(from, to).unwrap().0, foe);
    world.tile_layers = WALLS;
    assert_eq!(world.query(&ASSETS).on(FOES | WALLS).ray(from, to).unwrap().0, tile);
}

#[test]
fn a_cast_runs_along_a_floor_and_meets_a_one_way_tile_only_from_above() {
    let world = level(&["", "#####-"]);
    let query = world.query(&ASSETS);
    let square = Shape::Box(Rect::new(-4.0, -4.0, 8.0, 8.0));
    assert_eq!(query.cast(square, vec2(4.0, 12.0001), vec2(90.0, 0.0)), None);
    assert_eq!(query.ray(vec2(88.0, 0.0), vec2(88.0, 50.0)).unwrap().0.tile(), Some(ivec2(5, 1)));
    assert_eq!(query.ray(vec2(88.0, 50.0), vec2(88.0, 0.0)), None);
}

#[test]
fn rays_and_searches_find_what_a_scan_of_all_pieces_does() {
    for seed in 0..30 {
        let mut rng = Rng::new(seed);
        let mut row = || (0..20).map(|_| rng.pick(r"..............#/\".chars()).unwrap()).collect::<String>();
        let rows = [(); 15].map(|()| row());
        let mut world = level(&rows.each_ref().map(String::as_str));
        assert!(world.query(&ASSETS).rect(SCREEN).is_empty());
        world.tile_layers = WALLS;
        let (query, pieces) = (world.query(&ASSETS), world.tiles.pieces(SCREEN));
        for _ in 0..40 {
            let [from, to] = [(); 2].map(|()| rng.point_in(SCREEN.grown(60.0)));
            let nearest = pieces.clone().map(|piece| piece.body().distance(from)).fold(f32::MAX, f32::min);
            assert_eq!(query.nearest(from).unwrap().1, nearest);
            let within =
                pieces.clone().filter(|piece| piece.body().distance(from) < 25.0).map(|piece| Some(piece.cell));
            assert!(query.circle(from, 25.0).iter().map(|id| id.tile()).eq(within));
            let probe = metagine_collision::Body::new(Shape::Circle(1.0), from).moving(to - from);
            let first =
                pieces.clone().filter_map(|piece| piece.body().contact(&probe)).map(|it| it.time).reduce(f32::min);
            let found = query.cast(probe.shape, from, to - from).map(|(_, contact)| contact.time);
            assert!((found.unwrap_or(2.0) - first.unwrap_or(2.0)).abs() < 1e-4, "{found:?} {first:?}");
        }
    }
}

#[test]
fn a_shot_hits_tiles_on_their_layer_in_order_with_entities() {
    let mut world = level(&["...#.", "...##"]);
    let foe = |x| Entity { layers: Layers::new(FOES, 0), ..block(vec2(x, 8.0), vec2(4.0, 4.0)) };
    let [behind, before] = [70.0, 20.0].map(|x| world.spawn(foe(x)));
    let shot = Entity { layers: Layers::new(0, WALLS | FOES), ..thing("dot", vec2(0.0, 8.0), vec2(100.0, 0.0)) };
    let mut fire = |layers| {
        world.tile_layers = layers;
        let id = world.spawn(shot.clone());
        run(&mut world, 1);
        let hits: Vec<_> = std::iter::from_fn(|| world.next_hit()).collect();
        world.despawn(id);
        hits
    };
    assert!(fire(0).iter().map(|hit| hit.b).eq([before, behind]));
    let hits = fire(WALLS);
    assert_eq!([hits[0].b, hits[2].b], [before, behind]);
    assert_eq!((hits[1].b.tile(), hits[1].normal), (Some(ivec2(3, 0)), Vec2::X));
}

#[test]
fn a_slider_bumps_the_block_that_most_of_its_head_is_under_and_standing_is_one_contact() {
    let mut world = level(&["##", "", "##"]);
    world.tile_layers = WALLS;
    let id = world.spawn(Entity { layers: Layers::new(0, WALLS), velocity: vec2(0.0, -5.0), ..hero(vec2(17.0, 28.0)) });
    let mut begun = Vec::new();
    for _ in 0..60 {
        run(&mut world, 1);
        begun.extend(world.hits().filter(|hit| hit.began).map(|hit| (hit.a, hit.b.tile(), hit.normal, hit.point.y)));
    }
    assert_eq!(begun, [(id, Some(ivec2(1, 0)), Vec2::NEG_Y, 16.0), (id, Some(ivec2(1, 2)), Vec2::Y, 32.0)]);
    let floor = world.next_hit().unwrap().b;
    world[id].velocity.y = -1.0;
    run(&mut world, 1);
    assert_eq!(world.ended(), [[id, floor]]);
}

#[test]
#[should_panic(expected = "this id names a tile")]
fn a_tile_is_not_an_entity() {
    let world = level(&["#"]);
    let (tile, _) = world.query(&ASSETS).ray(vec2(-5.0, 5.0), vec2(5.0, 5.0)).unwrap();
    _ = world[tile].pos;
}
