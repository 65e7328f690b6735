//! The test that a game is a plain value.

use metagine_core::{Buttons, Inputs, Rng};

use crate::{Game, Result, Run, Snapshot};

impl<G: Game> Run<G> {
    /// Plays on for `ticks`, by the bot and by random input in turn. A twin is restored from bytes now and then, and
    /// has to match in every later tick.
    ///
    /// # Errors
    /// With the first tick that differs. Then the game keeps something outside its saved state, or depends on a clock
    /// or on the order of a `HashMap`. Also when it has asked for an asset or an action that it does not have.
    pub fn check_determinism(&mut self, ticks: u32) -> Result<()> {
        let (mut rng, mut held) = (Rng::new(self.start().seed), [0; 2]);
        let mut twin = Self::new(self.assets().clone(), self.start().clone())?;
        if self.ticks() == 0 && twin.hash()? != Self::new(self.assets().clone(), self.start().clone())?.hash()? {
            return Err("two new games with one seed differ".into());
        }
        for tick in 0..ticks {
            if tick.is_multiple_of(ticks.div_ceil(8)) {
                twin.restore(&Snapshot::from_bytes(&self.snapshot().to_bytes()?)?);
            }
            let mut inputs = self.bot();
            if tick / 300 % 2 == 1 {
                for held in &mut held {
                    let any = u64::from(rng.bits()) << 32 | u64::from(rng.bits());
                    *held = if rng.chance(0.1) { any % (1 << G::ACTIONS.len()) } else { *held };
                }
                let Inputs { players, .. } = self.next(held);
                // The bot's restart of a lost game stays.
                inputs.players = [0, 1].map(|at| Buttons {
                    pressed: players[at].pressed | inputs.players[at].pressed & !inputs.players[at].held,
                    ..players[at]
                });
                inputs.analog.mouse = [G::SIZE.x, G::SIZE.y].map(|side| rng.int(0..side as i32) as i16);
            }
            self.step(inputs);
            twin.step(inputs);
            if self.hash()? != twin.hash()? {
                return Err(format!(
                    "a game restored from its bytes differs from the original in tick {}",
                    self.ticks()
                )
                .into());
            }
        }
        self.first_miss().map_or(Ok(()), Err)
    }
}
