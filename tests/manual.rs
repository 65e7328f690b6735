//! Compiles and runs the code in the manual.

#[cfg(doctest)]
macro_rules! pages {
    ($($name:ident $path:literal),* $(,)?) => {$(
        #[doc = include_str!(concat!("../", $path))]
        mod $name {}
    )*};
}

#[cfg(doctest)]
pages! {
    readme "README.md",
    assets "docs/assets.md",
    audio "docs/audio.md",
    drawing "docs/drawing.md",
    motion "docs/smooth-motion.md",
    lighting "docs/lighting.md",
    shaders "docs/shaders.md",
    looks "docs/looks.md",
    cabinet "docs/cabinet.md",
    collision "docs/collision.md",
    input "docs/input.md",
    replays "docs/replays.md",
    saving "docs/saving.md",
    entities "docs/entities.md",
    movement "docs/movement.md",
    crowds "docs/crowds.md",
    scripts "docs/scripts.md",
    physics "docs/physics.md",
    synth "docs/synth.md",
    tutorial "docs/tutorial.md",
}
