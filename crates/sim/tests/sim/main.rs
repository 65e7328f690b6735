//! Runs, replays and rewind.

mod dice;
mod hashes;
mod input;
mod runs;
mod timeline;
mod versions;

/// Declares a game with no picture: its state, its `update`, and any other items of `Game`.
#[macro_export]
macro_rules! game {
    ($name:ident $fields:tt, |$game:ident, $tick:ident| $update:expr $(, $($items:tt)*)?) => {
        #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
        struct $name $fields

        impl metagine_sim::Game for $name {
            fn new(_: &mut metagine_sim::Setup) -> metagine_sim::Result<Self> {
                Ok(Self::default())
            }

            fn update(&mut self, $tick: &mut metagine_sim::Tick) {
                let $game = self;
                let _ = $update;
            }

            fn draw(&self, _: &mut metagine_draw::Frame) {}

            $($($items)*)?
        }
    };
}
