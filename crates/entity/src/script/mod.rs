//! Scripts: bullet patterns, entry waves and cutscenes, as data.
//!
//! A script has no branches, so what it does in a tick follows from the number of that tick alone. That number is all
//! that a [`Playhead`] has to keep, and a member of a crowd uses its age. Nor can a reload leave one in a place that no
//! longer exists.

mod actor;
mod entity_host;
mod playhead;
mod step;
mod volley;

use std::ops::ControlFlow;

use metagine_core::Name;
use serde::{Deserialize, Deserializer, de};

pub(crate) use self::{
    actor::{Actor, ScriptHost},
    step::Step,
};
pub use self::{
    playhead::Playhead,
    volley::{Shot, Volley},
};

/// The length of what never ends. No tick comes near it, and adding two does not overflow.
const ENDLESS: u64 = 1 << 62;
/// The most steps that one tick of a script may take.
const MOST_AT_ONCE: u64 = 10_000;

/// Steps that follow each other.
#[derive(Debug)]
pub(crate) struct Script<S> {
    steps: Vec<Timed<S>>,
    /// In ticks.
    length: u64,
    /// No tick has more steps than this.
    busiest: u64,
    /// The tick in which the last change to the course ends, if there is one. Of a `Forever`, only the first round
    /// counts.
    last_move: Option<u64>,
}

/// A step, with the ticks in which it begins and ends. The next begins in the tick in which this ends.
#[derive(Debug)]
struct Timed<S> {
    step: Step<S>,
    start: u64,
    end: u64,
}

/// A step that has something to do in a tick.
pub(crate) struct Due<'s, S> {
    pub(crate) step: &'s Step<S>,
    /// How many ticks ago it began.
    elapsed: u32,
    /// How far the repeats around it have turned its aim.
    turn: f64,
}

/// A step that has been checked, so that a mistake is reported at its own line.
struct Checked<S>(Step<S>);

impl<'de, S: Deserialize<'de>> Deserialize<'de> for Checked<S> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let step = Step::deserialize(from)?;
        if matches!(&step, Step::Forever { steps, .. } if steps.length == 0) {
            return Err(de::Error::custom("this `Forever` never waits; put a `Wait` or a move among its steps"));
        }
        check_busiest(step.busiest())?;
        Ok(Self(step))
    }
}

impl<'de, S: Deserialize<'de>> Deserialize<'de> for Script<S> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut script = Self { steps: Vec::new(), length: 0, busiest: 0, last_move: None };
        let mut in_this_tick = 0;
        for Checked(step) in Vec::deserialize(from)? {
            if script.length == ENDLESS {
                return Err(de::Error::custom("the steps after a `Forever` are never reached; use `Parallel`"));
            }
            let start = script.length;
            script.length = (start + step.length()).min(ENDLESS);
            script.last_move = step.last_move().map(|tick| (start + tick).min(ENDLESS)).or(script.last_move);
            in_this_tick += step.busiest();
            script.busiest = script.busiest.max(in_this_tick);
            if script.length > start {
                in_this_tick = step.busiest();
            }
            script.steps.push(Timed { step, start, end: script.length });
        }
        check_busiest(script.busiest)?;
        Ok(script)
    }
}

fn check_busiest<E: de::Error>(steps: u64) -> Result<(), E> {
    if steps > MOST_AT_ONCE {
        return Err(E::custom(format_args!("this takes over {MOST_AT_ONCE} steps without waiting; add a `Wait`")));
    }
    Ok(())
}

impl<S> Step<S> {
    fn length(&self) -> u64 {
        match self {
            Self::Wait(ticks)
            | Self::MoveTo { ticks, .. }
            | Self::MoveAlong { ticks, .. }
            | Self::Speed { ticks, .. }
            | Self::Turn { ticks, .. } => u64::from(*ticks),
            Self::Repeat { times, steps, .. } => steps.length.saturating_mul(u64::from(*times)).min(ENDLESS),
            Self::Forever { .. } => ENDLESS,
            Self::Parallel(scripts) => scripts.iter().map(|script| script.length).max().unwrap_or(0),
            Self::Face(_) | Self::Fire { .. } | Self::Become(_) | Self::Despawn | Self::Do(_) => 0,
        }
    }

