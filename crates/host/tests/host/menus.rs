//! The cabinet: title, options, the demo, initials, scores and watching them.

use metagine_content::look::Scaling;
use metagine_core::{Control, Event, Key, Name, Pad, Rng, Side, vec2};
use metagine_host::Options;
use metagine_shell::Settings;
use metagine_sim::Game;

use crate::{
    game::{DROP_IN, SUSPEND},
    rig::*,
};

#[test]
fn the_title_starts_the_mode_and_difficulty_that_were_picked_and_its_key_is_not_the_games() {
    let mut rig: Rig = Rig::new(options());
    rig.pad("vv>^a.");
    let start = rig.run().start();
    assert_eq!((start.mode.as_deref(), start.difficulty.as_deref()), (Some("classic"), Some("hard")));
    assert_eq!(
        (rig.game().players[0].shots, rig.speakers.menu_sounds.last()),
        (0, Some(&Name::new("sounds/menu/start")))
    );
    assert_eq!(Rig::<0>::on(&rig.quit(), options()).host.view().settings.difficulty.as_deref(), Some("hard"));
}

#[test]
fn what_the_flags_ask_for_is_picked_but_not_stored() {
    let asked = Options { mode: Some("classic".into()), difficulty: Some("easy".into()), ..options() };
    let mut rig: Rig = Rig::new(asked);
    rig.host.note_fullscreen(true, false);
    rig.pad("aax.s");
    assert_eq!((rig.scores("classic"), rig.run().start().difficulty.as_deref()), (vec![10], Some("easy")));
    assert_eq!(*Rig::<0>::on(&rig.quit(), options()).host.view().settings, Settings::default());
}

#[test]
fn a_game_pauses_on_start_and_on_losing_the_focus_or_a_gamepad_but_not_on_its_own_buttons() {
    let mut rig: Rig = Rig::new(options());
    rig.pad("aab^v");
    let keys = [Key::Escape, Key::KeyP].map(|key| Event::key(key, true));
    for event in [Event::Focus(false), Event::Plugged(0, false), Event::Idle(true)].into_iter().chain(keys) {
        assert!(rig.is_running() && !rig.speakers.is_paused);
        rig.send(&[event]);
        assert!(!rig.is_running() && rig.speakers.is_paused, "{event:?}");
        rig.pad("s");
    }
    rig.pad("s^a");
    assert_eq!(rig.scores("mission"), [10]);
}

#[test]
fn a_score_is_kept_at_once_and_signed_by_stick_or_by_typing_after_a_moment() {
    let mut rig: Rig = Rig::new(options());
    rig.pad("aaxaaaaaa");
    assert!(text(&rig.disk, "data/scores.ron").unwrap().contains("\"AAA\", score: 10"));
    rig.pad(".^ava^^aa");
    assert!(text(&rig.disk, "data/scores.ron").unwrap().contains("\"B-C\", score: 10"));

    rig.pad("aaax.");
    let typing = [(Key::KeyW, 'w'), (Key::KeyX, 'x'), (Key::Backspace, '\u{8}'), (Key::KeyP, 'p'), (Key::KeyD, 'd')];
    for (key, letter) in typing {
        let [typed, repeated] = [false, true].map(|repeat| Event::Typed { letter, repeat });
        rig.send(&[Event::key(key, true), typed, repeated, Event::key(key, false)]);
    }
    rig.keys(&[Key::Enter]);
    let view = rig.host.view();
    assert!(
        view.scores.table("mission").iter().map(|entry| (&*entry.initials, entry.score)).eq([("WPD", 20), ("B-C", 10)])
    );
}

#[test]
fn every_option_can_be_set_with_a_gamepad_alone_and_holds_at_once_and_in_the_next_launch() {
    let mut rig: Rig = Rig::new(options());
    rig.pad("^^a>v>v>v>v<v<<v<<<v>v<<<<<<<<<<<<v<<<<<vavvva");
    rig.tap(0, Pad::Button(11));
    // Start cannot be given away, and an action that is left waiting gives up.
    rig.pad("asa");
    rig.wait(300);
    rig.tap(0, Pad::North);
    let settings = rig.host.view().settings.clone();
    let Settings { scaling, fullscreen, volumes, reduce_flashing, shake, rumble, .. } = settings;
    assert_eq!(
        (scaling, fullscreen, volumes, reduce_flashing, shake, rumble),
        (Some(Scaling::Whole), true, [9, 8, 7], true, 0, 5)
    );
    assert!(!settings.smooth_motion);
    assert_eq!(settings.controls[0]["fire"][0], Control::Pad(Pad::Button(11)));
    assert_eq!(rig.speakers.volumes[1], Some(0.8 * 0.8));

    let mut next: Rig = Rig::on(&rig.quit(), options());
    assert_eq!(*next.host.view().settings, settings);
    assert_eq!(Some(next.host.presenter().look), settings.look.as_deref().map(Name::new));
    next.host.presenter().lag = Some(0.5);
    assert_eq!(next.host.frame().lag(), 0.0);
    next.pad("aa");
    next.tap(0, Pad::Button(11));
    assert_eq!((next.game().players[0].shots, next.host.rumble(0)), (1, 0.25));
}

