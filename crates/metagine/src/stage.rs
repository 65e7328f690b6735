//! What a session shows: its look, its effects, and the errors of a bad save.

use std::fmt::Display;

use metagine_content::{Assets, Look};
use metagine_core::{AssetError, Color, Name, Rect, UVec2, vec2};
use metagine_draw::{DrawList, Effects, Frame};

pub(crate) struct Stage {
    pub(crate) look: Name,
    pub(crate) effects: Effects,
    list: DrawList,
}

impl Stage {
    pub(crate) fn new(assets: &Assets, look: Name, size: UVec2, seed: u64) -> Result<Self, AssetError> {
        assets.looks.get(look).map_err(|unknown| AssetError::new("--look", unknown))?;
        Ok(Self { look, effects: Effects::new(seed), list: DrawList::new(size) })
    }

    pub(crate) fn record(&mut self, assets: &Assets, draw: impl FnOnce(&mut Frame)) -> &DrawList {
        let plain = Look::default();
        let look = assets.looks.get_or_report(self.look).unwrap_or(&plain);
        self.list.record_with(assets, look, &self.effects, draw);
        &self.list
    }
}

/// Lists the first few errors over the top of the picture.
pub(crate) fn draw_errors(frame: &mut Frame, errors: impl Iterator<Item = impl Display>) {
    let (width, mut top) = (frame.screen().size().x, 0.0);
    for error in errors.take(4) {
        let text = frame.text(error, vec2(4.0, top + 3.0)).wrap(width - 8.0).layer(i16::MAX).bounds();
        frame.rect(Rect::new(0.0, top, width, text.size().y + 6.0), Color::hex(0x701020)).layer(i16::MAX - 1);
        top += text.size().y + 6.0;
    }
}
