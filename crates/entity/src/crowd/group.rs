//! The members of one kind, as columns.
//!
//! They stay in the order in which they were spawned, so that they never change places in the picture, and their
//! serials can be searched. One that is despawned only loses its bit in `alive`, until enough have for a compaction to
//! pay.

use metagine_core::{
    Name, Vec2,
    lanes::{BLOCK, ones, widest},
    math, vec2,
};
use serde::{Deserialize, Serialize};

use super::Member;

/// A group is compacted when this share of its places is dead, and grows by as much.
const SLACK: usize = 8;

/// A block of points or vectors.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[repr(align(64))]
pub(super) struct Points {
    pub(super) x: [f32; BLOCK],
    pub(super) y: [f32; BLOCK],
}

impl Points {
    #[inline(always)]
    pub(super) fn from_fn(mut point: impl FnMut(usize) -> Vec2) -> Self {
        let mut points = Self::default();
        for lane in 0..BLOCK {
            points.set(lane, point(lane));
        }
        points
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Vec2 {
        vec2(self.x[lane], self.y[lane])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, point: Vec2) {
        self.x[lane] = point.x;
        self.y[lane] = point.y;
    }
}

/// Each column has an entry for each block. The game's data is kept beside it, so that this is the same code for any
/// game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Group {
    pub(super) kind: Name,
    /// How many places have been used, and how many of those are alive.
    len: usize,
    living: usize,
    next_serial: u32,
    pub(super) alive: Vec<u32>,
    pub(super) pos: Vec<Points>,
    pub(super) velocity: Vec<Points>,
    pub(super) heading: Vec<[f32; BLOCK]>,
    /// What the crowd's clock said at its age of 0.
    pub(super) born: Vec<[u32; BLOCK]>,
    pub(super) serial: Vec<[u32; BLOCK]>,
    pub(super) flash: Vec<[u8; BLOCK]>,
    /// No member's flash is longer than this.
    pub(super) longest_flash: u8,
}

impl Group {
    pub(super) fn new(kind: Name) -> Self {
        Self {
            kind,
            len: 0,
            living: 0,
            next_serial: 0,
            alive: Vec::new(),
            pos: Vec::new(),
            velocity: Vec::new(),
            heading: Vec::new(),
            born: Vec::new(),
            serial: Vec::new(),
            flash: Vec::new(),
            longest_flash: 0,
        }
    }

    #[inline]
    pub(super) fn living(&self) -> usize {
        self.living
    }

