//! Which part of the world the screen shows.

use metagine_core::{Rect, Vec2, math};
use serde::{Deserialize, Serialize};

use crate::Track;

/// Zooms are rounded to this many steps a whole, which makes products exact, so that neighbours never part.
const ZOOM_STEPS: f32 = 256.0;

/// A view of the world. A game keeps one in its state, moves it in `update` and hands it to
/// [`Frame::camera`](crate::Frame::camera) or [`Frame::viewport`](crate::Frame::viewport).
///
/// Its methods go by whole pixels of the world and by ticks, so that they are the same on every display.
/// [`Frame::to_screen`](crate::Frame::to_screen) goes by the picture.
///
/// ```
/// # use metagine_core::{Rect, vec2};
/// # use metagine_draw::Camera;
/// let bounds = Some(Rect::new(0.0, 0.0, 2000.0, 270.0));
/// let mut camera = Camera { bounds, ..Camera::new(Rect::new(0.0, 0.0, 480.0, 270.0)) };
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
    /// The part of the screen that it fills.
    pub screen: Rect,
    /// What [`follow`](Self::follow) keeps for itself.
    pub following: Following,
}

/// What a [`Camera`] keeps in order to follow a target without trembling.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Following {
    /// From the whole pixel that it chose to show, to the centre.
    fraction: Vec2,
    /// The last target, and the centre that it led to. Only drawing reads them.
    #[serde(skip)]
    last: Option<[Vec2; 2]>,
}

impl PartialEq for Following {
    fn eq(&self, other: &Self) -> bool {
        self.fraction == other.fraction
    }
}

impl Camera {
    /// A camera that fills `screen`, and shows each place in the world at the same place there.
    pub fn new(screen: Rect) -> Self {
        let following = Following::default();
        Self { center: screen.center(), zoom: 1.0, bounds: None, slack: Vec2::ZERO, ease: 1.0, screen, following }
    }

    /// Moves towards `target`. Call it once a tick, after the target has moved. One that is not finite is ignored.
    pub fn follow(&mut self, target: Vec2) {
        if !target.is_finite() {
            return;
        }
        let wanted = Rect { min: target - self.slack, max: target + self.slack }.nearest(self.center);
        let center = self.bounded(wanted + (self.center - wanted) * (1.0 - self.ease.clamp(0.0, 1.0)));
        let shown = math::snap(self.center - self.following.fraction);
        let shown = next_step(shown, center - self.center, center, target);
        self.center = center;
        self.following = Following { fraction: center - shown, last: Some([target, center]) };
    }

    /// The part of the world that it shows.
    pub fn view(&self) -> Rect {
        self.aim().map(Vec2::ONE).seen(self.screen)
    }

    /// Where a place in the world is on the screen.
    pub fn to_screen(&self, world: Vec2) -> Vec2 {
        self.aim().map(Vec2::ONE).point(world)
    }

    /// The place in the world that is under a point of the screen, such as the mouse.
    pub fn to_world(&self, screen: Vec2) -> Vec2 {
        self.view().min + (screen - self.screen.min) / round_zoom(self.zoom)
    }

    /// What it follows. Along an axis on which its centre has been set since, that is the centre itself.
    pub(crate) fn target(&self) -> Option<Vec2> {
        let [target, center] = self.following.last?;
        Some(Vec2::select(center.cmpeq(self.center), target, self.bounded(self.center)))
    }

    /// Its [`aim`](Self::aim) in a picture, where following has no say on an axis whose centre has been set since.
    pub(crate) fn shown_aim(&self) -> Aim {
        let aim = self.aim();
        let Some([_, center]) = self.following.last else { return aim };
        Aim { center: Vec2::select(center.cmpeq(self.center), aim.center, self.bounded(self.center)), ..aim }
    }

    pub(crate) fn bounded(&self, center: Vec2) -> Vec2 {
        let Some(bounds) = self.bounds else { return center };
        let room = (bounds.size() - self.screen.size() / round_zoom(self.zoom)).max(Vec2::ZERO);
        Rect::centered(bounds.center(), room).nearest(center)
    }

    /// How it stands in its tick, on whole pixels of the world.
    pub(crate) fn aim(&self) -> Aim {
        let center = self.bounded(self.center - self.following.fraction);
        Aim { screen: self.screen, bounds: self.bounds, center, zoom: round_zoom(self.zoom), grid: 1.0, cut: None }
    }
}

pub(crate) fn round_zoom(zoom: f32) -> f32 {
    math::floor(zoom.clamp(1.0 / 16.0, 64.0) * ZOOM_STEPS + 0.5) / ZOOM_STEPS
}

/// The whole step that a camera shows after `shown`, once it has made a `motion` to `center`.
///
/// Rounding the distance from the target's step, and not the centre itself, keeps a target of steady speed from
/// trembling. The view still never steps against the camera's own motion.
pub(crate) fn next_step(shown: Vec2, motion: Vec2, center: Vec2, target: Vec2) -> Vec2 {
    let next = math::snap(target) + math::snap(center - target);
    Vec2::select(((next - shown) * motion).cmpgt(Vec2::ZERO), next, shown)
}

/// A camera as it stands in one picture.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub(crate) screen: Rect,
    pub(crate) bounds: Option<Rect>,
    pub(crate) center: Vec2,
    pub(crate) zoom: f32,
    /// Positions are rounded to this many steps for each pixel of the world. It is a whole number, so that things
    /// which lie side by side stay so.
    pub(crate) grid: f32,
    /// What it follows, if it has cut to that in this tick.
    pub(crate) cut: Option<Track>,
}

impl Aim {
    /// With steps as small as a scene of that many `subpixels` can show.
    pub(crate) fn with_subpixels(self, subpixels: u32) -> Self {
        Self { grid: math::floor(self.zoom * subpixels as f32).max(1.0), ..self }
    }

    /// The map for things that move `parallax` times as far as the world does.
    pub(crate) fn map(&self, parallax: Vec2) -> Map {
        let Self { screen, center, zoom, grid, .. } = *self;
        let half = screen.size() / 2.0;
        let center = Vec2::select(parallax.cmpeq(Vec2::ONE), center, half + (center - half) * parallax);
        let mut shift = math::snap(screen.center()) - math::snap(center * grid) * (zoom / grid);
        if let Some(bounds) = self.bounds.filter(|_| parallax == Vec2::ONE) {
            let ends = Rect { min: screen.max - bounds.max * zoom, max: screen.min - bounds.min * zoom };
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

    /// The place in the world that is at a point of the screen.
    #[inline]
    pub(crate) fn under(self, screen: Vec2) -> Vec2 {
        (screen - self.shift) / self.zoom
    }

    #[inline]
    pub(crate) fn seen(self, screen: Rect) -> Rect {
        Rect { min: self.under(screen.min), max: self.under(screen.max) }
    }
}
