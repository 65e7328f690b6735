use metagine_collision::{Body, Layers, Mask};
use metagine_core::{Rect, Rng, Vec2, vec2};
use metagine_entity::{Collider, Edge, Entity, World};

use crate::stage::*;

#[test]
fn opposing_shots_hit_once_from_every_offset() {
    for offset in 0..320 {
        let mut world = World::new(SCREEN);
        world.spawn(thing("dot", vec2(9.0, 0.0), vec2(0.0, 40.0)));
        world.spawn(thing("dot", vec2(9.0, 200.0 + offset as f32 / 4.0), vec2(0.0, -40.0)));
        let hits = (0..8).map(|_| (run(&mut world, 1), world.hits().count()).1);
        assert_eq!(hits.sum::<usize>(), 1, "{offset}");
    }
}

#[test]
fn a_shot_across_the_screen_kills_only_the_first_in_its_way_in_that_tick() {
    let mut world = World::new(SCREEN);
    let alien = |x| Entity { layers: Layers::new(1, 0), ..Entity::new("ring", vec2(x, 50.0), ()) };
    let [far, near, middle] = [400.0, 100.0, 250.0].map(|x| world.spawn(alien(x)));
    let shot = world.spawn(Entity { layers: Layers::new(0, 1), ..thing("dot", vec2(0.0, 50.0), vec2(480.0, 0.0)) });
    run(&mut world, 1);
    assert!(world.hits().map(|hit| hit.b).eq([near, middle, far]));
    let hit = world.next_hit().unwrap();
    assert_eq!((hit.a, hit.b, hit.normal.round(), hit.point), (shot, near, Vec2::X, vec2(98.5, 50.5)));
    world.despawn(shot);
    assert_eq!(world.next_hit(), None);
}

#[test]
fn setting_a_position_or_wrapping_sweeps_nothing() {
    let mut world = World::new(SCREEN);
    world.spawn(thing("ring", vec2(100.0, 50.0), Vec2::ZERO));
    let jumper = world.spawn(thing("dot", vec2(0.0, 50.0), Vec2::ZERO));
    let wrapper = world.spawn(Entity { edge: Edge::Wrap, ..thing("dot", vec2(478.0, 51.0), vec2(5.0, 0.0)) });
    world[jumper].pos.x = 200.0;
    run(&mut world, 1);
    assert_eq!((world.hits().count(), world[wrapper].pos.x), (0, 2.0));
}

#[test]
fn a_contact_begins_goes_on_and_ends() {
    let mut world = World::new(SCREEN);
    let solid = |entity| Entity { layers: Layers::ALL, ..entity };
    world.spawn(solid(block(Vec2::ZERO, vec2(4.0, 4.0))));
    world.spawn(solid(Entity { velocity: vec2(3.0, 0.0), ..block(vec2(-9.0, 0.0), vec2(4.0, 4.0)) }));
    let story = [(); 6].map(|()| {
        run(&mut world, 1);
        match (world.next_hit(), world.ended().len()) {
            (None, 0) => "",
            (Some(hit), 0) if hit.began => "began",
            (Some(_), 0) => "on",
            (None, 1) => "ended",
            other => panic!("{other:?}"),
        }
    });
    assert_eq!(story, ["", "began", "on", "on", "ended", ""]);
}

#[test]
fn only_the_pixels_of_the_present_frame_hit() {
    let mut world = World::new(SCREEN);
    world.spawn(thing("ring", Vec2::ZERO, Vec2::ZERO));
    world.spawn(thing("dot", Vec2::ZERO, Vec2::ZERO));
    let wink = world.spawn(Entity { frame: Some(1), ..thing("wink", Vec2::ZERO, Vec2::ZERO) });
    run(&mut world, 1);
    assert_eq!(world.hits().count(), 0);
    world[wink].frame = Some(0);
    run(&mut world, 1);
    assert_eq!(world.hits().count(), 1);
}

#[test]
fn an_eroded_hole_lets_a_shot_in_whichever_way_the_shield_faces() {
    for scale in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0)] {
        let mut world = World::new(SCREEN);
        let shield = world.spawn(Entity { scale, ..thing("ring", vec2(50.0, 50.0), Vec2::ZERO) });
        let rows = [(); 2].map(|()| {
            let shot = world.spawn(thing("dot", vec2(49.0, 0.0), vec2(0.0, 99.0)));
            run(&mut world, 1);
            let point = world.next_hit().unwrap().point;
            world.despawn(shot);
            world[shield].erode(&ASSETS, &Mask::from_rows(&["#"]), point);
            point.y
        });
        assert_eq!(rows[1] - rows[0], 4.0);
    }
}

