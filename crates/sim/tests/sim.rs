//! Runs, replays and rewind, on a game of dice.

use std::sync::Arc;

use metagine_content::Assets;
use metagine_core::{Analog, AssetFile, Buttons, Files, Inputs, Rng};
use metagine_draw::Frame;
use metagine_sim::*;
use serde::{Deserialize, Serialize};

/// `LEAKY` leaves a field out of its state, and `BALLAST` is how many bytes it carries around.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Dice<const LEAKY: bool = false, const BALLAST: usize = 0> {
    sum: i32,
    games: u32,
    #[serde(skip)]
    forgotten: i32,
    ballast: Vec<u8>,
}

impl<const LEAKY: bool, const BALLAST: usize> Game for Dice<LEAKY, BALLAST> {
    const PLAYERS: usize = 2;

    fn new(setup: &mut Setup) -> Result<Self> {
        Ok(Self { games: setup.load().unwrap_or(0), ballast: vec![0; BALLAST], ..Self::default() })
    }

    fn update(&mut self, tick: &mut Tick) {
        self.forgotten += i32::from(LEAKY);
        if tick.input.pressed("fire") || tick.players[1].released("left") {
            self.sum += tick.rng.int(1..=*tick.assets.data::<i32>("sides").unwrap()) + self.forgotten;
        }
        if tick.input.held("alt") {
            self.sum += (tick.input.mouse() + tick.input.stick() * 9.0).element_sum() as i32 % 2;
        }
        if tick.count == 0 {
            tick.save(&(self.games + 1));
        }
    }

    fn draw(&self, _: &mut Frame) {}

    fn status(&self) -> Status {
        Status { over: self.sum > 500, score: self.sum as u64 }
    }

    fn bot(&self, bot: &mut Bot) {
        ["fire", "left"]
            .into_iter()
            .filter(|_| bot.rng.chance(0.1))
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|it| bot.hold(it));
    }
}

fn assets(sides: &'static str, look: &'static str) -> Arc<Assets> {
    let mut files = Files::default();
    files.add(
        [("sides.ron", sides), ("a.look.ron", look)].map(|(path, text)| AssetFile::embedded(path, text.as_bytes())),
    );
    Assets::load(files).unwrap().into()
}

fn run<G: Game>() -> Run<G> {
    Run::new(assets("6", "()"), Start { seed: 1, players: 2, ..Start::default() }).unwrap()
}

fn timeline() -> Timeline<Dice> {
    Timeline::new(run(), Label { name: "dice".into(), version: "1".into() }, true)
}

/// Plays with every kind of input, and returns the hash after each tick.
fn play<G: Game>(timeline: &mut Timeline<G>, ticks: u32, seed: u64) -> Vec<u64> {
    let mut rng = Rng::new(seed);
    let mut tick = || {
        let mut inputs = timeline.bot();
        let (mouse, tilt) = ([(); 2].map(|()| rng.bits() as i16), [(); 2].map(|()| rng.int(-12..=12) as i8));
        inputs.analog = Analog { mouse, sticks: [tilt; 2] };
        inputs.players[0].held |= u64::from(rng.chance(0.1)) << 5;
        inputs.players[0].pressed |= u64::from(rng.chance(0.02)) << 4;
        timeline.step(inputs);
        timeline.run().hash().unwrap()
    };
    (0..ticks).map(|_| tick()).collect()
}

/// The hash at the end of a replay that has been through its file.
fn verify(replay: &Replay, assets: Arc<Assets>) -> Result<u64, ReplayError> {
    let mut again = Timeline::<Dice>::open(assets, "dice", Replay::from_bytes(&replay.to_bytes()?)?, false)?;
    while again.play_on()? {}
    Ok(again.run().hash().unwrap())
}

#[track_caller]
fn assert_verifies(timeline: &Timeline<Dice>) {
    assert_eq!(verify(&timeline.replay(), timeline.run().assets().clone()), Ok(timeline.run().hash().unwrap()));
}

#[test]
fn a_replay_of_any_length_verifies_through_restarts() {
    for ticks in [0, 1, 59, 60, 61, 5000] {
        let mut timeline = timeline();
        play(&mut timeline, ticks, ticks.into());
        assert_verifies(&timeline);
        assert!(timeline.run().game().sum < 600);
    }
}

#[test]
fn a_replay_under_other_rules_opens_keeps_its_score_and_names_the_second_in_which_it_diverged() {
    for (ticks, second) in [(100, 4), (3, 4)] {
        let mut timeline = timeline();
        (0..185).for_each(|_| timeline.step(Inputs::default()));
        (0..ticks).for_each(|_| timeline.step(Buttons::default().then(1 << 4).into()));
        let replay = Replay::from_bytes(&timeline.replay().to_bytes().unwrap()).unwrap();
        assert_eq!(replay.header.score, timeline.run().game().status().score);
        assert_ne!(replay.header.assets, assets("60", "()").play_hash());
        assert_eq!(verify(&replay, assets("60", "()")), Err(ReplayError::Diverged(second)));
        let other = Timeline::<Dice>::open(assets("6", "()"), "darts", replay, false);
        assert_eq!(other.err(), Some(ReplayError::OtherGame("dice".into())));
    }
}

