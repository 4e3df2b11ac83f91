//! The tables that are in memory. Each has a room: a task that takes errands one at a time.

mod loaded;
mod room;
mod thinking;
mod watchers;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use brink_protocol::{NewTable, Refused, Reply, Request, SeatId, Stage, TableId, Time, Uuid};
use brink_table::{Person, PlayerId, Rematch, Table};
use tokio::sync::{mpsc, oneshot};

use crate::hub::{Hub, lock};
use crate::net::peer::Peer;
use crate::shares::Share;

/// Pays for work on a table that no player asked for.
pub(crate) const NOBODY: PlayerId = PlayerId(0);

/// How long the clock leaves a table alone after it failed.
const REST: Duration = Duration::from_secs(30);

pub(crate) enum Errand {
    Ask(Box<Task>, oneshot::Sender<Result<Reply, Refused>>),
    /// A connection that had the table open has ended.
    Left(PlayerId, u64),
    Wake,
    /// The table's webhook does not work, for this reason.
    WebhookFailed(String),
}

type Change = Box<dyn FnOnce(&mut Table, Time) + Send>;

pub(crate) enum Task {
    Call {
        peer: Arc<Peer>,
        share: Arc<Share>,
        person: Person,
        id: Uuid,
        request: Request,
    },
    /// Does nothing if the table exists, so a retry opens one table.
    Create {
        share: Arc<Share>,
        host: Person,
        wanted: NewTable,
        follows: Option<Box<Rematch>>,
        /// If there are any, it starts at once with these people, in these seats or by lot.
        seated: Vec<(Person, Option<SeatId>)>,
    },
    Change(Change),
    /// An account has been deleted, and has this neutral name.
    Forget {
        player: PlayerId,
        name: String,
    },
    Delete,
}

/// Whether a request leaves its table as it is.
pub(crate) fn only_reads(request: &Request) -> bool {
    matches!(
        request,
        Request::Open { .. }
            | Request::Close {}
            | Request::History { .. }
            | Request::Messages { .. }
            | Request::LegalOrders {}
    )
}

#[derive(Default)]
pub(crate) struct Rooms {
    awake: Mutex<HashMap<TableId, mpsc::UnboundedSender<Errand>>>,
    /// When each table that has not worked since last failed.
    failed: Mutex<HashMap<TableId, Time>>,
    in_play: Mutex<HashSet<TableId>>,
}

impl Rooms {
    pub fn new(in_play: Vec<TableId>) -> Self {
        Self { in_play: Mutex::new(in_play.into_iter().collect()), ..Self::default() }
    }

    /// Gives a table's room an errand, waking it if need be.
    pub fn send(&self, hub: &Arc<Hub>, table: TableId, errand: Errand) {
        let mut awake = lock(&self.awake);
        let unsent = match awake.get(&table) {
            Some(room) => room.send(errand).err().map(|unsent| unsent.0),
            None => Some(errand),
        };
        if let Some(errand) = unsent {
            let (room, errands) = mpsc::unbounded_channel();
            room.send(errand).ok();
            awake.insert(table, room);
            hub.spawn(room::run(hub.clone(), table, errands));
        }
    }

    /// Lets a room go, unless an errand has just come for it.
    fn retire(&self, table: TableId, errands: &mpsc::UnboundedReceiver<Errand>) -> bool {
        let mut awake = lock(&self.awake);
        errands.is_empty() && awake.remove(&table).is_some()
    }

    fn note_failure(&self, table: TableId, now: Time) {
        lock(&self.failed).insert(table, now);
    }

    fn last_failure(&self, table: TableId) -> Option<Time> {
        lock(&self.failed).get(&table).copied()
    }

    pub fn is_resting(&self, table: TableId, now: Time) -> bool {
        self.last_failure(table).is_some_and(|failed| (failed..failed + REST).contains(&now))
    }

    /// The table has been stored, at this stage.
    fn note_stored(&self, table: TableId, stage: Stage) {
        lock(&self.failed).remove(&table);
        let mut in_play = lock(&self.in_play);
        if stage == Stage::Playing {
            in_play.insert(table)
        } else {
            in_play.remove(&table)
        };
    }

    pub fn live_games(&self) -> usize {
        lock(&self.in_play).len()
    }
}
