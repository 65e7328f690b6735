//! The ring that carries decoded sound from the pump to the mixer. Dropping either end tells the other.

use rtrb::{Consumer, Producer, RingBuffer};

use crate::Frame;

/// Frames in a chunk.
pub(crate) const CHUNK: usize = 512;
/// Chunks in a ring: 0.68 s at 48 kHz, in 260 kB.
pub(crate) const RING: usize = 64;

/// A piece of a stream. Each has its own rate, as tracks of different rates can be joined.
pub(crate) struct Chunk {
    pub(crate) rate: u32,
    pub(crate) len: usize,
    pub(crate) frames: [Frame; CHUNK],
}

pub(crate) fn ring() -> (Producer<Chunk>, Consumer<Chunk>) {
    RingBuffer::new(RING)
}
