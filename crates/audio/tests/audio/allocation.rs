//! Memory, by a counting allocator.

use allocation_counter::measure;
use metagine_audio::{Bus, Config, Rig, Sounds};
use metagine_core::{AssetFile, Rng};

use crate::{
    signal::*,
    stage::{bank, data, level, wav},
};

#[test]
fn the_mixer_never_allocates_or_frees_whatever_the_game_does() {
    let assets = || bank([wav("short", &sine(300.0, RATE, 700)), level("steady", 0.3), data("long.ogg")]);
    let Rig { mut queue, mut pump, mut mixer, .. } = Rig::new(assets(), Config { voices: 8, ..Config::default() });
    let (mut rng, mut sounds, mut frames, mut busiest) = (Rng::new(1), Sounds::default(), [[0.0; 2]; 2000], 0);
    for _ in 0..2000 {
        sounds.begin_tick();
        for _ in 0..rng.int(0..6) {
            let (name, bus) = (rng.pick(["short", "steady", "long"]).unwrap(), rng.pick(Bus::ALL).unwrap());
            match rng.int(0..100) {
                0 => queue.set_bank(assets()),
                1 => queue.set_paused(rng.chance(0.2)),
                2 => (0..2000).for_each(|_| _ = sounds.play(name)),
                3 => sounds.pause(bus),
                4..12 => sounds.resume(bus),
                12..16 => sounds.fade(bus, rng.float(0.0..4.0), rng.int(0..9) as u32),
                16..20 => sounds.stop(name),
                20..22 => sounds.stop_music(),
                22..28 => _ = sounds.music(name).then("short"),
                28..30 => queue.play_now(name),
                30..50 => _ = sounds.hum(name).pitch(rng.float(0.0..20.0)),
                _ => _ = sounds.play(name).priority(rng.int(-2..2) as i8).delay(rng.int(0..3) as u32).duck(0.5),
            }
        }
        queue.submit(&sounds);
        if rng.chance(0.5) {
            pump.pump();
        }
        let (idle, out) = (rng.chance(0.01), &mut frames[..rng.int(0..1600) as usize]);
        let used = measure(|| if idle { mixer.idle() } else { mixer.render(out) });
        assert_eq!((used.count_total, used.count_current), (0, 0));
        assert!(peak(out.as_flattened()) < 1.0);
        busiest = busiest.max(mixer.voices());
    }
    assert!(busiest > 8);
}

#[test]
fn a_steady_tick_does_not_allocate_on_the_games_side() {
    let Rig { mut queue, mut pump, mut mixer, .. } =
        Rig::new(bank([level("a", 0.1), data("long.ogg")]), Config::default());
    let mut sounds = Sounds::default();
    for tick in 0..200 {
        let used = measure(|| {
            sounds.begin_tick();
            sounds.music("long").then("a").volume(tick as f32 / 200.0);
            sounds.hum("a").pan(tick as f32 / 200.0);
            sounds.play("a").spread(0.1);
            sounds.play("a").delay(3);
            queue.submit(&sounds);
        });
        assert!(tick == 0 || used.count_total == 0, "tick {tick}: {used:?}");
        pump.pump();
        mixer.render(&mut [[0.0; 2]; TICK]);
    }
}

#[test]
fn a_five_minute_loop_adds_under_5_mb() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("five minutes.wav");
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 16_000,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::create(&path, spec).unwrap();
    (0..300 * 16_000).for_each(|at| writer.write_sample((at % 64) as i8).unwrap());
    writer.finalize().unwrap();

    for (name, asset) in [("five minutes", AssetFile::on_disk(&path)), ("long", data("long.ogg"))] {
        let mut loudest_at_the_end = 0.0;
        let used = measure(|| {
            let (mut rig, mut sounds) =
                (Rig::new(bank([asset]), Config { rate: 8000, ..Config::default() }), Sounds::default());
            sounds.music(name).looping(400_000..);
            (0..300 * 60).for_each(|_| _ = rig.tick(&sounds));
            loudest_at_the_end = peak(&(0..240).map(|_| peak(rig.tick(&sounds).as_flattened())).collect::<Vec<_>>());
        });
        println!("{name}: {} bytes", used.bytes_max);
        assert!(used.bytes_max < 5_000_000 && loudest_at_the_end > 0.4, "{used:?}");
    }
}
