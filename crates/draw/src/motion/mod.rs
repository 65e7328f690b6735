//! Pictures between two ticks.
//!
//! A game's state holds only its latest tick. So a list remembers where things were when the tick before was drawn, and
//! shows each a part of the way back. None of that is in the state, and none is kept while every picture is of a tick.

mod aim;
mod memory;
mod polylines;
mod sequence;
mod track;

use std::{hash::Hash, panic::Location};

use metagine_core::Vec2;

pub use self::{memory::Recall, sequence::Smooth, track::Track};
pub(crate) use self::{
    memory::{Memory, key},
    polylines::Polylines,
    sequence::Sequence,
};
use crate::Frame;

/// The time that a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// How many ticks have passed, counting those in which the game stood still.
    pub tick: u64,
    /// How far before the latest of them it is, from 0 up to 1. It is `None` while every picture is of a tick.
    pub lag: Option<f32>,
}

impl Frame<'_> {
    /// Where a position or a number from the game's state stands at the time of this picture, which may be between two
    /// ticks: `frame.sprite("ship", frame.smooth(self.pos))`. A jump is not smoothed.
    ///
    /// It goes by what this line of the program was given in the tick before. In a loop, keep the order of those that
    /// live on, and add new ones at the end.
    #[track_caller]
    #[inline]
    pub fn smooth<T: Smooth>(&self, value: T) -> T {
        self.smooth_by_id((), value)
    }

    /// Like [`smooth`](Self::smooth), in a loop whose things come and go in any order, and have ids or numbers.
    #[track_caller]
    #[inline]
    pub fn smooth_by_id<T: Smooth>(&self, id: impl Hash, value: T) -> T {
        if !self.is_between_ticks() {
            return value;
        }
        let caller = std::ptr::from_ref(Location::caller());
        T::from_point(self.smoothed(key((caller, id)), value.to_point(), T::STRIDE, Vec2::ZERO))
    }

    /// How far this picture is behind the latest tick, from 0 up to 1. What moved by `velocity` in that tick is then at
    /// `pos - velocity * frame.lag()`.
    #[inline]
    pub fn lag(&self) -> f32 {
        self.list.moment_shown.lag.unwrap_or(0.0)
    }

    /// Whether pictures are being drawn between ticks, so that moving things have to be [remembered](Self::remember).
    #[inline]
    pub fn is_between_ticks(&self) -> bool {
        self.list.moment_shown.lag.is_some()
    }

    /// Lends `draw` a memory of the type `M` for `owner`, to draw many things between ticks as a world does.
    pub fn remember<M: Default + Send + 'static, O>(&mut self, owner: &O, draw: impl FnOnce(&mut Self, Recall<M>)) {
        let key = key(std::ptr::from_ref(owner));
        let mut record = self.list.kept.memory.get_mut().take::<M>(key);
        let recall = record.recall(self.list.kept.memory.get_mut());
        draw(self, recall);
        self.list.kept.memory.get_mut().put_back(key, record);
    }

    /// The next of the points that `key` names, at the time of this picture. Along an axis that has a `period`, places
    /// that are that far apart look the same.
    pub(crate) fn smoothed(&self, key: u64, point: Vec2, stride: f32, period: Vec2) -> Vec2 {
        if !self.is_between_ticks() {
            return point;
        }
        let mut memory = self.list.kept.memory.borrow_mut();
        memory.visit(key, |recall| Sequence::follow(recall, point, stride, period))
    }
}
