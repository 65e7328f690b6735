use std::sync::{Mutex, PoisonError};

use crate::Name;

/// How many different unknown names a registry reports. A game that invents one each tick must not fill memory.
const MOST_MISSES: usize = 32;

/// A name that nothing has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} named {name:?}{}", nearest.as_ref().map(|it| format!("; did you mean {it:?}?")).unwrap_or_default())]
pub struct UnknownName {
    /// What was asked for: "sprite", "sound" and so on.
    pub kind: &'static str,
    /// The name that was asked for.
    pub name: Name,
    /// The most similar name there is.
    pub nearest: Option<String>,
}

/// Things of one kind by [`Name`], in the order in which they were added.
#[derive(Debug)]
pub struct Registry<T> {
    kind: &'static str,
    texts: Vec<String>,
    values: Vec<T>,
    /// Open addressing from a name's bits to its place in `values`, where 0 marks a gap. It is at most an eighth full,
    /// since a second probe is a branch that cannot be predicted.
    slots: Vec<(u64, u32)>,
    misses: Mutex<Vec<UnknownName>>,
}

impl<T> Registry<T> {
    /// An empty registry. Messages call its contents `kind`.
    pub fn new(kind: &'static str) -> Self {
        Self { kind, texts: Vec::new(), values: Vec::new(), slots: vec![(0, 0); 256], misses: Mutex::default() }
    }

    /// Adds `value`, or replaces the one of that name, and returns its index.
    pub fn insert(&mut self, text: &str, value: T) -> usize {
        let name = Name::new(text);
        if let Some(index) = self.index(name) {
            self.values[index] = value;
            return index;
        }
        if self.values.len() * 8 >= self.slots.len() {
            let wider = vec![(0, 0); self.slots.len() * 2];
            for entry in std::mem::replace(&mut self.slots, wider).into_iter().filter(|entry| entry.0 != 0) {
                let slot = self.slot(entry.0);
                self.slots[slot] = entry;
            }
        }
        let slot = self.slot(name.bits());
        self.slots[slot] = (name.bits(), self.values.len() as u32);
        self.texts.push(text.into());
        self.values.push(value);
        self.values.len() - 1
    }

    /// The place of `name` in [`values`](Self::values), if it is there.
    #[inline]
    pub fn index(&self, name: Name) -> Option<usize> {
        match self.slots.get(self.home(name.bits())) {
            Some(&(bits, index)) if bits == name.bits() => Some(index as usize),
            _ => self.displaced(name.bits()),
        }
    }

    /// The value of that name.
    ///
    /// # Errors
    /// When there is none. The error suggests the nearest name.
    pub fn get(&self, name: impl Into<Name>) -> Result<&T, UnknownName> {
        let name = name.into();
        self.index(name).map(|index| &self.values[index]).ok_or_else(|| self.unknown(name))
    }

    /// Like [`index`](Self::index), for callers that cannot fail: an unknown name is logged once as an error, and
    /// kept for [`first_miss`](Self::first_miss).
    #[inline]
    pub fn index_or_report(&self, name: Name) -> Option<usize> {
        let index = self.index(name);
        if index.is_none() {
            self.report(name.bits(), name.tail());
        }
        index
    }

    /// The value at [`index_or_report`](Self::index_or_report).
    #[inline]
    pub fn get_or_report(&self, name: Name) -> Option<&T> {
        self.values.get(self.index_or_report(name)?)
    }

    /// The first unknown name that was reported.
    pub fn first_miss(&self) -> Option<UnknownName> {
        self.misses.lock().unwrap_or_else(PoisonError::into_inner).first().cloned()
    }

    /// Everything in it.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.texts.iter().map(String::as_str).zip(&self.values)
    }

    /// The first slot that is tried for `bits`.
    #[inline]
    fn home(&self, bits: u64) -> usize {
        (bits >> 32) as usize & self.slots.len().wrapping_sub(1)
    }

    #[inline]
    fn displaced(&self, bits: u64) -> Option<usize> {
        std::hint::cold_path();
        let (bits, index) = self.slots[self.slot(bits)];
        (bits != 0).then_some(index as usize)
    }

    /// The slot that holds `bits`, or the gap where they would go.
    #[inline]
    fn slot(&self, bits: u64) -> usize {
        let (mask, mut slot) = (self.slots.len() - 1, self.home(bits));
        while self.slots[slot].0 != bits && self.slots[slot].0 != 0 {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// The name comes in parts, which go in registers: whole, every caller would first copy it to the stack.
    #[cold]
    fn report(&self, bits: u64, tail: u128) {
        let name = Name::from_parts(bits, tail);
        let mut misses = self.misses.lock().unwrap_or_else(PoisonError::into_inner);
        if misses.len() < MOST_MISSES && misses.iter().all(|miss| miss.name != name) {
            let miss = self.unknown(name);
            log::error!("{miss}");
            misses.push(miss);
        }
    }

    fn unknown(&self, name: Name) -> UnknownName {
        let asked = name.to_string().to_lowercase();
        // Leaving out the folder is as common a slip as a typo.
        let distance = |text: &&String| {
            let text = text.to_lowercase();
            let file = text.rsplit('/').next().unwrap_or(&text);
            [&Name::new(&text).to_string(), file].map(|form| strsim::osa_distance(&asked, form)).into_iter().min()
        };
        UnknownName { kind: self.kind, name, nearest: self.texts.iter().min_by_key(distance).cloned() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_finds_its_value() {
        let mut registry = Registry::new("number");
        for number in 0..5000 {
            registry.insert(&format!("n{number}"), number);
        }
        registry.insert("n7", -7);
        assert!((8..5000).all(|number| registry.get(&format!("n{number}")) == Ok(&number)));
        assert_eq!(registry.get("n7"), Ok(&-7));
        assert_eq!(registry.values().len(), 5000);
    }

    #[test]
    fn an_unknown_name_suggests_the_nearest() {
        let mut registry = Registry::new("sprite");
        for name in ["able", "aliens/crab", "aliens/saucer"] {
            registry.insert(name, ());
        }
        let message = registry.get("albe").unwrap_err().to_string();
        assert_eq!(message, "there is no sprite named \"albe\"; did you mean \"able\"?");
        assert_eq!(registry.first_miss(), None);
        assert_eq!(registry.get_or_report("crab".into()), None);
        assert_eq!(registry.first_miss().unwrap().nearest.unwrap(), "aliens/crab");
    }
}
