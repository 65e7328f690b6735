use arrayvec::ArrayVec;
use metagine_core::Vec2;
use serde::{Deserialize, Serialize};

/// The corners of a convex shape, clockwise on the screen.
pub(crate) type Corners = ArrayVec<Vec2, { Polygon::MAX_CORNERS }>;

/// The corners of a convex shape that is being worked out from two polygons.
pub(crate) type Outline = ArrayVec<Vec2, { 2 * Polygon::MAX_CORNERS + 1 }>;

/// Why some points are not a [`Polygon`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PolygonError {
    /// A coordinate is NaN or infinite.
    #[error("a polygon's corners must be finite")]
    NotFinite,
    /// The points lie on one line.
    #[error("a polygon needs three corners that are not on one line")]
    NoArea,
    /// It has a dent, or crosses itself.
    #[error("the polygon is not convex; split it into convex parts, or use a mask")]
    Concave,
    /// There are more than [`Polygon::MAX_CORNERS`].
    #[error("a polygon has at most {most} corners, and this one has {0}", most = Polygon::MAX_CORNERS)]
    TooManyCorners(usize),
}

/// A convex polygon around its origin. In RON it is a list of corners: `[(0, -8), (6, 6), (-6, 6)]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec2>", into = "Vec<Vec2>")]
pub struct Polygon(pub(crate) Corners);

impl Polygon {
    /// The most corners that one can have.
    pub const MAX_CORNERS: usize = 16;

    /// A polygon from its corners, in either direction. A corner that repeats its neighbour is dropped.
    ///
    /// # Errors
    /// When they are not finite, enclose no area, are not convex, or are too many.
    pub fn new(corners: &[Vec2]) -> Result<Self, PolygonError> {
        if !corners.iter().all(|corner| corner.is_finite()) {
            return Err(PolygonError::NotFinite);
        }
        let distinct = edges(corners).filter(|(from, to)| from != to).map(|(from, _)| from);
        let count = distinct.clone().count();
        if count > Self::MAX_CORNERS {
            return Err(PolygonError::TooManyCorners(count));
        }
        let mut corners: Corners = distinct.collect();
        let sides = edges(&corners)
            .flat_map(|(from, to)| corners.iter().map(move |&it| (to - from).normalize_or_zero().perp_dot(it - from)));
        let (least, most) = sides.fold((0.0_f32, 0.0_f32), |(least, most), side| (least.min(side), most.max(side)));
        // Rounding can put a point in the middle of an edge just inside it.
        let slack = edges(&corners).map(|(from, to)| from.distance(to)).sum::<f32>() * 1e-6;
        match (least < -slack, most > slack) {
            (false, false) => return Err(PolygonError::NoArea),
            (true, true) => return Err(PolygonError::Concave),
            (true, false) => corners.reverse(),
            (false, true) => {}
        }
        Ok(Self(corners))
    }

    /// Its corners, clockwise on the screen.
    pub fn corners(&self) -> &[Vec2] {
        &self.0
    }
}

impl TryFrom<Vec<Vec2>> for Polygon {
    type Error = PolygonError;

    fn try_from(corners: Vec<Vec2>) -> Result<Self, PolygonError> {
        Self::new(&corners)
    }
}

impl From<Polygon> for Vec<Vec2> {
    fn from(polygon: Polygon) -> Self {
        polygon.0.to_vec()
    }
}

/// Each corner with the next.
pub(crate) fn edges(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
    corners.iter().enumerate().map(|(at, &from)| (from, *corners.get(at + 1).unwrap_or(&corners[0])))
}

/// The corners of the smallest convex shape around `points`, clockwise on the screen. Points on one line give its ends.
pub(crate) fn hull_of(mut points: Outline) -> Outline {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = Outline::new();
    // The upper side from left to right, and then the lower side back.
    for _ in 0..2 {
        let mut side = Outline::new();
        for &point in &points {
            while let [.., before, last] = side[..]
                && (last - before).perp_dot(point - last) <= 0.0
            {
                side.pop();
            }
            side.push(point);
        }
        side.pop();
        hull.extend(side.into_iter().take(hull.remaining_capacity()));
        points.reverse();
    }
    hull
}

/// The part of a convex shape that is no further than `limit` in `direction`.
pub(crate) fn clipped(corners: &[Vec2], direction: Vec2, limit: f32) -> Outline {
    let mut kept = Outline::new();
    for (from, to) in edges(corners) {
        let [from_past, to_past] = [from, to].map(|corner| direction.dot(corner) - limit);
        let crossing = (from_past * to_past < 0.0).then(|| from + (to - from) * (from_past / (from_past - to_past)));
        let corners = (from_past <= 0.0).then_some(from).into_iter().chain(crossing);
        kept.extend(corners.take(kept.remaining_capacity()));
    }
    kept
}
