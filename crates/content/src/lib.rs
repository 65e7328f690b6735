//! Turns asset files into sprites with their masks, maps, fonts and looks, and packs every picture into one atlas.
//!
//! ```
//! use metagine_content::Assets;
//! use metagine_core::{AssetFile, Files};
//!
//! let mut files = Files::default();
//! let ship = br##"(palette: {'o': "#ff8800"}, frames: [[".o.", "ooo"]])"##;
//! files.add([AssetFile::embedded("ship.sprite.ron", ship)]);
//! let assets = Assets::load(files)?;
//! assert_eq!(assets.sprites.get("ship")?.frame(0).mask.count(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aseprite;
mod assets;
mod atlas;
mod boxes;
mod data;
mod font;
mod grid;
pub mod limits;
mod lines;
pub mod look;
mod lut;
pub mod map;
mod palette;
mod particles;
mod png;
mod range;
mod rows;
mod rules;
mod salvage;
mod sheet;
mod sprite;
mod sprite_file;
mod swaps;
mod tmx;

pub use assets::{Assets, Miss};
pub use atlas::{Atlas, Region};
pub use boxes::Boxes;
pub use data::Data;
pub use font::{Font, Glyph};
pub use image::RgbaImage;
pub use look::Look;
pub use lut::Lut;
pub use map::{Map, Tile, Tilemap};
pub use palette::Palette;
pub use particles::{Emitter, Stage};
pub use png::load as load_png;
pub use salvage::{Salvage, salvage};
pub use sheet::{Animation, Drawing, Sheet};
pub use sprite::{Cel, Sprite};
pub use swaps::Swaps;
