use std::process::ExitCode;

use metagine_shell::Theme;
use metagine_sim::Game;

use crate::{Pack, args::Args, error::AppError, headless, launch::Launch, platform, windowed};

/// An [`App`] with the package's name and version, and its `assets` folder or another one inside. It has the
/// [id](App::id) that the package's `build.rs` gives as `METAGINE_GAME_ID`, if there is one.
#[macro_export]
macro_rules! app {
    ($($folder:tt)?) => {
        $crate::App::new(env!("CARGO_CRATE_NAME"))
            .id(option_env!("METAGINE_GAME_ID"))
            .version(env!("CARGO_PKG_VERSION"))
            .assets($crate::assets!($($folder)?))
    };
}

/// The program around a game: its command line, window, sound and files.
#[derive(Clone, Debug)]
#[must_use = "nothing happens until `run`"]
pub struct App {
    pub(crate) name: String,
    pub(crate) id: Option<&'static str>,
    pub(crate) title: String,
    pub(crate) version: &'static str,
    pub(crate) pack: Pack,
    pub(crate) look: &'static str,
    pub(crate) theme: Option<Theme>,
}

impl App {
    /// A program with only the built-in assets. `name` also names the player's folders, unless it has an [`id`](Self::id).
    pub fn new(name: &str) -> Self {
        let name = name.replace('_', "-");
        Self {
            title: name.clone(),
            name,
            id: None,
            version: "0.0.0",
            pack: Pack::default(),
            look: "arcade",
            theme: None,
        }
    }

    /// Sets what names the folders of the player's files, so that two games of one name do not share them. A game
    /// that has been released has to keep the id that it had then, or none.
    pub fn id(self, id: impl Into<Option<&'static str>>) -> Self {
        Self { id: id.into(), ..self }
    }

    /// Sets what the title bar and the cabinet call the game.
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets what `--version` prints.
    pub fn version(self, version: &'static str) -> Self {
        Self { version, ..self }
    }

    /// Sets the game's assets.
    pub fn assets(self, pack: Pack) -> Self {
        Self { pack, ..self }
    }

    /// Sets the look to use instead of `arcade`, unless the player asks for another.
    pub fn look(self, look: &'static str) -> Self {
        Self { look, ..self }
    }

    /// Puts the game in the cabinet: title, pause, game over and a best score. Without it, play starts at once and
    /// Escape quits.
    pub fn cabinet(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
    }

    /// Runs the game as the command line asks. Return the result from `main`: 0 for success, 1 for a failure, which
    /// has been explained on standard error, and 2 for bad usage.
    pub fn run<G: Game>(self) -> ExitCode {
        platform::prepare();
        let args = match Args::read::<G>(&self) {
            Ok(args) => args,
            Err(usage) => {
                platform::print_usage(&usage);
                return ExitCode::from(usage.exit_code() as u8);
            }
        };
        match self.play::<G>(args) {
            Ok(()) if platform::signals() > 0 => platform::INTERRUPTED.into(),
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                platform::complain(&error);
                ExitCode::FAILURE
            }
        }
    }

    fn play<G: Game>(&self, args: Args) -> Result<(), AppError> {
        let (launch, reloader) = Launch::<G>::new(self, args)?;
        if launch.args.headless { headless::run(launch) } else { windowed::run(self, launch, reloader) }
    }
}
