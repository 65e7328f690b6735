//! Particles, decals, shake, flashes and rumble: what a player sees and feels, but the game does not.

use metagine_content::Assets;
use metagine_core::{Color, MOST_PLAYERS, Rng, Vec2, math};

use crate::{Cues, Form, Frame, Quad, cues::Fade, decals::Decals, layer, particles::Particles};

/// The stream of the run's seed that effects draw from.
const STREAM: u64 = 0xeffec7;
/// With reduced flashing, the most that a flash adds, and the share of the way to it that is gone in a tick.
const GENTLE_FLASH: (f32, f32) = (0.08, 0.1);
/// With reduced flashing, the most that a sprite is turned white, out of 255.
const GENTLE_HIT: u8 = 48;

/// What the player has asked to be spared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comfort {
    /// The share of each shake that is shown, from 0 to 1.
    pub shake: f32,
    /// Whether flashes of the screen become a faint, slow glow, and those of sprites a slight paling.
    pub reduce_flashing: bool,
}

impl Comfort {
    pub(crate) fn soften(self, quads: &mut [Quad]) {
        if self.reduce_flashing {
            for quad in quads.iter_mut().filter(|quad| !quad.has_form(Form::Silhouette) && !quad.has_form(Form::Lamp)) {
                quad.flash = quad.flash.min(GENTLE_HIT);
            }
        }
    }
}

impl Default for Comfort {
    fn default() -> Self {
        Self { shake: 1.0, reduce_flashing: false }
    }
}

/// The particles, shake, flash and rumble that are under way. The host owns them, outside the game's state.
#[derive(Clone, Debug)]
pub struct Effects {
    /// What the player has asked to be spared.
    pub comfort: Comfort,
    rng: Rng,
    particles: Particles,
    pub(crate) decals: Decals,
    /// For how many more ticks the particles stand still.
    held: u32,
    shake: Fade,
    /// Which way the shake points in this tick.
    heading: f32,
    flash: Fade,
    flash_color: Color,
    /// The light that stands in for the flash when flashing is reduced.
    glow: [f32; 3],
    rumble: [Fade; MOST_PLAYERS],
}

impl Effects {
    /// The most particles that live at once. Past it, new ones are left out.
    pub const MOST_PARTICLES: usize = 1 << 18;

    /// None yet, with random numbers of their own from the run's seed.
    pub fn new(seed: u64) -> Self {
        Self {
            comfort: Comfort::default(),
            rng: Rng::stream(seed, STREAM),
            particles: Particles::default(),
            decals: Decals::default(),
            held: 0,
            shake: Fade::default(),
            heading: 0.0,
            flash: Fade::default(),
            flash_color: Color::default(),
            glow: [0.0; 3],
            rumble: Default::default(),
        }
    }

    /// Advances by one tick, and starts what that tick asked for.
    pub fn tick(&mut self, cues: &Cues, assets: &Assets) {
        if self.held == 0 {
            self.particles.advance(cues.time_scale.unwrap_or(1.0), assets);
        } else {
            self.particles.stand_still();
        }
        self.decals.tick(cues, assets);
        self.held = self.held.saturating_sub(1).max(cues.hold);
        for burst in &cues.bursts {
            self.particles.start(burst, assets, &mut self.rng);
        }
        self.shake.tick();
        self.shake.take_stronger(cues.shake);
        // Roughly opposite to the last, so that it rattles and does not wander.
        self.heading = (self.heading + self.rng.float(2.0..4.3)) % std::f32::consts::TAU;
        self.flash.tick();
        if self.flash.take_stronger(cues.flash) {
            self.flash_color = cues.flash_color;
        }
        for (rumble, asked) in self.rumble.iter_mut().zip(cues.rumble) {
            rumble.tick();
            rumble.take_stronger(asked);
        }
        let wanted = self.flash_color.alpha(self.flash.level().min(GENTLE_FLASH.0)).premultiplied();
        for (glow, wanted) in self.glow.iter_mut().zip(wanted) {
            *glow += (f32::from(wanted) - *glow) * GENTLE_FLASH.1;
        }
    }

    /// Lets a tick pass in which the game does not run, so that pictures between ticks show the particles at rest.
    pub fn stand_still(&mut self) {
        self.particles.stand_still();
    }

    /// Ends them all after a seek by that many `ticks`. The decals become those of the tick that is sought.
    pub fn jump(&mut self, ticks: i64) {
        self.clear();
        self.decals.jump(ticks);
    }

    /// Ends them all, but for the decals.
    pub fn clear(&mut self) {
        self.particles.clear();
        self.held = 0;
        self.shake = Fade::default();
        self.flash = Fade::default();
        self.glow = [0.0; 3];
        self.rumble = Default::default();
    }

    /// How many particles are alive.
    pub fn particles(&self) -> usize {
        self.particles.count()
    }

    /// How far the world is moved on the screen, in whole pixels.
    pub fn shake(&self) -> Vec2 {
        math::snap(math::direction(self.heading) * self.shake.level() * self.comfort.shake)
    }

    /// How hard a player's gamepad rumbles, from 0 to 1.
    pub fn rumble(&self, player: usize) -> f32 {
        self.rumble[player].level()
    }

    pub(crate) fn draw(&self, frame: &mut Frame) {
        if frame.has_own_world() {
            frame.draw_world_particles();
        }
        self.particles.draw(frame, |layer| layer >= layer::HUD);
        let [r, g, b] = self.glow.map(|part| part as u8);
        let flash = self.flash_color.alpha(self.flash.level());
        let color = if self.comfort.reduce_flashing { Color { r, g, b, a: 255 } } else { flash };
        if color.premultiplied()[..3] != [0; 3] {
            frame.on_screen(|frame| _ = frame.rect(frame.screen(), color).additive().layer(layer::HUD - 1));
        }
    }
}

impl Frame<'_> {
    /// Whether the screen itself shows the world, and not only its viewports and lenses do.
    fn has_own_world(&self) -> bool {
        let world_quads = || self.list.quads.iter().filter(|quad| quad.layer < layer::HUD).count();
        let is_all_in_lenses = self.quads_of_lens_cameras > 0 && self.quads_of_lens_cameras == world_quads();
        self.eye.is_aimed || !(self.has_world_viewport || is_all_in_lenses)
    }

    /// Draws the particles that a camera moves, through the present one.
    pub(crate) fn draw_world_particles(&mut self) {
        self.effects.particles.draw(self, |layer| layer < layer::HUD);
    }
}
