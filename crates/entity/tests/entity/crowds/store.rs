use std::collections::BTreeMap;

use metagine_collision::{Shape, Tiles, Wrap};
use metagine_core::{Name, Rng, Vec2, uvec2, vec2};
use metagine_draw::DrawList;
use metagine_entity::{Crowd, Member, Members, Volley, World};

use super::Scene;
use crate::stage::SCREEN;

#[test]
fn ids_and_order_follow_a_plain_map_through_any_spawns_and_despawns() {
    let mut scene = Scene::<u32>::with_data(&[("a", "(edge: Free)"), ("b", "(edge: Free)")]);
    let mut rng = Rng::new(1);
    let mut expected = BTreeMap::new();
    let mut gone = Vec::new();
    for number in 0..6000 {
        // It grows and shrinks in turns.
        if rng.chance(if number / 1000 % 2 == 0 { 0.8 } else { 0.25 }) {
            let member = Member::new(rng.pick(["a", "b"]).unwrap(), vec2(number as f32, 0.0), number);
            expected.insert(scene.crowd.spawn(member), number);
        } else if let Some(id) = rng.pick(expected.keys().copied()) {
            assert_eq!(scene.crowd.despawn(id).map(|member| member.data), expected.remove(&id));
            gone.push(id);
        }
        if rng.chance(0.02) {
            scene.run(1);
            assert!(scene.crowd.iter().map(|(id, member)| (id, member.data)).eq(expected.clone()));
            assert!(expected.iter().all(|(&id, &number)| scene.member(id).pos.x == number as f32));
            assert!(gone.iter().all(|&id| !scene.crowd.contains(id)));
            assert_eq!(scene.crowd.count("a") + scene.crowd.count("b"), expected.len());
            assert_eq!(scene.crowd.len(), expected.len());
        }
    }
}

#[test]
fn a_plain_loop_changes_despawns_and_converts_each_member_once() {
    let mut scene = Scene::<u8>::with_data(&[("a", "()"), ("b", "()")]);
    for (kind, data) in [("a", 0), ("a", 1), ("a", 2), ("b", 3)] {
        scene.crowd.spawn(Member::new(kind, vec2(9.0, 9.0), data));
    }
    scene.run(5);
    scene.crowd.each(|member| {
        member.alive = member.data != 0;
        if member.data == 1 {
            member.kind = "b".into();
        }
        member.data += 10;
        member.velocity = vec2(0.0, -2.0);
    });
    let members = scene.members();
    let found: Vec<_> = members.iter().map(|member| (member.kind, member.data, member.age)).collect();
    assert_eq!(found, [("a".into(), 12, 5), ("b".into(), 13, 5), (Name::new("b"), 11, 0)]);
    assert!(members.iter().all(|member| member.heading == -std::f32::consts::FRAC_PI_2));
}

