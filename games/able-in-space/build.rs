//! The assets are embedded, so a change to them has to rebuild the game.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
