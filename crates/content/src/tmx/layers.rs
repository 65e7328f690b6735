//! The tree of layers, flattened.

use metagine_collision::Solidity;
use metagine_core::{AssetError, AssetFile, Color, Name, Rect, Vec2, vec2};
use tiled::LayerType;

use super::{properties, tilesets::Tilesets};
use crate::{
    Map, Tile,
    map::{Cells, Content, Face, Layer, Properties},
};

pub(super) struct Layers<'l, 't> {
    pub(super) map: &'l mut Map,
    pub(super) file: &'l AssetFile,
    pub(super) tilesets: &'l mut Tilesets<'t>,
    pub(super) cells: Vec<Cells>,
    pub(super) first_tiles: Vec<u32>,
}

/// A layer's settings under those of its groups.
pub(super) struct Settings {
    pub(super) visible: bool,
    pub(super) offset: Vec2,
    parallax: Vec2,
    /// From 0 to 1, and rounded only at the end.
    tint: [f32; 4],
    additive: bool,
    solidity: Option<Solidity>,
    kinds: Vec<Name>,
    properties: Properties,
}

impl Settings {
    fn around(&self, layer: &tiled::Layer) -> Self {
        let Color { r, g, b, a } = layer.tint_color.map_or(Color::WHITE, properties::color);
        let mut tint = [r, g, b, a].map(|channel| f32::from(channel) / 255.0);
        tint[3] *= layer.opacity.clamp(0.0, 1.0);
        let own = properties::all(&layer.properties);
        Self {
            visible: self.visible && layer.visible,
            offset: self.offset + vec2(layer.offset_x, layer.offset_y),
            parallax: self.parallax * vec2(layer.parallax_x, layer.parallax_y),
            tint: std::array::from_fn(|channel| self.tint[channel] * tint[channel]),
            additive: self.additive || layer.blend_mode == "add",
            solidity: own.solidity(&layer.user_type).or(self.solidity),
            kinds: [&self.kinds[..], &own.kinds(&layer.user_type)].concat(),
            properties: own.over(&self.properties),
        }
    }
}

impl Layers<'_, '_> {
    pub(super) fn add_all(&mut self, source: &tiled::Map) -> Result<(), AssetError> {
        let top = Settings {
            visible: true,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            tint: [1.0; 4],
            additive: false,
            solidity: None,
            kinds: Vec::new(),
            properties: Properties::default(),
        };
        source.layers().try_for_each(|layer| self.add(&layer, &top))
    }

    fn add(&mut self, source: &tiled::Layer, outer: &Settings) -> Result<(), AssetError> {
        let settings = outer.around(source);
        let mut names = [source.name.clone()].into_iter().chain((2..).map(|count| format!("{} {count}", source.name)));
        let name = names.find(|name| self.map.layer(name).is_none()).expect("the names never end");
        let id = Name::new(&name);
        let content = match source.layer_type() {
            LayerType::Group(group) => return group.layers().try_for_each(|inner| self.add(&inner, &settings)),
            LayerType::Objects(objects) => Content::Objects(self.objects(&objects, id, &settings)?),
            LayerType::Image(layer) => {
                let region = layer.image.as_ref().map(|image| self.tilesets.image(self.file, image)).transpose()?;
                Content::Image { region: region.unwrap_or_default(), repeat: [layer.repeat_x, layer.repeat_y] }
            }
            LayerType::Tiles(_) => {
                self.map.tile_layers.insert(&name, self.map.layers.len());
                let cells = std::mem::take(&mut self.cells[source.id() as usize]);
                Content::Tiles { reach: self.reach(&name, &cells), cells }
            }
        };
        let Settings { visible, offset, parallax, tint, additive, solidity, kinds, properties } = settings;
        let [r, g, b, a] = tint.map(|channel| (channel * 255.0).round() as u8);
        self.map.all_layers.insert(&name, ());
        self.map.layers.push(Layer {
            name,
            id,
            visible,
            offset,
            parallax,
            tint: Color { r, g, b, a },
            additive,
            raised: properties.int("layer").unwrap_or(0).clamp(i16::MIN.into(), i16::MAX.into()) as i16,
            // What scrolls at its own speed is not where it seems to be.
            solidity: solidity.or((parallax != Vec2::ONE).then_some(Solidity::Open)),
            kinds,
            properties,
            content,
        });
        Ok(())
    }

    /// What the tiles in `cells` can cover. It warns of any that no tileset has, as when a picture was made smaller.
    fn reach(&self, name: &str, cells: &Cells) -> Rect {
        let faces = &self.map.faces;
        let mut used = vec![false; faces.len() + 1];
        cells.tiles.iter().for_each(|tile| used[faces.len().min(tile.number() as usize)] = true);
        let used = (1..used.len()).filter(|number| used[*number]).map(|number| self.map.face(Tile::new(number as u32)));
        let lacking = || cells.iter().find(|(_, tile)| self.map.face(*tile).is_none());
        if let Some((cell, tile)) = used.clone().any(|face| face.is_none()).then(lacking).flatten() {
            let cause =
                format!("no tileset has tile {}, which is at {cell} in {name:?}; it is left blank", tile.number());
            log::warn!("{}", self.file.error(cause));
        }
        used.flatten().map(Face::reach).fold(Rect { min: Vec2::ZERO, max: self.map.tile_size }, Rect::union)
    }
}
