//! What meets two bricks at their seam meets one of them corner to corner, where the normal could be either way. That
//! hit is given the normal of the other.

use crate::{Body, Hit, pipeline::key};

#[derive(Debug, Default)]
pub(crate) struct Seams {
    /// Each body that has a hit at a corner, with the place of that hit, in order.
    corners: Vec<(u32, usize)>,
    has_corner: Vec<bool>,
}

impl Seams {
    /// `hits` are among that many `bodies`, and in the order of their keys. Only the `suspects` can be at a corner.
    pub(crate) fn mend<'a>(
        &mut self,
        hits: &mut [Hit],
        suspects: &[u64],
        bodies: usize,
        body: &dyn Fn(usize) -> Option<Body<'a>>,
    ) {
        self.corners.clear();
        // The first seam may come late in a game, whose ticks should not allocate by then.
        self.corners.reserve(64);
        self.has_corner.reserve(bodies.saturating_sub(self.has_corner.len()));
        for suspect in suspects {
            if let Ok(at) = hits.binary_search_by_key(suspect, |hit| key([hit.a, hit.b]))
                && let [Some(a), Some(b)] = [hits[at].a, hits[at].b].map(|place| body(place as usize))
                && a.meets_at_corner(&b, &hits[at].contact)
            {
                self.corners.extend([(hits[at].a, at), (hits[at].b, at)]);
            }
        }
        if !self.corners.is_empty() {
            self.copy_normals(hits, bodies);
        }
    }

    fn copy_normals(&mut self, hits: &mut [Hit], bodies: usize) {
        self.corners.sort_unstable();
        self.has_corner.clear();
        self.has_corner.resize(bodies, false);
        for &(body, _) in &self.corners {
            self.has_corner[body as usize] = true;
        }
        for at in 0..hits.len() {
            let face = hits[at];
            for shared in [face.a, face.b].into_iter().filter(|&body| self.has_corner[body as usize]) {
                if self.corners.binary_search(&(shared, at)).is_ok() {
                    continue;
                }
                let first = self.corners.partition_point(|&(body, _)| body < shared);
                for &(_, place) in self.corners[first..].iter().take_while(|(body, _)| *body == shared) {
                    let corner = &mut hits[place];
                    if corner.contact.time == face.contact.time {
                        let sign = if (corner.a == shared) == (face.a == shared) { 1.0 } else { -1.0 };
                        corner.contact.normal = face.contact.normal * sign;
                        corner.contact.depth = face.contact.depth;
                    }
                }
            }
        }
    }
}
