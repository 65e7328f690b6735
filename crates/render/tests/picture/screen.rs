//! A renderer with some assets, and ways to look at what it draws.

use std::{collections::BTreeSet, io::Cursor};

use metagine_content::{Assets, Look, RgbaImage};
use metagine_core::{AssetFile, Color, Rect, UVec2, uvec2};
use metagine_draw::{Cues, DrawList, Effects, Frame};
use metagine_render::Renderer;
use metagine_window::{Api, Headless};

pub(crate) const SIZE: UVec2 = uvec2(96, 64);
pub(crate) const WHOLE: Rect = Rect::new(0.0, 0.0, 96.0, 64.0);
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
        let mut screen = Screen::new(Renderer::new(context.gl()).unwrap(), files);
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
    pub(crate) fn new(mut renderer: Renderer, files: &[AssetFile]) -> Self {
        let assets = load(files);
        renderer.set_assets(&assets).unwrap();
        Self { renderer, assets, look: Look::default(), effects: Effects::new(1), list: DrawList::new(SIZE) }
    }

    /// Takes up a look from the text of its file.
    pub(crate) fn wear(&mut self, look: &str) {
        self.look = text("test.look.ron", look).ron().unwrap();
    }

    pub(crate) fn scene(&mut self, draw: impl FnOnce(&mut Frame)) -> RgbaImage {
        self.list.record_with(&self.assets, &self.look, &self.effects, draw);
        self.renderer.capture_scene(&self.list).unwrap()
    }

    /// Lets a tick pass that asks for some effects.
    pub(crate) fn cue(&mut self, ask: impl FnOnce(&mut Cues)) {
        let mut cues = Cues::default();
        ask(&mut cues);
        self.effects.tick(&cues, &self.assets);
    }

    /// What has been reported. Only the built-in assets are left after that.
    pub(crate) fn take_complaint(&mut self) -> String {
        let assets = std::mem::replace(&mut self.assets, load(&[]));
        assets.first_miss().map(|miss| miss.to_string()).unwrap_or_default()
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

/// The smallest rectangle that holds all pixels of one colour.
#[track_caller]
pub(crate) fn extent(picture: &RgbaImage, color: Rgb) -> Rect {
    let pixels = places(picture, color).into_iter().map(|at| Rect { min: at.as_vec2(), max: at.as_vec2() + 1.0 });
    pixels.reduce(Rect::union).unwrap_or_else(|| panic!("no pixel is {color:?}"))
}

pub(crate) fn ink([r, g, b]: Rgb) -> Color {
    Color { r, g, b, a: 255 }
}

/// A picture that is drawn in letters: `r`ed, `g`reen, `b`lue and `w`hite. Anything else is clear.
pub(crate) fn art(rows: &[&str]) -> RgbaImage {
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        let letter = char::from(rows[y as usize].as_bytes()[x as usize]);
        let color = LETTERS.iter().find(|(other, _)| *other == letter);
        color.map_or([0; 4], |&(_, [r, g, b])| [r, g, b, 255]).into()
    })
}

/// Asserts that the top-left corner of `picture` is that [`art`], on black.
#[track_caller]
pub(crate) fn assert_shows(picture: &RgbaImage, rows: &[&str]) {
    let letter = |x: usize, y: usize| match at(picture, x as u32, y as u32) {
        BLACK => '.',
        color => LETTERS.iter().find(|(_, other)| *other == color).map_or('?', |&(letter, _)| letter),
    };
    let found: Vec<String> = (0..rows.len()).map(|y| (0..rows[0].len()).map(|x| letter(x, y)).collect()).collect();
    assert_eq!(found, rows);
}

#[track_caller]
pub(crate) fn assert_near(found: Rgb, wanted: Rgb) {
    assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1), "{found:?} is not {wanted:?}");
}

pub(crate) const BLACK: Rgb = [0; 3];
pub(crate) const WHITE: Rgb = [255; 3];
pub(crate) const RED: Rgb = [255, 0, 0];
pub(crate) const MAGENTA: Rgb = [255, 0, 255];
pub(crate) const GREEN: Rgb = [0, 255, 0];
pub(crate) const BLUE: Rgb = [0, 0, 255];
const LETTERS: [(char, Rgb); 4] = [('r', RED), ('g', GREEN), ('b', BLUE), ('w', WHITE)];
