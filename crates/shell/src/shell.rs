//! Which screen shows, and how one leads to the next.

use metagine_audio::Sounds;
use metagine_core::{Control, Event, Key, Name};
use metagine_sim::{Start, Status};

use crate::{
    Offer, Scores, Settings,
    initials::Initials,
    menu::{Menu, Press, turn},
};

/// For how many ticks the end of a game ignores keys, since the player is probably still firing.
pub(crate) const MOURNING: u32 = 40;
/// The ticks of an idle title, and of the demo that follows.
const ATTRACT: (u32, u32) = (900, 2400);
/// How long an action waits for its new control.
const PATIENCE: u32 = 300;

/// What the shell needs its host to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Begin a game with the shell's [`start`](Shell::start).
    Play,
    /// Let the bot begin one.
    Demo,
    /// The player's game has ended. If its score has a place, keep it under the initials of the settings.
    Ended,
    /// Give the score that was last kept the initials of the settings.
    Sign,
    /// Play the replay of the entry with this id, and call [`watch`](Shell::watch) if that works.
    Watch(u64),
    /// Keep the game's state.
    SaveState,
    /// Go back to it.
    LoadState,
    /// The settings have changed.
    Apply,
    /// Play a menu's sound.
    Sound(Name),
    /// End the program.
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    Title,
    Demo,
    Play,
    Pause,
    Initials,
    GameOver,
    Scores,
    Watch,
    Options,
    Controls,
    /// The action of this number is waiting for a control.
    Listen(usize),
}

/// The screens around a game.
#[derive(Debug)]
pub struct Shell {
    /// The player's settings.
    pub settings: Settings,
    /// The high scores, which the host keeps up to date.
    pub scores: Scores,
    /// The game's [verdict](metagine_sim::Game::verdict), which the host keeps up to date.
    pub verdict: &'static str,
    pub(crate) offer: Offer,
    /// Each screen that is open, with its chosen line. The title is always the first.
    pub(crate) stack: Vec<(Screen, usize)>,
    /// The ticks on this screen, since the last key, and in all.
    pub(crate) age: u32,
    idle: u32,
    pub(crate) clock: u32,
    pub(crate) mode: usize,
    pub(crate) players: usize,
    /// The mode whose scores show, and the player whose controls do.
    pub(crate) table: usize,
    pub(crate) rebinding: usize,
    pub(crate) initials: Initials,
    /// The score of the last game, and its place.
    pub(crate) result: (u64, Option<usize>),
    pub(crate) requests: Vec<Request>,
    menu: Menu,
    sounds: Sounds,
}

impl Shell {
    /// A cabinet at its title screen.
    pub fn new(offer: Offer, settings: Settings, scores: Scores) -> Self {
        let (age, idle, clock, mode, table, rebinding, result, requests, sounds) = Default::default();
        let (stack, initials, menu) = (vec![(Screen::Title, 0)], Initials::new(""), Menu::new());
        Self {
            settings,
            scores,
            verdict: "",
            offer,
            stack,
            age,
            idle,
            clock,
            mode,
            players: 1,
            table,
            rebinding,
            initials,
            result,
            requests,
            menu,
            sounds,
        }
    }

    /// The mode, difficulty and players that have been picked, and that mode's best score.
    pub fn start(&self) -> Start {
        let (mode, difficulty) = (self.offer.modes[self.mode], Some(self.difficulty().into()));
        Start {
            mode: Some(mode.into()),
            difficulty,
            players: self.players,
            best_score: self.scores.best(mode),
            ..Start::default()
        }
    }

    /// Picks the mode, the difficulty and the players of `start` ahead of the player.
    pub fn suggest(&mut self, start: &Start) {
        self.mode = self.offer.modes.iter().position(|mode| Some(*mode) == start.mode.as_deref()).unwrap_or(0);
        self.settings.difficulty = start.difficulty.clone().or(self.settings.difficulty.take());
        (self.players, self.stack[0].1) = (start.players.max(1), self.mode);
    }

    /// Whether the game, the demo or the replay is to run.
    pub fn is_running(&self) -> bool {
        matches!(self.screen(), Screen::Play | Screen::Demo | Screen::Watch)
    }

    /// Whether a player's game is under way, even if it is paused.
    pub fn is_in_game(&self) -> bool {
        self.stack.iter().any(|open| open.0 == Screen::Play)
    }

    /// Whether the game is to be drawn beneath the shell.
    pub fn shows_game(&self) -> bool {
        self.is_running() || self.is_in_game() || matches!(self.screen(), Screen::GameOver | Screen::Initials)
    }

    /// What is to be heard while no game is running or paused.
    pub fn sounds(&self) -> &Sounds {
        &self.sounds
    }

    /// Takes what it has asked for since the last call.
    pub fn requests(&mut self) -> impl Iterator<Item = Request> + use<> {
        std::mem::take(&mut self.requests).into_iter()
    }

    /// Shows the replay that was asked for.
    pub fn watch(&mut self) {
        self.open(Screen::Watch);
    }

