//! The command line that every game gets.

use std::path::PathBuf;

use clap::{
    ArgGroup, CommandFactory, FromArgMatches, Parser,
    builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser},
};
use metagine_core::{UVec2, parse_size};
use metagine_sim::Game;

use crate::App;

#[derive(Debug, Parser)]
#[command(group = ArgGroup::new("end").multiple(true))]
pub(crate) struct Args {
    /// Run at full speed with no window and no sound device
    #[arg(long, requires = "end", conflicts_with = "fullscreen")]
    pub(crate) headless: bool,
    /// Start play at once, stop after N ticks or at game over, and print the state's hash
    #[arg(long, value_name = "N", group = "end")]
    pub(crate) ticks: Option<u64>,
    /// The seed of the run [default: 0 with --ticks, else a new one each game]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Which of the game's modes to play [default: the first]
    #[arg(long, value_name = "NAME")]
    pub(crate) mode: Option<String>,
    /// Which of the game's difficulties to play [default: the middle one]
    #[arg(long, value_name = "NAME")]
    pub(crate) difficulty: Option<String>,
    /// How many play
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) players: usize,
    /// Let the game's bot play; a lost game starts again
    #[arg(long)]
    pub(crate) autoplay: bool,
    /// The look of the picture: plain, arcade, smooth, vector, another name, or a .look.ron file
    #[arg(long, value_name = "NAME|FILE")]
    pub(crate) look: Option<String>,
    /// The size of the window or the screenshot, in real pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub(crate) size: Option<UVec2>,
    /// Cover the monitor; F11 switches
    #[arg(long)]
    pub(crate) fullscreen: bool,
    /// Turn the picture clockwise by this many degrees, for a monitor that stands on its side
    #[arg(long, value_name = "DEGREES", default_value = "0", value_parser = quarter_turns())]
    pub(crate) rotate: u32,
    /// Play no sound
    #[arg(long)]
    pub(crate) mute: bool,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE", value_parser = crate::output::png_path)]
    pub(crate) screenshot: Option<PathBuf>,
    /// Save the run as a replay. Each further game gets a numbered file beside it
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
    /// Play a replay, verify it, and print the state's hash
    #[arg(long, value_name = "FILE", group = "end", conflicts_with_all = ["seed", "mode", "difficulty", "players", "autoplay"])]
    pub(crate) replay: Option<PathBuf>,
    /// Save the run as a GIF, of --size or else of the game's own size
    #[arg(long, value_name = "FILE")]
    pub(crate) gif: Option<PathBuf>,
    /// Keep only the end of the run in the GIF
    #[arg(long, value_name = "N", requires = "gif")]
    pub(crate) gif_seconds: Option<u32>,
    /// Save the run as numbered PNGs in this folder, in place of any from an earlier run
    #[arg(long, value_name = "DIR")]
    pub(crate) frames: Option<PathBuf>,
    /// How many of those make a second; they are drawn as a display of that rate would show them
    #[arg(long, value_name = "N", default_value = "60", requires = "frames", value_parser = frame_rate)]
    pub(crate) fps: f64,
    /// Save the run's sound as a WAV
    #[arg(long, value_name = "FILE")]
    pub(crate) wav: Option<PathBuf>,
    /// A folder whose files override the game's assets
    #[arg(long, value_name = "DIR")]
    pub(crate) assets: Option<PathBuf>,
    /// Where settings, scores and replays are kept [default: the system's folder for application data]
    #[arg(long, value_name = "DIR")]
    pub(crate) data_dir: Option<PathBuf>,
}

fn quarter_turns() -> impl TypedValueParser<Value = u32> {
    PossibleValuesParser::new(["0", "90", "180", "270"]).try_map(|text| text.parse().map(|degrees: u32| degrees / 90))
}

fn frame_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| (1.0..=1000.0).contains(rate)).ok_or("give a number from 1 to 1000, such as 59.94")
}

impl Args {
    /// Whether any picture is to be saved at the end.
    pub(crate) fn wants_pictures(&self) -> bool {
        self.screenshot.is_some() || self.gif.is_some() || self.frames.is_some()
    }

    /// The program's arguments. The error may be a request for the help or the version.
    pub(crate) fn read<G: Game>(app: &App) -> Result<Self, clap::Error> {
        let command = Self::command().name(&app.name).about(&app.title).version(app.version).args_override_self(true);
        let command = command.mut_arg("mode", |mode| mode.value_parser(PossibleValuesParser::new(G::MODES)));
        let command = command.mut_arg("difficulty", |it| it.value_parser(PossibleValuesParser::new(G::DIFFICULTIES)));
        let players = RangedU64ValueParser::<usize>::new().range(1..=G::PLAYERS as u64);
        let command = command.mut_arg("players", |it| it.value_parser(players));
        Self::from_arg_matches(&command.try_get_matches_from(crate::platform::args())?)
    }
}
