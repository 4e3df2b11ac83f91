//! Reading data that may name only one map's provinces and powers.
//!
//! Rules and drawing index a map by whatever ids a view holds, so a file must be refused where an
//! id is read, however deep that is. serde passes no context down, hence the thread-local.

use std::cell::Cell;

use crate::{Map, PowerId, ProvinceId};

thread_local! {
    static ONLY: Cell<Option<&'static Map>> = const { Cell::new(None) };
}

struct Restore(Option<&'static Map>);

impl Drop for Restore {
    fn drop(&mut self) {
        ONLY.set(self.0);
    }
}

impl Map {
    /// Runs `read`, during which an id that is not this map's fails to parse. No other built-in
    /// map may be loaded inside it.
    pub fn confine<T>(&'static self, read: impl FnOnce() -> T) -> T {
        let _restore = Restore(ONLY.replace(Some(self)));
        read()
    }
}

impl ProvinceId {
    pub(crate) fn allowed(self) -> Result<Self, &'static str> {
        let known = ONLY.get().is_none_or(|map| map.province(self).is_some());
        if known { Ok(self) } else { Err("a province of this game's map") }
    }
}

impl PowerId {
    pub(crate) fn allowed(self) -> Result<Self, &'static str> {
        let known = ONLY.get().is_none_or(|map| map.power(self).is_some());
        if known { Ok(self) } else { Err("a power of this game's map") }
    }
}
