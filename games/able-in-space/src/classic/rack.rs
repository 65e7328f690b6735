//! The aliens' formation. Only one of them moves in each tick, so it ripples, and speeds up as it thins.

use metagine::prelude::*;

use super::{
    thing::{Space, Thing},
    tuning::RackTuning,
};

const NOTES: [&str; 4] = ["sounds/march1", "sounds/march2", "sounds/march3", "sounds/march4"];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rack {
    /// The living, from the bottom left, in the order in which they move.
    pub aliens: Vec<Id>,
    /// The place of the one that moves next.
    next: usize,
    /// 1 or -1.
    pub heading: f32,
    dropping: bool,
    since_note: u32,
    note: usize,
}

impl Rack {
    /// Sets up the aliens of a wave, hidden.
    pub(crate) fn fill(&mut self, space: &mut Space, tuning: &RackTuning, wave: usize) {
        let top = tuning.tops.get(wave - 1).or(tuning.tops.last()).copied().unwrap_or_default();
        let left = space.area.center().x - tuning.pitch.x * (f32::from(tuning.columns) - 1.0) / 2.0;
        (self.next, self.heading, self.dropping) = (0, 1.0, false);
        for (down, row) in tuning.rows.iter().enumerate().rev() {
            for column in 0..tuning.columns {
                let pos = vec2(left, top) + vec2(column.into(), down as f32) * tuning.pitch;
                let alien = Thing::Alien { column, points: row.points, color: row.color }.entity(row.sprite, pos);
                self.aliens.push(space.spawn(Entity { frame: Some(0), hidden: true, ..alien }));
            }
        }
    }

    /// Shows one more alien, if any is still hidden.
    pub(crate) fn reveal(&self, space: &mut Space) -> bool {
        let hidden = self.aliens.iter().copied().find(|&id| space[id].hidden);
        hidden.map(|id| (space[id].hidden, space[id].flash) = (false, 4)).is_some()
    }

    /// Moves one alien, and says whether it has landed.
    pub(crate) fn march(&mut self, space: &mut Space, tick: &mut Tick, tuning: &RackTuning) -> bool {
        if self.next >= self.aliens.len() {
            let room = space.area.size().x / 2.0 - tuning.margin;
            self.dropping =
                self.aliens.iter().any(|&id| (space[id].pos - space.area.center()).x * self.heading >= room);
            self.heading *= if self.dropping { -1.0 } else { 1.0 };
            self.next = 0;
        }
        let Some(&id) = self.aliens.get(self.next) else { return false };
        self.next += 1;
        self.since_note += 1;
        if self.since_note >= tuning.quickest_note.max(self.aliens.len() as u32) {
            tick.sound.play(NOTES[self.note]);
            (self.since_note, self.note) = (0, (self.note + 1) % NOTES.len());
        }
        let alien = &mut space[id];
        alien.pos += if self.dropping { Vec2::Y * tuning.drop } else { Vec2::X * self.step(tuning) };
        alien.frame = alien.frame.map(|frame| frame ^ 1);
        alien.pos.y >= tuning.ground
    }

    /// How far each alien goes sideways when its turn comes.
    pub(crate) fn step(&self, tuning: &RackTuning) -> f32 {
        if self.aliens.len() == 1 && self.heading > 0.0 { tuning.last_step } else { tuning.step * self.heading }
    }

    pub(crate) fn remove(&mut self, id: Id) {
        if let Some(at) = self.aliens.iter().position(|&alien| alien == id) {
            self.aliens.remove(at);
            self.next -= usize::from(at < self.next);
        }
    }

    /// Where the lowest alien of each column is.
    pub(crate) fn front<'a>(&'a self, space: &'a Space) -> impl Iterator<Item = Vec2> + Clone + 'a {
        let mut seen = [false; 256];
        self.aliens.iter().filter_map(move |&id| match space[id].data {
            Thing::Alien { column, .. } if !std::mem::replace(&mut seen[usize::from(column)], true) => {
                Some(space[id].pos)
            }
            _ => None,
        })
    }
}
