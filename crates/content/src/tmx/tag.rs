//! An opening tag whose attributes can be read and changed.

use std::{collections::BTreeMap, str::FromStr};

use quick_xml::{escape::escape, events::BytesStart};

const WHOLE: &[&str] = &["id", "gid", "firstgid", "tileid", "tilewidth", "tileheight", "margin", "spacing", "duration"];
const DECIMAL: &[&str] = &[
    "x",
    "y",
    "width",
    "height",
    "offsetx",
    "offsety",
    "opacity",
    "rotation",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
];
/// Far beyond any map, and far from where sums stop being finite.
const LARGEST: f32 = 1e9;

pub(super) struct Tag {
    pub(super) name: String,
    /// Whether it closes itself.
    pub(super) empty: bool,
    attributes: BTreeMap<String, String>,
}

impl Tag {
    /// Reads a tag, and refuses one whose numbers are not numbers.
    pub(super) fn new(start: &BytesStart, empty: bool) -> Result<Self, String> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut tag = Self { name: text(start.local_name().as_ref()), empty, attributes: BTreeMap::new() };
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|_| format!("the attributes of <{}> are damaged", tag.name))?;
            let (key, value) = (text(attribute.key.as_ref()), attribute.unescape_value().map_err(|it| it.to_string())?);
            if WHOLE.contains(&&*key) && value.parse::<u32>().is_err() {
                return Err(format!("{key} must be a whole number from 0, not \"{value:.40}\""));
            } else if DECIMAL.contains(&&*key) && !value.parse().is_ok_and(|number: f32| number.abs() <= LARGEST) {
                return Err(format!("{key} must be a number within {LARGEST} of 0, not \"{value:.40}\""));
            }
            tag.attributes.insert(key, value.into());
        }
        Ok(tag)
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.attributes.get(key).map(String::as_str)
    }

    /// An attribute that must be there, and be a whole number.
    pub(super) fn whole<T: FromStr>(&self, key: &str) -> Result<T, String> {
        let number = self.get(key).and_then(|value| value.parse().ok());
        number.ok_or_else(|| format!("<{}> needs a whole number as its {key}", self.name))
    }

    pub(super) fn set(&mut self, key: &str, value: impl ToString) {
        self.attributes.insert(key.into(), value.to_string());
    }

    pub(super) fn take(&mut self, key: &str) -> Option<String> {
        self.attributes.remove(key)
    }

    /// Renames an attribute, unless the new name is in use.
    pub(super) fn rename(&mut self, from: &str, to: &str) {
        if let Some(value) = self.take(from) {
            self.attributes.entry(to.into()).or_insert(value);
        }
    }

    /// Writes it on one line.
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        out.extend(["<", &self.name].concat().bytes());
        for (key, value) in &self.attributes {
            out.extend([" ", key, "=\"", &escape(value).replace('\n', "&#10;"), "\""].concat().bytes());
        }
        out.extend(if self.empty { "/>" } else { ">" }.bytes());
    }
}
