use std::cell::Cell;

use metagine_collision::{Solidity, Tiles, Wrap};
use metagine_core::{IVec2, Rect, Rng, Vec2, ivec2, math, uvec2, vec2};
use metagine_entity::{Entity, Path, Pathfinder, World};

use crate::stage::*;

/// The length of the shortest way from the first tile to each, by relaxing every step until nothing changes.
fn distances(open: impl Fn(IVec2) -> bool, diagonals: bool) -> [[f32; 12]; 12] {
    let mut best = [[f32::INFINITY; 12]; 12];
    best[0][0] = 0.0;
    for (cell, step) in
        (0..144 * 9 * 60).map(|at| (ivec2(at % 12, at / 12 % 12), ivec2(at / 144 % 3, at / 432 % 3) - 1))
    {
        let next = cell + step;
        let is_allowed = diagonals || step.element_product() == 0;
        if is_allowed && [cell, next, ivec2(cell.x, next.y), ivec2(next.x, cell.y)].into_iter().all(&open) {
            let through = best[cell.y as usize][cell.x as usize] + step.as_vec2().length();
            best[next.y as usize][next.x as usize] = best[next.y as usize][next.x as usize].min(through);
        }
    }
    best
}

/// The steps that following a path takes.
fn steps(mut path: Path, mut pos: Vec2, speed: f32) -> impl Iterator<Item = [Vec2; 2]> {
    std::iter::from_fn(move || {
        let from = pos;
        (!path.is_done()).then(|| pos += path.follow(pos, speed)).map(|()| [from, pos])
    })
}

#[test]
fn paths_exist_exactly_where_there_is_a_way_are_shortest_and_stay_out_of_walls() {
    for (seed, diagonals) in (0..12).flat_map(|seed| [(seed, true), (seed, false)]) {
        let mut rng = Rng::new(seed);
        let wall = |cell| if cell != IVec2::ZERO && rng.chance(0.28) { Solidity::Solid } else { Solidity::Open };
        let tiles = Tiles::from_fn(uvec2(12, 12), Vec2::splat(10.0), wall);
        let best = distances(|cell| cell.as_uvec2().max_element() < 12 && tiles.get(cell) == Solidity::Open, diagonals);
        for cell in (0..144).map(|at| ivec2(at % 12, at / 12)) {
            let (start, goal) = (Vec2::splat(5.0), tiles.rect(cell).center());
            let path = Pathfinder { diagonals, ..Pathfinder::default() }.find(&tiles, start, goal);
            let best = 10.0 * best[cell.y as usize][cell.x as usize];
            assert_eq!(path.is_some(), best.is_finite());
            let Some(path) = path else { continue };
            let length: f32 = [start].iter().chain(path.ahead()).zip(path.ahead()).map(|(a, b)| a.distance(*b)).sum();
            assert!((length - best).abs() < 0.05, "{length} {best}");
            let places: Vec<_> = steps(path, start, 3.0).map(|[_, to]| to).collect();
            assert!(places.iter().all(|&pos| tiles.get(tiles.cell_at(pos)) == Solidity::Open));
            assert_near(places[places.len() - 1], goal);
        }
        assert_eq!(Path::find(&tiles, Vec2::NAN, Vec2::ONE), None);
    }
}

#[test]
fn a_path_is_followed_at_its_full_speed_however_near_its_points_are() {
    let path = Path::new((1..=40).map(|at| vec2(5.0 * at as f32, 0.0)));
    let lengths: Vec<_> = steps(path, Vec2::ZERO, 4.0).map(|[from, to]| from.distance(to)).collect();
    assert_eq!(lengths, [4.0; 50]);
    assert_eq!(Path::new([Vec2::ONE; 3]).looped().follow(Vec2::ONE, 4.0), Vec2::ZERO);
}

#[test]
fn a_spline_goes_through_its_points_smoothly_and_at_an_even_speed() {
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let count = rng.int(3..8);
        let angle = |at: i32| at as f32 * std::f32::consts::TAU / count as f32;
        let points: Vec<_> = (0..count).map(|at| math::direction(angle(at)) * rng.float(80.0..140.0)).collect();
        for path in [Path::spline(points.clone()), Path::spline_loop(points.clone())] {
            let steps: Vec<_> = steps(path, points[0], 2.0).take(1000).collect();
            for point in &points {
                assert!(steps.iter().any(|[from, to]| from.distance(*point).min(to.distance(*point)) < 1.01));
            }
            let moves: Vec<_> = steps[..steps.len() - 1].iter().map(|[from, to]| to - from).collect();
            assert!(moves.iter().all(|step| (step.length() - 2.0).abs() < 0.01));
            assert!(moves.array_windows().all(|[a, b]| a.angle_to(*b).abs() < 0.35), "{seed}");
        }
    }
    assert_eq!(Path::spline([Vec2::X, Vec2::X, Vec2::Y]).ahead(), [Vec2::X, Vec2::Y]);
    assert!(Path::spline_loop([]).is_done());
}

