//! The settings of the post chain. The defaults change nothing, and an effect that is off costs nothing.

mod filter;
mod knobs;
mod pass;
mod shader;

use std::{path::Path, sync::Arc};

use metagine_core::{AssetError, AssetFile, Name, Registry, UnknownName};
use serde::{Deserialize, Serialize};

pub use self::{
    filter::{Grade, Group, Groups, Pixels},
    pass::{Pass, Value},
    shader::Shader,
};
use crate::{Lut, Palette, Sprite, range::within};

/// How the scene reaches the window, from a `.look.ron` file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Look {
    /// Into how many steps a pixel is cut each way, from 1 to 16, so that things can move by less than a whole one. No
    /// more are used than the window can show. A frame cannot change it.
    #[serde(deserialize_with = "within::<_, _, 1000, 16_000>")]
    pub subpixels: u32,
    /// How wide the glowing beam is that draws thin lines, in pixels up to 2. At 0 they are rows of pixels.
    #[serde(deserialize_with = "within::<_, _, 0, 2000>")]
    pub beam: f32,
    /// The shafts from a game's lights.
    pub rays: Rays,
    /// Changes of colour.
    pub grade: Grade,
    /// Larger pixels and fewer colours.
    pub pixels: Pixels,
    /// The game's own shaders, in the order in which they run.
    pub passes: Arc<[Pass]>,
    /// The glow around what is bright, and the trail it leaves.
    pub bloom: Bloom,
    /// How large the scene is shown.
    pub scaling: Scaling,
    /// How far each pixel blends into its neighbours, from 0 to 1.
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub softness: f32,
    /// How far the light swings above and below its mean from one scanline to the next, from 0 to 1.
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub scanlines: f32,
    /// The pattern of the phosphors.
    pub mask: ShadowMask,
    /// How far the glass bulges, from 0 to 1.
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub curvature: f32,
    /// How much darker the edges are, from 0 to 1.
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub vignette: f32,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            subpixels: 1,
            beam: 0.0,
            rays: Rays::default(),
            grade: Grade::default(),
            pixels: Pixels::default(),
            passes: Arc::default(),
            bloom: Bloom::default(),
            scaling: Scaling::default(),
            softness: 0.0,
            scanlines: 0.0,
            mask: ShadowMask::default(),
            curvature: 0.0,
            vignette: 0.0,
        }
    }
}

impl Look {
    /// The name of the look that a command line asks for. A path comes with its file, to add to the assets.
    pub fn asked_for(name_or_path: &str) -> (Name, Option<AssetFile>) {
        let path = Path::new(name_or_path);
        if path.extension().is_some() || path.is_file() {
            ("--look".into(), Some(AssetFile::on_disk(path).known_as("--look.look.ron")))
        } else {
            (name_or_path.into(), None)
        }
    }

    pub(crate) fn load(
        file: &AssetFile,
        luts: &Registry<Lut>,
        palettes: &Registry<Palette>,
        shaders: &Registry<Shader>,
        sprites: &Registry<Sprite>,
    ) -> Result<Self, AssetError> {
        let look: Self = file.ron()?;
        look.grade.lut.map(|name| luts.get(name)).transpose().map_err(|it| misnamed(file, it))?;
        look.pixels.palette.map(|name| palettes.get(name)).transpose().map_err(|it| misnamed(file, it))?;
        for pass in look.passes.iter() {
            let shader = shaders.get(pass.shader).map_err(|it| misnamed(file, it))?;
            for uniform in pass.uniforms.keys().chain(pass.textures.keys()) {
                shader.check(*uniform).map_err(|it| misnamed(file, it))?;
            }
            for sprite in pass.textures.values() {
                sprites.get(*sprite).map_err(|it| misnamed(file, it))?;
            }
        }
        Ok(look)
    }
}

/// An error on the line of `file` that has the unknown name in quotes.
pub(crate) fn misnamed(file: &AssetFile, unknown: UnknownName) -> AssetError {
    file.error_at(|text| Name::new(text) == unknown.name, &unknown)
}

/// God rays. They cost nothing in a frame that has no light.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Rays {
    /// How much of them is added, from 0, which is off, to 4.
    #[serde(deserialize_with = "within::<_, _, 0, 4000>")]
    pub strength: f32,
    /// Their size as a share of the scene's, from 0.125 to 1. Smaller ones are softer and cheaper.
    #[serde(deserialize_with = "within::<_, _, 125, 1000>")]
    pub resolution: f32,
}

impl Default for Rays {
    fn default() -> Self {
        Self { strength: 1.0, resolution: 0.5 }
    }
}

/// A blurred copy of what is bright, added to the picture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Bloom {
    /// How much of it is added, from 0, which is off, to 8.
    #[serde(deserialize_with = "within::<_, _, 0, 8000>")]
    pub strength: f32,
    /// The luminance, from 0 to 1, from which a pixel passes whole.
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub threshold: f32,
    /// How far under the threshold the ramp down to `dim` reaches, from 0 to 1.
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub ramp: f32,
    /// What pixels under the ramp are multiplied by, from 0 to 1.
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub dim: f32,
    /// The size of the blur as a share of the scene's, from 0.125 to 1. A smaller one is wider and cheaper.
    #[serde(deserialize_with = "within::<_, _, 125, 1000>")]
    pub resolution: f32,
    /// How many times it is blurred each way, from 1 to 4.
    #[serde(deserialize_with = "within::<_, _, 1000, 4000>")]
    pub passes: u32,
    /// The share of the glow that is left a tick later, from 0 to 0.99.
    #[serde(deserialize_with = "within::<_, _, 0, 990>")]
    pub persistence: f32,
}

impl Default for Bloom {
    fn default() -> Self {
        Self { strength: 0.0, threshold: 0.7, ramp: 0.2, dim: 0.1, resolution: 0.5, passes: 1, persistence: 0.0 }
    }
}

/// How large the scene is shown. Either way its aspect is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scaling {
    /// As large as fits, with the edges of pixels blended just enough that nothing shimmers.
    #[default]
    Fit,
    /// The largest whole multiple that fits.
    Whole,
}

/// The coloured phosphors, in the window's own pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct ShadowMask {
    /// How they are laid out.
    pub pattern: Pattern,
    /// How plainly they show, from 0, which is off, to 1.
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub strength: f32,
}

/// A layout of phosphors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pattern {
    /// Upright stripes of red, green and blue, which keep the picture's brightness.
    #[default]
    Grille,
    /// Every other row dark, and on the lit rows a reddish, a greenish, a bluish and a dark pixel in turn.
    Classic,
}
