use std::time::Duration;

use metagine_core::TICK_RATE;

/// How many ticks a slow frame may catch up. The rest are dropped, so a stall is not followed by a fast-forward.
const MOST_AT_ONCE: u64 = 6;

/// Turns the time since the start into fixed ticks, whatever the display's rate and whether or not vsync works.
#[derive(Debug, Default)]
pub struct Pacer {
    /// The ticks run or dropped.
    passed: u64,
}

impl Pacer {
    /// How many ticks to run at the time `now`.
    pub fn due(&mut self, now: Duration) -> u32 {
        let due = (now * TICK_RATE).as_secs().saturating_sub(self.passed);
        self.passed += due;
        due.min(MOST_AT_ONCE) as u32
    }

    /// When the next tick is due.
    pub fn next(&self) -> Duration {
        Duration::from_secs(self.passed + 1) / TICK_RATE + Duration::from_nanos(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_has_sixty_ticks_at_any_frame_rate() {
        for rate in [24, 30, 59, 60, 75, 144, 240, 1000] {
            let mut pacer = Pacer::default();
            let ticks: u32 = (0..=10 * rate).map(|frame| pacer.due(Duration::from_secs(frame.into()) / rate)).sum();
            assert_eq!(ticks, 600, "{rate} Hz");
        }
    }

    #[test]
    fn waking_when_told_gives_one_tick_a_frame() {
        let mut pacer = Pacer::default();
        assert!((0..1000).all(|_| pacer.due(pacer.next()) == 1));
    }

    #[test]
    fn a_stall_is_dropped_rather_than_caught_up() {
        let mut pacer = Pacer::default();
        assert_eq!(pacer.due(Duration::from_secs(5)), 6);
        assert_eq!(pacer.due(Duration::from_millis(5017)), 1);
    }
}
