//! Shapes that were drawn in Tiled: the collision shapes of tiles, and objects that are walls or are of a kind.

use std::f32::consts::TAU;

use metagine_collision::Solidity;
use metagine_core::{Affine, Name, Rect, Vec2, math, vec2};

use super::{Map, Object, Shape};

const UNIT: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);
/// How thick a polyline is to collision, in pixels.
const LINE: f32 = 1.0;

/// A closed line, which may be concave.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub(crate) corners: Vec<Vec2>,
    /// What it is to collision, if it says so itself.
    pub(crate) solidity: Option<Solidity>,
}

/// An object that is part of the map's grid, and not something to spawn.
#[derive(Debug)]
pub(crate) struct Zone {
    pub(crate) outlines: Vec<Outline>,
    pub(crate) bounds: Rect,
    pub(crate) solidity: Solidity,
    pub(crate) kinds: Vec<Name>,
}

impl Outline {
    pub(crate) fn bounds(&self) -> Rect {
        self.corners.iter().map(|&corner| Rect { min: corner, max: corner }).reduce(Rect::union).unwrap_or_default()
    }

    pub(crate) fn mapped(&self, place: Affine) -> Self {
        Self { corners: self.corners.iter().map(|&corner| place.point(corner)).collect(), ..*self }
    }

    fn contains(&self, point: Vec2) -> bool {
        let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let passing = edges.filter(|(from, to)| (from.y > point.y) != (to.y > point.y));
        let crossings = passing.map(|(from, to)| from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y));
        crossings.filter(|&x| x > point.x).count() % 2 == 1
    }
}

impl Zone {
    /// Whether a cell is of its kinds: it holds the place in the cell that is nearest to the middle of both.
    pub(crate) fn covers(&self, cell: Rect) -> bool {
        let shared = self.bounds.intersection(cell).center();
        self.outlines.iter().any(|outline| outline.contains(shared))
    }
}

impl Object {
    /// Whether its class only says what it is to collision.
    pub fn is_wall(&self) -> bool {
        super::Properties::default().solidity(&self.class).is_some()
    }

    /// What it covers in the world. A point and a text cover nothing.
    pub(crate) fn outlines(&self) -> Vec<Outline> {
        let placed = |corners: Vec<Vec2>| vec![corners.into_iter().map(|corner| self.place().point(corner)).collect()];
        let lines = match &self.shape {
            Shape::Rect | Shape::Tile(_) => placed(UNIT.corners().into()),
            Shape::Ellipse => placed(rounded(self.size, Vec2::splat(0.5))),
            Shape::Capsule => placed(rounded(self.size, self.size.min_element() / 2.0 / self.size)),
            Shape::Polygon(points) => vec![points.clone()],
            Shape::Polyline(points) => points.array_windows().map(|&[from, to]| thickened(from, to)).collect(),
            Shape::Point | Shape::Text(_) => Vec::new(),
        };
        let solidity = self.properties.solidity(&self.class);
        let outlines = lines.into_iter().map(|corners| Outline { corners, solidity });
        outlines.filter(|outline| !outline.bounds().is_empty()).collect()
    }
}

impl Map {
    /// What `object` adds to the grid, if anything. One with a class of the game's own is a prefab's business.
    pub(super) fn zone(&self, object: &Object) -> Option<Zone> {
        let layer = self.layer(object.layer).filter(|layer| layer.is_in_place())?;
        if !object.class.is_empty() && !object.is_wall() {
            return None;
        }
        let mut outlines = object.outlines();
        let mut solidity = object.properties.solidity(&object.class).or(layer.solidity);
        if let Shape::Tile(tile) = object.shape
            && let Some(kind) = self.kind(tile).filter(|kind| !kind.outlines.is_empty())
        {
            outlines = kind.outlines.iter().map(|it| it.mapped(tile.orientation()).mapped(object.place())).collect();
            solidity = solidity.or(Some(kind.solidity));
        }
        let solidity = solidity.unwrap_or_default();
        if solidity == Solidity::Open {
            for outline in outlines.iter_mut() {
                outline.solidity = None;
            }
        }
        let kinds = [&layer.kinds[..], &object.properties.kinds("")].concat();
        let bounds = outlines.iter().map(Outline::bounds).reduce(Rect::union)?;
        (solidity != Solidity::Open || !kinds.is_empty()).then_some(Zone { outlines, bounds, solidity, kinds })
    }
}

/// The unit square with round corners of those `radii`, finely enough to be within a quarter of a pixel at `size`.
fn rounded(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    let steps = ((size * radii).max_element().sqrt() * 1.2).ceil().clamp(2.0, 32.0);
    let middles = Rect { min: radii, max: 1.0 - radii }.corners();
    let arcs = (2..).zip(middles).flat_map(|(quarter, middle)| {
        let angle = move |step: u32| (quarter as f32 + step as f32 / steps) * TAU / 4.0;
        (0..=steps as u32).map(move |step| middle + math::direction(angle(step)) * radii)
    });
    arcs.collect()
}

/// A floor is thickened downwards, so that it is stood on where it was drawn, and a wall to both sides.
fn thickened(from: Vec2, to: Vec2) -> Vec<Vec2> {
    let along = (to - from).abs();
    let [before, after] = if along.y <= 2.0 * along.x {
        [Vec2::ZERO, vec2(0.0, LINE)]
    } else {
        [-0.5, 0.5].map(|side| vec2(side * LINE, 0.0))
    };
    vec![from + before, to + before, to + after, from + after]
}
