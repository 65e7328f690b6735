//! Leaving a game, and taking it up again.

use std::panic::{AssertUnwindSafe, catch_unwind};

use metagine_core::{Event, Key, Pad, Rng, Side, math};
use metagine_host::{Options, testing::FakeDisk};
use metagine_sim::{Game, Label};

use crate::{
    game::{OTHER_ORDER, OTHER_RULES, SUSPEND},
    rig::*,
};

/// A disk with a game that has 20 points.
fn suspended() -> FakeDisk {
    let mut rig = Rig::<SUSPEND>::new(options());
    rig.pad("aa..a");
    rig.quit()
}

fn updated(options: Options) -> Options {
    Options { game: Label { version: "2".into(), ..options.game }, ..options }
}

#[test]
fn four_players_with_two_sticks_each_suspend_resume_at_the_very_tick_and_their_replay_verifies() {
    let mut rng = Rng::new(1);
    let mut play = |rig: &mut Rig<SUSPEND>| {
        for _ in 0..1500 {
            for pad in 0..4 {
                for side in Side::BOTH {
                    let tilt = math::direction(rng.float(0.0..6.3)) * rng.float(0.0..1.0);
                    rig.host.event(Event::Stick { pad, side, tilt });
                }
                rig.host.event(Event::pad(pad, Pad::South, rng.chance(0.3)));
            }
            rig.wait(1);
        }
    };
    let join = |rig: &mut Rig<SUSPEND>| {
        rig.pad("a");
        for pad in 0..4 {
            rig.tap(pad, Pad::North);
        }
        rig.wait(50);
    };
    let mut rig = Rig::<SUSPEND>::new(Options { players: 4, ..options() });
    join(&mut rig);
    play(&mut rig);
    let ticks = rig.run().ticks();
    let hash = rig.run().hash().unwrap();
    let score = rig.game().status().score;

    let mut rig = Rig::<SUSPEND>::on(&rig.quit(), options());
    assert_eq!((rig.host.view().suspended, rig.scores("mission")), (Some(score), vec![]));
    join(&mut rig);
    assert_eq!((rig.run().ticks(), rig.run().hash().unwrap()), (ticks, hash));
    rig.pad("s");
    play(&mut rig);
    rig.pad("x");
    let game = rig.game().clone();
    assert!(game.players[..4].iter().all(|player| player.shots > 400 && player.travel.length() > 1.0));
    assert_eq!((rig.host.view().suspended, rig.scores("mission")), (None, vec![game.status().score]));

    let disk = rig.quit();
    let replay = verify::<SUSPEND>(&files_in(&disk, "data/replays")[0]);
    assert!(replay.header().first == 0 && *replay.run().game() == game && files_in(&disk, "data/suspended").is_empty());
}

#[test]
fn the_pause_menu_suspends_and_so_does_a_kill_or_a_closed_page() {
    let mut rig = Rig::<SUSPEND>::new(options());
    rig.pad("aas^^a");
    assert!(rig.host.timeline().is_some() && rig.host.view().suspended == Some(10) && !rig.is_running());
    rig.pad("asa.......a");
    let mut rig = Rig::<SUSPEND>::on(&rig.kill(), options());
    assert_eq!(rig.host.view().suspended, Some(20));
    rig.pad("asaa");
    rig.host.event(Event::Idle(true));
    let rig = Rig::<SUSPEND>::on(&rig.kill(), options());
    assert_eq!((rig.host.view().suspended, rig.scores("mission")), (Some(40), vec![]));
}

#[test]
fn giving_up_ends_it_and_a_new_game_asks_first() {
    for giving_up in ["a^a", "va.va"] {
        let mut rig = Rig::<SUSPEND>::on(&suspended(), options());
        rig.pad("va.a^");
        assert_eq!((rig.host.view().suspended, rig.host.timeline().is_none()), (Some(20), true));
        rig.pad(giving_up);
        let next = Rig::<SUSPEND>::on(&rig.quit(), options());
        assert_eq!((next.host.view().suspended, next.scores("mission")), (None, vec![20]), "{giving_up}");
        assert_eq!(verify::<SUSPEND>(&files_in(&next.disk, "data/replays")[0]).run().game().status().score, 20);
    }
}

#[test]
fn it_survives_an_update_that_leaves_the_rules_alone() {
    const UPDATED: u8 = SUSPEND | OTHER_ORDER;
    let mut rig = Rig::<UPDATED>::on(&suspended(), updated(options()));
    rig.pad("asax");
    assert_eq!(rig.scores("mission"), [30]);
    assert_eq!(verify::<UPDATED>(&files_in(&rig.quit(), "data/replays")[0]).header().game.version, "2");
}

