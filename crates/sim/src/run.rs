use std::{
    cell::{Cell, OnceCell},
    sync::Arc,
};

use metagine_audio::Sounds;
use metagine_content::Assets;
use metagine_core::{Actions, Input, Inputs, MOST_PLAYERS, Rng};
use metagine_draw::Cues;

use crate::{Bot, Game, Result, Saved, Snapshot, SnapshotError, Start, Tick, start::screen};

/// The stream of the seed that the bot draws from.
const BOT_STREAM: u64 = 1;
/// Among the first player's buttons, it starts the game again. So a replay holds restarts as it holds input.
const RESTART: u64 = 1 << 63;

/// A game being played.
pub struct Run<G> {
    state: Snapshot<G>,
    start: Start,
    assets: Arc<Assets>,
    actions: Actions,
    bot_rng: Rng,
    cues: Cues,
    saved: Option<String>,
    unreadable: OnceCell<String>,
}

impl<G: Game> Run<G> {
    /// Starts a game.
    ///
    /// # Errors
    /// When the game has no such mode, difficulty or number of players, or its [`new`](Game::new) fails.
    pub fn new(assets: impl Into<Arc<Assets>>, start: Start) -> Result<Self> {
        let (assets, mut rng, unreadable) = (assets.into(), Rng::new(start.seed), OnceCell::new());
        let game = start.game(&assets, &mut rng, &unreadable)?;
        let state =
            Snapshot { game, rng, sounds: Sounds::default(), inputs: Inputs::default(), ticks: 0, game_ticks: 0 };
        Ok(Self { unreadable, ..Self::resume(assets, start, state) })
    }

    /// Takes up a run that began with `start`, at `state`.
    pub fn resume(assets: Arc<Assets>, start: Start, state: Snapshot<G>) -> Self {
        const {
            assert!(G::PLAYERS >= 1 && G::PLAYERS <= MOST_PLAYERS, "Game::PLAYERS must be 1 or 2");
            assert!(G::SIZE.x > 0 && G::SIZE.y > 0, "Game::SIZE must not be empty");
            assert!(!G::MODES.is_empty(), "Game::MODES needs a mode");
            assert!(!G::DIFFICULTIES.is_empty(), "Game::DIFFICULTIES needs a difficulty");
        }
        let (bot_rng, actions) = (Rng::stream(start.seed, BOT_STREAM), Actions::new(G::ACTIONS));
        Self { state, start, assets, actions, bot_rng, cues: Cues::default(), saved: None, unreadable: OnceCell::new() }
    }

    /// Runs one tick. It returns `inputs` without the moves of a stick or the mouse that the game did not look at.
    pub fn step(&mut self, inputs: impl Into<Inputs>) -> Inputs {
        let (inputs, state) = (inputs.into(), &mut self.state);
        if inputs.players[0].pressed & RESTART != 0 {
            match self.start.game(&self.assets, &mut state.rng, &self.unreadable) {
                Ok(game) => (state.game, state.sounds, state.game_ticks) = (game, Sounds::default(), 0),
                Err(cause) => log::error!("the game cannot start again: {cause}"),
            }
        }
        state.sounds.begin_tick();
        self.cues.clear();
        let seen = Cell::new(state.inputs.analog);
        let players = Input::each(&self.actions, &inputs, &state.inputs, &seen);
        state.game.update(&mut Tick {
            input: players[0],
            players,
            assets: &self.assets,
            rng: &mut state.rng,
            sound: &mut state.sounds,
            effects: &mut self.cues,
            screen: screen::<G>(),
            count: state.game_ticks,
            saved: &mut self.saved,
        });
        state.inputs = Inputs { analog: seen.get(), ..inputs };
        (state.ticks, state.game_ticks) = (state.ticks + 1, state.game_ticks.wrapping_add(1));
        state.inputs
    }

    /// Runs `ticks` ticks in which the first player holds exactly these actions.
    ///
    /// # Panics
    /// When the game has no such action.
    #[track_caller]
    pub fn hold(&mut self, actions: &[&str], ticks: u32) {
        self.hold_each([actions, &[]], ticks);
    }

