//! The lines of each menu: what they say, and what choosing them does.

use metagine_content::look::Scaling;
use metagine_core::Control;

use crate::{Dialog, Entry, Request, Shell, View, menu::cycle, screen::Screen};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Continue,
    Mode(usize),
    Difficulty,
    Players,
    Open(Screen),
    Quit,
    Resume,
    Restart,
    SaveState,
    LoadState,
    DropOut,
    Suspend,
    GiveUp,
    PlayAgain,
    Title,
    Look,
    Scaling,
    Fullscreen,
    Motion,
    Volume(usize),
    Flashing,
    Shake,
    Rumble,
    WhoseControls,
    Action(usize),
    ResetControls,
    Score(usize),
    /// What a dialog offers.
    Accept,
    Back,
}

impl Shell {
    /// The lines of the present screen, which for some is none.
    pub(crate) fn rows(&self, view: &View) -> Vec<Row> {
        let offer = &self.offer;
        let mut rows = Vec::new();
        match self.screen() {
            Screen::Title => {
                rows.extend(view.suspended.map(|_| Row::Continue));
                rows.extend((0..offer.modes.len()).map(Row::Mode));
                rows.extend((offer.difficulties.len() > 1).then_some(Row::Difficulty));
                rows.extend((offer.players > 1).then_some(Row::Players));
                rows.extend([Row::Open(Screen::Scores), Row::Open(Screen::Options)]);
                rows.extend(cfg!(not(target_family = "wasm")).then_some(Row::Quit));
            }
            Screen::Pause => {
                rows.extend([Row::Resume, Row::Restart]);
                if offer.save_states {
                    rows.extend([Row::SaveState, Row::LoadState]);
                }
                rows.extend((offer.drop_in && view.players().len() > 1).then_some(Row::DropOut));
                rows.push(Row::Open(Screen::Options));
                rows.extend(offer.suspend.then_some(Row::Suspend));
                rows.push(Row::GiveUp);
            }
            Screen::GameOver => rows.extend([Row::PlayAgain, Row::Open(Screen::Scores), Row::Title]),
            Screen::Dialog => {
                rows.push(Row::Back);
                rows.extend(self.dialog.offer.as_ref().map(|_| Row::Accept));
            }
            Screen::Options => {
                rows.extend([Row::Look, Row::Scaling, Row::Fullscreen, Row::Motion]);
                rows.extend((0..view.settings.volumes.len()).map(Row::Volume));
                rows.extend([Row::Flashing, Row::Shake, Row::Rumble, Row::Open(Screen::Controls), Row::Back]);
            }
            Screen::Controls | Screen::Listen(_) => {
                rows.extend((offer.players > 1).then_some(Row::WhoseControls));
                rows.extend((0..offer.actions.len()).map(Row::Action));
                rows.extend([Row::ResetControls, Row::Back]);
            }
            Screen::Scores => {
                rows.extend((0..self.table(view).len()).map(Row::Score));
                rows.push(Row::Back);
            }
            Screen::Join | Screen::Resuming | Screen::Play | Screen::Demo | Screen::Watch | Screen::Initials => {}
        }
        rows
    }

    /// What a line says, on the left if it has a [`value`](Self::value).
    pub(crate) fn label(&self, row: Row, view: &View) -> String {
        let label = match row {
            Row::Continue => "continue",
            Row::Mode(_) if self.offer.modes.len() == 1 => "start",
            Row::Mode(mode) => self.offer.modes[mode],
            Row::Difficulty => "difficulty",
            Row::Players => "players",
            Row::Open(screen) => screen.heading(),
            Row::Quit => "quit",
            Row::Resume => "go on",
            Row::Restart => "start again",
            Row::SaveState => "save state",
            Row::LoadState => "load state",
            Row::DropOut => "drop out",
            Row::Suspend => "save and quit",
            Row::GiveUp => "give up",
            Row::PlayAgain => "play again",
            Row::Title => "title",
            Row::Look => "look",
            Row::Scaling => "scaling",
            Row::Fullscreen => "fullscreen",
            Row::Motion => "smooth motion",
            Row::Volume(bus) => ["volume", "music", "effects"][bus],
            Row::Flashing => "flashing",
            Row::Shake => "shake",
            Row::Rumble => "rumble",
            Row::WhoseControls => "player",
            Row::Action(action) => self.offer.actions[action].name,
            Row::ResetControls => "reset",
            Row::Score(place) => &self.score_label(place, view),
            Row::Accept => self.dialog.offer.as_ref().map_or("", |(label, _)| label),
            Row::Back if self.screen() == Screen::Dialog && self.dialog.offer.is_none() => "ok",
            Row::Back => "back",
        };
        label.to_uppercase()
    }

    fn score_label(&self, place: usize, view: &View) -> String {
        let entry = &self.table(view)[place];
        let difficulty = if self.offer.difficulties.len() > 1 { &entry.difficulty } else { "" };
        let players = if entry.players > 1 { format!(" {}P", entry.players) } else { String::new() };
        format!("{:02}  {}   {difficulty}{players}", place + 1, entry.initials)
    }

