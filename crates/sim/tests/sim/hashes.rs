//! What a state's hash depends on, and what it does not.

#![expect(clippy::disallowed_types, reason = "games use them all the same")]

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use metagine_sim::*;
use serde::{Deserialize, Serialize};

use crate::{dice::*, game};

fn hash_with<G: Game>(change: impl FnOnce(&mut G)) -> u64 {
    let mut run = Run::<G>::new(assets("6", "()"), Start::default()).unwrap();
    change(run.game_mut());
    run.hash().unwrap()
}

#[test]
fn the_sign_of_a_zero_and_the_bits_of_a_nan_do_not_count() {
    game!(Floats { short: f32, long: f64 }, |_game, _tick| ());
    let hash = |number: f64| hash_with(|game| *game = Floats { short: number as f32, long: number });
    assert_eq!(hash(0.0), hash(-0.0));
    assert_eq!(hash(f64::NAN), hash(-f64::from_bits(0x7ff8_1234_0000_0000)));
    assert_eq!(BTreeSet::from([0.0, f64::NAN, f64::INFINITY, 1e-40, -1e-40].map(hash)).len(), 5);
}

#[test]
fn the_order_of_a_hash_map_or_a_hash_set_does_not_count_but_its_contents_and_that_of_a_list_do() {
    game!(Lookup { map: HashMap<u32, Vec<u32>>, set: HashSet<u32>, list: Vec<u32> }, |_game, _tick| ());
    let hash = |change: fn(&mut Lookup)| {
        hash_with(|game: &mut Lookup| {
            game.map = (0..50).map(|key| (key, vec![key])).collect();
            game.set = (0..50).collect();
            game.list = vec![1, 2];
            change(game);
        })
    };
    assert_eq!(hash(|_| ()), hash(|_| ()));
    let changes: [fn(&mut Lookup); 5] = [
        |_| (),
        |game| game.map.extend([(1, vec![2]), (2, vec![1])]),
        |game| _ = game.set.remove(&7),
        |game| game.list.reverse(),
        |game| game.list.push(0),
    ];
    assert_eq!(BTreeSet::from(changes.map(hash)).len(), changes.len());
}

#[test]
fn a_flattened_state_that_goes_differently_does_not_verify() {
    game!(Flat { #[serde(flatten)] rolls: BTreeMap<String, i32> }, |game, tick| {
        game.rolls.insert("sides".into(), *tick.assets.data::<i32>("sides").unwrap())
    });
    let mut timeline =
        Timeline::new(Run::<Flat>::new(assets("6", "()"), Start::default()).unwrap(), Label::default(), false);
    mash(&mut timeline, 0, 100);
    assert_eq!(play_through::<Flat>(&timeline.replay(), assets("6", "()")).err(), None);
    assert_eq!(play_through::<Flat>(&timeline.replay(), assets("7", "()")).err(), Some(ReplayError::Diverged(1)));
}

#[test]
fn a_state_that_cannot_be_hashed_fails_its_run() {
    #[derive(Clone, Default, Deserialize)]
    struct Secret;

    impl Serialize for Secret {
        fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
            Err(serde::ser::Error::custom("it is a secret"))
        }
    }

    game!(Shy { secret: Secret }, |_game, _tick| ());
    let mut timeline =
        Timeline::new(Run::<Shy>::new(assets("6", "()"), Start::default()).unwrap(), Label::default(), false);
    mash(&mut timeline, 0, 100);
    assert_eq!(timeline.run().failure(), Some("the game's state cannot be hashed: it is a secret"));
}
