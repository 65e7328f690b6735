use std::sync::Arc;

use arrayvec::ArrayVec;
use metagine_audio::Sounds;
use metagine_content::Assets;
use metagine_core::{Actions, Input, InputState, Inputs, MOST_PLAYERS, Rng, Tilt};
use metagine_draw::Cues;

use crate::{
    Bot, Game, Loads, Result, SaveError, Saves, Snapshot, SnapshotError, Start, Tick, start::screen, state::Digest,
    tick::Outcome,
};

/// The stream of the seed that the bot draws from.
const BOT_STREAM: u64 = 1;

/// A game being played.
pub struct Run<G> {
    state: Snapshot<G>,
    start: Start,
    assets: Arc<Assets>,
    actions: Actions,
    bot_rng: Rng,
    loads: Loads,
    /// What the last tick asked for.
    cues: Cues,
    outcome: Outcome,
}

impl<G: Game> Run<G> {
    /// Starts a game.
    ///
    /// # Errors
    /// When the game has no such mode, difficulty or number of players, or its [`new`](Game::new) fails.
    pub fn new(assets: impl Into<Arc<Assets>>, start: Start) -> Result<Self> {
        let assets = assets.into();
        let mut rng = Rng::new(start.seed);
        let (game, loads) = start.new_game(&assets, &mut rng)?;
        let state = Snapshot {
            game,
            rng,
            sounds: Sounds::default(),
            input: InputState::new(G::PLAYERS, start.players.max(1)),
            ticks: 0,
            game_ticks: 0,
            failure: None,
            saves: start.saves.clone(),
        };
        Ok(Self { loads, ..Self::resume(assets, start, state) })
    }

    /// Takes up a run that began with `start`, at `state`.
    pub fn resume(assets: Arc<Assets>, start: Start, state: Snapshot<G>) -> Self {
        const {
            assert!(G::PLAYERS >= 1 && G::PLAYERS <= MOST_PLAYERS, "Game::PLAYERS must be from 1 to 8");
            assert!(G::SIZE.x > 0 && G::SIZE.y > 0, "Game::SIZE must not be empty");
            assert!(G::PIXEL_ASPECT >= 0.25 && G::PIXEL_ASPECT <= 4.0, "Game::PIXEL_ASPECT must be from 0.25 to 4");
            assert!(!G::MODES.is_empty(), "Game::MODES needs a mode");
            assert!(!G::DIFFICULTIES.is_empty(), "Game::DIFFICULTIES needs a difficulty");
        }
        Self {
            bot_rng: Rng::stream(start.seed, BOT_STREAM),
            actions: Actions::new(G::ACTIONS),
            loads: Loads::new(),
            cues: Cues::default(),
            outcome: Outcome::default(),
            state,
            start,
            assets,
        }
    }

    /// Runs one tick. Make `inputs` by changing the [last ones](Self::inputs). A run that has [failed](Self::failure)
    /// stays as it is.
    pub fn step(&mut self, inputs: Inputs) {
        self.cues.clear();
        self.outcome = Outcome::default();
        self.state.sounds.begin_tick();
        if self.state.failure.is_some() {
            return;
        }
        if inputs[0].pressed_since(self.state.input.first_player()) & Actions::RESTART != 0 {
            self.restart();
        }
        self.state.input.advance(&inputs);
        if self.state.failure.is_none() {
            self.update();
        }
        self.state.ticks += 1;
        self.state.game_ticks = self.state.game_ticks.wrapping_add(1);
    }

    fn restart(&mut self) {
        let state = &mut self.state;
        match self.start.new_game(&self.assets, &mut state.rng) {
            Ok((game, _)) => {
                state.game = game;
                self.cues.clear_all_decals();
                state.sounds = Sounds::default();
                state.game_ticks = 0;
                state.input.restart(self.start.players.max(1));
            }
            Err(cause) => state.failure = Some(format!("the game cannot start again: {cause}")),
        }
    }

    fn update(&mut self) {
        let state = &mut self.state;
        let players: ArrayVec<Input, MOST_PLAYERS> =
            (0..G::PLAYERS).map(|player| state.input.player(&self.actions, player)).collect();
        let mut saves = state.saves.clone();
        state.game.update(&mut Tick {
            input: players[0],
            players: &players,
            assets: &self.assets,
            rng: &mut state.rng,
            sound: &mut state.sounds,
            effects: &mut self.cues,
            screen: screen::<G>(),
            count: state.game_ticks,
            saves: &mut saves,
            save_version: G::SAVE_VERSION,
            outcome: &mut self.outcome,
        });
        match self.outcome.failure.take() {
            Some(failure) => state.failure = Some(failure),
            None => state.saves = saves,
        }
    }

    /// Runs `ticks` ticks in which the first player holds exactly these actions.
    ///
    /// # Panics
    /// When the game has no such action, or [fails](Tick::fail).
    #[track_caller]
    pub fn hold(&mut self, actions: &[&str], ticks: u32) {
        self.hold_each([actions], ticks);
    }

    /// Like [`hold`](Self::hold), with the actions of each player.
    #[track_caller]
    pub fn hold_each<const PLAYERS: usize>(&mut self, actions: [&[&str]; PLAYERS], ticks: u32) {
        for action in actions.into_iter().flatten() {
            assert!(self.actions.bit(*action) != 0, "the game has no action named {action:?}");
        }
        let held = actions.map(|actions| actions.iter().fold(0, |held, action| held | self.actions.bit(*action)));
        for _ in 0..ticks {
            let mut inputs = self.idle_inputs();
            for (player, input) in inputs.iter_mut().enumerate() {
                input.hold(held.get(player).copied().unwrap_or(0));
            }
            self.step_or_panic(inputs);
        }
    }

