//! A convex shape against a mask. Each run of solid pixels is a box, so the result is exact for a shape of any
//! thinness and a mask in any pose.

use metagine_core::{Affine, Rect, Vec2, vec2};

use crate::{Mask, Sweep, sat::Hull};

pub(super) struct Met {
    pub(super) sweep: Sweep,
    /// The centre of the solid pixel that was hit.
    pub(super) point: Vec2,
    pub(super) lasting: bool,
}

/// The first solid pixel that `shape`, moving by `motion`, overlaps.
pub(super) fn meet(mask: &Mask, place: Affine, shape: &Hull, motion: Vec2) -> Option<Met> {
    let back = place.inverse();
    let reach = |corner: Vec2| back.bounds(Rect { min: corner, max: corner }.grown(shape.radius()));
    // The shape's bounds and motion among the mask's own pixels, with a little to spare for rounding.
    let (near, drift) = (shape.corners().into_iter().map(reach).reduce(Rect::union)?.grown(0.125), back.vector(motion));
    let runs = |near: Rect, y: i32| mask.runs_within(y, near.min.x as i32..near.max.x.ceil() as i32);
    let rows = |near: Rect| (near.min.y as i32).max(0)..(near.max.y.ceil() as i32).min(mask.size().y);

    let mut first: Option<(Sweep, i32, _)> = None;
    let mut passed = rows(near.union(near.moved(drift)));
    while let Some(y) = if drift.y < 0.0 { passed.next_back() } else { passed.next() } {
        let times = [y as f32 - near.max.y, y as f32 + 1.0 - near.min.y].map(|gap| gap / drift.y);
        let (enter, exit) = if drift.y == 0.0 { (0.0, 1.0) } else { (times[0].min(times[1]), times[0].max(times[1])) };
        let best = first.as_ref().map_or(1.0, |(sweep, ..)| sweep.enter);
        if enter > best || first.as_ref().is_some_and(|(sweep, ..)| sweep.normal == Vec2::ZERO) {
            break;
        }
        for run in runs(near.moved(drift * enter.max(0.0)).union(near.moved(drift * exit.min(best))), y) {
            let sweep = Hull::of_run(place, y, run.clone()).gap(shape).sweep(motion);
            if let Some(sweep) = sweep.filter(|it| first.as_ref().is_none_or(|(best, ..)| it.enter < best.enter)) {
                first = Some((sweep, y, run));
            }
        }
    }
    let (sweep, y, run) = first?;

    let shift = motion * sweep.enter;
    let depth = |y: i32, run, shift| Hull::of_run(place, y, run).gap(shape).push(shift).depth;
    let then = near.moved(drift * sweep.enter);
    let pixels =
        run.start.max(then.min.x as i32).min(run.end - 1)..run.end.min((then.max.x + 1.0) as i32).max(run.start + 1);
    // Among pixels that the shape reaches equally, the one nearest to its middle.
    let ranked = pixels.map(|x| (depth(y, x..x + 1, shift) - (x as f32 + 0.5 - then.center().x).abs() * 1e-6, x));
    let x = ranked.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(run.start, |(_, x)| x);
    let end = near.moved(drift);
    let lasting = motion == Vec2::ZERO || rows(end).any(|y| runs(end, y).any(|run| depth(y, run, motion) > 0.0));
    Some(Met { sweep, point: place.point(vec2(x as f32, y as f32) + 0.5), lasting })
}
