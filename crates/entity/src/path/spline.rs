//! A smooth curve through points, as short straight lines.

use metagine_core::Vec2;

/// The lines stay about this near to the curve, in pixels, with at most `MOST_LINES` between two points.
const ERROR: f32 = 1.0 / 32.0;
const MOST_LINES: f32 = 256.0;

/// The corners of a centripetal Catmull-Rom spline, which has no kink and no loop between two of its `points`.
pub(super) fn through(mut points: Vec<Vec2>, looped: bool) -> Vec<Vec2> {
    points.dedup();
    if looped && points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    let count = points.len();
    if count < 3 {
        return points;
    }
    let point = |at: usize| match at {
        _ if looped => points[(at + count - 1) % count],
        // An open curve leaves its ends straight.
        0 => 2.0 * points[0] - points[1],
        _ if at > count => 2.0 * points[count - 1] - points[count - 2],
        _ => points[at - 1],
    };
    let spans = if looped { count } else { count - 1 };
    let mut corners: Vec<_> =
        (0..spans).flat_map(|span| flattened(bezier([0, 1, 2, 3].map(|at| point(span + at))))).collect();
    corners.extend((!looped).then_some(points[count - 1]));
    corners
}

/// The control points of the curve between the middle two of four points.
fn bezier([before, from, to, after]: [Vec2; 4]) -> [Vec2; 4] {
    let handle = |behind: Vec2, at: Vec2, ahead: Vec2| {
        let last = behind.distance(at).sqrt();
        let next = at.distance(ahead).sqrt();
        let tangent = (at - behind) / last - (ahead - behind) / (last + next) + (ahead - at) / next;
        at + tangent * next / 3.0
    };
    [from, handle(before, from, to), handle(after, to, from), to]
}

/// Points along a curve, without its last.
fn flattened([a, b, c, d]: [Vec2; 4]) -> impl Iterator<Item = Vec2> {
    let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
    let lines = (0.75 * bend / ERROR).sqrt().ceil().clamp(1.0, MOST_LINES);
    (0..(lines as u32).max(1)).map(move |line| {
        let done = line as f32 / lines;
        let left = 1.0 - line as f32 / lines;
        (a * left + b * 3.0 * done) * left * left + (c * 3.0 * left + d * done) * done * done
    })
}