#[test]
fn a_crowd_with_broken_members_has_the_contacts_of_brute_force_and_each_ends_once() {
    let (mut world, mut rng) = (World::new(SCREEN), Rng::new(3));
    let (room, mut open, mut total) = (Rect::new(-40.0, -40.0, 120.0, 120.0), Vec::new(), 0);
    for _ in 0..150 {
        for _ in 0..3 {
            let mut it =
                thing(rng.pick(["dot", "ring", "wink"]).unwrap(), rng.point_in(room), rng.point_in(room) / 20.0);
            (it.layers, it.lifetime) = (Layers::new(rng.bits() % 4, rng.bits() % 4), Some(1 + rng.bits() % 50));
            match rng.int(0..16) {
                0 => it.pos.x = f32::NAN,
                1 => it.velocity.y = f32::INFINITY,
                2 => it.rotation = f32::NAN,
                3 => it.pos += 1e6,
                4 | 5 => it.collider = Collider::Circle(4.0),
                6 | 7 => (it.spin, it.scale) = (0.1, vec2(-2.0, 1.5)),
                _ => {}
            }
            world.spawn(it);
        }
        let before = world.clone();
        run(&mut world, 1);
        let bodies = world.iter().map(|(id, it)| (id, Body { from: before[id].pos, ..it.body(&ASSETS).unwrap() }));
        let pairs = bodies.clone().flat_map(|a| bodies.clone().map(move |b| (a, b))).filter(|(a, b)| a.0 < b.0);
        let contacts = pairs
            .filter(|(a, b)| a.1.layers.meets(b.1.layers))
            .filter_map(|(a, b)| Some(([a.0, b.0], a.1.contact(&b.1)?)));
        let sorted = |[a, b]: [_; 2]| [std::cmp::min(a, b), std::cmp::max(a, b)];
        // Those that overlapped in the last step and only move apart have not hit again.
        let parting = |pair: [_; 2]| before.hits().any(|hit| hit.lasting && sorted([hit.a, hit.b]) == pair);
        let expected =
            contacts.filter(|(pair, it)| it.lasting || it.time > 0.0 || !parting(*pair)).map(|(pair, _)| pair);
        let mut found: Vec<_> = world.hits().map(|hit| sorted([hit.a, hit.b])).collect();
        found.sort();
        assert_eq!(found, expected.collect::<Vec<_>>());

        for &pair in world.ended() {
            open.swap_remove(open.iter().position(|&it| it == sorted(pair)).unwrap());
        }
        open.extend(world.hits().filter(|hit| hit.began).map(|hit| sorted([hit.a, hit.b])));
        open.sort();
        assert_eq!(open, found);
        total += found.len();
    }
    assert!(total > 100, "{total}");
}

#[test]
fn shots_that_wrap_hit_a_target_at_the_edge_from_every_offset() {
    for offset in 0..16 {
        for (target_x, speed) in [(476.0, 16.0), (4.0, 16.0), (476.0, -16.0)] {
            let mut world = World::new(SCREEN);
            world.spawn(Entity { layers: Layers::ALL, ..block(vec2(target_x, 50.0), vec2(6.0, 6.0)) });
            world.spawn(Entity {
                edge: Edge::Wrap,
                ..thing("dot", vec2(240.0 + offset as f32, 50.0), vec2(speed, 0.0))
            });
            let hits = (0..25).map(|_| (run(&mut world, 1), world.hits().filter(|hit| hit.began).count()).1);
            assert_eq!(hits.sum::<usize>(), 1, "{offset} {target_x} {speed}");
        }
    }
}

#[test]
fn a_shot_that_wraps_past_a_corner_is_swept_between_its_two_jumps() {
    for slides in [false, true] {
        let mut world = World::new(SCREEN);
        // It leaves by the right after a quarter of the tick, and by the bottom after three quarters.
        let start = SCREEN.max - vec2(20.0, 60.0);
        let shot = world.spawn(Entity { edge: Edge::Wrap, slides, ..thing("dot", start, vec2(80.0, 80.0)) });
        let target = Collider::Box(Rect::centered(Vec2::ZERO, vec2(6.0, 6.0)));
        world.spawn(Entity { layers: Layers::ALL, ..Entity::shaped(target, vec2(20.0, SCREEN.max.y - 20.0), ()) });
        run(&mut world, 1);
        assert_eq!(world.hits().count(), 1, "{slides}");
        assert!(world[shot].pos.abs_diff_eq(vec2(59.0, 19.0), 1e-3), "{slides}");
    }
}

