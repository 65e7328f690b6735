use metagine_core::AssetError;

use crate::Frame;

/// A sound being read from its start, at its own rate.
pub(crate) trait Reader: Send {
    /// Fills the front of `out` and returns how much. Only the end of the sound gives 0.
    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AssetError>;

    /// Hands `visit` the next `most` frames, a piece at a time, and returns how many there were.
    fn scan(&mut self, most: u64, visit: &mut dyn FnMut(&[Frame])) -> Result<u64, AssetError> {
        let (mut piece, mut done) = ([[0.0; 2]; 512], 0);
        while done < most {
            let wanted = at_most(&mut piece, most - done);
            let count = self.read(wanted)?;
            if count == 0 {
                break;
            }
            visit(&wanted[..count]);
            done += count as u64;
        }
        Ok(done)
    }
}

/// The front of `frames`, no longer than `most`.
pub(crate) fn at_most(frames: &mut [Frame], most: u64) -> &mut [Frame] {
    let count = most.min(frames.len() as u64) as usize;
    &mut frames[..count]
}
