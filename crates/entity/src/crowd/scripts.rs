//! The scripts that members run. Each one's place in its kind's script is its age.

use std::ops::ControlFlow;

use metagine_content::Assets;
use metagine_core::{
    Name, Vec2,
    lanes::{BLOCK, ones},
};
use smallvec::SmallVec;

use super::{Crowd, Cue, Member, MemberData, kind::KindFile, targets::TargetCache};
use crate::{
    Shot,
    script::{Actor, Due, Script, ScriptHost, Step},
};

/// Adds the places of all that is on some layers.
pub(super) type ListTargets<'a, T> = &'a dyn Fn(&Crowd<T>, u32, &mut Vec<Vec2>);

/// The rest of the game, as a member's script sees it.
struct MemberHost<'a, T> {
    crowd: &'a mut Crowd<T>,
    assets: &'a Assets,
    targets: &'a mut TargetCache,
    list_targets: ListTargets<'a, T>,
    /// That of the member whose script is running.
    data: T,
    /// The last kind that was fired, with the data in its file.
    last_fired: Option<(Name, Option<T>)>,
}

impl<T: MemberData> MemberHost<'_, T> {
    /// What a new member of that kind starts with.
    fn data_for(&mut self, kind: Name) -> T {
        if self.last_fired.is_none_or(|(last, _)| last != kind) {
            let data = self.assets.data_or_report::<KindFile<T>>(kind).and_then(|file| file.data);
            self.last_fired = Some((kind, data));
        }
        self.last_fired.and_then(|(_, data)| data).unwrap_or(self.data)
    }

    /// Carries out the steps that are due for one member in a tick that begins `delay` into the world's step.
    fn perform(&mut self, number: usize, place: usize, steps: &[Due<Name>], delay: f32) {
        let mut member = self.crowd.member(number, place);
        let mut actor = Actor::new(member.pos, member.velocity, member.heading, delay);
        self.data = member.data;
        for due in steps {
            match *due.step {
                Step::Do(name) => self.crowd.cues.push(Cue { name, id: self.crowd.id(number, place), member }),
                Step::Become(kind) => {
                    self.fire(kind, actor.start(), Shot { angle: actor.heading(), velocity: actor.velocity() });
                    member.alive = false;
                }
                Step::Despawn => member.alive = false,
                _ => actor.perform(due, self),
            }
            if !member.alive {
                break;
            }
        }
        actor.finish();
        let moved = Member { pos: actor.start(), velocity: actor.velocity(), heading: actor.heading(), ..member };
        self.crowd.change_at(number, place, |member| *member = moved);
    }
}

impl<T: MemberData> ScriptHost for MemberHost<'_, T> {
    fn between(&self, from: Vec2, to: Vec2) -> Vec2 {
        self.crowd.torus().between(from, to)
    }

    fn way_to(&mut self, layers: u32, from: Vec2) -> Option<Vec2> {
        self.targets.on(layers, |places| (self.list_targets)(self.crowd, layers, places)).way_from(from)
    }

    fn fire(&mut self, kind: Name, pos: Vec2, shot: Shot) {
        if self.crowd.count + self.crowd.arrivals.len() <= Crowd::<T>::MOST_MEMBERS {
            let member = Member::new(kind, pos, self.data_for(kind));
            self.crowd.arrivals.push(Member { velocity: shot.velocity, heading: shot.angle, ..member });
        }
    }

    fn scatter(&mut self, most: f32) -> f32 {
        self.crowd.rng.float(-most..most)
    }
}

impl<T: MemberData> Crowd<T> {
    /// Runs that many `ticks` of a group's script. What it fires waits among the arrivals.
    pub(super) fn run_script(
        &mut self,
        number: usize,
        script: &Script<Name>,
        ticks: u32,
        assets: &Assets,
        (targets, list_targets): (&mut TargetCache, ListTargets<T>),
    ) {
        let mut host = MemberHost { crowd: self, assets, targets, list_targets, data: T::default(), last_fired: None };
        let mut steps = SmallVec::<Due<Name>, 16>::new();
        for passed in 0..ticks {
            // Neighbours were often fired together, and have the same steps due.
            let mut known_age = None;
            for block in 0..host.crowd.groups[number].blocks() {
                let group = &host.crowd.groups[number];
                let ages = group.ages(block, host.crowd.clock.wrapping_add(passed));
                for lane in ones(group.alive[block]) {
                    if known_age != Some(ages[lane]) {
                        known_age = Some(ages[lane]);
                        steps.clear();
                        _ = script.each_due(ages[lane], &mut |due| {
                            steps.push(due);
                            ControlFlow::Continue(())
                        });
                    }
                    if !steps.is_empty() {
                        host.perform(number, block * BLOCK + lane, &steps, passed as f32);
                    }
                }
            }
        }
    }
}
