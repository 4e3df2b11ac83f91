//! Work that is too long for a frame. A job and its answer are plain data, since a browser must
//! post them to a worker.

use brink_bots::{Level, Promises};
use brink_protocol::{Deal, Payload, SeatId};
use serde::{Deserialize, Serialize};

/// `start(&Context, Job) -> Pending` repaints when it is done, and `Pending::answer(&self)` then
/// gives the answer, once.
pub(crate) use super::this::work::{Pending, start};

#[derive(Serialize, Deserialize)]
pub(crate) enum Job {
    /// What the hard bot would order from that seat's view.
    SuggestOrders { view: Payload, seat: SeatId, deals: Vec<Deal>, seed: u64 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Answer {
    Orders(Vec<String>),
    Failed(String),
}

impl Job {
    pub fn run(self) -> Answer {
        let Self::SuggestOrders { view, seat, deals, seed } = self;
        match brink_bots::orders_under(Level::Hard, &view, &Promises::of(seat, &deals), seed) {
            Ok(orders) => Answer::Orders(orders),
            Err(error) => Answer::Failed(error.to_string()),
        }
    }
}
