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
            .package_id(option_env!("METAGINE_GAME_ID"), env!("CARGO_PKG_NAME"))
            .version(env!("CARGO_PKG_VERSION"))
            .assets($crate::assets!($($folder)?))
    };
}

/// The program around a game: its command line, window, sound and files.
#[derive(Clone, Debug)]
#[must_use = "nothing happens until `run`"]
pub struct App {
    pub(crate) name: String,
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) version: &'static str,
    pub(crate) pack: Pack,
    pub(crate) look: &'static str,
    pub(crate) theme: Option<Theme>,
}

impl App {
    /// A program with only the built-in assets. `name` is also its [`id`](Self::id).
    pub fn new(name: &str) -> Self {
        let name = name.replace('_', "-");
        Self {
            title: name.clone(),
            id: name.clone(),
            name,
            version: "0.0.0",
            pack: Pack::default(),
            look: "arcade",
            theme: None,
        }
    }

    /// Sets what names the folders of the player's files and marks the game's replays, so that two games of one name do
    /// not share them. A game that has been released has to keep the id that it had then.
    pub fn id(self, id: &str) -> Self {
        Self { id: id.into(), ..self }
    }

    /// Takes the id of its package, if that has one. Each of the package's other programs adds its own name to it.
    #[doc(hidden)]
    pub fn package_id(self, id: Option<&str>, package: &str) -> Self {
        match id {
            Some(id) if package.replace('_', "-") == self.name => self.id(id),
            Some(id) => Self { id: format!("{id}-{}", self.name), ..self },
            None => self,
        }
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

#[test]
fn a_packages_main_program_has_its_id_and_any_other_has_one_of_its_own() {
    let id = |program, id| App::new(program).package_id(id, "my-game").id;
    assert_eq!(
        [id("my_game", Some("x-1")), id("editor", Some("x-1")), id("my_game", None)],
        ["x-1", "x-1-editor", "my-game"]
    );
}
