//! What the command prints.

use std::{
    fmt::Display,
    io::{ErrorKind, Write, stderr, stdout},
};

/// Prints a line. Unlike `println!`, it carries on when the reader has gone, as `head` does.
pub(crate) fn say(line: impl Display) -> crate::Result {
    match writeln!(stdout(), "{line}") {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write standard output: {cause}").into())
        }
        _ => Ok(()),
    }
}

pub(crate) fn complain(error: &impl Display) {
    let _ = writeln!(stderr(), "error: {error}");
}

/// Such as "1 frame" or "2 frames".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
