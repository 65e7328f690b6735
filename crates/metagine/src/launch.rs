//! From the flags to a host, with its assets and its speakers.

use std::path::Path;

use metagine_content::Look;
use metagine_core::AssetError;
use metagine_host::{Folders, Host, Options, Player};
use metagine_sim::{Game, Label, Replay};

use crate::{
    App,
    args::Args,
    clock::SystemClock,
    error::AppError,
    export::frame_path,
    output,
    platform::{self, SystemDisk},
    reload::{self, Reloader},
    speakers::SoundOutputs,
};

/// A host, and the adapters that it has with or without a window.
pub(crate) struct Launch<G: Game> {
    pub(crate) args: Args,
    pub(crate) host: Host<G>,
    pub(crate) sound: SoundOutputs,
}

impl<G: Game> Launch<G> {
    /// Loads all that `args` name, and checks that the outputs can be written. The reloader follows the assets.
    pub(crate) fn new(app: &App, args: Args) -> Result<(Self, Reloader), AppError> {
        let (look, lone) = Look::asked_for(args.look.as_deref().unwrap_or(app.look));
        let folders = reload::Folders { pack: app.pack.clone(), overrides: args.assets.clone(), lone };
        let (reloader, assets, bank) = Reloader::open(folders, !args.headless)?;
        assets.looks.get(look).map_err(|unknown| AssetError::new("--look", unknown))?;
        let options = Options { look: args.look.is_some().then_some(look), ..options(app, &args)? };
        let first_frame = args.frames.as_ref().map(|folder| frame_path(folder, 0));
        let outputs = [&args.screenshot, &args.wav, &args.record, &args.gif, &first_frame];
        output::prepare(args.replay.as_deref(), outputs.into_iter().filter_map(Option::as_deref))?;
        if let Some(folders) = options.folders.as_ref().filter(|_| options.is_for_people()) {
            platform::tidy(folders);
        }
        let mut host = Host::new(options, assets, SystemDisk, SystemClock::start())?;
        host.presenter().list.monitor.quarter_turns = args.rotate;
        let sound = SoundOutputs::new(bank, args.wav.clone());
        Ok((Self { args, host, sound }, reloader))
    }
}

fn options(app: &App, args: &Args) -> Result<Options, AssetError> {
    let player = match &args.replay {
        Some(path) => Player::Replay(path.clone(), read_replay(path)?.into()),
        None if args.autoplay => Player::Bot,
        None => Player::People,
    };
    let folders = match &args.data_dir {
        Some(folder) => Some(Folders { settings: folder.clone(), data: folder.clone() }),
        None => platform::usual_folders(&app.id),
    };
    let program = std::env::args_os().next().unwrap_or_default();
    let assets_flag = args.assets.as_ref().map(|folder| format!(" --assets {folder:?}")).unwrap_or_default();
    let mut options = Options {
        game: Label { name: app.id.clone(), version: app.version.into() },
        title: app.title.clone(),
        cabinet: app.theme,
        own_look: Some(app.look.into()),
        look: None,
        player,
        seed: args.seed,
        mode: args.mode.clone(),
        difficulty: args.difficulty.clone(),
        players: args.players,
        ticks: args.ticks,
        headless: args.headless,
        record: args.record.clone(),
        keep_last_game: args.gif.is_some() || args.frames.is_some(),
        crashes: platform::crash_folder(folders.as_ref()),
        folders,
        command: format!("{program:?}{assets_flag}"),
        own_rules: None,
        entropy: platform::entropy(),
    };
    if options.is_for_people() && args.assets.is_some() {
        options.own_rules = Some(app.pack.load().map_or(0, |own| own.play_hash()));
    }
    if options.is_for_people() && options.folders.is_none() {
        log::warn!("there is no home folder, so nothing will be kept; give --data-dir");
    }
    Ok(options)
}

fn read_replay(path: &Path) -> Result<Replay, AssetError> {
    let bytes = platform::read(path, Replay::MOST_BYTES).map_err(|cause| AssetError::new(path.display(), cause))?;
    Replay::from_bytes(&bytes).map_err(|cause| AssetError::new(path.display(), cause))
}