#[test]
fn an_idle_title_gives_a_demo_that_stores_nothing_and_that_any_key_ends_without_starting_a_game() {
    let mut rig: Rig = Rig::new(options());
    rig.wait(1300);
    assert!(rig.game().status().score > 1000 && rig.game().progress.level > 100 && rig.host.rumble(0) == 0.0);
    rig.pad("a.");
    assert!(rig.host.timeline().is_none() && rig.quit().state().files.is_empty());
}

#[test]
fn each_mode_keeps_its_ten_best_with_their_replays_and_each_can_be_watched() {
    let mut rig: Rig = Rig::new(options());
    rig.pad("v");
    for shots in 1..=12 {
        rig.pad(&format!("a{}x.s", "a".repeat(shots)));
    }
    let mut rig: Rig = Rig::on(&rig.quit(), options());
    assert!(rig.scores("classic").into_iter().eq((3..=12).rev().map(|shots| shots * 10)));
    assert_eq!((rig.scores("mission").len(), files_in(&rig.disk, "data/replays").len()), (0, 10));

    rig.pad("^^^a>va");
    rig.wait(5);
    assert!(rig.is_running());
    rig.wait(50);
    assert!(!rig.is_running() && rig.game().status().score == 110 && rig.host.shell().unwrap().shows_scores());
    rig.disk.state().files.retain(|path, _| !path.starts_with("data/replays"));
    rig.pad("a");
    assert_eq!(rig.notices(), ["It cannot be watched: its replay is not there"]);
}

#[test]
fn no_mashing_of_buttons_breaks_it_and_every_score_has_a_replay_that_verifies() {
    const ALL: u8 = DROP_IN | SUSPEND;
    let mut rig = Rig::<ALL>::new(options());
    let mut rng = Rng::new(1);
    for _ in 0..20_000 {
        let pad = rng.int(0..3) as usize;
        match rng.int(0..40) {
            0 => rig.send(&[Event::Plugged(pad, rng.chance(0.5)), Event::Focus(rng.chance(0.5))]),
            1 => rig.send(&[Event::key(Key::Backspace, rng.chance(0.2))]),
            2 => rig.keys(&[rng.pick([Key::F5, Key::F9, Key::Digit2, Key::Digit3, Key::Digit4, Key::Period]).unwrap()]),
            3 => rig.send(&[Event::Stick { pad, side: Side::Right, tilt: vec2(rng.float(-1.0..1.0), 0.5) }]),
            4 | 5 => rig.tap(pad, rng.pick([Pad::South, Pad::Select]).unwrap()),
            _ => rig.pad(&rng.pick("^^vv<>aaaabsx".chars()).unwrap().to_string()),
        }
        if rig.has_quit {
            rig = Rig::on(&rig.quit(), options());
        }
    }
    let mut scores = [rig.scores("mission"), rig.scores("classic")].concat();
    let replays = files_in(&rig.quit(), "data/replays");
    let mut replayed: Vec<_> = replays.iter().map(|bytes| verify::<ALL>(bytes).run().game().status().score).collect();
    scores.sort_unstable();
    replayed.sort_unstable();
    assert!(scores.len() > 10 && scores == replayed, "{scores:?} {replayed:?}");
}

#[test]
fn a_game_of_sprites_does_not_offer_the_vector_look() {
    let mut rig: Rig = Rig::new(options());
    rig.pad("^^a");
    let mut offered = Vec::new();
    for _ in 0..ASSETS.looks.iter().count() {
        rig.pad(">");
        offered.push(rig.host.presenter().look);
    }
    assert!(offered.contains(&Name::new("smooth")) && !offered.contains(&Name::new("vector")));
}
