//! A game's own save data.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// The name of the save that [`Tick::save`](crate::Tick::save) writes.
pub const MAIN_SAVE: &str = "main";

/// One save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    /// The [`Game::SAVE_VERSION`](crate::Game::SAVE_VERSION) that wrote it.
    pub version: u32,
    /// The value, in RON.
    pub text: Arc<str>,
}

/// All of a game's saves, by name. A copy is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saves(Arc<BTreeMap<String, Saved>>);

/// Why a save was refused. What was saved under its name before is kept.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    /// The name is empty or too long.
    #[error("{0:?} cannot be the name of a save, which takes 1 to {most} bytes", most = Saves::MOST_NAME_BYTES)]
    Name(String),
    /// It would pass a limit.
    #[error(
        "the save {0:?} was not written: a game can have {count} saves, of {size} MB in all",
        count = Saves::MOST,
        size = Saves::MOST_BYTES >> 20
    )]
    TooLarge(String),
    /// The value cannot be written as RON.
    #[error("the save {0:?} was not written: {1}")]
    Value(String, String),
}

impl Saves {
    /// How many saves a game can have.
    pub const MOST: usize = 1000;
    /// The bytes of RON in all of them together.
    pub const MOST_BYTES: usize = 32 << 20;
    /// The bytes in a name.
    pub const MOST_NAME_BYTES: usize = 64;

    /// The save of that name.
    pub fn get(&self, name: &str) -> Option<&Saved> {
        self.0.get(name)
    }

    /// Each save, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Saved)> {
        self.0.iter().map(|(name, saved)| (name.as_str(), saved))
    }

    /// Replaces the save of that name, or with `None` erases it.
    pub fn set(&mut self, name: &str, saved: Option<Saved>) {
        if self.get(name) == saved.as_ref() {
            return;
        }
        let saves = Arc::make_mut(&mut self.0);
        match saved {
            Some(saved) => saves.insert(name.into(), saved),
            None => saves.remove(name),
        };
    }

    /// The names of the saves that differ from those in `before`, or that only one of the two has.
    pub fn changes_since<'a>(&'a self, before: &'a Self) -> Vec<&'a str> {
        if Arc::ptr_eq(&self.0, &before.0) {
            return Vec::new();
        }
        let written = self.iter().filter(|(name, saved)| before.get(name) != Some(saved));
        let erased = before.iter().filter(|(name, _)| self.get(name).is_none());
        written.chain(erased).map(|(name, _)| name).collect()
    }

    pub(crate) fn write(&mut self, name: &str, version: u32, value: &impl Serialize) -> Result<(), SaveError> {
        if !(1..=Self::MOST_NAME_BYTES).contains(&name.len()) {
            return Err(SaveError::Name(name.into()));
        }
        let text = ron::to_string(value).map_err(|cause| SaveError::Value(name.into(), cause.to_string()))?;
        let others = || self.iter().filter(|(other, _)| *other != name);
        let bytes = text.len() + others().map(|(_, saved)| saved.text.len()).sum::<usize>();
        if others().count() >= Self::MOST || bytes > Self::MOST_BYTES {
            return Err(SaveError::TooLarge(name.into()));
        }
        self.set(name, Some(Saved { version, text: text.into() }));
        Ok(())
    }
}

/// How far a game could use a save. Of several tries, the greatest counts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Load {
    /// It is not of the type that was asked for, for this reason.
    Failed(String),
    /// It has fields that the type does not.
    Partial,
    /// All of it was used.
    Whole,
}

/// What became of each save that a new game tried to load.
pub type Loads = BTreeMap<String, Load>;

impl Saved {
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> (Option<T>, Load) {
        let mut load = Load::Whole;
        let mut parse = || -> ron::Result<T> {
            let mut text = ron::Deserializer::from_str(&self.text)?;
            let value = serde_ignored::deserialize(&mut text, |_| load = Load::Partial)?;
            text.end()?;
            Ok(value)
        };
        match parse() {
            Ok(value) => (Some(value), load),
            Err(cause) => (None, Load::Failed(cause.to_string())),
        }
    }
}
