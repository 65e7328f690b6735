use super::*;

fn shots(run: &Play) -> usize {
    all(run, |it| matches!(it, Actor::Shot { .. })).len()
}

fn armed(weapon: Weapon) -> Play {
    let mut run = range();
    run.game_mut().space.spawn(Actor::Banana(weapon).flying(weapon.names().1, vec2(250.0, 240.0), Vec2::ZERO));
    run.hold(&[], 1);
    run
}

/// Drops a bullet past the first pilot, `aside` from its middle.
fn bomb(run: &mut Play, aside: f32) {
    let pos = run.game().space[run.game().pilots[0].id].pos + vec2(aside, -20.0);
    run.game_mut().space.spawn(Actor::Bullet.flying("shots/needle", pos, vec2(0.0, 40.0)));
    run.hold(&[], 1);
}

#[test]
fn a_key_moves_in_its_first_tick_holding_fires_steadily_and_an_early_press_is_remembered() {
    let mut run = range();
    run.hold(&["right"], 1);
    assert!(run.game().space[run.game().pilots[0].id].pos.x > 242.0);
    run.hold(&["fire"], 33);
    assert_eq!(run.game().score.shots, 3);
    for (wait, total) in [(11, 4), (3, 4)] {
        run.hold(&[], wait);
        run.hold(&["fire"], 1);
        run.hold(&[], 6);
        assert_eq!(run.game().score.shots, total);
    }
}

#[test]
fn the_whole_capsule_stays_on_the_screen() {
    let mut run = range();
    run.hold(&["left"], 200);
    assert_eq!(run.game().space[run.game().pilots[0].id].pos.x, 12.0);
}

#[test]
fn the_hit_box_is_smaller_than_able_and_a_new_capsule_is_safe_for_a_moment() {
    let mut run = range();
    bomb(&mut run, 9.0);
    assert_eq!(run.game().lives(), 3);
    bomb(&mut run, 0.0);
    assert!(run.game().lives() == 2 && run.game().frozen > 0);
    assert!(wait_for(&mut run, |run| run.game().pilots[0].is_flying()) < 90);
    bomb(&mut run, 0.0);
    assert_eq!(run.game().lives(), 2);
    for _ in 0..2 {
        run.hold(&[], 250);
        bomb(&mut run, 0.0);
    }
    wait_for(&mut run, |run| run.game().status().over);
}

#[test]
fn four_of_a_kind_in_a_row_drop_that_kinds_banana() {
    let (mut run, [s, n]) = (range(), [Kind::Scout, Kind::Drone]);
    let bananas = [s, s, s, n, s, s, s, s].map(|kind| {
        place(&mut run, kind, 100.0, 50.0);
        shoot(&mut run, vec2(100.0, 50.0), None);
        all(&run, |it| it == Actor::Banana(Weapon::Spread)).len()
    });
    assert_eq!(bananas, [0, 0, 0, 0, 0, 0, 0, 1]);
}

#[test]
fn quick_kills_build_a_multiplier_that_a_pause_ends() {
    let mut run = range();
    let mut kill_after = |ticks| {
        run.hold(&[], ticks);
        let before = run.game().score.points;
        place(&mut run, Kind::Drone, 100.0, 50.0);
        shoot(&mut run, vec2(100.0, 50.0), None);
        (run.game().score.points - before) / 20
    };
    assert_eq!([0, 9, 9, 9, 9, 9, 9, 9, 9, 70].map(&mut kill_after), [1, 1, 1, 1, 2, 2, 2, 2, 3, 1]);
}

#[test]
fn spread_fires_three_until_its_time_is_up() {
    let mut run = armed(Weapon::Spread);
    run.hold(&["fire"], 1);
    assert_eq!(shots(&run), 3);
    run.hold(&[], 480);
    run.hold(&["fire"], 1);
    assert_eq!(shots(&run), 1);
}

#[test]
fn a_beam_pierces_a_column_and_a_bomb_clears_its_neighbours() {
    for (weapon, left) in [(Weapon::Beam, 2), (Weapon::Bomb, 1)] {
        let mut run = armed(weapon);
        for (x, y) in [(240.0, 40.0), (240.0, 80.0), (240.0, 100.0), (214.0, 100.0), (266.0, 100.0)] {
            place(&mut run, Kind::Drone, x, y);
        }
        run.hold(&["fire"], 1);
        run.hold(&[], 45);
        assert_eq!(count(&run, Kind::Drone) - 3, left, "{weapon:?}");
    }
}

#[test]
fn a_shield_stops_every_bullet_while_it_lasts() {
    let mut run = armed(Weapon::Shield);
    (0..3).for_each(|_| bomb(&mut run, 0.0));
    assert_eq!(run.game().lives(), 3);
    run.hold(&[], 480);
    bomb(&mut run, 0.0);
    assert_eq!(run.game().lives(), 2);
}

#[test]
fn two_players_fly_apart_and_the_game_goes_on_while_either_does() {
    let mut run = start("normal", 2, 1);
    run.hold_each([&["left"], &["right", "fire"]], 10);
    assert!(
        run.game().pilots.iter().map(|it| run.game().space[it.id].pos.x.round()).eq([172.0, 308.0]) && shots(&run) == 1
    );
    run.game_mut().spares = 0;
    bomb(&mut run, 0.0);
    run.hold(&[], 100);
    assert!(run.game().pilots[0].is_out() && !run.game().status().over);
    // An extra life brings the first one back.
    run.game_mut().score.points = book().rules.pilot.extra_life_every;
    run.hold(&[], 2);
    assert!(run.game().pilots[0].is_flying());
}
