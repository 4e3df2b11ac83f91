//! The one way in which a table's state changes. It lives in [`Tracked`] values and
//! [`TrackedMap`]s, which can be read freely and changed only through methods that mark them, so
//! there is no mark to forget.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Deref, RangeBounds};

use serde::{Deserialize, Serialize};

use super::journal::Row;

/// State that knows what in it has changed since it was last stored.
pub(crate) trait Part {
    fn has_changed(&self) -> bool;

    /// Adds what has changed to a row of the journal, and clears the marks.
    fn write_changes(&mut self, row: &mut Row);
}

/// Makes a struct of parts a [`Part`]. Every field must be named, so none can go untracked by
/// oversight. Those after `beside` are stored in rows of their own, or worked out from such rows.
macro_rules! part {
    ($name:ident { $($field:ident),+ } $(beside { $($other:ident),+ })?) => {
        impl $crate::stored::Part for $name {
            fn has_changed(&self) -> bool {
                $(self.$field.has_changed())||+
            }

            fn write_changes(&mut self, row: &mut $crate::stored::Row) {
                let Self { $($field,)+ $($($other: _,)+)? } = self;
                $(row.within(stringify!($field), |row| $field.write_changes(row));)+
            }
        }
    };
}
pub(crate) use part;

/// A value that is stored whole whenever it changes.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Tracked<T> {
    value: T,
    #[serde(skip)]
    changed: bool,
}

impl<T> Tracked<T> {
    pub fn new(value: T) -> Self {
        Self { value, changed: true }
    }

    pub fn edit(&mut self) -> &mut T {
        self.changed = true;
        &mut self.value
    }

    /// Marks nothing if the value is the same.
    pub fn set(&mut self, value: T)
    where
        T: PartialEq,
    {
        if self.value != value {
            *self.edit() = value;
        }
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Serialize> Part for Tracked<T> {
    fn has_changed(&self) -> bool {
        self.changed
    }

    fn write_changes(&mut self, row: &mut Row) {
        if std::mem::take(&mut self.changed) {
            row.put(&self.value);
        }
    }
}

/// A map with numbers for keys, of which only the entries that change are stored.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct TrackedMap<K: Ord, V> {
    entries: BTreeMap<K, V>,
    #[serde(skip, default = "BTreeSet::new")]
    changed: BTreeSet<K>,
}

impl<K: Ord, V> Default for TrackedMap<K, V> {
    fn default() -> Self {
        Self { entries: BTreeMap::new(), changed: BTreeSet::new() }
    }
}

impl<K: Ord + Copy, V> TrackedMap<K, V> {
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        self.changed.insert(key);
        self.entries.insert(key, value)
    }

    pub fn remove(&mut self, key: K) -> Option<V> {
        let removed = self.entries.remove(&key)?;
        self.changed.insert(key);
        Some(removed)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(K, &V) -> bool) {
        self.entries.retain(|&key, value| {
            let kept = keep(key, value);
            self.changed.extend((!kept).then_some(key));
            kept
        });
    }

    pub fn clear(&mut self) {
        self.retain(|_, _| false);
    }

    pub fn edit(&mut self, key: K) -> Option<&mut V> {
        self.edit_range(key..=key).next()
    }

    pub fn edit_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        self.changed.insert(key);
        self.entries.entry(key).or_default()
    }

    /// Marks each entry as it is yielded.
    pub fn edit_range(&mut self, keys: impl RangeBounds<K>) -> impl Iterator<Item = &mut V> {
        self.entries.range_mut(keys).map(|(&key, value)| {
            self.changed.insert(key);
            value
        })
    }

    pub fn has_changed_in(&self, keys: impl RangeBounds<K>) -> bool {
        self.changed.range(keys).next().is_some()
    }
}

impl<K: Ord, V> Deref for TrackedMap<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &BTreeMap<K, V> {
        &self.entries
    }
}

impl<K: Ord + Serialize, V: Serialize> Part for TrackedMap<K, V> {
    fn has_changed(&self) -> bool {
        !self.changed.is_empty()
    }

    fn write_changes(&mut self, row: &mut Row) {
        for key in std::mem::take(&mut self.changed) {
            row.within(&super::to_json(&key), |row| match self.entries.get(&key) {
                Some(value) => row.put(value),
                None => row.remove(),
            });
        }
    }
}
