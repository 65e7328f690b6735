//! A crowd: bullets, pickups and hordes by the thousand.
//!
//! Each [`kind`] has a [`group`] of columns, so that what differs between kinds is constant within a loop. A step goes:
//!
//! 1. [`scripts`] run, and lifetimes end.
//! 2. [`steering`] changes velocities, towards the places that [`targets`] lists.
//! 3. [`apart`] works out how those that overlap push each other, by their [`rank`]s where there are walls.
//! 4. [`motion`] moves them all. It hands the few at an edge or a wall to [`detour`], and lists as [`flights`] the few
//!    that are near something that they can hit.
//! 5. [`hits`] takes those through the same pipeline as a world's entities.

mod apart;
mod detour;
mod flights;
mod group;
mod hits;
mod kind;
mod member;
mod motion;
mod picture;
mod rank;
mod scripts;
mod select;
mod sighting;
mod steering;
mod step;
mod targets;

use metagine_collision::Wrap;
use metagine_content::Assets;
use metagine_core::{Name, Rect, Rng, Vec2, lanes::BLOCK};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub(crate) use self::kind::check_kind;
use self::{group::Group, hits::Meetings, kind::KindFile, step::Workspace};
pub use self::{
    member::{Cue, Member, MemberData, MemberId, Other},
    select::Members,
};
use crate::{Shot, spare::Spare};

/// Bullets, pickups and hordes: many small things that are alike. Each [`Member`] is of a kind, which is a RON file,
/// and carries a `T` for the game. One crowd holds any number of kinds, and their layers say what hits what.
///
/// It is a field of the game beside a [`World`](crate::World), which [steps](crate::World::step_with) it.
///
/// ```
/// # use metagine_collision::Layers;
/// # use metagine_content::Assets;
/// # use metagine_core::{AssetFile, Files, Rect, vec2};
/// # use metagine_entity::{Collider, Crowd, Entity, Member, Other, World};
/// # let mut files = Files::default();
/// files.add([AssetFile::embedded("orb.ron", b"(collider: Circle(2), layers: (hits: 1))")]);
/// # let assets = Assets::load(files)?;
/// let mut world = World::new(Rect::new(0.0, 0.0, 480.0, 270.0));
/// let ship = Entity::shaped(Collider::Circle(3.0), vec2(240.0, 200.0), ());
/// let ship = world.spawn(Entity { layers: Layers::new(1, 0), ..ship });
/// let mut crowd = Crowd::default();
/// crowd.spawn(Member { velocity: vec2(0.0, 300.0), ..Member::new("orb", vec2(240.0, 10.0), ()) });
///
/// world.step_with(&mut crowd, &assets);
/// while let Some(hit) = crowd.next_hit(&world) {
///     assert_eq!(hit.b, Other::Entity(ship));
///     crowd.despawn(hit.a);
/// }
/// assert!(crowd.is_empty());
/// # Ok::<(), metagine_core::AssetError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Crowd<T = ()> {
    /// What scripts scatter their shots by. It starts the same in every game, unless it is seeded from `tick.rng`.
    pub rng: Rng,
    /// In the order in which their kinds were first spawned, each with its members' data.
    groups: Vec<Group>,
    data: Vec<Vec<T>>,
    count: usize,
    /// Whether it has been too full for a spawn since the last step.
    has_refused: bool,
    /// How many ticks have passed.
    clock: u32,
    /// The world's, as of the last step.
    area: Rect,
    wrap: Wrap,
    meetings: Meetings,
    cues: Vec<Cue<T>>,
    /// Those that are made during a loop over the others, until it ends.
    #[serde(skip, default = "Vec::new")]
    arrivals: Vec<Member<T>>,
    /// How much of a tick the last step made. Only drawing reads it.
    #[serde(skip)]
    last_time: f32,
    #[serde(skip)]
    workspace: Spare<Workspace>,
}

impl<T> Default for Crowd<T> {
    fn default() -> Self {
        Self {
            rng: Rng::new(0),
            groups: Vec::new(),
            data: Vec::new(),
            count: 0,
            has_refused: false,
            clock: 0,
            area: Rect::default(),
            wrap: Wrap::None,
            meetings: Meetings::default(),
            cues: Vec::new(),
            arrivals: Vec::new(),
            last_time: 0.0,
            workspace: Spare::default(),
        }
    }
}

impl<T: Serialize> Serialize for Crowd<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, out)
    }
}

/// Columns of different lengths are refused here, so that no step can run off the end of one.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Crowd<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let crowd = Self::deserialize(from)?;
        let is_sound = crowd.groups.iter().all(Group::is_sound)
            && crowd.groups.iter().map(Group::places_used).eq(crowd.data.iter().map(Vec::len))
            && crowd.groups.iter().map(Group::living).sum::<usize>() == crowd.count;
        if is_sound { Ok(crowd) } else { Err(de::Error::custom("a crowd's columns do not fit each other")) }
    }
}

impl<T: MemberData> Crowd<T> {
    /// The most members that a crowd holds. More are refused, so that a script that breeds cannot fill memory.
    pub const MOST_MEMBERS: usize = 2_000_000;
    /// The most kinds that a crowd can ever have had.
    pub const MOST_KINDS: usize = 4096;

