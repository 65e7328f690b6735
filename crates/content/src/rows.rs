//! Pictures written as rows of characters.

use std::collections::BTreeMap;

use image::RgbaImage;
use metagine_core::Color;

/// The picture that `rows` spell. Unless the palette says otherwise, `.` and a space are transparent.
pub(crate) fn picture(rows: &[String], palette: &BTreeMap<char, Color>) -> Result<RgbaImage, String> {
    spell(rows, palette).map_err(|(_, cause)| cause)
}

/// Like [`picture`], with the faulty row beside the error.
pub(crate) fn spell<'r>(rows: &'r [String], palette: &BTreeMap<char, Color>) -> Result<RgbaImage, (&'r str, String)> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    let mut bytes = Vec::new();
    for (number, row) in (1..).zip(rows) {
        if row.chars().count() != width {
            return Err((row, format!("row {number} is {} wide, but the first is {width}", row.chars().count())));
        }
        for letter in row.chars() {
            let color = palette.get(&letter).or(matches!(letter, '.' | ' ').then_some(&Color::CLEAR));
            let color =
                color.ok_or_else(|| (&**row, format!("row {number} has {letter:?}, which is not in the palette")))?;
            bytes.extend(bytemuck::bytes_of(color));
        }
    }
    Ok(RgbaImage::from_vec(width as u32, rows.len() as u32, bytes).expect("each row is as wide as the first"))
}
