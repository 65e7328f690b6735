//! The hits of a step, and which of them are new.

use metagine_collision::{Contact, Layers};
use metagine_core::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Id, World};

/// Two things that met during a step: two entities, an entity and a tile, or a member of a [`Crowd`](crate::Crowd) and
/// [something else](crate::Other).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit<A = Id, B = Id> {
    /// The one whose layers can hit the other. When both can, it is the earlier in the world's order. In a crowd's hits
    /// it is always a member.
    pub a: A,
    /// The one that it hit, which may be a [tile](Id::tile).
    pub b: B,
    /// When they met, from 0 at the start of the tick to 1 at its end.
    pub time: f32,
    /// Where they met. With a mask, it is the centre of a pixel that both cover.
    pub point: Vec2,
    /// The unit direction from `a` to `b`.
    pub normal: Vec2,
    /// How far `b` must move along the normal to be out on the side where they met.
    pub depth: f32,
    /// Whether the contact is new, rather than going on from the last step.
    pub began: bool,
    /// Whether they still overlap, or one rests against the other, where the step left them.
    pub lasting: bool,
}

impl Hit {
    /// The other one, if `id` is either of the two.
    pub fn other(&self, id: Id) -> Option<Id> {
        if id == self.a { Some(self.b) } else { (id == self.b).then_some(self.a) }
    }

    /// The hit for a contact between two, of which `first` is the earlier in the world's order.
    #[inline(always)]
    pub(crate) fn new([first, second]: [(Id, Layers); 2], contact: Contact) -> Self {
        let Contact { time, point, normal, depth, lasting } = contact;
        let is_reversed = first.1.hits & second.1.is == 0;
        let (a, b, normal) = if is_reversed { (second.0, first.0, -normal) } else { (first.0, second.0, normal) };
        Self { a, b, time, point, normal, depth, began: true, lasting }
    }

    #[inline(always)]
    fn is_between(&self, other: &Self) -> bool {
        ((self.a, self.b) == (other.a, other.b)) | ((self.a, self.b) == (other.b, other.a))
    }

    /// Sorts as the pipeline's pairs do.
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        u64::from(self.a.slot.max(self.b.slot)) << 32 | u64::from(self.a.slot.min(self.b.slot))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Contacts {
    /// In the order of their keys.
    hits: Vec<Hit>,
    /// The places in `hits`, earliest first, and how many of them have been taken.
    order: Vec<u32>,
    taken: usize,
    ended: Vec<[Id; 2]>,
    /// Set while nothing has been despawned since the step, so that hits need not look up their entities.
    #[serde(skip)]
    pub(crate) all_alive: bool,
    /// Empty between steps.
    #[serde(skip)]
    before: Vec<Hit>,
    #[serde(skip)]
    renumbered: Vec<u32>,
}

impl Contacts {
    /// Merges a step's hits with the last step's. Both are in the order of their keys.
    #[inline(never)]
    pub(crate) fn update(&mut self, found: impl ExactSizeIterator<Item = Hit>, earliest_first: &[u32]) {
        const DROPPED: u32 = u32::MAX;
        std::mem::swap(&mut self.hits, &mut self.before);
        self.ended.clear();
        self.renumbered.resize(found.len(), DROPPED);
        let mut before = &self.before[..];
        for (hit, renumbered) in found.zip(&mut self.renumbered) {
            let mut began = true;
            while let [old, later @ ..] = before
                && old.key() <= hit.key()
            {
                began = !(old.lasting & old.is_between(&hit) & (hit.time == 0.0));
                before = later;
                if began | !hit.lasting {
                    self.ended.push([old.a, old.b]);
                }
            }
            // Two that overlapped and now only move apart have not hit again.
            if began | hit.lasting {
                *renumbered = self.hits.len() as u32;
                self.hits.push(Hit { began, ..hit });
            }
        }
        self.ended.extend(before.iter().map(|old| [old.a, old.b]));
        self.before.clear();
        self.order.clear();
        let places = earliest_first.iter().map(|&at| self.renumbered[at as usize]);
        self.order.extend(places.filter(|&at| at != DROPPED));
        self.renumbered.clear();
        self.taken = 0;
        self.all_alive = true;
    }

    /// Whether the two of `hit` were still together after the last step.
    pub(crate) fn was_lasting(&self, hit: &Hit) -> bool {
        let old = self.hits.binary_search_by_key(&hit.key(), Hit::key).map(|at| &self.hits[at]);
        old.is_ok_and(|old| old.lasting && old.is_between(hit))
    }

    /// For a step in which no time passes: it has no hits, and the contacts go on afterwards.
    pub(crate) fn pause(&mut self) {
        self.order.clear();
        self.ended.clear();
        self.taken = 0;
    }
}

impl<T> World<T> {
    /// Takes the next hit of the last step, earliest first. Both of its entities are alive: once a shot has been
    /// despawned, its later hits are skipped, so it kills only the first thing in its way.
    pub fn next_hit(&mut self) -> Option<Hit> {
        while let Some(&at) = self.contacts.order.get(self.contacts.taken) {
            self.contacts.taken += 1;
            if let Some(hit) = self.living_hit(at) {
                return Some(*hit);
            }
        }
        None
    }

    /// The last step's hits between entities that are still alive, earliest first, taken or not.
    pub fn hits(&self) -> impl Iterator<Item = &Hit> {
        self.contacts.order.iter().filter_map(|&at| self.living_hit(at))
    }

    /// The `a` and `b` of each contact that ended in the last step. Either may have been despawned. Every hit that
    /// [began](Hit::began) is here once, in a later step.
    pub fn ended(&self) -> &[[Id; 2]] {
        &self.contacts.ended
    }

    #[inline]
    fn living_hit(&self, at: u32) -> Option<&Hit> {
        self.contacts
            .hits
            .get(at as usize)
            .filter(|hit| self.contacts.all_alive || self.contains(hit.a) && (hit.b.is_tile() || self.contains(hit.b)))
    }
}
