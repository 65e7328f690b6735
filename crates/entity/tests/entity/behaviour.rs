use metagine_core::{Color, Vec2, vec2};
use metagine_entity::{Ease, Edge, Entity, To, World, steer};

use crate::stage::*;

#[test]
fn every_ease_arrives_exactly_on_time_and_leaves_the_entity_at_rest() {
    for ease in [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Back, Ease::Bounce, Ease::Elastic] {
        let mut world = World::new(SCREEN);
        let id = world.spawn(Entity::new("dot", Vec2::ZERO, ()));
        world.tween(id, To::Pos(vec2(-9.0, -9.0)), 99, ease);
        for to in [To::Pos(vec2(64.0, 32.0)), To::Scale(Vec2::ZERO), To::Rotation(3.0), To::Tint(Color::CLEAR)] {
            world.tween(id, to, 10, ease);
        }
        run(&mut world, 9);
        assert!(world.is_tweening(id) && world[id].pos != Vec2::ZERO);
        for _ in 0..3 {
            run(&mut world, 1);
            let it = &world[id];
            assert_eq!(
                (it.pos, it.scale, it.rotation, it.style.tint),
                (vec2(64.0, 32.0), Vec2::ZERO, 3.0, Color::CLEAR)
            );
            assert!(!world.is_tweening(id));
        }
    }
}

#[test]
fn a_seeker_that_avoids_goes_around_an_obstacle_and_arrives() {
    let (mut wasp, rock, goal) = (Entity::new("dot", Vec2::ZERO, ()), vec2(100.0, 0.0), vec2(200.0, 0.0));
    for _ in 0..300 {
        wasp.steer(steer::seek(wasp.pos, goal, 2.0) + steer::avoid(wasp.pos, wasp.velocity, rock, 20.0), 0.3);
        wasp.pos += wasp.velocity;
        assert!(wasp.pos.distance(rock) > 17.0);
    }
    assert!(wasp.pos.distance(goal) < 1.0);
    assert_eq!(steer::flee(goal, rock, 3.0), vec2(3.0, 0.0));
}

#[test]
fn what_falls_or_is_tweened_in_from_outside_is_not_despawned() {
    let mut world = World::new(SCREEN);
    let above = Entity { edge: Edge::Despawn, ..thing("ring", vec2(50.0, -40.0), Vec2::ZERO) };
    let falling = world.spawn(Entity { acceleration: vec2(0.0, 0.1), ..above.clone() });
    let [tweened, resting] = [(); 2].map(|()| world.spawn(above.clone()));
    world.tween(tweened, To::Pos(vec2(50.0, 50.0)), 30, Ease::In);
    run(&mut world, 40);
    assert_eq!([falling, tweened, resting].map(|id| world.contains(id)), [true, true, false]);
    run(&mut world, 60);
    assert!(!world.contains(falling));
}