#[test]
fn a_shot_is_swept_along_the_way_that_it_took_to_an_edge_and_back() {
    let hits = |edge, target: Vec2| {
        let mut world = World::new(SCREEN);
        world.spawn(thing("dot", target, Vec2::ZERO));
        world.spawn(Entity { edge, ..thing("dot", vec2(460.0, 100.0), vec2(40.0, 40.0)) });
        run(&mut world, 1);
        world.hits().count()
    };
    assert_eq!([Edge::Free, Edge::Stop, Edge::Bounce].map(|edge| hits(edge, vec2(470.0, 110.0))), [1; 3]);
    assert_eq!([Edge::Free, Edge::Stop, Edge::Bounce].map(|edge| hits(edge, vec2(479.0, 130.0))), [0, 1, 0]);
    assert_eq!([Edge::Free, Edge::Stop, Edge::Bounce].map(|edge| hits(edge, vec2(468.0, 130.0))), [0, 0, 1]);
}

#[test]
fn a_bounce_at_the_edge_mirrors_the_rest_of_the_tick_however_often() {
    for (speed, x, velocity) in
        [(40.0, 456.0, -40.0), (500.0, 8.0, 500.0), (952.0, 460.0, 952.0), (-470.0, 14.0, 470.0)]
    {
        let mut world = World::new(SCREEN);
        let id = world.spawn(Entity {
            edge: Edge::Bounce,
            velocity: vec2(speed, 0.0),
            ..block(vec2(460.0, 9.0), vec2(4.0, 4.0))
        });
        run(&mut world, 1);
        assert_eq!((world[id].pos.x, world[id].velocity.x), (x, velocity));
    }
}

#[test]
fn a_spinning_beam_and_a_ball_on_a_spinning_arm_hit_all_in_their_way() {
    let beam = Collider::Capsule { from: Vec2::ZERO, to: vec2(300.0, 0.0), radius: 1.5 };
    for on_an_arm in [false, true] {
        let mut world = World::new(SCREEN);
        let hub = world
            .spawn(Entity { spin: if on_an_arm { 0.9 } else { 0.05 }, ..Entity::shaped(beam.clone(), Vec2::ZERO, ()) });
        let ball = world.spawn(Entity::shaped(Collider::Circle(1.0), vec2(220.0, 0.0), ()));
        world.attach(ball, hub);
        world[if on_an_arm { ball } else { hub }].layers = Layers::new(0, 1);
        for place in 1..100 {
            let pos = metagine_core::math::direction(place as f32 * 0.0613) * 220.0;
            world.spawn(Entity { layers: Layers::new(1, 0), ..Entity::shaped(Collider::Circle(1.5), pos, ()) });
        }
        for _ in 0..if on_an_arm { 7 } else { 126 } {
            run(&mut world, 1);
            while let Some(hit) = world.next_hit() {
                world.despawn(hit.b);
            }
        }
        assert_eq!(world.len(), 2);
    }
}

#[test]
fn a_fighter_is_hurt_and_hits_by_the_boxes_of_its_frame() {
    const HURT: u32 = 1;
    let mut world = World::new(SCREEN);
    let mut fighter = |x: f32, facing: f32| {
        let body = Entity::new("knight:stand", vec2(x, 50.0), ());
        let id = world.spawn(Entity {
            collider: Collider::boxes("hurt"),
            layers: Layers::new(HURT, 0),
            scale: vec2(facing, 1.0),
            ..body
        });
        let fist = world.spawn(Entity {
            layers: Layers::new(0, HURT),
            scale: vec2(facing, 1.0),
            ..Entity::shaped(Collider::boxes("hit"), vec2(x, 50.0), ())
        });
        world.attach(fist, id);
        [id, fist]
    };
    let ([left, _], [right, right_fist]) = (fighter(100.0, 1.0), fighter(121.0, -1.0));
    run(&mut world, 1);
    assert_eq!(world.hits().count(), 0);
    world[right].play("knight:lunge");
    run(&mut world, 1);
    assert!(world.hits().map(|hit| (hit.a, hit.b)).eq([(right_fist, left)]));
    assert!(world[right].boxes(&ASSETS, "hit").eq([Rect::new(104.0, 49.0, 14.0, 2.0)]));
    assert!(world[left].boxes(&ASSETS, "hit").next().is_none() && world[right_fist].hidden);

    let assets = assets(&[]);
    assert_eq!(world[left].boxes(&assets, "hrut").count(), 0);
    assert!(assets.first_miss().unwrap().to_string().contains("hurt"));
}
