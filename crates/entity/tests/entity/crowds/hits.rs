use metagine_collision::{Layers, Tiles};
use metagine_core::{Vec2, ivec2, vec2};
use metagine_entity::{Collider, Entity, Other};

use super::Scene;

const ORB: (&str, &str) = ("orb", "(collider: Circle(2), layers: (hits: 1), graze: 10)");

#[test]
fn a_shot_that_leaves_the_screen_in_one_tick_kills_only_the_first_in_its_way() {
    let mut scene = Scene::new(&[ORB]);
    scene.ship(vec2(300.0, 100.0));
    let first = scene.ship(vec2(200.0, 100.0));
    scene.fire("orb", vec2(10.0, 100.0), Vec2::X * 900.0);
    scene.run(1);
    let hit = scene.crowd.next_hit(&scene.world).unwrap();
    assert_eq!((hit.b, hit.normal), (Other::Entity(first), Vec2::X));
    assert!(hit.point.abs_diff_eq(vec2(197.0, 100.0), 1e-3));
    scene.crowd.despawn(hit.a);
    assert_eq!(scene.crowd.next_hit(&scene.world), None);
    assert_eq!(scene.crowd.hits().len(), 2);
}

#[test]
fn what_has_been_killed_takes_no_more_shots() {
    let mut scene = Scene::new(&[
        ("shot", "(collider: Circle(1), layers: (hits: 3))"),
        ("bat", "(collider: Circle(4), layers: (is: 2))"),
    ]);
    scene.ship(vec2(100.0, 50.0));
    scene.fire("bat", vec2(100.0, 100.0), Vec2::ZERO);
    for pos in [vec2(80.0, 50.0), vec2(70.0, 50.0), vec2(80.0, 100.0), vec2(70.0, 100.0)] {
        scene.fire("shot", pos, Vec2::X * 40.0);
    }
    scene.run(1);
    while let Some(hit) = scene.crowd.next_hit(&scene.world) {
        assert_eq!(scene.crowd.despawn(hit.a).unwrap().kind, "shot".into());
        match hit.b {
            Other::Entity(ship) => assert!(scene.world.despawn(ship).is_some()),
            Other::Member(bat) => assert!(scene.crowd.despawn(bat).is_some()),
            Other::Tile(_) => unreachable!("there are no tiles"),
        }
    }
    assert!(scene.members().iter().map(|shot| shot.pos.x).eq([110.0, 110.0]));
}

#[test]
fn a_shot_that_pierces_begins_its_hit_once_even_on_what_appears_around_it() {
    let mut scene = Scene::new(&[("beam", "(collider: Circle(2), layers: (hits: 1))")]);
    scene.fire("beam", vec2(100.0, 100.0), Vec2::X);
    scene.run(2);
    let wall = Entity::shaped(Collider::Circle(20.0), vec2(100.0, 100.0), ());
    scene.world.spawn(Entity { layers: Layers::new(1, 0), ..wall });
    let mut began = Vec::new();
    for _ in 0..40 {
        scene.run(1);
        began.extend(scene.crowd.hits().iter().map(|hit| hit.began));
    }
    assert_eq!(began.len(), 19);
    assert!(began[0] && !began[1..].contains(&true));
}

#[test]
fn a_bullet_grazes_once_if_it_passes_within_its_margin_at_any_speed() {
    for speed in [0.5, 3.0, 150.0] {
        for (aside, expected) in [(14.5, 1), (15.5, 0), (-6.0, 1)] {
            let mut scene = Scene::new(&[ORB]);
            let ship = scene.ship(vec2(200.0, 100.0));
            let orb = scene.fire("orb", vec2(120.0, 100.0 + aside), Vec2::X * speed);
            let mut grazes = Vec::new();
            for _ in 0..300 {
                scene.run(1);
                grazes.extend(scene.crowd.grazes().map(|graze| (graze.a, graze.b)));
                assert!(scene.crowd.hits().is_empty());
            }
            assert_eq!(grazes, vec![(orb, ship); expected], "{speed} {aside}");
        }
    }
}

#[test]
fn a_long_bullet_grazes_along_its_side_and_a_hit_is_no_graze() {
    let laser =
        ("laser", "(collider: Box((min: (-40, -1), max: (40, 1))), facing: Travel, layers: (hits: 1), graze: 4)");
    let mut scene = Scene::new(&[ORB, laser]);
    scene.ship(vec2(200.0, 100.0));
    let near = scene.fire("laser", vec2(207.0, 70.0), Vec2::Y);
    scene.fire("laser", vec2(209.0, 70.0), Vec2::Y);
    scene.fire("orb", vec2(100.0, 100.0), Vec2::X * 200.0);
    scene.run(1);
    assert!(scene.crowd.grazes().map(|graze| graze.a).eq([near]));
    assert_eq!(scene.crowd.hits().len(), 1);
}

#[test]
fn a_fast_bullet_hits_the_first_tile_on_its_way_and_passes_up_through_a_platform() {
    let mut scene = Scene::new(&[("shot", r#"(sprite: "dot", layers: (hits: 8))"#)]);
    scene.world.tiles = Tiles::from_rows(16.0, &["....##", "......", "-....."]);
    scene.world.tile_layers = 8;
    scene.fire("shot", vec2(8.0, 8.0), Vec2::X * 200.0);
    scene.fire("shot", vec2(8.0, 100.0), Vec2::Y * -80.0);
    scene.run(1);
    assert!(scene.crowd.hits().iter().map(|hit| (hit.b, hit.normal)).eq([(Other::Tile(ivec2(4, 0)), Vec2::X)]));
}

#[test]
fn more_than_32_different_layers_still_hit_only_what_they_should() {
    let kinds: Vec<_> =
        (0..40).map(|number| format!("(collider: Circle(2), layers: (hits: {}))", 2 * number + number % 2)).collect();
    let names: Vec<_> = (0..40).map(|number| number.to_string()).collect();
    let files: Vec<_> = names.iter().zip(&kinds).map(|(name, kind)| (&**name, &**kind)).collect();
    let mut scene = Scene::new(&files);
    scene.ship(vec2(200.0, 100.0));
    let ids: Vec<_> = names.iter().map(|name| scene.fire(name, vec2(200.0, 100.0), Vec2::X)).collect();
    scene.run(1);
    assert!(scene.crowd.hits().iter().map(|hit| hit.a).eq(ids.into_iter().skip(1).step_by(2)));
}
