#![expect(clippy::disallowed_types, reason = "this is the host's clock, which no game sees")]

use std::time::Duration;

use metagine_host::Clock;
use web_time::Instant;

pub(crate) struct SystemClock(Instant);

impl SystemClock {
    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }
}

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}
