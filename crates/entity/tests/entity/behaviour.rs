use metagine_collision::{Solidity, Tiles};
use metagine_core::{Color, IVec2, Rng, Vec2, ivec2, uvec2, vec2};
use metagine_entity::{Ease, Edge, Entity, Path, To, World, steer};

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

/// The length of the shortest way from the first tile to each, by relaxing every step until nothing changes.
fn distances(open: impl Fn(IVec2) -> bool) -> [[f32; 12]; 12] {
    let mut best = [[f32::INFINITY; 12]; 12];
    best[0][0] = 0.0;
    for (cell, step) in
        (0..144 * 9 * 60).map(|at| (ivec2(at % 12, at / 12 % 12), ivec2(at / 144 % 3, at / 432 % 3) - 1))
    {
        let next = cell + step;
        if [cell, next, ivec2(cell.x, next.y), ivec2(next.x, cell.y)].into_iter().all(&open) {
            let through = best[cell.y as usize][cell.x as usize] + step.as_vec2().length();
            best[next.y as usize][next.x as usize] = best[next.y as usize][next.x as usize].min(through);
        }
    }
    best
}

#[test]
fn paths_exist_exactly_where_there_is_a_way_are_shortest_and_stay_out_of_walls() {
    for seed in 0..12 {
        let mut rng = Rng::new(seed);
        let wall = |cell| if cell != IVec2::ZERO && rng.chance(0.28) { Solidity::Solid } else { Solidity::Open };
        let tiles = Tiles::from_fn(uvec2(12, 12), Vec2::splat(10.0), wall);
        let best = distances(|cell| cell.as_uvec2().max_element() < 12 && tiles.get(cell) == Solidity::Open);
        for cell in (0..144).map(|at| ivec2(at % 12, at / 12)) {
            let (mut pos, goal, mut length) = (Vec2::splat(5.0), tiles.rect(cell).center(), 0.0);
            let (path, best) = (Path::find(&tiles, pos, goal), 10.0 * best[cell.y as usize][cell.x as usize]);
            assert_eq!(path.is_some(), best.is_finite());
            let Some(mut path) = path else { continue };
            while !path.is_done() {
                let step = path.follow(pos, 3.0);
                (pos, length) = (pos + step, length + step.length());
                assert_eq!(tiles.get(tiles.cell_at(pos)), Solidity::Open);
            }
            assert!(pos.abs_diff_eq(goal, 1e-3) && (length - best).abs() < 0.05, "{length} {best}");
        }
        assert_eq!(Path::find(&tiles, Vec2::NAN, Vec2::ONE), None);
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
