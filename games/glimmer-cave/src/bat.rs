//! Bats, which sleep until they hear the explorer, and then find a way round the rock.

use metagine::{entity::Path, prelude::*};

use crate::{level::Thing, tuning::Tuning};

/// Steers every bat. They do not slide, since a path already keeps to open tiles.
pub(crate) fn hunt(world: &mut World<Thing>, prey: Vec2, tuning: &Tuning, tick: &mut Tick) {
    world.each(|world, id| {
        let Entity { pos, age, data: Thing::Bat(ref path), .. } = world[id] else { return };
        let awake = path.is_some();
        let near = pos.distance(prey) < tuning.bat_hearing * if awake { 2.0 } else { 1.0 };
        // A search is the dearest thing in a tick, and the explorer does not get far between two.
        let found =
            age.is_multiple_of(tuning.bat_rethink).then(|| near.then(|| Path::find(&world.tiles, pos, prey)).flatten());
        let bat = &mut world[id];
        let Thing::Bat(path) = &mut bat.data else { return };
        match found {
            Some(Some(found)) => *path = Some(found),
            Some(None) if awake => *path = Some(Path::default()),
            _ => {}
        }
        let Some(path) = path else { return };
        bat.velocity = path.follow(pos, tuning.bat_speed);
        if !awake {
            bat.play("sprites/bat:fly");
            tick.sound.play("sounds/squeak").spread(0.1);
        }
    });
}
