//! Saves, failures, choices and the determinism check.

use metagine_core::Vec2;
use metagine_draw::Frame;
use metagine_sim::*;
use serde::{Deserialize, Serialize};

use crate::{dice::*, game};

fn alone<G: Game>(saves: &Saves) -> Run<G> {
    Run::new(assets("6", "()"), Start { saves: saves.clone(), ..Start::default() }).unwrap()
}

fn saves(text: &str) -> Saves {
    let mut saves = Saves::default();
    saves.set(MAIN_SAVE, Some(Saved { version: 1, text: text.into() }));
    saves
}

#[test]
fn the_determinism_check_finds_a_field_that_is_left_out_of_the_state() {
    run::<Dice>().check_determinism(3000).unwrap();
    assert!(run::<Dice<true>>().check_determinism(3000).unwrap_err().to_string().contains("differs"));
}

#[test]
fn the_determinism_check_names_a_misspelt_sound_burst_or_step() {
    game!(Loud {}, |_game, tick| tick.sound.play("bnag"));
    game!(Bright {}, |_game, tick| tick.effects.particles("spraks", Vec2::ZERO));
    game!(Fighter {}, |_game, tick| tick.input.sequence(&["dwon", "fire"], 9));
    let none = &Saves::default();
    let errors = [
        alone::<Loud>(none).check_determinism(9),
        alone::<Bright>(none).check_determinism(9),
        alone::<Fighter>(none).check_determinism(600),
    ];
    for (error, name) in errors.into_iter().zip(["bnag", "spraks", "dwon"]) {
        assert!(error.unwrap_err().to_string().contains(name));
    }
}

#[test]
fn save_data_goes_from_one_game_to_the_next_unless_it_is_of_another_type() {
    let mut first = alone::<Dice>(&Saves::default());
    first.hold(&[], 2);
    assert_eq!(alone::<Dice>(first.saves()).game().games, 1);
    let odd = alone::<Dice>(&saves("\"many\""));
    assert!(odd.game().games == 0 && matches!(odd.loads()[MAIN_SAVE], Load::Failed(_)));
}

#[test]
fn the_best_of_several_tries_to_load_a_save_counts() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Upgraded {
        sword: Option<u32>,
    }

    impl Game for Upgraded {
        fn new(setup: &mut Setup) -> Result<Self> {
            Ok(setup.load().unwrap_or_else(|| Self { sword: setup.load() }))
        }

        fn update(&mut self, _: &mut Tick) {}

        fn draw(&self, _: &mut Frame) {}
    }

    let load = |text| alone::<Upgraded>(&saves(text)).loads()[MAIN_SAVE].clone();
    assert_eq!(["(sword:Some(3))", "3", "(blade:Some(3))"].map(load), [Load::Whole, Load::Whole, Load::Partial]);
}

#[test]
fn a_save_past_the_limits_is_refused_and_the_earlier_one_is_kept() {
    game!(Hoarder { name: String, megabytes: usize }, |game, tick| {
        tick.save_as(&game.name, &"x".repeat(game.megabytes << 20));
    });
    let mut run = alone::<Hoarder>(&Saves::default());
    let mut save = |name: &str, megabytes| {
        *run.game_mut() = Hoarder { name: name.into(), megabytes };
        run.hold(&[], 1);
        run.refused_save().cloned()
    };
    assert_eq!([save("a", 17), save("b", 1)], [None, None]);
    assert_eq!([save("b", 16), save("", 0)], [Some(SaveError::TooLarge("b".into())), Some(SaveError::Name("".into()))]);
    assert!(run.saves().iter().map(|(name, saved)| (name, saved.text.len() >> 20)).eq([("a", 17), ("b", 1)]));
}

#[test]
fn a_replay_packs_the_saves_that_it_began_from() {
    let start = saves(&format!("{}4", "/* the same again */".repeat(75_000)));
    let mut timeline = Timeline::new(alone::<Dice>(&start), Label::default(), false);
    play(&mut timeline, 100, 1);
    assert!(timeline.replay().to_bytes().unwrap().len() < 20_000);
    assert_eq!(play_through::<Dice>(&timeline.replay(), assets("6", "()")).unwrap().run().game().games, 4);
}

game!(Fragile {}, |_game, tick| {
    let count = tick.count;
    tick.save(&count);
    if tick.count == 70 {
        tick.fail("the bridge is out");
    }
});

#[test]
fn a_failure_stops_the_run_and_its_replay_and_drops_what_that_tick_saved() {
    let mut timeline = Timeline::new(alone::<Fragile>(&Saves::default()), Label::default(), true);
    mash(&mut timeline, 0, 100);
    let again = play_through::<Fragile>(&timeline.replay(), assets("6", "()")).unwrap();
    for run in [timeline.run(), again.run()] {
        assert_eq!((run.ticks(), run.failure(), run.saves()), (71, Some("the bridge is out"), &saves("69")));
    }
    timeline.seek(10);
    assert_eq!((timeline.run().failure(), timeline.run().saves()), (None, &saves("9")));
    assert!(alone::<Fragile>(&Saves::default()).check_determinism(100).unwrap_err().to_string().contains("bridge"));
}

#[test]
#[should_panic = "the game failed in tick 71: the bridge is out"]
fn a_test_does_not_miss_a_failure() {
    alone::<Fragile>(&Saves::default()).hold(&[], 100);
}

#[test]
fn a_mode_comes_as_its_enum() {
    choices! {
        #[derive(Serialize, Deserialize)]
        enum Mode { Story = "story", TimeAttack = "time attack" }
    }

    #[derive(Clone, Serialize, Deserialize)]
    struct Racer(Mode);

    impl Game for Racer {
        const MODES: &[&str] = Mode::NAMES;

        fn new(setup: &mut Setup) -> Result<Self> {
            assert!(setup.difficulty::<Mode>().is_err());
            setup.mode().map(Self)
        }

        fn update(&mut self, _: &mut Tick) {}

        fn draw(&self, _: &mut Frame) {}
    }

    let mode = |mode| Run::<Racer>::new(assets("6", "()"), Start { mode, ..Start::default() }).unwrap().game().0;
    assert_eq!([mode(None), mode(Some(Mode::TimeAttack.into()))], Mode::ALL);
}

#[test]
fn a_new_game_can_list_its_saves_with_their_versions() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Librarian {
        main_version: Option<u32>,
        listed: Vec<(String, u32)>,
    }

    impl Game for Librarian {
        fn new(setup: &mut Setup) -> Result<Self> {
            let listed = setup.saves().map(|(name, version)| (name.into(), version)).collect();
            Ok(Self { main_version: setup.saved_version(), listed })
        }

        fn update(&mut self, _: &mut Tick) {}

        fn draw(&self, _: &mut Frame) {}
    }

    let mut all = saves("1");
    all.set("first slot", Some(Saved { version: 2, text: "1".into() }));
    let run = alone::<Librarian>(&all);
    assert_eq!(run.game().main_version, Some(1));
    assert_eq!(run.game().listed, [("first slot".into(), 2), ("main".into(), 1)]);
}
