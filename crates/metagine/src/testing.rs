//! Pictures for a game's own tests. A [`Run`] steps a game with no window, and checks its determinism.

use std::path::Path;

use metagine_content::{Look, RgbaImage};
use metagine_draw::{DrawList, Effects};

use metagine_sim::{Game, Result, Run};

use crate::{Offscreen, output};

/// How far a channel may be off, since drivers round differently, and the share of pixels that may be further.
const TOLERANCE: (u8, f32) = (2, 0.0002);

/// The scene as the game draws it now, with no look and no particles.
///
/// # Errors
/// When there is no GL, or the game asks for an asset that it does not have.
pub fn picture<G: Game>(run: &Run<G>) -> Result<RgbaImage> {
    let mut list = DrawList::new(G::SIZE);
    list.record_with(run.assets(), &Look::default(), &Effects::new(0), |frame| run.game().draw(frame));
    let picture = Offscreen::new(run.assets())?.renderer.capture_scene(&list)?;
    run.first_miss().map_or(Ok(picture), Err)
}

/// Compares the [`picture`] with a PNG.
///
/// # Errors
/// When they differ, or there is no such file. The picture is then written beside it, as `NAME.new.png`: look at it,
/// and rename it if it is right.
pub fn compare<G: Game>(run: &Run<G>, path: impl AsRef<Path>) -> Result<()> {
    let (path, found) = (path.as_ref(), picture(run)?);
    let fault = match image::open(path).map(image::DynamicImage::into_rgba8) {
        Err(cause) => cause.to_string(),
        Ok(wanted) if wanted.dimensions() != found.dimensions() => "its size differs".into(),
        Ok(wanted) => {
            let pairs = wanted.pixels().zip(found.pixels());
            let differ = pairs.filter(|(a, b)| (0..4).any(|at| a[at].abs_diff(b[at]) > TOLERANCE.0)).count();
            if differ as f32 <= TOLERANCE.1 * found.pixels().len() as f32 {
                return Ok(());
            }
            format!("{differ} pixels differ")
        }
    };
    let new = path.with_extension("new.png");
    output::save_png(&new, &found)?;
    Err(format!("{}: {fault}; what the game shows is in {}", path.display(), new.display()).into())
}
