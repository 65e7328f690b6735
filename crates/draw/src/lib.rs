//! A frame as plain data. A game draws into a [`Frame`], which fills a [`DrawList`] with [`Quad`]s, ordered by
//! layer and then by submission. Nothing here needs GL.
//!
//! ```
//! use metagine_content::Assets;
//! use metagine_core::{Color, Files, Rect, uvec2};
//! use metagine_draw::DrawList;
//!
//! let assets = Assets::load(Files::default())?;
//! let mut list = DrawList::new(uvec2(480, 270));
//! list.record(&assets, |frame| {
//!     frame.rect(Rect::new(10.0, 10.0, 20.0, 5.0), Color::WHITE).layer(1);
//!     frame.rect(frame.screen(), Color::hex(0x102040));
//! });
//! assert_eq!(list.quads()[1].layer, 1);
//! # Ok::<(), metagine_core::AssetError>(())
//! ```

mod camera;
mod canvas;
mod cues;
mod decals;
mod effects;
mod eye;
mod fill;
mod frame;
pub mod layer;
mod lens;
mod lighting;
mod line;
mod list;
mod map;
mod monitor;
mod motion;
mod order;
mod panel;
mod particles;
mod quad;
mod shader;
mod shape;
mod span;
mod sprite;
mod stamp;
mod stroke;
mod text;
mod viewport;
mod wipe;

pub use camera::{Camera, Following};
pub use canvas::{Canvas, Painting, Picture};
pub use cues::{Burst, Cues};
pub use decals::{Decal, DecalQuads, Progress};
pub use effects::{Comfort, Effects};
pub use fill::{CirclePaint, PolygonPaint};
pub use frame::{Draw, Frame, Paint, Style};
pub use lens::{LensPaint, MOST_NESTED_LENSES};
pub use lighting::{DarknessPaint, LampPaint, Light, SunPaint};
pub use line::{LinePaint, PolylinePaint};
pub use list::DrawList;
pub use map::MapPaint;
pub use monitor::Monitor;
pub use motion::{Moment, Recall, Smooth, Track};
pub use panel::{BackdropPaint, NineSlicePaint};
pub use quad::{Features, Form, Quad};
pub use shader::{PassCall, Shaded, ShaderCall, ShaderPaint, Uniform};
pub use shape::{OutlinePaint, RectPaint};
pub use span::{Span, SpanKind};
pub use sprite::{MaskPaint, SpritePaint};
pub use stamp::{Copies, Stamp};
pub use text::TextPaint;
pub use viewport::ViewportPaint;
pub use wipe::{Wipe, WipePaint};