    /// Like [`hold`](Self::hold), with the actions of each player.
    #[track_caller]
    pub fn hold_each(&mut self, actions: [&[&str]; MOST_PLAYERS], ticks: u32) {
        for action in actions.into_iter().flatten() {
            assert!(self.actions.bit(*action) != 0, "the game has no action named {action:?}");
        }
        let held = actions.map(|actions| actions.iter().fold(0, |held, action| held | self.actions.bit(*action)));
        (0..ticks).for_each(|_| _ = self.step(self.next(held)));
    }

    /// The input that the game's [bot](Game::bot) gives for the next tick. Once the game is over, it starts another.
    pub fn bot(&mut self) -> Inputs {
        let mut held = [0; MOST_PLAYERS];
        for (player, held) in held.iter_mut().enumerate().take(self.start.players.max(1)) {
            let mut bot = Bot { assets: &self.assets, rng: &mut self.bot_rng, player, actions: &self.actions, held: 0 };
            self.state.game.bot(&mut bot);
            *held = bot.held;
        }
        let mut inputs = self.next(held);
        inputs.players[0].pressed |= if self.state.game.status().over { RESTART } else { 0 };
        inputs
    }

    /// Lets the bot play for `ticks` ticks, or until the game is over.
    pub fn autoplay(&mut self, ticks: u32) {
        for _ in 0..ticks {
            if self.state.game.status().over {
                return;
            }
            let inputs = self.bot();
            self.step(inputs);
        }
    }

    /// The next tick's input when each player holds exactly these bits.
    pub(crate) fn next(&self, held: [u64; MOST_PLAYERS]) -> Inputs {
        Inputs { players: std::array::from_fn(|at| self.state.inputs.players[at].then(held[at])), ..Inputs::default() }
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.state.game
    }

    /// The game, for a test to set up a situation.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.state.game
    }

    /// How it began.
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.state.ticks
    }

    /// What the last tick asked to hear.
    pub fn sounds(&self) -> &Sounds {
        &self.state.sounds
    }

    /// The particles, shake and flashes that the last tick asked for.
    pub fn cues(&self) -> &Cues {
        &self.cues
    }

    /// What the game has last [saved](Tick::save), if it has since this was last called.
    pub fn take_saved(&mut self) -> Option<Saved> {
        self.saved.take().map(|text| Saved { version: G::SAVE_VERSION, text })
    }

    /// Why the game could not [load](crate::Setup::load) its save data.
    pub fn unreadable_save(&self) -> Option<&str> {
        self.unreadable.get().map(String::as_str)
    }

    /// An asset or an action that the game has asked for and does not have.
    pub fn first_miss(&self) -> Option<crate::Error> {
        self.assets.first_miss().map(Into::into).or_else(|| self.actions.first_miss().map(Into::into))
    }

    /// The assets in use.
    pub fn assets(&self) -> &Arc<Assets> {
        &self.assets
    }

    /// Uses other assets from the next tick on.
    pub fn set_assets(&mut self, assets: Arc<Assets>) {
        self.assets = assets;
    }

    /// A copy of the state.
    pub fn snapshot(&self) -> Snapshot<G> {
        self.state.clone()
    }

    /// Goes back, or forward, to `snapshot`.
    pub fn restore(&mut self, snapshot: &Snapshot<G>) {
        self.state.clone_from(snapshot);
    }

    /// A number that differs when anything in the state does. It is the same on every platform.
    ///
    /// # Errors
    /// When the game's state cannot be serialised.
    pub fn hash(&self) -> Result<u64, SnapshotError> {
        self.weigh().map(|(hash, _)| hash)
    }

    /// The hash, and the bytes in the state.
    pub(crate) fn weigh(&self) -> Result<(u64, usize), SnapshotError> {
        self.state.to_bytes().map(|bytes| (xxhash_rust::xxh3::xxh3_64(&bytes), bytes.len()))
    }
}
