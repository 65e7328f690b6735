//! Questions about where bodies are. No answer depends on the state of the [`Index`]: ties go to the lowest number.

mod index;

use metagine_core::{Pose, Rect, Vec2};
use smallvec::SmallVec;

pub use self::index::Index;
use crate::{Body, Contact, Shape};

/// A ray has a little width, so that one along the line between two rows of pixels does not slip through.
const RAY_RADIUS: f32 = 1.0 / 512.0;

/// Numbered bodies to search among.
pub trait Bodies {
    /// What a query calls a body. Ids must sort as the bodies' numbers do.
    type Id: Copy + Ord;

    /// The body of that number, if there is one.
    fn body(&self, number: usize) -> Option<(Self::Id, Body<'_>)>;
}

impl Bodies for &[Body<'_>] {
    type Id = usize;

    fn body(&self, number: usize) -> Option<(usize, Body<'_>)> {
        self.get(number).map(|body| (number, *body))
    }
}

/// The bodies that a query found, in the order of their numbers. Up to 32 need no allocation.
pub type Found<Id> = SmallVec<[Id; 32]>;

/// A search among bodies where the tick has left them. Masks answer with their pixels.
#[must_use]
pub struct Query<'a, B: Bodies> {
    index: &'a Index,
    bodies: B,
    layers: u32,
    except: Option<B::Id>,
}

impl<'a, B: Bodies> Query<'a, B> {
    fn new(index: &'a Index, bodies: B) -> Self {
        Self { index, bodies, layers: u32::MAX, except: None }
    }

    /// Finds only bodies that are on one of `layers`.
    pub fn on(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Leaves one body out, such as the one that is asking.
    pub fn except(self, id: B::Id) -> Self {
        Self { except: Some(id), ..self }
    }

    /// The bodies that cover `point`.
    pub fn point(&self, point: Vec2) -> Found<B::Id> {
        self.all(|bounds| bounds.contains(point), |body| body.contains(point))
    }

    /// The bodies that overlap `rect`.
    pub fn rect(&self, rect: Rect) -> Found<B::Id> {
        self.shape(Shape::Box(rect), Vec2::ZERO)
    }

    /// The bodies whose [bounds](Body::bounds) overlap `rect`.
    pub fn bounds(&self, rect: Rect) -> Found<B::Id> {
        self.all(|bounds| bounds.overlaps(rect), |_| true)
    }

    /// The bodies that overlap a circle.
    pub fn circle(&self, center: Vec2, radius: f32) -> Found<B::Id> {
        self.shape(Shape::Circle(radius), center)
    }

    /// The bodies that overlap `shape` at a position or in a [`Pose`].
    pub fn shape(&self, shape: Shape, at: impl Into<Pose>) -> Found<B::Id> {
        let probe = Body::new(shape, at);
        let area = probe.bounds();
        self.all(|bounds| bounds.overlaps(area), |body| body.contact(&probe).is_some())
    }

    /// The first body on the line from `from` to `to`. The contact's time is the share of the line, and its normal
    /// points out of the body.
    pub fn ray(&self, from: Vec2, to: Vec2) -> Option<(B::Id, Contact)> {
        self.cast(Shape::Circle(RAY_RADIUS.max(from.abs().max_element() * 1e-6)), from, to - from)
    }

    /// The first body that `shape` meets as it moves by `motion`. The contact's normal points out of that body.
    pub fn cast(&self, shape: Shape, at: impl Into<Pose>, motion: Vec2) -> Option<(B::Id, Contact)> {
        let still = Body::new(shape, at);
        // A mask moves in whole pixels, which can take it this far from the straight path.
        let (probe, start) = (still.moving(motion), still.bounds().grown(2.0));
        let entry = |bounds: Rect| {
            let rate = Vec2::select(motion.cmpeq(Vec2::ZERO), Vec2::splat(1e-20), motion);
            let (near, far) = ((bounds.min - start.max) / rate, (bounds.max - start.min) / rate);
            let enter = near.min(far).max_element();
            if enter.max(0.0) <= near.max(far).min_element().min(1.0) { enter } else { f32::INFINITY }
        };
        self.best(entry, |body| body.contact(&probe).map(|contact| (contact.time, contact)))
    }

    /// The body that is nearest to `point`, and how far away its edge is.
    pub fn nearest(&self, point: Vec2) -> Option<(B::Id, f32)> {
        // Shortened, so that rounding cannot rule out a body that ties.
        let reach = |bounds: Rect| bounds.nearest(point).distance(point) * 0.999 - 0.01;
        self.best(reach, |body| Some(body.distance(point)).filter(|it| it.is_finite()).map(|it| (it, it)))
    }

    fn candidate(&self, number: usize) -> Option<(B::Id, Body<'_>)> {
        self.bodies.body(number).filter(|(id, _)| Some(*id) != self.except).map(|(id, body)| (id, body.at_rest()))
    }

    fn all(&self, near: impl Fn(Rect) -> bool, test: impl Fn(&Body) -> bool) -> Found<B::Id> {
        let mut found = Found::new();
        self.index.search(
            self.layers,
            |bounds| if near(bounds) { 0.0 } else { f32::INFINITY },
            |number| {
                found.extend(self.candidate(number).filter(|(_, body)| test(body)).map(|(id, _)| id));
                f32::MAX
            },
        );
        found.sort_unstable();
        found
    }

    fn best<T>(&self, reach: impl Fn(Rect) -> f32, test: impl Fn(&Body) -> Option<(f32, T)>) -> Option<(B::Id, T)> {
        let mut best: Option<((f32, B::Id), T)> = None;
        self.index.search(self.layers, reach, |number| {
            if let Some((id, body)) = self.candidate(number)
                && let Some((distance, value)) = test(&body)
                && best.as_ref().is_none_or(|(rank, _)| (distance, id) < *rank)
            {
                best = Some(((distance, id), value));
            }
            best.as_ref().map_or(f32::MAX, |((distance, _), _)| *distance)
        });
        best.map(|((_, id), value)| (id, value))
    }
}
