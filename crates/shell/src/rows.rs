//! The lines of each menu: what they say, and what choosing them does.

use metagine_content::look::Scaling;

use crate::{
    Request, Shell,
    menu::{Press, turn},
    shell::Screen,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Mode(usize),
    Difficulty,
    Players,
    Open(Screen),
    Quit,
    Resume,
    Restart,
    SaveState,
    LoadState,
    GiveUp,
    Look,
    Scaling,
    Fullscreen,
    Volume(usize),
    Flashing,
    Shake,
    WhoseControls,
    Action(usize),
    ResetControls,
    Score(usize),
    Back,
}

impl Shell {
    /// The lines of a screen, which for some is none.
    pub(crate) fn rows(&self, screen: Screen) -> Vec<Row> {
        let (offer, mut rows) = (&self.offer, Vec::new());
        let mut add = |wanted: bool, more: &[Row]| rows.extend(more.iter().filter(|_| wanted));
        match screen {
            Screen::Title => {
                add(true, &(0..offer.modes.len()).map(Row::Mode).collect::<Vec<_>>());
                add(offer.difficulties.len() > 1, &[Row::Difficulty]);
                add(offer.players > 1, &[Row::Players]);
                add(true, &[Row::Open(Screen::Scores), Row::Open(Screen::Options)]);
                add(cfg!(not(target_family = "wasm")), &[Row::Quit]);
            }
            Screen::Pause => {
                add(true, &[Row::Resume, Row::Restart]);
                add(offer.save_states, &[Row::SaveState, Row::LoadState]);
                add(true, &[Row::Open(Screen::Options), Row::GiveUp]);
            }
            Screen::GameOver => add(true, &[Row::Restart, Row::Open(Screen::Scores), Row::GiveUp]),
            Screen::Options => {
                add(true, &[Row::Look, Row::Scaling, Row::Fullscreen, Row::Volume(0), Row::Volume(1), Row::Volume(2)]);
                add(true, &[Row::Flashing, Row::Shake, Row::Open(Screen::Controls), Row::Back]);
            }
            Screen::Controls | Screen::Listen(_) => {
                add(offer.players > 1, &[Row::WhoseControls]);
                add(true, &(0..offer.actions.len()).map(Row::Action).collect::<Vec<_>>());
                add(true, &[Row::ResetControls, Row::Back]);
            }
            Screen::Scores => {
                add(true, &(0..self.scores.table(offer.modes[self.table]).len()).map(Row::Score).collect::<Vec<_>>());
                add(true, &[Row::Back]);
            }
            Screen::Play | Screen::Demo | Screen::Watch | Screen::Initials => {}
        }
        rows
    }

    /// What a line says on the left, and on the right if it has a value.
    pub(crate) fn words(&self, row: Row) -> (String, Option<String>) {
        let (offer, settings) = (&self.offer, &self.settings);
        let either = |yes, words: [&str; 2]| Some(words[usize::from(yes)].to_owned());
        let tenths = |tenths: u8| Some(format!("{}%", u32::from(tenths.min(10)) * 10));
        let (label, value) = match row {
            Row::Mode(_) if offer.modes.len() == 1 => ("start", None),
            Row::Mode(mode) => (offer.modes[mode], None),
            Row::Difficulty => ("difficulty", Some(self.difficulty().into())),
            Row::Players => ("players", Some(self.players.to_string())),
            Row::Open(screen) => (screen.heading(), None),
            Row::Quit => ("quit", None),
            Row::Resume => ("go on", None),
            Row::Restart => (if self.screen() == Screen::Pause { "start again" } else { "play again" }, None),
            Row::SaveState => ("save state", None),
            Row::LoadState => ("load state", None),
            Row::GiveUp => (if self.screen() == Screen::Pause { "give up" } else { "title" }, None),
            Row::Look => ("look", offer.looks.get(self.look()).cloned()),
            Row::Scaling => ("scaling", either(settings.scaling == Some(Scaling::Whole), ["fit", "whole"])),
            Row::Fullscreen => ("fullscreen", either(settings.fullscreen, ["off", "on"])),
            Row::Volume(bus) => (["volume", "music", "effects"][bus], tenths(settings.volumes[bus])),
            Row::Flashing => ("flashing", either(settings.reduce_flashing, ["full", "reduced"])),
            Row::Shake => ("shake", tenths(settings.shake)),
            Row::WhoseControls => ("player", Some((self.rebinding + 1).to_string())),
            Row::Action(action) if self.screen() == Screen::Listen(action) => {
                (offer.actions[action].name, Some("press one".into()))
            }
            Row::Action(action) => {
                let named = |control: &metagine_core::Control| {
                    format!("{}{control}", if control.is_pad() { "pad " } else { "" })
                };
                let names: Vec<_> = self.controls(self.rebinding, action).iter().map(named).collect();
                (offer.actions[action].name, Some(names.join(", ")))
            }
            Row::ResetControls => ("reset", None),
            Row::Score(place) => {
                let entry = &self.scores.table(offer.modes[self.table])[place];
                let difficulty = if offer.difficulties.len() > 1 { &entry.difficulty } else { "" };
                let label = format!(
                    "{:02}  {}   {difficulty}{}",
                    place + 1,
                    entry.initials,
                    if entry.players > 1 { " 2P" } else { "" }
                );
                return (label.to_uppercase(), Some(entry.score.to_string()));
            }
            Row::Back => ("back", None),
        };
        (label.to_uppercase(), value.map(|value| value.to_uppercase()))
    }

