//! The parts of a host, and what a tick does with them.

mod beginning;
mod events;
mod playing;
mod requests;
mod resuming;

use std::{ops::ControlFlow, sync::Arc, time::Duration};

use metagine_audio::Bus;
use metagine_content::Assets;
use metagine_core::{Bindings, Cursor, Name, Rng};
use metagine_draw::DrawList;
use metagine_shell::{Settings, Shell, View};
use metagine_sim::{Game, Replay, Timeline};

use crate::{
    Clock, Disk, HostError, Options, Presenter, Speakers,
    activity::{Activity, Direction},
    presenter::share,
    profile::Profile,
    recorder::Recorder,
    seats::Seats,
    source::Source,
};

/// The time between two checkpoints.
const CHECKPOINT_GAP: Duration = Duration::from_secs(5);

/// One launch of a game.
pub struct Host<G: Game> {
    options: Options,
    assets: Arc<Assets>,
    activity: Activity<G>,
    /// The cabinet, if the game has one and people are to play it.
    shell: Option<Shell>,
    seats: Seats,
    presenter: Presenter,
    profile: Profile,
    recorder: Recorder,
    clock: Box<dyn Clock>,
    next_checkpoint: Duration,
    /// Where seeds and the ids of games come from.
    rng: Rng,
    /// Whether F3 is on.
    shows_debug: bool,
    finished: Finished,
}

/// What is left of a launch.
#[derive(Default)]
pub struct Finished {
    /// What has gone wrong, in its order.
    pub errors: Vec<HostError>,
    /// The last game and its assets, if [`Options::keep_last_game`] asked for them and one was played.
    pub last_game: Option<(Replay, Arc<Assets>)>,
}

impl<G: Game> Host<G> {
    /// Reads the player's files, and opens the cabinet or begins the game.
    ///
    /// # Errors
    /// When the game or the replay cannot begin.
    pub fn new(options: Options, assets: Arc<Assets>, disk: impl Disk, clock: impl Clock) -> Result<Self, HostError> {
        let disk: Arc<dyn Disk> = Arc::new(disk);
        let profile = match options.folders.clone().filter(|_| options.is_for_people()) {
            Some(folders) => Profile::open(disk.clone(), folders, G::SAVE_VERSION),
            None => Profile::default(),
        };
        let mut host = Self {
            activity: Activity::MENUS,
            shell: None,
            seats: Seats::new(Bindings::new(G::ACTIONS, G::PLAYERS, &Default::default()), G::DROP_IN),
            presenter: Presenter::new::<G>(options.look.unwrap_or(options.own_look().into())),
            recorder: Recorder::new(&options, disk),
            next_checkpoint: clock.now() + CHECKPOINT_GAP,
            clock: Box::new(clock),
            rng: Rng::new(options.entropy),
            shows_debug: false,
            finished: Finished::default(),
            options,
            assets,
            profile,
        };
        match host.options.cabinet.filter(|_| host.options.is_for_people()) {
            Some(theme) => host.open_cabinet(theme)?,
            None => host.begin_at_once()?,
        }
        Ok(host)
    }

    /// Advances by one tick. `Break` ends the launch: call [`finish`](Self::finish).
    pub fn tick(&mut self, speakers: &mut dyn Speakers) -> ControlFlow<()> {
        if self.has_had_its_ticks() {
            return ControlFlow::Break(());
        }
        // The key that leaves a menu is not meant for the game.
        let was_running = self.is_running();
        self.tick_shell(speakers)?;
        self.presenter.tick();
        let runs = was_running && self.is_running();
        if !runs {
            self.seats.discard();
        }
        match self.activity {
            Activity::Playing(_) if runs => self.tick_play()?,
            Activity::Demo(_) if runs => self.tick_show(Source::Bot),
            Activity::Watching(_) if runs => self.tick_show(Source::Tape),
            Activity::Resuming(_) => self.tick_resuming()?,
            Activity::Joining { .. } => self.tick_joining(),
            _ => {}
        }
        self.present(speakers);
        self.update_files();
        ControlFlow::Continue(())
    }

