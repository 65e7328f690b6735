//! Displays, drivers and machines that do not work as they should.

use std::time::Duration;

use metagine_window::{Pacer, Vsync};

use crate::{
    display::{Display, Driver},
    pictures::*,
};

#[track_caller]
fn assert_sixty_ticks_a_second(pictures: &[Picture]) {
    let rate = ticks_per_second(pictures);
    assert!((rate - 60.0).abs() < 0.1, "{rate} ticks a second");
}

#[test]
fn without_vsync_a_timer_gives_one_tick_a_frame_and_the_game_never_runs_ahead() {
    for claimed in [None, Some(0.0), Some(59.94), Some(60.0), Some(1e6), Some(f64::NAN)] {
        let mut display = Display::new(60.0, Driver::NoVsync, 0);
        display.pacer = Pacer::new(Vsync::Blocking, claimed);
        let start = display.run(1.0);
        assert!(start.len() < 100, "{} frames at {claimed:?} Hz", start.len());
        let pictures = display.run(600.0);
        assert!(start.iter().chain(&pictures).all(|it| it.game_time() < it.began * 60.0 + 1.0), "{claimed:?} Hz");
        assert!(pictures.iter().all(|picture| picture.step.ticks == 1 && picture.step.lag.is_none()), "{claimed:?} Hz");
        assert!(pictures.len().abs_diff(36_000) <= 1, "{claimed:?} Hz");
    }
}

#[test]
fn without_vsync_a_fast_monitor_gets_pictures_at_its_own_rate() {
    let mut display = Display::new(144.0, Driver::NoVsync, 0);
    display.settle();
    let pictures = display.run(60.0);
    assert!(pictures.len().abs_diff(60 * 144) < 10, "{}", pictures.len());
    assert_sixty_ticks_a_second(&pictures);
}

#[test]
fn a_slow_machine_still_runs_sixty_ticks_a_second() {
    let works = [0.001..0.03, 0.013..0.015, 0.015..0.019, 0.021..0.022, 0.01..0.05, 0.028..0.029, 0.04..0.08];
    for driver in [Driver::NoVsync, Driver::Blocking, Driver::Callback] {
        for work in &works {
            let mut display = Display::new(60.0, driver, 0);
            display.work = work.clone();
            let rate = ticks_per_second(&display.run(120.0));
            assert!((rate - 60.0).abs() < 0.1, "{rate} ticks a second with {driver:?} and work of {work:?}");
        }
    }
}

#[test]
fn without_vsync_frames_that_happened_to_take_a_refresh_are_not_mistaken_for_it_for_long() {
    let mut display = Display::new(60.0, Driver::NoVsync, 0);
    display.work = 0.0166..0.0167;
    display.settle();
    display.work = 0.002..0.003;
    assert_sixty_ticks_a_second(&display.run(60.0));
    assert_eq!(stutters(&display.run(10.0), 1.0), 0);
}

#[test]
fn without_vsync_slow_frames_of_steady_length_are_not_slowed_further() {
    let mut display = Display::new(60.0, Driver::NoVsync, 0);
    display.work = 0.0149..0.0151;
    display.copy = 0.005;
    let frames = display.run(60.0).len();
    assert!(frames.abs_diff(60 * 50) <= 1, "{frames}");
}

#[test]
fn vsync_that_begins_to_work_late_is_found() {
    for seed in 0..20 {
        let mut display = Display::new(59.94, Driver::NoVsync, seed);
        display.settle();
        display.driver = Driver::Blocking;
        // The timer can happen to run just ahead of the refreshes, and then has to drift away before anything shows.
        display.run(20.0);
        let pictures = display.run(60.0);
        assert_eq!((stutters(&pictures, 1.0), missed_refreshes(&pictures, 59.94)), (0, 0), "seed {seed}");
    }
}

#[test]
fn a_stall_is_dropped_rather_than_caught_up() {
    for driver in [Driver::NoVsync, Driver::Blocking, Driver::Callback] {
        let mut display = Display::new(60.0, driver, 0);
        display.settle();
        display.frame(5.0);
        assert_eq!(display.frame(0.0).step.ticks, 6, "{driver:?}");
        assert_eq!(stutters(&display.run(10.0), 1.0), 0, "{driver:?}");
    }
}

