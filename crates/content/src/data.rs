//! A game's own RON files, each parsed once for each type that it is asked for as.

use std::{
    any::{Any, TypeId},
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use metagine_core::{AssetError, AssetFile, Files, Name, Registry};
use serde::de::DeserializeOwned;

/// How many failures are remembered. A game that invents a name each tick must not fill memory.
const MOST_FAILURES: usize = 32;

/// What a data file can be read as: any `'static` type that derives `Deserialize`.
pub trait Data: DeserializeOwned + Send + Sync + 'static {}

impl<T: DeserializeOwned + Send + Sync + 'static> Data for T {}

type Key = (Name, TypeId);
type Value = Arc<dyn Any + Send + Sync>;
type Parser = fn(&AssetFile) -> Result<Value, AssetError>;

#[derive(Debug, Default)]
struct Cache {
    /// Each value with the function that made it, which stands in for its type on a reload.
    values: BTreeMap<Key, (Value, Parser)>,
    reported: Vec<(Key, AssetError)>,
}

#[derive(Debug)]
pub(crate) struct DataFiles {
    files: Registry<AssetFile>,
    cache: Mutex<Cache>,
}

impl DataFiles {
    pub(crate) fn new(files: &Files) -> Result<Self, AssetError> {
        let mut registry = Registry::new("data file");
        for (name, file) in files.named(&[".ron"])? {
            registry.insert(name, file.clone());
        }
        Ok(Self { files: registry, cache: Mutex::default() })
    }

    pub(crate) fn get<T: Data>(&self, name: Name) -> Result<Arc<T>, AssetError> {
        let key = (name, TypeId::of::<T>());
        let cached = self.cache().values.get(&key).map(|(value, _)| value.clone());
        let value = cached.map_or_else(|| self.parse(key, |file| Ok(Arc::new(file.ron::<T>()?))), Ok)?;
        Ok(value.downcast().expect("the key holds the type"))
    }

    pub(crate) fn get_or_report<T: Data>(&self, name: Name) -> Option<Arc<T>> {
        let key = (name, TypeId::of::<T>());
        if self.cache().reported.iter().any(|(failed, _)| *failed == key) {
            return None;
        }
        self.get(name).map_err(|error| self.report(key, self.at_mention(name, error))).ok()
    }

    /// Reports that the game has used a file in a way that cannot work.
    pub(crate) fn report_use(&self, name: Name, cause: &str) {
        let key = (name, TypeId::of::<Self>());
        if let Ok(file) = self.files.get(name)
            && self.cache().reported.iter().all(|(failed, _)| *failed != key)
        {
            self.report(key, file.error(cause));
        }
    }

    fn report(&self, key: Key, error: AssetError) {
        let reported = &mut self.cache().reported;
        if reported.len() < MOST_FAILURES {
            log::error!("{error}");
            reported.push((key, error));
        }
    }

    /// When there is no file of that name, and another file asks for it, the mistake is on that line.
    fn at_mention(&self, name: Name, error: AssetError) -> AssetError {
        if self.files.index(name).is_some() || self.cache().reported.len() >= MOST_FAILURES {
            return error;
        }
        let mut mentions =
            self.files.values().iter().map(|file| file.error_at(|text| Name::new(text) == name, &error.cause));
        mentions.find(|mention| mention.line.is_some()).unwrap_or(error)
    }

    pub(crate) fn first_miss(&self) -> Option<AssetError> {
        self.cache().reported.first().map(|(_, error)| error.clone())
    }

    /// Parses here all that `earlier` has been asked for, so that a bad edit is found before the game meets it.
    pub(crate) fn parse_like(&self, earlier: &Self) -> Result<(), AssetError> {
        let asked: Vec<_> = earlier.cache().values.iter().map(|(key, (_, parser))| (*key, *parser)).collect();
        asked.into_iter().try_for_each(|(key, parser)| self.parse(key, parser).map(drop))
    }

    #[cold]
    fn parse(&self, key: Key, parser: Parser) -> Result<Value, AssetError> {
        let file = self.files.get(key.0).map_err(|cause| AssetError::new(format_args!("{}.ron", key.0), cause))?;
        let value = parser(file)?;
        self.cache().values.insert(key, (value.clone(), parser));
        Ok(value)
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
