//! Sliders whose boxes change, or that are put inside something.

use metagine_collision::Solidity;
use metagine_core::{Rect, Vec2, vec2};
use metagine_entity::{Collider, Entity, World};

use crate::stage::*;

fn actor(sprite: &str, pos: Vec2) -> Entity<()> {
    Entity { slides: true, acceleration: GRAVITY, ..Entity::new(sprite, pos, ()) }
}

#[test]
fn a_hero_that_plays_a_shorter_animation_in_the_air_lands_and_stays_on_any_floor() {
    for floor in ["#", "-", "/"] {
        let mut world = level(&["", "", floor]);
        let id = world.spawn(actor("hero:jump", vec2(14.0, 10.0)));
        let mut landed = false;
        for _ in 0..100 {
            let grounded = world[id].touching.below;
            assert!(grounded || !landed, "{floor}");
            landed = grounded;
            world[id].play(if grounded { "hero:stand" } else { "hero:jump" });
            run(&mut world, 1);
        }
        assert_near(world[id].pos, vec2(14.0, 29.0));
    }
}

#[test]
fn feet_that_are_drawn_up_on_the_ground_stay_on_it() {
    let mut world = level(&["", "#"]);
    let id = world.spawn(actor("knight:stand", vec2(4.0, 12.0)));
    run(&mut world, 1);
    for sprite in ["knight:tuck", "knight:lunge", "knight:tuck", "knight:stand"] {
        world[id].play(sprite);
        run(&mut world, 1);
        assert!(world[id].touching.below && bounds(&world, id).max.y == 16.0 && world[id].pos.x == 4.0, "{sprite}");
    }
}

#[test]
fn flipping_or_growing_at_a_wall_however_thin_leaves_a_slider_outside() {
    type Change = fn(&mut Entity<()>);
    let changes: [Change; 3] = [|it| it.scale.x = 1.0, |it| it.play("knight:lunge"), |it| it.scale *= vec2(-3.0, 1.0)];
    let far_out = Collider::Box(Rect::new(6.0, -4.0, 10.0, 8.0));
    for (collider, thickness) in [Collider::Sprite, far_out].into_iter().flat_map(|it| [(it.clone(), 1.0), (it, 16.0)])
    {
        for change in changes {
            let mut world = level(&["", "########"]);
            world.spawn(wall(vec2(64.0 + thickness / 2.0, -34.0), vec2(thickness, 100.0), Vec2::ZERO));
            let knight = Entity {
                collider: collider.clone(),
                scale: vec2(-1.0, 1.0),
                ..actor("knight:stand", vec2(50.0, 12.0))
            };
            let id = world.spawn(knight);
            walk(&mut world, id, 2.0, 20);
            change(&mut world[id]);
            walk(&mut world, id, 2.0, 20);
            assert_near(bounds(&world, id).max, vec2(64.0, 16.0));
            assert!(!world[id].crushed);
        }
    }
}

#[test]
fn one_that_stands_up_in_a_low_tunnel_is_crushed_but_gets_out_at_its_end() {
    let mut world = level(&["", "######"]);
    world.spawn(wall(vec2(20.0, 9.5), vec2(40.0, 1.0), Vec2::ZERO));
    let id = world.spawn(actor("knight:lunge", vec2(10.0, 12.0)));
    run(&mut world, 2);
    world[id].play("knight:stand");
    run(&mut world, 5);
    assert!(world[id].crushed && world[id].touching.below);
    walk(&mut world, id, 1.0, 40);
    assert!(!world[id].crushed && bounds(&world, id).max.y == 16.0);
}

#[test]
fn what_is_put_inside_a_solid_comes_out_by_the_shortest_way_or_is_crushed_where_it_is() {
    let rock = ["#######"; 7];
    let end = |pos: Vec2| {
        let mut world = level(&rock);
        let id = world.spawn(floater(pos));
        run(&mut world, 3);
        (world[id].pos, world[id].crushed)
    };
    assert_eq!(end(vec2(48.0, 0.0)), (vec2(48.0, -4.0), false));
    assert_eq!(end(vec2(48.0, 9.0)), (vec2(48.0, -4.0), false));
    assert_eq!(end(vec2(110.0, 31.0)), (vec2(116.0, 31.0), false));
    assert_eq!(end(vec2(56.0, 56.0)), (vec2(56.0, 56.0), true));

    let mut world = level(&["..#", "###"]);
    let id = world.spawn(floater(vec2(30.0, 13.0)));
    run(&mut world, 1);
    assert_eq!(world[id].pos, vec2(28.0, 12.0));
}

#[test]
fn a_door_that_shuts_on_a_slider_pushes_it_aside_and_a_blank_frame_does_not_drop_it() {
    let mut world = level(&["", "####"]);
    let door = world.spawn(block(vec2(30.0, 0.0), vec2(4.0, 32.0)));
    let id = world.spawn(Entity { frame: Some(0), ..actor("wink", vec2(29.0, 10.0)) });
    run(&mut world, 20);
    world[door].solidity = Solidity::Solid;
    run(&mut world, 1);
    assert_eq!(bounds(&world, id).max, vec2(28.0, 16.0));
    let pos = world[id].pos;
    world[id].sprite = None;
    run(&mut world, 20);
    assert_eq!(world[id].pos, pos);
}

#[test]
fn movers_with_numbers_that_are_not_finite_leave_the_others_alone() {
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let mut world: World<()> = level(&["", "####"]);
        let id = world.spawn(Entity { solidity: Solidity::Solid, ..hero(vec2(8.0, 0.0)) });
        for which in 0..40 {
            let mut it = Entity { pushable: (which / 5 % 2) as f32, slides: which < 20, ..hero(vec2(40.0, 0.0)) };
            it.solidity = if which / 10 % 2 == 0 { Solidity::Solid } else { Solidity::Open };
            match which % 5 {
                0 => it.pos.y = bad,
                1 => it.velocity.y = bad,
                2 => it.spin = bad,
                3 => it.response = metagine_collision::Response::Bounce(bad),
                _ => it.scale.y = bad,
            }
            it.pos.x += 100.0 * which as f32;
            world.spawn(it);
        }
        run(&mut world, 30);
        assert_near(world[id].pos, vec2(8.0, 12.0));
    }
}
