//! What each seat's bot remembers. The table keeps it and does not read it.

use brink_protocol::SeatId;
use serde::{Deserialize, Serialize};

use crate::stored::{TrackedMap, part};

const BYTES: usize = 4000;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Minds {
    memories: TrackedMap<u8, String>,
}

part!(Minds { memories });

impl Minds {
    pub fn of(&self, seat: SeatId) -> &str {
        self.memories.get(&seat.0).map_or("", String::as_str)
    }

    pub fn set(&mut self, seat: SeatId, memory: &str) {
        if memory != self.of(seat) && memory.len() <= BYTES {
            self.memories.insert(seat.0, memory.to_owned());
        }
    }
}
