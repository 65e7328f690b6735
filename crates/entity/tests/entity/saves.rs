//! What a world costs, and that it can be put away and taken up again.

use std::{env, fs, process::Command};

use metagine_collision::{Layers, Mask, Response, Solidity};
use metagine_core::{Rect, Rng, Vec2, vec2};
use metagine_entity::{Ease, Edge, Entity, To, World};

use crate::stage::*;

/// One tick of a game that does a bit of everything, and the state that it leaves.
fn play(world: &mut World<()>, tick: u64) -> Vec<u8> {
    let (mut rng, room) = (Rng::new(tick), Rect::new(0.0, 0.0, 60.0, 60.0));
    let ring = thing("ring", rng.point_in(room), rng.point_in(Rect::default().grown(1.0)));
    let solidity = if rng.chance(0.1) { Solidity::Solid } else { Solidity::Open };
    let id = world.spawn(Entity { lifetime: Some(rng.bits() % 90), slides: rng.chance(0.1), solidity, ..ring });
    let other = world.query(&ASSETS).nearest(rng.point_in(room)).unwrap().0;
    match rng.int(0..5) {
        0 => _ = world.attach(id, other),
        1 => world.tween(other, To::Pos(rng.point_in(room)), 20, Ease::Back),
        _ => {}
    }
    run(world, 1);
    while let Some(hit) = world.next_hit() {
        if hit.began && rng.chance(0.1) {
            world[hit.b].erode(&ASSETS, &Mask::disc(2), hit.point);
            world.despawn(hit.a);
        }
    }
    postcard::to_stdvec(world).unwrap()
}

#[test]
fn a_world_restored_in_another_process_in_mid_contact_matches_for_1000_ticks() {
    const FOLDER: &str = "METAGINE_TEST_FOLDER";
    let future = |world: &mut World<()>| (200..1200).flat_map(|tick| play(world, tick)).collect::<Vec<_>>();
    if let Some(folder) = env::var_os(FOLDER).map(std::path::PathBuf::from) {
        let mut world = postcard::from_bytes(&fs::read(folder.join("save")).unwrap()).unwrap();
        return fs::write(folder.join("future"), future(&mut world)).unwrap();
    }
    let (mut world, folder) = (World::new(SCREEN), tempfile::tempdir().unwrap());
    let save = (0..200).map(|tick| play(&mut world, tick)).reduce(|_, last| last).unwrap();
    assert!(world.hits().any(|hit| !hit.began));
    fs::write(folder.path().join("save"), save).unwrap();
    let mut again = Command::new(env::current_exe().unwrap());
    again.args([std::thread::current().name().unwrap(), "--exact"]).env(FOLDER, folder.path()).output().unwrap();
    let (of_copy, expected) = (future(&mut world.clone()), future(&mut world));
    assert!(of_copy == expected && fs::read(folder.path().join("future")).unwrap() == expected);
}

fn crowd(count: usize) -> World<()> {
    let side = 32.0 * (count as f32).sqrt();
    let (mut world, mut rng) = (World::new(Rect::new(0.0, 0.0, side, side)), Rng::new(1));
    for _ in 0..count {
        let ring = thing("ring", rng.point_in(world.area), rng.point_in(Rect::default().grown(2.0)));
        world.spawn(Entity { edge: Edge::Bounce, ..ring });
    }
    world
}

#[test]
fn a_world_takes_under_300_bytes_an_entity() {
    run(&mut crowd(1), 1);
    let memory = allocation_counter::measure(|| {
        let mut world = crowd(10_000);
        run(&mut world, 30);
        std::mem::forget(world);
    });
    assert!(memory.bytes_current < 300 * 10_000, "{}", memory.bytes_current / 10_000);
}

#[test]
fn a_steady_tick_with_spawns_tweens_and_queries_does_not_allocate() {
    let (mut world, mut rng) = (crowd(500), Rng::new(2));
    let mut tick = || {
        let shot = Entity { layers: Layers::new(0, 1), ..thing("dot", rng.point_in(world.area), vec2(0.0, -9.0)) };
        let id = world.spawn(Entity { lifetime: Some(20), ..shot });
        world.tween(id, To::Scale(Vec2::ONE), 5, Ease::Out);
        run(&mut world, 1);
        assert!(world.query(&ASSETS).nearest(Vec2::ZERO).is_some());
        while world.next_hit().is_some() {}
    };
    (0..3000).for_each(|_| tick());
    assert_eq!(allocation_counter::measure(|| (0..200).for_each(|_| tick())).count_total, 0);
}

#[test]
fn a_steady_tick_of_crates_on_a_lift_a_walker_on_slopes_and_a_ball_does_not_allocate() {
    let mut world = level(&["", "", "", "", "", "", "", "", r"#./\./\.#", "#########"]);
    world.tile_layers = 1;
    world.spawn(Entity { edge: Edge::Bounce, ..wall(vec2(300.0, 100.0), vec2(80.0, 8.0), vec2(0.7, 0.0)) });
    for at in 0..24 {
        world
            .spawn(Entity { pushable: 1.0, ..hero(vec2(280.0 + 8.0 * (at % 6) as f32, 92.0 - 8.0 * (at / 6) as f32)) });
    }
    let walker = world.spawn(Entity { layers: Layers::ALL, ..hero(vec2(20.0, 140.0)) });
    let ball = thing("ring", vec2(20.0, 20.0), vec2(9.0, 7.0));
    world.spawn(Entity { response: Response::Bounce(1.0), edge: Edge::Bounce, ..ball });
    let mut there_and_back = || [2.0, -2.0].into_iter().for_each(|speed| walk(&mut world, walker, speed, 60));
    for _ in 0..60 {
        there_and_back();
    }
    assert_eq!(allocation_counter::measure(there_and_back).count_total, 0);
}
