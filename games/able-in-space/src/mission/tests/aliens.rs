use super::*;

#[test]
fn every_flight_comes_from_off_the_screen_and_settles_within_reach() {
    for (act, stage) in (0..3).flat_map(|act| (0..5).map(move |stage| (act, stage))) {
        let mut run = at_stage(act, stage);
        for _ in 0..2 {
            run.hold(&[], 2);
            let aliens = |run: &Play| {
                all(run, |it| matches!(it, Actor::Alien(_))).iter().map(|it| (it.0, it.1.pos)).collect::<Vec<_>>()
            };
            assert!(aliens(&run).len() > 8 && aliens(&run).iter().all(|it| !run.game().space.area.contains(it.1)));
            for _ in 0..12 {
                run.hold(&[], 400);
                let holding = aliens(&run).into_iter().filter(|it| mood(&run, it.0) == Mood::Holding);
                assert!(holding.into_iter().all(|it| Rect::new(20.0, 30.0, 440.0, 125.0).contains(it.1)));
            }
            run.game_mut().space.retain(|it| !matches!(it.data, Actor::Alien(_)));
        }
        run.hold(&[], 1);
        assert!(matches!(run.game().phase, Phase::Tally) && bullets(&run).is_empty());
    }
}

#[test]
fn a_marcher_bombs_straight_down_and_the_last_ones_come_down_themselves() {
    let mut run = range();
    let scout = place(&mut run, Kind::Scout, 100.0, 50.0);
    wait_for(&mut run, |run| !bullets(run).is_empty());
    assert!(matches!(bullets(&run)[..], [(_, bomb)] if bomb.pos.x == 100.0 && bomb.velocity.x == 0.0));
    run.game_mut().space.retain(|it| it.pos.y > 0.0);
    run.hold(&[], 120);
    assert!(mood(&run, scout) == Mood::Loose && run.game().space[scout].pos.y > 120.0);
}

#[test]
fn a_diver_warns_then_dives_at_able_and_returns_and_pays_double_on_the_way() {
    let mut run = range();
    run.game_mut().pilots[0].safe = Timer::once(u32::MAX);
    let diver = place(&mut run, Kind::Diver, 150.0, 50.0);
    wait_for(&mut run, |run| matches!(mood(run, diver), Mood::Warning(..)));
    assert!(wait_for(&mut run, |run| mood(run, diver) == Mood::Diving) >= 40);
    wait_for(&mut run, |run| run.game().space[diver].pos.y > 240.0);
    assert!((run.game().space[diver].pos.x - 240.0).abs() < 25.0);
    wait_for(&mut run, |run| mood(run, diver) == Mood::Holding);
    wait_for(&mut run, |run| run.game().space[diver].pos.y > 120.0);
    let pos = run.game().space[diver].pos;
    shoot(&mut run, pos, None);
    assert_eq!(run.game().score.points, 120);
}

#[test]
fn a_wardens_shield_takes_three_shots_but_a_beam_goes_through() {
    let mut run = range();
    [100.0, 200.0].into_iter().for_each(|x| _ = place(&mut run, Kind::Warden, x, 50.0));
    let left = [(); 4].map(|()| (shoot(&mut run, vec2(100.0, 50.0), None), count(&run, Kind::Warden)).1);
    shoot(&mut run, vec2(200.0, 50.0), Some(Weapon::Beam));
    assert_eq!((left, count(&run, Kind::Warden)), ([2, 2, 2, 1], 0));
    assert!(all(&run, |it| matches!(it, Actor::Guard(_))).is_empty());
}

#[test]
fn a_splitter_bursts_into_two_splinters_that_part_and_leave() {
    let mut run = range();
    place(&mut run, Kind::Splitter, 100.0, 50.0);
    (0..2).for_each(|_| shoot(&mut run, vec2(100.0, 50.0), None));
    run.hold(&[], 30);
    let xs: Vec<_> = all(&run, |it| matches!(it, Actor::Alien(Alien { kind: Kind::Splinter, .. })))
        .iter()
        .map(|it| it.1.pos.x)
        .collect();
    assert!(matches!(xs[..], [a, b] if (a - b).abs() > 50.0), "{xs:?}");
    wait_for(&mut run, |run| count(run, Kind::Splinter) == 0);
}

#[test]
fn a_sniper_hits_a_pilot_who_stays_where_it_aimed_and_misses_one_who_moves() {
    for (keys, lives) in [(&[][..], 2), (&["left"], 3)] {
        let mut run = range();
        let sniper = place(&mut run, Kind::Sniper, 100.0, 50.0);
        wait_for(&mut run, |run| matches!(mood(run, sniper), Mood::Warning(..)));
        run.hold(keys, 20);
        run.hold(&[], 95);
        assert_eq!(run.game().lives(), lives);
    }
}

#[test]
fn a_carrier_launches_mites_that_home_in() {
    let mut run = range();
    place(&mut run, Kind::Carrier, 150.0, 50.0);
    wait_for(&mut run, |run| count(run, Kind::Mite) == 2);
    wait_for(&mut run, |run| {
        all(run, |it| matches!(it, Actor::Alien(_))).iter().any(|it| it.1.pos.y > 200.0 && it.1.pos.x > 220.0)
    });
}
