//! A made-up display and machine, which drive a pacer as the window's loop does. Times are in seconds.

use std::{collections::VecDeque, ops::Range, time::Duration};

use metagine_core::Rng;
use metagine_window::{Pacer, Vsync};

use crate::pictures::Picture;

/// What a swap really does, whatever the pacer expects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Driver {
    /// It returns at the refresh that shows the picture.
    Blocking,
    /// It returns at once, and the next frame begins at the refresh that shows the picture.
    Callback,
    /// It returns as soon as no more than this many pictures are waiting to be shown.
    Queue(usize),
    /// It shows the picture at once.
    NoVsync,
}

pub(crate) struct Display {
    pub(crate) hertz: f64,
    pub(crate) driver: Driver,
    /// How long ticking and drawing take.
    pub(crate) work: Range<f32>,
    /// Each wake-up, callback and return from a swap is late by between nothing and twice this.
    pub(crate) jitter: f32,
    /// How long before a refresh the compositor must have the picture.
    pub(crate) deadline: f64,
    /// How long a swap takes without vsync, as when a software renderer copies the picture.
    pub(crate) copy: f64,
    pub(crate) pacer: Pacer,
    pub(crate) now: f64,
    /// The time of some refresh.
    phase: f64,
    rng: Rng,
    ticks: u32,
    /// When the latest pictures are shown, the last one first.
    queue: VecDeque<f64>,
}

impl Display {
    /// A display with 2 ms of jitter. As in a browser, one with callbacks does not say what its rate is.
    pub(crate) fn new(hertz: f64, driver: Driver, seed: u64) -> Self {
        let pacer = match driver {
            Driver::Callback => Pacer::new(Vsync::Callback, None),
            _ => Pacer::new(Vsync::Blocking, Some(hertz)),
        };
        let mut rng = Rng::new(seed);
        let phase = f64::from(rng.float(0.0..1.0)) / hertz;
        let queue = VecDeque::from([f64::MIN; 4]);
        Self {
            hertz,
            driver,
            work: 0.0015..0.0025,
            jitter: 0.002,
            deadline: 0.0,
            copy: 0.0,
            pacer,
            now: 0.0,
            phase,
            rng,
            ticks: 0,
            queue,
        }
    }

    pub(crate) fn run(&mut self, seconds: f64) -> Vec<Picture> {
        let end = self.now + seconds;
        let mut pictures = Vec::new();
        while self.now < end {
            pictures.push(self.frame(0.0));
        }
        pictures
    }

    /// Runs for the time that the pacer is given to settle.
    pub(crate) fn settle(&mut self) {
        self.run(2.0);
    }

    /// One frame, which takes `extra_work` longer than usual.
    pub(crate) fn frame(&mut self, extra_work: f64) -> Picture {
        let wake = self.pacer.next_frame().as_secs_f64();
        if wake > self.now {
            self.wait_until(wake);
        }
        let began = self.now;
        let step = self.pacer.begin_frame(Duration::from_secs_f64(began));
        self.ticks += step.ticks;
        self.now += f64::from(self.rng.float(self.work.clone())) + extra_work;

        let drawn = Duration::from_secs_f64(self.now);
        let shown = self.swap();
        self.pacer.end_frame(drawn, Duration::from_secs_f64(self.now));
        if self.driver == Driver::Callback {
            self.wait_until(shown);
        }
        Picture { began, shown, step, latest_tick: self.ticks }
    }

    /// Returns when the picture is shown.
    fn swap(&mut self) -> f64 {
        if self.driver == Driver::NoVsync {
            self.now += self.copy;
            return self.now;
        }
        let after_last_picture = self.queue[0] + 0.5 / self.hertz;
        let ready = after_last_picture.max(self.now + self.deadline);
        let shown = self.phase + ((ready - self.phase) * self.hertz).ceil() / self.hertz;
        self.queue.pop_back();
        self.queue.push_front(shown);
        match self.driver {
            Driver::Blocking => self.wait_until(shown),
            Driver::Queue(depth) if self.queue[depth] > self.now => self.wait_until(self.queue[depth]),
            _ => {}
        }
        shown
    }

    fn wait_until(&mut self, time: f64) {
        self.now = time + f64::from(self.rng.float(0.0..2.0) * self.jitter);
    }
}
