//! What a session shows besides the game: its look, its effects, notices, and the errors of a bad save.

use std::fmt::Display;

use metagine_content::{Assets, Look, look::Scaling};
use metagine_core::{Color, Name, Rect, UVec2, vec2};
use metagine_draw::{DrawList, Effects, Frame};

pub(crate) struct Stage {
    pub(crate) look: Name,
    /// The look of the settings when they were last applied.
    pub(crate) chosen: Option<Option<String>>,
    /// In place of the look's.
    pub(crate) scaling: Option<Scaling>,
    /// The look as the developer tools have changed it.
    pub(crate) tuned: Option<Look>,
    pub(crate) effects: Effects,
    pub(crate) list: DrawList,
    /// Each with the ticks for which it still shows.
    notices: Vec<(String, usize)>,
}

impl Stage {
    pub(crate) fn new(look: Name, size: UVec2, seed: u64) -> Self {
        Self {
            look,
            chosen: None,
            scaling: None,
            tuned: None,
            effects: Effects::new(seed),
            list: DrawList::new(size),
            notices: Vec::new(),
        }
    }

    /// Shows `text` for as long as it takes to read.
    pub(crate) fn tell(&mut self, text: impl ToString) {
        let text = text.to_string();
        self.notices.retain(|notice| notice.0 != text);
        self.notices.push((text.clone(), 60 + 4 * text.len()));
    }

    pub(crate) fn age_notices(&mut self) {
        self.notices.retain_mut(|(_, left)| left.checked_sub(1).map(|less| *left = less).is_some());
    }

    pub(crate) fn record(&mut self, assets: &Assets, draw: impl FnOnce(&mut Frame)) -> &DrawList {
        self.record_under(assets, std::iter::empty::<&str>(), draw)
    }

    /// Like [`record`](Self::record), with the first few errors and notices over the top of the picture.
    pub(crate) fn record_under(
        &mut self,
        assets: &Assets,
        errors: impl Iterator<Item = impl Display>,
        draw: impl FnOnce(&mut Frame),
    ) -> &DrawList {
        let look = self.tuned.as_ref().or_else(|| assets.looks.get_or_report(self.look)).cloned().unwrap_or_default();
        let look = Look { scaling: self.scaling.unwrap_or(look.scaling), ..look };
        self.list.record_with(assets, &look, &self.effects, |frame| {
            draw(frame);
            let top = errors.take(4).fold(0.0, |top, error| banner(frame, error, top, Color::hex(0x701020)));
            self.notices.iter().take(4).fold(top, |top, notice| banner(frame, &notice.0, top, Color::hex(0x1c2858)));
        });
        &self.list
    }
}

/// Returns where it ends.
fn banner(frame: &mut Frame, text: impl Display, top: f32, color: Color) -> f32 {
    let width = frame.screen().size().x;
    let height = frame.text(text, vec2(4.0, top + 3.0)).wrap(width - 8.0).layer(i16::MAX).bounds().size().y + 6.0;
    frame.rect(Rect::new(0.0, top, width, height), color).layer(i16::MAX - 1);
    top + height
}
