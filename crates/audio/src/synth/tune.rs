//! `.tune.ron`: instruments, patterns of notes for them, and the order of the patterns.

use std::{fmt, marker::PhantomData};

use metagine_core::{AssetError, AssetFile, Registry};
use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, Visitor},
};

use super::{
    Score, frames,
    number::Within,
    patch::Patch,
    pattern::Line,
    score::{MOST_PARTS, Part},
};

const MOST_SECONDS: f64 = 3600.0;
const MOST_NOTES: u64 = 200_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tune {
    /// Beats a minute.
    tempo: Within<10, 1000>,
    steps_per_beat: Option<Within<1, 48>>,
    instruments: Named<Patch>,
    patterns: Named<Named<Line>>,
    #[serde(default)]
    intro: Vec<String>,
    order: Vec<String>,
}

pub(crate) fn tune(file: &AssetFile) -> Result<Score, AssetError> {
    file.ron::<Tune>()?.arrange().map_err(|cause| file.error(cause))
}

/// A pattern's length in steps, and its lines, each with the index of its instrument.
type Pattern<'a> = (u64, Vec<(usize, &'a Line)>);

impl Tune {
    fn arrange(&self) -> Result<Score, String> {
        if self.order.is_empty() {
            return Err("`order` must name at least one pattern".into());
        }
        let (mut parts, patterns) = (self.parts()?, self.patterns()?);
        let step_seconds = 60.0 / self.tempo.0 / self.steps_per_beat.map_or(4.0, |it| it.0);
        // Each frame comes from the count of steps, so that rounding never adds up.
        let frame_of = |step: u64| frames(step as f64 * step_seconds);
        let (mut step, mut notes, mut loop_start) = (0, 0, 0);
        for (place, name) in self.intro.iter().chain(&self.order).enumerate() {
            let (steps, lines) = patterns.get(name).map_err(|unknown| unknown.to_string())?;
            if place == self.intro.len() {
                loop_start = frame_of(step);
            }
            notes += lines.iter().map(|(_, line)| steps / line.steps * line.notes.len() as u64).sum::<u64>();
            if (step + steps) as f64 * step_seconds > MOST_SECONDS || notes > MOST_NOTES {
                return Err(format!("a tune can have at most {MOST_SECONDS} s and {MOST_NOTES} notes"));
            }
            for &(part, line) in lines {
                for start in (step..step + steps).step_by(line.steps as usize) {
                    parts[part].add(line, |step| frame_of(start + step));
                }
            }
            step += steps;
        }
        Ok(Score::new("tune", parts, frame_of(step), loop_start))
    }

    fn parts(&self) -> Result<Vec<Part>, String> {
        if self.instruments.0.len() > MOST_PARTS {
            return Err(format!("a tune can have at most {MOST_PARTS} instruments"));
        }
        let part = |(name, patch): &(String, Patch)| match patch.timing_field() {
            Some(field) => {
                Err(format!("instrument {name:?}: `{field}` is for sounds; in a tune, patterns set the time"))
            }
            None => patch.tone(false).map(Part::new).map_err(|cause| format!("instrument {name:?}: {cause}")),
        };
        self.instruments.0.iter().map(part).collect()
    }

    fn patterns(&self) -> Result<Registry<Pattern<'_>>, String> {
        let (mut instruments, mut patterns) = (Registry::new("instrument"), Registry::new("pattern"));
        for (index, (name, _)) in self.instruments.0.iter().enumerate() {
            instruments.insert(name, index);
        }
        for (name, Named(lines)) in &self.patterns.0 {
            let fault = |cause: &dyn fmt::Display| format!("pattern {name:?}: {cause}");
            let steps = lines.iter().map(|(_, line)| line.steps).max().ok_or_else(|| fault(&"it has no lines"))?;
            let mut placed = Vec::new();
            for (instrument, line) in lines {
                if steps % line.steps != 0 {
                    let short = line.steps;
                    return Err(fault(&format!(
                        "{instrument:?} has {short} steps, which cannot repeat to fill {steps}"
                    )));
                }
                placed.push((*instruments.get(instrument).map_err(|unknown| fault(&unknown))?, line));
            }
            patterns.insert(name, (steps, placed));
        }
        Ok(patterns)
    }
}

/// A map that refuses a repeated key, where a standard one would silently keep the last.
struct Named<T>(Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(NamedVisitor(PhantomData))
    }
}

struct NamedVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NamedVisitor<T> {
    type Value = Named<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a map from names in quotes")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Named<T>, A::Error> {
        let mut entries = std::collections::BTreeMap::new();
        while let Some(name) = map.next_key::<String>()? {
            if entries.contains_key(&name) {
                return Err(A::Error::custom(format!("{name:?} is given twice")));
            }
            entries.insert(name, map.next_value()?);
        }
        Ok(Named(entries.into_iter().collect()))
    }
}
