//! `metagine look`: a picture through the post chain.

use std::path::PathBuf;

use metagine::{Offscreen, output};
use metagine_content::{Assets, Look, Lut};
use metagine_core::{AssetFile, UVec2, Vec2, parse_size};
use metagine_draw::DrawList;

use crate::Result;

/// Run a picture, as the scene at its own size, through a look.
#[derive(clap::Args)]
pub(crate) struct Show {
    /// A PNG, or any other sprite file
    image: PathBuf,
    /// A built-in look, or a look file. The tables, palettes and shaders that it names are found in --assets
    #[arg(long, value_name = "NAME|FILE", default_value = "arcade")]
    look: String,
    /// A .cube table or a PNG strip, in place of the look's own
    #[arg(long, value_name = "FILE")]
    lut: Option<PathBuf>,
    /// A game's assets folder
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// The size of the result
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: UVec2,
    /// The PNG to write
    #[arg(long, value_name = "FILE", value_parser = output::png_path)]
    out: PathBuf,
}

impl Show {
    pub(crate) fn run(&self) -> Result {
        output::prepare([&*self.image, self.look.as_ref()].into_iter().chain(self.lut.as_deref()), [&*self.out])?;
        let mut files = metagine_assets::built_in();
        self.assets.iter().try_for_each(|folder| files.add_folder(folder))?;
        let (look, look_file) = Look::asked_for(&self.look);
        let named =
            |path: &PathBuf, name: &str, ending: &str| AssetFile::on_disk(path).known_as(&format!("{name}{ending}"));
        let endings = metagine_content::Sheet::ENDINGS.iter();
        let ending = endings.copied().find(|ending| AssetFile::on_disk(&self.image).stem(ending).is_some());
        files.add([named(&self.image, "--image", ending.unwrap_or(".png"))].into_iter().chain(look_file));
        let is_strip = |path: &PathBuf| AssetFile::on_disk(path).stem(".png").is_some();
        files.add(self.lut.iter().map(|path| named(path, "--lut", Lut::ENDINGS[usize::from(is_strip(path))])));
        let assets = Assets::load(files)?;

        let mut look = assets.looks.get(look)?.clone();
        look.grade.lut = self.lut.as_ref().map(|_| "--lut".into()).or(look.grade.lut);
        let mut list = DrawList::new(assets.sprites.get("--image")?.size().as_uvec2());
        list.record(&assets, |frame| {
            *frame.look() = look;
            frame.sprite("--image", Vec2::ZERO).origin(Vec2::ZERO);
        });
        let renderer = &mut Offscreen::new(&assets)?.renderer;
        let picture = renderer.capture(&list, self.size, 1)?;
        if !renderer.failures().is_empty() {
            return Err("a pass could not be built, so nothing was written".into());
        }
        Ok(output::save_png(&self.out, &picture)?)
    }
}
