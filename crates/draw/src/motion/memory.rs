//! What a list keeps of the tick before.

use std::{
    any::{Any, TypeId},
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use super::Moment;

/// What was last drawn more ticks ago than this says nothing of how it moves now.
const LONGEST_GAP: u64 = 8;
/// After this many ticks, the memory of what is no longer drawn is freed.
const KEPT_TICKS: u64 = 600;

/// What [`Frame::remember`](crate::Frame::remember) lends.
pub struct Recall<'m, M> {
    /// What `now` was left as in an earlier tick, or else the default.
    pub before: &'m M,
    /// To be filled for this tick. At first it holds something older, whose room can be used again.
    pub now: &'m mut M,
    /// How many ticks ago `before` was.
    pub ticks: f32,
    /// How far the picture is behind this tick.
    pub lag: f32,
    /// Whether `now` has yet to be filled in this tick.
    pub is_new_tick: bool,
    /// Whether it is lent for the first time in this picture.
    pub is_new_picture: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    moment: Moment,
    /// How many pictures have begun.
    pictures: u64,
    entries: BTreeMap<(u64, TypeId), Entry>,
}

#[derive(Debug)]
struct Entry {
    last_tick: u64,
    /// A [`Record`], unless that is lent.
    record: Option<Box<dyn Any + Send>>,
}

#[derive(Default)]
pub(crate) struct Record<M> {
    before: M,
    now: M,
    /// The tick of `now`, and how long before it `before` was.
    tick: Option<u64>,
    gap: u64,
    picture: u64,
}

/// A key for what `identity` names.
pub(crate) fn key(identity: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    identity.hash(&mut hasher);
    hasher.finish()
}

impl Memory {
    pub(crate) fn begin_picture(&mut self, moment: Moment) {
        self.moment = moment;
        self.pictures += 1;
        self.entries.retain(|_, entry| entry.last_tick.abs_diff(moment.tick) <= KEPT_TICKS);
    }

    pub(crate) fn visit<M: Default + Send + 'static, R>(&mut self, key: u64, visit: impl FnOnce(Recall<M>) -> R) -> R {
        let mut record = self.take::<M>(key);
        let result = visit(record.recall(self));
        self.put_back(key, record);
        result
    }

    pub(crate) fn take<M: Default + Send + 'static>(&mut self, key: u64) -> Box<Record<M>> {
        let kept = self.entries.get_mut(&(key, TypeId::of::<M>())).and_then(|entry| entry.record.take());
        kept.and_then(|record| record.downcast().ok()).unwrap_or_default()
    }

    pub(crate) fn put_back<M: Send + 'static>(&mut self, key: u64, record: Box<Record<M>>) {
        self.entries.insert((key, TypeId::of::<M>()), Entry { last_tick: self.moment.tick, record: Some(record) });
    }
}

impl<M: Default> Record<M> {
    /// Brings it to the present picture of `memory`.
    pub(crate) fn recall(&mut self, memory: &Memory) -> Recall<'_, M> {
        let Moment { tick, lag } = memory.moment;
        let last_tick = self.tick.replace(tick);
        let is_new_tick = last_tick != Some(tick);
        if is_new_tick {
            std::mem::swap(&mut self.before, &mut self.now);
            let gap = last_tick.and_then(|last| tick.checked_sub(last)).filter(|&gap| gap <= LONGEST_GAP);
            if gap.is_none() {
                self.before = M::default();
            }
            self.gap = gap.unwrap_or(1);
        }
        let is_new_picture = self.picture != memory.pictures;
        self.picture = memory.pictures;
        Recall {
            before: &self.before,
            now: &mut self.now,
            ticks: self.gap as f32,
            lag: lag.unwrap_or(0.0),
            is_new_tick,
            is_new_picture,
        }
    }
}
