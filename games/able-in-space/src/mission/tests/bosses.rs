use std::collections::BTreeSet;

use super::*;
use crate::mission::{boss::Boss, data::BossPlan};

fn facing(act: usize) -> Play {
    let mut run = at_stage(act, 5);
    run.hold(&[], 261);
    run
}

fn boss(run: &mut Play) -> &mut Boss {
    let Phase::Boss(boss) = &mut run.game_mut().phase else { panic!("there is no boss") };
    boss
}

#[test]
fn the_vent_that_the_signal_names_takes_triple_damage_and_the_gaps_between_parts_none() {
    for act in 0..3 {
        let (mut run, book) = (facing(act), book());
        let signal = run.game().signal(&book).unwrap().0;
        for (vent, word) in ["LEFT", "MIDDLE", "RIGHT"].into_iter().enumerate() {
            let (before, pos) = (boss(&mut run).health, all(&run, |it| it == Actor::Vent(vent))[0].1.pos);
            shoot(&mut run, pos, None);
            assert_eq!(before - boss(&mut run).health, if signal.contains(word) { 3 } else { 1 });
        }
        let body = all(&run, |it| it == Actor::Body)[0].1.bounds(&ASSETS);
        let corners = body.grown(-1.0).corners().map(|corner| run.game().space.query(&ASSETS).point(corner).len());
        assert!(corners.contains(&0));
    }
}

#[test]
fn limbs_break_off_fall_away_and_stop_firing() {
    let mut run = facing(0);
    while let Some(&(_, limb)) = all(&run, |it| matches!(it, Actor::Limb(_))).first() {
        let pos = limb.pos;
        shoot(&mut run, pos, None);
    }
    run.game_mut().space.retain(|it| it.data != Actor::Bullet);
    for _ in 0..600 {
        run.hold(&[], 1);
        assert!(bullets(&run).iter().all(|it| it.1.sprite == Some("shots/orb".into())));
    }
    assert!(all(&run, |it| it == Actor::Effect).is_empty());
}

/// Whether some way of steering gets through the next `ticks` of what is fired, by trying them all.
fn can_be_dodged(run: &mut Play, ticks: u32) -> bool {
    let mut places = BTreeSet::from([100]);
    for _ in 0..ticks {
        run.hold(&[], 1);
        let (bullets, box_at) =
            (bullets(run), |place: i32| Rect::centered(vec2(place as f32 * 2.4, 244.0), vec2(14.0, 17.0)));
        let near: Vec<_> = bullets.iter().map(|it| it.1.bounds(&ASSETS)).filter(|it| it.max.y > 230.0).collect();
        places = places
            .iter()
            .flat_map(|at| [at - 1, *at, at + 1])
            .filter(|&at| (5..195).contains(&at) && !near.iter().any(|it| it.overlaps(box_at(at))))
            .collect();
    }
    !places.is_empty()
}

#[test]
fn each_phase_fires_in_its_own_way_and_can_be_dodged_on_hard() {
    for act in 0..3 {
        let mut run = facing(act);
        run.game_mut().difficulty = 2;
        let (plan, mut volleys) = (ASSETS.data::<BossPlan>(boss(&mut run).plan).unwrap(), BTreeSet::new());
        for (number, phase) in plan.phases.iter().enumerate() {
            boss(&mut run).health = (boss(&mut run).full_health as f32 * phase.until) as u32 + 2;
            let fired = (0..600).map(|_| (run.hold(&[], 1), bullets(&run).iter().filter(|it| it.1.age == 1).count()).1);
            assert!(volleys.insert(fired.collect::<BTreeSet<_>>()) && boss(&mut run).phase == number, "{volleys:?}");
            run.game_mut().space.retain(|it| it.data != Actor::Bullet);
            assert!(can_be_dodged(&mut run, 900), "{} in phase {number}", plan.name);
        }
        assert_eq!(all(&run, |it| it == Actor::Body)[0].1.sprite, Some(plan.angry));
        boss(&mut run).health = 0;
        wait_for(&mut run, |run| matches!(run.game().phase, Phase::Tally));
        assert!(run.game().score.points >= plan.points.into() && all(&run, |it| it.layers().is > 1).is_empty());
    }
}

#[test]
fn in_the_bonus_stage_nothing_harms_and_a_shot_knocks_wreckage_upwards() {
    let mut run = at_stage(0, 6);
    run.game_mut().pilots[0].safe = Timer::default();
    run.hold(&[], 150);
    let (wreck, pos) = all(&run, |it| matches!(it, Actor::Wreck(..))).first().map(|it| (it.0, it.1.pos)).unwrap();
    let falling = run.game().space[wreck].velocity.y;
    shoot(&mut run, pos, None);
    run.hold(&[], 1);
    assert!(falling > 0.3 && run.game().space[wreck].velocity.y < falling - 0.6);
    run.check_determinism(600).unwrap();
    wait_for(&mut run, |run| (assert!(bullets(run).is_empty()), matches!(run.game().phase, Phase::Tally)).1);
    assert!(!run.game().score.harmed);
}
