//! A convex shape against a mask. Each run of solid pixels is a box, so the result is exact for a shape of any
//! thinness and a mask in any pose.

use std::ops::Range;

use metagine_core::{Affine, Rect, Vec2, vec2};

use super::{ROUNDING, in_pixels};
use crate::{
    Contact, Mask, Sweep,
    sat::{Gap, Hull},
};

pub(super) struct Met {
    pub(super) sweep: Sweep,
    /// The centre of the solid pixel that was hit.
    pub(super) point: Vec2,
    pub(super) lasting: bool,
}

/// A mask in its place, and a shape near it.
pub(super) struct Runs<'a> {
    mask: &'a Mask,
    place: Affine,
    back: Affine,
    shape: &'a Hull,
    /// The shape's bounds among the mask's own pixels, with a little to spare for rounding.
    near: Rect,
}

impl<'a> Runs<'a> {
    pub(super) fn new(mask: &'a Mask, place: Affine, shape: &'a Hull) -> Self {
        let back = place.inverse();
        let reach = |corner: Vec2| back.bounds(Rect { min: corner, max: corner }.grown(shape.radius()));
        let near = shape.corners().into_iter().map(reach).reduce(Rect::union).unwrap_or_default().grown(0.125);
        Self { mask, place, back, shape, near }
    }

    /// The first solid pixel that the shape, moving by `motion`, overlaps. Leaving one by `slack` does not count.
    pub(super) fn meet(&self, motion: Vec2, slack: f32) -> Option<Met> {
        let mut first = self.first_run(motion, None)?;
        let lasting = motion == Vec2::ZERO || self.overlapped(motion, 0.0).is_some();
        if !lasting && self.gap(first.1, first.2.clone()).is_leaving(first.0, motion, slack) {
            first = self.first_run(motion, Some(slack))?;
        }
        let (sweep, y, run) = first;
        let shift = motion * sweep.enter;
        let then = self.near.moved(self.back.vector(motion) * sweep.enter);
        let pixels = run.start.max(then.min.x as i32).min(run.end - 1)
            ..run.end.min((then.max.x + 1.0) as i32).max(run.start + 1);
        // Among pixels that the shape reaches equally, the one nearest to its middle.
        let rank = |x: i32| self.gap(y, x..x + 1).push(shift).depth - (x as f32 + 0.5 - then.center().x).abs() * 1e-6;
        let x = pixels.map(|x| (rank(x), x)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(run.start, |(_, x)| x);
        Some(Met { sweep, point: self.place.point(vec2(x as f32, y as f32) + 0.5), lasting })
    }

    /// The contact with a depth at which the shape, from the end of `motion`, is clear of every pixel.
    pub(super) fn part(&self, contact: Contact, motion: Vec2) -> Contact {
        let steps = contact.normal.abs();
        // Along a slanting normal, moving the mask lands it up to a pixel from the line.
        let margin = if steps.min_element() == 0.0 { -2.0 * ROUNDING } else { steps.element_sum() };
        let mut contact = in_pixels(contact);
        let mut shift = motion + contact.normal * contact.depth;
        while let Some((y, run)) = self.overlapped(shift, margin) {
            let far = self.place.bounds(self.mask.bounds().union(self.near)).size().element_sum() + 4.0;
            let further = self.gap(y, run).moved(shift).grown(margin).exit(contact.normal, far).max(1.0);
            contact = in_pixels(Contact { depth: contact.depth + further, ..contact });
            shift = motion + contact.normal * contact.depth;
        }
        contact
    }

    /// With a `slack`, those that it only leaves by so much are passed over.
    fn first_run(&self, motion: Vec2, slack: Option<f32>) -> Option<(Sweep, i32, Range<i32>)> {
        let near = self.near;
        let drift = self.back.vector(motion);
        let mut first: Option<(Sweep, i32, _)> = None;
        let mut passed = self.rows(near.union(near.moved(drift)));
        while let Some(y) = if drift.y < 0.0 { passed.next_back() } else { passed.next() } {
            let times = [y as f32 - near.max.y, y as f32 + 1.0 - near.min.y].map(|gap| gap / drift.y);
            let (enter, exit) =
                if drift.y == 0.0 { (0.0, 1.0) } else { (times[0].min(times[1]), times[0].max(times[1])) };
            let best = first.as_ref().map_or(1.0, |(sweep, ..)| sweep.enter);
            if enter > best || first.as_ref().is_some_and(|(sweep, ..)| sweep.normal == Vec2::ZERO) {
                break;
            }
            for run in self.runs(near.moved(drift * enter.max(0.0)).union(near.moved(drift * exit.min(best))), y) {
                let gap = self.gap(y, run.clone());
                if let Some(sweep) = gap.sweep(motion)
                    && first.as_ref().is_none_or(|(best, ..)| sweep.enter < best.enter)
                    && !slack.is_some_and(|slack| gap.is_leaving(sweep, motion, slack))
                {
                    first = Some((sweep, y, run));
                }
            }
        }
        first
    }

    /// A run that the shape comes within `margin` of, once it has moved by `shift`.
    fn overlapped(&self, shift: Vec2, margin: f32) -> Option<(i32, Range<i32>)> {
        let spare = (self.back.x.abs() + self.back.y.abs()).max_element() * margin.max(0.0);
        let near = self.near.moved(self.back.vector(shift)).grown(spare);
        let reached = |y: i32| {
            self.runs(near, y).find(|run| Hull::of_run(self.place, y, run.clone()).is_within(self.shape, shift, margin))
        };
        self.rows(near).find_map(|y| Some((y, reached(y)?)))
    }

    fn gap(&self, y: i32, run: Range<i32>) -> Gap {
        Hull::of_run(self.place, y, run).gap(self.shape)
    }

    fn rows(&self, near: Rect) -> Range<i32> {
        (near.min.y as i32).max(0)..(near.max.y.ceil() as i32).min(self.mask.size().y)
    }

    fn runs(&self, near: Rect, y: i32) -> impl Iterator<Item = Range<i32>> {
        self.mask.runs_within(y, near.min.x as i32..near.max.x.ceil() as i32)
    }
}
