//! A connection as the rest of the server sees it: a bounded outbox that nobody waits on.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use brink_protocol::codec::Encoding;
use brink_protocol::{TableId, Update, version};
use tokio::sync::{Notify, oneshot};
use tokio_tungstenite::tungstenite::Bytes;

use crate::hub::lock;

/// Updates that may wait for one reader.
const OUTBOX: usize = 1024;
/// How many of a crowd are written to between two pauses.
const HANDFUL: usize = 8;
/// Until the timer's next millisecond.
const PAUSE: Duration = Duration::from_micros(1);

const VERSIONS: usize = (version::NEWEST - version::OLDEST + 1) as usize;

/// What a connection has agreed to speak.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub encoding: Encoding,
    pub version: u16,
}

/// An update on its way to any number of connections. It is encoded once for each encoding, and
/// again only for an older version that needs it changed.
pub(crate) struct Outgoing {
    pub update: Update,
    encoded: [[OnceLock<Bytes>; 2]; VERSIONS],
}

impl Outgoing {
    pub fn new(update: Update) -> Arc<Self> {
        Arc::new(Self { update, encoded: Default::default() })
    }

    /// Nothing, if that version does without it.
    pub fn bytes(&self, Dialect { encoding, version }: Dialect) -> Option<Bytes> {
        let update = version::downgrade(&self.update, version)?;
        let age = if matches!(update, Cow::Owned(_)) { version::NEWEST - version } else { 0 };
        let slot = &self.encoded[usize::from(age)][usize::from(encoding == Encoding::Json)];
        Some(slot.get_or_init(|| encoding.encode_update(&update).into()).clone())
    }
}

/// An update in an outbox. Dropping it tells whoever waits that it has been written.
pub(crate) type Queued = (Arc<Outgoing>, Option<oneshot::Sender<()>>);

/// Why a connection is ending, for the person at its other end.
#[derive(Debug, Clone)]
pub(crate) struct Farewell {
    pub reason: String,
    pub retry: bool,
}

impl Farewell {
    pub fn for_good(reason: impl ToString) -> Self {
        Self { reason: reason.to_string(), retry: false }
    }

    pub fn for_now(reason: impl ToString) -> Self {
        Self { reason: reason.to_string(), retry: true }
    }
}

pub(crate) struct Peer {
    pub number: u64,
    /// Something in this player's own list of games has changed.
    games_changed: Notify,
    besides: Mutex<Option<TableId>>,
    outbox: Mutex<VecDeque<Queued>>,
    posted: Notify,
    farewell: OnceLock<Farewell>,
    dismissed: Notify,
}

impl Peer {
    pub fn new() -> Arc<Self> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self {
            number: NEXT.fetch_add(1, Ordering::Relaxed),
            games_changed: Notify::new(),
            besides: Mutex::default(),
            outbox: Mutex::default(),
            posted: Notify::new(),
            farewell: OnceLock::new(),
            dismissed: Notify::new(),
        })
    }

    fn queue(&self, queued: Queued) {
        let mut outbox = lock(&self.outbox);
        if outbox.len() < OUTBOX {
            outbox.push_back(queued);
        } else {
            self.dismiss(Farewell::for_now("Your connection is too slow to keep up"));
        }
    }

    /// Returns once the update is written, so that someone who asks and never reads has only one
    /// answer waiting.
    pub async fn send_and_wait(&self, update: Arc<Outgoing>) {
        let (done, written) = oneshot::channel();
        self.queue((update, Some(done)));
        self.posted.notify_one();
        written.await.ok();
    }

    /// Completes when there may be something to take.
    pub async fn posted(&self) {
        self.posted.notified().await;
    }

    pub fn take(&self) -> Option<Queued> {
        lock(&self.outbox).pop_front()
    }

    pub fn follow_games_besides(&self, table: Option<TableId>) {
        *lock(&self.besides) = table;
    }

    pub fn note_game_changed(&self, table: TableId) {
        if *lock(&self.besides) != Some(table) {
            self.games_changed.notify_one();
        }
    }

    pub async fn games_changed(&self) {
        self.games_changed.notified().await;
    }

    pub fn dismiss(&self, farewell: Farewell) {
        self.farewell.get_or_init(|| farewell);
        self.dismissed.notify_one();
    }

    pub async fn dismissed(&self) -> Option<Farewell> {
        self.dismissed.notified().await;
        self.farewell.get().cloned()
    }
}

/// Updates for several connections. Each is in its outboxes at once, which keeps their order, and
/// the connections are woken when this is dropped, so that each gets all of its own in one write.
#[derive(Default)]
pub(crate) struct Mailing {
    few: Vec<Arc<Peer>>,
    crowd: Vec<Arc<Peer>>,
}

impl Mailing {
    /// Says how many it goes to.
    pub fn add<'a>(&mut self, update: Update, to: impl Iterator<Item = &'a Arc<Peer>>) -> usize {
        let update = Outgoing::new(update);
        let to: Vec<_> = to.inspect(|peer| peer.queue((update.clone(), None))).cloned().collect();
        let count = to.len();
        if count > HANDFUL { &mut self.crowd } else { &mut self.few }.extend(to);
        count
    }
}

impl Drop for Mailing {
    /// A crowd is woken by the handful. Woken together, thousands of spectators would stand ahead of
    /// every player's next order.
    fn drop(&mut self) {
        self.few.iter().for_each(|peer| peer.posted.notify_one());
        let mut crowd = std::mem::take(&mut self.crowd);
        if crowd.is_empty() {
            return;
        }
        tokio::spawn(async move {
            tokio::time::sleep(PAUSE).await;
            crowd.sort_unstable_by_key(|peer| peer.number);
            crowd.dedup_by_key(|peer| peer.number);
            for handful in crowd.chunks(HANDFUL) {
                handful.iter().for_each(|peer| peer.posted.notify_one());
                tokio::time::sleep(PAUSE).await;
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_is_encoded_once_for_the_versions_that_have_it_and_never_for_others() {
        for encoding in [Encoding::Binary, Encoding::Json] {
            let [old, new] = [1, 2].map(|version| Dialect { encoding, version });
            let absent = Update::Absent { table: TableId::derive(b""), guests: vec![1] };
            let outgoing = Outgoing::new(absent.clone());
            assert_eq!(encoding.decode_update(&outgoing.bytes(new).unwrap()).unwrap(), absent);
            assert_eq!(outgoing.bytes(old), None);
            let notice = Outgoing::new(Update::Notice { text: "Hello".to_owned() });
            assert_eq!(notice.bytes(old).unwrap().as_ptr(), notice.bytes(new).unwrap().as_ptr());
        }
    }
}
