//! Replays from earlier versions of the engine, and of a game.

use metagine_core::Action;
use metagine_draw::Frame;
use metagine_sim::*;
use serde::{Deserialize, Serialize};

use crate::{dice::*, game};

/// Its score depends on every bit of what two players could do in format 1. The samples are of it, so it never changes.
#[derive(Clone, Serialize, Deserialize)]
struct Tally {
    score: u64,
    ticks: u32,
}

impl Game for Tally {
    const PLAYERS: usize = 2;

    fn new(setup: &mut Setup) -> Result<Self> {
        Ok(Self { score: setup.load().unwrap_or(0), ticks: 0 })
    }

    fn update(&mut self, tick: &mut Tick) {
        self.ticks += 1;
        for input in tick.players {
            let buttons = [input.held("fire"), input.pressed("fire"), input.released("left")].map(u32::from);
            let points = [input.stick(), input.mouse()].map(|point| point.to_array().map(f32::to_bits));
            for number in buttons.iter().chain(points.as_flattened()).chain(&[tick.rng.bits()]) {
                self.score = (self.score * 31 + u64::from(*number)) % 1_000_000_007;
            }
        }
    }

    fn draw(&self, _: &mut Frame) {}

    fn status(&self) -> Status {
        Status { over: self.ticks >= 150, score: self.score }
    }
}

#[test]
fn the_samples_of_each_format_play_to_their_scores_and_can_be_recorded_again() {
    let samples: [(&[u8], u64, u64); 3] = [
        (include_bytes!("../stored/1/sticks.replay"), 200, 872_753_372),
        (include_bytes!("../stored/1/from-a-state.replay"), 280, 74_536_627),
        (include_bytes!("../stored/2/sticks.replay"), 200, 872_753_372),
    ];
    for (bytes, ticks, score) in samples {
        let played = play_through::<Tally>(&Replay::from_bytes(bytes).unwrap(), assets("6", "()")).unwrap();
        let again = play_through::<Tally>(&played.replay(), assets("6", "()")).unwrap();
        assert_eq!([&played, &again].map(|it| (it.run().ticks(), it.run().game().score)), [(ticks, score); 2]);
    }
}

#[test]
fn a_replay_of_format_1_is_held_to_its_score() {
    let mut replay = Replay::from_bytes(include_bytes!("../stored/1/sticks.replay")).unwrap();
    assert_eq!(replay.header.start.saves.get(MAIN_SAVE).map(|saved| &*saved.text), Some("77"));
    replay.header.start.seed += 1;
    assert_eq!(play_through::<Tally>(&replay, assets("6", "()")).err(), Some(ReplayError::Diverged(4)));
}

fn points(tick: &Tick) -> u64 {
    u64::from(tick.input.pressed("fire")) + 1000 * u64::from(tick.input.pressed_within("left", 20))
}

macro_rules! version {
    ($name:ident $fields:tt, $actions:expr, $factor:expr) => {
        game!($name $fields, |game, tick| game.score += $factor * points(tick),
            const ACTIONS: &[Action] = $actions;

            fn status(&self) -> Status {
                Status { over: false, score: self.score }
            }
        );
    };
}

version!(First { score: u64 }, &[Action::LEFT, Action::UP, Action::FIRE], 1);
version!(Reordered { score: u64 }, &[Action::FIRE, Action::ALT, Action::LEFT], 1);
version!(Wider { unused: Vec<f32>, score: u64 }, &[Action::LEFT, Action::UP, Action::FIRE], 1);
version!(Generous { unused: bool, score: u64 }, &[Action::LEFT, Action::UP, Action::FIRE], 2);

fn first_version() -> Timeline<First> {
    let mut timeline = Timeline::new(Run::new(assets("6", "()"), Start::default()).unwrap(), Label::default(), true);
    for (actions, ticks) in [(0, 130), (0b100, 50), (0b011, 3), (0b101, 1000), (0b001, 2)] {
        mash(&mut timeline, actions, ticks);
    }
    timeline
}

#[test]
fn a_replay_plays_to_its_score_when_actions_are_reordered_or_the_state_gains_a_field() {
    let replay = first_version().replay();
    assert_eq!(play_through::<Reordered>(&replay, assets("6", "()")).unwrap().run().game().score, 1_006_050);
    assert_eq!(play_through::<Wider>(&replay, assets("6", "()")).unwrap().run().game().score, 1_006_050);
    assert_eq!(play_through::<Generous>(&replay, assets("6", "()")).err(), Some(ReplayError::Diverged(3)));
}

#[test]
fn a_replay_that_begins_from_a_state_survives_reordered_actions_and_under_another_layout_says_its_score() {
    let mut timeline = first_version();
    timeline.start_over();
    mash(&mut timeline, 0b100, 100);
    let replay = timeline.replay();
    let score = timeline.run().game().score;
    assert_eq!(play_through::<Reordered>(&replay, assets("6", "()")).unwrap().run().game().score, score);
    let refusal = play_through::<Wider>(&replay, assets("6", "()")).err().unwrap().to_string();
    assert!(refusal.ends_with(&format!("its score was {score}")), "{refusal}");
}

#[test]
fn a_suspended_run_is_taken_up_at_once_or_after_an_update_played_again() {
    fn resume<G: Game>(bytes: &[u8]) -> Result<u64, ReplayError> {
        let mut timeline = Timeline::<G>::resume(assets("6", "()"), &Label::default(), Replay::from_bytes(bytes)?)?;
        let resumed_at = timeline.run().ticks();
        while timeline.play_on()? {}
        mash(&mut timeline, 0, 100);
        let again = play_through::<G>(&timeline.replay(), assets("6", "()"))?;
        assert_eq!(
            (again.header().first, again.run().ticks(), again.run().game().status().score),
            (0, 1285, 1_025_050)
        );
        Ok(resumed_at)
    }

    let bytes = first_version().suspend().to_bytes().unwrap();
    assert_eq!(
        [resume::<First>(&bytes), resume::<Reordered>(&bytes), resume::<Wider>(&bytes)],
        [Ok(1185), Ok(0), Ok(0)]
    );
    assert_eq!(resume::<Generous>(&bytes), Err(ReplayError::Diverged(3)));
}