    #[inline]
    pub(super) fn places_used(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn blocks(&self) -> usize {
        self.alive.len()
    }

    /// The places of the living.
    #[inline]
    pub(super) fn places(&self) -> impl Iterator<Item = usize> + Clone {
        self.alive.iter().enumerate().flat_map(|(block, &alive)| ones(alive).map(move |lane| block * BLOCK + lane))
    }

    #[inline]
    pub(super) fn is_alive(&self, place: usize) -> bool {
        self.alive[place / BLOCK] & 1 << (place % BLOCK) != 0
    }

    #[inline]
    pub(super) fn pos_at(&self, place: usize) -> Vec2 {
        self.pos[place / BLOCK].get(place % BLOCK)
    }

    #[inline]
    pub(super) fn serial_at(&self, place: usize) -> u32 {
        self.serial[place / BLOCK][place % BLOCK]
    }

    #[inline(always)]
    pub(super) fn ages(&self, block: usize, clock: u32) -> [u32; BLOCK] {
        let mut ages = self.born[block];
        for age in &mut ages {
            *age = clock.wrapping_sub(*age);
        }
        ages
    }

    /// The place of the member with that serial, if it is alive.
    #[inline]
    pub(super) fn find(&self, serial: u32) -> Option<usize> {
        // Serials are compared by how long ago they were given out, which stays in order when they wrap.
        let since = |serial: u32| self.next_serial.wrapping_sub(serial);
        let serials = &self.serial.as_flattened()[..self.len];
        // There are no more places after it than there have been spawns.
        let earliest = self.len.saturating_sub(since(serial) as usize);
        let place = if serials.get(earliest) == Some(&serial) {
            earliest
        } else {
            earliest + serials[earliest..].partition_point(|&other| since(other) > since(serial))
        };
        (serials.get(place) == Some(&serial) && self.is_alive(place)).then_some(place)
    }

    #[inline(always)]
    pub(super) fn get<T>(&self, place: usize, clock: u32, data: T) -> Member<T> {
        let block = place / BLOCK;
        let lane = place % BLOCK;
        Member {
            kind: self.kind,
            pos: self.pos[block].get(lane),
            velocity: self.velocity[block].get(lane),
            heading: self.heading[block][lane],
            age: clock.wrapping_sub(self.born[block][lane]),
            flash: self.flash[block][lane],
            alive: true,
            data,
        }
    }

    /// Lets `change` alter those of a block that have a bit in `lanes`. `data` is that of the whole group. Those that
    /// are given another kind are despawned, and added to `arrivals`.
    #[inline(never)]
    pub(super) fn change<T: Copy>(
        &mut self,
        block: usize,
        lanes: u32,
        clock: u32,
        data: &mut [T],
        arrivals: &mut Vec<Member<T>>,
        mut change: impl FnMut(&mut Member<T>),
    ) {
        let mut turned = 0;
        let mut gone = 0;
        for lane in ones(lanes) {
            let place = block * BLOCK + lane % BLOCK;
            let before = self.get(place, clock, data[place]);
            let mut member = before;
            change(&mut member);
            if member.alive && member.kind == self.kind {
                self.set(place, clock, &member);
                data[place] = member.data;
                let is_turned = (member.velocity != before.velocity) | (member.heading != before.heading);
                turned |= u32::from(is_turned) << lane;
            } else {
                gone |= 1 << lane;
                if member.alive {
                    arrivals.push(Member { age: 0, ..member });
                }
            }
        }
        self.despawn(block, gone);
        self.face_velocities(block, turned);
    }

    /// Writes all of a member but its kind, its life and its data.
    #[inline(always)]
    fn set<T>(&mut self, place: usize, clock: u32, member: &Member<T>) {
        let block = place / BLOCK;
        let lane = place % BLOCK;
        self.pos[block].set(lane, member.pos);
        self.velocity[block].set(lane, member.velocity);
        self.heading[block][lane] = member.heading;
        self.born[block][lane] = clock.wrapping_sub(member.age);
        self.flash[block][lane] = member.flash;
        self.longest_flash = self.longest_flash.max(member.flash);
    }

    /// Gives those of a block that have a bit in `lanes` the headings of their velocities.
    #[inline]
    fn face_velocities(&mut self, block: usize, lanes: u32) {
        let velocity = &self.velocity[block];
        let headings = &mut self.heading[block];
        if lanes.count_ones() <= 2 {
            for lane in ones(lanes) {
                headings[lane] = heading(velocity.get(lane), headings[lane]);
            }
            return;
        }
        *headings = widest(
            #[inline(always)]
            || {
                let mut faced = *headings;
                for (lane, old) in faced.iter_mut().enumerate() {
                    let new = heading(velocity.get(lane), *old);
                    *old = if lanes >> lane & 1 == 1 { new } else { *old };
                }
                faced
            },
        );
    }

    /// Adds a member, and returns its serial.
    #[inline(always)]
    pub(super) fn push<T>(&mut self, clock: u32, member: &Member<T>) -> u32 {
        let place = self.len;
        if place == self.blocks() * BLOCK {
            self.resize(self.blocks() + 1);
        }
        let block = place / BLOCK;
        let lane = place % BLOCK;
        let serial = self.next_serial;
        self.next_serial = serial.wrapping_add(1);
        self.len += 1;
        self.living += 1;
        self.alive[block] |= 1 << lane;
        self.serial[block][lane] = serial;
        self.set(place, clock, member);
        self.heading[block][lane] = heading(member.velocity, member.heading);
        serial
    }

    /// Despawns those of a block that have a bit in `lanes`.
    #[inline(always)]
    pub(super) fn despawn(&mut self, block: usize, lanes: u32) {
        self.living -= (self.alive[block] & lanes).count_ones() as usize;
        self.alive[block] &= !lanes;
    }

    pub(super) fn despawn_all(&mut self) {
        self.living = 0;
        self.alive.fill(0);
    }

    /// Closes the gaps in its columns and in `data`, if there are enough of them.
    pub(super) fn compact<T: Copy>(&mut self, data: &mut Vec<T>) {
        let dead = self.len - self.living;
        if dead > 0 && dead * SLACK >= self.len {
            close_gaps(data, &self.alive);
            data.truncate(self.living);
            self.compact_columns();
        }
    }

    fn compact_columns(&mut self) {
        close_gaps_of_points(&mut self.pos, &self.alive);
        close_gaps_of_points(&mut self.velocity, &self.alive);
        close_gaps(self.heading.as_flattened_mut(), &self.alive);
        close_gaps(self.born.as_flattened_mut(), &self.alive);
        close_gaps(self.serial.as_flattened_mut(), &self.alive);
        close_gaps(self.flash.as_flattened_mut(), &self.alive);
        self.len = self.living;
        self.resize(self.len.div_ceil(BLOCK));
        self.alive.fill(u32::MAX);
        let spare = self.blocks() * BLOCK - self.len;
        if let Some(last) = self.alive.last_mut() {
            *last >>= spare;
        }
    }

    #[inline(never)]
    fn resize(&mut self, blocks: usize) {
        resize(&mut self.alive, blocks);
        resize(&mut self.pos, blocks);
        resize(&mut self.velocity, blocks);
        resize(&mut self.heading, blocks);
        resize(&mut self.born, blocks);
        resize(&mut self.serial, blocks);
        resize(&mut self.flash, blocks);
    }

    pub(super) fn is_sound(&self) -> bool {
        let lengths = [
            self.alive.len(),
            self.pos.len(),
            self.velocity.len(),
            self.heading.len(),
            self.born.len(),
            self.serial.len(),
            self.flash.len(),
        ];
        lengths == [self.len.div_ceil(BLOCK); 7]
            && self.places().count() == self.living
            && self.places().all(|place| place < self.len)
    }
}

/// The heading of a member to which the game has given that velocity and that heading.
#[inline(always)]
fn heading(velocity: Vec2, given: f32) -> f32 {
    math::heading(velocity, if given.is_finite() { math::shortest(given) } else { 0.0 })
}

/// Makes room for `more` entries. Doubling would leave up to half of a large crowd's memory unused.
#[inline]
pub(super) fn reserve<T>(column: &mut Vec<T>, more: usize) {
    if column.len() + more > column.capacity() {
        column.reserve_exact(more + column.len() / SLACK + 4);
    }
}

fn resize<T: Clone + Default>(column: &mut Vec<T>, len: usize) {
    reserve(column, len.saturating_sub(column.len()));
    column.resize(len, T::default());
}

/// Moves the values that are `alive` to the front.
fn close_gaps<T: Copy>(values: &mut [T], alive: &[u32]) {
    let mut kept = 0;
    for (block, &lanes) in alive.iter().enumerate() {
        let first = block * BLOCK;
        if lanes == u32::MAX {
            values.copy_within(first..first + BLOCK, kept);
            kept += BLOCK;
        } else {
            for lane in ones(lanes) {
                values[kept] = values[first + lane];
                kept += 1;
            }
        }
    }
}

fn close_gaps_of_points(points: &mut [Points], alive: &[u32]) {
    let mut kept = 0;
    for (block, &lanes) in alive.iter().enumerate() {
        let from = points[block];
        let offset = kept % BLOCK;
        if lanes == u32::MAX && kept / BLOCK < block {
            let [first, second, ..] = &mut points[kept / BLOCK..] else { return };
            for (from, first, second) in
                [(&from.x, &mut first.x, &mut second.x), (&from.y, &mut first.y, &mut second.y)]
            {
                first[offset..].copy_from_slice(&from[..BLOCK - offset]);
                second[..offset].copy_from_slice(&from[BLOCK - offset..]);
            }
            kept += BLOCK;
            continue;
        }
        for lane in ones(lanes) {
            points[kept / BLOCK].set(kept % BLOCK, from.get(lane));
            kept += 1;
        }
    }
}
