//! Which screen shows, and how one leads to the next.

use metagine_audio::Sounds;
use metagine_core::{Control, Event, Key};
use metagine_sim::Start;

use crate::{
    Dialog, Ending, Offer, Request, View,
    initials::Initials,
    menu::{Menu, Press, cycle},
    screen::Screen,
};

/// For how many ticks the end of a game ignores keys, since the player is probably still firing.
const INPUT_DELAY: u32 = 40;
/// The ticks of an idle title, and of the demo that follows.
const IDLE_TICKS: u32 = 900;
const DEMO_TICKS: u32 = 2400;
/// How long an action waits for its new control.
const LISTEN_TICKS: u32 = 300;
/// The letters that also work the menus.
const MENU_LETTERS: [Key; 5] = [Key::KeyW, Key::KeyA, Key::KeyS, Key::KeyD, Key::KeyP];

/// The screens around a game.
#[derive(Debug)]
pub struct Shell {
    pub(crate) offer: Offer,
    /// Each screen that is open. The title is always the first.
    stack: Vec<OpenScreen>,
    pub(crate) ticks: Ticks,
    pub(crate) picked: Picked,
    pub(crate) initials: Initials,
    pub(crate) ending: Ending,
    pub(crate) dialog: Dialog,
    pub(crate) requests: Vec<Request>,
    menu: Menu,
    sounds: Sounds,
}

#[derive(Clone, Copy, Debug)]
struct OpenScreen {
    screen: Screen,
    /// The line that is chosen.
    row: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Ticks {
    pub(crate) total: u32,
    pub(crate) on_screen: u32,
    since_press: u32,
}

/// What has been picked in the menus and is no setting.
#[derive(Debug, Default)]
pub(crate) struct Picked {
    pub(crate) mode: usize,
    pub(crate) players: usize,
    /// The mode whose scores show.
    pub(crate) scores_mode: usize,
    /// The player whose controls show.
    pub(crate) controls_player: usize,
    /// Which of those in the game the pause menu offers to drop, counted from the last.
    pub(crate) leaver: usize,
}

impl Shell {
    /// A cabinet at its title screen.
    pub fn new(offer: Offer) -> Self {
        Self {
            offer,
            stack: vec![OpenScreen { screen: Screen::Title, row: 0 }],
            ticks: Ticks::default(),
            picked: Picked { players: 1, ..Picked::default() },
            initials: Initials::default(),
            ending: Ending::default(),
            dialog: Dialog::default(),
            requests: Vec::new(),
            menu: Menu::default(),
            sounds: Sounds::default(),
        }
    }

    /// The mode, difficulty and players that have been picked.
    pub fn start(&self, view: &View) -> Start {
        Start {
            mode: Some(self.offer.modes[self.picked.mode].into()),
            difficulty: Some(self.offer.difficulties[self.difficulty(view)].into()),
            players: self.picked.players,
            ..Start::default()
        }
    }

    /// Picks the mode and the players of `start` ahead of the player.
    pub fn suggest(&mut self, start: &Start, view: &View) {
        self.picked.mode = self.offer.modes.iter().position(|mode| Some(*mode) == start.mode.as_deref()).unwrap_or(0);
        self.picked.players = start.players.max(1);
        self.show_title(view);
    }

    /// Whether the pause menu is open, or a screen that it leads to.
    pub fn is_paused(&self) -> bool {
        self.stack.iter().any(|open| open.screen == Screen::Pause)
    }

    /// Whether the screen of high scores shows.
    pub fn shows_scores(&self) -> bool {
        self.screen() == Screen::Scores
    }

    /// The dialog that is waiting for an answer.
    pub fn dialog(&self) -> Option<&Dialog> {
        (self.screen() == Screen::Dialog).then_some(&self.dialog)
    }

    /// Whether the game, the demo or the replay is to be drawn beneath the shell.
    pub fn shows_game(&self) -> bool {
        let is_over_game = matches!(self.screen(), Screen::Play | Screen::Demo | Screen::Watch | Screen::GameOver);
        is_over_game || self.screen() == Screen::Initials || self.is_paused()
    }

    /// What is to be heard while no game is running or paused.
    pub fn sounds(&self) -> &Sounds {
        &self.sounds
    }

    /// Takes what it has asked for since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Closes every screen but the title, and chooses the suspended game or the last mode.
    pub fn show_title(&mut self, view: &View) {
        self.show_only(None);
        self.stack[0].row = if view.suspended.is_some() { 0 } else { self.picked.mode };
    }

    /// Shows who has taken a seat.
    pub fn show_join(&mut self) {
        self.show_only(Some(Screen::Join));
    }

    /// Asks for patience while a suspended game is played again.
    pub fn show_resuming(&mut self) {
        self.show_only(Some(Screen::Resuming));
    }

    /// Makes way for the player's game.
    pub fn show_play(&mut self) {
        self.show_only(Some(Screen::Play));
    }

    /// Opens the pause menu, if the player's game is running.
    pub fn pause(&mut self) {
        if self.screen() == Screen::Play {
            self.open(Screen::Pause);
        }
    }

    /// Makes way for the demo.
    pub fn show_demo(&mut self) {
        self.open(Screen::Demo);
    }

    /// Makes way for a replay.
    pub fn show_replay(&mut self) {
        self.open(Screen::Watch);
    }

    /// Goes back to where the demo or the replay was started from, or where a game was asked for.
    pub fn go_back(&mut self) {
        self.close();
    }

    /// Shows the end of a game, by way of the initials if its score has a place.
    pub fn show_ending(&mut self, ending: Ending, view: &View) {
        self.show_title(view);
        if ending.offers_another {
            self.open(Screen::GameOver);
        }
        if ending.place.is_some() {
            self.initials = Initials::new(&view.settings.initials);
            self.play_sound("sounds/menu/record");
            self.open(Screen::Initials);
        }
        self.ending = ending;
    }

