use metagine_core::{AssetError, Files, Registry, UnknownName};
use serde::de::DeserializeOwned;

use crate::{Atlas, Font, Look, Sprite, atlas::Packer, sheet::Sheet};

/// Everything that a game draws and collides with, by name.
#[derive(Debug)]
pub struct Assets {
    /// Each sprite file, and each of its animations as `file:animation`.
    pub sprites: Registry<Sprite>,
    /// The fonts. The one named `font` is the default.
    pub fonts: Registry<Font>,
    /// The looks.
    pub looks: Registry<Look>,
    /// The pixels of all the sprites and fonts.
    pub atlas: Atlas,
    files: Files,
}

impl Assets {
    /// Loads every sprite, font and look among `files`.
    ///
    /// # Errors
    /// For the first file that is broken, or that claims the name of another.
    pub fn load(files: Files) -> Result<Self, AssetError> {
        let mut packer = Packer::new();
        let mut sprites = Registry::new("sprite");
        for (name, file) in files.named(Sheet::ENDINGS)? {
            Sheet::load(file)?.register(name, &mut packer, &mut sprites).map_err(|cause| file.error(cause))?;
        }
        let mut fonts = Registry::new("font");
        for (name, file) in files.named(&[".font.ron"])? {
            fonts.insert(name, Font::load(file, &mut packer)?);
        }
        let mut looks = Registry::new("look");
        for (name, file) in files.named(&[".look.ron"])? {
            looks.insert(name, file.ron()?);
        }
        Ok(Self { sprites, fonts, looks, atlas: packer.finish(), files })
    }

    /// The game's own data, from the file `name.ron`.
    ///
    /// # Errors
    /// When there is no such file, or it does not hold a `T`.
    pub fn data<T: DeserializeOwned>(&self, name: &str) -> Result<T, AssetError> {
        let mut files = Registry::new("data file");
        for (name, file) in self.files.named(&[".ron"])? {
            files.insert(name, file);
        }
        files.get(name).map_err(|cause| AssetError::new(format_args!("{name}.ron"), cause))?.ron()
    }

    /// The first unknown name that the game drew or collided with.
    pub fn first_miss(&self) -> Option<UnknownName> {
        self.sprites.first_miss().or_else(|| self.fonts.first_miss())
    }
}
