//! What every sprite format is read into, before it is packed.

use std::{collections::BTreeMap, sync::Arc};

use image::RgbaImage;
use metagine_collision::Mask;
use metagine_core::{AssetError, AssetFile, Registry, Vec2};

use crate::{Cel, Sprite, atlas::Packer, png, rows};

/// The alpha from which a pixel is solid.
const SOLID: u8 = 128;

/// The pictures of one file, with straight alpha.
pub(crate) struct Sheet {
    pub(crate) pictures: Vec<RgbaImage>,
    /// The centre when there is none.
    pub(crate) origin: Option<Vec2>,
    /// What the file's own name plays.
    pub(crate) whole: Animation,
    pub(crate) animations: BTreeMap<String, Animation>,
}

pub(crate) struct Animation {
    /// Each step's picture and ticks.
    pub(crate) steps: Vec<(usize, u32)>,
    pub(crate) repeat: bool,
}

impl Sheet {
    pub(crate) const ENDINGS: &[&str] = &[".png", ".sprite.ron"];

    pub(crate) fn load(file: &AssetFile) -> Result<Self, AssetError> {
        if file.stem(".png").is_none() {
            return rows::load(file);
        }
        let whole = Animation { steps: vec![(0, 1)], repeat: true };
        Ok(Self { pictures: vec![png::load(file)?], origin: None, whole, animations: BTreeMap::new() })
    }

    /// Packs the pictures, and adds the sprite `name` and a `name:animation` for each animation.
    pub(crate) fn register(
        self,
        name: &str,
        packer: &mut Packer,
        sprites: &mut Registry<Sprite>,
    ) -> Result<(), String> {
        let cels = self.pictures.iter().map(|picture| {
            let region = packer.add(picture)?;
            let mut mask = Mask::from_fn(picture.width(), picture.height(), |x, y| picture[(x, y)][3] >= SOLID);
            mask.origin = self.origin.unwrap_or(mask.origin);
            Ok(Cel { region, origin: mask.origin, mask: Arc::new(mask) })
        });
        let cels = cels.collect::<Result<Vec<_>, String>>()?;
        let named = self.animations.iter().map(|(animation, steps)| (format!("{name}:{animation}"), steps));
        for (name, Animation { steps, repeat }) in [(name.into(), &self.whole)].into_iter().chain(named) {
            if let Some((frame, _)) = steps.iter().find(|(frame, _)| *frame >= cels.len()) {
                return Err(format!(
                    "{name:?} shows frame {frame}, but there are {} frames, counted from 0",
                    cels.len()
                ));
            }
            let sprite = Sprite::new(steps.iter().map(|&(frame, ticks)| (cels[frame].clone(), ticks)), *repeat);
            sprites.insert(&name, sprite.ok_or_else(|| format!("{name:?} has no frames"))?);
        }
        Ok(())
    }
}
