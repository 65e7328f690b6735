use std::ops::Range;

use serde::Deserialize;

use super::pitch::Pitch;

/// A line of notes, one word a step: a note such as `C#4`, `x` for the instrument's own pitch, `-` to hold the note
/// before, or `.` to rest. A `|` marks a bar and takes no time.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Line {
    pub(super) steps: u64,
    /// The steps that each note covers, and its pitch unless it is an `x`.
    pub(super) notes: Vec<(Range<u64>, Option<Pitch>)>,
}

impl TryFrom<String> for Line {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut line = Self { steps: 0, notes: Vec::new() };
        for word in text.split(|it: char| it.is_whitespace() || it == '|').filter(|word| !word.is_empty()) {
            let step = line.steps..line.steps + 1;
            line.steps += 1;
            let fault = |cause: &str| format!("step {} is {word:?}, {cause}", line.steps);
            match (word, line.notes.last_mut()) {
                ("-", Some((held, _))) if held.end == step.start => held.end = step.end,
                ("-", _) => return Err(fault("but there is no note before it to hold")),
                (".", _) => {}
                ("x" | "X", _) => line.notes.push((step, None)),
                _ => match Pitch::of_note(word) {
                    None => return Err(fault("which is not a note (C4, F#3, Bb5), an x, a hold (-) or a rest (.)")),
                    pitch => line.notes.push((step, pitch)),
                },
            }
        }
        if line.steps == 0 { Err("a line of notes needs at least one step".into()) } else { Ok(line) }
    }
}
