use metagine_core::AssetError;

use crate::Frame;

/// Gives a new reader that goes on from the marked frame.
pub(crate) type Bookmark = Box<dyn Fn() -> Result<Box<dyn Reader>, AssetError> + Send>;

/// A sound being read from its start, at its own rate.
pub(crate) trait Reader: Send {
    /// Fills the front of `out` and returns how much. Only the end of the sound gives 0.
    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AssetError>;

    /// Marks the frame that it reads next.
    fn bookmark(&self) -> Bookmark;
}

/// The bookmark of a reader that is cheap to copy.
pub(crate) fn copy_of(reader: &(impl Reader + Clone + 'static)) -> Bookmark {
    let reader = reader.clone();
    Box::new(move || Ok(Box::new(reader.clone())))
}

/// The front of `frames`, no longer than `most`.
pub(crate) fn at_most(frames: &mut [Frame], most: u64) -> &mut [Frame] {
    let count = most.min(frames.len() as u64) as usize;
    &mut frames[..count]
}
