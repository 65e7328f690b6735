//! What holds for both modes.

use std::sync::{Arc, LazyLock};

use metagine::{
    content::look::Group,
    draw::{DrawList, Effects, Moment},
    prelude::*,
    sim::{Replay, Timeline},
};

use crate::AbleInSpace;

pub(crate) static ASSETS: LazyLock<Arc<Assets>> = LazyLock::new(|| assets!().load().unwrap().into());

fn start(mode: &str, difficulty: &str, players: usize, seed: u64) -> Run<AbleInSpace> {
    let start =
        Start { seed, mode: Some(mode.into()), difficulty: Some(difficulty.into()), players, ..Start::default() };
    Run::new(ASSETS.clone(), start).unwrap()
}

#[test]
fn both_modes_are_deterministic_for_one_player_and_for_two() {
    for (mode, players) in [("classic", 1), ("classic", 2), ("mission", 1), ("mission", 2)] {
        start(mode, "easy", players, 5).check_determinism(6000).unwrap();
    }
}

/// The score at the end of a replay, which has to go as it did.
fn verify(bytes: &[u8]) -> u64 {
    let replay = Replay::from_bytes(bytes).unwrap();
    let end = replay.header.end;
    let mut again = Timeline::<AbleInSpace>::open(ASSETS.clone(), "able-in-space", replay, false).unwrap();
    while again.play_on().unwrap() {}
    assert_eq!(again.run().ticks(), end);
    again.run().game().status().score
}

/// `scripts/gallery` records them with a release build.
#[test]
fn the_committed_replay_of_each_mode_verifies() {
    for bytes in [&include_bytes!("../replays/mission.replay")[..], include_bytes!("../replays/classic.replay")] {
        assert!(verify(bytes) > 1000 && Replay::from_bytes(bytes).unwrap().header.assets == ASSETS.play_hash());
    }
}

/// Players have replays like these, so they are never recorded again.
#[test]
fn the_replays_of_format_1_play_to_their_scores() {
    assert_eq!(verify(include_bytes!("../replays/format-1/classic.replay")), 3320);
    assert_eq!(verify(include_bytes!("../replays/format-1/mission.replay")), 193_610);
}

/// `ABLE_SOAK_MINUTES=150` makes this ten hours in all.
#[test]
fn a_soak_of_bot_and_random_input_never_sticks_grows_or_misses_an_asset() {
    let minutes: u32 = std::env::var("ABLE_SOAK_MINUTES").map_or(15, |minutes| minutes.parse().unwrap());
    let bank = metagine::audio::Bank::load(ASSETS.files()).unwrap();
    for (mode, difficulty, players) in
        [("mission", "easy", 2), ("mission", "hard", 1), ("classic", "easy", 1), ("classic", "hard", 2)]
    {
        let (mut run, mut rng, mut list) =
            (start(mode, difficulty, players, 1), Rng::new(1), DrawList::new(AbleInSpace::SIZE));
        let (mut held, mut last_news) = (0, (Status::default(), 0));
        let memory = allocation_counter::measure(|| {
            for tick in 0..minutes * 3600 {
                let mut inputs = run.bot();
                held = if rng.chance(0.05) { u64::from(rng.bits() % 8) } else { held };
                if tick / 600 % 8 == 7 {
                    inputs[0].held = held;
                }
                run.step(inputs);
                run.sounds().check(&bank);
                if tick % 20 == 0 {
                    list.record(&ASSETS, |frame| run.game().draw(frame));
                }
                last_news = if run.game().status() == last_news.0 { last_news } else { (run.game().status(), tick) };
                assert!(tick - last_news.1 < 3600, "{mode} is stuck at tick {tick}");
            }
        });
        assert!(memory.bytes_max < 4 << 20, "{mode} took {} bytes", memory.bytes_max);
    }
    assert_eq!((ASSETS.first_miss(), bank.first_miss()), (None, None));
}

#[test]
fn the_assets_the_sounds_and_a_game_with_its_history_stay_under_30_mb() {
    let memory = allocation_counter::measure(|| {
        let assets = assets!().load().unwrap();
        let mut rig =
            metagine::audio::Rig::new(metagine::audio::Bank::load(assets.files()).unwrap().into(), Default::default());
        let mut timeline =
            Timeline::new(Run::<AbleInSpace>::new(assets, Start::default()).unwrap(), Default::default(), true);
        for _ in 0..3000 {
            let inputs = timeline.bot();
            timeline.step(inputs);
            rig.tick(timeline.run().sounds());
        }
    });
    assert!(memory.bytes_max < 30_000_000, "{}", memory.bytes_max);
}

#[test]
fn a_steady_tick_and_its_picture_do_not_allocate() {
    let (mut run, mut list) = (start("mission", "easy", 1, 1), DrawList::new(AbleInSpace::SIZE));
    let mut tick = || {
        run.autoplay(1);
        list.record(&ASSETS, |frame| run.game().draw(frame));
    };
    (0..6000).for_each(|_| tick());
    // A tick in which the world outgrows its lists is not a steady one.
    let allocating = (0..2000).filter(|_| allocation_counter::measure(&mut tick).count_total > 0).count();
    assert!(allocating < 20, "{allocating}");
}

/// The picture that is a whole tick behind has to be that of the tick before, or things leap at each tick.
#[test]
fn what_moves_does_so_between_the_ticks_and_not_at_them() {
    let look = ASSETS.looks.get("smooth").unwrap();
    for (mode, ticks) in [("classic", 1200), ("mission", 30_000)] {
        let mut run = start(mode, "easy", 1, 1);
        let mut list = DrawList::new(AbleInSpace::SIZE);
        let mut picture = |run: &Run<AbleInSpace>, lag: f32| {
            list.moment = Some(Moment { tick: run.ticks(), lag: Some(lag) });
            list.record_with(&ASSETS, look, &Effects::new(0), |frame| run.game().draw(frame));
            list.quads()[..list.group(Group::Hud).start].to_vec()
        };
        let mut glides = 0;
        let mut leaps = 0;
        for _ in 0..ticks / 100 {
            run.autoplay(97);
            picture(&run, 0.0);
            run.autoplay(1);
            let before = picture(&run, 0.0);
            run.autoplay(1);
            let [early, late] = [1.0, 0.0].map(|lag| picture(&run, lag));
            glides += early.iter().filter(|quad| !late.contains(quad)).count();
            for quad in &early {
                let alike = before.iter().filter(|other| other.source == quad.source && other.tint == quad.tint);
                let nearest = alike.map(|other| other.corner.distance(quad.corner)).fold(f32::MAX, f32::min);
                if (0.4..4.0).contains(&nearest) {
                    leaps += 1;
                }
            }
        }
        assert!(leaps == 0 && glides > 1000, "{mode}: {leaps} leaps and {glides} glides");
    }
}
