//! Each format and each refusal, on small files that the tests make.

mod aseprite;
mod colors;
mod data;
mod folder;
mod fonts;
mod fuzz;
mod looks;
mod maps;
mod sprites;
