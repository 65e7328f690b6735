use metagine_core::{Affine, Name, Pose, Rect, Vec2};

use super::{Properties, Tile};

/// Something placed on an object layer, with what it takes from its template and its tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Its number in the map, by which a property refers to it.
    pub id: u32,
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, which may be empty.
    pub class: String,
    /// The layer that it is on.
    pub layer: Name,
    /// Whether it and its layer are shown in the editor.
    pub visible: bool,
    /// Its top-left corner in the world, about which it is turned.
    pub pos: Vec2,
    /// Its width and height, which are zero for a point, a polygon and a polyline.
    pub size: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// What it is.
    pub shape: Shape,
    /// Its custom properties.
    pub properties: Properties,
}

/// The form of an [`Object`].
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A rectangle.
    Rect,
    /// The ellipse in its rectangle.
    Ellipse,
    /// Its rectangle, with round ends.
    Capsule,
    /// A point.
    Point,
    /// A closed line through these points of the world.
    Polygon(Vec<Vec2>),
    /// An open line through these points of the world.
    Polyline(Vec<Vec2>),
    /// Text in its rectangle.
    Text(String),
    /// A tile that fills its rectangle.
    Tile(Tile),
}

impl Object {
    /// The upright rectangle around it.
    pub fn bounds(&self) -> Rect {
        let whole = self.place().bounds(Rect::new(0.0, 0.0, 1.0, 1.0));
        let (Shape::Polygon(points) | Shape::Polyline(points)) = &self.shape else { return whole };
        points.iter().map(|&point| Rect { min: point, max: point }).reduce(Rect::union).unwrap_or(whole)
    }

    /// The middle of its [`bounds`](Self::bounds).
    pub fn center(&self) -> Vec2 {
        self.bounds().center()
    }

    /// The map from the unit square to its rectangle.
    pub fn place(&self) -> Affine {
        Pose { pos: self.pos, scale: self.size, rotation: self.rotation }.exact()
    }
}
