//! What a player sees, hears and feels of a run, besides what the game draws.

use std::fmt::Display;

use metagine_content::{Assets, Look, look::Scaling};
use metagine_core::{Color, Name, Rect, vec2};
use metagine_draw::{Comfort, DrawList, Effects, Frame, Moment};
use metagine_shell::Settings;
use metagine_sim::{Game, Run};

/// How many errors show at once, and how many notices.
const MOST_BANNERS: usize = 4;
const ERROR_COLOR: Color = Color::hex(0x701020);
const NOTICE_COLOR: Color = Color::hex(0x1c2858);

/// The look, the effects that are under way, and the notices over the picture.
pub struct Presenter {
    /// The name of the look.
    pub look: Name,
    /// The look as the developer tools have changed it.
    pub tuned_look: Option<Look>,
    /// What the last frame showed.
    pub list: DrawList,
    /// What is wrong with the assets or the shaders. It shows until it is mended.
    pub errors: Vec<String>,
    /// How far before the latest tick the next frame is, on a display that is drawn for between ticks.
    pub lag: Option<f32>,
    /// Whether the player allows that.
    smooth_motion: bool,
    /// How many ticks have passed, whether or not the run's have.
    ticks: u64,
    /// In place of the look's.
    scaling: Option<Scaling>,
    effects: Effects,
    /// The effects and the ticks shown when a state was last saved.
    bookmarked: Option<(Effects, u64)>,
    /// The share of a rumble that is felt.
    rumble: f32,
    /// How many ticks of the run have been shown.
    shown: u64,
    notices: Vec<Notice>,
}

struct Notice {
    text: String,
    ticks_left: usize,
}

impl Presenter {
    /// One for the picture of the game `G`.
    pub fn new<G: Game>(look: Name) -> Self {
        let mut list = DrawList::new(G::SIZE);
        list.monitor.pixel_aspect = G::PIXEL_ASPECT;
        Self {
            look,
            tuned_look: None,
            list,
            errors: Vec::new(),
            lag: None,
            smooth_motion: true,
            ticks: 0,
            scaling: None,
            effects: Effects::new(0),
            bookmarked: None,
            rumble: 1.0,
            shown: 0,
            notices: Vec::new(),
        }
    }

    /// Gets ready to show `run` from where it is.
    pub fn begin<G: Game>(&mut self, run: &Run<G>) {
        let comfort = self.effects.comfort;
        self.effects = Effects::new(run.start().seed);
        self.effects.comfort = comfort;
        self.shown = run.ticks();
    }

    /// One with the same look and decals, to show `run` again from an earlier tick.
    pub fn going_back_to<G: Game>(&self, run: &Run<G>) -> Self {
        let mut earlier = Self { effects: self.effects.clone(), shown: self.shown, ..Self::new::<G>(self.look) };
        earlier.jump_to(run.ticks());
        earlier
    }

    /// Lets a tick pass, before any of the run's is [presented](Self::present).
    pub fn tick(&mut self) {
        self.ticks += 1;
        self.effects.stand_still();
        // Those beyond the notices that show wait their turn.
        for notice in self.notices.iter_mut().take(MOST_BANNERS) {
            notice.ticks_left -= 1;
        }
        self.notices.retain(|notice| notice.ticks_left > 0);
    }

    /// Starts the effects of the run's last tick, and says whether its sounds are to be played. A tick is shown once,
    /// however often it is run.
    pub fn present<G: Game>(&mut self, run: &Run<G>) -> bool {
        let is_new = run.ticks() > self.shown;
        if is_new {
            self.shown = run.ticks();
            self.effects.tick(run.cues(), run.assets());
        }
        is_new
    }

    /// Ends all effects, after a jump to `tick` that the player has asked for. The ticks after it are new again.
    pub(crate) fn jump_to(&mut self, tick: u64) {
        self.effects.jump(tick as i64 - self.shown as i64);
        self.shown = tick;
    }

    /// Keeps the decals for a state that is being saved.
    pub(crate) fn bookmark(&mut self) {
        self.bookmarked = Some((self.effects.clone(), self.shown));
    }

    /// Brings back the decals of that state.
    pub(crate) fn go_to_bookmark(&mut self) {
        if let Some((effects, shown)) = &self.bookmarked {
            let comfort = self.effects.comfort;
            self.effects = effects.clone();
            self.effects.comfort = comfort;
            self.shown = *shown;
        }
    }

    pub(crate) fn clear_effects(&mut self) {
        self.effects.clear();
    }

    pub(crate) fn apply(&mut self, settings: &Settings) {
        self.scaling = settings.scaling;
        self.smooth_motion = settings.smooth_motion;
        self.effects.comfort = Comfort { shake: share(settings.shake), reduce_flashing: settings.reduce_flashing };
        self.rumble = share(settings.rumble);
    }

    pub(crate) fn rumble(&self, player: usize) -> f32 {
        self.effects.rumble(player) * self.rumble
    }

    /// How many particles are alive.
    pub fn particles(&self) -> usize {
        self.effects.particles()
    }

    /// Shows `text` for as long as it takes to read.
    pub fn tell(&mut self, text: impl Display) {
        let text = text.to_string();
        self.notices.retain(|notice| notice.text != text);
        self.notices.push(Notice { ticks_left: 60 + 4 * text.len(), text });
    }

    /// The notices that show, oldest first.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.notices.iter().map(|notice| notice.text.as_str())
    }

    /// Makes a frame of what `draw` draws, with the effects, and with errors and notices over the top.
    pub fn draw(&mut self, assets: &Assets, draw: impl FnOnce(&mut Frame)) -> &DrawList {
        let look = self.tuned_look.as_ref().or_else(|| assets.looks.get_or_report(self.look));
        let mut look = look.cloned().unwrap_or_default();
        look.scaling = self.scaling.unwrap_or(look.scaling);
        self.list.moment = Some(Moment { tick: self.ticks, lag: self.lag.filter(|_| self.smooth_motion) });
        self.list.record_with(assets, &look, &self.effects, |frame| {
            draw(frame);
            let mut top = 0.0;
            for error in self.errors.iter().take(MOST_BANNERS) {
                top = banner(frame, error, top, ERROR_COLOR);
            }
            for notice in self.notices.iter().take(MOST_BANNERS) {
                top = banner(frame, &notice.text, top, NOTICE_COLOR);
            }
        });
        &self.list
    }
}

/// A setting in tenths, from 0 to 1.
pub(crate) fn share(tenths: u8) -> f32 {
    f32::from(tenths.min(10)) / 10.0
}

/// Returns where it ends.
fn banner(frame: &mut Frame, text: &str, top: f32, color: Color) -> f32 {
    let width = frame.screen().size().x;
    let height = frame.text(text, vec2(4.0, top + 3.0)).wrap(width - 8.0).layer(i16::MAX).bounds().size().y + 6.0;
    frame.rect(Rect::new(0.0, top, width, height), color).layer(i16::MAX - 1);
    top + height
}
