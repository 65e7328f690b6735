//! Pictures that a game draws into, and then shows or hands to a shader.
//!
//! A canvas holds nothing from frame to frame: it is what this frame paints on it, under its decals. So it can be drawn
//! again at any time, and the renderer only spares itself the work that has not changed.

use metagine_content::Look;
use metagine_core::{Color, Name, UVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::{DrawList, Frame, SpanKind, decals::DecalQuads, shader::KeptUniform};

/// For how many pictures the memory of a canvas is kept after its last use.
const KEPT_PICTURES: u64 = 600;

/// A picture to [paint](Frame::paint) on, or to leave [decals](crate::Cues::decal) on. This value only names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Canvas {
    /// What tells it from the others.
    pub name: Name,
    /// In pixels.
    pub size: UVec2,
}

impl Canvas {
    /// The longest side that one can have. Some phones allow only 4096.
    pub const MOST_SIDE: u32 = 8192;
    /// How many canvases and sprites as textures a frame can have.
    pub const MOST: usize = 256;

    /// The canvas of that name, which starts out transparent.
    pub const fn new(name: &str, size: UVec2) -> Self {
        Self { name: Name::new(name), size }
    }
}

/// What a shader can read as a texture: a canvas, or the name of a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    /// The first frame of this sprite.
    Sprite(Name),
    /// This canvas.
    Canvas(Canvas),
}

impl From<Canvas> for Picture {
    fn from(canvas: Canvas) -> Self {
        Self::Canvas(canvas)
    }
}

impl<N: Into<Name>> From<N> for Picture {
    fn from(sprite: N) -> Self {
        Self::Sprite(sprite.into())
    }
}

/// What is on a [`Picture`] in one frame.
#[derive(Debug)]
pub struct Painting {
    /// Which it is.
    pub picture: Picture,
    /// What has been painted on it.
    pub list: DrawList,
    /// What lies over that.
    pub decals: DecalQuads,
    /// For how many pictures it has not been used.
    idle: u64,
}

impl DrawList {
    /// The canvases, and the sprites as textures, that the frame uses.
    pub fn paintings(&self) -> impl Iterator<Item = &Painting> + Clone {
        self.kept.paintings.iter().filter(|painting| painting.idle == 0)
    }

    /// The canvases and sprites that its own quads and passes read.
    pub fn pictures(&self) -> impl Iterator<Item = Picture> {
        let shown = self.spans.iter().filter_map(|span| match span.kind {
            SpanKind::Canvas { picture, .. } => Some(picture),
            _ => None,
        });
        let textures = self.uniforms.iter().filter_map(|(_, uniform)| match uniform {
            KeptUniform::Texture(picture) => Some(*picture),
            KeptUniform::Values(_) => None,
        });
        shown.chain(textures)
    }

    /// Whether its background and its quads say all that it shows.
    pub fn is_only_quads(&self) -> bool {
        self.spans.is_empty() && self.lights.is_empty() && self.passes.is_empty() && self.look == Look::default()
    }

    pub(crate) fn age_paintings(&mut self) {
        self.kept.paintings.retain_mut(|painting| {
            painting.idle += 1;
            painting.idle <= KEPT_PICTURES
        });
    }
}

impl Frame<'_> {
    /// Makes `canvas` show what `draw` draws, in this frame and under any decals. The driver's work is done again only
    /// when that changes.
    pub fn paint(&mut self, canvas: Canvas, draw: impl FnOnce(&mut Frame)) {
        if let Some(number) = self.need(canvas.into()) {
            self.record_painting(number, canvas.size, draw);
        }
    }

    /// Makes `picture` one of this frame's paintings, and returns its place among them.
    pub(crate) fn need(&mut self, picture: Picture) -> Option<usize> {
        let known = self.list.kept.paintings.iter().position(|painting| painting.picture == picture);
        if known.is_some_and(|number| self.list.kept.paintings[number].idle == 0) {
            return known;
        }
        let size = self.size_of(picture)?;
        let paintings = &mut self.list.kept.paintings;
        let number = known.unwrap_or_else(|| {
            paintings.push(Painting { picture, list: DrawList::default(), decals: DecalQuads::default(), idle: 0 });
            paintings.len() - 1
        });
        paintings[number].idle = 0;
        if let Picture::Canvas(canvas) = picture {
            paintings[number].decals.catch_up(canvas, self.assets, self.effects);
        }
        self.record_painting(number, size, |frame| {
            if let Picture::Sprite(name) = picture {
                frame.sprite(name, Vec2::ZERO).origin(Vec2::ZERO);
            }
        });
        Some(number)
    }

    /// Its size, unless it cannot be drawn. That is reported.
    fn size_of(&self, picture: Picture) -> Option<UVec2> {
        let size = match picture {
            Picture::Sprite(name) => self.assets.sprites.get_or_report(name)?.size().as_uvec2(),
            Picture::Canvas(canvas) => canvas.size,
        };
        if size.min_element() == 0 || size.max_element() > Canvas::MOST_SIDE {
            self.assets.report_undrawn("each side of a canvas or a texture must be from 1 to 8192 pixels");
            return None;
        }
        if self.list.paintings().count() == Canvas::MOST {
            self.assets.report_undrawn("a frame has at most 256 canvases and textures");
            return None;
        }
        Some(size)
    }

    fn record_painting(&mut self, number: usize, size: UVec2, draw: impl FnOnce(&mut Frame)) {
        let mut list = std::mem::take(&mut self.list.kept.paintings[number].list);
        list.begin(size, &Look::default(), self.list.moment_shown);
        list.background = Color::CLEAR;
        // A canvas can show another, and can draw between ticks.
        std::mem::swap(&mut list.kept, &mut self.list.kept);
        let mut frame = list.frame(self.assets, self.effects, Vec2::ZERO);
        draw(&mut frame);
        frame.finish();
        std::mem::swap(&mut list.kept, &mut self.list.kept);
        self.list.kept.paintings[number].list = list;
    }
}
