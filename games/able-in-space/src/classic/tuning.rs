//! What `assets/classic.ron` holds. The file explains its fields.

use metagine::prelude::*;

pub(crate) const TUNING: Name = Name::new("classic");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tuning {
    pub able: AbleTuning,
    pub rack: RackTuning,
    pub bombs: BombTuning,
    pub saucer: SaucerTuning,
    pub shields: ShieldTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AbleTuning {
    #[serde(deserialize_with = "within::<_, _, -1000, 1000>")]
    pub y: f32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub speed: f32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub shot_speed: f32,
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub lives: u32,
    pub extra_life_at: u64,
    #[serde(deserialize_with = "within::<_, _, 0, 100000>")]
    pub death_ticks: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RackTuning {
    #[serde(deserialize_with = "up_to::<_, _, 20>")]
    pub rows: Vec<Row>,
    #[serde(deserialize_with = "within::<_, _, 1, 40>")]
    pub columns: u8,
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub pitch: Vec2,
    #[serde(deserialize_with = "within::<_, _, -1000, 1000>")]
    pub tops: Vec<f32>,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub step: f32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub last_step: f32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub drop: f32,
    #[serde(deserialize_with = "within::<_, _, -1000, 1000>")]
    pub margin: f32,
    #[serde(deserialize_with = "within::<_, _, -1000, 1000>")]
    pub ground: f32,
    pub quickest_note: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 100000>")]
    pub rest_ticks: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Row {
    pub sprite: Name,
    #[serde(deserialize_with = "within::<_, _, 0, 1000000>")]
    pub points: u32,
    pub color: Color,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BombTuning {
    pub kinds: Vec<BombKind>,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub patience: [f32; 3],
    pub reloads: Vec<(u64, u32)>,
    #[serde(deserialize_with = "within::<_, _, -1000, 1000>")]
    pub ground: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BombKind {
    pub sprite: Name,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub speed: f32,
    #[serde(default)]
    pub aimed: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SaucerTuning {
    #[serde(deserialize_with = "within::<_, _, -1000, 1000>")]
    pub y: f32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub speed: f32,
    pub wait_ticks: u32,
    pub fewest_aliens: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000000>")]
    pub points: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShieldTuning {
    #[serde(deserialize_with = "within::<_, _, -1000, 1000>")]
    pub xs: Vec<f32>,
    #[serde(deserialize_with = "within::<_, _, -1000, 1000>")]
    pub y: f32,
}
