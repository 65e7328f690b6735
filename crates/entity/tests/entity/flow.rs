use metagine_collision::{Body, Shape, Solidity, Tiles};
use metagine_core::{IVec2, Rng, Vec2, ivec2, uvec2, vec2};
use metagine_entity::FlowField;
use pathfinding::prelude::dijkstra_all;

#[test]
fn a_field_has_the_shortest_ways_and_its_waypoints_are_in_plain_sight() {
    let mut field = FlowField::default();
    let mut straight = 0;
    for seed in 0..60 {
        let rng = &mut Rng::new(seed);
        let rubble = rng.float(0.0..0.35);
        let solidity = |_| if rng.chance(rubble) { Solidity::Solid } else { Solidity::Open };
        let mut tiles = Tiles::from_fn(uvec2(23, 17), vec2(16.0, 12.0), solidity);
        tiles.origin = vec2(-100.0, 40.0);
        let is_open = |cell: IVec2| cell.as_uvec2().cmplt(tiles.size()).all() && tiles.get(cell) == Solidity::Open;
        let points = std::iter::repeat_with(|| rng.point_in(tiles.bounds())).filter(|&pos| is_open(tiles.cell_at(pos)));
        let points: Vec<_> = points.take(200).collect();
        let targets = &points[..1 + seed as usize % 4];
        field.update(&tiles, targets);

        let moves = |from: &Option<IVec2>| -> Vec<(Option<IVec2>, u32)> {
            let Some(cell) = *from else { return targets.iter().map(|&pos| (Some(tiles.cell_at(pos)), 0)).collect() };
            let steps = (0..9).map(|number| ivec2(number % 3 - 1, number / 3 - 1));
            let free =
                steps.filter(|step| [*step, step.with_x(0), step.with_y(0)].iter().all(|step| is_open(cell + step)));
            free.map(|step| (Some(cell + step), if step.element_product() == 0 { 70 } else { 99 })).collect()
        };
        let costs = dijkstra_all(&None, moves);
        for &pos in &points {
            let expected = costs.get(&Some(tiles.cell_at(pos))).map(|(_, cost)| *cost as f32 / 70.0);
            assert_eq!(field.distance(pos), expected, "seed {seed}");
            assert_eq!(field.waypoint(pos).is_some(), expected.is_some());
            let Some(waypoint) = field.waypoint(pos) else { continue };
            let sight = Body::new(Shape::Circle(1e-3), pos).moving(waypoint - pos);
            assert!(
                tiles.pieces(sight.swept_bounds()).all(|piece| piece.body().contact(&sight).is_none()),
                "seed {seed}"
            );
            assert!(targets.contains(&waypoint) || field.distance(waypoint) < expected);
            straight += usize::from(targets.contains(&waypoint));
        }
    }
    assert!(straight > 1500, "{straight}");
}

#[test]
fn a_field_follows_its_tiles_and_a_target_within_a_tile() {
    let mut tiles = Tiles::from_rows(16.0, &["...#.", "...#.", "...#."]);
    let mut field = FlowField::default();
    let start = vec2(24.0, 24.0);
    assert_eq!(field.waypoint(start), None);
    field.update(&tiles, &[vec2(72.0, 24.0)]);
    assert_eq!(field.waypoint(start), None);
    tiles.set(ivec2(3, 1), Solidity::Open);
    for target in [vec2(72.0, 24.0), vec2(76.0, 19.0), vec2(900.0, 19.0)] {
        field.update(&tiles, &[Vec2::NAN, target]);
        assert_eq!(field.waypoint(start), Some(target));
    }
    assert_eq!(field.waypoint(vec2(-1.0, 8.0)), None);
    field.update(&Tiles::default(), &[start]);
    assert_eq!(field.waypoint(start), None);
}

#[test]
fn on_a_huge_map_a_field_covers_the_tiles_that_are_nearest() {
    let tiles = Tiles::from_fn(uvec2(1000, 1000), Vec2::ONE, |_| Solidity::Open);
    let mut field = FlowField::default();
    field.update(&tiles, &[Vec2::splat(500.5)]);
    assert_eq!(field.distance(vec2(640.5, 500.5)), Some(140.0));
    assert_eq!(field.distance(vec2(660.5, 500.5)), None);
}
