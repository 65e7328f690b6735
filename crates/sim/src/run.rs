use std::sync::Arc;

use metagine_audio::Sounds;
use metagine_content::Assets;
use metagine_core::{Actions, Buttons, Input, Rect, Rng, Vec2};
use metagine_draw::Cues;

use crate::{Bot, Game, Result, Setup, Snapshot, SnapshotError, Start, Tick};

/// The stream of the seed that the bot draws from.
const BOT_STREAM: u64 = 1;

/// A game being played.
pub struct Run<G> {
    state: Snapshot<G>,
    start: Start,
    assets: Arc<Assets>,
    actions: Actions,
    bot_rng: Rng,
    cues: Cues,
}

impl<G: Game> Run<G> {
    /// Starts a game.
    ///
    /// # Errors
    /// When the game has no such mode, or its [`new`](Game::new) fails.
    pub fn new(assets: Arc<Assets>, start: Start) -> Result<Self> {
        let mut rng = Rng::new(start.seed);
        let game = new_game(&assets, &start, &mut rng)?;
        let (sounds, buttons) = (Sounds::default(), Buttons::default());
        let state = Snapshot { game, rng, sounds, buttons, ticks: 0, game_ticks: 0 };
        Ok(Self {
            state,
            bot_rng: Rng::stream(start.seed, BOT_STREAM),
            start,
            assets,
            cues: Cues::default(),
            actions: Actions::new(G::ACTIONS),
        })
    }

    /// Starts the game again. The random numbers and the count of ticks go on.
    ///
    /// # Errors
    /// When the game's [`new`](Game::new) fails.
    pub fn restart(&mut self) -> Result<()> {
        self.state.game = new_game(&self.assets, &self.start, &mut self.state.rng)?;
        (self.state.sounds, self.state.game_ticks) = (Sounds::default(), 0);
        Ok(())
    }

    /// Runs one tick.
    pub fn step(&mut self, buttons: Buttons) {
        let state = &mut self.state;
        state.sounds.begin_tick();
        self.cues.clear();
        state.game.update(&mut Tick {
            input: Input::new(&self.actions, buttons, state.buttons),
            assets: &self.assets,
            rng: &mut state.rng,
            sound: &mut state.sounds,
            effects: &mut self.cues,
            screen: screen::<G>(),
            count: state.game_ticks,
        });
        (state.buttons, state.ticks, state.game_ticks) = (buttons, state.ticks + 1, state.game_ticks.wrapping_add(1));
    }

    /// Runs `ticks` ticks with exactly these actions held.
    pub fn hold(&mut self, actions: &[&str], ticks: u32) {
        let held = actions.iter().fold(0, |held, action| held | self.actions.bit(*action));
        for _ in 0..ticks {
            self.step(self.state.buttons.then(held));
        }
    }

    /// The input that the game's [bot](Game::bot) gives for the next tick.
    pub fn bot(&mut self) -> Buttons {
        let mut bot = Bot { assets: &self.assets, rng: &mut self.bot_rng, actions: &self.actions, held: 0 };
        self.state.game.bot(&mut bot);
        self.state.buttons.then(bot.held)
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.state.game
    }

    /// The game, for a test to set up a situation.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.state.game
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

    /// The game's actions.
    pub fn actions(&self) -> &Actions {
        &self.actions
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
        self.state.sounds.begin_tick();
    }

    /// A number that differs when anything in the state does. It is the same on every platform.
    ///
    /// # Errors
    /// When the game's state cannot be serialised.
    pub fn hash(&self) -> Result<u64, SnapshotError> {
        Ok(xxhash_rust::xxh3::xxh3_64(&self.state.to_bytes()?))
    }
}

fn screen<G: Game>() -> Rect {
    Rect { min: Vec2::ZERO, max: G::SIZE.as_vec2() }
}

fn new_game<G: Game>(assets: &Assets, start: &Start, rng: &mut Rng) -> Result<G> {
    let asked = start.mode.as_deref();
    let mode = G::MODES.iter().find(|mode| asked.is_none_or(|asked| asked == **mode));
    let mode = mode.ok_or_else(|| format!("there is no mode {:?} among {:?}", asked.unwrap_or_default(), G::MODES))?;
    G::new(&mut Setup { assets, rng, screen: screen::<G>(), mode, best_score: start.best_score })
}

#[cfg(test)]
mod tests {
    use metagine_core::Files;
    use metagine_draw::Frame;
    use serde::{Deserialize, Serialize};

    use super::*;

    #[derive(Clone, Serialize, Deserialize)]
    struct Dice {
        rolls: Vec<i32>,
        releases: u32,
    }

    impl Game for Dice {
        fn new(_: &mut Setup) -> Result<Self> {
            Ok(Self { rolls: Vec::new(), releases: 0 })
        }

        fn update(&mut self, tick: &mut Tick) {
            self.releases += u32::from(tick.input.released("fire"));
            if tick.input.held("fire") {
                self.rolls.push(tick.rng.int(1..=6));
            }
        }

        fn draw(&self, _: &mut Frame) {}

        fn bot(&self, bot: &mut Bot) {
            if bot.rng.chance(0.5) {
                bot.hold("fire");
            }
        }
    }

    fn run(start: Start) -> Result<Run<Dice>> {
        Run::new(Assets::load(Files::default())?.into(), start)
    }

    fn seeded(seed: u64) -> Run<Dice> {
        run(Start { seed, ..Start::default() }).unwrap()
    }

    #[test]
    fn a_run_restored_from_bytes_has_every_later_hash_of_the_original() {
        let (mut original, mut restored) = (seeded(1), seeded(2));
        original.hold(&["fire"], 5);
        restored.restore(&Snapshot::from_bytes(&original.snapshot().to_bytes().unwrap()).unwrap());
        for tick in 0..200 {
            let buttons = if tick == 0 { Buttons::default() } else { original.bot() };
            original.step(buttons);
            restored.step(buttons);
            assert_eq!(original.hash().unwrap(), restored.hash().unwrap());
        }
        assert!(restored.game().releases > 20);
    }

    #[test]
    fn the_hash_follows_the_seed_and_the_input() {
        let hash = |seed, action| {
            let mut run = seeded(seed);
            run.hold(&[action], 3);
            run.hold(&[], 1);
            run.hash().unwrap()
        };
        assert_eq!(hash(1, "fire"), hash(1, "fire"));
        assert_ne!(hash(1, "fire"), hash(2, "fire"));
        assert_ne!(hash(1, "fire"), hash(1, "left"));
    }

    #[test]
    fn a_cut_snapshot_and_an_unknown_mode_are_errors() {
        let bytes = seeded(1).snapshot().to_bytes().unwrap();
        assert!((0..bytes.len()).all(|length| Snapshot::<Dice>::from_bytes(&bytes[..length]).is_err()));
        let error = run(Start { mode: Some("hard".into()), ..Start::default() }).err().unwrap();
        assert_eq!(error.to_string(), "there is no mode \"hard\" among [\"normal\"]");
    }
}
