//! Puts quads in order of layer or of height, and keeps the places of spans and lights among them.

use bytemuck::Zeroable;

use crate::{Frame, Quad, SpanKind};

/// The bits of a key that one counting sort takes.
const BITS: u32 = 8;

/// Neighbouring quads that stay together.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    start: u32,
    count: u32,
    key: i16,
}

/// The memory of a stable sort. It sorts runs and then copies each once, since most frames have few.
#[derive(Debug, Default)]
pub(crate) struct Sorter {
    runs: Vec<Run>,
    spare_runs: Vec<Run>,
    spare: Vec<Quad>,
}

impl Frame<'_> {
    /// Draws what is lower on the screen in front of what is higher, as a game seen from above needs:
    /// `frame.by_y(|frame| { world.draw(frame); crowd.draw(frame); })`. Each picture goes by its bottom edge, and
    /// layers still come first.
    pub fn by_y(&mut self, draw: impl FnOnce(&mut Self)) {
        let first = self.list.quads.len();
        draw(self);
        self.settle();
        let list = &mut *self.list;
        list.sorter.runs.clear();
        let mut start = first;
        while let Some(quad) = list.quads.get(start) {
            let mut count = 1;
            let mut key = quad.bottom() as i16;
            // A span keeps its contents in their order. Unless it is of a picture, it stays behind the rest.
            if let Some(Mark::Span(number)) = Mark::of(quad) {
                let span = &list.spans[number];
                count += span.quads.len();
                let is_picture = matches!(span.kind, SpanKind::Shader(_) | SpanKind::Canvas { .. });
                key = if is_picture { list.quads[start + count - 1].bottom() as i16 } else { i16::MIN };
            }
            list.shuffled |= quad.layer != list.last_layer;
            list.sorter.runs.push(Run { start: start as u32, count: count as u32, key });
            start += count;
        }
        list.sorter.sort_runs(&mut list.quads, first);
    }
}

impl Sorter {
    /// Sorts the quads from `first` on.
    pub(crate) fn sort_layers(&mut self, quads: &mut Vec<Quad>, first: usize) {
        self.runs.clear();
        let mut start = first as u32;
        self.runs.extend(quads[first..].chunk_by(|a, b| a.layer == b.layer).map(|run| {
            let count = run.len() as u32;
            start += count;
            Run { start: start - count, count, key: run[0].layer }
        }));
        self.sort_runs(quads, first);
    }

    /// Puts the quads from `first` on, which the runs cover, in the order of the runs' keys.
    fn sort_runs(&mut self, quads: &mut Vec<Quad>, first: usize) {
        for shift in [0, BITS] {
            let digit = |run: &Run| usize::from(run.key.abs_diff(i16::MIN) >> shift) % (1 << BITS);
            let mut starts = [0_u32; 1 << BITS];
            for run in &self.runs {
                starts[digit(run)] += 1;
            }
            let mut next = 0;
            for start in &mut starts {
                next += std::mem::replace(start, next);
            }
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

/// The span or light of that number. It goes through the sort as a quad with no area, whose source no picture has.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Span(usize),
    Light(usize),
}

impl Mark {
    pub(crate) fn quad(self, layer: i16) -> Quad {
        let (Self::Span(number) | Self::Light(number)) = self;
        let source = [u16::MAX, matches!(self, Self::Light(_)).into(), (number >> 16) as u16, number as u16];
        Quad { source, layer, ..Quad::zeroed() }
    }

    #[inline]
    pub(crate) fn of(quad: &Quad) -> Option<Self> {
        let [left, kind, high, low] = quad.source;
        let number = usize::from(high) << 16 | usize::from(low);
        (left == u16::MAX).then_some(if kind == 0 { Self::Span(number) } else { Self::Light(number) })
    }
}

/// The marks among `quads`, with their places.
pub(crate) fn marks(quads: &[Quad]) -> impl Iterator<Item = (usize, Mark)> {
    quads.iter().enumerate().filter_map(|(at, quad)| Some((at, Mark::of(quad)?)))
}
