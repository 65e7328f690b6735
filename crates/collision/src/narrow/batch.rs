//! Many pairs at once.
//!
//! Two upright masks are the commonest pair in a game. Their hulls share four fixed axes, and their pixels need no
//! resampling. What each test finds cannot be predicted, so a batch takes one test at a time and keeps the answers as
//! bits: the processor then works on several pairs at once, instead of starting again after each wrong guess.

use metagine_core::{IVec2, lanes::ones, math::snap_both};

use super::{
    Narrow, Paths,
    discs::{self, Verdict},
    in_steps,
    pixels::{Approach, Met, Placed},
};
use crate::{Body, Contact, Hit, Simple, Sweep, sat::faces};

const BATCH: usize = u32::BITS as usize;

/// Two upright masks.
struct Pair<'a> {
    approach: Approach<'a>,
    paths: Paths,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    fn new(a: Simple<'a>, b: Simple<'a>) -> Option<Self> {
        let paths = Paths::new(a.path, b.path);
        let [a_corner, b_corner] = snap_both([a.corner, b.corner]);
        let a = Placed { mask: a.mask?, corner: a_corner };
        let b = Placed { mask: b.mask?, corner: b_corner + paths.apart };
        paths.is_swept().then_some(Self { approach: Approach::new(a, b, paths.motion), paths })
    }

    fn meet(&self) -> Option<Contact> {
        let met = self.approach.at_start().or_else(|| {
            let sweep = faces::sweep(&self.approach.faces(), self.paths.motion)?;
            self.approach.on_the_way([sweep.enter, sweep.exit])
        });
        met.map(|met| self.contact(met))
    }

    #[inline(always)]
    fn contact(&self, met: Met) -> Contact {
        let (faces, time) = (self.approach.faces(), met.time);
        in_steps(self.paths.pixel_contact(met, |shift| {
            faces::push(faces.iter().map(|&it| if time == 0.0 { it } else { it.moved(shift) }))
        }))
    }
}

struct Batch<'a> {
    /// The pairs that are upright masks, and have yet to be tested.
    masks: [Option<Pair<'a>>; BATCH],
    found: [Contact; BATCH],
    /// The bits of the pairs that have a contact in `found`, and of those that may have met corner to corner.
    met: u32,
    corners: u32,
}

impl<'a> Batch<'a> {
    /// Keeps two masks for later, or tests two circles. Says whether it could.
    #[inline(always)]
    fn take(&mut self, at: usize, a: Simple<'a>, b: Simple<'a>, past_sat: &mut usize) -> bool {
        if let Some(pair) = Pair::new(a, b) {
            self.masks[at] = Some(pair);
            return true;
        }
        match discs::meet(a, b) {
            Verdict::Met(contact) => {
                self.found[at] = contact;
                self.met |= 1 << at;
                *past_sat += 1;
                true
            }
            Verdict::Apart => true,
            Verdict::Unknown => false,
        }
    }
}

#[inline(always)]
fn places(pair: u64) -> [usize; 2] {
    [pair as u32 as usize, (pair >> 32) as usize]
}

