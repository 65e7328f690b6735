use std::sync::Arc;

use metagine_core::AssetError;

use crate::{
    Frame,
    reader::{Bookmark, Reader, at_most, copy_of},
};

/// The longest sound that is kept in memory: ten seconds at 48 kHz.
pub(crate) const MOST_FRAMES: u64 = 480_000;

/// A sound in memory, a channel at a time.
#[derive(Debug)]
pub(crate) struct Clip {
    pub(crate) left: Box<[f32]>,
    /// `None` when it is the same as `left`, which halves the work of mixing it.
    pub(crate) right: Option<Box<[f32]>>,
}

impl Clip {
    pub(crate) fn new(frames: &[Frame]) -> Self {
        let channel = |side: usize| frames.iter().map(|frame| frame[side]).collect();
        Self { left: channel(0), right: frames.iter().any(|[left, right]| left != right).then(|| channel(1)) }
    }

    pub(crate) fn samples(&self) -> usize {
        self.left.len() * (1 + usize::from(self.right.is_some()))
    }

    pub(crate) fn reader(self: &Arc<Self>) -> Box<dyn Reader> {
        Box::new(ClipReader { clip: self.clone(), at: 0 })
    }
}

#[derive(Clone)]
struct ClipReader {
    clip: Arc<Clip>,
    at: usize,
}

impl Reader for ClipReader {
    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AssetError> {
        let (left, right) = (&self.clip.left, self.clip.right.as_ref().unwrap_or(&self.clip.left));
        let out = at_most(out, (left.len() - self.at) as u64);
        for frame in &mut *out {
            *frame = [left[self.at], right[self.at]];
            self.at += 1;
        }
        Ok(out.len())
    }

    fn bookmark(&self) -> Bookmark {
        copy_of(self)
    }
}