#[test]
fn after_an_update_that_it_cannot_survive_or_damage_the_player_is_told_and_keeps_the_score() {
    let damaged = suspended();
    for bytes in damaged.state().files.values_mut() {
        bytes.pop();
    }
    for (disk, why) in [(suspended(), "the game has changed"), (damaged, "damaged")] {
        let file = files_in(&disk, "data/suspended");
        let mut rig = Rig::<{ SUSPEND | OTHER_RULES }>::on(&disk, updated(options()));
        rig.pad("a");
        assert!(rig.dialog().is_some_and(|text| text.contains(why) && text.contains("20")), "{:?}", rig.dialog());
        let next = Rig::<SUSPEND>::on(&rig.quit(), options());
        assert_eq!((next.host.view().suspended, next.scores("mission")), (None, vec![20]));
        assert_eq!(files_in(&disk, "data/suspended"), file);
    }
}

#[test]
fn changed_assets_are_not_offered_a_game_from_the_real_ones() {
    let rig = Rig::<SUSPEND>::on(&suspended(), Options { own_rules: Some(0), ..options() });
    assert_eq!(rig.host.view().suspended, None);
    assert_eq!(Rig::<SUSPEND>::on(&rig.quit(), options()).host.view().suspended, Some(20));
}

#[test]
fn with_no_cabinet_it_goes_on_at_the_launch_with_todays_saves_until_it_is_over() {
    let mut rig = Rig::<SUSPEND>::new(bare());
    rig.keys(&[Key::Space, Key::Digit2]);
    let mut rig = Rig::<SUSPEND>::on(&rig.quit(), bare());
    rig.wait(1);
    assert_eq!((rig.run().ticks(), rig.game().status().score), (2, 10));
    rig.keys(&[Key::Digit3, Key::Digit1]);
    let rig = Rig::<SUSPEND>::on(&rig.quit(), bare());
    assert_eq!((rig.run().ticks(), rig.game().progress.level, rig.game().slot), (0, 1, None));

    let mut rig = Rig::<{ SUSPEND | OTHER_RULES }>::on(&suspended(), updated(bare()));
    assert!(rig.notices()[0].contains("score of 20") && rig.is_running());
}

#[test]
fn two_copies_that_have_one_suspended_game_cannot_lower_each_others_score() {
    for (second_copy, scores) in [("asax", [50, 30]), ("va.va", [50, 20])] {
        let disk = suspended();
        let [mut one, mut two] = [(); 2].map(|()| Rig::<SUSPEND>::on(&disk, options()));
        one.pad("asaaax");
        two.pad(second_copy);
        one.quit();
        assert_eq!(Rig::<SUSPEND>::on(&two.quit(), options()).scores("mission"), scores);
    }
    // The second sees only a checkpoint of the game that the first is still playing.
    let mut one = Rig::<SUSPEND>::new(options());
    one.pad("aa.......");
    let mut two = Rig::<SUSPEND>::on(&one.disk, options());
    one.pad("ax");
    two.pad("va.va");
    let next = Rig::<SUSPEND>::on(&two.quit(), options());
    assert_eq!(next.scores("mission"), [20]);
    assert_eq!(verify::<SUSPEND>(&files_in(&next.disk, "data/replays")[0]).run().game().status().score, 20);
}

#[test]
fn after_a_kill_the_game_is_never_behind_its_own_saves() {
    let mut rig = Rig::<SUSPEND>::new(bare());
    for level in 1..=3 {
        rig.wait(20);
        rig.keys(&[Key::Digit2]);
        rig.wait(70);
        rig = Rig::on(&rig.kill(), bare());
        rig.wait(1);
        assert_eq!(rig.game().progress.level, level);
    }
}

#[test]
fn starting_again_after_continuing_has_the_difficulty_of_that_game() {
    let mut rig = Rig::<SUSPEND>::new(Options { difficulty: Some("hard".into()), ..options() });
    rig.pad("aa");
    let mut rig = Rig::<SUSPEND>::on(&rig.quit(), options());
    rig.pad("ava");
    assert_eq!((rig.run().ticks(), rig.run().start().difficulty.as_deref()), (0, Some("hard")));
}

#[test]
fn one_that_crashes_as_soon_as_it_goes_on_does_not_crash_the_next_launch_too() {
    let disk = suspended();
    let mut rig = Rig::<SUSPEND>::on(&disk, bare());
    catch_unwind(AssertUnwindSafe(move || rig.keys(&[Key::Space, Key::Digit5]))).unwrap_err();
    let next = Rig::<SUSPEND>::on(&disk, options());
    assert_eq!((next.host.view().suspended, next.scores("mission")), (None, vec![20]));
}
