//! Where an event goes: to the seats, to the cabinet, or to the host's own keys.

use metagine_core::{Control, Event, Key, Pad};
use metagine_shell::{ALWAYS_PAUSE, MAY_PAUSE, REWIND};
use metagine_sim::Game;

use super::Host;
use crate::{activity::Activity, seats::Seating};

/// What begins a game without waiting for its other players.
const BEGIN_AT_ONCE: [Control; 2] = [Control::Key(Key::Enter), Control::Pad(Pad::Start)];

impl<G: Game> Host<G> {
    /// Takes an event, in which the pointer is in the game's pixels.
    pub fn event(&mut self, event: Event) {
        match self.activity {
            Activity::Joining { .. } => self.lobby_event(event),
            Activity::Playing(_) if self.is_running() => self.play_event(event),
            _ => self.menu_event(event),
        }
        let is_in_game =
            matches!(self.activity, Activity::Resuming(_) | Activity::Joining { .. } | Activity::Playing(_));
        match event {
            _ if event == Event::key(Key::F3, true) => self.shows_debug = !self.shows_debug,
            // It may be the last that a page hears, so what is waiting is written now.
            Event::Focus(false) | Event::Idle(true) => {
                self.checkpoint();
                self.profile.link.hurry();
                self.update_files();
            }
            // The player may come from another copy of the game.
            Event::Focus(true) if !is_in_game => self.profile.link.refresh(),
            _ => {}
        }
    }

    fn menu_event(&mut self, event: Event) {
        self.seats.event(event, Seating::Closed);
        self.with_shell(|shell, view| shell.event(event, view));
    }

    fn lobby_event(&mut self, event: Event) {
        let before = self.seats.view();
        self.seats.event(event, Seating::Lobby);
        self.with_shell(|shell, view| shell.event(event, view));
        // The press that takes a seat does nothing else.
        let has_taken_a_seat = self.seats.view() != before;
        let begins = event.pressed().is_some_and(|control| BEGIN_AT_ONCE.contains(&control));
        if begins && !has_taken_a_seat && self.view().has_anybody_seated() {
            self.stop_waiting();
        }
    }

    fn play_event(&mut self, event: Event) {
        let has_dropped_in = self.seats.event(event, Seating::Play);
        let Activity::Playing(play) = &mut self.activity else { return };
        let is_typing = play.reads(|reads| reads.text) && matches!(event.pressed(), Some(Control::Key(_)));
        let pauses = match (event.pressed(), event) {
            (Some(control), _) if MAY_PAUSE.contains(&control) => !self.seats.uses(control) && !is_typing,
            (Some(control), _) => ALWAYS_PAUSE.contains(&control),
            (_, Event::Plugged(pad, false)) => self.seats.is_in_use(pad),
            (_, Event::Focus(false) | Event::Idle(true)) => true,
            _ => false,
        };
        match event {
            _ if pauses && !has_dropped_in => {
                play.set_rewinding(false);
                if let Some(shell) = &mut self.shell {
                    shell.pause();
                }
            }
            Event::Button { control, down, .. } if REWIND.contains(&control) => play.set_rewinding(down && !is_typing),
            _ if event == Event::key(Key::F5, true) && play.has_save_states() => play.save_state(&mut self.presenter),
            _ if event == Event::key(Key::F9, true) && play.has_save_states() => {
                play.load_state(&mut self.seats, &mut self.presenter);
            }
            _ => {}
        }
    }
}
