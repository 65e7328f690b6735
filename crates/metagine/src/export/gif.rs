//! Pictures as a GIF.

use std::sync::mpsc::Receiver;

use metagine_content::RgbaImage;

/// The frames in a second, and the hundredths of a second that three of them last. Browsers do not show GIFs faster.
pub(super) const RATE: f64 = 30.0;
const DELAYS: [u16; 3] = [3, 3, 4];

/// Each frame holds only the pixels that have changed, with a palette of its own.
pub(super) fn encode(pictures: &Receiver<RgbaImage>) -> Result<Vec<u8>, gif::EncodingError> {
    let mut pictures = pictures.iter().peekable();
    let (width, height) = pictures.peek().map_or((1, 1), RgbaImage::dimensions);
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = RgbaImage::new(width, height);
    for (picture, delay) in pictures.zip(DELAYS.into_iter().cycle()) {
        encoder.write_frame(&gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            ..changes(&mut shown, &picture)
        })?;
    }
    encoder.into_inner()
}

/// The frame that makes `shown` into `picture`.
fn changes(shown: &mut RgbaImage, picture: &RgbaImage) -> gif::Frame<'static> {
    let (mut places, mut colors) = (Vec::new(), Vec::new());
    for (place, (old, new)) in shown.pixels_mut().zip(picture.pixels()).enumerate() {
        let new = [new[0], new[1], new[2], u8::MAX];
        if std::mem::replace(&mut old.0, new) != new {
            places.push(place);
            colors.push(new);
        }
    }
    // Choosing a palette is most of the work, so it sees only these, and enough clear pixels to give them an entry.
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let rows = places.len() * 9 / 8 / width + 2;
    colors.resize(rows * width, [0; 4]);
    let packed = gif::Frame::from_rgba_speed(width as u16, rows as u16, colors.as_flattened_mut(), 5);
    let mut buffer = vec![packed.transparent.unwrap_or_default(); width * height];
    places.iter().zip(&*packed.buffer).for_each(|(&place, &index)| buffer[place] = index);
    gif::Frame { height: height as u16, buffer: buffer.into(), ..packed }
}
