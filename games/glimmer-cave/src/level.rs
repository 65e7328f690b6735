//! One cavern in play: its map, what the map spawns, and what happens when those things meet.

use metagine::{entity::Path, prelude::*};

use crate::{bat, explorer::Explorer, tuning::Tuning};

/// What an entity is. Each has a prefab in `assets/prefabs`, which the maps' objects name as their class.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Thing {
    Explorer,
    /// It has no path while it sleeps.
    Bat(Option<Path>),
    Crate,
    Gem,
    Spikes,
    Exit,
    Daylight,
}

/// How a try at a level ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Outcome {
    Escaped,
    Died,
    /// A crate can be pushed where it is of no use, so starting again is free.
    Retried,
}

/// It is made anew for each try, so nothing has to be put back.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Level {
    pub(crate) map: Tilemap,
    pub(crate) world: World<Thing>,
    pub(crate) camera: Camera,
    pub(crate) hero: Id,
    pub(crate) points: u64,
    pub(crate) age: u32,
    explorer: Explorer,
}

impl Level {
    /// Loads the level at `index` of the tuning's list.
    pub(crate) fn new(index: usize, tuning: &Tuning, assets: &Assets, screen: Rect) -> Result<Self> {
        let mut map = Tilemap::new(tuning.levels.get(index).ok_or("there is no such level")?.0);
        let mut world = World::new(screen);
        map.update_solids(assets, &mut world.tiles);
        world.area = map.map(assets)?.bounds();
        world.spawn_objects(assets, &map.map(assets)?.objects, |_, _| {});
        let (hero, _) = world.iter().find(|(_, it)| it.data == Thing::Explorer).ok_or("the map has no explorer")?;

        let camera = Camera {
            center: gaze(&world[hero]),
            bounds: Some(world.area),
            slack: vec2(20.0, 20.0),
            ease: 0.1,
            ..Camera::new(screen)
        };
        Ok(Self { map, world, camera, hero, points: 0, age: 0, explorer: Explorer::default() })
    }

    /// Plays one tick, and says whether that ended the try.
    pub(crate) fn update(&mut self, tuning: &Tuning, tick: &mut Tick) -> Option<Outcome> {
        self.age += 1;
        self.map.update_solids(tick.assets, &mut self.world.tiles);
        self.explorer.control(&mut self.world, self.hero, tuning, tick);
        let prey = self.world[self.hero].pos;
        bat::hunt(&mut self.world, prey, tuning, tick);
        self.world.step(tick.assets);
        if self.world.pushing(self.hero).is_some() {
            tick.sound.hum("sounds/scrape").volume(self.world[self.hero].velocity.x.abs());
        }
        self.camera.follow(gaze(&self.world[self.hero]));
        self.meet(tuning, tick).or(tick.input.pressed("retry").then_some(Outcome::Retried))
    }

    /// Only the explorer's layers hit anything, so it is the first of every pair.
    fn meet(&mut self, tuning: &Tuning, tick: &mut Tick) -> Option<Outcome> {
        while let Some(hit) = self.world.next_hit() {
            let (hero, pos) = (&self.world[self.hero], self.world[hit.b].pos);
            let (points, sound, particles) = match self.world[hit.b].data {
                Thing::Gem => (tuning.gem_points, "sounds/gem", "glitter"),
                Thing::Bat(_) if hero.velocity.y > 0.0 && hero.pos.y < pos.y => {
                    self.world[self.hero].velocity.y = -tuning.jump_speed;
                    (tuning.bat_points, "sounds/stomp", "dust")
                }
                Thing::Bat(_) | Thing::Spikes => return Some(Outcome::Died),
                Thing::Exit => return Some(Outcome::Escaped),
                Thing::Explorer | Thing::Crate | Thing::Daylight => continue,
            };
            self.points += points;
            self.world.despawn(hit.b);
            tick.sound.play(sound);
            tick.effects.particles(particles, pos);
        }
        None
    }

    /// Draws the lights between the backdrop and the rock, so that rock, crates and explorer cast shadows.
    pub(crate) fn draw(&self, frame: &mut Frame) {
        frame.camera(&self.camera);
        frame.map(&self.map).only("far");
        frame.map(&self.map).only("near");
        for (_, shaft) in self.world.iter().filter(|(_, it)| it.data == Thing::Daylight) {
            // Rock that is out of view casts no shadow, so a shaft off to one side would shine through it.
            let beyond = (self.camera.view().nearest(shaft.pos).x - shaft.pos.x).abs();
            let color = shaft.style.tint.alpha(0.75 * (1.0 - beyond / 96.0).max(0.0));
            frame.light(shaft.pos, 24.0, color).reach(380.0).streaks(0.7).turn(self.age as f32 * 0.002);
        }
        frame.map(&self.map).only("trim");
        frame.map(&self.map).only("ground");
        self.world.draw(frame);
    }
}

/// Where the camera looks: ahead of the explorer, and high enough to show where the daylight comes in.
fn gaze(hero: &Entity<Thing>) -> Vec2 {
    hero.pos + vec2(hero.scale.x * 24.0, -36.0)
}
