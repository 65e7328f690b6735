//! One pair of bodies through the second and third stages.
//!
//! All of it is measured from where `a` starts, so that bodies far from the origin lose no precision, and `a` is
//! held still while `b` makes the motion of both.

mod batch;
mod discs;
mod pixels;
mod raster;
mod route;
mod runs;
mod staircase;
mod turned;

use metagine_core::{
    Pose, Vec2,
    math::{ROUNDER, snap},
};

use self::{raster::Raster, runs::Runs, turned::Posed};
use crate::{
    Body, Contact, Obb, Push, Shape, Stages, Sweep,
    sat::{Gap, Hull},
};

/// A depth that is less than this above a whole number of pixels is that number.
const ROUNDING: f32 = 1.0 / 8192.0;

#[derive(Debug, Default)]
pub(crate) struct Narrow {
    pub(crate) stages: Stages,
    /// How many pairs have got past the separating axes.
    pub(crate) past_sat: usize,
    /// The pairs whose hits may have been corner to corner.
    pub(crate) corners: Vec<u64>,
    /// Made when they are first needed, so that one pair of plain shapes costs little to set up for.
    rasters: Option<Box<[Raster; 2]>>,
}

/// The paths of two bodies.
#[derive(Clone, Copy)]
struct Paths {
    /// Where `a` starts.
    anchor: Vec2,
    /// Where `b` starts, from there.
    apart: Vec2,
    /// How `a` moves, and how `b` does.
    moves: [Vec2; 2],
    /// How `b` moves as `a` sees it.
    motion: Vec2,
}

impl Paths {
    #[inline(always)]
    fn new([a_from, a_to]: [Vec2; 2], [b_from, b_to]: [Vec2; 2]) -> Self {
        let moves = [a_to - a_from, b_to - b_from];
        Self { anchor: a_from, apart: b_from - a_from, moves, motion: moves[1] - moves[0] }
    }

    #[inline(always)]
    fn is_swept(&self) -> bool {
        self.motion.x.abs() <= Body::MAX_MOTION && self.motion.y.abs() <= Body::MAX_MOTION
    }

    /// The contact when `push` parts the two at `time`, and they touch at `point` from where `a` is then.
    #[inline(always)]
    fn contact(&self, time: f32, push: Push, point: Vec2, lasting: bool) -> Contact {
        let depth = push.depth - push.normal.dot(self.motion) * (1.0 - time);
        let point = self.anchor + self.moves[0] * time + point;
        Contact { time, point, normal: push.normal, depth: if depth > 0.0 { depth } else { 0.0 }, lasting }
    }

    /// The contact of two masks whose hulls `push` would part, when the pixel stage has `met`.
    #[inline(always)]
    fn pixel_contact(&self, met: pixels::Met, push: impl FnOnce(Vec2) -> Push) -> Contact {
        let contact = self.contact(met.time, push(self.motion * met.time), Vec2::ZERO, met.lasting);
        // The slower mask names the pixel, so that a shield at rest learns exactly which of its own was hit.
        let (moves, pixel) = if met.time == 0.0 {
            return Contact { point: self.anchor + met.pixel + 0.5, ..contact };
        } else if self.moves[0].length_squared() <= self.moves[1].length_squared() {
            (self.moves[0], met.pixel)
        } else {
            (self.moves[1], met.pixel - met.shift)
        };
        Contact { point: self.anchor + snap(moves * met.time) + pixel + 0.5, ..contact }
    }
}

impl Narrow {
    /// How two bodies meet. Each must be a mask, or have bounds that are not empty.
    #[inline(never)]
    fn contact(&mut self, a: &Body, b: &Body) -> Option<Contact> {
        let paths = Paths::new(a.path(), b.path());
        match paths.is_swept() {
            _ if a.shape.is_blank() || b.shape.is_blank() => None,
            true if !(a.is_straight() && b.is_straight()) => self.along_routes(a, b),
            true => self.any(a, b, &paths),
            false => self.at_rest(a, b),
        }
    }

    #[cold]
    fn at_rest(&mut self, a: &Body, b: &Body) -> Option<Contact> {
        let (a, b) = (a.at_rest(), b.at_rest());
        a.bounds().overlaps(b.bounds()).then(|| self.any(&a, &b, &Paths::new(a.path(), b.path())))?
    }