#[test]
fn a_wide_agent_takes_the_wide_way() {
    let mut world = level(&["....#....", ".........", "....#....", "....#....", "....#....", ".........", "........."]);
    let (start, goal) = (vec2(20.0, 24.0), vec2(120.0, 24.0));
    let ogre = world.spawn(Entity { slides: true, ..block(start, vec2(28.0, 28.0)) });
    let mut path =
        Pathfinder { size: vec2(28.0, 28.0), ..Pathfinder::default() }.find(&world.tiles, start, goal).unwrap();
    assert!(path.ahead().iter().any(|point| point.y == 96.0));
    for _ in 0..300 {
        world[ogre].velocity = path.follow(world[ogre].pos, 1.5);
        run(&mut world, 1);
    }
    assert!(path.is_done() && bounds(&world, ogre).contains(goal));
}

#[test]
fn an_agent_of_any_size_touches_no_wall_on_its_path() {
    let mut found = 0;
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let wall = |_| if rng.chance(0.06) { Solidity::Solid } else { Solidity::Open };
        let tiles = Tiles::from_fn(uvec2(20, 20), vec2(16.0, 12.0), wall);
        let size = vec2(rng.float(1.0..40.0), rng.float(1.0..30.0));
        let is_free = |pos: Vec2| {
            let rect = Rect::centered(pos, size - 0.5);
            tiles.within(rect).all(|(tile, _)| !tile.overlaps(rect))
        };
        let [start, goal] = [(); 2].map(|()| rng.point_in(tiles.bounds().grown(-25.0)));
        let path = Pathfinder { size, diagonals: rng.chance(0.5), ..Pathfinder::default() }.find(&tiles, start, goal);
        if let Some(path) = path.filter(|_| is_free(start)) {
            found += 1;
            assert!(steps(path, start, 0.25).all(|[_, pos]| is_free(pos)), "{seed}");
        }
    }
    assert!(found > 80, "{found}");
}

#[test]
fn a_search_gives_up_at_once_on_a_walled_off_goal_and_otherwise_at_its_bound() {
    let tiles = Tiles::from_fn(uvec2(4096, 4096), Vec2::ONE, |_| Solidity::Open);
    let looks = |finder: Pathfinder, is_wall: fn(IVec2) -> bool| {
        let count = Cell::new(0);
        let path = finder.find_by(&tiles, vec2(2000.0, 2000.0), vec2(2010.0, 2000.0), |cell| {
            count.set(count.get() + 1);
            (!is_wall(cell)).then_some(1)
        });
        assert_eq!(path, None);
        count.get()
    };
    assert!(looks(Pathfinder::default(), |cell| (cell - ivec2(2010, 2000)).abs().max_element() == 3) < 10_000);
    assert!(looks(Pathfinder { most_cells: 1000, ..Pathfinder::default() }, |cell| cell.x == 2005) < 25_000);
}

#[test]
fn a_world_follows_a_path_to_its_end_at_any_time_scale_and_across_a_joined_edge() {
    for time_scale in [0.25, 1.0, 3.0] {
        let mut world = World::new(SCREEN);
        world.time_scale = time_scale;
        world.wrap = Wrap::Across;
        let id = world.spawn(block(vec2(100.0, 0.0), Vec2::ONE));
        let mut path = Path::new([vec2(500.0, 0.0), vec2(500.0, 50.0)]);
        for _ in 0..(150.0 / time_scale) as u32 {
            assert!(!path.is_done());
            world.follow(id, &mut path, 3.0);
            run(&mut world, 1);
        }
        assert!(path.is_done());
        assert_near(world[id].pos, vec2(20.0, 50.0));
    }
}

#[test]
fn the_open_part_of_a_slope_can_be_left_and_come_near() {
    let tiles = Tiles::from_rows(16.0, &["#####", "#...#", "#../#", "#####"]);
    let (far, leaning) = (vec2(24.0, 24.0), vec2(50.0, 37.0));
    assert_eq!(Path::find(&tiles, far, leaning).unwrap().ahead().last(), Some(&vec2(40.0, 40.0)));
    assert_eq!(Path::find(&tiles, leaning, far).unwrap().ahead(), [vec2(40.0, 40.0), far]);
    assert_eq!(Path::find(&tiles, far, vec2(62.0, 46.0)), None);
}
