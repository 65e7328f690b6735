//! Marks that stay on a canvas.
//!
//! They are kept as a list, and not only as pixels, so that they can be drawn again after a rewind, a reload or a lost
//! context. Each has a fingerprint of itself and of all before it. Whoever has drawn the first so many compares that
//! one number, and then adds only the rest.

use metagine_content::{Assets, Look};
use metagine_core::{Color, Name, Pose, Vec2};

use crate::{Canvas, Cues, DrawList, Effects, Moment, Quad, motion::key};

/// A sprite that is left on a canvas.
#[derive(Clone, Copy, Debug)]
pub struct Decal {
    sprite: Name,
    pose: Pose,
    frame: u32,
    tint: Color,
}

impl Decal {
    /// How many a run keeps. Past it, the oldest quarter of the fullest canvas go.
    pub const MOST: usize = 1 << 17;

    pub(crate) fn new(sprite: Name, pos: Vec2) -> Self {
        Self { sprite, pose: Pose::at(pos), frame: 0, tint: Color::WHITE }
    }

    /// Turns it clockwise, in radians.
    pub fn rotate(&mut self, angle: f32) -> &mut Self {
        self.pose.rotation = angle;
        self
    }

    /// Enlarges it by a number, or by a `Vec2` for each axis.
    pub fn scale<S>(&mut self, factor: S) -> &mut Self
    where
        Vec2: std::ops::MulAssign<S>,
    {
        self.pose.scale *= factor;
        self
    }

    /// Shows the frame of that number, counting round and round.
    pub fn frame(&mut self, number: u32) -> &mut Self {
        self.frame = number;
        self
    }

    /// Multiplies its colours.
    pub fn tint(&mut self, color: Color) -> &mut Self {
        self.tint = color;
        self
    }

    fn fingerprint(&self) -> u64 {
        let Pose { pos, scale, rotation } = self.pose;
        let numbers = [pos.x, pos.y, scale.x, scale.y, rotation].map(f32::to_bits);
        key((self.sprite.bits(), numbers, self.frame, self.tint.premultiplied()))
    }
}

#[derive(Clone, Debug)]
struct Entry {
    tick: i64,
    /// With none, all before it are cleared.
    decal: Option<Decal>,
    fingerprint: u64,
}

#[derive(Clone, Debug)]
struct Log {
    canvas: Name,
    entries: Vec<Entry>,
}

impl Log {
    fn until(&self, tick: i64) -> &[Entry] {
        &self.entries[..self.entries.partition_point(|entry| entry.tick <= tick)]
    }

    fn push(&mut self, tick: i64, decal: Option<Decal>) {
        let last = self.entries.last().map(|entry| entry.fingerprint);
        let fingerprint = key((last, decal.as_ref().map(Decal::fingerprint)));
        self.entries.push(Entry { tick, decal, fingerprint });
    }

    fn clear(&mut self, tick: i64) {
        if self.entries.last().is_some_and(|entry| entry.decal.is_some()) {
            self.push(tick, None);
        }
    }
}

/// All that a run has left on its canvases.
#[derive(Clone, Debug, Default)]
pub(crate) struct Decals {
    logs: Vec<Log>,
    tick: i64,
}

impl Decals {
    pub(crate) fn tick(&mut self, cues: &Cues, assets: &Assets) {
        for log in &mut self.logs {
            log.entries.truncate(log.until(self.tick).len());
        }
        self.tick += 1;
        for log in self.logs.iter_mut().filter(|log| cues.clears_all || cues.cleared.contains(&log.canvas)) {
            log.clear(self.tick);
        }
        for &(canvas, decal) in &cues.decals {
            self.add(canvas, decal, assets);
        }
    }

    /// Goes that many ticks on or back. What later ticks have left is hidden, and goes when another tick is run.
    pub(crate) fn jump(&mut self, ticks: i64) {
        self.tick += ticks;
    }

    fn add(&mut self, canvas: Name, decal: Decal, assets: &Assets) {
        if assets.sprites.get_or_report(decal.sprite).is_none() {
            return;
        }
        if self.logs.iter().map(|log| log.entries.len()).sum::<usize>() >= Decal::MOST
            && let Some(fullest) = self.logs.iter_mut().max_by_key(|log| log.entries.len())
        {
            fullest.entries.drain(..fullest.entries.len().div_ceil(4));
        }
        let log = match self.logs.iter().position(|log| log.canvas == canvas) {
            Some(number) => &mut self.logs[number],
            None if self.logs.len() == Canvas::MOST => {
                return assets.report_undrawn("a run leaves decals on at most 256 canvases");
            }
            None => self.logs.push_mut(Log { canvas, entries: Vec::new() }),
        };
        log.push(self.tick, Some(decal));
    }

    fn on(&self, canvas: Name) -> &[Entry] {
        self.logs.iter().find(|log| log.canvas == canvas).map_or(&[], |log| log.until(self.tick))
    }
}

/// How far some decals have been drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    count: usize,
    /// Of the last of them.
    fingerprint: Option<u64>,
}

impl Progress {
    /// At the end of `count` things, given the fingerprint of each.
    fn after(count: usize, fingerprint: impl Fn(usize) -> Option<u64>) -> Self {
        Self { count, fingerprint: count.checked_sub(1).and_then(fingerprint) }
    }
}

/// The decals of one canvas, ready to be drawn.
#[derive(Debug, Default)]
pub struct DecalQuads {
    list: DrawList,
    /// For each quad, that of its decal.
    fingerprints: Vec<u64>,
    /// How much of the log they are, and the serial of the assets that they are from.
    read: Progress,
    assets: u64,
}

impl DecalQuads {
    /// All of them, the oldest first.
    pub fn quads(&self) -> &[Quad] {
        self.list.quads()
    }

    /// Their end.
    pub fn end(&self) -> Progress {
        self.progress(self.fingerprints.len())
    }

    /// Those that have been added since `drawn`, unless some before that have gone.
    pub fn since(&self, drawn: Progress) -> Option<&[Quad]> {
        (self.progress(drawn.count) == drawn).then(|| &self.quads()[drawn.count..])
    }

    fn progress(&self, count: usize) -> Progress {
        Progress::after(count, |number| self.fingerprints.get(number).copied())
    }

    pub(crate) fn catch_up(&mut self, canvas: Canvas, assets: &Assets, effects: &Effects) {
        let entries = effects.decals.on(canvas.name);
        let progress = |count| Progress::after(count, |number| entries.get(number).map(|entry| entry.fingerprint));
        let is_outdated = progress(self.read.count) != self.read || self.assets != assets.serial;
        let mut unread = if is_outdated { entries } else { &entries[self.read.count..] };
        let last_clear = unread.iter().rposition(|entry| entry.decal.is_none());
        if is_outdated || last_clear.is_some() {
            self.list.begin(canvas.size, &Look::default(), Moment::default());
            self.fingerprints.clear();
            unread = &unread[last_clear.unwrap_or(0)..];
        }
        let mut frame = self.list.frame(assets, effects, Vec2::ZERO);
        for entry in unread {
            if let Some(decal) = entry.decal {
                frame.sprite(decal.sprite, decal.pose).frame(decal.frame).tint(decal.tint);
                self.fingerprints.resize(frame.list.quads.len(), entry.fingerprint);
            }
        }
        self.read = progress(entries.len());
        self.assets = assets.serial;
    }
}
