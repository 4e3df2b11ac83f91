//! Each player's private notes.

use std::ops::RangeInclusive;

use brink_protocol::{Refused, SeatId, Subject};
use serde::{Deserialize, Serialize};

use crate::stored::{TrackedMap, part};

/// What one seat can keep.
const NOTES: u16 = 100;
const BYTES: usize = 24_000;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Notes {
    /// By seat, then by a number of no meaning: see [`drawer_of`].
    kept: TrackedMap<u16, (Subject, String)>,
}

part!(Notes { kept });

fn drawer_of(seat: SeatId) -> RangeInclusive<u16> {
    let first = u16::from(seat.0) << 8;
    first..=first + NOTES - 1
}

impl Notes {
    pub fn of(&self, seat: SeatId) -> impl Iterator<Item = &(Subject, String)> {
        self.kept.range(drawer_of(seat)).map(|(_, note)| note)
    }

    pub fn have_changed_for(&self, seat: SeatId) -> bool {
        self.kept.has_changed_in(drawer_of(seat))
    }

    pub fn set(&mut self, seat: SeatId, about: Subject, text: String) -> Result<(), Refused> {
        let old = self.kept.range(drawer_of(seat)).find(|(_, note)| note.0 == about);
        let old = old.map(|(&key, _)| key);
        if text.is_empty() {
            old.map(|key| self.kept.remove(key));
            return Ok(());
        }
        let others: usize = self.of(seat).filter(|it| it.0 != about).map(|it| it.1.len()).sum();
        let key = old.or_else(|| drawer_of(seat).find(|key| !self.kept.contains_key(key)));
        let Some(key) = key.filter(|_| others + text.len() <= BYTES) else {
            let reason = format!("You can keep {NOTES} notes, or {} KB of them", BYTES / 1000);
            return Err(Refused::new(Refused::LIMIT, reason));
        };
        self.kept.insert(key, (about, text));
        Ok(())
    }

    /// A seat's new player does not read the old one's notes.
    pub fn forget(&mut self, seat: SeatId) {
        self.kept.retain(|key, _| !drawer_of(seat).contains(&key));
    }
}