    /// Takes an event. Losing the focus or a gamepad pauses a game.
    pub fn event(&mut self, event: Event) {
        self.idle *= u32::from(event.pressed().is_none());
        let is_letter = |key: Key| matches!(key, Key::KeyW | Key::KeyA | Key::KeyS | Key::KeyD | Key::KeyP);
        match (self.screen(), event.pressed(), event) {
            (Screen::Play, _, Event::Focus(false) | Event::Idle(true) | Event::Plugged(_, false)) => {
                self.open(Screen::Pause);
            }
            (Screen::Listen(action), Some(control), _) => return self.rebind(action, control),
            (Screen::Demo, Some(_), _) => return self.close(),
            (Screen::Initials, Some(Control::Key(key)), _) if is_letter(key) => return,
            (Screen::Initials, _, Event::Typed(letter)) if self.age >= MOURNING => self.initials.typed(letter),
            _ => {}
        }
        self.menu.event(event);
    }

    /// Advances by one tick. For a replay, `status` is over when it has ended.
    pub fn tick(&mut self, status: Status) {
        [self.age, self.idle, self.clock] = [self.age, self.idle, self.clock].map(|ticks| ticks.wrapping_add(1));
        let mut presses = self.menu.tick();
        if self.is_in_game() {
            self.result = (status.score, None);
        }
        match self.screen() {
            Screen::Play if status.over => self.leave(Some(Screen::GameOver)),
            Screen::Play | Screen::Pause if presses.clone().any(|press| press == Press::Pause) => {
                if self.is_running() {
                    self.open(Screen::Pause);
                } else {
                    self.close();
                }
            }
            Screen::Play => {}
            Screen::Demo if status.over || self.age >= ATTRACT.1 => self.close(),
            Screen::Watch if status.over || presses.clone().any(|press| press as u8 >= Press::Confirm as u8) => {
                self.close();
            }
            Screen::Listen(_) if self.age >= PATIENCE => self.close(),
            Screen::Title if self.offer.theme.attract && self.idle >= ATTRACT.0 => {
                self.requests.push(Request::Demo);
                self.open(Screen::Demo);
            }
            Screen::Initials | Screen::GameOver if self.age < MOURNING => {}
            // Backspace goes back a letter, while Escape, which is both, is done with them.
            Screen::Initials => presses.last().into_iter().for_each(|press| self.sign(press)),
            _ => presses.next().into_iter().for_each(|press| self.navigate(press)),
        }
        self.sounds.begin_tick();
        match self.offer.theme.music {
            Some(music) if !self.shows_game() => _ = self.sounds.music(music),
            _ => self.sounds.stop_music(),
        }
    }

    fn navigate(&mut self, press: Press) {
        let (rows, at) = (self.rows(self.screen()), self.stack[self.stack.len() - 1].1);
        let Some(&row) = rows.get(at).or(rows.last()) else { return };
        match press {
            Press::Up | Press::Down => self.point_at(turn(at, press == Press::Down, rows.len())),
            Press::Back if self.screen() == Screen::Title => self.point_at(rows.len() - 1),
            Press::Back => self.close(),
            Press::Pause => return,
            _ if !self.choose(row, press) => return,
            _ => {}
        }
        let sound = match press {
            Press::Back => "sounds/menu/back",
            Press::Confirm if self.is_running() => "sounds/menu/start",
            Press::Confirm => "sounds/menu/confirm",
            _ => "sounds/menu/move",
        };
        self.requests.push(Request::Sound(sound.into()));
    }

    /// Ends the game for `next` or the title, by way of the initials if its score has a place.
    pub(crate) fn leave(&mut self, next: Option<Screen>) {
        let place = self.scores.place(self.offer.modes[self.mode], self.result.0);
        self.result.1 = place.filter(|_| self.is_in_game());
        self.end_game();
        self.go_home();
        next.into_iter().for_each(|screen| self.open(screen));
        if self.result.1.is_some() {
            self.initials = Initials::new(&self.settings.initials);
            self.requests.push(Request::Sound("sounds/menu/record".into()));
            self.open(Screen::Initials);
        }
    }

    fn sign(&mut self, press: Press) {
        self.requests.push(Request::Sound("sounds/menu/move".into()));
        if self.initials.press(press) {
            self.settings.initials = String::from_iter(self.initials.letters());
            self.requests.extend([Request::Apply, Request::Sign]);
            self.close();
            self.age = MOURNING;
        }
    }

    pub(crate) fn screen(&self) -> Screen {
        self.stack[self.stack.len() - 1].0
    }

    pub(crate) fn point_at(&mut self, row: usize) {
        self.stack.last_mut().into_iter().for_each(|top| top.1 = row);
    }

    pub(crate) fn open(&mut self, screen: Screen) {
        self.table = if screen == Screen::Scores { self.mode } else { self.table };
        self.stack.push((screen, 0));
        self.menu.release();
        self.age = 0;
    }

    pub(crate) fn close(&mut self) {
        self.stack.truncate(self.stack.len().max(2) - 1);
        self.menu.release();
        (self.age, self.idle) = (0, 0);
    }

    /// Goes back to the title, as when a game that was asked for cannot begin.
    pub fn go_home(&mut self) {
        self.stack.truncate(2);
        self.close();
    }

    pub(crate) fn play(&mut self) {
        self.go_home();
        self.open(Screen::Play);
        self.requests.push(Request::Play);
    }

    pub(crate) fn end_game(&mut self) {
        if self.is_in_game() {
            self.requests.push(Request::Ended);
        }
    }
}
