//! Questions about where bodies are. No answer depends on the state of the [`Index`]: ties go to the lowest number.

mod index;
mod node;
mod tiles;

use metagine_core::{IVec2, Pose, Rect, Vec2};
use smallvec::SmallVec;

pub use self::index::Index;
use self::index::Numbers;
use crate::{Body, Contact, Shape, Tiles, Torus, narrow::slack};

/// A ray has a little width, so that one along the line between two rows of pixels does not slip through.
const RAY_RADIUS: f32 = 1.0 / 512.0;

/// How often a cast goes round a space that repeats.
const MOST_LAPS: f32 = 16.0;

/// Numbered bodies to search among.
pub trait Bodies {
    /// What a query calls a body. Ids must sort as the bodies' numbers do.
    type Id: Copy + Ord;

    /// The body of that number, if there is one.
    fn body(&self, number: usize) -> Option<(Self::Id, Body<'_>)>;

    /// What a query calls the body of that number, which the index knows.
    fn id(&self, number: usize) -> Option<Self::Id> {
        self.body(number).map(|(id, _)| id)
    }

    /// The tiles among the bodies, if there are any, and the layers that those are on.
    fn tiles(&self) -> Option<(&Tiles, u32)> {
        None
    }

    /// What a query calls the tile in `cell`.
    fn tile(&self, _cell: IVec2) -> Option<Self::Id> {
        None
    }

    /// How the space that they are in repeats.
    fn torus(&self) -> Torus {
        Torus::default()
    }
}

impl Bodies for &[Body<'_>] {
    type Id = usize;

    fn body(&self, number: usize) -> Option<(usize, Body<'_>)> {
        self.get(number).map(|body| (number, *body))
    }
}

/// The bodies that a query found, in the order of their numbers. Up to 32 need no allocation.
pub type Found<Id> = SmallVec<Id, 32>;

/// A search among bodies where the tick has left them. Masks answer with their pixels.
///
/// Tiles are found like bodies when they are on a layer. They stop rays and casts even when they are on none.
#[must_use]
pub struct Query<'a, B: Bodies> {
    index: &'a Index,
    bodies: B,
    layers: u32,
    except: Option<B::Id>,
    through_tiles: bool,
}

impl<'a, B: Bodies> Query<'a, B> {
    fn new(index: &'a Index, bodies: B) -> Self {
        Self { index, bodies, layers: u32::MAX, except: None, through_tiles: false }
    }