    /// Shows a message over the present screen until it is answered.
    pub fn show_dialog(&mut self, dialog: Dialog) {
        self.dialog = dialog;
        self.open(Screen::Dialog);
    }

    /// Takes an event.
    pub fn event(&mut self, event: Event, view: &View) {
        let pressed = event.pressed();
        if pressed.is_some() {
            self.ticks.since_press = 0;
        }
        match (self.screen(), pressed, event) {
            (Screen::Play, ..) => {}
            (Screen::Demo, Some(_), _) => self.requests.push(Request::Stop),
            (Screen::Listen(action), Some(control), _) => self.rebind(action, control, view),
            (Screen::Initials, Some(Control::Key(key)), _) if MENU_LETTERS.contains(&key) => {}
            (Screen::Initials, _, Event::Typed { letter, repeat: false }) if !self.ignores_input() => {
                self.initials.type_letter(letter);
            }
            _ => self.menu.event(event),
        }
    }

    /// Advances by one tick.
    pub fn tick(&mut self, view: &View) {
        self.ticks.total = self.ticks.total.wrapping_add(1);
        self.ticks.on_screen = self.ticks.on_screen.saturating_add(1);
        self.ticks.since_press = self.ticks.since_press.saturating_add(1);
        match self.screen() {
            Screen::Demo if self.ticks.on_screen >= DEMO_TICKS => self.requests.push(Request::Stop),
            Screen::Listen(_) if self.ticks.on_screen >= LISTEN_TICKS => self.close(),
            Screen::Title if self.offer.theme.attract && self.ticks.since_press >= IDLE_TICKS => {
                self.ticks.since_press = 0;
                self.requests.push(Request::Demo);
            }
            _ => {}
        }
        if let Some(press) = self.menu.tick()
            && !self.ignores_input()
        {
            self.press(press, view);
        }
        self.sounds.begin_tick();
        match self.offer.theme.music {
            Some(music) if !self.shows_game() => _ = self.sounds.music(music),
            _ => self.sounds.stop_music(),
        }
    }

    pub(crate) fn ignores_input(&self) -> bool {
        let may_follow_play = matches!(self.screen(), Screen::Initials | Screen::GameOver | Screen::Dialog);
        may_follow_play && self.ticks.on_screen < INPUT_DELAY
    }

    fn press(&mut self, press: Press, view: &View) {
        match (self.screen(), press) {
            (Screen::Pause, Press::Pause | Press::Escape) => self.close(),
            (Screen::Watch, _) if !press.is_direction() => self.requests.push(Request::Stop),
            (Screen::Join | Screen::Resuming, Press::Back | Press::Escape) => self.requests.push(Request::Stop),
            (Screen::Initials, _) => self.sign(press, view),
            _ => self.navigate(press, view),
        }
    }

    fn navigate(&mut self, press: Press, view: &View) {
        let rows = self.rows(view);
        let Some(last) = rows.len().checked_sub(1) else { return };
        let chosen = self.chosen_row().min(last);
        match press {
            Press::Up | Press::Down => {
                self.choose_row(cycle(chosen, press == Press::Down, rows.len()));
                self.play_sound("sounds/menu/move");
            }
            Press::Back | Press::Escape => {
                if self.screen() == Screen::Title {
                    self.choose_row(last);
                } else {
                    self.close();
                }
                self.play_sound("sounds/menu/back");
            }
            Press::Left | Press::Right => {
                if self.adjust(rows[chosen], press == Press::Right, view) {
                    self.play_sound("sounds/menu/move");
                }
            }
            Press::Confirm => {
                self.confirm(rows[chosen], view);
                let starts = self.requests.iter().any(|it| matches!(it, Request::Play | Request::PlayAgain));
                let resumes = self.screen() == Screen::Play;
                self.play_sound(if starts || resumes { "sounds/menu/start" } else { "sounds/menu/confirm" });
            }
            Press::Pause => {}
        }
    }

    fn sign(&mut self, press: Press, view: &View) {
        self.play_sound("sounds/menu/move");
        if self.initials.press(press) {
            let initials = String::from_iter(self.initials.letters());
            let settings = crate::Settings { initials: initials.clone(), ..view.settings.clone() };
            self.requests.extend([Request::ChangeSettings(settings.into()), Request::Sign(initials)]);
            self.close();
        }
    }

    fn play_sound(&mut self, name: &str) {
        self.requests.push(Request::Sound(name.into()));
    }

    pub(crate) fn screen(&self) -> Screen {
        self.stack[self.stack.len() - 1].screen
    }

    pub(crate) fn chosen_row(&self) -> usize {
        self.stack[self.stack.len() - 1].row
    }

    pub(crate) fn choose_row(&mut self, row: usize) {
        let top = self.stack.len() - 1;
        self.stack[top].row = row;
    }

    pub(crate) fn open(&mut self, screen: Screen) {
        if screen == Screen::Scores {
            self.picked.scores_mode = self.picked.mode;
        }
        self.stack.push(OpenScreen { screen, row: 0 });
        // A key that was held in play must not run through a menu.
        self.menu = Menu::default();
        self.ticks.on_screen = 0;
    }

    pub(crate) fn close(&mut self) {
        if self.stack.len() > 1 {
            self.stack.pop();
        }
        self.menu = Menu::default();
        // The screen beneath has had its delay.
        self.ticks.on_screen = INPUT_DELAY;
        self.ticks.since_press = 0;
    }

    fn show_only(&mut self, screen: Option<Screen>) {
        self.stack.truncate(1);
        self.close();
        if let Some(screen) = screen {
            self.open(screen);
        }
    }
}
