//! A seat's orders for one decision, and how far they are from being stored.

use brink_protocol::{DecisionId, Receipt, Request, Verdict, You};

use crate::unsent::Unsent;

/// However fast it is edited, one set of orders is on the wire at a time, and the next carries
/// every edit made meanwhile.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draft {
    pub decision: Option<DecisionId>,
    pub orders: Vec<String>,
    pub ready: bool,
    /// Why the server refused the last thing that was sent, or a line of it.
    pub refusal: Option<String>,
    /// The server's count of stored sets when it was last heard.
    version: u32,
    edited: bool,
    on_the_wire: bool,
    rejected: bool,
}

impl Draft {
    pub(crate) fn empty(decision: Option<DecisionId>) -> Self {
        Self { decision, ..Self::default() }
    }

    /// Whether the server has stored the draft as it stands.
    pub fn saved(&self) -> bool {
        !(self.edited || self.on_the_wire || self.rejected)
    }

    /// What would be lost if the client ended now.
    pub(crate) fn unsent(&self) -> Option<Unsent> {
        let decision = self.decision.filter(|_| self.edited || self.on_the_wire)?;
        let version = self.version.saturating_add(self.on_the_wire.into());
        Some(Unsent { decision, orders: self.orders.clone(), ready: self.ready, version })
    }

    pub(crate) fn edit(&mut self, orders: Option<Vec<String>>, ready: bool) {
        if let Some(orders) = orders {
            self.orders = orders;
        }
        (self.ready, self.edited, self.refusal) = (ready, true, None);
    }

    pub(crate) fn due(&self) -> bool {
        self.edited && !self.on_the_wire && self.decision.is_some()
    }

    pub(crate) fn send(&mut self) -> Option<Request> {
        let decision = self.decision.filter(|_| self.due())?;
        (self.edited, self.on_the_wire) = (false, true);
        Some(Request::Submit { decision, orders: self.orders.clone(), ready: self.ready })
    }

    /// Gives up on the set that was on the wire if a newer one is waiting, so that a "ready" that
    /// the player has since taken back is not sent again.
    pub(crate) fn supersede(&mut self) -> bool {
        self.on_the_wire &= !self.edited;
        self.edited
    }

    /// Takes the server's stored orders, unless the player's own are newer.
    pub(crate) fn hear(&mut self, you: &You) {
        if you.decision != self.decision || self.edited || self.on_the_wire {
            return;
        }
        if you.version != self.version {
            (self.orders, self.version, self.rejected) = (you.orders.clone(), you.version, false);
        }
        self.ready = you.ready;
    }

    pub(crate) fn stored(&mut self, receipt: &Receipt) {
        (self.on_the_wire, self.rejected, self.version) = (false, false, receipt.version);
        if !self.edited {
            self.ready = receipt.ready;
            self.refusal = first_refusal(receipt);
        }
    }

    pub(crate) fn refused(&mut self, reason: String, you: Option<&You>) {
        (self.on_the_wire, self.rejected, self.refusal) = (false, true, Some(reason));
        if !self.edited {
            self.ready = you.is_some_and(|you| you.ready && you.decision == self.decision);
        }
    }
}

pub(crate) fn first_refusal(receipt: &Receipt) -> Option<String> {
    receipt.verdicts.iter().find_map(|verdict| match verdict {
        Verdict::Refused { reason } => Some(reason.clone()),
        _ => None,
    })
}
