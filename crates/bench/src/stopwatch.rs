#![expect(clippy::disallowed_types, reason = "benchmarks read the clock")]

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

/// Times one contestant in batches. Contestants take turns batch by batch, so that noise hits them alike.
#[derive(Default)]
pub(crate) struct Stopwatch {
    elapsed: Duration,
    batches: Vec<f64>,
}

impl Stopwatch {
    /// Adds the time of `work` to the present batch.
    pub(crate) fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = black_box(work());
        self.elapsed += start.elapsed();
        result
    }

    /// Ends a batch that did the measured thing `count` times.
    pub(crate) fn end_batch(&mut self, count: usize) {
        self.batches.push(std::mem::take(&mut self.elapsed).as_secs_f64() / count as f64);
    }

    /// The seconds for one of each batch.
    pub(crate) fn total(&self) -> f64 {
        self.batches.iter().sum()
    }

    /// The seconds for one, in the median batch after dropping the first third.
    pub(crate) fn median(&self) -> f64 {
        let mut batches = self.batches[self.batches.len() / 3..].to_vec();
        batches.sort_by(f64::total_cmp);
        batches[batches.len() / 2]
    }
}
