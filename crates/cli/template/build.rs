fn main() {
    // The assets are embedded, so a new one has to rebuild the game.
    println!("cargo::rerun-if-changed=assets");
    // It names the folders of the player's settings, scores and saves. Once the game is released, never change it.
    println!("cargo::rustc-env=METAGINE_GAME_ID=NAME");
}
