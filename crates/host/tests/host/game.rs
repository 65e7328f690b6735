//! A game that notes what its players do, and does what a test tells it by its actions.

use metagine_core::{Action, Key, MOST_PLAYERS, Pad, UVec2, Vec2, uvec2};
use metagine_draw::Frame;
use metagine_sim::{Bot, Game, Result, Setup, Status, Tick};
use serde::{Deserialize, Serialize};

/// What a variant of [`Probe`] has.
pub(crate) const DROP_IN: u8 = 1;
pub(crate) const SUSPEND: u8 = 2;
/// It is an update in which a shot is worth more, or one that only has its actions in another order.
pub(crate) const OTHER_RULES: u8 = 4;
pub(crate) const OTHER_ORDER: u8 = 8;
/// It reads typed text and the mouse's motion, in place of the pointer.
pub(crate) const SPINNER: u8 = 16;

const LOSE: Action = Action::new("lose", &[Key::Digit1]).pad(&[Pad::RightThumb]);
const SAVE: Action = Action::new("save", &[Key::Digit2]);
const ERASE: Action = Action::new("erase", &[Key::Digit3]);
const FAIL: Action = Action::new("fail", &[Key::Digit4]);
const PANIC: Action = Action::new("panic", &[Key::Digit5]);
const LEAVE: Action = Action::new("leave", &[]).pad(&[Pad::Select]);

/// The name of its second save, as a player might type it.
pub(crate) const SLOT: &str = "../Zoë: 1";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Probe<const HAS: u8 = 0> {
    pub(crate) players: [Player; MOST_PLAYERS],
    pub(crate) progress: Progress,
    pub(crate) slot: Option<u32>,
    pub(crate) text: String,
    score: u64,
    over: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) level: u32,
    pub(crate) sword: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) present: bool,
    pub(crate) arrivals: u32,
    pub(crate) shots: u32,
    pub(crate) firing: bool,
    pub(crate) stick: Vec2,
    pub(crate) aim: Option<Vec2>,
    pub(crate) trigger: f32,
    pub(crate) wheel: i32,
    /// The sum of both sticks, or of the mouse's motion.
    pub(crate) travel: Vec2,
}

impl<const HAS: u8> Game for Probe<HAS> {
    const SIZE: UVec2 = uvec2(320, 200);
    const ACTIONS: &[Action] = match HAS & OTHER_ORDER {
        0 => &[Action::LEFT, Action::RIGHT, Action::FIRE, LOSE, SAVE, ERASE, FAIL, PANIC, LEAVE],
        _ => &[LEAVE, PANIC, FAIL, ERASE, SAVE, LOSE, Action::FIRE, Action::RIGHT, Action::LEFT],
    };
    const MODES: &[&str] = &["mission", "classic"];
    const DIFFICULTIES: &[&str] = &["easy", "normal", "hard"];
    const PLAYERS: usize = 8;
    const DROP_IN: bool = HAS & DROP_IN != 0;
    const SUSPEND: bool = HAS & SUSPEND != 0;
    const REWIND: bool = true;
    const SAVE_STATES: bool = true;
    const SAVE_VERSION: u32 = 3;

    fn new(setup: &mut Setup) -> Result<Self> {
        let old_progress = || setup.load().map(|level| Progress { level, sword: None });
        let progress: Progress = setup.load().or_else(old_progress).unwrap_or_default();
        if progress.level > 99 {
            return Err(format!("there is no level {}", progress.level).into());
        }
        Ok(Self { progress, slot: setup.load_from(SLOT), ..Self::default() })
    }

    fn update(&mut self, tick: &mut Tick) {
        for (number, (input, player)) in tick.players.iter().zip(&mut self.players).enumerate() {
            player.present = input.is_present();
            player.arrivals += u32::from(input.dropped_in());
            player.firing = input.held("fire");
            player.stick = input.stick();
            player.trigger = input.right_trigger();
            player.wheel += input.wheel();
            if HAS & SPINNER == 0 {
                player.aim = input.aim(Vec2::ZERO);
                player.travel += input.stick() + input.right_stick();
            } else {
                player.travel += input.motion();
                self.text.extend(input.typed());
            }
            if input.pressed("fire") {
                player.shots += 1;
                self.score += if HAS & OTHER_RULES == 0 { 10 } else { 20 };
                tick.effects.rumble(number, 0.5, 10);
            }
            if input.pressed("leave") {
                tick.dismiss(number);
            }
            self.over |= input.pressed("lose");
        }
        if tick.input.pressed("save") {
            self.progress.level += 1;
            tick.save(&self.progress);
            tick.save_as(SLOT, &self.progress.level);
        }
        if tick.input.pressed("erase") {
            tick.erase(SLOT);
        }
        if tick.input.pressed("fail") {
            tick.fail("the bridge is out");
        }
        assert!(!tick.input.pressed("panic"), "as it was told to");
    }

    fn draw(&self, frame: &mut Frame) {
        if self.players[0].firing {
            frame.hide_cursor();
        }
    }

    fn status(&self) -> Status {
        Status { over: self.over, score: self.score }
    }

    fn bot(&self, bot: &mut Bot) {
        bot.hold(if bot.count.is_multiple_of(2) { "fire" } else { "save" });
    }
}
