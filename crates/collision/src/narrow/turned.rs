//! Two masks of which one at least is turned or stretched, and so has to be laid out on the screen's pixels.

use metagine_core::{Affine, Pose, Rect, Vec2};

use super::{Narrow, Paths, in_pixels, overhang, pixels::Approach, raster::Layout};
use crate::{
    Contact, Mask, Push,
    sat::{BothFaces, Convex, Faces, faces},
};

/// A mask, with its position measured from where the first of the two starts.
#[derive(Clone, Copy)]
pub(super) struct Posed<'a> {
    pub(super) mask: &'a Mask,
    pub(super) pose: Pose,
    place: Affine,
}

impl<'a> Posed<'a> {
    #[inline]
    pub(super) fn new(mask: &'a Mask, pose: Pose) -> Self {
        Self { mask, pose, place: pose.pixels(mask.origin) }
    }

    /// What separating axes test. Without that stage, it is the upright box.
    #[inline]
    fn hull(&self, is_exact: bool) -> Convex {
        if is_exact { Convex::of_mask(self.mask, self.place) } else { Convex::of_rect(self.bounds()) }
    }

    #[inline]
    fn bounds(&self) -> Rect {
        self.mask.bounds_in(self.pose, self.place)
    }
}

impl Narrow {
    #[inline(never)]
    pub(super) fn turned_masks(&mut self, a: &Posed, b: &Posed, paths: &Paths) -> Option<Contact> {
        let motion = paths.motion;
        let ours = a.hull(self.stages.sat);
        let theirs = b.hull(self.stages.sat);
        let mut between = BothFaces::new();
        let mut grown = BothFaces::new();
        for faces in ours.faces(&theirs) {
            between.push(faces);
            // Whole-pixel steps stray from the straight path by less than this.
            grown.push(Faces { depth: faces.depth + 1.0, ..faces });
        }
        let sweep = faces::sweep(&grown, motion)?;
        self.past_sat += 1;

        let layout = |own: &Posed, own_hull: &Convex, other: &Posed, other_hull: &Convex, motion: Vec2| {
            let bounds = other.bounds();
            let passed = bounds.moved(motion * sweep.enter).union(bounds.moved(motion * sweep.exit)).grown(2.0);
            let covered = other_hull.bounds();
            let needed = own_hull.bounds().intersection(covered.union(covered.moved(motion)));
            Layout { pose: own.pose, place: own.place, passed, needed }
        };
        let [for_a, for_b] = &mut **self.rasters.get_or_insert_default();
        let first = for_a.place(a.mask, &layout(a, &ours, b, &theirs, motion));
        let second = for_b.place(b.mask, &layout(b, &theirs, a, &ours, -motion));
        let approach = Approach::new(first, second, motion);
        let met = approach.at_start().or_else(|| approach.on_the_way([sweep.enter, sweep.exit]))?;
        Some(in_pixels(paths.pixel_contact(met, |shift| {
            let push = faces::push(between.iter().map(|it| it.moved(shift)));
            Push { depth: push.depth + overhang([a.pose, b.pose], push.normal), ..push }
        })))
    }
}
