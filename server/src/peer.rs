//! A connection as the rest of the server sees it: a bounded outbox that nobody waits on.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use brink_protocol::Update;
use brink_protocol::codec::Encoding;
use tokio::sync::{Notify, mpsc, oneshot, watch};
use tokio_tungstenite::tungstenite::Bytes;

/// Updates that may wait for one reader.
const OUTBOX: usize = 1024;

/// An update on its way to any number of connections. It is encoded once for each encoding.
pub(crate) struct Outgoing {
    update: Update,
    encoded: [OnceLock<Bytes>; 2],
}

impl Outgoing {
    pub fn new(update: Update) -> Arc<Self> {
        Arc::new(Self { update, encoded: Default::default() })
    }

    pub fn bytes(&self, encoding: Encoding) -> Bytes {
        let slot = &self.encoded[usize::from(encoding == Encoding::Json)];
        slot.get_or_init(|| encoding.encode_update(&self.update).into()).clone()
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
    pub my_games_changed: Notify,
    outbox: mpsc::Sender<Queued>,
    farewell: watch::Sender<Option<Farewell>>,
}

impl Peer {
    pub fn new() -> (Arc<Self>, mpsc::Receiver<Queued>) {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let (outbox, queue) = mpsc::channel(OUTBOX);
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        (
            Arc::new(Self {
                number,
                my_games_changed: Notify::new(),
                outbox,
                farewell: watch::Sender::new(None),
            }),
            queue,
        )
    }

    fn queue(&self, queued: Queued) {
        if self.outbox.try_send(queued).is_err() {
            self.dismiss(Farewell::for_now("Your connection is too slow to keep up"));
        }
    }

    pub fn send(&self, update: &Arc<Outgoing>) {
        self.queue((update.clone(), None));
    }

    /// Returns once the update is written, so that someone who asks and never reads has only one
    /// answer waiting.
    pub async fn send_and_wait(&self, update: Update) {
        let (done, written) = oneshot::channel();
        self.queue((Outgoing::new(update), Some(done)));
        written.await.ok();
    }

    pub fn dismiss(&self, farewell: Farewell) {
        self.farewell.send_modify(|first| {
            first.get_or_insert(farewell);
        });
    }

    pub async fn dismissed(&self) -> Option<Farewell> {
        self.farewell.subscribe().wait_for(Option::is_some).await.ok()?.clone()
    }
}
