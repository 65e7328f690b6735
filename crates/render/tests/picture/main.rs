//! Properties of real pictures, on both OpenGL and OpenGL ES.

mod canvases;
mod darkness;
mod filters;
mod lenses;
mod lines;
mod maps;
mod monitors;
mod palettes;
mod passes;
mod rays;
mod screen;
mod shaders;
mod sprites;
mod subpixels;
mod text;
mod tube;
mod viewports;
mod wipes;
