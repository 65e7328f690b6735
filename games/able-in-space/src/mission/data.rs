//! What the files in `assets/mission` and `assets/bosses` hold. They explain their own fields.

use std::{collections::BTreeMap, sync::Arc};

use metagine::{core::range::Numbers, entity::Prefab, prelude::*};
use serde::Deserializer;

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

    /// Finds a slip before the act that has it is reached.
    pub(super) fn check(&self, assets: &Assets) -> Result<()> {
        let guns = self.rules.weapons.values().chain([&self.rules.gun]).map(|gun| gun.sprite);
        for sprite in guns.chain(self.aliens.0.values().map(|species| species.sprite)) {
            assets.sprites.get(sprite)?;
        }
        for act in &self.acts.0 {
            assets.maps.get(act.map).and(assets.palettes.get(act.palette))?;
            act.stages.iter().try_for_each(|stage| self.check_stage(stage, assets))?;
        }
        Ok(())
    }

    fn check_stage(&self, stage: &Stage, assets: &Assets) -> Result<()> {
        match stage {
            Stage::Boss(name) => _ = assets.sprites.get(assets.data::<BossPlan>(*name)?.angry)?,
            Stage::Wave(_, flights) => {
                let mut letters = flights.iter().flat_map(|(_, rows)| rows).flat_map(|row| row.chars());
                if let Some(letter) = letters.find(|&letter| letter != '.' && self.aliens.lettered(letter).is_none()) {
                    let cause =
                        format!("mission/acts.ron has the letter {letter:?}, which no alien in {ALIENS}.ron has");
                    return Err(cause.into());
                }
            }
            Stage::Bonus => {}
        }
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rules {
    pub difficulties: [Difficulty; 3],
    #[serde(deserialize_with = "small")]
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

/// Structs whose fields are all visible, and all have to be in the file. A field may name what checks it.
macro_rules! records {
    ($($name:ident { $($field:ident: $kind:ty $(= $check:literal)?),* $(,)? })*) => {$(
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name { $($(#[serde(deserialize_with = $check)])? pub $field: $kind),* }
    )*};
}

/// Names for the limits of each kind of number.
macro_rules! limits {
    ($($name:ident: $least:literal..=$most:literal),* $(,)?) => {$(
        fn $name<'de, D: Deserializer<'de>, T: Numbers + Deserialize<'de>>(from: D) -> Result<T, D::Error> {
            within::<D, T, $least, $most>(from)
        }
    )*};
}

limits! { small: 0..=100, count: 1..=100, length: -1000..=1000, size: 1..=1000, time: 0..=100_000, period: 1..=100_000, points: 0..=100_000 }

records! {
    Difficulty { lives: u32 = "count", pace: f32 = "small", speed: f32 = "small", boss_health: f32 = "small" }
    PilotRules {
        y: f32 = "length", speed: f32 = "small", hit_box: Vec2 = "size", buffer: u32 = "time",
        gone_ticks: u32 = "time", safe_ticks: u32 = "time", extra_life_every: u64,
    }
    Gun { sprite: Name, sound: Name, reload: u32 = "time", speed: f32 = "small", damage: u32 = "points", angles: Vec<f32> = "length" }
    Blast { radius: f32 = "size", damage: u32 = "points" }
    Banana { streak: u32 = "count", speed: f32 = "small", reach: f32 = "size", ticks: u32 = "time" }
    Chain { ticks: u32 = "time", kills: u32 = "count", most: u32 = "count" }
    TallyRules { ticks: u32 = "time", per_percent: u32 = "points", unharmed: u32 = "points" }
    FormationRules {
        top: f32 = "length", pitch: Vec2 = "size", creep: f32 = "small", lowest: f32 = "length",
        sway_ticks: f32 = "period", stragglers: usize,
    }
    BonusRules {
        ticks: u32 = "period", every: u32 = "period", gravity: f32 = "small", health: u32 = "period",
        hit_points: u32 = "points", points: u32 = "points", kick: f32 = "small",
    }
    Species {
        letter: char, name: String, sprite: Name, color: Color, health: u32 = "period", points: u32 = "points",
        every: f32 = "time", speed: f32 = "small", banana: Option<Weapon>,
    }
    Act { name: String, map: Name, palette: Name, music: Name, line: String, stages: Vec<Stage> = "up_to::<_, _, 100>" }
    BossPlan {
        name: String, health: u32 = "period", points: u32 = "points", y: f32 = "length", angry: Name,
        parts: Prefab<Actor>, phases: Vec<BossPhase> = "up_to::<_, _, 100>",
    }
    BossPhase { until: f32 = "small", sway: f32 = "small", attacks: Vec<(Guns, Pattern, u32)> = "up_to::<_, _, 100>" }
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

#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Acts(#[serde(deserialize_with = "up_to::<_, _, 100>")] pub Vec<Act>);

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
    Aimed(#[serde(deserialize_with = "count")] u32),
    /// Downwards, spreading.
    Fan(#[serde(deserialize_with = "count")] u32),
    /// All around.
    Ring(#[serde(deserialize_with = "count")] u32),
    /// Straight down, one after another.
    Stream(#[serde(deserialize_with = "count")] u32),
    /// A fan that arrives from one side to the other.
    Sweep(#[serde(deserialize_with = "count")] u32),
    /// A line across the screen, with one gap that can be reached.
    Curtain,
    /// Mites.
    Brood(#[serde(deserialize_with = "count")] u32),
}