    /// What a line says on the right.
    pub(crate) fn value(&self, row: Row, view: &View) -> Option<String> {
        let settings = view.settings;
        let percent = |tenths: u8| format!("{}%", u32::from(tenths.min(10)) * 10);
        let value = match row {
            Row::Difficulty => self.offer.difficulties[self.difficulty(view)].into(),
            Row::Players => self.picked.players.to_string(),
            Row::DropOut => format!("player {}", self.leaver(view)? + 1),
            Row::Look => self.offer.looks.get(self.look(view))?.clone(),
            Row::Scaling => if settings.scaling == Some(Scaling::Whole) { "whole" } else { "fit" }.into(),
            Row::Fullscreen => if settings.fullscreen { "on" } else { "off" }.into(),
            Row::Motion => if settings.smooth_motion { "on" } else { "off" }.into(),
            Row::Volume(bus) => percent(settings.volumes[bus]),
            Row::Flashing => if settings.reduce_flashing { "reduced" } else { "full" }.into(),
            Row::Shake => percent(settings.shake),
            Row::Rumble => percent(settings.rumble),
            Row::WhoseControls => (self.picked.controls_player + 1).to_string(),
            Row::Action(action) if self.screen() == Screen::Listen(action) => "press one".into(),
            Row::Action(action) => {
                let name = |it: Control| if it.is_pad() { format!("pad {it}") } else { it.to_string() };
                let controls = self.controls(self.picked.controls_player, action, view);
                controls.into_iter().map(name).collect::<Vec<_>>().join(", ")
            }
            Row::Score(place) => self.table(view)[place].score.to_string(),
            _ => return None,
        };
        Some(value.to_uppercase())
    }

    /// Takes left or right on a line, and says whether that did anything.
    pub(crate) fn adjust(&mut self, row: Row, forwards: bool, view: &View) -> bool {
        let offer = &self.offer;
        let mut settings = view.settings.clone();
        let slide = |tenths: &mut u8| *tenths = tenths.saturating_add_signed(if forwards { 1 } else { -1 }).min(10);
        match row {
            _ if self.screen() == Screen::Scores => {
                self.picked.scores_mode = cycle(self.picked.scores_mode, forwards, offer.modes.len());
                self.choose_row(0);
            }
            Row::Difficulty => {
                let next = cycle(self.difficulty(view), forwards, offer.difficulties.len());
                settings.difficulty = Some(offer.difficulties[next].into());
            }
            Row::Players => self.picked.players = cycle(self.picked.players - 1, forwards, offer.players) + 1,
            Row::DropOut => self.picked.leaver = cycle(self.picked.leaver, !forwards, view.players().len()),
            Row::Look => settings.look = offer.looks.get(cycle(self.look(view), forwards, offer.looks.len())).cloned(),
            Row::Scaling if settings.scaling == Some(Scaling::Whole) => settings.scaling = Some(Scaling::Fit),
            Row::Scaling => settings.scaling = Some(Scaling::Whole),
            Row::Fullscreen => settings.fullscreen = !settings.fullscreen,
            Row::Motion => settings.smooth_motion = !settings.smooth_motion,
            Row::Volume(bus) => slide(&mut settings.volumes[bus]),
            Row::Flashing => settings.reduce_flashing = !settings.reduce_flashing,
            Row::Shake => slide(&mut settings.shake),
            Row::Rumble => slide(&mut settings.rumble),
            Row::WhoseControls => {
                self.picked.controls_player = cycle(self.picked.controls_player, forwards, offer.players);
            }
            _ => return false,
        }
        if settings != *view.settings {
            self.requests.push(Request::ChangeSettings(settings.into()));
        }
        true
    }

    /// Does what a line offers. One with a value goes on to the next.
    pub(crate) fn confirm(&mut self, row: Row, view: &View) {
        match row {
            Row::Continue => self.requests.push(Request::Continue),
            Row::Mode(mode) => {
                self.picked.mode = mode;
                match view.suspended {
                    None => self.requests.push(Request::Play),
                    Some(score) => self.show_dialog(Dialog {
                        text: format!("A game is waiting, with a score of {score}. Give it up to start another."),
                        offer: Some(("give it up", Request::GiveUp)),
                    }),
                }
            }
            Row::Open(screen) => self.open(screen),
            Row::Quit => self.requests.push(Request::Quit),
            Row::Resume | Row::Title | Row::Back => self.close(),
            Row::Restart | Row::PlayAgain => self.requests.push(Request::PlayAgain),
            Row::SaveState => self.close_with(Some(Request::SaveState)),
            Row::LoadState => self.close_with(Some(Request::LoadState)),
            Row::DropOut => self.close_with(self.leaver(view).map(Request::DropOut)),
            Row::Accept => self.close_with(self.dialog.offer.clone().map(|(_, request)| request)),
            Row::Suspend => self.requests.push(Request::Suspend),
            Row::GiveUp => self.requests.push(Request::GiveUp),
            Row::Action(action) => self.open(Screen::Listen(action)),
            Row::ResetControls => {
                let settings = crate::Settings { controls: Default::default(), ..view.settings.clone() };
                self.requests.push(Request::ChangeSettings(settings.into()));
            }
            Row::Score(place) => self.requests.push(Request::Watch(self.table(view)[place].id)),
            _ => _ = self.adjust(row, true, view),
        }
    }

    fn close_with(&mut self, request: Option<Request>) {
        self.requests.extend(request);
        self.close();
    }

    /// The number of the difficulty that is picked.
    pub(crate) fn difficulty(&self, view: &View) -> usize {
        let all = self.offer.difficulties;
        all.iter().position(|name| Some(*name) == view.settings.difficulty.as_deref()).unwrap_or(all.len() / 2)
    }

    fn look(&self, view: &View) -> usize {
        self.offer.looks.iter().position(|look| Some(look) == view.settings.look.as_ref()).unwrap_or(0)
    }

    fn leaver(&self, view: &View) -> Option<usize> {
        view.players().into_iter().rev().cycle().nth(self.picked.leaver)
    }

    fn table<'a>(&self, view: &View<'a>) -> &'a [Entry] {
        view.scores.table(self.offer.modes[self.picked.scores_mode])
    }
}
