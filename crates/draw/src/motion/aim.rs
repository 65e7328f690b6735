//! Where a camera looks between two ticks, and between two pixels.
//!
//! A followed hero and the camera are each rounded. The hero stands still on the screen only if the two take their
//! steps in the same pictures, so the camera's are timed by its target's.

use metagine_core::{Vec2, math::snap};

use super::{Recall, Track, key};
use crate::{
    Camera, Frame,
    camera::{Aim, next_step, round_zoom},
};

/// A zoom that changes by more than this share in a tick has been cut to.
const FASTEST_ZOOM: f32 = 0.2;

/// A camera in one tick.
#[derive(Clone, Copy)]
struct Shot {
    center: Track,
    target: Option<Track>,
    aim: Aim,
}

impl Frame<'_> {
    /// How `camera` stands in this picture.
    pub(crate) fn aim_of(&mut self, camera: &Camera) -> Aim {
        let aim = camera.shown_aim().with_subpixels(self.list.subpixels());
        if aim.grid == 1.0 && !self.is_between_ticks() {
            return aim;
        }
        let key = key(camera.screen.corners().map(|corner| corner.to_array().map(f32::to_bits)));
        self.list.kept.memory.get_mut().visit(key, |recall: Recall<Vec<Shot>>| {
            if recall.is_new_picture {
                recall.now.clear();
            }
            let before = recall.before.get(recall.now.len());
            let shot = Shot::new(camera, aim, before, recall.ticks);
            recall.now.push(shot);
            match before {
                Some(before) if recall.lag > 0.0 => shot.earlier(before, recall.ticks, recall.lag),
                _ => shot.aim,
            }
        })
    }
}

impl Shot {
    fn new(camera: &Camera, mut aim: Aim, before: Option<&Self>, ticks: f32) -> Self {
        let follow = |before: Option<Track>, pos: Vec2| match before {
            Some(before) => before.then(pos, (pos - before.pos) / ticks, Track::STRIDE, before.momentum()),
            None => Track::new(pos, Vec2::ZERO),
        };
        let center = follow(before.map(|before| before.center), camera.bounded(camera.center));
        let target = camera.target().map(|target| follow(before.and_then(|before| before.target), target));
        // On whole pixels, following has chosen the step already.
        if let Some(target) = target.filter(|_| aim.grid > 1.0) {
            let [center_now, target_now] = [center.pos * aim.grid, target.pos * aim.grid];
            let mut step = snap(target_now) + snap(center_now - target_now);
            if let Some(before) = before.filter(|before| before.aim.grid == aim.grid && before.target.is_some()) {
                step = next_step(
                    snap(before.aim.center * aim.grid),
                    center.pos - before.center.pos,
                    center_now,
                    target_now,
                );
            }
            aim.center = step / aim.grid;
        }
        aim.cut = center.has_jumped().then(|| target.unwrap_or(center));
        Self { center, target, aim }
    }

    /// Its aim `lag` ticks earlier, on the way from `before`.
    fn earlier(&self, before: &Self, ticks: f32, lag: f32) -> Aim {
        let Aim { grid, zoom, .. } = self.aim;
        let share = 1.0 - lag / ticks;
        let mut aim = self.aim;
        if (zoom - before.aim.zoom).abs() <= FASTEST_ZOOM * zoom * ticks {
            aim.zoom = round_zoom(before.aim.zoom + (zoom - before.aim.zoom) * share);
        }
        let Some(target) = self.target else { return Aim { center: self.center.at(lag), ..aim } };

        let start = if self.center.has_jumped() { aim.center - self.center.motion * ticks } else { before.aim.center };
        let start = snap(start * grid);
        let steps = snap(aim.center * grid) - start;
        let target_start = snap(target.at(ticks) * grid);
        let target_steps = snap(target.pos * grid) - target_start;
        let target_share = (snap(target.at(lag) * grid) - target_start) / target_steps;
        // It takes the steps that both take when the target does, and any more of its own evenly.
        let shared = steps.clamp(target_steps.min(Vec2::ZERO), target_steps.max(Vec2::ZERO));
        let with_target = Vec2::select(shared.cmpeq(Vec2::ZERO), Vec2::ZERO, shared * target_share);
        Aim { center: (start + snap(with_target) + snap((steps - shared) * share)) / grid, ..aim }
    }
}
