//! Slow motion and hit-stop.

use metagine_core::{Vec2, vec2};
use metagine_draw::{Cues, DrawList, Effects};
use metagine_entity::{Ease, Entity, To, World};

use crate::stage::*;

#[test]
fn at_any_time_scale_things_do_the_same_in_the_same_time() {
    let after_40_ticks = |time_scale: f32| {
        let mut world = level(&["", "", "", "", "####"]);
        world.time_scale = time_scale;
        let thrown = Entity {
            velocity: vec2(1.0, -6.0),
            acceleration: GRAVITY,
            spin: 0.1,
            ..thing("wink", Vec2::ZERO, Vec2::ZERO)
        };
        let [thrown, tweened] = [thrown, thing("dot", Vec2::ZERO, Vec2::ZERO)].map(|it| world.spawn(it));
        let jumper = world.spawn(Entity { velocity: vec2(0.5, -8.0), ..hero(vec2(8.0, 60.0)) });
        let brief =
            [40, 41].map(|ticks| world.spawn(Entity { lifetime: Some(ticks), ..thing("dot", Vec2::ZERO, Vec2::ZERO) }));
        world.tween(tweened, To::Pos(vec2(90.0, 0.0)), 60, Ease::InOut);
        run(&mut world, (40.0 / time_scale) as u32);
        assert_eq!((world[thrown].age, brief.map(|id| world.contains(id))), (40, [false, true]));
        [world[thrown].pos, Vec2::splat(world[thrown].rotation), world[tweened].pos, world[jumper].pos]
    };
    for time_scale in [0.125, 0.625, 2.0, 2.5] {
        for (found, expected) in after_40_ticks(time_scale).into_iter().zip(after_40_ticks(1.0)) {
            assert_near(found, expected);
        }
    }
}

#[test]
fn a_tween_in_slow_motion_moves_in_every_step() {
    let mut world = World::new(SCREEN);
    world.time_scale = 0.25;
    let id = world.spawn(thing("dot", Vec2::ZERO, Vec2::ZERO));
    world.tween(id, To::Pos(vec2(16.0, 0.0)), 4, Ease::Linear);
    for step in 1..=20 {
        run(&mut world, 1);
        assert_eq!(world[id].pos.x, step.min(16) as f32);
    }
}

#[test]
fn a_hit_stop_holds_the_world_and_its_particles_and_a_contact_goes_on_after_it() {
    let assets = assets(&[("spark.particles.ron", "[(count: 1, life: (99, 99), speed: (4, 4), direction: (0, 0))]")]);
    let (mut world, mut effects, mut list) =
        (World::new(SCREEN), Effects::new(1), DrawList::new(SCREEN.size().as_uvec2()));
    world.spawn(thing("ring", Vec2::ZERO, vec2(1.0, 0.0)));
    let id = world.spawn(thing("ring", Vec2::ZERO, vec2(1.0, 0.0)));
    let story = [0, 1, 2, 3, 4, 5, 6].map(|tick| {
        let mut cues = Cues::default();
        world.time_scale = if tick == 6 { 0.5 } else { 1.0 };
        cues.time_scale(world.time_scale);
        world.step(&assets);
        if tick == 0 {
            cues.particles("spark", vec2(100.0, 100.0));
        } else if tick == 1 {
            world.hit_stop(3, &mut cues);
            assert_eq!(world.pace(), 0.0);
        }
        effects.tick(&cues, &assets);
        list.record_with(&assets, &Default::default(), &effects, |_| {});
        (world[id].pos.x, list.quads()[0].corner.x.round() - 100.0, world.next_hit().map(|hit| hit.began))
    });
    let held = (2.0, 4.0, None);
    let expected = [
        (1.0, 0.0, Some(true)),
        (2.0, 4.0, Some(false)),
        held,
        held,
        held,
        (3.0, 8.0, Some(false)),
        (3.5, 10.0, Some(false)),
    ];
    assert_eq!(story, expected);
}