    /// Runs `ticks` ticks in which `script` plays as a bot does, for each player in turn:
    /// `run.play(30, |bot| bot.right_stick(Vec2::X))`.
    ///
    /// # Panics
    /// When the game [fails](Tick::fail).
    #[track_caller]
    pub fn play(&mut self, ticks: u32, mut script: impl FnMut(&mut Bot)) {
        for _ in 0..ticks {
            let inputs = self.scripted(|_, bot| script(bot));
            self.step_or_panic(inputs);
        }
    }

    /// Lets the bot play for `ticks` ticks, or until the game is over.
    ///
    /// # Panics
    /// When the game [fails](Tick::fail).
    #[track_caller]
    pub fn autoplay(&mut self, ticks: u32) {
        for _ in 0..ticks {
            if self.state.game.status().over {
                return;
            }
            let inputs = self.bot();
            self.step_or_panic(inputs);
        }
    }

    #[track_caller]
    fn step_or_panic(&mut self, inputs: Inputs) {
        self.step(inputs);
        if let Some(failure) = self.failure() {
            panic!("the game failed in tick {}: {failure}", self.ticks());
        }
    }

    /// The input that the game's [bot](Game::bot) gives for the next tick. Once the game is over, it starts another.
    pub fn bot(&mut self) -> Inputs {
        let mut inputs = self.scripted(G::bot);
        if self.state.game.status().over {
            inputs[0].press(Actions::RESTART);
        }
        inputs
    }

    /// The next tick's input, as `script` gives it for each player who is present.
    pub(crate) fn scripted(&mut self, mut script: impl FnMut(&G, &mut Bot)) -> Inputs {
        let mut inputs = self.idle_inputs();
        let present = inputs.map(|input| input.present);
        for (player, is_present) in present.into_iter().enumerate().take(G::PLAYERS) {
            let mut bot = Bot {
                assets: &self.assets,
                rng: &mut self.bot_rng,
                player,
                count: self.state.game_ticks,
                actions: &self.actions,
                held: 0,
                inputs: &mut inputs,
            };
            if is_present {
                script(&self.state.game, &mut bot);
            }
            let held = bot.held;
            inputs[player].hold(held);
        }
        if G::DROP_IN {
            for (input, dismissed) in inputs.iter_mut().zip(self.outcome.dismissed) {
                input.present &= !dismissed;
            }
            if !inputs[..G::PLAYERS].iter().any(|input| input.present) {
                inputs[present.iter().position(|is_present| *is_present).unwrap_or(0)].present = true;
            }
        }
        inputs
    }

    /// The last tick's input with the sticks and triggers let go.
    fn idle_inputs(&self) -> Inputs {
        let mut inputs = self.inputs();
        for input in &mut inputs[..G::PLAYERS] {
            input.sticks = [Tilt::REST; 2];
            input.triggers = [0; 2];
        }
        inputs
    }

    /// The last tick's input. Given again, it means that nobody does anything new.
    pub fn inputs(&self) -> Inputs {
        self.state.input.inputs()
    }

    /// The last tick's input, and what the game read of it.
    pub fn input_state(&self) -> &InputState {
        &self.state.input
    }

    pub(crate) fn drop_unread_input(&mut self) {
        self.state.input.drop_unread();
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

    /// Why the game cannot go on, once it has [failed](Tick::fail).
    pub fn failure(&self) -> Option<&str> {
        self.state.failure.as_deref()
    }

    pub(crate) fn fail(&mut self, cause: String) {
        self.state.failure.get_or_insert(cause);
    }

    /// What the last tick asked to hear.
    pub fn sounds(&self) -> &Sounds {
        &self.state.sounds
    }

    /// The particles, shake, flashes and rumble that the last tick asked for.
    pub fn cues(&self) -> &Cues {
        &self.cues
    }

    /// The players whom the last tick [dismissed](Tick::dismiss).
    pub fn dismissed(&self) -> impl Iterator<Item = usize> {
        (0..G::PLAYERS).filter(|&player| self.outcome.dismissed[player])
    }

    /// The saves as the ticks so far have left them. A [`Start`] with these is the player's next game.
    pub fn saves(&self) -> &Saves {
        &self.state.saves
    }

    pub(crate) fn set_saves(&mut self, saves: Saves) {
        self.state.saves = saves;
    }

    /// Why a save of the last tick was not made.
    pub fn refused_save(&self) -> Option<&SaveError> {
        self.outcome.refused_save.as_ref()
    }

    /// What became of each save that the game tried to [load](crate::Setup::load_from).
    pub fn loads(&self) -> &Loads {
        &self.loads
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
        // A copy leaves out what was worked out from the old assets, such as the index of a world's masks.
        self.state = self.snapshot();
    }

    /// A copy of the state.
    pub fn snapshot(&self) -> Snapshot<G> {
        self.state.clone()
    }

    /// Goes back, or forward, to `snapshot`.
    pub fn restore(&mut self, snapshot: &Snapshot<G>) {
        self.state.clone_from(snapshot);
    }

    /// A number that differs when anything in the game or its random numbers does. It is the same on every platform.
    ///
    /// # Errors
    /// When the game's state cannot be serialised.
    pub fn hash(&self) -> Result<u64, SnapshotError> {
        self.digest().map(|digest| digest.hash)
    }

    pub(crate) fn digest(&self) -> Result<Digest, SnapshotError> {
        self.state.digest()
    }
}
