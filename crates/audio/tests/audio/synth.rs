//! Synth sounds and tunes.

use metagine_audio::inspect;

use crate::{
    signal::*,
    stage::{Stage, file, inspected},
};

fn sound(fields: &str) -> Vec<f32> {
    inspected(&file("a.sound.ron", format!("({fields})"))).1
}

/// A tune of one sine, in which a step is 6,000 frames.
fn tune(rest: &str) -> String {
    format!(r#"(tempo: 120, instruments: {{"lead": (wave: Sine)}}, {rest})"#)
}

/// The amplitude of one frequency in a second of sound.
fn amplitude(samples: &[f32], hertz: f64) -> f32 {
    let wave = sine(hertz, RATE, 96_000);
    let quarter = (12_000.0 / hertz).round() as usize;
    let [a, b] = [0, quarter].map(|shift| samples.iter().zip(&wave[shift..]).map(|(a, b)| a * b).sum::<f32>());
    (a * a + b * b).sqrt() * 4.0 / samples.len() as f32
}

#[test]
fn each_wave_has_its_pitch_volume_and_harmonics_and_no_offset() {
    let waves = [
        ("Sine", 0.0, 0.0),
        ("Square", 0.0, 0.333),
        ("Pulse(0.25)", 0.707, 0.333),
        ("Triangle", 0.0, 0.111),
        ("Saw", 0.5, 0.333),
    ];
    for (wave, second, third) in waves {
        let samples = sound(&format!("wave: {wave}, pitch: 100, length: 1, volume: 0.5"));
        let [one, two, three] = [100.0, 200.0, 300.0].map(|hertz| amplitude(&samples, hertz));
        assert_eq!(samples.len(), 48_000);
        assert_near(hertz(&samples), 100.0, 0.1);
        assert_near(peak(&samples), 0.5, 0.01);
        assert_near(two / one, second, 0.01);
        assert_near(three / one, third, 0.01);
        assert_near(samples.iter().sum::<f32>() / 48_000.0, 0.0, 0.002);
        assert_eq!((samples[0], samples[47_999]), (0.0, 0.0));
    }
}

#[test]
fn a_high_saw_hardly_aliases() {
    // The ninth harmonic of 5 kHz would fold back to 3 kHz, at a ninth of the first.
    let samples = sound("wave: Saw, pitch: 5000, length: 1");
    assert!(amplitude(&samples, 3000.0) < 0.002 * amplitude(&samples, 5000.0));
}

#[test]
fn noise_brightens_with_its_pitch_and_a_lowpass_dulls_it() {
    let noise = |more: &str| sound(&format!("wave: Noise, length: 1, {more}"));
    assert_near(hertz(&noise("pitch: 2000")) / hertz(&noise("pitch: 500")), 4.0, 0.8);
    assert!(steepest(&noise("lowpass: 500")) < 0.1 * steepest(&noise("")));
}

#[test]
fn the_envelope_rises_decays_sustains_and_releases() {
    let samples = sound("pitch: 1000, volume: 1, length: 1, attack: 0.1, decay: 0.2, sustain: 0.4, release: 0.2");
    for (seconds, expected) in [(0.05, 0.5), (0.1, 1.0), (0.2, 0.55), (0.3, 0.4), (0.8, 0.4), (0.9, 0.2)] {
        assert_near(peak(&samples[(seconds * 48_000.0) as usize..][..24]), expected, 0.01);
    }
}

#[test]
fn slides_vibratos_and_arpeggios_bend_the_pitch() {
    let pitches = |fields: &str| {
        let samples = sound(&format!("wave: Sine, pitch: 2000, length: 1, {fields}"));
        [0.125, 0.375, 0.625, 0.875].map(|seconds| hertz(&samples[(seconds * 48_000.0) as usize - 500..][..1000]))
    };
    let cases = [
        ("slide: -48", [1414.0, 707.0, 354.0, 177.0]),
        ("vibrato: (depth: 12, rate: 2)", [4000.0, 1000.0, 4000.0, 1000.0]),
        ("arpeggio: (semitones: [0, 7, 12], step: 0.25)", [2000.0, 2997.0, 4000.0, 2000.0]),
        ("arpeggio: (semitones: [0, -12], step: 0.25, once: true)", [2000.0, 1000.0, 1000.0, 1000.0]),
    ];
    for (fields, expected) in cases {
        pitches(fields)
            .into_iter()
            .zip(expected)
            .for_each(|(pitch, expected)| assert_near(pitch / expected, 1.0, 0.02));
    }
}

#[test]
fn notes_are_named_with_sharps_and_flats_in_either_case() {
    for (note, expected) in
        [("A4", 440.0), ("C4", 261.63), ("F#2", 92.5), ("Bb5", 932.33), ("bb5", 932.33), ("b3", 246.94)]
    {
        assert_near(hertz(&sound(&format!("wave: Sine, length: 1, pitch: {note:?}"))[..47_000]), expected, 0.05);
    }
}

#[test]
fn presets_sound_differ_and_can_be_overridden() {
    let names = ["Laser", "Explosion", "Pickup", "Jump", "Hit", "PowerUp", "Blip", "Kick", "Snare", "Hat"];
    let sounds = names.map(|name| sound(&format!("preset: {name}")));
    for (index, samples) in sounds.iter().enumerate() {
        assert!((0.1..0.7).contains(&peak(samples)) && !sounds[..index].contains(samples), "{}", names[index]);
    }
    let longer = sound("preset: Laser, length: 0.5");
    assert_eq!(longer.len(), 24_000);
    assert_starts_with(&longer, &sounds[0][..9000]);
}

#[test]
fn layers_add_and_notes_take_a_step_each() {
    let samples = sound(r#"wave: Sine, notes: "A4 - . A5", length: 0.1, layers: [(pitch: 100, delay: 0.5)]"#);
    assert_eq!((samples.len(), peak(&samples[9600..14_400]), peak(&samples[19_200..24_000])), (33_600, 0.0, 0.0));
    for (frames, expected) in [(0..9600, 440.0), (14_400..19_000, 880.0), (24_100..33_000, 100.0)] {
        assert_near(hertz(&samples[frames]), expected, 1.0);
    }
}

#[test]
fn a_looped_sound_has_no_seam() {
    let fields = "looped: true, wave: Sine, pitch: 333, length: 0.21, lowpass: 400, vibrato: (depth: 3, rate: 11)";
    let slopes = |samples: &[f32]| samples.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>();
    let once = sound(fields);
    assert!(steepest(&slopes(&once.repeat(2))) < 1.1 * steepest(&slopes(&once[100..])));
}

#[test]
fn a_tune_plays_its_intro_once_and_loops_its_order() {
    let patterns = r#"patterns: {"in": {"lead": "C4 -"}, "a": {"lead": "A4 - | . A5"}, "b": {"lead": "x"}}"#;
    let order = format!("{:?}", ["a", "b"].repeat(20));
    let asset = file("a.tune.ron", tune(&format!(r#"{patterns}, intro: ["in"], order: {order}"#)));
    let (summary, once) = inspected(&asset);
    assert_eq!((summary.streamed, summary.looping), (true, Some(12_000..612_000)));
    for (steps, expected) in [(0..2, 261.6), (2..4, 440.0), (5..6, 880.0), (6..7, 440.0)] {
        assert_near(hertz(&once[steps.start * 6000..steps.end * 6000 - 10]), expected, 1.0);
    }
    assert_eq!(peak(&once[24_000..30_000]), 0.0);
    let mut stage = Stage::new([asset]);
    stage.sounds.music("a");
    assert_starts_with(&stage.run(1600).left(), &[&once[..], &once[12_000..], &once[12_000..50_000]].concat());
}

#[test]
fn a_short_line_repeats_to_fill_its_pattern_and_instruments_pan() {
    let text = r#"(tempo: 60, steps_per_beat: 8, instruments: {"hat": (preset: Hat, pan: 1), "pad": (pan: -1)},
        patterns: {"a": {"hat": "x .", "pad": "C4 - - - - -"}}, order: ["a"])"#;
    let mut stage = Stage::new([file("a.tune.ron", text)]);
    stage.sounds.play("a");
    let sounding = |side: Vec<f32>| side.chunks(6000).map(|step| peak(step) > 0.0).collect::<Vec<_>>();
    assert_eq!(sounding(side(stage.run(50).frames(), 1)), [true, false, true, false, true, false, false]);
    assert_eq!(sounding(stage.left()), [true, true, true, true, true, true, false]);
}

#[test]
fn extreme_settings_stay_finite_and_within_their_volume() {
    for wave in ["Pulse(0)", "Pulse(1)", "Saw", "Triangle", "Sine", "Noise"] {
        for more in ["pitch: 1, slide: -10000", "pitch: 20000, slide: 10000", "vibrato: (depth: 96, rate: 1000)"] {
            for timing in ["length: 0.1", "length: 0.00003", "length: 0.1, looped: true"] {
                assert!(peak(&sound(&format!("wave: {wave}, {more}, {timing}"))) <= 0.301, "{wave} {more} {timing}");
            }
        }
    }
}

#[test]
fn mistakes_in_a_sound_are_named() {
    let cases = [
        ("(\nvolume: NaN)", ":2: NaN is not allowed here"),
        ("(\n\nvolume: 80)", ":3: 80 is not allowed here; write a number from 0 to 1"),
        ("(pitch: -4)", "a number from 1 to 20000"),
        ("(pitch: \"H2\")", "such as \"F#4\""),
        ("(lenght: 1)", "`lenght`"),
        ("(preset: Lazer)", "`Laser`"),
        ("(length: 0)", "above 0"),
        ("(length: 9, delay: 9)", "at most 10 s"),
        ("(notes: \"C4 C\")", "step 2 is \"C\""),
        ("(notes: \". -\")", "no note before it"),
        ("(notes: \"C4\", looped: true)", "one unbroken note"),
        ("(looped: true, decay: 1)", "`decay`"),
        ("(layers: [(layers: [()])])", "not to a layer"),
        ("(arpeggio: (semitones: [], step: 1))", "needs some semitones"),
    ];
    for (text, cause) in cases {
        let message = inspect(&file("a.sound.ron", text), None).unwrap_err().to_string();
        assert!(message.starts_with("a.sound.ron") && message.contains(cause), "{message}");
    }
}

#[test]
fn mistakes_in_a_tune_are_named() {
    let endless = format!(r#"patterns: {{"a": {{"lead": "{}"}}}}, order: {:?}"#, "x ".repeat(999), ["a"; 999]);
    let cases = [
        (tune(r#"patterns: {"verse": {"lead": "x"}}, order: ["vrese"]"#), "did you mean \"verse\""),
        (tune(r#"patterns: {"a": {"led": "x"}}, order: ["a"]"#), "did you mean \"lead\""),
        (tune(r#"patterns: {"a": {"lead": "x"}, "a": {"lead": "."}}, order: ["a"]"#), "\"a\" is given twice"),
        (tune(r#"patterns: {"a": {}}, order: ["a"]"#), "no lines"),
        (tune("patterns: {}, order: []"), "at least one pattern"),
        (tune(&endless), "at most 3600 s"),
        (tune(r#"patterns: {}, order: ["a"]"#).replace("wave: Sine", "length: 1"), "`length` is for sounds"),
        (
            tune(r#"patterns: {"a": {"lead": "x x", "b": "x x x"}}, order: ["a"]"#)
                .replace("Sine)", "Sine), \"b\": ()"),
            "2 steps",
        ),
    ];
    for (text, cause) in cases {
        let message = inspect(&file("a.tune.ron", text), None).unwrap_err().to_string();
        assert!(message.starts_with("a.tune.ron") && message.contains(cause), "{message}");
    }
}
