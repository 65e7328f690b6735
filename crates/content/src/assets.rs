use std::sync::{
    Arc, Mutex, OnceLock, PoisonError,
    atomic::{AtomicU64, Ordering},
};

use metagine_core::{AssetError, AssetFile, Files, Name, Registry, UnknownName};

use crate::{
    Atlas, Data, Emitter, Font, Look, Lut, Map, Palette, Sprite, Swaps, atlas::Packer, data::DataFiles, look::Shader,
    sheet, tmx,
};

/// Everything that a game draws and collides with, by name.
#[derive(Debug)]
pub struct Assets {
    /// Each sprite file, and each of its animations as `file:animation`.
    pub sprites: Registry<Sprite>,
    /// The names that [boxes](crate::Boxes) have on any sprite.
    pub box_names: Registry<()>,
    /// The tile maps.
    pub maps: Registry<Map>,
    /// The fonts. The one named `font` is the default.
    pub fonts: Registry<Font>,
    /// The looks.
    pub looks: Registry<Look>,
    /// The game's own post passes.
    pub shaders: Registry<Shader>,
    /// The game's own shaders for sprites.
    pub sprite_shaders: Registry<Shader>,
    /// The bursts of particles.
    pub particles: Registry<Vec<Emitter>>,
    /// The palettes.
    pub palettes: Registry<Palette>,
    /// What each palette does to a sprite.
    pub swaps: Swaps,
    /// The colour look-up tables.
    pub luts: Registry<Lut>,
    /// The pixels of all the sprites and fonts.
    pub atlas: Atlas,
    data: DataFiles,
    files: Files,
    /// A number that no other assets in this process have.
    pub serial: u64,
    /// What frames have had to leave out, each once.
    undrawn: Mutex<Vec<String>>,
    pub(crate) play_hash: OnceLock<u64>,
}

impl Assets {
    /// Loads every asset among `files`, and ignores the other files.
    ///
    /// # Errors
    /// For the first file that is broken, or that claims the name of another.
    pub fn load(files: Files) -> Result<Self, AssetError> {
        static LOADS: AtomicU64 = AtomicU64::new(0);
        let mut packer = Packer::new();
        let mut box_names = Registry::new("box");
        let sprites = sheet::load_all(&files, &mut packer, &mut box_names)?;
        let maps = tmx::load_all(&files, &mut packer)?;
        let fonts = Font::load_all(&files, &mut packer)?;
        let particles =
            load_all("burst", &files, &[".particles.ron"], |file| Emitter::load(file, &sprites, &mut packer))?;
        let [shaders, sprite_shaders] = Shader::load_all(&files)?;
        let palettes = Palette::load_all(&files)?;
        let luts = load_all("look-up table", &files, Lut::ENDINGS, Lut::load)?;
        let load_look = |file: &_| Look::load(file, &luts, &palettes, &shaders, &sprites);
        let looks = load_all("look", &files, &[".look.ron"], load_look)?;
        let data = DataFiles::new(&files)?;
        Ok(Self {
            sprites,
            box_names,
            maps,
            fonts,
            looks,
            shaders,
            sprite_shaders,
            particles,
            swaps: Swaps::new(&palettes),
            palettes,
            luts,
            atlas: packer.finish(),
            data,
            files,
            serial: LOADS.fetch_add(1, Ordering::Relaxed),
            undrawn: Mutex::default(),
            play_hash: OnceLock::new(),
        })
    }

    /// Loads `files` as the next version of these assets. Each data file that has been read is read again.
    ///
    /// # Errors
    /// As for [`load`](Self::load), and when a data file no longer holds the type that it was read as.
    pub fn reload(&self, files: Files) -> Result<Self, AssetError> {
        let next = Self::load(files)?;
        next.data.parse_like(&self.data)?;
        Ok(next)
    }

    /// The files that these assets came from.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The game's own data, from the file `name.ron`. It is parsed once, and later calls do not allocate, so ask
    /// for it each tick instead of keeping a copy: then an edit shows in the running game.
    ///
    /// # Errors
    /// When there is no such file, or it does not hold a `T`.
    pub fn data<T: Data>(&self, name: impl Into<Name>) -> Result<Arc<T>, AssetError> {
        self.data.get(name.into())
    }

    /// Like [`data`](Self::data), for callers that cannot fail: an error is logged once, and kept for
    /// [`first_miss`](Self::first_miss).
    pub fn data_or_report<T: Data>(&self, name: impl Into<Name>) -> Option<Arc<T>> {
        self.data.get_or_report(name.into())
    }

    /// Reports, as [`data_or_report`](Self::data_or_report) would, that a data file is used in a way that cannot work.
    pub fn report_data(&self, name: impl Into<Name>, cause: &str) {
        self.data.report_use(name.into(), cause);
    }

    /// The number of a palette among the [`swaps`](Self::swaps). One that is unknown or is not a swap is reported, and
    /// changes nothing.
    pub fn swap_or_report(&self, palette: Name) -> u16 {
        let number = self.palettes.index_or_report(palette).map_or(Ok(Swaps::NONE), |index| self.swaps.number(index));
        number.inspect_err(|cause| self.report_undrawn(cause)).unwrap_or(Swaps::NONE)
    }

    /// Logs once why a frame leaves something out, and keeps that for [`first_miss`](Self::first_miss).
    #[cold]
    pub fn report_undrawn(&self, cause: &str) {
        let mut known = self.undrawn.lock().unwrap_or_else(PoisonError::into_inner);
        if known.iter().all(|other| other != cause) {
            log::error!("{cause}");
            known.push(cause.into());
        }
    }

    /// Something that the game asked for and had to go without.
    pub fn first_miss(&self) -> Option<Miss> {
        let names = [
            self.sprites.first_miss(),
            self.box_names.first_miss(),
            self.maps.first_miss().or_else(|| self.maps.values().iter().find_map(Map::first_miss)),
            self.fonts.first_miss(),
            self.looks.first_miss(),
            self.shaders.first_miss(),
            self.sprite_shaders.first_miss(),
            self.shaders.values().iter().chain(self.sprite_shaders.values()).find_map(Shader::first_miss),
            self.particles.first_miss(),
            self.palettes.first_miss(),
            self.luts.first_miss(),
        ];
        let name = names.into_iter().flatten().next().map(Miss::Name);
        let undrawn = self.undrawn.lock().unwrap_or_else(PoisonError::into_inner).first().cloned().map(Miss::Undrawn);
        self.data.first_miss().map(Miss::Data).or(name).or(undrawn)
    }
}

/// Why a game had to go without an asset.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Miss {
    /// Nothing has the name.
    #[error(transparent)]
    Name(UnknownName),
    /// A data file is absent, or does not hold what was asked for.
    #[error(transparent)]
    Data(AssetError),
    /// A frame has passed a limit, or has asked for something that cannot be drawn.
    #[error("{0}")]
    Undrawn(String),
}

/// Each file that has one of `endings`, as `load` reads it.
fn load_all<T>(
    kind: &'static str,
    files: &Files,
    endings: &[&str],
    mut load: impl FnMut(&AssetFile) -> Result<T, AssetError>,
) -> Result<Registry<T>, AssetError> {
    let mut registry = Registry::new(kind);
    for (name, file) in files.named(endings)? {
        registry.insert(name, load(file)?);
    }
    Ok(registry)
}
