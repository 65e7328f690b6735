//! The command line that every game gets.

use std::path::PathBuf;

use clap::{CommandFactory, FromArgMatches, Parser, builder::PossibleValuesParser};
use metagine_core::{UVec2, parse_size};

use crate::App;

#[derive(Debug, Parser)]
pub(crate) struct Args {
    /// Run at full speed with no window and no sound device
    #[arg(long, requires = "ticks", conflicts_with = "fullscreen")]
    pub(crate) headless: bool,
    /// Start play at once, stop after N ticks or at game over, and print the state's hash
    #[arg(long, value_name = "N")]
    pub(crate) ticks: Option<u64>,
    /// The seed of the run [default: 0 with --ticks, else a new one each game]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Which of the game's modes to play [default: the first]
    #[arg(long, value_name = "NAME")]
    pub(crate) mode: Option<String>,
    /// Let the game's bot play; a lost game starts again
    #[arg(long)]
    pub(crate) autoplay: bool,
    /// The look of the picture: plain, classic, arcade, another name, or a .look.ron file
    #[arg(long, value_name = "NAME|FILE")]
    pub(crate) look: Option<String>,
    /// The size of the window or the screenshot, in real pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub(crate) size: Option<UVec2>,
    /// Cover the monitor; F11 switches
    #[arg(long)]
    pub(crate) fullscreen: bool,
    /// Play no sound
    #[arg(long)]
    pub(crate) mute: bool,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE")]
    pub(crate) screenshot: Option<PathBuf>,
    /// Save the run's sound as a WAV
    #[arg(long, value_name = "FILE")]
    pub(crate) wav: Option<PathBuf>,
    /// A folder whose files override the game's assets
    #[arg(long, value_name = "DIR")]
    pub(crate) assets: Option<PathBuf>,
    /// Where scores are kept [default: the system's folder for application data]
    #[arg(long, value_name = "DIR")]
    pub(crate) data_dir: Option<PathBuf>,
}

impl Args {
    /// The program's arguments. The error may be a request for the help or the version.
    pub(crate) fn read(app: &App, modes: &'static [&'static str]) -> Result<Self, clap::Error> {
        let command = Self::command().name(&app.name).about(&app.title).version(app.version).args_override_self(true);
        let command = command.mut_arg("mode", |mode| mode.value_parser(PossibleValuesParser::new(modes)));
        Self::from_arg_matches(&command.try_get_matches()?)
    }

    /// Whether a person plays whole games, so that the cabinet shows and scores are kept.
    pub(crate) fn is_for_a_player(&self) -> bool {
        self.ticks.is_none() && !self.autoplay
    }
}
