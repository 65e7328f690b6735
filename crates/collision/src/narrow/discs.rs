//! Two circles that go straight, which is what a horde is made of. This is the general case with one corner on each
//! side, written out so that it stays in registers. It gives the same bits.

use super::{Paths, slack};
use crate::{Contact, Push, Simple, sat::round};

/// What can be said of two bodies at once.
pub(super) enum Verdict {
    Met(Contact),
    Apart,
    /// They are not both circles, are on one spot, are too fast to sweep, or barely overlap and are parting.
    Unknown,
}

#[inline(always)]
pub(super) fn meet(a: Simple, b: Simple) -> Verdict {
    if a.mask.is_some() || b.mask.is_some() {
        return Verdict::Unknown;
    }
    let ours = a.radius;
    let theirs = b.radius;
    let paths = Paths::new(a.path, b.path);
    let Paths { apart, motion, .. } = paths;
    let reach = ours + theirs;
    let distance = apart.length();
    let lasting = (apart + motion).length() < reach;
    if !paths.is_swept() || distance == 0.0 {
        return Verdict::Unknown;
    }

    if distance < reach {
        let push = Push { normal: apart / distance, depth: reach - distance };
        if !lasting && push.depth <= slack(paths.anchor) {
            return Verdict::Unknown;
        }
        let point = push.normal * ((distance - theirs).max(0.0) + distance.min(ours)) / 2.0;
        return Verdict::Met(paths.contact(0.0, push, point, lasting));
    }
    let (heading, length) = motion.normalize_and_length();
    match round::meet_corner(heading, -apart, reach) {
        Some((way, normal)) if way < length && length > 0.0 => {
            let time = if way > 0.0 { way } else { 0.0 } / length;
            let shift = motion * time;
            let level = ours + normal.dot(shift) - ((-normal).dot(apart) + theirs);
            let aside = normal.perp().dot(shift) - (-normal).perp_dot(apart);
            let point = (normal * level + normal.perp() * aside) * 0.5;
            Verdict::Met(paths.contact(time, Push { normal, depth: 0.0 }, point, lasting))
        }
        _ => Verdict::Apart,
    }
}

#[cfg(test)]
mod tests {
    use metagine_core::{Rect, Rng, Vec2};

    use super::*;
    use crate::{Body, Shape, narrow::Narrow};

    #[test]
    fn two_circles_meet_as_the_general_case_has_them() {
        let mut rng = Rng::new(1);
        let mut counts = [0; 3];
        for case in 0..20_000 {
            let mut circle = || {
                let mut numbers =
                    [rng.point_in(Rect::new(90.0, 90.0, 20.0, 20.0)), rng.point_in(Rect::default().grown(6.0))];
                let mut radius = rng.float(1.0..7.0);
                if case % 2 == 0 {
                    numbers = numbers.map(Vec2::round);
                    radius = radius.round();
                }
                let body = Body::new(Shape::Circle(radius), numbers[0]).moving(numbers[1]);
                (body, Simple::circle(radius, body.from, body.pose))
            };
            let [a, b] = [circle(), circle()];
            let expected = Narrow::default().contact(&a.0, &b.0);
            match meet(a.1, b.1) {
                Verdict::Met(contact) => assert_eq!(Some(contact), expected),
                Verdict::Apart => assert_eq!(None, expected),
                Verdict::Unknown => counts[2] += 1,
            }
            counts[usize::from(expected.is_some())] += 1;
        }
        assert!(counts[0] > 5000 && counts[1] > 5000 && counts[2] < 200, "{counts:?}");
    }
}
