//! What the files in `assets/mission` and `assets/bosses` hold. They explain their own fields.

use std::{collections::BTreeMap, sync::Arc};

use metagine::{entity::Prefab, prelude::*};

use super::actor::{Actor, Kind, Weapon};

pub(crate) const ALIENS: Name = Name::new("mission/aliens");

/// All of them but the bosses', as they are in this tick.
pub(super) struct Book {
    pub rules: Arc<Rules>,
    pub aliens: Arc<Aliens>,
    pub acts: Arc<Acts>,
}

impl Book {
    pub(super) fn open(assets: &Assets) -> Result<Self> {
        Ok(Self {
            rules: assets.data("mission/rules")?,
            aliens: assets.data(ALIENS)?,
            acts: assets.data("mission/acts")?,
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rules {
    pub difficulties: [Difficulty; 3],
    pub loop_step: f32,
    pub pilot: PilotRules,
    pub gun: Gun,
    pub weapons: BTreeMap<Weapon, Gun>,
    pub blast: Blast,
    pub banana: Banana,
    pub chain: Chain,
    pub tally: TallyRules,
    pub formation: FormationRules,
    pub bonus: BonusRules,
}

/// Structs whose fields are all visible, and all have to be in the file.
macro_rules! records {
    ($($name:ident { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name { $(pub $field: $kind),* }
    )*};
}

records! {
    Difficulty { lives: u32, pace: f32, speed: f32, boss_health: f32 }
    PilotRules { y: f32, speed: f32, hit_box: Vec2, buffer: u32, gone_ticks: u32, safe_ticks: u32, extra_life_every: u64 }
    Gun { sprite: Name, sound: Name, reload: u32, speed: f32, damage: u32, angles: Vec<f32> }
    Blast { radius: f32, damage: u32 }
    Banana { streak: u32, speed: f32, reach: f32, ticks: u32 }
    Chain { ticks: u32, kills: u32, most: u32 }
    TallyRules { ticks: u32, per_percent: u32, unharmed: u32 }
    FormationRules { top: f32, pitch: Vec2, creep: f32, lowest: f32, sway_ticks: f32, stragglers: usize }
    BonusRules { ticks: u32, every: u32, gravity: f32, health: u32, hit_points: u32, points: u32, kick: f32 }
    Species { letter: char, name: String, sprite: Name, color: Color, health: u32, points: u32, every: f32, speed: f32, banana: Option<Weapon> }
    Act { name: String, map: Name, palette: Name, music: Name, line: String, stages: Vec<Stage> }
    BossPlan { name: String, health: u32, points: u32, y: f32, angry: Name, parts: Prefab<Actor>, phases: Vec<BossPhase> }
    BossPhase { until: f32, sway: f32, attacks: Vec<(Guns, Pattern, u32)> }
}

/// Every kind of alien.
#[derive(Deserialize)]
#[serde(try_from = "BTreeMap<Kind, Species>")]
pub(crate) struct Aliens(BTreeMap<Kind, Species>);

impl TryFrom<BTreeMap<Kind, Species>> for Aliens {
    type Error = &'static str;

    fn try_from(all: BTreeMap<Kind, Species>) -> Result<Self, Self::Error> {
        if all.len() > Kind::Mite as usize { Ok(Self(all)) } else { Err("a kind of alien is missing") }
    }
}

impl Aliens {
    pub(crate) fn of(&self, kind: Kind) -> &Species {
        &self.0[&kind]
    }

    pub(super) fn lettered(&self, letter: char) -> Option<Kind> {
        self.0.iter().find(|(_, species)| species.letter == letter).map(|(kind, _)| *kind)
    }
}

/// At least one act, each with at least one stage.
#[derive(Deserialize)]
#[serde(try_from = "Vec<Act>")]
pub(super) struct Acts(pub Vec<Act>);

impl TryFrom<Vec<Act>> for Acts {
    type Error = &'static str;

    fn try_from(all: Vec<Act>) -> Result<Self, Self::Error> {
        let full = !all.is_empty() && all.iter().all(|act| !act.stages.is_empty());
        if full { Ok(Self(all)) } else { Err("there has to be an act, and a stage in each") }
    }
}

#[derive(Deserialize)]
pub(crate) enum Stage {
    Wave(String, Vec<(Entry, Vec<String>)>),
    Boss(Name),
    Bonus,
}

/// A flight's way in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Entry {
    Rain,
    Sides,
    Loop,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub(crate) enum Guns {
    Body,
    Limbs,
}

/// What a gun fires, and how many.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) enum Pattern {
    /// At the nearest pilot, and to either side.
    Aimed(u32),
    /// Downwards, spreading.
    Fan(u32),
    /// All around.
    Ring(u32),
    /// Straight down, one after another.
    Stream(u32),
    /// A fan that arrives from one side to the other.
    Sweep(u32),
    /// A line across the screen, with one gap that can be reached.
    Curtain,
    /// Mites.
    Brood(u32),
}
