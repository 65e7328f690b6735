//! Named boxes on the frames of a sprite, such as where a punch hits and where it can be hurt.

use std::sync::OnceLock;

use metagine_collision::Mask;
use metagine_core::{Name, Rect, Vec2, vec2};

/// The boxes of one name on one frame.
#[derive(Clone, Debug)]
pub struct Boxes {
    name: Name,
    /// From the top-left corner of the picture.
    rects: Vec<Rect>,
    origin: Vec2,
    /// An atlas has a slice for everything in it, and few of those ever collide.
    mask: OnceLock<Mask>,
}

impl Boxes {
    /// Those of `named`, by name. `origin` is that of their picture.
    pub(crate) fn group(named: &[(String, Rect)], origin: Vec2) -> Vec<Self> {
        let mut named: Vec<_> = named.iter().map(|(name, rect)| (Name::new(name), *rect)).collect();
        named.sort_by_key(|(name, _)| *name);
        let groups = named.chunk_by(|a, b| a.0 == b.0);
        let rects = |group: &[(Name, Rect)]| group.iter().map(|(_, rect)| *rect).collect();
        groups.map(|group| Self { name: group[0].0, rects: rects(group), origin, mask: OnceLock::new() }).collect()
    }

    /// What they are called.
    pub fn name(&self) -> Name {
        self.name
    }

    /// Each of them, in pixels from the top-left corner of the picture.
    pub fn rects(&self) -> &[Rect] {
        &self.rects
    }

    /// The pixels that they cover, with the origin of the picture.
    pub fn mask(&self) -> &Mask {
        self.mask.get_or_init(|| {
            let area = self.rects.iter().copied().reduce(Rect::union).unwrap_or_default();
            mask(&self.rects, area, self.origin)
        })
    }
}

/// The pixels of `area` that are in one of `rects`.
pub(crate) fn mask(rects: &[Rect], area: Rect, origin: Vec2) -> Mask {
    let mut mask = Mask::from_fn(area.size().x as u32, area.size().y as u32, |x, y| {
        rects.iter().any(|rect| rect.contains(area.min + vec2(x as f32, y as f32)))
    });
    mask.origin = origin - area.min;
    mask
}