    /// Takes left, right or confirm on a line, and says whether that did anything.
    pub(crate) fn choose(&mut self, row: Row, press: Press) -> bool {
        let (forwards, before, look, difficulty) =
            (press != Press::Left, self.settings.clone(), self.look(), self.difficulty());
        let (offer, settings) = (&self.offer, &mut self.settings);
        let slide = |tenths: &mut u8| *tenths = tenths.saturating_add_signed(if forwards { 1 } else { -1 }).min(10);
        match row {
            Row::Score(_) | Row::Back
                if press != Press::Confirm && self.stack.last().is_some_and(|top| top.0 == Screen::Scores) =>
            {
                self.table = turn(self.table, forwards, offer.modes.len());
                self.point_at(0);
            }
            Row::Difficulty => {
                let at = offer.difficulties.iter().position(|it| *it == difficulty).unwrap_or(0);
                settings.difficulty = Some(offer.difficulties[turn(at, forwards, offer.difficulties.len())].into());
            }
            Row::Players => self.players = turn(self.players - 1, forwards, offer.players) + 1,
            Row::Look => settings.look = offer.looks.get(turn(look, forwards, offer.looks.len())).cloned(),
            Row::Scaling => {
                settings.scaling =
                    Some(if settings.scaling == Some(Scaling::Whole) { Scaling::Fit } else { Scaling::Whole });
            }
            Row::Fullscreen => settings.fullscreen ^= true,
            Row::Volume(bus) => slide(&mut settings.volumes[bus]),
            Row::Flashing => settings.reduce_flashing ^= true,
            Row::Shake => slide(&mut settings.shake),
            Row::WhoseControls => self.rebinding = turn(self.rebinding, forwards, offer.players),
            _ if press != Press::Confirm => return false,
            Row::Mode(mode) => {
                self.mode = mode;
                self.play();
            }
            Row::Open(screen) => self.open(screen),
            Row::Quit => self.requests.push(Request::Quit),
            Row::Resume | Row::Back => self.close(),
            Row::Restart => {
                self.end_game();
                self.play();
            }
            Row::SaveState | Row::LoadState => {
                self.requests.push(if row == Row::SaveState { Request::SaveState } else { Request::LoadState });
                self.close();
            }
            Row::GiveUp => self.leave(None),
            Row::Action(action) => self.open(Screen::Listen(action)),
            Row::ResetControls => settings.controls = Default::default(),
            Row::Score(place) => {
                self.requests.push(Request::Watch(self.scores.table(offer.modes[self.table])[place].id));
            }
        }
        if self.settings != before {
            self.requests.push(Request::Apply);
        }
        true
    }

    pub(crate) fn difficulty(&self) -> &'static str {
        let all = self.offer.difficulties;
        all.iter().find(|it| Some(**it) == self.settings.difficulty.as_deref()).unwrap_or(&all[all.len() / 2])
    }

    fn look(&self) -> usize {
        self.offer.looks.iter().position(|look| Some(look) == self.settings.look.as_ref()).unwrap_or(0)
    }
}
