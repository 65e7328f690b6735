//! Each format and each refusal, on small files that the tests make.

mod colors;
mod data;
mod folder;
