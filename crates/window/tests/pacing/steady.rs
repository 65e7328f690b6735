//! Ten minutes on a display that works as it should, with 2 ms of jitter.

use metagine_core::Rng;

use crate::{
    display::{Display, Driver},
    pictures::*,
};

/// Each rate, with the refreshes in a tick if it is one to lock to.
const RATES: [(f64, Option<f64>); 6] =
    [(59.94, Some(1.0)), (60.0, Some(1.0)), (75.0, None), (90.0, None), (119.88, Some(2.0)), (144.0, None)];
const DRIVERS: [Driver; 2] = [Driver::Blocking, Driver::Callback];

fn run(hertz: f64, driver: Driver, seed: u64, seconds: f64) -> Vec<Picture> {
    let mut display = Display::new(hertz, driver, seed);
    display.settle();
    display.run(seconds)
}

/// Checks that motion is smooth, and returns how many pixels it strays from its line.
fn assert_smooth(pictures: &[Picture], hertz: f64, lock: Option<f64>, case: &str) -> f64 {
    assert_eq!(missed_refreshes(pictures, hertz), 0, "{case}");
    if let Some(refreshes_per_tick) = lock {
        assert_eq!(stutters(pictures, refreshes_per_tick.recip()), 0, "{case}");
        let lags: &[_] = if refreshes_per_tick == 1.0 { &[None] } else { &[Some(0.0), Some(0.5)] };
        assert!(pictures.iter().all(|picture| lags.contains(&picture.step.lag)), "{case}");
    }
    let pixels = stray(pictures, lock.map_or(60.0, |refreshes_per_tick| hertz / refreshes_per_tick));
    assert!(pixels < 0.5, "{case}: {pixels} px");
    pixels
}

#[test]
fn for_ten_minutes_motion_keeps_to_its_line_and_keys_reach_the_picture_soon() {
    println!("| Hz | Vsync | Off its line, px | Tick to screen, worst ms | Key to picture, mean ms | Worst ms |");
    println!("|---|---|---|---|---|---|");
    for (hertz, lock) in RATES {
        for driver in DRIVERS {
            let mut pixels = 0.0_f64;
            let mut from_ticks = Vec::new();
            let mut from_keys = Vec::new();
            for seed in 0..3 {
                let pictures = run(hertz, driver, seed, 600.0);
                pixels =
                    pixels.max(assert_smooth(&pictures, hertz, lock, &format!("{hertz} Hz, {driver:?}, seed {seed}")));
                from_ticks.extend(tick_to_screen(&pictures));
                from_keys.extend(key_to_picture(&pictures, &mut Rng::new(seed)));
            }
            let [tick_worst, key_mean, key_worst] =
                [worst(&from_ticks), mean(&from_keys), worst(&from_keys)].map(|seconds| seconds * 1000.0);
            println!("| {hertz} | {driver:?} | {pixels:.2} | {tick_worst:.1} | {key_mean:.1} | {key_worst:.1} |");

            // A key waits for the next frame that has a tick, and that frame for its refresh.
            let refresh = 1000.0 / hertz;
            let longest_between_ticks = lock.unwrap_or((hertz / 60.0).ceil()) * refresh;
            assert!(tick_worst <= refresh, "{hertz} Hz, {driver:?}");
            assert!(key_mean < longest_between_ticks / 2.0 + refresh, "{hertz} Hz, {driver:?}");
            assert!(key_worst < longest_between_ticks + refresh + 0.5, "{hertz} Hz, {driver:?}");
        }
    }
}

#[test]
fn every_launch_is_smooth_after_two_seconds() {
    for (hertz, lock) in RATES {
        for driver in DRIVERS {
            for seed in 100..200 {
                let case = format!("{hertz} Hz, {driver:?}, seed {seed}");
                assert_smooth(&run(hertz, driver, seed, 3.0), hertz, lock, &case);
            }
        }
    }
}

#[test]
fn with_blocking_vsync_input_is_read_shortly_before_the_refresh() {
    for (jitter, most) in [(0.0001, 0.006), (0.002, 0.008)] {
        let mut display = Display::new(59.94, Driver::Blocking, 0);
        display.jitter = jitter;
        display.settle();
        let pictures = display.run(60.0);
        let delay = mean(&tick_to_screen(&pictures));
        assert!(delay < most, "{delay} s with {jitter} s of jitter");
        assert_eq!(stutters(&pictures, 1.0), 0);
    }
}

#[test]
fn a_rate_at_the_edge_of_the_lock_does_not_flip_in_and_out_of_it() {
    for hertz in [59.52, 59.64, 60.36, 60.48] {
        let pictures = run(hertz, Driver::Callback, 0, 120.0);
        let flips = pictures.windows(2).filter(|pair| pair[0].step.lag.is_some() != pair[1].step.lag.is_some());
        assert!(flips.count() <= 1, "{hertz} Hz");
    }
}
