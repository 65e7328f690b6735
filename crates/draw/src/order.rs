//! Puts quads in order of layer, and keeps the places of lenses and lights among them.

use bytemuck::Zeroable;

use crate::Quad;

/// The bits of a layer that one counting sort takes.
const BITS: u32 = 8;

/// Neighbouring quads on one layer.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    start: u32,
    count: u32,
    layer: i16,
}

/// The memory of a stable sort. It sorts runs and then copies each once, since most frames have few.
#[derive(Debug, Default)]
pub(crate) struct Sorter {
    runs: Vec<Run>,
    spare_runs: Vec<Run>,
    spare: Vec<Quad>,
}

impl Sorter {
    /// Sorts the quads from `first` on.
    pub(crate) fn sort(&mut self, quads: &mut Vec<Quad>, first: usize) {
        self.runs.clear();
        let mut start = first as u32;
        self.runs.extend(quads[first..].chunk_by(|a, b| a.layer == b.layer).map(|run| {
            let count = run.len() as u32;
            start += count;
            Run { start: start - count, count, layer: run[0].layer }
        }));
        for shift in [0, BITS] {
            let digit = |run: &Run| usize::from(run.layer.abs_diff(i16::MIN) >> shift) % (1 << BITS);
            let mut starts = [0_u32; 1 << BITS];
            self.runs.iter().for_each(|run| starts[digit(run)] += 1);
            starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            self.spare_runs.resize(self.runs.len(), Run::default());
            for run in &self.runs {
                self.spare_runs[starts[digit(run)] as usize] = *run;
                starts[digit(run)] += 1;
            }
            std::mem::swap(&mut self.runs, &mut self.spare_runs);
        }
        self.spare.clear();
        self.spare.reserve(quads.capacity());
        for run in &self.runs {
            match &quads[run.start as usize..][..run.count as usize] {
                [only] => self.spare.push(*only),
                several => self.spare.extend_from_slice(several),
            }
        }
        if first == 0 { std::mem::swap(quads, &mut self.spare) } else { quads[first..].copy_from_slice(&self.spare) }
    }
}

/// The lens or light of that number. It goes through the sort as a quad with no area, whose source no picture has.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Lens(usize),
    Light(usize),
}

impl Mark {
    pub(crate) fn quad(self, layer: i16) -> Quad {
        let (Self::Lens(number) | Self::Light(number)) = self;
        let source = [u16::MAX, matches!(self, Self::Light(_)).into(), (number >> 16) as u16, number as u16];
        Quad { source, layer, ..Quad::zeroed() }
    }
}

/// The marks among `quads`, with their places.
pub(crate) fn marks(quads: &[Quad]) -> impl Iterator<Item = (usize, Mark)> {
    quads.iter().enumerate().filter(|(_, quad)| quad.source[0] == u16::MAX).map(|(at, quad)| {
        let [_, kind, high, low] = quad.source.map(usize::from);
        (at, if kind == 0 { Mark::Lens(high << 16 | low) } else { Mark::Light(high << 16 | low) })
    })
}