    fn has_had_its_ticks(&self) -> bool {
        let (Some(ticks), Activity::Playing(play)) = (self.options.ticks, &self.activity) else { return false };
        let run = play.timeline.run();
        run.ticks() >= ticks || (play.source == Source::Local && run.game().status().over)
    }

    /// Whether there is a run that is to advance.
    fn is_running(&self) -> bool {
        match self.activity {
            Activity::Playing(_) => !self.shell.as_ref().is_some_and(Shell::is_paused),
            Activity::Demo(_) | Activity::Watching(_) => true,
            Activity::Menus { .. } | Activity::Resuming(_) | Activity::Joining { .. } => false,
        }
    }

    fn is_rewinding(&self) -> bool {
        matches!(&self.activity, Activity::Playing(play) if play.direction == Direction::Rewinding)
    }

    /// Plays the run's last tick if that is new, or else the cabinet's.
    fn present(&mut self, speakers: &mut dyn Speakers) {
        let is_in_game = matches!(self.activity, Activity::Playing(_));
        speakers.set_paused(is_in_game && (!self.is_running() || self.is_rewinding()));
        let run = self.activity.timeline().map(Timeline::run);
        match (run, &self.shell) {
            (Some(run), _) if self.presenter.present(run) => speakers.play(run.sounds()),
            (_, Some(shell)) if !is_in_game && !self.is_running() => {
                self.presenter.clear_effects();
                speakers.play(shell.sounds());
            }
            _ => {}
        }
    }

    /// Gives the profile and the recorder their turn. Neither waits for the disk.
    fn update_files(&mut self) {
        if let Activity::Playing(play) = &mut self.activity {
            play.keep_saves(&mut self.profile);
        }
        if !self.options.headless {
            let now = self.clock.now();
            // A game that goes on after a kill must not be behind its own saves, or it could earn them twice.
            if now >= self.next_checkpoint || (G::SUSPEND && self.profile.link.has_saves_due(now)) {
                self.next_checkpoint = now + CHECKPOINT_GAP;
                self.checkpoint();
            }
            self.profile.update(now);
        }
        for error in self.recorder.update() {
            self.presenter.tell(&error);
            self.finished.errors.push(error);
        }
        for notice in self.profile.link.take_notices() {
            self.presenter.tell(notice);
        }
    }

    /// Draws the present state.
    pub fn frame(&mut self) -> &DrawList {
        let is_rewinding = self.is_rewinding();
        self.presenter.list.pointer = self.seats.cursor().filter(|_| self.is_with_people());
        let view = view(&self.profile, &self.seats, self.options.is_modded(&self.assets));
        let shown = self.activity.timeline().filter(|_| self.shell.as_ref().is_none_or(Shell::shows_game));
        self.presenter.draw(&self.assets, |frame| {
            if let Some(timeline) = shown {
                timeline.run().game().draw(frame);
                if self.shows_debug {
                    timeline.run().game().draw_debug(frame);
                }
            }
            if is_rewinding {
                frame.look().grade.saturation *= 0.3;
            }
            if let Some(shell) = &self.shell {
                shell.draw(frame, &view);
            }
        })
    }

    /// Whether people are playing at this moment.
    fn is_with_people(&self) -> bool {
        matches!(&self.activity, Activity::Playing(play) if play.source == Source::Local) && self.is_running()
    }

    /// What is to become of the system's mouse cursor.
    pub fn cursor(&self) -> Cursor {
        match &self.activity {
            Activity::Playing(play) if self.is_with_people() => {
                if play.reads(|reads| reads.motion) && !play.reads(|reads| reads.pointer) {
                    Cursor::Captured
                } else if self.presenter.list.hides_cursor() {
                    Cursor::Hidden
                } else {
                    Cursor::Shown
                }
            }
            _ => Cursor::Shown,
        }
    }

    /// How hard a gamepad is to rumble, from 0 to 1.
    pub fn rumble(&self, pad: usize) -> f32 {
        self.seats.holder(pad).filter(|_| self.is_with_people()).map_or(0.0, |player| self.presenter.rumble(player))
    }

    /// Uses other assets from the next tick on. If they change the rules, the recording ends and another begins.
    pub fn set_assets(&mut self, assets: Arc<Assets>) {
        let ended = self.activity.timeline_mut().and_then(|timeline| timeline.set_assets(assets.clone()));
        if let Activity::Playing(play) = &mut self.activity
            && let Some(ended) = ended
        {
            self.recorder.end(&ended);
            play.modded |= self.options.is_modded(&assets);
        }
        self.assets = assets;
    }

