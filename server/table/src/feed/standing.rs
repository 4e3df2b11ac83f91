//! All that a started table shows beside its board and talk, in a form that is cheap to hold back.

use std::collections::BTreeMap;

use brink_protocol::{Ending, Pause, SeatId, Stage, TableId};
use serde::{Deserialize, Serialize};

use crate::seating::Holder;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub stage: Stage,
    pub game_master: bool,
    pub slowed: bool,
    pub pause: Option<Pause>,
    pub ending: Option<Ending>,
    pub rematch: Option<TableId>,
    /// Every seat or, in a change, those that differ.
    pub seats: BTreeMap<SeatId, SeatStanding>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeatStanding {
    pub holder: Holder,
    pub minded: bool,
    pub eliminated: bool,
}

impl Standing {
    /// The change that makes an earlier standing into this one.
    pub(super) fn since(&self, earlier: &Self) -> Self {
        let mut change = self.clone();
        change.seats.retain(|id, seat| earlier.seats.get(id) != Some(seat));
        change
    }

    pub(super) fn apply(&mut self, change: &Self) {
        let mut seats = std::mem::take(&mut self.seats);
        seats.extend(change.seats.clone());
        *self = Self { seats, ..change.clone() };
    }
}
