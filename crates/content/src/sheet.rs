//! What every sprite format is read into, before it is packed.

use std::collections::BTreeMap;

use image::RgbaImage;
use metagine_collision::Mask;
use metagine_core::{AssetError, AssetFile, Files, Rect, Registry, Vec2, vec2};

use crate::{Boxes, Cel, Sprite, aseprite, atlas::Packer, boxes, png, sprite_file};

/// The alpha from which a pixel is solid.
const SOLID: u8 = 128;

/// The frames and animations of one sprite file.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// The frames, in the file's order.
    pub frames: Vec<Drawing>,
    /// What the file's own name plays.
    pub whole: Animation,
    /// What `name:animation` plays.
    pub animations: BTreeMap<String, Animation>,
}

/// One frame of a [`Sheet`].
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// Its pixels, with straight alpha.
    pub picture: RgbaImage,
    /// The point, in pixels from its top-left corner, that a position places.
    pub origin: Vec2,
    /// What collides in place of its pixels, if anything does. It may reach outside the picture, or be empty.
    pub hit_boxes: Option<Vec<Rect>>,
    /// Its boxes that have names, which several may share.
    pub boxes: Vec<(String, Rect)>,
}

/// An order in which to show the frames of a [`Sheet`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    /// Each step's frame and ticks.
    pub steps: Vec<(usize, u32)>,
    /// Whether it starts again, or stays on its last step.
    pub repeat: bool,
}

impl Sheet {
    /// The endings of sprite files. A `.lut.png` is not one.
    pub const ENDINGS: &[&str] = &[".png", ".sprite.ron", ".aseprite", ".ase"];
    /// The ending of the file that cuts the PNG of the same name into frames.
    pub const GRID_ENDING: &str = ".sheet.ron";

    /// Reads `file`, with its grid if that is among `files`.
    ///
    /// # Errors
    /// When either is broken, or passes one of the [`limits`](crate::limits).
    pub fn load(files: &Files, file: &AssetFile) -> Result<Self, AssetError> {
        let grid = file.stem(".png").and_then(|name| files.find(&format!("{name}{}", Self::GRID_ENDING)));
        Self::read(file, grid.as_ref())
    }

    pub(crate) fn read(file: &AssetFile, grid: Option<&AssetFile>) -> Result<Self, AssetError> {
        match grid {
            _ if file.stem(".ron").is_some() => sprite_file::rows(file),
            _ if file.stem(".png").is_none() => aseprite::load(file),
            Some(grid) => sprite_file::grid(grid, &png::load(file)?),
            None => {
                let whole = Animation { steps: vec![(0, 1)], repeat: true };
                Ok(Self { frames: vec![Drawing::new(png::load(file)?)], whole, animations: BTreeMap::new() })
            }
        }
    }

    /// Packs the frames, and adds the sprite `name` and a `name:animation` for each animation.
    fn register(&self, name: &str, packer: &mut Packer, sprites: &mut Registry<Sprite>) -> Result<(), String> {
        let cels = self.frames.iter().map(|frame| {
            let boxes = Boxes::group(&frame.boxes, frame.origin);
            Ok(Cel::new(packer.add(&frame.picture)?, frame.origin, frame.mask(), boxes))
        });
        let cels = cels.collect::<Result<Vec<_>, String>>()?;
        let named = self.animations.iter().map(|(animation, steps)| (format!("{name}:{animation}"), steps));
        for (name, Animation { steps, repeat }) in [(name.into(), &self.whole)].into_iter().chain(named) {
            if sprites.index((&name).into()).is_some() {
                let owner = name.split(':').next().unwrap_or_default();
                return Err(format!("an animation of {owner:?} also claims the name {name:?}; rename one of them"));
            }
            let sprite = Sprite::new(steps.iter().map(|&(frame, ticks)| (cels[frame].clone(), ticks)), *repeat);
            sprites.insert(&name, sprite.ok_or_else(|| format!("{name:?} has no frames"))?);
        }
        Ok(())
    }
}

impl Drawing {
    /// With its origin at the centre, and no hit box.
    pub(crate) fn new(picture: RgbaImage) -> Self {
        Self {
            origin: vec2(picture.width() as f32, picture.height() as f32) / 2.0,
            picture,
            hit_boxes: None,
            boxes: Vec::new(),
        }
    }

    /// The rectangle around the picture and its hit boxes.
    pub(crate) fn reach(&self) -> Rect {
        let own = Rect::new(0.0, 0.0, self.picture.width() as f32, self.picture.height() as f32);
        self.hit_boxes.iter().flatten().copied().fold(own, Rect::union)
    }

    fn mask(&self) -> Mask {
        if let Some(rects) = &self.hit_boxes {
            return boxes::mask(rects, self.reach(), self.origin);
        }
        let mut mask =
            Mask::from_fn(self.picture.width(), self.picture.height(), |x, y| self.picture[(x, y)][3] >= SOLID);
        mask.origin = self.origin;
        mask
    }
}

/// Every sprite among `files`. The names of their boxes are added to `box_names`.
pub(crate) fn load_all(
    files: &Files,
    packer: &mut Packer,
    box_names: &mut Registry<()>,
) -> Result<Registry<Sprite>, AssetError> {
    let mut named = files.named(Sheet::ENDINGS)?;
    named.retain(|_, file| file.stem(".lut.png").is_none());
    let grids = files.named(&[Sheet::GRID_ENDING])?;
    if let Some((name, grid)) = grids.iter().find(|(name, _)| files.find(&format!("{name}.png")).is_none()) {
        return Err(grid.error(format_args!("there is no {name}.png for this grid to cut")));
    }
    let mut sprites = Registry::new("sprite");
    for (name, file) in named {
        let sheet = Sheet::read(file, grids.get(name).copied())?;
        sheet.register(name, packer, &mut sprites).map_err(|cause| file.error(cause))?;
        for (name, _) in sheet.frames.iter().flat_map(|frame| &frame.boxes) {
            if box_names.index(name.into()).is_none() {
                box_names.insert(name, ());
            }
        }
    }
    Ok(sprites)
}
