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
    pub y: f32,
    pub speed: f32,
    pub shot_speed: f32,
    pub lives: u32,
    pub extra_life_at: u64,
    pub death_ticks: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RackTuning {
    pub rows: Vec<Row>,
    pub columns: u8,
    pub pitch: Vec2,
    pub tops: Vec<f32>,
    pub step: f32,
    pub last_step: f32,
    pub drop: f32,
    pub margin: f32,
    pub ground: f32,
    pub quickest_note: u32,
    pub rest_ticks: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Row {
    pub sprite: Name,
    pub points: u32,
    pub color: Color,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BombTuning {
    pub kinds: Vec<BombKind>,
    pub patience: [f32; 3],
    pub reloads: Vec<(u64, u32)>,
    pub ground: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BombKind {
    pub sprite: Name,
    pub speed: f32,
    #[serde(default)]
    pub aimed: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SaucerTuning {
    pub y: f32,
    pub speed: f32,
    pub wait_ticks: u32,
    pub fewest_aliens: usize,
    pub points: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShieldTuning {
    pub xs: Vec<f32>,
    pub y: f32,
}
