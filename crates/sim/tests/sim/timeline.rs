//! Recording, seeking and reloading.

use metagine_core::Rng;
use metagine_sim::*;

use crate::dice::*;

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
        mash(&mut timeline, 0, 185);
        mash(&mut timeline, 1 << 4, ticks);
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
    assert_eq!(Replay::from_bytes(b"Metagine replay 7\n?").err(), Some(ReplayError::Newer(7)));
    assert_eq!(Replay::from_bytes(b"\x89PNG").err(), Some(ReplayError::NotOne));
    let mut endless = timeline.replay();
    endless.header.end = u64::MAX;
    assert_eq!(Replay::from_bytes(&endless.to_bytes().unwrap()).err(), Some(ReplayError::Damaged));
}

#[test]
fn a_mouse_that_the_game_does_not_read_takes_no_room() {
    let mut timeline = timeline();
    for x in 0..6000 {
        let mut inputs = timeline.run().inputs();
        inputs[0].pointer = [x, x * 3 % 77];
        inputs[0].add_motion([x % 13, 1]);
        timeline.step(inputs);
    }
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
    let memory = allocation_counter::measure(|| mash(&mut timeline, 0, 2400));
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
    assert!(timeline.set_assets(assets("\u{feff}6\r\n", "(scanlines: 1)")).is_none());
    let (hash, sum) = (timeline.run().hash().unwrap(), timeline.run().game().sum);
    assert_eq!(verify(&timeline.set_assets(assets("1", "()")).unwrap(), assets("6", "()")), Ok(hash));
    timeline.seek(0);
    timeline.seek(500);
    assert!((1..sum / 2).contains(&timeline.run().game().sum));
    play(&mut timeline, 77, 2);
    assert_verifies(&timeline);
}

#[test]
fn the_last_ticks_played_again_end_where_the_run_is() {
    let mut timeline = timeline();
    play(&mut timeline, 1000, 1);
    let mut again = timeline.last_ticks(600);
    assert!((370..=400).contains(&again.run().ticks()));
    while again.play_on().unwrap() {}
    assert_eq!(again.run().hash().unwrap(), timeline.run().hash().unwrap());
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
