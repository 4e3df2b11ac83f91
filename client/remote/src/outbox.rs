//! The calls that have no answer yet, and the pace at which they leave.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use brink_protocol::{Call, Refused, Reply, Request, TableId, Uuid, limits};
use web_time::Instant;

/// Three quarters of the server's rate, and half of its burst: the network bunches calls up.
const SPACING: Duration = Duration::from_micros(1_333_333 / limits::REQUESTS_PER_SECOND as u64);
const BURST: u32 = limits::REQUEST_BURST / 2;
/// How long to hold off when the server says that it is busy, and how many times.
const BUSY_WAIT: Duration = Duration::from_millis(750);
const BUSY_TRIES: u32 = 20;

/// Where a call's answer will appear. The call goes ahead whether or not this is kept.
#[derive(Debug, Clone, Default)]
pub struct Ticket(Arc<OnceLock<Result<Reply, Refused>>>);

impl Ticket {
    pub fn answer(&self) -> Option<&Result<Reply, Refused>> {
        self.0.get()
    }

    pub(crate) fn settle(&self, answer: Result<Reply, Refused>) {
        self.0.get_or_init(|| answer);
    }
}

/// Why a call was made, which decides what its answer changes.
#[derive(Debug, Clone)]
pub(crate) enum Purpose {
    /// It sets up or reads from one connection, and means nothing on the next.
    Upkeep,
    Draft,
    /// An order that shows at once.
    Act(Ticket),
    Owner(Ticket),
}

#[derive(Debug)]
pub(crate) struct Waiting {
    pub(crate) call: Call,
    pub(crate) purpose: Purpose,
    pub(crate) sent: Option<Instant>,
    tries: u32,
}

impl Waiting {
    pub(crate) fn new(table: Option<TableId>, request: Request, purpose: Purpose) -> Self {
        Self { call: Call { id: Uuid::new_v4(), table, request }, purpose, sent: None, tries: 0 }
    }
}

#[derive(Debug)]
pub(crate) struct Outbox {
    calls: VecDeque<Waiting>,
    /// When the allowance will be whole again.
    rested: Instant,
    next_turn: Instant,
}

impl Outbox {
    pub(crate) fn new(now: Instant) -> Self {
        Self { calls: VecDeque::new(), rested: now, next_turn: now }
    }

    pub(crate) fn push(&mut self, waiting: Waiting) {
        self.calls.push_back(waiting);
    }

    pub(crate) fn push_first(&mut self, waiting: Waiting) {
        self.calls.push_front(waiting);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Waiting> {
        self.calls.iter()
    }

    pub(crate) fn has_unsent(&self) -> bool {
        self.calls.iter().any(|waiting| waiting.sent.is_none())
    }

    /// When the pace allows another call.
    pub(crate) fn next_turn(&self) -> Instant {
        self.next_turn
    }

    /// The next call to send, if the pace allows.
    pub(crate) fn send(&mut self, now: Instant) -> Option<Call> {
        if now < self.next_turn {
            return None;
        }
        let waiting = self.calls.iter_mut().find(|waiting| waiting.sent.is_none())?;
        waiting.sent = Some(now);
        let call = waiting.call.clone();
        self.rest_until(self.rested.max(now) + SPACING, now);
        Some(call)
    }

    fn rest_until(&mut self, rested: Instant, now: Instant) {
        self.rested = rested;
        self.next_turn = now + rested.saturating_duration_since(now + SPACING * BURST);
    }

    pub(crate) fn take(&mut self, id: Uuid) -> Option<Waiting> {
        self.calls.remove(self.calls.iter().position(|waiting| waiting.call.id == id)?)
    }

    /// Queues a call again, in its place, after a wait. False if it has been tried too often.
    pub(crate) fn try_later(&mut self, id: Uuid, now: Instant) -> bool {
        let found = self.calls.iter_mut().find(|waiting| waiting.call.id == id);
        let Some(waiting) = found.filter(|waiting| waiting.tries < BUSY_TRIES) else {
            return false;
        };
        (waiting.sent, waiting.tries) = (None, waiting.tries + 1);
        self.hold(now, BUSY_WAIT);
        true
    }

    pub(crate) fn hold(&mut self, now: Instant, wait: Duration) {
        self.rest_until(self.rested.max(now + SPACING * BURST + wait), now);
    }

    /// For a new connection: what is kept goes again, under the same id.
    pub(crate) fn restart(&mut self, mut keep: impl FnMut(&Waiting) -> bool) {
        self.calls.retain(|waiting| !matches!(waiting.purpose, Purpose::Upkeep) && keep(waiting));
        self.calls.iter_mut().for_each(|waiting| waiting.sent = None);
    }
}