    fn last_move(&self) -> Option<u64> {
        match self {
            Self::MoveTo { .. } | Self::MoveAlong { .. } | Self::Speed { .. } | Self::Turn { .. } | Self::Face(_) => {
                Some(self.length())
            }
            Self::Repeat { steps, .. } => Some(self.length().saturating_sub(steps.length) + steps.last_move?),
            Self::Forever { steps, .. } => steps.last_move,
            Self::Parallel(scripts) => scripts.iter().filter_map(|script| script.last_move).max(),
            Self::Wait(_) | Self::Fire { .. } | Self::Become(_) | Self::Despawn | Self::Do(_) => None,
        }
    }

    fn busiest(&self) -> u64 {
        match self {
            Self::Repeat { times, steps, .. } if steps.length == 0 => u64::from(*times) * steps.busiest.max(1),
            // One round ends in the tick in which the next begins.
            Self::Repeat { steps, .. } | Self::Forever { steps, .. } => 2 * steps.busiest,
            Self::Parallel(scripts) => scripts.iter().map(|script| script.busiest).sum(),
            _ => 1,
        }
    }
}

type Visitor<'v, 's, S> = &'v mut dyn FnMut(Due<'s, S>) -> ControlFlow<()>;

impl<S> Script<S> {
    /// Whether it has nothing left to do from `tick` on.
    pub(crate) fn is_over(&self, tick: u32) -> bool {
        u64::from(tick) > self.length
    }

    /// Whether it has a move or a change of course still to make from `tick` on, apart from further rounds of a
    /// `Forever`.
    pub(crate) fn has_moves_left(&self, tick: u32) -> bool {
        self.last_move.is_some_and(|last| u64::from(tick) <= last)
    }

    /// Gives `each` the steps that are due in `tick`, in order, until it breaks.
    pub(crate) fn each_due<'s>(&'s self, tick: u32, each: Visitor<'_, 's, S>) -> ControlFlow<()> {
        self.visit(tick.into(), 0.0, each)
    }

    /// Gives `each` every kind of member that it names.
    pub(crate) fn each_kind(&self, each: &mut dyn FnMut(Name)) {
        for timed in &self.steps {
            match &timed.step {
                Step::Fire { kind, .. } | Step::Become(kind) => each(*kind),
                Step::Repeat { steps, .. } | Step::Forever { steps, .. } => steps.each_kind(each),
                Step::Parallel(scripts) => {
                    for script in scripts {
                        script.each_kind(each);
                    }
                }
                _ => {}
            }
        }
    }

    fn visit<'s>(&'s self, tick: u64, turn: f64, each: Visitor<'_, 's, S>) -> ControlFlow<()> {
        let first = self.steps.partition_point(|timed| timed.end < tick);
        for Timed { step, start, .. } in self.steps[first..].iter().take_while(|timed| timed.start <= tick) {
            let elapsed = tick - start;
            match step {
                Step::Wait(_) => {}
                Step::Repeat { times, turn: more, steps } => {
                    steps.visit_rounds(u64::from(*times), elapsed, turn, *more, each)?;
                }
                Step::Forever { turn: more, steps } => {
                    steps.visit_rounds(ENDLESS, elapsed, turn, *more, each)?;
                }
                Step::Parallel(scripts) => {
                    for script in scripts {
                        script.visit(elapsed, turn, each)?;
                    }
                }
                _ => each(Due { step, elapsed: elapsed as u32, turn })?,
            }
        }
        ControlFlow::Continue(())
    }

    /// Visits the rounds that `tick` is in, when this is repeated that many `times`.
    fn visit_rounds<'s>(
        &'s self,
        times: u64,
        tick: u64,
        turn: f64,
        turn_each_round: f32,
        each: Visitor<'_, 's, S>,
    ) -> ControlFlow<()> {
        let rounds = match self.length {
            0 => 0..times,
            length => tick.saturating_sub(1) / length..times.min(tick / length + 1),
        };
        for round in rounds {
            self.visit(tick - round * self.length, turn + f64::from(turn_each_round) * round as f64, each)?;
        }
        ControlFlow::Continue(())
    }
}
