//! Little-endian fields of an Aseprite file, read with their bounds checked.

use std::io::Read;

use flate2::read::ZlibDecoder;

pub(super) const CUT_SHORT: &str = "the file is cut short or damaged";

#[derive(Clone, Copy)]
pub(super) struct Bytes<'a>(pub(super) &'a [u8]);

impl<'a> Bytes<'a> {
    pub(super) fn part(self, at: usize, length: usize) -> Result<&'a [u8], String> {
        Ok(self.from(at)?.0.get(..length).ok_or(CUT_SHORT)?)
    }

    pub(super) fn from(self, at: usize) -> Result<Self, String> {
        Ok(Self(self.0.get(at..).ok_or(CUT_SHORT)?))
    }

    pub(super) fn byte(self, at: usize) -> Result<u8, String> {
        Ok(self.part(at, 1)?[0])
    }

    pub(super) fn word(self, at: usize) -> Result<usize, String> {
        Ok(u16::from_le_bytes(bytemuck::pod_read_unaligned(self.part(at, 2)?)).into())
    }

    pub(super) fn dword(self, at: usize) -> Result<u32, String> {
        Ok(u32::from_le_bytes(bytemuck::pod_read_unaligned(self.part(at, 4)?)))
    }

    /// Takes off a frame or a chunk, each of which starts with its own size.
    pub(super) fn take_block(&mut self) -> Result<Self, String> {
        let size = self.dword(0)? as usize;
        let block = Self(self.part(0, size)?);
        *self = self.from(size)?;
        Ok(block)
    }

    /// The first `length` bytes of the zlib stream that starts here.
    pub(super) fn inflate(self, length: usize) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        let read = ZlibDecoder::new(self.0).take(length as u64).read_to_end(&mut bytes);
        read.is_ok_and(|read| read == length).then_some(bytes).ok_or_else(|| CUT_SHORT.into())
    }
}
