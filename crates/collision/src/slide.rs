//! Move-and-slide: a box that goes as far as it can along each axis.

use metagine_core::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use crate::Solidity;

/// Overlaps up to this deep are rounding, and count as touching. That is what keeps a box from snagging on seams.
const SKIN: f32 = 1.0 / 32.0;
/// A long slanting move is made in parts, so that it follows its line and not the two sides of a triangle.
const MOST_PARTS: f32 = 256.0;

/// The sides on which a box was stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sides {
    /// By a wall on its left.
    pub left: bool,
    /// By a wall on its right.
    pub right: bool,
    /// By a ceiling.
    pub above: bool,
    /// By the ground, or it rests on the ground.
    pub below: bool,
}

/// What came of a [`slide`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slide {
    /// How far the box moved.
    pub motion: Vec2,
    /// Where it was stopped.
    pub blocked: Sides,
}

/// Moves `rect` by `motion`, sliding along what is in its way. `obstacles` gives those that touch an area.
///
/// It passes through nothing at any speed, except what it already overlaps, so that it can walk out of that. A box
/// or a motion that is not finite does not move.
///
/// ```
/// # use metagine_collision::{Rect, Tiles, slide, vec2};
/// let tiles = Tiles::from_rows(16.0, &["....", "####"]);
/// let fall = slide(Rect::new(0.0, 0.0, 8.0, 8.0), vec2(3.0, 500.0), |area| tiles.within(area));
/// assert!(fall.motion.abs_diff_eq(vec2(3.0, 8.0), 1e-3) && fall.blocked.below);
/// ```
pub fn slide<I: IntoIterator<Item = (Rect, Solidity)>>(
    rect: Rect,
    motion: Vec2,
    obstacles: impl Fn(Rect) -> I,
) -> Slide {
    let mut slide = Slide::default();
    if !(rect.size() + motion).is_finite() {
        return slide;
    }
    let parts = (motion.abs() * 2.0 / rect.size().max(Vec2::ONE)).min_element().ceil().clamp(1.0, MOST_PARTS);
    for _ in 0..parts as u32 {
        for axis in 0..2 {
            let wanted = motion[axis] / parts;
            let (room, forwards) = (room(rect.moved(slide.motion), axis, wanted, &obstacles), wanted >= 0.0);
            slide.motion[axis] += room.map_or(wanted, |room| if forwards { room } else { -room });
            let (stopped, blocked) = (room.is_some(), &mut slide.blocked);
            match (axis, forwards) {
                (0, false) => blocked.left = stopped,
                (0, true) => blocked.right = stopped && wanted > 0.0,
                (_, false) => blocked.above = stopped,
                (_, true) => blocked.below = stopped,
            }
        }
    }
    slide
}

/// How far `rect` can go along an axis before it is stopped, if that is within `wanted`. At 0 it looks forwards.
fn room<I: IntoIterator<Item = (Rect, Solidity)>>(
    rect: Rect,
    axis: usize,
    wanted: f32,
    obstacles: impl Fn(Rect) -> I,
) -> Option<f32> {
    let (side, forwards) = (1 - axis, wanted >= 0.0);
    let area = rect.union(rect.moved(Vec2::AXES[axis] * wanted)).grown(SKIN);
    let gaps = obstacles(area).into_iter().filter_map(|(other, solidity)| {
        let stops = solidity == Solidity::Solid || (solidity == Solidity::OneWay && axis == 1 && forwards);
        let in_line = rect.min[side] + SKIN < other.max[side] && other.min[side] + SKIN < rect.max[side];
        let gap = if forwards { other.min[axis] - rect.max[axis] } else { rect.min[axis] - other.max[axis] };
        (stops && in_line && (-SKIN..=wanted.abs().max(SKIN)).contains(&gap)).then_some(gap)
    });
    gaps.reduce(f32::min).map(|gap| gap.min(wanted.abs()))
}
