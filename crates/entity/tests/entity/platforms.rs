use metagine_collision::{Solidity, Tiles};
use metagine_core::{Vec2, vec2};
use metagine_entity::{Entity, World};

use crate::stage::*;

fn hero(pos: Vec2) -> Entity<()> {
    Entity { slides: true, acceleration: vec2(0.0, 0.3), ..block(pos, vec2(8.0, 8.0)) }
}

#[test]
fn a_runner_stays_grounded_over_100_tiles_and_stops_at_the_wall() {
    let mut world = World::new(SCREEN);
    world.tiles = Tiles::from_rows(16.0, &[&format!("{:>101}", "#"), &"#".repeat(101)]);
    let id = world.spawn(hero(vec2(4.0, 12.0)));
    while !world[id].touching.right {
        world[id].velocity.x = 2.7;
        run(&mut world, 1);
        assert!(world[id].touching.below && world[id].pos.y == 12.0);
    }
    assert_eq!((world[id].pos.x, world[id].velocity), (1596.0, Vec2::ZERO));
}

#[test]
fn a_moving_platform_carries_its_rider_in_any_direction() {
    for (solidity, velocity) in [Solidity::Solid, Solidity::OneWay]
        .into_iter()
        .flat_map(|solidity| [vec2(1.5, 0.0), vec2(-0.7, 2.0), vec2(0.3, -2.0)].map(|velocity| (solidity, velocity)))
    {
        let mut world = World::new(SCREEN);
        let id = world.spawn(hero(vec2(100.0, 94.0)));
        let lift = world.spawn(Entity { solidity, velocity, ..block(vec2(100.0, 100.0), vec2(30.0, 4.0)) });
        for _ in 0..100 {
            run(&mut world, 1);
            assert!(world[id].touching.below, "{solidity:?} {velocity}");
        }
        assert!((world[lift].pos - world[id].pos).abs_diff_eq(vec2(0.0, 6.0), 0.01), "{solidity:?} {velocity}");
    }
}

#[test]
fn a_jump_goes_up_through_a_one_way_platform_and_lands_on_it() {
    let mut world = World::new(SCREEN);
    let id = world.spawn(Entity { velocity: vec2(0.0, -5.0), ..hero(vec2(100.0, 120.0)) });
    world.spawn(Entity { solidity: Solidity::OneWay, ..block(vec2(100.0, 100.0), vec2(30.0, 4.0)) });
    run(&mut world, 60);
    assert_eq!(world[id].pos.y, 94.0);
}

#[test]
fn a_moving_wall_pushes() {
    let mut world = World::new(SCREEN);
    let id = world.spawn(Entity { acceleration: Vec2::ZERO, ..hero(vec2(100.0, 100.0)) });
    world.spawn(Entity {
        solidity: Solidity::Solid,
        velocity: vec2(7.0, 0.0),
        ..block(vec2(50.0, 100.0), vec2(2.0, 40.0))
    });
    run(&mut world, 20);
    assert_eq!(world[id].pos, vec2(195.0, 100.0));
}
