use metagine_audio::Sounds;
use metagine_core::{Action, Actions, Buttons, Key};
use metagine_sim::Status;

use crate::Theme;

/// For how many ticks the game-over screen ignores keys, since the player is probably still firing.
pub(crate) const MOURNING: u32 = 60;

const ACTIONS: &[Action] = &[
    Action::new("confirm", &[Key::Space, Key::Enter, Key::NumpadEnter]),
    Action::new("back", &[Key::Escape]),
    Action::new("pause", &[Key::KeyP, Key::Pause]),
    Action::new("quit", &[Key::KeyQ]),
];

/// What the shell needs its host to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Start a game.
    NewGame,
    /// Keep the score of a game that has ended.
    KeepScore(u64),
    /// End the program.
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    Title,
    Play,
    Pause,
    GameOver { score: u64, record: bool },
}

/// The screens around a game, and which of them is showing.
#[derive(Debug)]
pub struct Shell {
    pub(crate) title: String,
    pub(crate) theme: Theme,
    pub(crate) screen: Screen,
    /// The ticks on this screen.
    pub(crate) age: u32,
    pub(crate) best_score: u64,
    actions: Actions,
    sounds: Sounds,
}

impl Shell {
    /// A cabinet at its title screen.
    pub fn new(title: &str, theme: Theme, best_score: u64) -> Self {
        let (actions, sounds) = (Actions::new(ACTIONS), Sounds::default());
        Self { title: title.into(), theme, screen: Screen::Title, age: 0, best_score, actions, sounds }
    }

    /// The actions that [`tick`](Self::tick) takes, which are not the game's.
    pub fn actions(&self) -> &Actions {
        &self.actions
    }

    /// Whether the game is to run.
    pub fn is_playing(&self) -> bool {
        self.screen == Screen::Play
    }

    /// Whether a game is waiting to go on.
    pub fn is_paused(&self) -> bool {
        self.screen == Screen::Pause
    }

    /// Whether the game is to be drawn beneath the shell.
    pub fn shows_game(&self) -> bool {
        self.screen != Screen::Title
    }

    /// What is to be heard while no game is being played or paused.
    pub fn sounds(&self) -> &Sounds {
        &self.sounds
    }

    /// Pauses the game, if one is being played.
    pub fn pause(&mut self) {
        if self.is_playing() {
            (self.screen, self.age) = (Screen::Pause, 0);
        }
    }

    /// Advances by one tick, given the input for its [`actions`](Self::actions) and how the game stands.
    pub fn tick(&mut self, buttons: Buttons, Status { over, score }: Status) -> Option<Request> {
        let pressed = |action: &str| buttons.pressed & self.actions.bit(action) != 0;
        let toggled = pressed("back") || pressed("pause");
        let (screen, request) = match self.screen {
            Screen::GameOver { .. } if self.age < MOURNING => (self.screen, None),
            Screen::Title | Screen::GameOver { .. } if pressed("confirm") => (Screen::Play, Some(Request::NewGame)),
            Screen::Title if pressed("back") => (self.screen, Some(Request::Quit)),
            Screen::GameOver { .. } if pressed("back") => (Screen::Title, None),
            Screen::Play if over => {
                (Screen::GameOver { score, record: score > self.best_score }, Some(Request::KeepScore(score)))
            }
            Screen::Play if toggled => (Screen::Pause, None),
            Screen::Pause if toggled || pressed("confirm") => (Screen::Play, None),
            Screen::Pause if pressed("quit") => (Screen::Title, Some(Request::KeepScore(score))),
            same => (same, None),
        };
        if let Some(Request::KeepScore(score)) = request {
            self.best_score = self.best_score.max(score);
        }
        self.age = if screen == self.screen { self.age.saturating_add(1) } else { 0 };
        self.screen = screen;
        self.sounds.begin_tick();
        match self.theme.music {
            Some(music) if screen == Screen::Title => drop(self.sounds.music(music)),
            _ => self.sounds.stop_music(),
        }
        request
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOST: Status = Status { over: true, score: 70 };

    fn press(shell: &mut Shell, action: &str, status: Status) -> Option<Request> {
        shell.tick(Buttons::default().then(shell.actions.bit(action)), status)
    }

    fn playing() -> Shell {
        let mut shell = Shell::new("", Theme::default(), 50);
        press(&mut shell, "confirm", Status::default());
        shell
    }

    #[test]
    fn game_over_keeps_the_score_once_and_restarts_only_after_a_moment() {
        let mut shell = playing();
        let requests: Vec<_> = (0..=MOURNING + 1).map(|_| press(&mut shell, "confirm", LOST)).collect();
        assert_eq!(requests.first(), Some(&Some(Request::KeepScore(70))));
        assert_eq!(requests.last(), Some(&Some(Request::NewGame)));
        assert_eq!(requests.iter().flatten().count(), 2);
        assert_eq!(shell.best_score, 70);
    }

    #[test]
    fn escape_pauses_and_resumes_and_leaving_keeps_the_score() {
        let (mut shell, status) = (playing(), Status { over: false, score: 20 });
        press(&mut shell, "back", status);
        assert!(shell.is_paused());
        press(&mut shell, "back", status);
        assert!(shell.is_playing());
        shell.pause();
        assert_eq!(press(&mut shell, "quit", status), Some(Request::KeepScore(20)));
        assert_eq!(press(&mut shell, "back", status), Some(Request::Quit));
    }
}
