//! The assets are embedded, so a new one has to rebuild the game.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
