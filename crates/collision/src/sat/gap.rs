//! How one convex hull stands to another.

use metagine_core::Vec2;

use super::{
    Push, Sweep,
    convex::BothFaces,
    faces::{self, Faces},
    round::Rounded,
};

/// The places at which a second hull would overlap a first, measured from where it is.
#[derive(Clone, Debug)]
pub(crate) enum Gap {
    Boxes([Faces; 2]),
    Polygons(BothFaces),
    Round(Rounded),
}

impl Gap {
    /// The shortest way out for the second hull once it has moved by `shift`. The depth is not above zero when the
    /// two are apart.
    #[inline]
    pub(crate) fn push(&self, shift: Vec2) -> Push {
        match self {
            Self::Boxes(faces) => faces::push(faces.iter().map(|it| it.moved(shift))),
            Self::Polygons(faces) => faces::push(faces.iter().map(|it| it.moved(shift))),
            Self::Round(rounded) => rounded.push(shift),
        }
    }

    /// Whether the two overlap once the second hull has moved by `shift`.
    #[inline]
    pub(crate) fn overlaps(&self, shift: Vec2) -> bool {
        match self {
            Self::Round(rounded) => rounded.overlaps(shift),
            _ => self.push(shift).depth > 0.0,
        }
    }

    #[inline]
    pub(crate) fn sweep(&self, motion: Vec2) -> Option<Sweep> {
        match self {
            Self::Boxes(faces) => faces::sweep(faces, motion),
            Self::Polygons(faces) => faces::sweep(faces, motion),
            Self::Round(rounded) => rounded.sweep(motion),
        }
    }

    /// Whether two hulls that `sweep` leaves apart only started together, and got no deeper than `slack`.
    #[inline]
    pub(crate) fn is_leaving(&self, sweep: Sweep, motion: Vec2, slack: f32) -> bool {
        sweep.normal == Vec2::ZERO
            && motion != Vec2::ZERO
            && self.push(Vec2::ZERO).depth <= slack
            && self.clone().grown(-slack).sweep(motion).is_none()
    }

    /// How far the second hull must go in `direction` to be past the first. `far` is more than that.
    pub(crate) fn exit(&self, direction: Vec2, far: f32) -> f32 {
        let back = self.clone().moved(direction * far).sweep(direction * -far);
        back.map_or(0.0, |sweep| far * (1.0 - sweep.enter))
    }

    /// The gap once the second hull has moved.
    pub(crate) fn moved(mut self, shift: Vec2) -> Self {
        match &mut self {
            Self::Boxes(faces) => {
                for face in faces.iter_mut() {
                    *face = face.moved(shift);
                }
            }
            Self::Polygons(faces) => {
                for face in faces.iter_mut() {
                    *face = face.moved(shift);
                }
            }
            Self::Round(rounded) => {
                for corner in &mut rounded.corners {
                    *corner -= shift;
                }
            }
        }
        self
    }

    /// The gap if one of the hulls were larger all round by `margin`.
    pub(crate) fn grown(mut self, margin: f32) -> Self {
        match &mut self {
            Self::Boxes(faces) => {
                for face in faces.iter_mut() {
                    face.depth += margin;
                }
            }
            Self::Polygons(faces) => {
                for face in faces.iter_mut() {
                    face.depth += margin;
                }
            }
            Self::Round(rounded) => rounded.radius += margin,
        }
        self
    }
}
