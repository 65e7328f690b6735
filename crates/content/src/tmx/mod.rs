//! Tiled's maps, tilesets and templates.

mod data;
mod layers;
mod objects;
mod plain;
mod properties;
mod reader;
mod tag;
mod tilesets;

use metagine_core::{AssetError, AssetFile, Files, Rect, Registry, Vec2, uvec2, vec2};
use tiled::{Loader, RenderOrder};

use self::{layers::Layers, plain::Outline, reader::Reader, tilesets::Tilesets};
use crate::{Map, atlas::Packer, map::Face};

/// What only the rule files of Tiled's automapping hold: a tileset that is built into the editor.
const AUTOMAPPING: &str = "source=\":/automap-tiles.tsx\"";

impl Map {
    /// The ending of a map.
    pub const ENDING: &str = ".tmx";
    /// The endings of the tilesets and templates that maps refer to.
    pub const PART_ENDINGS: &[&str] = &[".tsx", ".tx"];
    /// The ending of Tiled's JSON maps, which are refused.
    pub const JSON_ENDING: &str = ".tmj";
}

/// Every map among `files`.
pub(crate) fn load_all(files: &Files, packer: &mut Packer) -> Result<Registry<Map>, AssetError> {
    let named = files.named(&[Map::ENDING])?;
    if let Some((_, json)) = files.named(&[Map::JSON_ENDING])?.iter().find(|(name, _)| !named.contains_key(*name)) {
        return Err(json.error("JSON maps are not read; save it as .tmx"));
    }
    let (mut maps, mut loader) = (Registry::new("map"), Loader::with_reader(Reader::new(files)));
    let mut tilesets = Tilesets::new(files, packer);
    for (name, file) in named {
        if !file.text()?.contains(AUTOMAPPING) {
            let source = loader.load_tmx_map(&file.path).map_err(|cause| loader.reader().explain(file, cause))?;
            maps.insert(name, map(file, &source, loader.reader_mut().take_outline(), &mut tilesets)?);
        }
    }
    Ok(maps)
}

fn map(file: &AssetFile, source: &tiled::Map, outline: Outline, tilesets: &mut Tilesets) -> Result<Map, AssetError> {
    let tile_size = uvec2(source.tile_width, source.tile_height).as_vec2();
    let order = source.render_order;
    let (first_cell, end) = outline.bounds.unwrap_or_default();
    let mut map = Map {
        tile_size,
        first_cell,
        size: (end - first_cell).as_uvec2(),
        background: source.background_color.map(properties::color),
        parallax_origin: vec2(source.parallax_origin_x, source.parallax_origin_y),
        backwards: [
            matches!(order, RenderOrder::LeftDown | RenderOrder::LeftUp),
            matches!(order, RenderOrder::RightUp | RenderOrder::LeftUp),
        ],
        layers: Vec::new(),
        objects: Vec::new(),
        properties: properties::all(&source.properties),
        all_layers: Registry::new("map layer"),
        tile_layers: Registry::new("tile layer"),
        tilesets: Vec::new(),
        faces: Vec::new(),
        reach: Rect { min: Vec2::ZERO, max: tile_size },
        solid_reach: Rect { min: Vec2::ZERO, max: tile_size },
        zones: Vec::new(),
        stamp: 0,
    };
    let mut numbered: Vec<_> = outline.first_tiles.iter().zip(source.tilesets()).collect();
    numbered.sort_by_key(|(first, _)| **first);
    for (first, tileset) in numbered {
        tilesets.join(&mut map, file, *first, tileset)?;
    }
    Layers { map: &mut map, file, tilesets, cells: outline.cells, first_tiles: outline.first_tiles }.add_all(source)?;
    map.reach = map.faces.iter().flatten().map(Face::reach).fold(map.reach, Rect::union);
    map.prepare_solids();
    Ok(map)
}
