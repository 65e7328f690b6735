//! The part of a file that loops, as its maker marked it.

use std::{
    io::{self, SeekFrom},
    ops::Range,
};

use symphonia::core::{formats::FormatReader, io::MediaSource};

use crate::{asset::WHOLE, decoder::Fault};

/// How many of a WAV's chunks are searched. Editors write about ten at most.
const MOST_CHUNKS: usize = 64;

/// From the tags `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`, as game music commonly has them.
pub(crate) fn of_tags(container: &mut dyn FormatReader) -> Result<Option<Range<u64>>, Fault> {
    let mut metadata = container.metadata();
    let Some(revision) = metadata.skip_to_latest() else { return Ok(None) };
    let tags = || revision.media.tags.iter().chain(revision.per_track.iter().flat_map(|track| &track.metadata.tags));
    let number = |key: &'static str, least: u64| {
        let tag = tags().find(|tag| tag.raw.key.replace('_', "").eq_ignore_ascii_case(key));
        let parsed = tag.map(|tag| tag.raw.value.to_string().trim().parse::<u64>().ok().filter(|&it| it >= least));
        parsed.map(|frames| frames.ok_or(Fault::LoopTag(key))).transpose()
    };
    let start = number("LOOPSTART", 0)?.unwrap_or(0);
    let by_length = number("LOOPLENGTH", 1)?.map(|length| start.saturating_add(length));
    let region = start..by_length.or(number("LOOPEND", start.saturating_add(1))?).unwrap_or(WHOLE.end);
    Ok((region != WHOLE).then_some(region))
}

/// From the first loop of a WAV's `smpl` chunk, which symphonia skips. It leaves `source` at its start.
pub(crate) fn of_wav(source: &mut dyn MediaSource) -> io::Result<Option<Range<u64>>> {
    if !source.is_seekable() {
        return Ok(None);
    }
    let region = sampler_loop(source);
    source.rewind()?;
    Ok(region)
}

fn sampler_loop(source: &mut dyn MediaSource) -> Option<Range<u64>> {
    let [riff, _, wave] = words(source)?;
    if (&riff, &wave) != (b"RIFF", b"WAVE") {
        return None;
    }
    for _ in 0..MOST_CHUNKS {
        let [name, size] = words(source)?;
        let size = i64::from(u32::from_le_bytes(size));
        if &name == b"smpl" && size >= 60 {
            let [.., loops, _, _, _, first, last] = words::<13>(source)?.map(u32::from_le_bytes).map(u64::from);
            return (loops > 0 && first < last).then_some(first..last + 1);
        }
        source.seek(SeekFrom::Current(size + size % 2)).ok()?;
    }
    None
}

fn words<const N: usize>(source: &mut dyn MediaSource) -> Option<[[u8; 4]; N]> {
    let mut words = [[0; 4]; N];
    source.read_exact(words.as_flattened_mut()).ok().map(|()| words)
}
