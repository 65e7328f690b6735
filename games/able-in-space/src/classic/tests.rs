use metagine::prelude::*;

use super::{Classic, Phase, thing::Thing};
use crate::tests::ASSETS;

type Play = Run<Classic>;

/// A game whose aliens have just arrived.
fn fighting(seed: u64) -> Play {
    let mut run = Play::new(ASSETS.clone(), Start { seed, ..Start::default() }).unwrap();
    wait_for(&mut run, |game| game.phase == Phase::Fighting);
    run
}

fn wait_for(run: &mut Play, done: impl Fn(&Classic) -> bool) {
    for _ in 0..60_000 {
        if done(run.game()) {
            return;
        }
        run.hold(&[], 1);
    }
    panic!("it never happened");
}

/// One tick in which no bomb is dropped.
fn in_peace(run: &mut Play, actions: &[&str]) {
    run.game_mut().since_bomb = 0;
    run.hold(actions, 1);
}

fn all(run: &Play, wanted: impl Fn(Thing) -> bool) -> Vec<&Entity<Thing>> {
    run.game().space.iter().map(|(_, it)| it).filter(|it| wanted(it.data)).collect()
}

fn aliens(run: &Play) -> Vec<Vec2> {
    all(run, |it| matches!(it, Thing::Alien { .. })).iter().map(|it| it.pos).collect()
}

fn thin_to(run: &mut Play, count: usize) {
    let game = run.game_mut();
    for id in game.rack.aliens.split_off(count) {
        game.space.despawn(id);
    }
}

fn put_able(run: &mut Play, x: f32) {
    let game = run.game_mut();
    game.space[game.ables[0].id].pos.x = x;
}

fn bomb_able(run: &mut Play) {
    let game = run.game_mut();
    let bomb = Thing::Bomb(0).entity("shots/aimed", game.space[game.ables[0].id].pos);
    game.space.spawn(bomb);
    run.hold(&[], 1);
}

#[test]
fn one_alien_moves_in_each_tick_and_the_rack_drops_and_turns_at_an_edge() {
    let mut run = fighting(1);
    assert_eq!(aliens(&run).len(), 55);
    let mut moves = Vec::new();
    for _ in 0..55 * 45 {
        let before = aliens(&run);
        in_peace(&mut run, &[]);
        let moved: Vec<_> = aliens(&run).iter().zip(before).map(|(&now, then)| now - then).collect();
        assert_eq!(moved.iter().filter(|&&by| by != Vec2::ZERO).count(), 1);
        moves.push(moved.iter().sum::<Vec2>());
    }
    let legs: Vec<_> = moves.chunk_by(|a, b| a == b).map(|leg| (leg[0], leg.len() / 55)).collect();
    assert_eq!(legs, [(vec2(2.0, 0.0), 36), (vec2(0.0, 8.0), 1), (vec2(-2.0, 0.0), 8)]);
}

#[test]
fn the_rack_keeps_its_shape_while_aliens_die_in_mid_ripple() {
    let mut run = fighting(2);
    while run.game().wave == 1 {
        run.autoplay(1);
        let aliens = aliens(&run);
        for apart in aliens.iter().map(|pos| (pos - aliens[0]).abs()) {
            assert!([0.0, 2.0, 22.0].contains(&(apart.x % 24.0)) && [0.0, 8.0, 10.0].contains(&(apart.y % 18.0)));
        }
    }
}

#[test]
fn the_last_alien_is_faster_to_the_right() {
    let mut run = fighting(1);
    thin_to(&mut run, 1);
    let mut steps = Vec::new();
    for _ in 0..200 {
        let before = aliens(&run)[0].x;
        in_peace(&mut run, &[]);
        steps.push(aliens(&run)[0].x - before);
    }
    steps.dedup();
    assert_eq!(steps, [3.0, 0.0, -2.0]);
}

#[test]
fn able_has_one_shot_and_the_aliens_three_bombs_at_a_time() {
    let (mut run, mut most) = (fighting(3), (0, 0));
    run.game_mut().score = 5000;
    for _ in 0..1500 {
        run.hold(&["fire", "left"], 1);
        let (shots, bombs) = (all(&run, |it| it == Thing::Shot), all(&run, |it| matches!(it, Thing::Bomb(_))));
        most = (most.0.max(shots.len()), most.1.max(bombs.len()));
    }
    assert_eq!(most, (1, 3));
}

#[test]
fn the_aimed_bomb_falls_from_the_column_above_able() {
    for x in [130.0, 240.0, 350.0] {
        let mut run = fighting(4);
        put_able(&mut run, x);
        wait_for(&mut run, |game| game.space.iter().any(|(_, it)| it.data == Thing::Bomb(0)));
        assert!((all(&run, |it| it == Thing::Bomb(0))[0].pos.x - x).abs() <= 12.0);
    }
}

