use std::{
    io::Write,
    process::ExitCode,
    sync::atomic::{AtomicU32, Ordering},
};

use metagine_shell::Theme;
use metagine_sim::Game;

use crate::{Pack, args::Args, error::AppError, headless, session::Session, windowed};

/// An [`App`] with the package's name and version, and its `assets` folder or another one inside.
#[macro_export]
macro_rules! app {
    ($($folder:tt)?) => {
        $crate::App::new(env!("CARGO_CRATE_NAME")).version(env!("CARGO_PKG_VERSION")).assets($crate::assets!($($folder)?))
    };
}

/// The program around a game: its command line, window, sound and files.
#[derive(Clone, Debug)]
#[must_use = "nothing happens until `run`"]
pub struct App {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) version: &'static str,
    pub(crate) pack: Pack,
    pub(crate) look: &'static str,
    pub(crate) theme: Option<Theme>,
}

/// The status after Ctrl-C.
const INTERRUPTED: u8 = 130;
static SIGNALS: AtomicU32 = AtomicU32::new(0);

/// How often the program has been asked to stop. The first ends the run and still writes its files, the second cuts a
/// GIF short, and the third ends it at once.
pub(crate) fn signals() -> u32 {
    SIGNALS.load(Ordering::Relaxed)
}

impl App {
    /// A program with only the built-in assets. `name` also names the folder for the player's data.
    pub fn new(name: &str) -> Self {
        let name = name.replace('_', "-");
        Self { title: name.clone(), name, version: "0.0.0", pack: Pack::default(), look: "arcade", theme: None }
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
        let logs = env_logger::Env::new().filter_or("METAGINE_LOG", "error,metagine=warn");
        // The game may have set up a logger of its own.
        let _ = env_logger::Builder::from_env(logs)
            .format(|out, record| writeln!(out, "{}: {}", record.level().as_str().to_lowercase(), record.args()))
            .try_init();
        let args = match Args::read::<G>(&self) {
            Ok(args) => args,
            Err(usage) => {
                let _ = usage.print();
                return ExitCode::from(usage.exit_code() as u8);
            }
        };
        // The game may have a handler of its own.
        let _ = ctrlc::set_handler(|| {
            if SIGNALS.fetch_add(1, Ordering::Relaxed) >= 2 {
                std::process::exit(INTERRUPTED.into());
            }
        });
        let Err(error) = self.play::<G>(args) else {
            return if signals() > 0 { INTERRUPTED.into() } else { ExitCode::SUCCESS };
        };
        let _ = writeln!(std::io::stderr(), "error: {error}");
        ExitCode::FAILURE
    }

    fn play<G: Game>(&self, args: Args) -> Result<(), AppError> {
        let headless = args.headless;
        let session = Session::<G>::new(self, args)?;
        if headless { headless::run(session) } else { windowed::run(&self.title, session) }
    }
}
