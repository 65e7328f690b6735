use metagine_collision::{Solidity, Tiles, Wrap};
use metagine_core::{Rect, Rng, Vec2, uvec2, vec2};

use super::Scene;
use crate::stage::{SCREEN, assert_near, wall};

fn deepest_overlap(scene: &Scene, radius: f32) -> f32 {
    let members = scene.members();
    let pairs = members.iter().enumerate().flat_map(|(at, a)| members[..at].iter().map(|b| a.pos.distance(b.pos)));
    2.0 * radius - pairs.fold(f32::MAX, f32::min)
}

#[test]
fn pushes_are_those_of_comparing_every_pair_wherever_the_members_are() {
    for seed in 0..40 {
        let mut scene = Scene::new(&[
            ("small", "(apart: 3, edge: Free)"),
            ("large", "(apart: 7, edge: Free)"),
            ("ghost", "(edge: Free)"),
        ]);
        let rng = &mut Rng::new(seed);
        let count = rng.pick([2, 17, 300, 700]).unwrap();
        let side = 14.0 * (count as f32).sqrt();
        let size = rng.pick([vec2(side, side), vec2(8.0, side * side / 8.0), vec2(side * side / 8.0, 8.0)]).unwrap();
        let area = Rect::centered(rng.point_in(Rect::default().grown(3000.0)), size);
        for _ in 0..count {
            scene.fire(rng.pick(["small", "large", "ghost"]).unwrap(), rng.point_in(area), Vec2::ZERO);
        }
        scene.fire("small", Vec2::splat(f32::INFINITY), Vec2::ZERO);
        let before = scene.members();
        scene.run(1);
        let radius = |kind| [("small", 3.0), ("large", 7.0)].iter().find(|it| kind == it.0.into()).map(|it| it.1);
        for (member, after) in before.iter().zip(scene.members()).filter(|(member, _)| member.pos.is_finite()) {
            let mut push = Vec2::ZERO;
            let mut tolerance = 0.02;
            for other in before.iter().filter(|other| other.pos != member.pos && other.pos.is_finite()) {
                let (way, distance) = (member.pos - other.pos).normalize_and_length();
                let overlap =
                    radius(member.kind).zip(radius(other.kind)).map_or(0.0, |(a, b): (f32, f32)| a + b - distance);
                if overlap > 0.0 {
                    push += way * overlap / 4.0;
                    // Each counts as being a little off, which matters most for the way between two that are close.
                    tolerance += 0.02 + overlap * 0.02 / distance;
                }
            }
            let expected = member.pos + push.clamp_length_max(radius(member.kind).unwrap_or(0.0));
            assert!(after.pos.distance(expected) < tolerance, "seed {seed}: {} is not {expected}", after.pos);
        }
    }
}

#[test]
fn those_that_are_spawned_on_one_spot_spread_out() {
    let mut scene = Scene::new(&[("bat", "(apart: 4)")]);
    for _ in 0..100 {
        scene.fire("bat", SCREEN.center(), Vec2::ZERO);
    }
    scene.run(200);
    assert_eq!(scene.crowd.len(), 100);
    assert!(deepest_overlap(&scene, 4.0) < 0.5);
}

#[test]
fn a_horde_around_its_target_is_neither_crushed_nor_trembling() {
    let mut scene = Scene::new(&[("bat", "(apart: 4, chase: (layers: 1, speed: 1))")]);
    scene.ship(SCREEN.center());
    let mut rng = Rng::new(1);
    for _ in 0..1000 {
        scene.fire("bat", rng.point_in(SCREEN.grown(100.0)), Vec2::ZERO);
    }
    scene.run(800);
    let before = scene.members();
    scene.run(1);
    let moved: f32 = before.iter().zip(scene.members()).map(|(before, after)| before.pos.distance(after.pos)).sum();
    assert!(moved / 1000.0 < 0.1, "{moved}");
    assert!(deepest_overlap(&scene, 4.0) < 3.5, "{}", deepest_overlap(&scene, 4.0));
    assert!(before.iter().all(|bat| bat.pos.distance(SCREEN.center()) < 150.0));
}

#[test]
fn a_pickup_is_drawn_in_only_from_within_its_range() {
    let mut scene = Scene::new(&[("gem", "(chase: (layers: 1, speed: 3, range: 40))")]);
    scene.ship(vec2(100.0, 100.0));
    let near = scene.fire("gem", vec2(139.0, 100.0), Vec2::ZERO);
    let far = scene.fire("gem", vec2(141.0, 100.0), Vec2::ZERO);
    scene.run(60);
    assert_near(scene.member(near).pos, vec2(100.0, 100.0));
    assert_eq!(scene.member(far).pos.x, 141.0);
}

