use metagine_core::{Rect, vec2};

use crate::{folder::*, sprites::sheet};

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn name(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

/// Its length, a word for what it is, and its contents.
fn block(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [(body.len() as u32 + 6).to_le_bytes().into(), words(&[kind]), body].concat()
}

/// Three frames of 4x4, each with one pixel further right, with a tag in each direction and two slices.
pub(crate) fn file() -> Vec<u8> {
    let layer = block(0x2004, &[words(&[1, 0, 0, 0, 0, 0, 255, 0]), name("art")]);
    let tag = |(direction, text)| [words(&[0, 2, direction, 0, 0, 0, 0, 0]), vec![0], name(text)].concat();
    let tags = block(0x2018, &[words(&[3, 0, 0, 0, 0]), (0..).zip(["on", "back", "swing"]).flat_map(tag).collect()]);
    let slice = |text, [x, y, width, height]: [u16; 4]| {
        block(0x2022, &[words(&[1, 0, 0, 0, 0, 0]), name(text), words(&[0, 0, x, 0, y, 0, width, 0, height, 0])])
    };
    let frames = [100, 50, 250].into_iter().zip(0..).flat_map(|(millis, number)| {
        let cel = block(
            0x2005,
            &[words(&[0, number, 1]), vec![255], words(&[0; 4]), vec![0], words(&[1, 1]), vec![9, 8, 7, 255]],
        );
        let mut chunks = vec![cel];
        if number == 0 {
            chunks.insert(0, layer.clone());
            chunks.extend([tags.clone(), slice("origin", [0, 2, 2, 2]), slice("hitbox", [1, 0, 3, 2])]);
        }
        block(0xf1fa, &[words(&[chunks.len() as u16, millis, 0, chunks.len() as u16, 0]), chunks.concat()])
    });
    let mut header = words(&[3, 4, 4, 32, 1, 0]);
    header.resize(122, 0);
    block(0xa5e0, &[header, frames.collect()])
}

#[test]
fn frames_durations_tags_and_slices_are_read() {
    let folder = Folder::with("bat.aseprite", file());
    let sheet = sheet(&folder, "bat.aseprite");
    assert!(
        sheet
            .frames
            .iter()
            .zip(0..)
            .all(|(frame, x)| frame.picture[(x, 1)].0 == [9, 8, 7, 255] && frame.picture[(3, 3)][3] == 0)
    );
    assert_eq!(sheet.whole.steps, [(0, 6), (1, 3), (2, 15)]);
    let order = |tag: &str| {
        sheet.animations.iter().find(|it| it.0 == tag).unwrap().1.steps.iter().map(|step| step.0).collect::<Vec<_>>()
    };
    assert_eq!(["on", "back", "swing"].map(order), [vec![0, 1, 2], vec![2, 1, 0], vec![0, 1, 2, 1]]);
    let assets = folder.load();
    let sprite = assets.sprites.get("bat:swing").unwrap();
    assert_eq!((sprite.at(0).origin, sprite.mask_bounds()), (vec2(1.0, 3.0), Rect::new(0.0, -3.0, 3.0, 2.0)));
    assert_eq!(sprite.at(9).boxes("hitbox").unwrap().rects(), [Rect::new(1.0, 0.0, 3.0, 2.0)]);
}

#[test]
fn a_cut_or_enormous_file_is_refused() {
    let mut bytes = file();
    Folder::with("bat.ase", &bytes[..200]).refuses(&["bat.ase"]);
    bytes[8..12].fill(0xff);
    Folder::with("bat.ase", bytes).refuses(&["bat.ase", "limit"]);
}
