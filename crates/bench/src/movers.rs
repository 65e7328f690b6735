//! Worlds of things that solids stop, at a density of one to 1,024 square pixels.

use metagine::prelude::*;

use crate::{report::Report, stopwatch::Stopwatch};

/// The case `props-4k`: 4,000 sliders among tiles, with and without 100 solid entities that stand still.
pub(crate) fn props(report: &mut Report, assets: &Assets) {
    const CASE: &str = "props-4k";
    if !report.wants(CASE) {
        return;
    }
    let bare = rooms(4000, report.seed, |_| {});
    let mut furnished = bare.clone();
    let mut rng = Rng::new(report.seed);
    for _ in 0..100 {
        let prop = Entity::shaped(square(16.0), open_place(&bare, &mut rng), ());
        furnished.spawn(Entity { solidity: Solidity::Solid, ..prop });
    }
    let mut sides = [furnished, bare].map(|world| (world, Stopwatch::default()));
    for _ in 0..90 {
        for (world, watch) in &mut sides {
            for _ in 0..4 {
                watch.time(|| pace_about(world, assets));
            }
            watch.end_batch(4);
        }
    }
    report.add(CASE, sides[0].1.median(), &[("without the props", sides[1].1.median())]);
}

/// `count` boxes that slide and fall, in a walled grid with a floor in every fourth row. `change` is applied to each.
pub(crate) fn rooms(count: usize, seed: u64, change: impl Fn(&mut Entity<()>)) -> World<()> {
    let side = (4 * count as u32).isqrt();
    let mut rng = Rng::new(seed);
    let mut world = World::new(Rect::new(0.0, 0.0, 16.0 * side as f32, 16.0 * side as f32));
    world.tiles = Tiles::from_fn(UVec2::splat(side), Vec2::splat(16.0), |cell| {
        let is_wall = cell.min_element() == 0 || cell.max_element() == side as i32 - 1;
        if is_wall || cell.y % 4 == 0 || rng.chance(0.05) { Solidity::Solid } else { Solidity::Open }
    });
    for _ in 0..count {
        let mut walker = Entity::shaped(square(8.0), open_place(&world, &mut rng), ());
        walker.slides = true;
        walker.velocity.x = rng.float(-2.0..2.0);
        walker.acceleration.y = 0.3;
        change(&mut walker);
        world.spawn(walker);
    }
    world
}

/// One tick in which each turns round at a wall, and now and then jumps.
pub(crate) fn pace_about(world: &mut World<()>, assets: &Assets) {
    for (nth, (_, it)) in world.iter_mut().filter(|(_, it)| it.slides).enumerate() {
        if it.touching.left || it.touching.right {
            it.velocity.x = if it.touching.left { 1.5 } else { -1.5 };
        }
        if it.touching.below && (it.age + nth as u32).is_multiple_of(128) {
            it.velocity.y = -4.0;
        }
    }
    world.step(assets);
}

fn square(side: f32) -> Collider {
    Collider::Box(Rect::centered(Vec2::ZERO, Vec2::splat(side)))
}

fn open_place(world: &World<()>, rng: &mut Rng) -> Vec2 {
    loop {
        let cell = world.tiles.cell_at(rng.point_in(world.area));
        if world.tiles.get(cell) == Solidity::Open {
            return world.tiles.rect(cell).center();
        }
    }
}
