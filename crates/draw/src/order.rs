//! Puts quads in order of layer or of height, and keeps the places of spans and lights among them.

use bytemuck::Zeroable;

use crate::{DrawList, Frame, Quad, SpanKind};

/// The bits of a key that one counting sort takes.
const BITS: u32 = 8;
/// The pixels that keep an edge on the boundary of two rows in the lower, however it is rounded.
const ROW_MARGIN: f32 = 1.0 / 128.0;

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
        if self.is_sorting_by_y {
            return draw(self);
        }
        let first = self.list.quads.len();
        self.is_sorting_by_y = true;
        draw(self);
        self.is_sorting_by_y = false;
        self.settle();
        self.sort_by_y(first);
    }

    /// Makes the quads from `first` on one thing to [`by_y`](Self::by_y).
    #[inline]
    pub(crate) fn keep_together(&mut self, first: usize) {
        if self.is_sorting_by_y {
            for quad in self.list.quads.iter_mut().skip(first + 1) {
                quad.join();
            }
        }
    }

    fn sort_by_y(&mut self, first: usize) {
        // Rows are counted from a place in the world, so that two in one row stay so as the camera moves.
        let map = self.map_on(0);
        let top = map.point(self.view().min.floor()).y - ROW_MARGIN;
        let rows_per_pixel = map.zoom.min(1.0).recip();
        let row = |quad: &Quad| ((quad.bottom() - top) * rows_per_pixel) as i16;

        let DrawList { quads, spans, sorter, shuffled, last_layer, .. } = &mut *self.list;
        sorter.runs.clear();
        let mut start = first;
        while start < quads.len() {
            let mut end = start + 1;
            let mut key;
            if let Some(Mark::Span(number)) = Mark::of(&quads[start]) {
                // A span keeps its contents in their order. Unless it is of a picture, it stays behind the rest.
                end += spans[number].quads.len();
                for quad in &mut quads[start..end] {
                    quad.take_join();
                }
                let is_picture = matches!(spans[number].kind, SpanKind::Shader(_) | SpanKind::Canvas { .. });
                key = if is_picture { row(&quads[end - 1]) } else { i16::MIN };
            } else {
                quads[start].take_join();
                key = row(&quads[start]);
                while quads.get_mut(end).is_some_and(Quad::take_join) {
                    key = key.max(row(&quads[end]));
                    end += 1;
                }
            }
            *shuffled |= quads[start].layer != *last_layer;
            sorter.runs.push(Run { start: start as u32, count: (end - start) as u32, key });
            start = end;
        }
        sorter.sort_runs(quads, first);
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
