//! Many pairs at once.
//!
//! Two upright masks are the commonest pair in a game. Their hulls share four fixed axes, and their pixels need no
//! resampling. What each test finds cannot be predicted, so a batch takes one test at a time and keeps the answers as
//! bits: the processor then works on several pairs at once, instead of starting again after each wrong guess.

use metagine_core::{IVec2, Vec2, lanes::ones, math::snap_both, vec2};

use super::{
    Narrow, Paths, in_steps,
    pixels::{Approach, Met, Placed},
};
use crate::{Body, Contact, Hit, Shape, Sweep, sat::faces};

const BATCH: usize = u32::BITS as usize;

/// Two upright masks.
struct Pair<'a> {
    approach: Approach<'a>,
    paths: Paths,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    fn at([a, b]: [usize; 2], body: &impl Fn(usize) -> Option<Body<'a>>) -> Option<Self> {
        Self::new(upright((*body)(a)?)?, upright((*body)(b)?)?)
    }

    #[inline(always)]
    fn new((a, a_path): (Placed<'a>, [Vec2; 2]), (b, b_path): (Placed<'a>, [Vec2; 2])) -> Option<Self> {
        let paths = Paths::new(a_path, b_path);
        let [a_corner, b_corner] = snap_both([a.corner, b.corner]);
        let a = Placed { corner: a_corner, ..a };
        let b = Placed { corner: b_corner + paths.apart, ..b };
        paths.is_swept().then_some(Self { approach: Approach::new(a, b, paths.motion), paths })
    }

    #[inline(always)]
    fn contact(&self, met: Met) -> Contact {
        let (faces, time) = (self.approach.faces(), met.time);
        in_steps(self.paths.pixel_contact(met, |shift| {
            faces::push(faces.iter().map(|&it| if time == 0.0 { it } else { it.moved(shift) }))
        }))
    }
}

/// The mask of a body that at most faces the other way, as it lies at (0, 0) before rounding, and the body's path.
#[inline(always)]
fn upright(body: Body<'_>) -> Option<(Placed<'_>, [Vec2; 2])> {
    match body.shape {
        _ if !body.is_straight() => None,
        Shape::Mask(mask) if body.pose.is_plain() => Some((Placed { mask, corner: -mask.origin }, body.path())),
        Shape::Mask(mask) if body.pose.rotation == 0.0 && body.pose.scale == vec2(-1.0, 1.0) => {
            let corner = mask.origin * vec2(1.0, -1.0) - vec2(mask.size().x as f32, 0.0);
            Some((Placed { mask: mask.mirrored(), corner }, body.path()))
        }
        _ => None,
    }
}

impl Narrow {
    /// Adds the hits among `pairs`, in their order. Each is the place of `b` above that of `a`.
    #[inline(always)]
    pub(crate) fn hits<'a>(&mut self, pairs: &[u64], body: &impl Fn(usize) -> Option<Body<'a>>, hits: &mut Vec<Hit>) {
        let places = |pair: u64| [pair as u32 as usize, (pair >> 32) as usize];
        let whole = self.stages.sat && self.stages.masks;
        let mut found = [Contact::default(); BATCH];
        let mut room = [const { None }; BATCH];
        for pairs in pairs.chunks(BATCH) {
            let upright = &mut room[..pairs.len()];
            let mut others = 0;
            for (at, (&pair, upright)) in pairs.iter().zip(&mut *upright).enumerate() {
                if whole && let Some(pair) = Pair::at(places(pair), body) {
                    *upright = Some(pair);
                } else {
                    *upright = None;
                    others |= 1 << at;
                }
            }
            let [mut met, mut corners] = self.upright_masks(upright, &mut found);
            for at in ones(others) {
                if let [Some(a), Some(b)] = places(pairs[at]).map(body)
                    && let Some(contact) = self.contact(&a, &b)
                {
                    found[at] = contact;
                    met |= 1 << at;
                    corners |= u32::from(contact.time > 0.0 && contact.normal.element_product() == 0.0) << at;
                }
            }
            self.corners.extend(ones(corners).map(|at| pairs[at]));
            for at in ones(met) {
                // Copied whole, the contact would be read back across two of the stores that wrote it, which stalls.
                let Contact { time, point, normal, depth, lasting } = found[at];
                let contact = Contact { time, point, normal, depth, lasting };
                hits.push(Hit { a: pairs[at] as u32, b: (pairs[at] >> 32) as u32, contact });
            }
        }
    }

    /// How two bodies meet, without a batch.
    pub(crate) fn single(&mut self, a: &Body, b: &Body) -> Option<Contact> {
        let masks = upright(*a).zip(upright(*b)).filter(|_| self.stages.sat && self.stages.masks);
        let Some(pair) = masks.and_then(|(a, b)| Pair::new(a, b)) else { return self.contact(a, b) };
        let met = pair.approach.at_start().or_else(|| {
            let sweep = faces::sweep(&pair.approach.faces(), pair.paths.motion)?;
            pair.approach.on_the_way([sweep.enter, sweep.exit])
        });
        self.past_sat += usize::from(met.is_some());
        met.map(|met| pair.contact(met))
    }

    /// Returns the bits of the pairs that meet, whose contacts it has written, and of those that meet at a corner.
    #[inline(never)]
    fn upright_masks(&mut self, pairs: &[Option<Pair>], found: &mut [Contact; BATCH]) -> [u32; 2] {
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
        let mut corners = 0;
        for (at, pair) in among(near) {
            if let Some(later) = pair.approach.on_the_way(sweeps[at]) {
                corners |= u32::from(pair.approach.is_corner(later.shift)) << at;
                found[at] = pair.contact(later);
                met |= 1 << at;
            }
        }
        [met, corners]
    }
}