#[test]
fn a_horde_goes_to_the_target_that_is_nearest_by_the_way_round() {
    let mut scene = Scene::new(&[("rat", "(collider: Circle(4), slides: true, chase: (layers: 1, speed: 2))")]);
    scene.world.tiles = Tiles::from_rows(16.0, &["....#.", "....#.", "....#.", "....#.", "......"]);
    scene.ship(vec2(88.0, 8.0));
    let by_the_way = scene.ship(vec2(8.0, 8.0));
    let rat = scene.fire("rat", vec2(56.0, 8.0), Vec2::ZERO);
    scene.run(60);
    assert_near(scene.member(rat).pos, vec2(8.0, 8.0));
    scene.world.despawn(by_the_way);
    scene.run(150);
    assert_near(scene.member(rat).pos, vec2(88.0, 8.0));
}

#[test]
fn chasers_of_any_size_find_their_way_through_rubble_and_never_enter_it() {
    let mut arrived = 0;
    for seed in 0..40 {
        let rng = &mut Rng::new(seed);
        let half: f32 = rng.pick([2.0, 5.0, 7.5, 8.0, 10.0, 15.0]).unwrap();
        let speed = rng.pick([0.7, 1.0, 3.0]).unwrap();
        let kind = format!("(collider: Circle({half}), slides: true, chase: (layers: 1, speed: {speed}))");
        let mut scene = Scene::new(&[("rat", &kind)]);
        let rubble = if half > 8.0 { 0.07 } else { 0.25 };
        let tiles = Tiles::from_fn(uvec2(20, 14), Vec2::splat(16.0), |cell| {
            let is_wall = cell.x % 19 == 0 || cell.y % 13 == 0 || rng.chance(rubble);
            if is_wall { Solidity::Solid } else { Solidity::Open }
        });
        let is_free = |pos: Vec2, half: f32| tiles.pieces(Rect { min: pos, max: pos }.grown(half)).next().is_none();
        let mut free_place =
            |half| std::iter::repeat_with(|| rng.point_in(tiles.bounds())).find(|&pos| is_free(pos, half)).unwrap();
        let goal = free_place(if half > 8.0 { half } else { 2.0 });
        let mut field = metagine_entity::FlowField::new(Vec2::splat(2.0 * half));
        field.update(&tiles, &[goal]);
        let starts: Vec<_> =
            (0..20).map(|_| free_place(half - 0.01)).filter(|&pos| field.distance(pos).is_some()).collect();
        scene.world.tiles = tiles.clone();
        scene.ship(goal);
        for &pos in &starts {
            scene.fire("rat", pos, Vec2::ZERO);
        }
        for _ in 0..(900.0 / speed) as u32 {
            scene.run(1);
            assert!(scene.members().iter().all(|rat| is_free(rat.pos, half - 0.07)), "seed {seed}");
        }
        for rat in scene.members() {
            assert!(
                (rat.pos - goal).abs().max_element() <= half + 0.1,
                "seed {seed}, {kind}: {} is not at {goal}",
                rat.pos
            );
            arrived += 1;
        }
    }
    assert!(arrived > 500, "{arrived}");
}

#[test]
fn a_crush_pushes_nobody_through_a_wall_or_a_solid_door() {
    let kind = "(collider: Circle(3), apart: 4, slides: true, chase: (layers: 1, speed: 2, shoves: true))";
    let mut scene = Scene::new(&[("rat", kind)]);
    scene.world.tiles = Tiles::from_rows(16.0, &["########", "#....#..", "#.......", "#....#..", "########"]);
    let door = scene.world.spawn(wall(vec2(82.0, 40.0), vec2(2.0, 16.0), Vec2::ZERO));
    scene.ship(vec2(120.0, 40.0));
    for _ in 0..80 {
        scene.fire("rat", vec2(40.0, 40.0), Vec2::ZERO);
    }
    for _ in 0..200 {
        scene.run(1);
        assert!(scene.members().iter().all(|rat| Rect::new(18.9, 18.9, 59.2, 42.2).contains(rat.pos)));
    }
    scene.world.despawn(door);
    scene.run(200);
    assert!(scene.members().iter().filter(|rat| rat.pos.x > 96.0).count() > 60);
}

