//! The part of the assets that a game's `update` can read.

use xxhash_rust::xxh3::Xxh3;

use crate::Assets;

/// The files whose text counts, and the RON files among them that are only seen or heard, or count as sprites.
const READ: [&str; 4] = [".ron", ".tmx", ".tsx", ".tx"];
const UNREAD: [&str; 7] =
    [".look.ron", ".particles.ron", ".font.ron", ".sound.ron", ".tune.ron", ".sprite.ron", ".sheet.ron"];

impl Assets {
    /// A hash of what affects play: masks, the timing of animations, maps and data. Colours, looks and sounds are not
    /// in it, and neither are a file's spacing and a data file's comments.
    pub fn play_hash(&self) -> u64 {
        *self.play_hash.get_or_init(|| {
            let mut hash = Xxh3::new();
            for (name, sprite) in self.sprites.iter() {
                hash.update(name.as_bytes());
                hash.update(&[sprite.repeat.into()]);
                sprite.ends.iter().for_each(|end| hash.update(&end.to_le_bytes()));
                for mask in sprite.frames().iter().map(|cel| &cel.mask) {
                    hash.update(mask.origin.to_array().map(f32::to_le_bytes).as_flattened());
                    mask.runs()
                        .for_each(|(y, run)| hash.update([y, run.start, run.end].map(i32::to_le_bytes).as_flattened()));
                }
                for boxes in sprite.frames().iter().flat_map(|cel| cel.boxes.iter()) {
                    hash.update(&boxes.name().bits().to_le_bytes());
                    let numbers =
                        boxes.rects().iter().flat_map(|rect| [rect.min, rect.max]).flat_map(|it| it.to_array());
                    for number in numbers {
                        hash.update(&number.to_le_bytes());
                    }
                }
            }
            for file in self.files().iter() {
                let has = |endings: &[&str]| endings.iter().any(|ending| file.stem(ending).is_some());
                if has(&READ) && !has(&UNREAD) {
                    hash.update(file.path.as_bytes());
                    let text = file.text_lossy().unwrap_or_default();
                    let lines = text.lines().map(|line| if has(&[".ron"]) { before_comment(line) } else { line });
                    lines.flat_map(str::split_whitespace).for_each(|word| hash.update(word.as_bytes()));
                }
            }
            hash.digest()
        })
    }
}

/// A line of RON up to a `//` that has no quotation mark after it, and so cannot be inside a string.
fn before_comment(line: &str) -> &str {
    let start = if line.trim_start().starts_with("//") { 0 } else { line.rfind('"').unwrap_or(0) };
    line[start..].find("//").map_or(line, |at| &line[..start + at])
}
