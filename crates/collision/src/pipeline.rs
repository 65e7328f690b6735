use metagine_core::Rect;
use serde::{Deserialize, Serialize};

use crate::{Body, Contact, Layers, Partition, Simple, narrow::Narrow, seams::Seams};

/// Which stages run. Switching one off shows what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stages {
    /// Without the partition, every box is compared with every other. The hits are the same.
    pub partition: bool,
    /// Without separating axes, each convex shape and hull is its upright box.
    pub sat: bool,
    /// Without masks, each is its hull.
    pub masks: bool,
}

/// All of them.
impl Default for Stages {
    fn default() -> Self {
        Self { partition: true, sat: true, masks: true }
    }
}

/// How many pairs were left after each stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Those whose layers meet and whose swept boxes overlap.
    pub partition: usize,
    /// Those whose convex shapes or hulls meet.
    pub sat: usize,
    /// Those whose pixels meet as well, if they have any: the hits.
    pub masks: usize,
}

/// Two bodies that met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The lower of their places among the bodies.
    pub a: u32,
    /// The higher.
    pub b: u32,
    /// How they met.
    pub contact: Contact,
}

/// All three stages. It keeps nothing from one search to the next but memory.
#[derive(Debug, Default)]
pub struct Pipeline {
    /// The first stage.
    pub partition: Partition,
    /// Which stages run.
    pub stages: Stages,
    narrow: Narrow,
    bounds: Vec<Rect>,
    layers: Vec<Layers>,
    /// Pairs of places, and then pairs of time and hit, as numbers to sort.
    keys: Vec<u64>,
    hits: Vec<Hit>,
    order: Vec<u32>,
    seams: Seams,
    counts: Counts,
}

impl Pipeline {
    /// Each pair of `bodies` that meet, earliest first. Ties are in the order of `b`, and then of `a`.
    ///
    /// # Panics
    /// When there are more than [`Partition::MAX_BOXES`].
    pub fn hits(&mut self, bodies: &[Body]) -> impl Iterator<Item = &Hit> + use<'_> {
        let (mut bounds, mut layers) = (std::mem::take(&mut self.bounds), std::mem::take(&mut self.layers));
        bounds.clear();
        bounds.extend(bodies.iter().map(Body::swept_bounds));
        layers.clear();
        layers.extend(bodies.iter().map(|body| body.layers));
        self.search(&bounds, &layers, |index| Some(bodies[index]));
        (self.bounds, self.layers) = (bounds, layers);
        self.order.iter().map(|&at| &self.hits[at as usize])
    }

    /// Like [`hits`](Self::hits), for a store that keeps no list of bodies. It gives a box around the path of each
    /// and their layers, and `body` makes only those that are in a pair. It gives `None` for one whose
    /// [`bounds`](Body::bounds) are empty, unless that is a blank mask.
    ///
    /// # Panics
    /// When there are too many boxes, or not one entry of `layers` for each.
    pub fn search<'a>(&mut self, bounds: &[Rect], layers: &[Layers], body: impl Fn(usize) -> Option<Body<'a>>) {
        self.search_with(bounds, layers, |index| Simple::of(&body(index)?), &body);
    }

    /// Like [`search`](Self::search), for a store that can make the [`Simple`] form of some bodies in less time than
    /// the whole. `simple` may give `None` for any.
    ///
    /// # Panics
    /// As for `search`.
    pub fn search_with<'a>(
        &mut self,
        bounds: &[Rect],
        layers: &[Layers],
        simple: impl Fn(usize) -> Option<Simple<'a>>,
        body: &dyn Fn(usize) -> Option<Body<'a>>,
    ) {
        self.keys.clear();
        if self.stages.partition {
            // The order must not depend on how the partition is set or tuned, or replays would.
            sort(self.partition.layered_pairs(bounds, layers), bounds.len(), &mut self.order, &mut self.keys);
        } else {
            let all = (0..bounds.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
            let meeting = all.filter(|&(a, b)| bounds[a].overlaps(bounds[b]) && layers[a].meets(layers[b]));
            self.keys.extend(meeting.map(|(a, b)| key([a as u32, b as u32])));
        }
        (self.narrow.stages, self.narrow.past_sat) = (self.stages, 0);
        self.narrow.corners.clear();
        self.narrow.corners.reserve(64);
        self.hits.clear();
        self.narrow.hits(&self.keys, &simple, body, &mut self.hits);
        self.counts = Counts { partition: self.keys.len(), sat: self.narrow.past_sat, masks: self.hits.len() };
        self.seams.mend(&mut self.hits, &self.narrow.corners, bounds.len(), body);
        self.sort_by_time();
    }

    /// The hits of the last search, in the order of `b` and then of `a`.
    pub fn by_pair(&self) -> &[Hit] {
        &self.hits
    }

    /// The places in [`by_pair`](Self::by_pair), earliest hit first.
    pub fn earliest_first(&self) -> &[u32] {
        &self.order
    }

    /// The counts of the last search.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// Most hits go on from the last tick and have time 0, so only the rest are sorted.
    fn sort_by_time(&mut self) {
        self.order.clear();
        self.order.resize(self.hits.len(), 0);
        let (mut early, mut late) = (0, 0);
        for (at, hit) in (0..).zip(&self.hits) {
            // The bits of floats that are not negative sort as the floats do.
            let time = hit.contact.time.to_bits();
            (self.order[early], self.keys[late]) = (at, u64::from(time) << 32 | u64::from(at));
            (early, late) = (early + usize::from(time == 0), late + usize::from(time != 0));
        }
        self.keys[..late].sort_unstable();
        self.order[early..].iter_mut().zip(&self.keys).for_each(|(at, key)| *at = *key as u32);
    }
}

#[inline]
pub(crate) fn key([a, b]: [u32; 2]) -> u64 {
    u64::from(b) << 32 | u64::from(a)
}

/// The keys of `pairs` among `count` bodies, in order. A counting sort into about two buckets a pair leaves each
/// next to its place, unless many share a `b`.
fn sort(pairs: &[[u32; 2]], count: usize, ends: &mut Vec<u32>, keys: &mut Vec<u64>) {
    const CROWDED: u32 = 24;
    let shift = (count / pairs.len().max(1)).max(1).ilog2();
    ends.clear();
    ends.resize((count >> shift) + 1, 0);
    pairs.iter().for_each(|[_, b]| ends[(b >> shift) as usize] += 1);
    let most = ends.iter().copied().max();
    ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    keys.resize(pairs.len(), 0);
    for &pair in pairs {
        let end = &mut ends[(pair[1] >> shift) as usize];
        keys[*end as usize] = key(pair);
        *end += 1;
    }
    if most > Some(CROWDED) {
        return keys.sort_unstable();
    }
    // An insertion sort whose first move is made without a branch.
    let mut greatest = keys.first().copied().unwrap_or(0);
    for end in 1..keys.len() {
        let (mut at, key) = (end - 1, keys[end].min(greatest));
        greatest = greatest.max(keys[end]);
        while at > 0 && keys[at - 1] > key {
            (keys[at], at) = (keys[at - 1], at - 1);
        }
        (keys[at], keys[end]) = (key, greatest);
    }
}
