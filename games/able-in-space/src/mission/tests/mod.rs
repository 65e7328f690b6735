//! Each rule, alien and boss phase, on a stage that is set for it.

mod aliens;
mod bosses;
mod course;
mod pilots;

use metagine::prelude::*;

use super::{
    Mission, Phase,
    actor::{Actor, Kind, Weapon},
    alien::{Alien, Mood},
    data::Book,
    formation::Formation,
};
use crate::tests::ASSETS;

type Play = Run<Mission>;

fn book() -> Book {
    Book::open(&ASSETS).unwrap()
}

fn start(difficulty: &str, players: usize, seed: u64) -> Play {
    Play::new(ASSETS.clone(), Start { seed, players, difficulty: Some(difficulty.into()), ..Start::default() }).unwrap()
}

/// A wave with no flights to come, in which Able is at 240 and three aliens wait off the screen, so that it goes on.
fn range() -> Play {
    let mut run = start("normal", 1, 1);
    let game = run.game_mut();
    (game.phase, game.pilots[0].has_fired) = (Phase::Wave(Formation::spent()), true);
    let waiting = Mood::Arriving { entry: super::data::Entry::Rain, ticks: -99_999 };
    (0..3).for_each(|_| _ = game.spawn_alien(Kind::Drone, (Vec2::ZERO, waiting), vec2(0.0, -40.0), &book()));
    run
}

/// A game that begins at a stage, in which Able is safe.
fn at_stage(act: usize, stage: usize) -> Play {
    let mut run = start("normal", 1, 1);
    let game = run.game_mut();
    (game.act, game.stage, game.since, game.pilots[0].safe) = (act, stage, 999, Timer::once(u32::MAX));
    run.hold(&[], 1);
    run
}

fn place(run: &mut Play, kind: Kind, x: f32, y: f32) -> Id {
    run.game_mut().spawn_alien(kind, (vec2(x, y), Mood::Holding), vec2(x, y), &book())
}

/// Puts a plain shot, or a weapon's, just under a place, and lets it hit.
fn shoot(run: &mut Play, pos: Vec2, weapon: Option<Weapon>) {
    let shot =
        Actor::Shot { weapon, damage: 1, scored: false }.flying("shots/able", pos + vec2(0.0, 26.0), vec2(0.0, -30.0));
    run.game_mut().frozen = 0;
    run.game_mut().space.spawn(Entity { lifetime: Some(2), ..shot });
    run.hold(&[], 1);
}

fn all(run: &Play, wanted: impl Fn(Actor) -> bool) -> Vec<(Id, &Entity<Actor>)> {
    run.game().space.iter().filter(|(_, it)| wanted(it.data)).collect()
}

fn bullets(run: &Play) -> Vec<(Id, &Entity<Actor>)> {
    all(run, |it| it == Actor::Bullet)
}

fn count(run: &Play, kind: Kind) -> usize {
    all(run, |it| matches!(it, Actor::Alien(alien) if alien.kind == kind)).len()
}

fn mood(run: &Play, id: Id) -> Mood {
    let Actor::Alien(Alien { mood, .. }) = run.game().space[id].data else { panic!("it is no alien") };
    mood
}

/// Returns the ticks that it took.
#[track_caller]
fn wait_for(run: &mut Play, done: impl Fn(&Play) -> bool) -> usize {
    (0..20_000).position(|_| done(run) || (run.hold(&[], 1), false).1).expect("it never happened")
}
