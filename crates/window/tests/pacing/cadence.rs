//! The steps of an ideal display.

use metagine_window::{Cadence, Step};

fn steps(hertz: f64, count: usize) -> Vec<Step> {
    let mut cadence = Cadence::new(hertz);
    (0..count).map(|_| cadence.step()).collect()
}

#[test]
fn near_sixty_hertz_or_a_divisor_every_picture_falls_on_a_tick() {
    for (hertz, ticks) in [(59.7, 1), (59.94, 1), (60.0, 1), (60.3, 1), (29.97, 2), (30.0, 2), (20.0, 3), (1.0, 60)] {
        assert_eq!(steps(hertz, 2000), [Step { ticks, lag: None }; 2000], "{hertz} Hz");
    }
}

#[test]
fn near_twice_sixty_hertz_every_other_picture_falls_halfway() {
    let pair = [Step { ticks: 1, lag: Some(0.5) }, Step { ticks: 0, lag: Some(0.0) }];
    for hertz in [119.88, 120.0] {
        assert_eq!(steps(hertz, 2000), pair.repeat(1000), "{hertz} Hz");
    }
}

#[test]
fn at_other_rates_every_second_has_sixty_ticks_and_ends_on_one() {
    for hertz in [7, 24, 50, 59, 61, 75, 90, 144, 165, 180, 240, 1000] {
        for second in steps(hertz as f64, 600 * hertz).chunks(hertz) {
            assert_eq!(second.iter().map(|step| step.ticks).sum::<u32>(), 60, "{hertz} Hz");
            assert_eq!(second[hertz - 1].lag, Some(0.0), "{hertz} Hz");
            assert!(second.iter().all(|step| step.lag.is_some_and(|lag| (0.0..1.0).contains(&lag))), "{hertz} Hz");
        }
    }
}
