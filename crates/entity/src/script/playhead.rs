//! A game's place in a script.

use std::ops::ControlFlow;

use metagine_content::{Assets, Data};
use metagine_core::{Name, math};
use serde::{Deserialize, Serialize};

use super::{Actor, Script, Step, entity_host::EntityHost, step::Aim};
use crate::{Crowd, Id, MemberData, World};

/// A place in a script, which is a list of steps in a RON file. It is a small plain value, so it goes into snapshots,
/// and the script can be edited while it runs.
///
/// In each tick, call one of the `next` methods until it gives `None`. It gives the script's `Do` steps, which are of
/// the game's own type, and carries out the others.
///
/// ```
/// # use metagine_content::Assets;
/// # use metagine_core::{AssetFile, Files};
/// # use metagine_entity::Playhead;
/// # let mut files = Files::default();
/// files.add([AssetFile::embedded("countdown.ron", br#"[Do("READY"), Wait(60), Do("GO")]"#)]);
/// # let assets = Assets::load(files)?;
/// let mut countdown = Playhead::new("countdown");
/// let mut said = Vec::new();
/// for tick in 0..100 {
///     while let Some(word) = countdown.next::<String>(&assets) {
///         said.push(format!("{tick} {word}"));
///     }
/// }
/// assert!(said == ["0 READY", "60 GO"] && countdown.is_done());
/// # Ok::<(), metagine_core::AssetError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playhead {
    script: Name,
    /// The script's next tick, and how many of that tick's steps have been taken.
    tick: u32,
    taken: u32,
    /// How long after the start of the world's next step that tick begins.
    delay: f32,
    state: State,
    /// The way that its entity last went, and whether a move is taking it along.
    heading: f32,
    is_travelling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum State {
    Playing,
    /// It has just given one of the game's steps.
    Asking,
    /// It is to give that step again in the next tick.
    Held,
    Done,
}

impl Playhead {
    /// At the start of the script in the file `name.ron`.
    pub fn new(name: impl Into<Name>) -> Self {
        Self {
            script: name.into(),
            tick: 0,
            taken: 0,
            delay: 0.0,
            state: State::Playing,
            heading: Aim::DOWN,
            is_travelling: false,
        }
    }

    /// Plays a script that only waits and does the game's own steps, such as a dialogue.
    pub fn next<S: Data + Clone>(&mut self, assets: &Assets) -> Option<S> {
        self.play(EntityHost::<(), ()> { assets, script: self.script, pace: 1.0, entity: None, crowd: None })
    }

    /// Like [`next`](Self::next), following the time scale and hit-stops of `world`. Call it before the world's step.
    pub fn next_in<S: Data + Clone, T>(&mut self, world: &World<T>, assets: &Assets) -> Option<S> {
        self.play(EntityHost::<(), ()> { assets, script: self.script, pace: world.pace(), entity: None, crowd: None })
    }

    /// Plays a script that also moves an entity. Call it before the world's step, whose time scale and hit-stops it
    /// follows. It ends when the entity is despawned.
    pub fn next_moving<S: Data + Clone, T>(&mut self, world: &mut World<T>, id: Id, assets: &Assets) -> Option<S> {
        self.play(EntityHost::<T, ()> {
            assets,
            script: self.script,
            pace: world.pace(),
            entity: Some((world, id)),
            crowd: None,
        })
    }

    /// Like [`next_moving`](Self::next_moving), for a script that also fires members into `crowd`.
    pub fn next_firing<S: Data + Clone, T, M: MemberData>(
        &mut self,
        world: &mut World<T>,
        id: Id,
        crowd: &mut Crowd<M>,
        assets: &Assets,
    ) -> Option<S> {
        self.play(EntityHost {
            assets,
            script: self.script,
            pace: world.pace(),
            entity: Some((world, id)),
            crowd: Some(crowd),
        })
    }

    /// Makes the whole script wait at the step that it has just given, and give that again in the next tick. So a step
    /// can last until a wave is cleared, or a line has been read.
    pub fn hold(&mut self) {
        if self.state == State::Asking {
            self.taken -= 1;
            self.state = State::Held;
        }
    }

    /// Goes to the start of another script. Unlike a new playhead, it ends a move that is under way.
    pub fn switch_to(&mut self, name: impl Into<Name>) {
        *self = Self { delay: self.delay, heading: self.heading, is_travelling: self.is_travelling, ..Self::new(name) };
    }

    /// Whether the script has come to its end.
    pub fn is_done(&self) -> bool {
        self.state == State::Done
    }

    fn play<S: Data + Clone, T, M: MemberData>(&mut self, mut host: EntityHost<T, M>) -> Option<S> {
        match self.state {
            State::Done => return None,
            State::Held => {
                if std::mem::take(&mut self.is_travelling) {
                    host.stop();
                }
                self.state = State::Playing;
                return None;
            }
            State::Playing | State::Asking => self.state = State::Playing,
        }
        let Some(script) = host.assets.data_or_report::<Script<S>>(self.script) else {
            self.state = State::Done;
            return None;
        };
        let pace = host.pace;
        while self.delay < pace && self.state == State::Playing {
            if let Some(step) = self.play_tick(&script, &mut host) {
                return Some(step.clone());
            }
        }
        self.delay -= pace;
        None
    }

    /// Goes on with the present tick, as far as the next of the game's steps or else to its end.
    fn play_tick<'s, S, T, M: MemberData>(
        &mut self,
        script: &'s Script<S>,
        host: &mut EntityHost<T, M>,
    ) -> Option<&'s S> {
        let Some([pos, velocity]) = host.motion() else {
            self.state = State::Done;
            return None;
        };
        if self.tick == 0 && self.taken == 0 {
            script.each_kind(&mut |kind| host.check_kind(kind));
        }
        let mut actor = Actor::new(pos, velocity, math::heading(velocity, self.heading), self.delay);
        let mut own_step = None;
        let mut passed = 0;
        let flow = script.each_due(self.tick, &mut |due| {
            // The steps before the last `Do` have been carried out. Moves only count when the tick ends, and so come
            // again.
            if !due.is_travel() {
                passed += 1;
                if passed <= self.taken {
                    return ControlFlow::Continue(());
                }
            }
            match due.step {
                Step::Do(step) => own_step = Some(step),
                Step::Become(kind) => host.replace_entity(Some(*kind), &actor),
                Step::Despawn => host.replace_entity(None, &actor),
                _ => {
                    host.check_entity();
                    actor.perform(&due, host);
                    return ControlFlow::Continue(());
                }
            }
            ControlFlow::Break(())
        });

        self.taken = passed;
        if actor.has_new_course() {
            self.is_travelling = false;
        }
        if flow.is_continue() {
            let was_travelling = std::mem::replace(&mut self.is_travelling, actor.finish());
            // A reload or another script has cut the move short.
            if was_travelling && !self.is_travelling {
                actor.stop();
            }
            self.tick = self.tick.saturating_add(1);
            self.taken = 0;
            self.delay += 1.0;
        }
        self.heading = actor.heading();
        if actor.velocity() != velocity {
            host.follow(&actor);
        }
        if own_step.is_some() {
            self.state = State::Asking;
        } else if flow.is_break() || script.is_over(self.tick) {
            self.state = State::Done;
        }
        own_step
    }
}
