//! A renderer with some assets, and ways to look at what it draws.

use std::{collections::BTreeSet, io::Cursor};

use metagine_content::{Assets, Look, RgbaImage};
use metagine_core::{AssetFile, UVec2, uvec2};
use metagine_draw::{DrawList, Effects, Frame};
use metagine_render::Renderer;
use metagine_window::{Api, Headless};

pub(crate) const SIZE: UVec2 = uvec2(96, 64);
pub(crate) type Rgb = [u8; 3];

pub(crate) struct Screen {
    pub(crate) renderer: Renderer,
    pub(crate) assets: Assets,
    pub(crate) look: Look,
    pub(crate) effects: Effects,
    pub(crate) list: DrawList,
}

/// Runs `test` on each kind of GL.
pub(crate) fn on_each_gl(files: &[AssetFile], test: impl Fn(&mut Screen)) {
    for &api in Api::ALL {
        let context = Headless::new(&[api]).unwrap();
        let (mut renderer, assets) = (Renderer::new(context.gl()).unwrap(), load(files));
        renderer.set_assets(&assets).unwrap();
        let mut screen =
            Screen { renderer, assets, look: Look::default(), effects: Effects::new(1), list: DrawList::new(SIZE) };
        test(&mut screen);
        assert_eq!((screen.renderer.failures(), screen.assets.first_miss()), (&[][..], None), "{api:?}");
    }
}

pub(crate) fn load(files: &[AssetFile]) -> Assets {
    let mut all = metagine_assets::built_in();
    all.add(files.iter().cloned());
    Assets::load(all).unwrap()
}

impl Screen {
    /// Takes up a look from the text of its file.
    pub(crate) fn wear(&mut self, look: &str) {
        self.look = text("test.look.ron", look).ron().unwrap();
    }

    pub(crate) fn scene(&mut self, draw: impl FnOnce(&mut Frame)) -> RgbaImage {
        self.list.record_with(&self.assets, &self.look, &self.effects, draw);
        self.renderer.capture_scene(&self.list).unwrap()
    }

    /// The picture in a window of `size`, `ticks` after the last.
    pub(crate) fn window(&mut self, size: UVec2, ticks: u32, draw: impl FnOnce(&mut Frame)) -> RgbaImage {
        self.list.record_with(&self.assets, &self.look, &self.effects, draw);
        self.renderer.capture(&self.list, size, ticks).unwrap()
    }
}

pub(crate) fn text(path: &str, text: &str) -> AssetFile {
    AssetFile::embedded(path, text.to_owned().leak().as_bytes())
}

pub(crate) fn png(path: &str, picture: &RgbaImage) -> AssetFile {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    AssetFile::embedded(path, bytes.into_inner().leak())
}

pub(crate) fn flat(width: u32, height: u32, [r, g, b]: Rgb) -> RgbaImage {
    RgbaImage::from_pixel(width, height, [r, g, b, 255].into())
}

pub(crate) fn at(picture: &RgbaImage, x: u32, y: u32) -> Rgb {
    let [r, g, b, _] = picture[(x, y)].0;
    [r, g, b]
}

pub(crate) fn colors(picture: &RgbaImage) -> BTreeSet<Rgb> {
    picture.enumerate_pixels().map(|(x, y, _)| at(picture, x, y)).collect()
}

/// The places of the pixels of one colour, in reading order.
pub(crate) fn places(picture: &RgbaImage, color: Rgb) -> Vec<UVec2> {
    picture.enumerate_pixels().filter(|&(x, y, _)| at(picture, x, y) == color).map(|(x, y, _)| uvec2(x, y)).collect()
}

#[track_caller]
pub(crate) fn assert_near(found: Rgb, wanted: Rgb) {
    assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1), "{found:?} is not {wanted:?}");
}

pub(crate) const BLACK: Rgb = [0; 3];
pub(crate) const WHITE: Rgb = [255; 3];
pub(crate) const RED: Rgb = [255, 0, 0];
pub(crate) const MAGENTA: Rgb = [255, 0, 255];
