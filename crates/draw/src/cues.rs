//! What a tick asks of the [`Effects`](crate::Effects).

use metagine_core::{Color, MOST_PLAYERS, Name, Vec2};

use crate::{Canvas, Decal};

/// The particles, decals, shake, flashes and rumble that one tick asks for. A game cannot read them, so they change no
/// run.
#[derive(Clone, Debug, Default)]
pub struct Cues {
    pub(crate) bursts: Vec<Burst>,
    /// The canvases that lose their decals, and then the decals that are added to each.
    pub(crate) cleared: Vec<Name>,
    pub(crate) clears_all: bool,
    pub(crate) decals: Vec<(Name, Decal)>,
    pub(crate) shake: Fade,
    pub(crate) flash: Fade,
    pub(crate) flash_color: Color,
    pub(crate) rumble: [Fade; MOST_PLAYERS],
    pub(crate) time_scale: Option<f32>,
    pub(crate) hold: u32,
}

impl Cues {
    /// Starts the particles of `name.particles.ron` at a place in the world. Call it each tick for a stream.
    pub fn particles(&mut self, name: impl Into<Name>, pos: Vec2) -> &mut Burst {
        self.bursts.push_mut(Burst { name: name.into(), pos, velocity: Vec2::ZERO, turn: 0.0, amount: 1.0, tint: None })
    }

    /// Leaves a sprite on a canvas for good, as a scorch or a skid mark. `pos` is in the canvas's pixels.
    pub fn decal(&mut self, canvas: Canvas, sprite: impl Into<Name>, pos: Vec2) -> &mut Decal {
        &mut self.decals.push_mut((canvas.name, Decal::new(sprite.into(), pos))).1
    }

    /// Takes the decals off a canvas, as for a new level.
    pub fn clear_decals(&mut self, canvas: Canvas) {
        self.decals.retain(|(name, _)| *name != canvas.name);
        self.cleared.push(canvas.name);
    }

    /// Takes the decals off every canvas. A new game does this.
    pub fn clear_all_decals(&mut self) {
        self.decals.clear();
        self.clears_all = true;
    }

    /// Makes `scale` of a tick pass for the particles in this one. Call it each tick, with the world's time scale.
    pub fn time_scale(&mut self, scale: f32) {
        self.time_scale = Some(scale);
    }

    /// Holds all particles where they are for the next `ticks`. A world's hit-stop does this.
    pub fn hold_particles(&mut self, ticks: u32) {
        self.hold = self.hold.max(ticks);
    }

    /// Shakes the world by up to `pixels`, dying away over `ticks`. The strongest shake wins.
    pub fn shake(&mut self, pixels: f32, ticks: u32) {
        self.shake.take_stronger(Fade::new(pixels, ticks));
    }

    /// Adds `color` to all but the HUD, dying away over `ticks`. Its alpha is its strength, and the strongest wins.
    pub fn flash(&mut self, color: Color, ticks: u32) {
        if self.flash.take_stronger(Fade::new(color.opacity(), ticks)) {
            self.flash_color = color;
        }
    }

    /// Rumbles a player's gamepad with a `strength` from 0 to 1, dying away over `ticks`. The strongest rumble wins.
    /// Call it each tick for a steady one.
    pub fn rumble(&mut self, player: usize, strength: f32, ticks: u32) {
        if let Some(rumble) = self.rumble.get_mut(player) {
            rumble.take_stronger(Fade::new(strength.clamp(0.0, 1.0), ticks));
        }
    }

    /// Forgets everything, before the next tick.
    pub fn clear(&mut self) {
        self.bursts.clear();
        self.cleared.clear();
        self.clears_all = false;
        self.decals.clear();
        self.shake = Fade::default();
        self.flash = Fade::default();
        self.rumble = Default::default();
        self.time_scale = None;
        self.hold = 0;
    }
}

/// One start of some particles.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    pub(crate) name: Name,
    pub(crate) pos: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) turn: f32,
    pub(crate) amount: f32,
    pub(crate) tint: Option<Color>,
}

impl Burst {
    /// Adds to each particle's velocity, as that of the thing they fly off.
    pub fn velocity(&mut self, velocity: Vec2) -> &mut Self {
        self.velocity = velocity;
        self
    }

    /// Turns their directions clockwise, in radians.
    pub fn rotate(&mut self, angle: f32) -> &mut Self {
        self.turn = angle;
        self
    }

    /// Multiplies how many there are.
    pub fn amount(&mut self, factor: f32) -> &mut Self {
        self.amount = factor;
        self
    }

    /// Multiplies their colours.
    pub fn tint(&mut self, color: Color) -> &mut Self {
        self.tint = Some(color);
        self
    }
}

/// A level that falls steadily to nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fade {
    step: f32,
    ticks: u32,
}

impl Fade {
    fn new(level: f32, ticks: u32) -> Self {
        if level.is_finite() && ticks > 0 { Self { step: level.abs() / ticks as f32, ticks } } else { Self::default() }
    }

    pub(crate) fn level(self) -> f32 {
        self.step * self.ticks as f32
    }

    pub(crate) fn tick(&mut self) {
        self.ticks = self.ticks.saturating_sub(1);
    }

    /// Becomes `other` if that is at least as high, and says so.
    pub(crate) fn take_stronger(&mut self, other: Self) -> bool {
        let stronger = other.level() > 0.0 && other.level() >= self.level();
        if stronger {
            *self = other;
        }
        stronger
    }
}
