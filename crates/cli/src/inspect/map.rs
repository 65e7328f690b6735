//! Tile maps.

use metagine_content::{
    Assets, Map, Tilemap,
    map::{Content, Layer, Object, Properties},
};
use metagine_core::{AssetFile, Color, Files, IVec2, UVec2, ivec2, parse_size};
use metagine_draw::DrawList;

use super::Inspect;
use crate::{Result, output::count};

/// The side of the largest picture that is written.
const MOST_SIDE: u32 = 8192;

/// A part of a map, in pixels.
#[derive(Clone, Copy)]
pub(super) struct View {
    corner: IVec2,
    size: UVec2,
}

impl View {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let read = || {
            let [x, y, size] = text.split(',').map(str::trim).collect::<Vec<_>>()[..] else { return None };
            let size = parse_size(size).ok()?;
            Some(Self { corner: ivec2(x.parse().ok()?, y.parse().ok()?), size })
        };
        let view = read().filter(|view| view.size.max_element() <= MOST_SIDE);
        view.ok_or_else(|| format!("write X,Y,WxH with sides from 1 to {MOST_SIDE}, such as 0,0,480x270"))
    }
}

pub(super) fn describe(inspect: &Inspect, files: Files, file: &AssetFile) -> Result<Vec<String>> {
    let assets = Assets::load(files)?;
    let level = Tilemap::new(file.stem(Map::ENDING).unwrap_or_default());
    let map = level.map(&assets).map_err(|_| file.error("these are rules for Tiled's automapping, not a map"))?;
    if inspect.out.is_some() {
        let bounds = map.bounds();
        let whole = View { corner: bounds.min.as_ivec2(), size: bounds.size().as_uvec2().max(UVec2::ONE) };
        let view = inspect.view.unwrap_or(whole);
        if view.size.max_element() > MOST_SIDE {
            return Err(file
                .error(format_args!("it is over {MOST_SIDE} pixels a side; pick a part with --view"))
                .into());
        }
        let mut list = DrawList::new(view.size);
        list.record(&assets, |frame| {
            frame.background(Color::CLEAR);
            frame.map(&level).at(-view.corner.as_vec2()).without_parallax().without_objects();
        });
        inspect.save(0, &metagine::Offscreen::new(&assets)?.renderer.capture_scene(&list)?)?;
    }
    let (size, tile, first) = (map.size, map.tile_size, map.first_cell);
    let title = format!("map, {}x{} cells of {}x{} from {},{}", size.x, size.y, tile.x, tile.y, first.x, first.y);
    let mut lines = vec![title + &properties(&map.properties)];
    lines.extend(map.tilesets().map(|it| format!("tileset {:?}: {}", it.name, count(it.iter().count(), "tile"))));
    lines.extend(map.layers.iter().map(|it| layer(map, it)));
    lines.extend(map.objects.iter().map(object));
    let mut solid_cells: Vec<_> = map.solids().pieces(map.bounds()).map(|piece| piece.cell).collect();
    solid_cells.dedup();
    lines.push(count(solid_cells.len(), "solid cell"));
    Ok(lines)
}

fn layer(map: &Map, layer: &Layer) -> String {
    let content = match &layer.content {
        Content::Tiles { cells, .. } => count(cells.iter().count(), "tile"),
        Content::Image { region, .. } => format!("picture of {}x{}", region.size().x, region.size().y),
        Content::Objects(_) => count(map.objects.iter().filter(|object| object.layer == layer.id).count(), "object"),
    };
    let notes = [
        (!layer.visible, ", hidden".into()),
        (layer.offset.length() > 0.0, format!(", offset {},{}", layer.offset.x, layer.offset.y)),
        (layer.parallax.to_array() != [1.0; 2], format!(", parallax {},{}", layer.parallax.x, layer.parallax.y)),
        (layer.tint != Color::WHITE, format!(", tint {}", layer.tint)),
    ];
    let notes: String = notes.into_iter().filter_map(|(shown, note)| shown.then_some(note)).collect();
    format!("layer {:?}: {content}{notes}{}", layer.name, properties(&layer.properties))
}

fn object(object: &Object) -> String {
    let (Object { id, name, class, .. }, bounds) = (object, object.bounds());
    let place = format!("{},{},{}x{}", bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y);
    format!("object {id} {name:?} of class {class:?}: {place}{}", properties(&object.properties))
}

fn properties(properties: &Properties) -> String {
    properties.0.iter().map(|(name, value)| format!(", {name} = {value:?}")).collect()
}
