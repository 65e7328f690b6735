use metagine_core::{Affine, AssetError, Name, Pose, Vec2, vec2};
use tiled::{DrawOrder, FillMode, ObjectAlignment, ObjectShape, TilesetLocation};

use super::{
    layers::{Layers, Settings},
    properties,
};
use crate::{
    Tile,
    map::{Object, Scenery, Shape},
};

impl Layers<'_, '_> {
    /// Adds the objects of a layer to the map, and returns those that are only there to be seen.
    pub(super) fn objects(
        &mut self,
        source: &tiled::ObjectLayer,
        layer: Name,
        settings: &Settings,
    ) -> Result<Scenery, AssetError> {
        let mut pieces = Vec::new();
        for source in source.objects() {
            let mut object = object(&source, layer, settings.offset);
            object.visible &= settings.visible;
            if let Some(tile) = source.get_tile() {
                let (tile, place) = self.give_tile(&mut object, &tile)?;
                let place = Affine { offset: place.offset - settings.offset, ..place };
                pieces.extend(
                    (source.visible && object.class.is_empty()).then_some((source.y, (tile, place, source.opacity))),
                );
            }
            self.map.objects.push(object);
        }
        if source.draw_order == DrawOrder::TopDown {
            pieces.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        Ok(Scenery::new(pieces.into_iter().map(|(_, piece)| piece).collect()))
    }

    /// Makes `object` a tile object, and returns the map from the unit square of its picture to the world.
    fn give_tile(&mut self, object: &mut Object, source: &tiled::ObjectTile) -> Result<(Tile, Affine), AssetError> {
        let tileset = source.get_tileset();
        let first = match source.tileset_location() {
            TilesetLocation::Map(index) => self.first_tiles[*index],
            TilesetLocation::Template(_) => self.tilesets.first_of(self.map, self.file, tileset)?,
        };
        let flips =
            [source.flip_h, source.flip_v, source.flip_d].into_iter().fold(0, |bits, on| bits << 1 | u32::from(on));
        let tile = Tile::new(first.saturating_add(source.id()) | flips << 29);
        object.shape = Shape::Tile(tile);
        let Some(kind) = self.map.kind(tile) else { return Ok((tile, object.place())) };
        let own = kind.region.size().max(Vec2::ONE);
        object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), own, object.size);
        object.pos = object.place().point(-anchor(tileset.object_alignment));
        object.properties = std::mem::take(&mut object.properties).over(&kind.properties);
        if object.class.is_empty() {
            object.class.clone_from(&kind.class);
        }
        // The share of the object's rectangle that the picture fills, and where in it that starts.
        let scale = object.size / own;
        let filled = if tileset.fill_mode == FillMode::Stretch { Vec2::ONE } else { scale.min_element() / scale };
        let corner = (1.0 - filled) / 2.0 + vec2(tileset.offset_x as f32, tileset.offset_y as f32) / own * filled;
        let (outer, flips) = (object.place(), tile.orientation());
        let (x, y) = (outer.vector(flips.x * filled), outer.vector(flips.y * filled));
        Ok((tile, Affine { x, y, offset: outer.point(corner + flips.offset * filled) }))
    }
}

pub(super) fn object(source: &tiled::ObjectData, layer: Name, offset: Vec2) -> Object {
    let pos = vec2(source.x, source.y) + offset;
    let rotation = source.rotation.to_radians();
    let place = Pose { pos, scale: Vec2::ONE, rotation }.exact();
    let placed = |points: &[(f32, f32)]| points.iter().map(|&point| place.point(point.into())).collect();
    let (shape, size) = match source.shape {
        ObjectShape::Rect { width, height } => (Shape::Rect, vec2(width, height)),
        ObjectShape::Ellipse { width, height } => (Shape::Ellipse, vec2(width, height)),
        ObjectShape::Capsule { width, height } => (Shape::Capsule, vec2(width, height)),
        ObjectShape::Text { ref text, width, height, .. } => (Shape::Text(text.clone()), vec2(width, height)),
        ObjectShape::Polyline { ref points } => (Shape::Polyline(placed(points)), Vec2::ZERO),
        ObjectShape::Polygon { ref points } => (Shape::Polygon(placed(points)), Vec2::ZERO),
        ObjectShape::Point(..) => (Shape::Point, Vec2::ZERO),
    };
    Object {
        id: source.id(),
        name: source.name.clone(),
        class: source.user_type.clone(),
        layer,
        visible: source.visible,
        pos,
        size,
        rotation,
        shape,
        properties: properties::all(&source.properties),
    }
}

/// The point of the unit square that a tile object's saved position places.
fn anchor(alignment: ObjectAlignment) -> Vec2 {
    match alignment {
        ObjectAlignment::TopLeft => vec2(0.0, 0.0),
        ObjectAlignment::Top => vec2(0.5, 0.0),
        ObjectAlignment::TopRight => vec2(1.0, 0.0),
        ObjectAlignment::Left => vec2(0.0, 0.5),
        ObjectAlignment::Center => vec2(0.5, 0.5),
        ObjectAlignment::Right => vec2(1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => vec2(0.0, 1.0),
        ObjectAlignment::Bottom => vec2(0.5, 1.0),
        ObjectAlignment::BottomRight => vec2(1.0, 1.0),
    }
}