#[test]
fn a_shot_kills_only_the_lowest_alien_in_its_way() {
    let mut run = fighting(1);
    in_peace(&mut run, &["fire"]);
    (0..60).for_each(|_| in_peace(&mut run, &[]));
    assert_eq!((aliens(&run).len(), run.game().score), (54, 10));
}

#[test]
fn shots_dig_through_a_shield_bit_by_bit() {
    let mut run = fighting(1);
    put_able(&mut run, 196.0);
    while run.game().score == 0 {
        in_peace(&mut run, &["fire"]);
    }
    let worn = all(&run, |it| it == Thing::Shield).into_iter().filter_map(|it| match &it.collider {
        Collider::Mask(mask) => Some(mask.count()),
        _ => None,
    });
    let whole = ASSETS.sprites.get("shield").unwrap().at(0).mask.count();
    assert!(matches!(worn.collect::<Vec<_>>()[..], [left] if left < whole && left > whole / 2));
    assert!((3..12).contains(&run.game().ables[0].shots_fired), "{}", run.game().ables[0].shots_fired);
}

#[test]
fn the_saucer_pays_300_to_every_fifteenth_shot() {
    for (shots, jackpot) in [(14, false), (15, true), (16, false), (30, true)] {
        let mut run = fighting(1);
        run.game_mut().since_saucer = 5000;
        (0..40).for_each(|_| in_peace(&mut run, &[]));
        let game = run.game_mut();
        game.ables[0].shots_fired = shots;
        game.space.spawn(Thing::Shot.entity("shots/able", game.space[game.saucer.unwrap()].pos));
        in_peace(&mut run, &[]);
        assert!(run.game().score >= 50);
        assert_eq!(run.game().score == 300, jackpot);
    }
}

#[test]
fn three_hits_end_the_game_unless_a_life_was_earned() {
    for (score, lives) in [(0, 3), (1490, 4)] {
        let mut run = fighting(1);
        run.game_mut().score = score;
        (0..30).for_each(|_| in_peace(&mut run, &["fire"]));
        for _ in 0..lives {
            assert_eq!(run.game().phase, Phase::Fighting);
            bomb_able(&mut run);
            wait_for(&mut run, |game| !matches!(game.phase, Phase::Dying(_)));
        }
        assert!(run.game().status().over);
    }
}

#[test]
fn a_landing_ends_the_game_with_lives_to_spare() {
    let mut run = fighting(1);
    thin_to(&mut run, 2);
    while run.game().phase == Phase::Fighting {
        in_peace(&mut run, &[]);
    }
    assert!(matches!(run.game().phase, Phase::Landed(_)));
    wait_for(&mut run, |game| game.status().over);
}

#[test]
fn the_next_wave_starts_lower_behind_new_shields() {
    let mut run = fighting(1);
    let first = aliens(&run)[0];
    put_able(&mut run, 196.0);
    run.hold(&["fire"], 20);
    thin_to(&mut run, 0);
    wait_for(&mut run, |game| game.wave == 2);
    assert!(run.game().space[run.game().rack.aliens[0]].pos.y > first.y);
    let shields = all(&run, |it| it == Thing::Shield);
    assert!(shields.len() == 4 && shields.iter().all(|it| it.collider == Collider::Sprite));
}

#[test]
fn the_bot_gets_past_the_first_wave() {
    for seed in 0..8 {
        let mut run = fighting(seed);
        run.autoplay(6000);
        assert!(run.game().wave > 1, "seed {seed}");
    }
}

#[test]
fn two_players_each_have_a_shot_and_share_their_lives() {
    let mut run = Play::new(ASSETS.clone(), Start { players: 2, ..Start::default() }).unwrap();
    wait_for(&mut run, |game| game.phase == Phase::Fighting);
    run.hold_each([&["fire"], &["fire", "right"]], 1);
    assert_eq!(all(&run, |it| it == Thing::Shot).len(), 2);
    bomb_able(&mut run);
    assert_eq!((run.game().lives, all(&run, |it| it == Thing::Able).iter().filter(|it| it.hidden).count()), (2, 1));
}

#[test]
fn bombs_come_sooner_with_the_score_and_the_difficulty() {
    let first_bomb = |(score, difficulty)| {
        let mut run = fighting(1);
        (run.game_mut().score, run.game_mut().difficulty) = (score, difficulty);
        wait_for(&mut run, |game| game.space.iter().any(|(_, it)| matches!(it.data, Thing::Bomb(_))));
        run.ticks()
    };
    assert!([(0, 0), (0, 1), (1000, 1), (3000, 1), (3000, 2)].map(first_bomb).is_sorted_by(|a, b| a > b));
}