#[test]
fn every_cut_and_every_flipped_bit_of_a_replay_is_refused() {
    let mut timeline = timeline();
    play(&mut timeline, 200, 1);
    let bytes = timeline.replay().to_bytes().unwrap();
    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        assert!(Replay::from_bytes(&bytes[..at]).is_err() && Replay::from_bytes(&flipped).is_err(), "{at}");
    }
    assert_eq!(Replay::from_bytes(b"Metagine replay 7\n?"), Err(ReplayError::Newer(7)));
    assert_eq!(Replay::from_bytes(b"\x89PNG"), Err(ReplayError::NotOne));
    let mut endless = timeline.replay();
    endless.header.end = u64::MAX;
    assert_eq!(Replay::from_bytes(&endless.to_bytes().unwrap()), Err(ReplayError::Damaged));
}

#[test]
fn a_mouse_that_the_game_does_not_read_takes_no_room() {
    let mut timeline = timeline();
    (0..6000).for_each(|x| {
        timeline.step(Inputs { analog: Analog { mouse: [x, x * 3 % 77], ..Analog::default() }, ..Inputs::default() });
    });
    assert!(timeline.replay().to_bytes().unwrap().len() < 1000);
}

#[test]
fn any_tick_of_the_last_30_seconds_can_be_sought_and_played_on_from() {
    let (mut timeline, mut rng) = (timeline(), Rng::new(2));
    let mut hashes = [vec![timeline.run().hash().unwrap()], play(&mut timeline, 4000, 1)].concat();
    assert!((2100..=2200).contains(timeline.span().start()));
    for round in 0..60 {
        let tick = rng.int(*timeline.span().start() as i32..=*timeline.span().end() as i32) as usize;
        timeline.seek(tick as u64);
        assert_eq!(timeline.run().hash().unwrap(), hashes[tick]);
        if round % 5 == 0 {
            hashes.splice(tick + 1.., play(&mut timeline, 400, round));
        }
        assert_verifies(&timeline);
    }
}

#[test]
fn the_history_of_a_large_state_stays_within_its_budget() {
    let mut timeline = Timeline::new(run::<Dice<false, 2_000_000>>(), Label::default(), true);
    let memory = allocation_counter::measure(|| (0..2400).for_each(|_| timeline.step(Inputs::default())));
    assert!(memory.bytes_max < 48 << 20 && *timeline.span().start() <= 600, "{}", memory.bytes_max >> 20);
}

#[test]
fn going_to_a_bookmark_from_another_branch_leaves_a_replay_that_verifies() {
    let mut timeline = timeline();
    let hash = play(&mut timeline, 500, 1)[499];
    let bookmark = timeline.bookmark();
    timeline.seek(100);
    play(&mut timeline, 900, 2);
    timeline.go_to(&bookmark);
    assert_eq!(timeline.run().hash().unwrap(), hash);
    play(&mut timeline, 100, 3);
    assert_verifies(&timeline);
}

#[test]
fn only_assets_that_affect_play_end_a_recording_and_the_same_inputs_then_play_again() {
    let mut timeline = timeline();
    play(&mut timeline, 500, 1);
    assert_eq!(timeline.set_assets(assets("\u{feff}6\r\n", "(scanlines: 1)")), None);
    let (hash, sum) = (timeline.run().hash().unwrap(), timeline.run().game().sum);
    assert_eq!(verify(&timeline.set_assets(assets("1", "()")).unwrap(), assets("6", "()")), Ok(hash));
    timeline.seek(0);
    timeline.seek(500);
    assert!((1..sum / 2).contains(&timeline.run().game().sum));
    play(&mut timeline, 77, 2);
    assert_verifies(&timeline);
}

#[test]
fn an_encore_ends_where_the_run_is() {
    let mut timeline = timeline();
    play(&mut timeline, 1000, 1);
    let mut encore = timeline.encore(600);
    assert!((370..=400).contains(&encore.run().ticks()));
    while encore.play_on().unwrap() {}
    assert_eq!(encore.run().hash().unwrap(), timeline.run().hash().unwrap());
}

#[test]
fn the_determinism_check_finds_a_field_that_is_left_out_of_the_state() {
    run::<Dice>().check_determinism(3000).unwrap();
    assert!(run::<Dice<true>>().check_determinism(3000).unwrap_err().to_string().contains("differs"));
}

#[test]
fn save_data_goes_from_one_game_to_the_next_unless_it_is_of_another_type() {
    let next = |saved| Run::<Dice>::new(assets("6", "()"), Start { saved, ..Start::default() }).unwrap();
    let mut first = next(None);
    first.hold(&[], 2);
    assert_eq!(next(first.take_saved()).game().games, 1);
    let odd = next(Some(Saved { version: 1, text: "\"many\"".into() }));
    assert!(odd.game().games == 0 && odd.unreadable_save().is_some());
}

#[test]
fn a_cut_snapshot_and_choices_that_the_game_lacks_are_errors() {
    let bytes = run::<Dice>().snapshot().to_bytes().unwrap();
    assert!((0..bytes.len()).all(|length| Snapshot::<Dice>::from_bytes(&bytes[..length]).is_err()));
    let refusal = |start: Start| start.choices::<Dice>().unwrap_err().to_string();
    assert_eq!(
        refusal(Start { mode: Some("hard".into()), ..Start::default() }),
        "there is no mode \"hard\" among [\"normal\"]"
    );
    assert!(refusal(Start { players: 3, ..Start::default() }).contains("for 2"));
}
