//! Each seat's sealed orders for the open decision.

use brink_protocol::SeatId;
use brink_rules::StoredOrder;
use serde::{Deserialize, Serialize};

use crate::stored::{Tracked, TrackedMap, part};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct SealedOrders {
    orders: Vec<StoredOrder>,
    version: u32,
    ready: bool,
    /// Its bot agreed to something after it had ordered. It stays ready meanwhile, since every
    /// player sees who is.
    rethinking: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Drafts {
    by_seat: TrackedMap<SeatId, SealedOrders>,
    /// How many sets of orders the table has had.
    received: Tracked<u64>,
}

part!(Drafts { by_seat, received });

impl Drafts {
    pub fn lines(&self, seat: SeatId) -> Vec<String> {
        let orders = self.by_seat.get(&seat).into_iter().flat_map(|draft| &draft.orders);
        orders.map(|order| order.text.clone()).collect()
    }

    pub fn all(&self) -> Vec<StoredOrder> {
        self.by_seat.values().flat_map(|draft| &draft.orders).cloned().collect()
    }

    pub fn version(&self, seat: SeatId) -> u32 {
        self.by_seat.get(&seat).map_or(0, |draft| draft.version)
    }

    pub fn is_ready(&self, seat: SeatId) -> bool {
        self.by_seat.get(&seat).is_some_and(|draft| draft.ready)
    }

    pub fn is_rethinking(&self, seat: SeatId) -> bool {
        self.by_seat.get(&seat).is_some_and(|draft| draft.rethinking)
    }

    pub fn has_changed_for(&self, seat: SeatId) -> bool {
        self.by_seat.has_changed_in(seat..=seat)
    }

    /// An order that was already in the draft keeps its place in the order of receipt.
    pub fn seal(&mut self, seat: SeatId, standing: Vec<String>) {
        *self.received.edit() += 1;
        let draft = self.by_seat.edit_or_default(seat);
        let stored = |text: String| {
            let earlier = draft.orders.iter().find(|order| order.text == text);
            let received = earlier.map_or(*self.received, |order| order.received);
            StoredOrder { seat, received, text }
        };
        draft.orders = standing.into_iter().map(stored).collect();
    }

    /// Counts one more set of orders from the seat, and gives its version.
    pub fn acknowledge(&mut self, seat: SeatId, ready: bool) -> u32 {
        self.set_ready(seat, ready);
        let draft = self.by_seat.edit_or_default(seat);
        draft.version += 1;
        draft.version
    }

    pub fn set_ready(&mut self, seat: SeatId, ready: bool) {
        let draft = self.by_seat.edit_or_default(seat);
        (draft.ready, draft.rethinking) = (ready, false);
    }

    pub fn rethink(&mut self, seat: SeatId) {
        self.by_seat.edit_or_default(seat).rethinking = true;
    }

    /// Puts an order back, after a take-back.
    pub fn restore(&mut self, order: StoredOrder) {
        self.by_seat.edit_or_default(order.seat).orders.push(order);
    }

    pub fn discard(&mut self, seat: SeatId) {
        self.by_seat.remove(seat);
    }

    pub fn clear(&mut self) {
        self.by_seat.clear();
    }
}
