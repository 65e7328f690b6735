//! The test that a game is a plain value.

use metagine_audio::Bank;
use metagine_content::Look;
use metagine_core::{Actions, Inputs, MOST_PLAYERS, Rng, Side, Tilt, Vec2, vec2};
use metagine_draw::{DrawList, Effects};

use crate::{Game, Result, Run, Snapshot, start::screen};

/// For how many ticks the bot plays, and then random input.
const TURN: u32 = 300;
/// The ticks between two frames.
const FRAME_GAP: u32 = 20;

impl<G: Game> Run<G> {
    /// Plays on for `ticks`, by the bot and by random input in turn. A twin is restored from bytes now and then, and
    /// has to match in every later tick.
    ///
    /// # Errors
    /// With the first tick that differs. Then the game keeps something outside its saved state, or depends on a clock
    /// or on the order of a `HashMap`. Also when it fails, has a save refused, or asks for an asset, a sound or an
    /// action that it does not have.
    pub fn check_determinism(&mut self, ticks: u32) -> Result<()> {
        let new_run = || Self::new(self.assets().clone(), self.start().clone());
        let mut twin = new_run()?;
        if twin.hash()? != new_run()?.hash()? {
            return Err("two new games with one seed differ".into());
        }
        let bank = Bank::load(self.assets().files())?;
        let mut effects = Effects::new(0);
        let mut list = DrawList::new(G::SIZE);
        let mut masher = Masher { rng: Rng::new(self.start().seed), held: [0; MOST_PLAYERS] };
        for tick in 0..ticks {
            if tick.is_multiple_of(ticks.div_ceil(8)) {
                twin.restore(&Snapshot::from_bytes(&self.snapshot().to_bytes()?)?);
            }
            let inputs = if (tick / TURN).is_multiple_of(2) { self.bot() } else { masher.next(self) };
            self.step(inputs);
            twin.step(inputs);
            self.check_tick(&twin)?;

            self.sounds().check(&bank);
            effects.tick(self.cues(), self.assets());
            effects.clear();
            if tick.is_multiple_of(FRAME_GAP) {
                list.record_with(self.assets(), &Look::default(), &effects, |frame| self.game().draw(frame));
            }
        }
        match self.first_miss().or_else(|| bank.first_miss().map(Into::into)) {
            Some(miss) => Err(miss),
            None => Ok(()),
        }
    }

    fn check_tick(&self, twin: &Self) -> Result<()> {
        let tick = self.ticks();
        if let Some(failure) = self.failure() {
            return Err(format!("the game failed in tick {tick}: {failure}").into());
        }
        if let Some(refusal) = self.refused_save() {
            return Err(refusal.clone().into());
        }
        if self.hash()? != twin.hash()? {
            return Err(format!("a game restored from its bytes differs from the original in tick {tick}").into());
        }
        Ok(())
    }
}

/// Players who use every kind of input at random.
struct Masher {
    rng: Rng,
    held: [u64; MOST_PLAYERS],
}

impl Masher {
    fn next<G: Game>(&mut self, run: &Run<G>) -> Inputs {
        let rng = &mut self.rng;
        let mut inputs = run.inputs();
        for (player, input) in inputs.iter_mut().enumerate().take(G::PLAYERS) {
            if G::DROP_IN && player > 0 && rng.chance(0.01) {
                input.present = !input.present;
            }
            if !input.present {
                input.hold(0);
                continue;
            }
            if rng.chance(0.1) {
                let any = u64::from(rng.bits()) << 32 | u64::from(rng.bits());
                self.held[player] = any % (1 << G::ACTIONS.len());
                for side in Side::BOTH {
                    let tilt = vec2(rng.float(-1.0..1.0), rng.float(-1.0..1.0));
                    input.sticks[side as usize] = Tilt::new(if rng.chance(0.5) { tilt } else { Vec2::ZERO });
                    input.pull(side, rng.float(-1.0..2.0));
                }
                input.pointing = rng.chance(0.5);
                input.turn_wheel(rng.int(-1..=1) as i16);
                input.type_char(rng.pick("aZ 1é\u{8}\n".chars()).unwrap_or(' '));
            }
            input.hold(self.held[player]);
            input.pointer = rng.point_in(screen::<G>()).to_array().map(|part| part as i16);
            input.add_motion([rng.int(-9..=9) as i16, rng.int(-9..=9) as i16]);
        }
        if run.game().status().over {
            inputs[0].press(Actions::RESTART);
        }
        inputs
    }
}
