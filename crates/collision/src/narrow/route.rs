//! Bodies whose paths bend, or that turn. The tick is cut into legs, on each of which both go straight.

use metagine_core::{Pose, math::snap};

use super::{Narrow, in_pixels, overhang};
use crate::{Bend, Body, Contact, Shape, sat::Hull};

/// A turn is cut into slices in which no part moves more than a pixel, up to this many.
const MOST_SLICES: f32 = 4096.0;

impl Narrow {
    #[inline(never)]
    pub(super) fn along_routes(&mut self, a: &Body, b: &Body) -> Option<Contact> {
        let rims = a.rim_travel() + b.rim_travel();
        if a.bends.is_empty() && b.bends.is_empty() {
            // Most of what is within the box around a long beam is nowhere near it.
            let [ours, theirs] = hulls(a, b);
            let motion = (b.from - b.pose.pos) - (a.from - a.pose.pos);
            ours.gap(&theirs).grown(rims + 4.0).sweep(motion)?;
        }
        let past_sat = self.past_sat;
        let first = self.first_leg(a, b, rims.ceil().min(MOST_SLICES));
        let last_bend = a.bends.iter().chain(b.bends).fold(0.0, |last, bend| bend.time.max(last));
        if rims == 0.0 && last_bend < 1.0 && first.is_none_or(|contact| contact.time > last_bend) {
            // The last leg has said how the tick ends.
            self.past_sat = self.past_sat.min(past_sat + 1);
            return first;
        }
        let at_end = self.on_leg(&a.at_rest(), &b.at_rest(), [1.0; 2]);
        self.past_sat = self.past_sat.min(past_sat + 1);

        let mut contact = first.or(at_end)?;
        contact.lasting = at_end.is_some();
        let wrapped_away = !contact.lasting && (a.jumps_after(contact.time) || b.jumps_after(contact.time));
        Some(if wrapped_away { Contact { depth: 0.0, ..contact } } else { parted(a, b, contact) })
    }

    fn first_leg(&mut self, a: &Body, b: &Body, slices: f32) -> Option<Contact> {
        if slices > 0.0
            && let Some(contact) = self.on_leg(a, b, [0.0; 2])
        {
            return Some(contact);
        }
        let mut start = 0.0;
        let mut slice = 1.0;
        while start < 1.0 {
            let slice_end = slice / slices.max(1.0);
            let end = slice_end.min(Bend::next(a.bends, start)).min(Bend::next(b.bends, start));
            if let Some(contact) = self.on_leg(a, b, [start, end]) {
                return Some(contact);
            }
            if end >= slice_end {
                slice += 1.0;
            }
            if end <= start {
                // The bends are out of order.
                return None;
            }
            start = end;
        }
        None
    }

    fn on_leg(&mut self, a: &Body, b: &Body, [start, end]: [f32; 2]) -> Option<Contact> {
        let a = a.leg([start, end]);
        let b = b.leg([start, end]);
        if !a.swept_bounds().overlaps(b.swept_bounds()) {
            return None;
        }
        let contact = self.single(&a, &b)?;
        Some(Contact { time: start + (end - start) * contact.time, ..contact })
    }
}

/// The hulls of two bodies at the end of the tick, measured from a whole pixel near the first.
fn hulls(a: &Body, b: &Body) -> [Hull; 2] {
    let origin = snap(a.pose.pos);
    [a, b].map(|body| Hull::of(body.shape, Pose { pos: body.path()[1] - origin, ..body.pose }))
}

/// The contact with the depth that parts the two hulls along its normal, where the tick leaves them.
fn parted(a: &Body, b: &Body, contact: Contact) -> Contact {
    let [ours, theirs] = hulls(a, b);
    let normal = contact.normal;
    let depth = ours.reach(normal) + theirs.reach(-normal);
    match (a.shape, b.shape) {
        (Shape::Mask(_), Shape::Mask(_)) => {
            in_pixels(Contact { depth: (depth + overhang([a.pose, b.pose], normal)).max(0.0), ..contact })
        }
        (Shape::Mask(_), _) | (_, Shape::Mask(_)) => in_pixels(Contact { depth: depth.max(0.0), ..contact }),
        _ => Contact { depth: depth.max(0.0), ..contact },
    }
}
