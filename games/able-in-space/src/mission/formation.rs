//! A wave: its flights come in one after another, and sway down the screen.

use std::f32::consts::TAU;

use metagine::prelude::*;

use super::{
    Mission, Phase,
    actor::{Actor, Kind},
    alien::{Alien, Mood},
    data::{Book, Entry, Stage},
};

/// How near the sides a flight sways.
const MARGIN: f32 = 26.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Formation {
    /// How many flights have come, and the ticks since the last did.
    flights: usize,
    age: u32,
    /// How far it may sway, and sink.
    room: Vec2,
    /// How far its aliens are from their homes.
    pub shift: Vec2,
    /// Whether the last flight is down to its stragglers.
    pub routed: bool,
}

#[cfg(test)]
impl Formation {
    /// One whose flights have all come.
    pub(super) fn spent() -> Self {
        Self { flights: usize::MAX, ..Self::default() }
    }
}

impl Mission {
    /// Says whether the wave is beaten.
    pub(super) fn play_wave(&mut self, tick: &mut Tick, book: &Book) -> bool {
        let (Phase::Wave(mut formation), Stage::Wave(_, flights)) = (self.phase.clone(), self.stage(book)) else {
            return true;
        };
        let (rules, left) =
            (&book.rules.formation, self.space.iter().filter(|(_, it)| matches!(it.data, Actor::Alien(_))).count());
        match flights.get(formation.flights) {
            Some((entry, rows)) if left <= rules.stragglers => {
                let room = self.launch_flight(*entry, rows, book);
                formation = Formation { flights: formation.flights + 1, room, ..Formation::default() };
                tick.sound.play("sounds/fly_in");
            }
            None if left == 0 => return true,
            next => formation.routed |= next.is_none() && left <= rules.stragglers,
        }
        formation.age += 1;
        let age = formation.age as f32;
        formation.shift =
            vec2(formation.room.x * math::sin(age * TAU / rules.sway_ticks), (age * rules.creep).min(formation.room.y));
        self.phase = Phase::Wave(formation);
        self.move_aliens(&formation, tick, book);
        false
    }

    /// Returns the room that it has.
    fn launch_flight(&mut self, entry: Entry, rows: &[String], book: &Book) -> Vec2 {
        // The stragglers of the last one lose their places.
        for (_, it) in self.space.iter_mut() {
            if let Actor::Alien(alien) = &mut it.data {
                alien.mood = Mood::Loose;
            }
        }
        let (rules, middle) = (&book.rules.formation, self.space.area.center().x);
        let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(1) as f32;
        let corner = vec2(middle - rules.pitch.x * (columns - 1.0) / 2.0, rules.top);
        let cells =
            rows.iter().enumerate().flat_map(|(y, row)| row.chars().enumerate().map(move |(x, letter)| (x, y, letter)));
        for (order, (x, y, kind)) in
            (0..).zip(cells.filter_map(|(x, y, letter)| Some((x, y, book.aliens.lettered(letter)?))))
        {
            let home = corner + vec2(x as f32, y as f32) * rules.pitch;
            self.spawn_alien(kind, (home, Mood::Arriving { entry, ticks: -4 * order }), vec2(home.x, -40.0), book);
        }
        vec2(corner.x - MARGIN, rules.lowest - corner.y - rules.pitch.y * (rows.len() as f32 - 1.0)).max(Vec2::ZERO)
    }

    pub(super) fn spawn_alien(&mut self, kind: Kind, (home, mood): (Vec2, Mood), pos: Vec2, book: &Book) -> Id {
        let species = book.aliens.of(kind);
        let alien =
            Actor::Alien(Alien { kind, health: species.health, home, mood }).flying(species.sprite, pos, Vec2::ZERO);
        let id = self.space.spawn(Entity { edge: Edge::Free, age: home.x as u32 / 8, ..alien });
        if kind == Kind::Warden {
            // Its cracks let nothing through.
            let collider = Collider::Box(Rect::centered(Vec2::ZERO, vec2(22.0, 6.0)));
            let guard = Actor::Guard(0).flying("aliens/warden_shield", pos + vec2(0.0, 9.0), Vec2::ZERO);
            let guard = self.space.spawn(Entity { edge: Edge::Free, frame: Some(0), collider, ..guard });
            self.space.attach(guard, id);
        }
        id
    }
}

impl Entry {
    /// Where an alien is on its way to `home`, when `done` of the way. It is a Bézier curve from off the screen.
    pub(super) fn at(self, home: Vec2, done: f32) -> Vec2 {
        let side = if home.x < 240.0 { -1.0 } else { 1.0 };
        let from_middle = |x: f32, y: f32| vec2(240.0 + side * x, y);
        let points = match self {
            Self::Rain => [vec2(home.x, -40.0), vec2(home.x, 60.0), home + vec2(0.0, 70.0), home],
            Self::Sides => [from_middle(280.0, 130.0), from_middle(40.0, 230.0), from_middle(-140.0, 60.0), home],
            Self::Loop => [from_middle(-40.0, -40.0), from_middle(-260.0, 250.0), from_middle(330.0, 230.0), home],
        };
        let along = |a: Vec2, b: Vec2| a + (b - a) * done;
        let [a, b, c] = [0, 1, 2].map(|at| along(points[at], points[at + 1]));
        along(along(a, b), along(b, c))
    }
}