    /// Adds a member, which first moves and hits in the next step. When the crowd is full, the id names nothing, and
    /// the next step reports that.
    #[inline]
    pub fn spawn(&mut self, member: Member<T>) -> MemberId {
        const NOBODY: MemberId = MemberId { group: u32::MAX, serial: 0 };
        if !member.alive {
            return NOBODY;
        }
        let known = self.groups.iter().position(|group| group.kind == member.kind);
        let number = match known.or_else(|| self.add_group(member.kind)) {
            Some(number) if self.count < Self::MOST_MEMBERS => number,
            _ => {
                self.has_refused = true;
                return NOBODY;
            }
        };
        self.count += 1;
        group::reserve(&mut self.data[number], 1);
        self.data[number].push(member.data);
        MemberId { group: number as u32, serial: self.groups[number].push(self.clock, &member) }
    }

    /// Adds a member at rest, with the `data` in its kind's file or else the default.
    pub fn spawn_kind(&mut self, assets: &Assets, kind: impl Into<Name>, pos: Vec2) -> MemberId {
        self.fire(kind.into(), pos, Shot { angle: 0.0, velocity: Vec2::ZERO }, assets)
    }

    /// Removes a member and returns it, if it was alive.
    #[inline]
    pub fn despawn(&mut self, id: MemberId) -> Option<Member<T>> {
        self.change(id, |member| {
            let before = *member;
            member.alive = false;
            before
        })
    }

    /// Despawns every member.
    pub fn clear(&mut self) {
        self.each(|member| member.alive = false);
    }

    /// How many members there are.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// How many members of that kind there are.
    pub fn count(&self, kind: impl Into<Name>) -> usize {
        let kind = kind.into();
        self.groups.iter().find(|group| group.kind == kind).map_or(0, Group::living)
    }

    /// Whether the member is alive.
    #[inline]
    pub fn contains(&self, id: MemberId) -> bool {
        self.find(id).is_some()
    }

    /// A copy of the member, if it is alive.
    #[inline]
    pub fn get(&self, id: MemberId) -> Option<Member<T>> {
        Some(self.member(id.group as usize, self.find(id)?))
    }

    /// Lets `change` alter the member, if it is alive, and returns what that does.
    #[inline]
    pub fn change<R>(&mut self, id: MemberId, change: impl FnOnce(&mut Member<T>) -> R) -> Option<R> {
        let result = self.change_at(id.group as usize, self.find(id)?, change);
        self.admit_arrivals();
        result
    }

    /// Every member: kind by kind, and the oldest of each first.
    pub fn iter(&self) -> impl Iterator<Item = (MemberId, Member<T>)> + Clone {
        let places =
            self.groups.iter().enumerate().flat_map(|(number, group)| group.places().map(move |it| (number, it)));
        places.map(|(number, place)| (self.id(number, place), self.member(number, place)))
    }

    /// Lets `change` alter every member, for motion that a kind cannot describe.
    #[inline]
    pub fn each(&mut self, mut change: impl FnMut(&mut Member<T>)) {
        for number in 0..self.groups.len() {
            for block in 0..self.groups[number].blocks() {
                self.change_block(number, block, self.groups[number].alive[block], &mut change);
            }
        }
        self.admit_arrivals();
    }

    /// The `Do` steps that members' scripts came to in the last step.
    pub fn cues(&self) -> &[Cue<T>] {
        &self.cues
    }

    /// Adds a member that a script has fired.
    pub(crate) fn fire(&mut self, kind: Name, pos: Vec2, shot: Shot, assets: &Assets) -> MemberId {
        let data = assets.data_or_report::<KindFile<T>>(kind).and_then(|file| file.data).unwrap_or_default();
        self.spawn(Member { velocity: shot.velocity, heading: shot.angle, ..Member::new(kind, pos, data) })
    }

    #[cold]
    fn add_group(&mut self, kind: Name) -> Option<usize> {
        if self.groups.len() >= Self::MOST_KINDS {
            return None;
        }
        self.groups.push(Group::new(kind));
        self.data.push(Vec::new());
        Some(self.groups.len() - 1)
    }

    #[inline]
    fn find(&self, id: MemberId) -> Option<usize> {
        self.groups.get(id.group as usize)?.find(id.serial)
    }

    #[inline]
    fn id(&self, number: usize, place: usize) -> MemberId {
        MemberId { group: number as u32, serial: self.groups[number].serial_at(place) }
    }

    #[inline(always)]
    fn member(&self, number: usize, place: usize) -> Member<T> {
        self.groups[number].get(place, self.clock, self.data[number][place])
    }

    /// Those that are given another kind wait among the arrivals.
    #[inline(always)]
    fn change_block(&mut self, number: usize, block: usize, lanes: u32, change: impl FnMut(&mut Member<T>)) {
        let group = &mut self.groups[number];
        self.count -= group.living();
        group.change(block, lanes, self.clock, &mut self.data[number], &mut self.arrivals, change);
        self.count += group.living();
    }

    #[inline(always)]
    fn change_at<R>(&mut self, number: usize, place: usize, change: impl FnOnce(&mut Member<T>) -> R) -> Option<R> {
        let mut change = Some(change);
        let mut result = None;
        self.change_block(number, place / BLOCK, 1 << (place % BLOCK), |member| {
            result = change.take().map(|change| change(member));
        });
        result
    }

    #[inline]
    fn admit_arrivals(&mut self) {
        for number in 0..self.arrivals.len() {
            self.spawn(self.arrivals[number]);
        }
        self.arrivals.clear();
    }
}