    #[inline(never)]
    fn any(&mut self, a: &Body, b: &Body, paths: &Paths) -> Option<Contact> {
        // Masks go first, so that what follows has fewer cases.
        if matches!(b.shape, Shape::Mask(_)) && !matches!(a.shape, Shape::Mask(_)) {
            return self.any(b, a, &Paths::new(b.path(), a.path())).map(Contact::reversed);
        }
        let (a, b) = (
            Body::new(a.shape, Pose { pos: Vec2::ZERO, ..a.pose }),
            Body::new(b.shape, Pose { pos: paths.apart, ..b.pose }),
        );
        if let (Shape::Mask(first), Shape::Mask(second), true) = (a.shape, b.shape, self.stages.masks) {
            return self.turned_masks(&Posed::new(first, a.pose), &Posed::new(second, b.pose), paths);
        }
        let hull = |body: &Body| {
            if self.stages.sat {
                Hull::of(body.shape, body.pose)
            } else {
                Hull::Box(Obb::new(body.bounds(), Vec2::ZERO))
            }
        };
        let (ours, theirs, motion) = (hull(&a), hull(&b), paths.motion);
        let gap = ours.gap(&theirs);
        let slack = slack(paths.anchor);
        let sweep = gap.sweep(motion)?;
        self.past_sat += 1;
        if let (Shape::Mask(mask), true) = (a.shape, self.stages.masks) {
            let runs = Runs::new(mask, a.pose.pixels(mask.origin), &theirs);
            let met = runs.meet(motion, slack)?;
            let mut contact = paths.contact(met.sweep.enter, parting(&gap, met.sweep), Vec2::ZERO, met.lasting);
            contact.point = snap(contact.point) + met.point.floor() + 0.5;
            // The pixel that was met first does not say how far the others reach, as the hull does.
            return Some(if met.sweep.normal == Vec2::ZERO { in_pixels(contact) } else { runs.part(contact, motion) });
        }
        let lasting = gap.overlaps(motion);
        if !lasting && gap.is_leaving(sweep, motion, slack) {
            return None;
        }
        let push = parting(&gap, sweep);
        let point = if sweep.normal == Vec2::ZERO {
            ours.shared_point(&theirs).unwrap_or_else(|| ours.touch(&theirs, Vec2::ZERO, push.normal))
        } else {
            ours.touch(&theirs, motion * sweep.enter, push.normal)
        };
        Some(paths.contact(sweep.enter, push, point, lasting))
    }
}

/// How deep an overlap near `place` can be that is only rounding, as when a shape has been moved to a contact.
#[inline]
pub(crate) fn slack(place: Vec2) -> f32 {
    1.0 / 256.0 + place.abs().max_element() * 2e-6
}

/// The contact with a depth that still parts the two when the one that is moved is a mask, which lies on whole pixels.
#[inline(always)]
fn in_pixels(contact: Contact) -> Contact {
    let steps = contact.normal.abs();
    if steps.min_element() == 0.0 || steps.x == steps.y {
        in_steps(contact)
    } else if contact.depth > 0.0 {
        Contact { depth: contact.depth + steps.element_sum(), ..contact }
    } else {
        contact
    }
}

/// The same for a normal along an axis or a diagonal, where the depth becomes a whole number of steps.
#[inline(always)]
fn in_steps(contact: Contact) -> Contact {
    let step = contact.normal.abs();
    let steps = contact.depth * step.max_element() + (0.5 - ROUNDING) + ROUNDER - ROUNDER;
    Contact { depth: steps * step.element_sum(), ..contact }
}

/// How far the pixels of two masks can reach past their hulls in `direction`, when they are turned or stretched.
#[inline]
fn overhang(poses: [Pose; 2], direction: Vec2) -> f32 {
    let loose = poses.iter().filter(|pose| !pose.is_whole()).count();
    loose as f32 * direction.abs().element_sum() / 2.0
}

/// What would part two shapes as `sweep` begins.
fn parting(gap: &Gap, sweep: Sweep) -> Push {
    if sweep.normal == Vec2::ZERO { gap.push(Vec2::ZERO) } else { Push { normal: sweep.normal, depth: 0.0 } }
}