    /// Finds only bodies that are on one of `layers`.
    pub fn on(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Leaves one body out, such as the one that is asking.
    pub fn except(self, id: B::Id) -> Self {
        Self { except: Some(id), ..self }
    }

    /// Leaves all tiles out, so that they stop no ray or cast either.
    pub fn through_tiles(self) -> Self {
        Self { through_tiles: true, ..self }
    }

    /// The bodies that cover `point`.
    pub fn point(&self, point: Vec2) -> Found<B::Id> {
        self.all(Rect { min: point, max: point }, None, |body, shift| body.contains(point + shift))
    }

    /// The bodies that overlap `rect`.
    pub fn rect(&self, rect: Rect) -> Found<B::Id> {
        self.shape(Shape::Box(rect), Vec2::ZERO)
    }

    /// The bodies whose [bounds](Body::bounds) overlap `rect`.
    pub fn bounds(&self, rect: Rect) -> Found<B::Id> {
        self.all(rect, None, |body, shift| body.bounds().overlaps(rect.moved(shift)))
    }

    /// The bodies that overlap a circle.
    #[inline]
    pub fn circle(&self, center: Vec2, radius: f32) -> Found<B::Id> {
        self.shape(Shape::Circle(radius), center)
    }

    /// The bodies that overlap `shape` at a position or in a [`Pose`].
    #[inline]
    pub fn shape(&self, shape: Shape, at: impl Into<Pose>) -> Found<B::Id> {
        let probe = Body::new(shape, at);
        let area = probe.bounds();
        let circle = match shape {
            _ if area.is_empty() => return Found::new(),
            Shape::Circle(radius) if probe.pose.is_plain() => Some((probe.pose.pos, radius)),
            _ => None,
        };
        self.all(area, circle, |body, shift| body.overlaps(&probe.moving(shift).at_rest()))
    }

    /// The first body on the line from `from` to `to`. The contact's time is the share of the line, and its normal
    /// points out of the body.
    pub fn ray(&self, from: Vec2, to: Vec2) -> Option<(B::Id, Contact)> {
        self.cast(Shape::Circle(RAY_RADIUS.max(from.abs().max_element() * 1e-6)), from, to - from)
    }

    /// The first body that `shape` meets as it moves by `motion`. The contact's normal points out of that body. What
    /// the shape only touches as it starts is not met, unless it moves into it.
    ///
    /// When a tile is in the way and [`on`](Self::on) has left the tiles' layers out, nothing is found.
    pub fn cast(&self, shape: Shape, at: impl Into<Pose>, motion: Vec2) -> Option<(B::Id, Contact)> {
        let still = Body::new(shape, at);
        let torus = self.bodies.torus();
        let share = (Body::MAX_MOTION / 2.0 / motion.abs().max_element()).min(torus.share_within(motion, MOST_LAPS));
        let motion = motion * share;
        let mut first = None;
        if torus.axes().any() {
            let path = still.moving(motion).swept_bounds().grown(2.0);
            let start = |shift: Vec2| still.moving(shift).at_rest();
            let bodies = torus.shifts(path, self.reach()).filter_map(|shift| self.first_body(start(shift), motion));
            let tile_area = self.bodies.tiles().map_or(Rect::default(), |(tiles, _)| tiles.bounds());
            let tiles = torus.shifts(path, tile_area).filter_map(|shift| self.first_tile(start(shift), motion));
            first = bodies.chain(tiles).reduce(First::or_earlier);
        } else {
            for met in [self.first_body(still, motion), self.first_tile(still, motion)].into_iter().flatten() {
                First::keep_earlier(&mut first, met);
            }
        }
        let First { id, contact, .. } = first?;
        Some((id?, Contact { time: contact.time * share, point: torus.inside(contact.point), ..contact }))
    }

    /// The body that is nearest to `point`, and how far away its edge is.
    pub fn nearest(&self, point: Vec2) -> Option<(B::Id, f32)> {
        if !point.is_finite() {
            return None;
        }
        let mut best: Option<(f32, B::Id)> = None;
        self.each_shift(Rect::centered(point, self.bodies.torus().area.size()), |shift| {
            let point = point + shift;
            self.index.around(self.layers, point, &mut |number| {
                if let Some((id, body)) = self.candidate(number) {
                    best = nearer(best, (body.distance_unchecked(point), id));
                }
                // Lengthened, so that rounding cannot rule out a body that ties.
                let furthest = best.map_or(f32::MAX, |(distance, _)| distance * 1.001 + 0.01);
                furthest * furthest
            });
        });
        self.nearest_tile(point, best).map(|(distance, id)| (id, distance))
    }

    /// Gives `each` the shifts that take `area` to each of its copies that are near any body.
    #[inline(always)]
    fn each_shift(&self, area: Rect, mut each: impl FnMut(Vec2)) {
        let torus = self.bodies.torus();
        if !torus.axes().any() {
            return each(Vec2::ZERO);
        }
        for shift in torus.shifts(area, self.reach()) {
            each(shift);
        }
    }

    /// The box around the bodies, where that matters.
    fn reach(&self) -> Rect {
        self.bodies.torus().around(self.index.reach())
    }

    #[inline(always)]
    fn candidate(&self, number: usize) -> Option<(B::Id, Body<'_>)> {
        self.bodies.body(number).filter(|(id, _)| Some(*id) != self.except).map(|(id, body)| (id, body.at_rest()))
    }

    /// Those near `area` that pass `test`, which is told how far to move what it looks for, in a space that repeats. If
    /// that is a `circle`, the index can answer for most.
    #[inline]
    fn all(&self, area: Rect, circle: Option<(Vec2, f32)>, test: impl Fn(&Body, Vec2) -> bool) -> Found<B::Id> {
        let mut sure = Numbers::new();
        self.each_shift(area, |shift| {
            let mut unsure = Numbers::new();
            match circle {
                Some((center, radius)) => {
                    self.index.in_circle(self.layers, center + shift, radius, [&mut sure, &mut unsure]);
                }
                None => self.index.touching(self.layers, area.moved(shift), &mut unsure),
            }
            for &number in &unsure {
                if self.candidate(number as usize).is_some_and(|(_, body)| test(&body, shift)) {
                    sure.push(number);
                }
            }
        });
        sure.sort_unstable();
        let mut found = Found::new();
        for &number in &sure {
            if let Some(id) = self.bodies.id(number as usize).filter(|&id| Some(id) != self.except) {
                found.push(id);
            }
        }
        let bodies = found.len();
        self.each_tile(area, |id, body, shift| found.extend(test(body, shift).then_some(id)));
        if found.len() > bodies || self.bodies.torus().axes().any() {
            found.sort_unstable();
            found.dedup();
        }
        found
    }

    fn first_body(&self, still: Body, motion: Vec2) -> Option<First<B::Id>> {
        // A mask moves in whole pixels, which can take it this far from the straight path.
        let margin = if matches!(still.shape, Shape::Mask(_)) {
            2.0
        } else {
            0.125 + slack(still.pose.pos.abs() + motion.abs())
        };
        let passage = Passage::new(still.bounds().grown(margin), motion);
        let mut first: Option<First<B::Id>> = None;
        self.index.along(self.layers, &passage, &mut |number| {
            if let Some((id, body)) = self.candidate(number)
                && let Some(met) = First::between(Some(id), &body, &still, motion)
            {
                First::keep_earlier(&mut first, met);
            }
            first.map_or(f32::MAX, |first| first.contact.time)
        });
        first
    }
}

/// What a cast meets.
#[derive(Clone, Copy)]
struct First<Id> {
    /// It has none when it only stops the cast.
    id: Option<Id>,
    contact: Contact,
    is_corner: bool,
}

impl<Id: Copy + Ord> First<Id> {
    fn between(id: Option<Id>, body: &Body, still: &Body, motion: Vec2) -> Option<Self> {
        let probe = still.moving(motion);
        let contact = body.contact(&probe)?;
        if contact.time == 0.0 && motion != Vec2::ZERO {
            let slack = slack(still.pose.pos);
            let only_touches = body.contact(still).is_some_and(|start| start.depth <= slack);
            if only_touches && contact.normal.dot(motion) >= -slack {
                return None;
            }
        }
        Some(Self { id, contact, is_corner: body.meets_at_corner(&probe, &contact) })
    }

