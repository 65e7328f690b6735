//! A wide line through several points, as a strip of triangles that neither part nor overlap at its corners.

use metagine_content::Region;
use metagine_core::{Color, Vec2, math::snap};

use crate::{Form, Frame, Quad, Style};

/// A corner whose tip would be more than this many half widths from its point is cut off.
const MITER_LIMIT: f32 = 3.0;
/// A stroke that changes colour does so in steps of this many pixels, and at most so many in a segment.
const FADE_STEP: f32 = 3.0;
const MOST_FADE_STEPS: f32 = 64.0;
/// Corners are rounded to this share of a pixel, so that two triangles work out the same place for one.
const PRECISION: f32 = 64.0;

/// How a line through some points looks.
#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    /// At the first point and at the last.
    pub(crate) widths: [f32; 2],
    /// The colour at the last point, if it is not that of the first.
    pub(crate) end_color: Option<Color>,
    /// How far it goes on past each end.
    pub(crate) overhang: f32,
    pub(crate) is_closed: bool,
    /// It is stretched from the first point to the last.
    pub(crate) region: Region,
}

/// A line across the stroke, from the left to the right as seen along it.
type Rib = [Vec2; 2];

/// The ribs with which one segment ends and the next begins. They differ where the tip is cut off.
struct Joint {
    arriving: Rib,
    leaving: Rib,
}

impl Frame<'_> {
    /// Draws `stroke` through the list's `points`.
    pub(crate) fn stroke(&mut self, stroke: Stroke, style: Style) {
        let mut points = std::mem::take(&mut self.list.points);
        points.dedup();
        if stroke.is_closed && points.len() > 2 && points.first() == points.last() {
            points.pop();
        }
        if let [only] = points[..] {
            points.push(only + Vec2::X / PRECISION);
        }
        if !points.is_empty() {
            self.stroke_through(&points, Stroke { is_closed: stroke.is_closed && points.len() > 2, ..stroke }, style);
        }
        self.list.points = points;
    }

    fn stroke_through(&mut self, points: &[Vec2], stroke: Stroke, style: Style) {
        let segments = points.len() - usize::from(!stroke.is_closed);
        let length_of = |segment: usize| points[segment].distance(points[(segment + 1) % points.len()]);
        let total: f32 = (0..segments).map(length_of).sum();
        let mut start = stroke.joint(points, 0, 0.0);
        let mut done = 0.0;
        for segment in 0..segments {
            let length = length_of(segment);
            let shares = [done / total, (done + length) / total];
            let end = stroke.joint(points, (segment + 1) % points.len(), shares[1]);
            let steps = if stroke.end_color.is_some() { (length / FADE_STEP).ceil().min(MOST_FADE_STEPS) } else { 1.0 };
            for step in 0..steps as u32 {
                let parts = [step, step + 1].map(|step| step as f32 / steps);
                let ribs = parts.map(|part| [0, 1].map(|side| start.leaving[side].lerp(end.arriving[side], part)));
                self.strip(ribs, parts.map(|part| shares[0] + (shares[1] - shares[0]) * part), &stroke, style);
            }
            if end.arriving != end.leaving {
                self.strip([end.arriving, end.leaving], [shares[1]; 2], &stroke, style);
            }
            start = end;
            done += length;
        }
    }

    /// Fills the space between two ribs, which are those `shares` of the way along the stroke.
    fn strip(&mut self, ribs: [Rib; 2], shares: [f32; 2], stroke: &Stroke, style: Style) {
        let tint = stroke.end_color.map_or(style.tint, |end| fade(style.tint, end, shares[0].midpoint(shares[1])));
        let [left, top, width, height] = stroke.region.rect;
        let [from, to] = shares.map(|share| (share * f32::from(width)).round() as u16);
        let from = from.min(width.saturating_sub(1));
        let slice = Region { rect: [left + from, top, to.saturating_sub(from).max(1), height], ..stroke.region };
        let blank = Style { tint, ..style }.unplaced(slice);
        let [[start_left, start_right], [end_left, end_right]] =
            ribs.map(|rib| rib.map(|corner| snap(corner * PRECISION) / PRECISION));
        let near = Quad { corner: start_left, across: end_left - start_left, down: start_right - start_left, ..blank };
        let far = Quad { corner: end_right, across: start_right - end_right, down: end_left - end_right, ..blank };
        self.push_form(near, Form::NearHalf);
        self.push_form(far, Form::FarHalf);
    }
}

impl Stroke {
    /// The joint at the point of that number, which is `share` of the way along.
    fn joint(&self, points: &[Vec2], number: usize, share: f32) -> Joint {
        let half = (self.widths[0] + (self.widths[1] - self.widths[0]) * share).max(0.0) / 2.0;
        let pos = points[number];
        let arriving = pos - points[(number + points.len() - 1) % points.len()];
        let leaving = points[(number + 1) % points.len()] - pos;
        let square = |pos: Vec2, way: Vec2| [pos - way.perp() * half, pos + way.perp() * half];
        let straight = |rib: Rib| Joint { arriving: rib, leaving: rib };
        let [way_in, way_out] = [arriving, leaving].map(|way| way.normalize_or(Vec2::X));
        if !self.is_closed && number == 0 {
            return straight(square(pos - way_out * self.overhang, way_out));
        }
        if !self.is_closed && number == points.len() - 1 {
            return straight(square(pos + way_in * self.overhang, way_in));
        }

        // Each edge meets the next `stretch` half widths away, along the line that halves the corner.
        let middle = (way_in + way_out).normalize_or_zero();
        let stretch = middle.dot(way_in).max(1e-3).recip();
        let (inner, outer, inwards) =
            if way_in.perp_dot(way_out) >= 0.0 { (1, 0, middle.perp()) } else { (0, 1, -middle.perp()) };
        // The inner corner has to stay within its halves of the two segments.
        let room = arriving.length_squared().min(leaving.length_squared()) / 4.0;
        let inner_corner = pos + inwards * (half * stretch).min((half * half + room).sqrt());
        let mut joint = Joint { arriving: square(pos, way_in), leaving: square(pos, way_out) };
        for rib in [&mut joint.arriving, &mut joint.leaving] {
            rib[inner] = inner_corner;
            if stretch <= MITER_LIMIT {
                rib[outer] = pos - inwards * half * stretch;
            }
        }
        joint
    }
}

/// The colour that is `share` of the way to `end`. Each counts by its opacity, so a fade to clear does not darken.
pub(crate) fn fade(start: Color, end: Color, share: f32) -> Color {
    let opacity = start.mix(end, share).opacity();
    let share_of_end = share * end.opacity() / opacity.max(f32::EPSILON);
    start.mix(end, share_of_end.min(1.0)).alpha(opacity)
}
