//! A world whose edges are joined.

use metagine_collision::{Layers, Solidity, Wrap};
use metagine_core::{Rect, Vec2, ivec2, vec2};
use metagine_draw::{Camera, DrawList};
use metagine_entity::{Collider, Edge, Entity, World};

use crate::stage::*;

fn torus(wrap: Wrap) -> World<()> {
    let mut world = World::new(SCREEN);
    world.wrap = wrap;
    world
}

fn rock(pos: Vec2) -> Entity<()> {
    Entity { layers: Layers::ALL, ..Entity::shaped(Collider::Circle(10.0), pos, ()) }
}

#[test]
fn things_across_a_corner_hit_once_and_stay_in_contact_as_they_cross() {
    let mut world = torus(Wrap::Both);
    let [first, _] =
        [vec2(475.0, 265.0), vec2(5.0, 5.0)].map(|pos| world.spawn(Entity { velocity: Vec2::ONE, ..rock(pos) }));
    for tick in 0..30 {
        run(&mut world, 1);
        let hits: Vec<_> = world.hits().collect();
        assert!(hits.len() == 1 && hits[0].began == (tick == 0) && SCREEN.contains(hits[0].point), "{hits:?}");
        assert_near(hits[0].normal, Vec2::ONE.normalize());
    }
    assert_near(world[first].pos, vec2(25.0, 25.0));
}

#[test]
fn queries_reach_across_the_edges() {
    let mut world = torus(Wrap::Across);
    let id = world.spawn(rock(vec2(3.0, 100.0)));
    world.spawn(rock(vec2(400.0, 100.0)));
    let query = world.query(&ASSETS);
    assert!(query.point(vec2(478.0, 100.0))[..] == [id] && query.circle(vec2(460.0, 100.0), 15.0)[..] == [id]);
    assert!(query.rect(Rect::new(-960.0, 0.0, 5.0, 200.0))[..] == [id] && query.point(vec2(3.0, 370.0)).is_empty());
    assert_eq!(query.nearest(vec2(460.0, 100.0)), Some((id, 13.0)));
    let (met, contact) = query.ray(vec2(440.0, 100.0), vec2(900.0, 100.0)).unwrap();
    assert_eq!(met, id);
    assert_near(contact.point, vec2(473.0, 100.0));
    assert_eq!(world.between(vec2(470.0, 260.0), vec2(10.0, 10.0)), vec2(20.0, -250.0));
}

#[test]
fn a_slider_walks_over_the_seam_and_meets_what_is_behind_it() {
    let mut world = level(&["", ".#...", "#####"]);
    world.area = Rect::new(0.0, 0.0, 80.0, 48.0);
    world.wrap = Wrap::Across;
    world.tile_layers = 1;
    let id = world.spawn(Entity { edge: Edge::Stop, ..hero(vec2(60.0, 28.0)) });
    let hat = world.spawn(block(vec2(63.0, 20.0), Vec2::ONE));
    world.attach(hat, id);
    for _ in 0..20 {
        walk(&mut world, id, 3.0, 1);
        assert!(world[id].touching.below);
        assert_near(world[hat].pos - world[id].pos, vec2(3.0, -8.0));
    }
    assert_near(world[id].pos, vec2(12.0, 28.0));
    world.spawn(wall(vec2(78.0, 28.0), vec2(8.0, 8.0), Vec2::ZERO));
    walk(&mut world, id, -3.0, 10);
    assert_near(world[id].pos, vec2(6.0, 28.0));

    world.spawn(Entity { layers: Layers::new(0, 1), ..thing("dot", vec2(70.0, 18.0), vec2(30.0, 0.0)) });
    run(&mut world, 1);
    assert_eq!(world.next_hit().unwrap().b.tile(), Some(ivec2(1, 1)));
}

#[test]
fn a_slider_that_wraps_at_the_edge_is_stopped_by_a_wall_at_the_other_side() {
    let mut world = level(&["#"]);
    let id = world.spawn(Entity { edge: Edge::Wrap, velocity: vec2(30.0, 0.0), ..floater(vec2(470.0, 8.0)) });
    run(&mut world, 1);
    assert_near(world[id].pos, vec2(-4.0, 8.0));
}

#[test]
fn what_lies_across_an_edge_is_drawn_at_both_sides_and_a_camera_sees_past_the_seam() {
    let mut world = torus(Wrap::Both);
    world.spawn(Entity::new("ring", vec2(479.0, 1.0), ()));
    world.spawn(Entity::new("ring", vec2(100.0, 100.0), ()));
    let mut list = DrawList::new(SCREEN.size().as_uvec2());
    list.record(&ASSETS, |frame| world.draw(frame));
    assert_eq!(list.quads().len(), 5);
    assert!(world.copies(SCREEN).eq([Vec2::ZERO]));

    let mut camera = Camera::new(SCREEN);
    camera.center.x += 5.0 * 480.0 + 200.0;
    list.record(&ASSETS, |frame| {
        frame.camera(&camera);
        world.draw(frame);
    });
    assert_eq!(list.quads().len(), 3);
    assert!(world.copies(camera.view()).eq([vec2(2400.0, 0.0), vec2(2880.0, 0.0)]));
}

#[test]
fn what_is_absurdly_far_off_or_fast_harms_nothing_else() {
    for bad in [f32::NAN, f32::INFINITY, 1e6, -1e30] {
        let mut world = torus(Wrap::Both);
        world.spawn(wall(vec2(100.0, 100.0), vec2(30.0, 8.0), Vec2::ZERO));
        let id = world.spawn(Entity { layers: Layers::new(1, 0), ..hero(vec2(100.0, 80.0)) });
        world.spawn(Entity { layers: Layers::new(2, 2), ..wall(Vec2::splat(bad), Vec2::ONE, Vec2::ZERO) });
        world.spawn(Entity { solidity: Solidity::OneWay, ..wall(Vec2::ZERO, Vec2::ONE, vec2(bad, 0.0)) });
        world.spawn(Entity { layers: Layers::new(2, 2), velocity: vec2(bad, 0.0), ..floater(vec2(9.0, 200.0)) });
        for _ in 0..20 {
            assert_eq!(world.query(&ASSETS).on(1).circle(world[id].pos, 1.0)[..], [id]);
            run(&mut world, 1);
        }
        assert_near(world[id].pos, vec2(100.0, 92.0));
    }
}

#[test]
fn a_ray_of_any_length_meets_what_is_next_ahead() {
    let mut world = torus(Wrap::Across);
    let [ahead, _] = [200.0, 50.0].map(|x| world.spawn(rock(vec2(x, 9.0))));
    for end in [300.0, 40_000.0, 1e9] {
        assert_eq!(world.query(&ASSETS).ray(vec2(100.0, 9.0), vec2(end, 9.0)).unwrap().0, ahead);
    }
}
