//! Properties of real pictures, on both OpenGL and OpenGL ES.

mod filters;
mod lenses;
mod maps;
mod passes;
mod rays;
mod screen;
mod sprites;
mod text;
mod tube;