#[test]
fn a_bomb_turns_the_bullets_that_it_touches_into_coins() {
    let mut scene = Scene::<u8>::with_data(&[
        ("bullet", r#"(sprite: "ring", layers: (is: 2))"#),
        ("shot", r#"(sprite: "ring", layers: (is: 4))"#),
        ("coin", "(data: 7)"),
    ]);
    // A ring reaches two pixels to the left of its position.
    for x in [100.0, 121.0, 123.0] {
        scene.fire("bullet", vec2(x, 100.0), Vec2::ZERO);
    }
    scene.fire("shot", vec2(100.0, 100.0), Vec2::ZERO);
    let blast = Members::on(2).within(Shape::Circle(20.0), vec2(100.0, 100.0));
    assert_eq!(scene.crowd.iter_of(&scene.assets, blast).count(), 2);
    assert_eq!(scene.crowd.turn_into(&scene.assets, blast, "coin"), 2);
    let coins = scene.crowd.iter_of(&scene.assets, Members::of("coin"));
    assert!(coins.map(|(_, coin)| (coin.pos.x, coin.data)).eq([(100.0, 7), (121.0, 7)]));
    assert_eq!([scene.crowd.count("bullet"), scene.crowd.count("shot")], [1, 1]);
}

#[test]
fn the_nearest_member_is_that_of_a_search_of_all_also_across_a_joined_edge() {
    for wrap in [Wrap::None, Wrap::Both] {
        let mut scene = Scene::new(&[("a", "(layers: (is: 2))"), ("b", "(layers: (is: 2))"), ("c", "()")]);
        scene.world.wrap = wrap;
        let mut rng = Rng::new(2);
        for _ in 0..200 {
            scene.fire(rng.pick(["a", "b", "c"]).unwrap(), rng.point_in(SCREEN), Vec2::ZERO);
        }
        scene.run(1);
        for _ in 0..200 {
            let point = rng.point_in(SCREEN);
            let distance = |member: &Member<()>| scene.world.between(point, member.pos).length_squared();
            let wanted = scene.crowd.iter().filter(|(_, member)| member.kind != "c".into());
            let expected = wanted.min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
            assert_eq!(scene.crowd.nearest(&scene.assets, Members::on(2), point), expected);
        }
    }
}

/// Bullets that split and graze, shots, and a horde among walls.
fn busy_scene() -> Scene<u8> {
    let mut scene = Scene::with_data(&[
        (
            "seed",
            r#"(sprite: "wink", layers: (hits: 1), graze: 8, script: [Wait(20), Fire(kind: "shot", pattern: Ring(5), scatter: 30, speed: 2), Do("pop"), Despawn])"#,
        ),
        ("shot", r#"(sprite: "ring", facing: Travel, layers: (hits: 10), homing: (layers: 2, turn: 2), lifetime: 60)"#),
        (
            "bat",
            r#"(sprite: "ring", facing: Flip, layers: (is: 2, hits: 1), apart: 3, slides: true, chase: (layers: 1, speed: 1))"#,
        ),
    ]);
    scene.world.tiles = Tiles::from_rows(60.0, &["........", "..#..#..", "..#.....", "........"]);
    scene.world.tile_layers = 8;
    scene.ship(vec2(250.0, 130.0));
    let mut rng = Rng::new(3);
    for _ in 0..150 {
        scene.fire("bat", rng.point_in(SCREEN).with_y(20.0), Vec2::ZERO);
    }
    scene
}

fn play(scene: &mut Scene<u8>, ticks: std::ops::Range<u32>) {
    for tick in ticks {
        for shot in Volley::ring(3, 1.5).shots((tick % 60) as f32) {
            scene.fire("seed", vec2(240.0, 110.0), shot.velocity);
        }
        scene.run(1);
        while let Some(hit) = scene.crowd.next_hit(&scene.world) {
            scene.crowd.change(hit.a, |member| {
                member.flash = 3;
                member.alive = member.kind == "bat".into();
            });
        }
    }
}

fn bytes(scene: &Scene<u8>) -> Vec<u8> {
    postcard::to_stdvec(&(&scene.world, &scene.crowd)).unwrap()
}

#[test]
fn a_crowd_goes_on_the_same_from_its_bytes_its_text_and_a_copy_that_shares_its_memory() {
    let mut scene = busy_scene();
    for start in (0..300).step_by(50) {
        let saved = bytes(&scene);
        let text = ron::to_string(&(&scene.world, &scene.crowd)).unwrap();
        let copy = (scene.world.clone(), scene.crowd.clone());
        play(&mut scene, start..start + 50);
        let expected = bytes(&scene);

        (scene.world, scene.crowd) = copy;
        play(&mut scene, start..start + 50);
        assert!(bytes(&scene) == expected);
        (scene.world, scene.crowd) = postcard::from_bytes(&saved).unwrap();
        play(&mut scene, start..start + 50);
        assert!(bytes(&scene) == expected);
        (scene.world, scene.crowd) = ron::from_str(&text).unwrap();
        play(&mut scene, start..start + 50);
        assert!(bytes(&scene) == expected);
    }
    assert!(scene.crowd.count("shot") > 50 && !scene.crowd.hits().is_empty());
}

#[test]
fn damaged_bytes_are_refused_or_give_a_crowd_that_can_be_stepped() {
    let mut scene = busy_scene();
    play(&mut scene, 0..30);
    let saved = postcard::to_stdvec(&scene.crowd).unwrap();
    let mut refused = 0;
    for place in 0..60 {
        let mut damaged = saved.clone();
        damaged[place] ^= 3;
        match postcard::from_bytes::<Crowd<u8>>(&damaged) {
            Ok(mut crowd) => World::<()>::new(SCREEN).step_with(&mut crowd, &scene.assets),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 3);
}

#[test]
fn a_steady_tick_does_not_allocate_and_nor_does_a_world_that_has_been_restored() {
    let mut scene = busy_scene();
    let mut list = DrawList::new(uvec2(480, 270));
    let mut play_and_draw = |scene: &mut Scene<u8>, ticks: std::ops::Range<u32>| {
        for tick in ticks {
            play(scene, tick..tick + 1);
            list.record(&scene.assets, |frame| frame.by_y(|frame| scene.crowd.draw(frame)));
        }
    };
    play_and_draw(&mut scene, 0..900);
    assert_eq!(allocation_counter::measure(|| play_and_draw(&mut scene, 900..960)).count_total, 0);

    scene.world = scene.world.clone();
    assert_eq!(allocation_counter::measure(|| play_and_draw(&mut scene, 960..961)).count_total, 0);
}

#[test]
fn a_bullet_takes_under_48_bytes() {
    let mut scene = Scene::<u16>::with_data(&[("bullet", r#"(sprite: "dot", layers: (hits: 1))"#)]);
    scene.ship(vec2(240.0, 230.0));
    let mut most = 0;
    let memory = allocation_counter::measure(|| {
        for tick in 0..400 {
            for shot in Volley::ring(200, 1.3).shots(tick as f32) {
                scene.fire("bullet", vec2(240.0, 90.0), shot.velocity);
            }
            scene.run(1);
            most = most.max(scene.crowd.len());
        }
    });
    assert!(most > 25_000 && (memory.bytes_current as usize) < 48 * most, "{} for {most}", memory.bytes_current);
}

#[test]
fn a_script_that_breeds_is_stopped_at_the_limit_and_reported() {
    let mut scene = Scene::new(&[("germ", r#"(script: [Fire(kind: "germ", pattern: Ring(2000), speed: 0)])"#)]);
    scene.fire("germ", vec2(9.0, 9.0), Vec2::ZERO);
    scene.run(2);
    assert_eq!(scene.crowd.len(), Crowd::<()>::MOST_MEMBERS);
    assert!(scene.complaint().starts_with("germ.ron: a crowd holds 2,000,000"), "{}", scene.complaint());
    let refused = scene.fire("germ", Vec2::ZERO, Vec2::ZERO);
    assert!(!scene.crowd.contains(refused));
}

#[test]
fn a_mistake_in_a_kind_names_its_line_and_the_members_go() {
    for (text, cause) in [
        ("(\n sprit: \"dot\",\n)", "sprit"),
        ("(\n drag: 2,\n)", "from 0 to 1"),
        ("(\n collider: Circle(0),\n)", "radius above 0"),
        ("(\n chase: (layers: 1),\n)", "speed"),
        ("(\n thrust: NaN,\n)", "not allowed"),
        ("(\n script: [Forever(steps: [Turn(by: 5)])],\n)", "never waits"),
    ] {
        let mut scene = Scene::new(&[("kind", text)]);
        scene.fire("kind", vec2(9.0, 9.0), Vec2::ZERO);
        scene.run(1);
        let complaint = scene.complaint();
        assert!(complaint.starts_with("kind.ron:2: ") && complaint.contains(cause), "{complaint}");
        assert!(scene.crowd.is_empty());
    }
    let mut scene = Scene::new(&[("bullet", "()")]);
    scene.fire("bulet", Vec2::ZERO, Vec2::ZERO);
    scene.run(1);
    assert!(scene.complaint().contains("did you mean \"bullet\"?"));
}
