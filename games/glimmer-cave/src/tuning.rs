//! The shape of `assets/tuning.ron`, which explains each number.

use metagine::prelude::*;

/// It is read in each tick and never kept, so that an edit shows in the running game.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tuning {
    pub(crate) levels: Vec<(Name, String)>,
    #[serde(deserialize_with = "within::<_, _, 1, 20>")]
    pub(crate) lives: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 10>")]
    pub(crate) gravity: f32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub(crate) fall_speed: f32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub(crate) run_speed: f32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub(crate) grip: f32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub(crate) climb_speed: f32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub(crate) jump_speed: f32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub(crate) hop_speed: f32,
    pub(crate) coyote_ticks: u32,
    pub(crate) buffer_ticks: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub(crate) bat_speed: f32,
    #[serde(deserialize_with = "within::<_, _, 0, 10000>")]
    pub(crate) bat_hearing: f32,
    #[serde(deserialize_with = "within::<_, _, 1, 100000>")]
    pub(crate) bat_rethink: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 1000000>")]
    pub(crate) gem_points: u64,
    #[serde(deserialize_with = "within::<_, _, 0, 1000000>")]
    pub(crate) bat_points: u64,
    #[serde(deserialize_with = "within::<_, _, 0, 1000000>")]
    pub(crate) life_points: u64,
    #[serde(deserialize_with = "within::<_, _, 1, 100000>")]
    pub(crate) fade_ticks: u32,
    #[serde(deserialize_with = "within::<_, _, 1, 100000>")]
    pub(crate) ending_ticks: u32,
}