    /// Ends or suspends the game under way, and waits until all is written.
    pub fn finish(&mut self) -> Finished {
        self.leave_game();
        if !self.profile.flush() {
            log::error!("some of the player's files could not be written");
        }
        self.finished.errors.extend(self.recorder.flush());
        if let Some(path) = self.options.record.as_ref().filter(|_| self.recorder.is_unused()) {
            log::warn!("{} was not written, since no game was played", path.display());
        }
        std::mem::take(&mut self.finished)
    }

    /// Waits for the files that are being read or written. A test calls it to make a slow disk a quick one.
    pub fn wait_for_disk(&mut self) {
        self.profile.wait();
        self.recorder.wait();
    }

    /// What this launch was asked for.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The assets in use.
    pub fn assets(&self) -> &Arc<Assets> {
        &self.assets
    }

    /// The run that shows: the player's, the demo's, a replay's, or the one that has just ended.
    pub fn timeline(&self) -> Option<&Timeline<G>> {
        self.activity.timeline()
    }

    /// The cabinet, if there is one.
    pub fn shell(&self) -> Option<&Shell> {
        self.shell.as_ref()
    }

    /// The settings, the scores and the seats, as the cabinet sees them.
    pub fn view(&self) -> View<'_> {
        view(&self.profile, &self.seats, self.options.is_modded(&self.assets))
    }

    /// The look, the notices and the last frame.
    pub fn presenter(&mut self) -> &mut Presenter {
        &mut self.presenter
    }

    /// The player's volume for each bus, as an amplitude.
    pub fn volumes(&self) -> [(Bus, f32); 3] {
        let tenths = if self.shell.is_some() { self.profile.settings().volumes } else { [10; 3] };
        // Squared, so that the steps sound even.
        std::array::from_fn(|bus| (Bus::ALL[bus], share(tenths[bus]) * share(tenths[bus])))
    }

    /// Notes that the window has entered or left fullscreen other than through the options. With `keep`, later
    /// launches do the same.
    pub fn note_fullscreen(&mut self, fullscreen: bool, keep: bool) {
        if keep {
            self.profile.change_settings(Settings { fullscreen, ..self.profile.settings().clone() });
        } else {
            self.profile.override_settings().fullscreen = fullscreen;
        }
    }

    /// Goes to a recent tick, as the developer tools do. The recorded input then plays again.
    pub fn scrub(&mut self, tick: u64) {
        let Some(timeline) = self.activity.timeline_mut() else { return };
        timeline.seek(tick);
        self.presenter.jump_to(timeline.run().ticks());
        if let Activity::Playing(play) = &mut self.activity {
            play.direction = Direction::Retracing;
        }
    }

    /// Whether recorded input is playing again after a [`scrub`](Self::scrub).
    pub fn is_retracing(&self) -> bool {
        matches!(&self.activity, Activity::Playing(play) if play.direction == Direction::Retracing)
    }

    /// Stops that, and gives the game back to its players.
    pub fn take_over(&mut self) {
        if let Activity::Playing(play) = &mut self.activity {
            play.direction = Direction::Forward;
        }
    }

    fn apply_settings(&mut self) {
        let settings = self.profile.settings();
        self.presenter.apply(settings);
        self.seats.set_bindings(Bindings::new(G::ACTIONS, G::PLAYERS, &settings.controls));
    }

    /// Shows the look of the settings, if the game has it.
    fn apply_look(&mut self) {
        let look = self.profile.settings().look.as_deref().map(Name::new);
        if let Some(look) = look.filter(|&look| self.assets.looks.index(look).is_some()) {
            self.presenter.look = look;
        }
    }
}

/// It takes the parts, and not the host, so that the shell can be changed while it looks.
fn view<'a>(profile: &'a Profile, seats: &Seats, modded: bool) -> View<'a> {
    View {
        settings: profile.settings(),
        scores: profile.scores(modded),
        suspended: profile.suspended(modded).map(|game| game.score.entry.score),
        seats: seats.view(),
    }
}
