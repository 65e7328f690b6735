//! Which part of the world the screen shows.

use metagine_core::{Rect, Vec2, math};
use serde::{Deserialize, Serialize};

/// Zooms are rounded to this many steps a whole, which makes products exact, so that neighbours never part.
const ZOOM_STEPS: f32 = 256.0;

/// A view of the world. A game keeps one in its state, moves it in `update` and hands it to
/// [`Frame::camera`](crate::Frame::camera).
///
/// ```
/// # use metagine_core::{Rect, vec2};
/// # use metagine_draw::Camera;
/// let mut camera = Camera::new(Rect::new(0.0, 0.0, 480.0, 270.0));
/// camera.bounds = Some(Rect::new(0.0, 0.0, 2000.0, 270.0));
/// camera.follow(vec2(1990.0, 20.0));
/// camera.follow(vec2(f32::NAN, 0.0));
/// assert_eq!(camera.view(), Rect::new(1520.0, 0.0, 480.0, 270.0));
/// assert_eq!(camera.to_screen(vec2(1990.0, 20.0)), vec2(470.0, 20.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    /// The place in the world that is in the middle of the screen, as far as the bounds allow.
    pub center: Vec2,
    /// How many times larger the world looks, from 1/16 to 64.
    pub zoom: f32,
    /// What the view never leaves. Bounds smaller than the view are centred in it.
    pub bounds: Option<Rect>,
    /// How far a followed target may stray from the centre before the camera moves.
    pub slack: Vec2,
    /// The share of the way to a followed target that it goes in a tick. At 1 it keeps up exactly.
    pub ease: f32,
    screen: Vec2,
    /// From the whole pixel that following chose to show, to the centre.
    fraction: Vec2,
}

impl Camera {
    /// A camera that shows `screen` where it is.
    pub fn new(screen: Rect) -> Self {
        let (center, screen) = (screen.center(), screen.size());
        Self { center, zoom: 1.0, bounds: None, slack: Vec2::ZERO, ease: 1.0, screen, fraction: Vec2::ZERO }
    }

    /// Moves towards `target`. Call it once a tick, after the target has moved. One that is not finite is ignored.
    pub fn follow(&mut self, target: Vec2) {
        if !target.is_finite() {
            return;
        }
        let wanted = Rect { min: target - self.slack, max: target + self.slack }.nearest(self.center);
        let center = wanted + (self.center - wanted) * (1.0 - self.ease.clamp(0.0, 1.0));
        let (before, shown) = (self.center, math::snap(self.center - self.fraction));
        self.center = self.bounded(center);
        // Rounding the distance from the target's pixel, and not the centre itself, keeps a target of steady speed
        // from trembling. The view still never steps against the camera's own motion.
        let next = math::snap(target) + math::snap(self.center - target);
        let forwards = ((next - shown) * (self.center - before)).cmpgt(Vec2::ZERO);
        self.fraction = self.center - Vec2::select(forwards, next, shown);
    }

    /// The part of the world that it shows.
    pub fn view(&self) -> Rect {
        self.map(Vec2::ONE).seen(self.screen)
    }

    /// Where a place in the world is on the screen.
    pub fn to_screen(&self, world: Vec2) -> Vec2 {
        self.map(Vec2::ONE).point(world)
    }

    /// The place in the world that is under a point of the screen, such as the mouse.
    pub fn to_world(&self, screen: Vec2) -> Vec2 {
        self.view().min + screen / self.scale()
    }

    fn scale(&self) -> f32 {
        math::floor(self.zoom.clamp(1.0 / 16.0, 64.0) * ZOOM_STEPS + 0.5) / ZOOM_STEPS
    }

    fn bounded(&self, center: Vec2) -> Vec2 {
        let Some(bounds) = self.bounds else { return center };
        let room = (bounds.size() - self.screen / self.scale()).max(Vec2::ZERO);
        Rect::centered(bounds.center(), room).nearest(center)
    }

    /// The map for things that move `parallax` times as far as the world does.
    pub(crate) fn map(&self, parallax: Vec2) -> Map {
        let (zoom, half) = (self.scale(), self.screen / 2.0);
        let center = self.bounded(self.center - self.fraction);
        let center = Vec2::select(parallax.cmpeq(Vec2::ONE), center, half + (center - half) * parallax);
        let mut shift = math::snap(half) - math::snap(center) * zoom;
        if let Some(bounds) = self.bounds.filter(|_| parallax == Vec2::ONE) {
            let ends = Rect { min: self.screen - bounds.max * zoom, max: -bounds.min * zoom };
            shift = Vec2::select(ends.min.cmple(ends.max), ends.nearest(shift), shift);
        }
        Map { zoom, shift }
    }
}

/// From the world to the screen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Map {
    pub(crate) zoom: f32,
    pub(crate) shift: Vec2,
}

impl Map {
    pub(crate) const NONE: Self = Self { zoom: 1.0, shift: Vec2::ZERO };

    #[inline]
    pub(crate) fn point(self, world: Vec2) -> Vec2 {
        world * self.zoom + self.shift
    }

    pub(crate) fn seen(self, screen: Vec2) -> Rect {
        Rect { min: (Vec2::ZERO - self.shift) / self.zoom, max: (screen - self.shift) / self.zoom }
    }
}