impl Narrow {
    /// Adds the hits among `pairs`, in their order. Each is the place of `b` above that of `a`.
    #[inline(always)]
    pub(crate) fn hits<'a>(
        &mut self,
        pairs: &[u64],
        simple: &impl Fn(usize) -> Option<Simple<'a>>,
        body: &dyn Fn(usize) -> Option<Body<'a>>,
        hits: &mut Vec<Hit>,
    ) {
        let whole = self.stages.sat && self.stages.masks;
        let mut batch =
            Batch { masks: [const { None }; BATCH], found: [Contact::default(); BATCH], met: 0, corners: 0 };
        for pairs in pairs.chunks(BATCH) {
            batch.met = 0;
            batch.corners = 0;
            let mut others = 0;
            for (at, &pair) in pairs.iter().enumerate() {
                let [a, b] = places(pair);
                batch.masks[at % BATCH] = None;
                let is_taken = whole
                    && match ((*simple)(a), (*simple)(b)) {
                        (Some(a), Some(b)) => batch.take(at % BATCH, a, b, &mut self.past_sat),
                        _ => false,
                    };
                others |= u32::from(!is_taken) << at;
            }
            for at in ones(others) {
                self.other_pair(&mut batch, at, places(pairs[at]).map(body));
            }
            self.upright_masks(&mut batch, pairs.len());
            self.corners.extend(ones(batch.corners).map(|at| pairs[at]));
            for at in ones(batch.met) {
                // Copied whole, the contact would be read back across two of the stores that wrote it, which stalls.
                let Contact { time, point, normal, depth, lasting } = batch.found[at];
                let contact = Contact { time, point, normal, depth, lasting };
                hits.push(Hit { a: pairs[at] as u32, b: (pairs[at] >> 32) as u32, contact });
            }
        }
    }

    /// How two bodies meet, without a batch.
    pub(crate) fn single(&mut self, a: &Body, b: &Body) -> Option<Contact> {
        let Some(first) = Simple::of(a).filter(|_| self.stages.sat && self.stages.masks) else {
            return self.contact(a, b);
        };
        let Some(second) = Simple::of(b) else { return self.contact(a, b) };
        let met = match (Pair::new(first, second), discs::meet(first, second)) {
            (Some(pair), _) => pair.meet(),
            (None, Verdict::Met(contact)) => Some(contact),
            (None, Verdict::Apart) => None,
            (None, Verdict::Unknown) => return self.contact(a, b),
        };
        self.past_sat += usize::from(met.is_some());
        met
    }

    /// A pair whose store has no simple form for it.
    #[inline(never)]
    fn other_pair<'a>(&mut self, batch: &mut Batch<'a>, at: usize, bodies: [Option<Body<'a>>; 2]) {
        let [Some(a), Some(b)] = &bodies else { return };
        if self.stages.sat
            && self.stages.masks
            && let Some(first) = Simple::of(a)
            && let Some(second) = Simple::of(b)
            && batch.take(at, first, second, &mut self.past_sat)
        {
            return;
        }
        if let Some(contact) = self.contact(a, b) {
            batch.found[at] = contact;
            batch.met |= 1 << at;
            batch.corners |= u32::from(contact.time > 0.0 && contact.normal.element_product() == 0.0) << at;
        }
    }

    /// Tests the masks among the first `count` pairs of a batch.
    #[inline(never)]
    fn upright_masks(&mut self, batch: &mut Batch, count: usize) {
        let pairs = &batch.masks[..count];
        let found = &mut batch.found;
        let among = |bits: u32| ones(bits).filter_map(|at| Some((at, pairs[at].as_ref()?)));
        // Most hits go on from the last tick. Their hulls are sure to meet, and need no sweep.
        let (mut met, mut apart) = (0, 0);
        for (at, pair) in pairs.iter().enumerate().filter_map(|(at, pair)| Some((at, pair.as_ref()?))) {
            let touching = pair.approach.touches(IVec2::ZERO);
            (met, apart) = (met | u32::from(touching) << at, apart | u32::from(!touching) << at);
        }
        for (at, pair) in among(met) {
            if let Some(start) = pair.approach.at_start() {
                found[at] = pair.contact(start);
            }
        }
        let (mut sweeps, mut near) = ([[0.0; 2]; BATCH], 0);
        for (at, pair) in among(apart) {
            let Sweep { enter, exit, .. } = faces::passage(&pair.approach.faces(), pair.paths.motion);
            (sweeps[at], near) = ([enter, exit], near | u32::from(enter < exit) << at);
        }
        self.past_sat += (met | near).count_ones() as usize;
        for (at, pair) in among(near) {
            if let Some(later) = pair.approach.on_the_way(sweeps[at]) {
                batch.corners |= u32::from(pair.approach.is_corner(later.shift)) << at;
                found[at] = pair.contact(later);
                met |= 1 << at;
            }
        }
        batch.met |= met;
    }
}
