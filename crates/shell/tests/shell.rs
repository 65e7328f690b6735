//! The cabinet, worked as a player would.

use metagine_content::Assets;
use metagine_core::{Control, Event, Key, Pad, Rng, uvec2};
use metagine_draw::DrawList;
use metagine_shell::{Entry, Offer, Request, Scores, Settings, Shell, Theme};
use metagine_sim::Status;

const LOST: Status = Status { over: true, score: 70 };

fn shell() -> Shell {
    let (theme, looks) = (Theme { attract: true, ..Theme::default() }, vec!["arcade".into(), "plain".into()]);
    let offer = Offer {
        modes: &["mission", "classic"],
        difficulties: &["easy", "normal", "hard"],
        players: 2,
        theme,
        looks,
        ..Offer::default()
    };
    Shell::new(offer, Settings::default(), Scores::default())
}

/// What it has asked for, but for sounds.
fn asked(shell: &mut Shell) -> Vec<Request> {
    shell.requests().filter(|request| !matches!(request, Request::Sound(_))).collect()
}

fn tap(shell: &mut Shell, control: Control) {
    [true, false].into_iter().for_each(|down| shell.event(Event::Button { control, pad: 0, down }));
    shell.tick(Status::default());
}

/// Taps a gamepad: `^v<>` are its directions, `a` and `b` its buttons, and `s` is Start.
fn pad(shell: &mut Shell, taps: &str) -> Vec<Request> {
    let buttons = [Pad::Up, Pad::Down, Pad::Left, Pad::Right, Pad::South, Pad::East, Pad::Start];
    taps.chars().for_each(|letter| tap(shell, Control::Pad(buttons["^v<>abs".find(letter).unwrap()])));
    asked(shell)
}

fn wait(shell: &mut Shell, ticks: u32) {
    (0..ticks).for_each(|_| shell.tick(Status::default()));
}

#[test]
fn the_title_starts_the_mode_difficulty_and_players_that_were_picked() {
    let mut shell = shell();
    assert_eq!(pad(&mut shell, "vv>v>^^a"), [Request::Apply, Request::Play]);
    let start = shell.start();
    assert_eq!((start.mode.as_deref(), start.difficulty.as_deref(), start.players), (Some("classic"), Some("hard"), 2));
    assert!(shell.is_running());
}

#[test]
fn a_game_pauses_on_start_and_on_losing_the_focus_or_a_gamepad_but_not_on_its_own_buttons() {
    let mut shell = shell();
    pad(&mut shell, "aab^v");
    for event in [Event::Focus(false), Event::Plugged(0, false), Event::Idle(true), Event::key(Key::Escape, true)] {
        assert!(shell.is_running());
        shell.event(event);
        wait(&mut shell, 1);
        assert!(!shell.is_running() && shell.is_in_game());
        pad(&mut shell, "s");
    }
    assert_eq!(pad(&mut shell, "s^a"), [Request::Ended]);
    assert!(!shell.shows_game());
}

#[test]
fn a_score_is_kept_at_once_and_signed_by_stick_or_by_typing_after_a_moment() {
    let mut shell = shell();
    pad(&mut shell, "a");
    shell.tick(LOST);
    assert_eq!(pad(&mut shell, "aaaaaa"), [Request::Ended]);
    wait(&mut shell, 40);
    assert_eq!(pad(&mut shell, "^ava^^aa"), [Request::Apply, Request::Sign]);
    assert_eq!(shell.settings.initials, "B-C");
    assert_eq!(pad(&mut shell, "a"), [Request::Play]);

    shell.tick(LOST);
    wait(&mut shell, 40);
    for (key, letter) in [
        (Key::KeyW, 'w'),
        (Key::KeyX, 'x'),
        (Key::Backspace, '\0'),
        (Key::KeyP, 'p'),
        (Key::KeyD, 'd'),
        (Key::Enter, '\0'),
    ] {
        tap(&mut shell, Control::Key(key));
        shell.event(Event::Typed(letter));
    }
    assert_eq!(shell.settings.initials, "WPD");
}

#[test]
fn every_option_can_be_set_with_a_gamepad_alone() {
    let mut shell = shell();
    pad(&mut shell, "^^a>v>v>v<v<<v<<<v>v<<<<<<<<<<<<vavvvvva");
    tap(&mut shell, Control::Pad(Pad::West));
    let Settings { look, scaling, fullscreen, volumes, reduce_flashing, shake, .. } = shell.settings.clone();
    assert_eq!(
        (look.as_deref(), scaling.is_some(), fullscreen, volumes, reduce_flashing, shake),
        (Some("plain"), true, true, [9, 8, 7], true, 0)
    );
    assert_eq!(shell.bindings().bits(0, Control::Pad(Pad::West)), 1 << 4);
    // Start cannot be given away, and an action that is left waiting gives up.
    pad(&mut shell, "asa");
    wait(&mut shell, 300);
    assert_eq!([Pad::Start, Pad::West].map(|button| shell.bindings().bits(0, Control::Pad(button))), [0, 1 << 4]);
    assert_eq!(pad(&mut shell, "vvva"), [Request::Apply]);
    assert_eq!(shell.settings.controls, Settings::default().controls);
}

#[test]
fn an_idle_title_gives_a_demo_which_any_key_ends_without_starting_a_game() {
    let mut shell = shell();
    wait(&mut shell, 900);
    assert!(asked(&mut shell) == [Request::Demo] && shell.is_running() && !shell.is_in_game());
    assert!(pad(&mut shell, "a").is_empty() && !shell.shows_game());
}

#[test]
fn each_mode_keeps_its_ten_best_and_each_can_be_watched() {
    let (mut shell, entry) = (shell(), |score, id| Entry { score, id, ..Entry::default() });
    assert!((1..=10).all(|id| shell.scores.enter("classic", entry(id * 10, id)).is_none()));
    assert_eq!(
        [0, 10, 11, 100, 101].map(|score| shell.scores.place("classic", score)),
        [None, None, Some(9), Some(1), Some(0)]
    );
    assert_eq!(shell.scores.enter("classic", entry(100, 77)), Some(entry(10, 1)));
    assert_eq!(shell.scores.enter("classic", entry(100, 77)), None);
    assert_eq!(pad(&mut shell, "^^^a>va"), [Request::Watch(77)]);
}

#[test]
fn no_mashing_of_buttons_breaks_it_and_every_game_that_starts_ends_once() {
    let (mut shell, mut rng, mut in_game) = (shell(), Rng::new(1), false);
    let (assets, mut list) = (Assets::load(metagine_assets::built_in()).unwrap(), DrawList::new(uvec2(128, 96)));
    for id in 0..20_000 {
        shell.tick(Status { over: rng.chance(0.02), score: rng.bits().into() });
        for request in pad(&mut shell, &rng.pick("^v<>aabs".chars()).unwrap().to_string()) {
            match request {
                Request::Play | Request::Ended => {
                    assert_ne!(std::mem::replace(&mut in_game, request == Request::Play), in_game);
                }
                Request::Sign => _ = shell.scores.enter("classic", Entry { score: id, id, ..Entry::default() }),
                Request::Watch(_) => shell.watch(),
                _ => {}
            }
        }
        list.record(&assets, |frame| shell.draw(frame));
        assert_eq!(in_game, shell.is_in_game());
    }
}
