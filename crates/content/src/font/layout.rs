//! Where the glyphs of a text go.

use metagine_core::{Vec2, vec2};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{Font, Glyph};

/// Where a line may be broken, and what is then left out.
const SPACES: [char; 3] = [' ', '\t', '\u{200b}'];

impl Font {
    /// Calls `each` with every glyph of one line and how far along its pen is, and returns the line's width.
    /// A letter followed by a separate accent is the accented letter.
    #[inline]
    pub fn place(&self, line: &str, mut each: impl FnMut(&Glyph, f32)) -> f32 {
        let mut pen = 0.0;
        if line.is_ascii() && self.kerning.is_empty() {
            for glyph in line.bytes().map(|code| &self.latin[usize::from(code)]) {
                each(glyph, pen);
                pen += glyph.advance;
            }
        } else {
            let mut before = '\0';
            for letter in line.nfc() {
                pen += self.kerning.get(&[before, letter]).unwrap_or(&0.0);
                each(self.glyph(letter), pen);
                (pen, before) = (pen + self.glyph(letter).advance, letter);
            }
        }
        (pen - self.spacing).max(0.0)
    }

    /// The width of one line of text.
    pub fn width(&self, line: &str) -> f32 {
        self.place(line, |_, _| {})
    }

    /// The lines of `text`, broken where it is wider than `width`: at a space, after a hyphen, or else inside a word.
    pub fn wrap<'t>(&self, text: &'t str, width: f32) -> impl Iterator<Item = &'t str> {
        text.lines().flat_map(move |paragraph| {
            let mut rest = Some(paragraph);
            std::iter::from_fn(move || {
                let Some(end) = self.line_end(rest?, width) else { return rest.take() };
                let (line, after) = rest?.split_at(end);
                rest = Some(after.trim_start_matches(SPACES)).filter(|after| !after.is_empty());
                Some(line.trim_end_matches(SPACES))
            })
        })
    }

    /// The size of `text` when it is [wrapped](Self::wrap) to `width`, which may be infinite.
    pub fn measure(&self, text: &str, width: f32) -> Vec2 {
        self.wrap(text, width)
            .fold(Vec2::ZERO, |size, line| vec2(size.x.max(self.width(line)), size.y + self.line_height))
    }

    /// Where the first line of `text` ends, unless all of it fits.
    fn line_end(&self, text: &str, width: f32) -> Option<usize> {
        if width == f32::INFINITY {
            return None;
        }
        let (mut pen, mut before, mut gap, mut start) = (-self.spacing, '\0', None, 0);
        let ends = text.char_indices().skip(1).filter(|(_, it)| !is_combining_mark(*it)).map(|(at, _)| at);
        for end in ends.chain((!text.is_empty()).then_some(text.len())) {
            for letter in text[start..end].nfc() {
                if start > 0 && (SPACES.contains(&letter) || before == '-') {
                    gap = Some(start);
                }
                pen += self.kerning.get(&[before, letter]).unwrap_or(&0.0) + self.glyph(letter).advance;
                before = letter;
            }
            if pen > width && start > 0 {
                return gap.or(Some(start));
            }
            start = end;
        }
        None
    }
}
