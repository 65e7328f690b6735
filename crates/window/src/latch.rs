use metagine_core::{Actions, Buttons, Key};

/// Collects key events between ticks, so that no press is lost or doubled at any frame rate.
#[derive(Debug, Default)]
pub struct Latch {
    /// Each key that is down, with its actions.
    down: Vec<(Key, u64)>,
    pressed: u64,
}

impl Latch {
    /// Notes that `key` went down or up. The repeats of a held key change nothing.
    pub fn key(&mut self, actions: &Actions, key: Key, down: bool) {
        let held = self.held();
        self.down.retain(|(other, _)| *other != key);
        if down {
            let bound = actions.bound_to(key);
            self.pressed |= bound & !held;
            self.down.push((key, bound));
        }
    }

    /// Lets go of every key, for when their releases will go to another window.
    pub fn release_all(&mut self) {
        self.down.clear();
    }

    /// The input for the next tick.
    pub fn tick(&mut self) -> Buttons {
        let pressed = std::mem::take(&mut self.pressed);
        Buttons { held: self.held() | pressed, pressed }
    }

    fn held(&self) -> u64 {
        self.down.iter().fold(0, |held, (_, bound)| held | bound)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use metagine_core::Action;

    use super::*;
    use crate::Pacer;

    #[test]
    fn one_tap_is_one_press_at_any_frame_rate() {
        let actions = Actions::new(Action::ARCADE);
        for (rate, length) in [30, 60, 144, 240].into_iter().flat_map(|rate| [0, 1, 9].map(|length| (rate, length))) {
            for start in 0..8 {
                let (mut latch, mut pacer, mut presses) = (Latch::default(), Pacer::default(), 0);
                for frame in 0..40 {
                    if (start..=start + length).contains(&frame) {
                        latch.key(&actions, Key::Space, true);
                    }
                    if frame == start + length {
                        latch.key(&actions, Key::Space, false);
                    }
                    for _ in 0..pacer.due(Duration::from_secs(frame) / rate) {
                        presses += latch.tick().pressed.count_ones();
                    }
                }
                assert_eq!(presses, 1, "{rate} Hz, from frame {start} for {length}");
            }
        }
    }

    #[test]
    fn an_action_is_held_until_its_last_key_is_released() {
        let (actions, mut latch) = (Actions::new(Action::ARCADE), Latch::default());
        latch.key(&actions, Key::KeyA, true);
        latch.tick();
        latch.key(&actions, Key::ArrowLeft, true);
        latch.key(&actions, Key::KeyA, false);
        assert_eq!(latch.tick(), Buttons { held: actions.bit("left"), pressed: 0 });
        latch.key(&actions, Key::ArrowLeft, false);
        assert_eq!(latch.tick(), Buttons::default());
    }

    #[test]
    fn losing_focus_releases_everything() {
        let (actions, mut latch) = (Actions::new(Action::ARCADE), Latch::default());
        latch.key(&actions, Key::KeyA, true);
        latch.tick();
        latch.release_all();
        assert_eq!(latch.tick(), Buttons::default());
    }
}