#[test]
fn chasers_of_two_kinds_that_are_spawned_on_one_spot_part_and_set_out() {
    let kind = "(apart: 4, chase: (layers: 1, speed: 1))";
    let mut scene = Scene::new(&[("imp", kind), ("bat", kind)]);
    scene.ship(vec2(400.0, 100.0));
    scene.fire("imp", vec2(100.0, 100.0), Vec2::ZERO);
    scene.fire("bat", vec2(100.0, 100.0), Vec2::ZERO);
    scene.run(100);
    assert!(deepest_overlap(&scene, 4.0) < 1.0 && scene.members().iter().all(|member| member.pos.x > 170.0));
}

#[test]
fn a_blow_carries_a_chaser_as_far_as_its_inertia_says_also_in_a_crush() {
    for neighbours in [0, 6] {
        let mut scene = Scene::new(&[("imp", "(apart: 4, chase: (layers: 1, speed: 0.5, inertia: 5))")]);
        for _ in 0..neighbours {
            scene.fire("imp", vec2(100.0, 100.0), Vec2::ZERO);
        }
        let struck = scene.fire("imp", vec2(100.0, 100.0), vec2(20.0, 0.0));
        scene.run(30);
        // 20 × (0.8 + 0.8² + …), and the first push from the others.
        assert!((scene.member(struck).pos.x - 180.0).abs() < 6.0, "{}", scene.member(struck).pos);
    }
}

#[test]
fn in_a_world_that_wraps_a_flow_field_leads_to_the_target_and_not_to_the_edge() {
    let mut scene = Scene::new(&[("imp", "(collider: Circle(3), slides: true, chase: (layers: 1, speed: 1))")]);
    scene.world.tiles = Tiles::from_fn(uvec2(30, 17), Vec2::splat(16.0), |_| Solidity::Open);
    scene.world.wrap = Wrap::Both;
    scene.ship(vec2(232.0, 100.0));
    let imp = scene.fire("imp", vec2(400.0, 100.0), Vec2::ZERO);
    scene.run(100);
    assert!(scene.member(imp).pos.distance(vec2(300.0, 100.0)) < 3.0);
}

/// A wall with a door of that many tiles, and the ship behind it.
fn doorway(kinds: &[(&str, &str)], door: i32) -> Scene {
    let mut scene = Scene::new(kinds);
    scene.world.tiles = Tiles::from_fn(uvec2(14, 11), Vec2::splat(16.0), |cell| {
        if cell.x == 7 && !(5..5 + door).contains(&cell.y) { Solidity::Solid } else { Solidity::Open }
    });
    scene.ship(vec2(184.0, 88.0));
    scene
}

#[test]
fn any_queue_at_a_door_drains() {
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        let door = rng.int(1..=2);
        let kinds = [(); 2].map(|()| {
            let half = rng.pick([2, 4, 7, 7 * door]).unwrap();
            let apart = rng.pick([2, half, half + 3]).unwrap();
            let chase = format!("(layers: 1, speed: {}, shoves: {})", rng.pick([0.4, 1.5]).unwrap(), rng.chance(0.3));
            format!("(collider: Circle({half}), layers: (hits: 1), apart: {apart}, slides: true, chase: {chase})")
        });
        let mut scene = doorway(&[("a", &kinds[0]), ("b", &kinds[1])], door);
        scene.world.time_scale = rng.pick([1.0, 1.0, 0.5, 4.0, 64.0]).unwrap();
        for _ in 0..rng.pick([2, 3, 8, 30]).unwrap() {
            scene.fire(rng.pick(["a", "b"]).unwrap(), vec2(40.0, 88.0), Vec2::ZERO);
        }
        let mut steps = 0;
        while !scene.crowd.is_empty() {
            scene.run(1);
            while let Some(hit) = scene.crowd.next_hit(&scene.world) {
                scene.crowd.despawn(hit.a);
            }
            steps += 1;
            assert!(steps < 6000, "seed {seed}: {kinds:?} are stuck at {:?}", scene.members());
        }
    }
}

#[test]
fn a_horde_around_a_target_by_a_wall_comes_to_rest() {
    let mut scene =
        doorway(&[("imp", "(collider: Circle(3), apart: 4, slides: true, chase: (layers: 1, speed: 1))")], 2);
    scene.ship(vec2(104.0, 40.0));
    let mut rng = Rng::new(1);
    for _ in 0..150 {
        scene.fire("imp", rng.point_in(Rect::new(10.0, 10.0, 90.0, 150.0)), Vec2::ZERO);
    }
    scene.run(800);
    let before = scene.members();
    scene.run(1);
    let moved: f32 = before.iter().zip(scene.members()).map(|(before, after)| before.pos.distance(after.pos)).sum();
    assert!(moved / 150.0 < 0.1, "{moved}");
    assert!(deepest_overlap(&scene, 4.0) < 6.0, "{}", deepest_overlap(&scene, 4.0));
}