#[test]
fn after_a_missed_refresh_the_next_picture_is_back_on_the_line() {
    for (hertz, tick_rate) in [(59.94, 59.94), (144.0, 60.0)] {
        for driver in [Driver::Blocking, Driver::Callback] {
            let mut display = Display::new(hertz, driver, 0);
            let mut on_time = Vec::new();
            // The misses begin with the launch, so the refreshes have to be found in spite of them.
            while display.now < 60.0 {
                display.frame(1.2 / hertz);
                on_time.extend((0..20).map(|_| display.frame(0.0)));
            }
            on_time.retain(|picture| picture.began > 3.0);
            let pixels = stray(&on_time, tick_rate);
            // The jitter alone is nearly half a pixel, so this shows that the refreshes were found.
            assert!(pixels < 0.35, "{pixels} px at {hertz} Hz with {driver:?}");
        }
    }
}

#[test]
fn a_callback_that_comes_very_late_doubles_no_tick() {
    let mut display = Display::new(60.0, Driver::Callback, 0);
    display.settle();
    let mut pictures = Vec::new();
    for _ in 0..100 {
        display.now += 0.009;
        pictures.extend(display.run(0.5));
    }
    assert_eq!(stutters(&pictures, 1.0), 0);
}

#[test]
fn a_compositor_that_needs_pictures_early_costs_only_a_few_misses() {
    let mut display = Display::new(60.0, Driver::Blocking, 0);
    display.deadline = 0.008;
    let missed = missed_refreshes(&display.run(600.0), 60.0);
    assert!((1..=5).contains(&missed), "{missed}");
}

#[test]
fn a_window_that_moves_to_another_monitor_takes_up_its_rate() {
    for driver in [Driver::Blocking, Driver::Callback] {
        for seed in 0..20 {
            let mut display = Display::new(60.0, driver, seed);
            display.settle();
            for hertz in [144.0, 60.0, 120.0, 75.0, 60.0] {
                display.hertz = hertz;
                // A browser does not tell of the move.
                if driver == Driver::Blocking {
                    display.pacer.change_display(Some(hertz));
                }
                display.settle();
                let pictures = display.run(10.0);
                let case = format!("{hertz} Hz, {driver:?}, seed {seed}");
                assert!(stray(&pictures, 60.0) < 0.5, "{case}");
                assert!(pictures.iter().all(|picture| picture.step.lag.is_none() == (hertz == 60.0)), "{case}");
            }
        }
    }
}

#[test]
fn a_driver_that_insists_on_a_queue_is_smooth_and_gets_no_further_behind() {
    for depth in [1, 2, 3] {
        for (hertz, tick_rate) in [(59.94, 59.94), (144.0, 60.0)] {
            let mut display = Display::new(hertz, Driver::Queue(depth), 0);
            // The second round follows a stall, which empties the queue.
            for _ in 0..2 {
                display.settle();
                let pictures = display.run(120.0);
                let case = format!("{hertz} Hz, {depth} deep");
                assert!(stray(&pictures, tick_rate) < 0.5, "{case}");
                assert!(worst(&tick_to_screen(&pictures)) * hertz <= (depth + 1) as f64, "{case}");
                display.frame(0.1);
            }
        }
    }
}

#[test]
fn without_pictures_ticks_go_on_one_at_a_time_and_none_is_run_twice() {
    let mut display = Display::new(60.0, Driver::Callback, 0);
    display.settle();
    for _ in 0..600 {
        let wake = display.pacer.next_tick();
        assert_eq!(display.pacer.ticks_without_picture(wake), 1);
        assert_eq!(display.pacer.ticks_without_picture(wake), 0);
        display.now = wake.as_secs_f64();
    }
    assert!((display.now - 12.0).abs() < 0.02, "{}", display.now);
    assert!(display.frame(0.0).step.ticks <= 1);
}

#[test]
fn time_spent_idle_is_not_caught_up() {
    let mut display = Display::new(60.0, Driver::Blocking, 0);
    display.settle();
    display.now += 100.0;
    display.pacer.skip_to(Duration::from_secs_f64(display.now));
    assert!(display.run(2.0).iter().all(|picture| picture.step.ticks <= 2));
    assert_eq!(stutters(&display.run(10.0), 1.0), 0);
}
