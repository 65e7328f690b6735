//! Opening a new run or a replay, and saying what stands in the way.

use std::sync::Arc;

use metagine_content::Assets;
use metagine_sim::{Error, Game, Header, Label, Run, Saves, Start};

/// Why a game cannot begin.
pub(crate) struct Obstacle {
    pub(crate) cause: Error,
    /// The saves without which it could, if it is for them that it cannot.
    pub(crate) saves: Vec<String>,
}

pub(crate) fn new_run<G: Game>(assets: &Arc<Assets>, start: Start) -> Result<Run<G>, Obstacle> {
    Run::new(assets.clone(), start.clone())
        .map_err(|cause| Obstacle { cause, saves: saves_to_blame::<G>(assets, &start) })
}

/// Adds the saves one at a time to a start that has none, and blames each that stops the game from beginning.
fn saves_to_blame<G: Game>(assets: &Arc<Assets>, start: &Start) -> Vec<String> {
    let begins_with =
        |saves: &Saves| Run::<G>::new(assets.clone(), Start { saves: saves.clone(), ..start.clone() }).is_ok();
    let mut good = Saves::default();
    if start.saves == good || !begins_with(&good) {
        return Vec::new();
    }
    let mut blamed = Vec::new();
    for (name, saved) in start.saves.iter() {
        good.set(name, Some(saved.clone()));
        if !begins_with(&good) {
            good.set(name, None);
            blamed.push(name.into());
        }
    }
    blamed
}

/// What to say of a replay of this game that was made under other rules.
pub(crate) fn other_rules(header: &Header, game: &Label, assets: &Assets) -> Option<String> {
    let other = if header.game.name != game.name {
        return None;
    } else if header.game.version != game.version {
        format!("version {} of the game", header.game.version)
    } else if header.assets != assets.play_hash() {
        "other assets".into()
    } else {
        return None;
    };
    Some(format!("this replay was made with {other}, and may not play as it did; its score was {}", header.score))
}
