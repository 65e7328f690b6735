//! The case `flow-256`: the way to one target from every tile of a maze, beside the crate `pathfinding`.

use metagine::{entity::FlowField, prelude::*};
use pathfinding::prelude::dijkstra_all;

use crate::{report::Report, stopwatch::Stopwatch};

const SIDE: i32 = 256;
const STRAIGHT: u32 = 70;
const DIAGONAL: u32 = 99;

pub(crate) fn run(report: &mut Report) {
    if !report.wants("flow-256") {
        return;
    }
    let mut rng = Rng::new(report.seed);
    let open = maze(&mut rng);
    let is_open = |cell: IVec2| open[(cell.y * SIDE + cell.x) as usize];
    let solidity = |cell| if is_open(cell) { Solidity::Open } else { Solidity::Solid };
    let tiles = Tiles::from_fn(UVec2::splat(SIDE as u32), Vec2::splat(16.0), solidity);
    let moves = |&place: &u32| {
        let cell = ivec2(place as i32 % SIDE, place as i32 / SIDE);
        let steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)].map(IVec2::from);
        let is_free = move |step: &IVec2| {
            is_open(cell + step) && is_open(cell + step.with_x(0)) && is_open(cell + step.with_y(0))
        };
        steps.into_iter().filter(is_free).map(move |step| {
            let cost = if step.element_product() == 0 { STRAIGHT } else { DIAGONAL };
            (place.wrapping_add_signed(step.y * SIDE + step.x), cost)
        })
    };

    let mut field = FlowField::default();
    let mut ours = Stopwatch::default();
    let mut theirs = Stopwatch::default();
    for _ in 0..45 {
        let goal = ivec2(rng.int(0..SIDE / 2 - 1), rng.int(0..SIDE / 2 - 1)) * 2 + 1;
        ours.time(|| field.update(&tiles, &[tiles.rect(goal).center()]));
        let costs = theirs.time(|| dijkstra_all(&((goal.y * SIDE + goal.x) as u32), moves));
        ours.end_batch(1);
        theirs.end_batch(1);
        assert_eq!(costs.len() + 1, open.iter().filter(|is_open| **is_open).count());
        for (place, (_, cost)) in costs {
            let middle = tiles.rect(ivec2(place as i32 % SIDE, place as i32 / SIDE)).center();
            assert_eq!(field.distance(middle), Some(cost as f32 / STRAIGHT as f32));
        }
    }
    report.add("flow-256", ours.median(), &[("pathfinding", theirs.median())]);
}

/// Which tiles are open in a maze that is dug depth first, and then has a tenth of its walls taken out.
fn maze(rng: &mut Rng) -> Vec<bool> {
    let place = |cell: IVec2| (cell.y * SIDE + cell.x) as usize;
    let is_inside = |cell: IVec2| cell.min_element() > 0 && cell.max_element() < SIDE - 2;
    let mut open = vec![false; (SIDE * SIDE) as usize];
    let mut trail = vec![IVec2::ONE];
    open[place(IVec2::ONE)] = true;
    while let Some(&cell) = trail.last() {
        let ways = [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y];
        let undug = ways.into_iter().filter(|way| is_inside(cell + 2 * way) && !open[place(cell + 2 * way)]);
        if let Some(way) = rng.pick(undug) {
            open[place(cell + way)] = true;
            open[place(cell + 2 * way)] = true;
            trail.push(cell + 2 * way);
        } else {
            trail.pop();
        }
    }
    for cell in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| ivec2(x, y))) {
        if is_inside(cell) && cell.element_sum() % 2 == 1 && rng.chance(0.1) {
            open[place(cell)] = true;
        }
    }
    open
}