    fn keep_earlier(first: &mut Option<Self>, other: Self) {
        *first = Some(first.map_or(other, |first| first.or_earlier(other)));
    }

    /// At a seam, the one that is met on its face has the true normal.
    fn or_earlier(self, other: Self) -> Self {
        let rank = |it: &Self| (it.contact.time, it.is_corner, it.id.is_none(), it.id);
        if rank(&other) < rank(&self) { other } else { self }
    }
}

/// A box on its straight way.
struct Passage {
    start: Rect,
    /// The share of the motion that a pixel takes.
    slowness: Vec2,
}

impl Passage {
    fn new(start: Rect, motion: Vec2) -> Self {
        Self {
            start,
            slowness: Vec2::select(motion.abs().cmplt(Vec2::splat(1e-20)), Vec2::splat(1e-20), motion).recip(),
        }
    }

    /// The shares between which it touches `bounds`, if it does. The first is negative when it starts so.
    #[inline(always)]
    fn through(&self, bounds: Rect) -> Option<[f32; 2]> {
        let (shares, is_met) = self.shares(bounds);
        is_met.then_some(shares)
    }

    /// The share at which it comes to `bounds`, which is infinite if it never does.
    #[inline(always)]
    fn entry(&self, bounds: Rect) -> f32 {
        let ([enter, _], is_met) = self.shares(bounds);
        let enter = if enter > 0.0 { enter } else { 0.0 };
        if is_met { enter } else { f32::INFINITY }
    }

    #[inline(always)]
    fn shares(&self, bounds: Rect) -> ([f32; 2], bool) {
        let near = (bounds.min - self.start.max) * self.slowness;
        let far = (bounds.max - self.start.min) * self.slowness;
        let enter = near.min(far).max_element();
        let exit = near.max(far).min_element();
        ([enter, exit], (enter <= exit) & (exit >= 0.0) & (enter <= 1.0))
    }
}

fn nearer<Id: Ord>(best: Option<(f32, Id)>, other: (f32, Id)) -> Option<(f32, Id)> {
    if other.0.is_finite() && best.as_ref().is_none_or(|best| other < *best) { Some(other) } else { best }
}
