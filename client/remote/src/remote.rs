//! The handle that an interface, a bot or a test holds.

use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use brink_protocol::{
    DecisionId, Link, LobbyQuery, MessageId, Refused, Request, Secret, TableId, Time, Viewer,
};
use tokio::sync::Notify;

use crate::outbox::{Purpose, Waiting};
use crate::session::Session;
use crate::{Model, Status, Ticket, Transport, driver};

/// Where to connect, and as whom.
#[derive(Clone)]
#[non_exhaustive]
pub struct Login {
    pub link: Link,
    pub secret: Secret,
    /// Used only if the secret is new to the server.
    pub name: String,
    /// The server's password, if it has one.
    pub password: Option<String>,
    /// Both are tried if none is named.
    pub transport: Option<Transport>,
    /// The player is a program, and tables label it as one.
    pub bot: bool,
}

impl Login {
    pub fn new(link: Link, secret: Secret, name: impl Into<String>) -> Self {
        Self { link, secret, name: name.into(), password: None, transport: None, bot: false }
    }
}

pub(crate) struct Shared {
    session: Mutex<Session>,
    /// The owner has changed the session.
    pub(crate) poked: Notify,
    /// The server has.
    changed: Condvar,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Shared {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn announce<T>(&self, change: impl FnOnce(&mut Session) -> T) -> T {
        let result = change(&mut self.lock());
        self.changed.notify_all();
        (self.wake)();
        result
    }

    pub(crate) async fn until(&self, holds: impl Fn(&Session) -> bool) {
        while !holds(&self.lock()) {
            self.poked.notified().await;
        }
    }
}

/// A connection that looks after itself, on a thread of its own, whether or not its owner is
/// drawing. No method waits for the network but [`Remote::wait_for`]; what is asked while the
/// connection is down is sent when it is back.
///
/// Dropping it waits up to a second for the last orders to be stored.
pub struct Remote {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Remote {
    /// `wake` is called from the connection's thread whenever the model or a ticket changes.
    pub fn connect(login: Login, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let shared = Arc::new(Shared {
            session: Mutex::new(Session::new(login, Instant::now())),
            poked: Notify::new(),
            changed: Condvar::new(),
            wake: Box::new(wake),
        });
        let theirs = shared.clone();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let thread = runtime.and_then(|runtime| {
            std::thread::Builder::new().name("remote".to_owned()).spawn(move || {
                runtime.block_on(driver::drive(&theirs));
                // A name lookup cannot be cancelled, and nobody should wait for it.
                runtime.shutdown_background();
            })
        });
        if let Err(error) = &thread {
            let refused = Refused::new(Refused::UNAVAILABLE, format!("cannot connect: {error}"));
            shared.announce(|session| session.set_status(Status::Stopped(refused)));
        }
        Self { shared, thread: thread.ok() }
    }

    fn tell(&self, change: impl FnOnce(&mut Session)) {
        change(&mut self.shared.lock());
        self.shared.poked.notify_one();
    }

    /// Things as they stand. It does not change once taken.
    pub fn model(&self) -> Arc<Model> {
        self.shared.lock().model.clone()
    }

    /// The server's time, whatever this computer's clock says.
    pub fn now(&self) -> Time {
        self.shared.lock().server_time(Instant::now())
    }

    /// Blocks until `found` gives something, asking it again after every change.
    pub fn wait_for<T>(
        &self,
        limit: Duration,
        mut found: impl FnMut(&Model) -> Option<T>,
    ) -> Option<T> {
        let began = Instant::now();
        let mut session = self.shared.lock();
        loop {
            if let Some(found) = found(&session.model) {
                return Some(found);
            }
            let left = limit.checked_sub(began.elapsed())?;
            let woken = self.shared.changed.wait_timeout(session, left);
            session = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    /// Connects again now, after any change to the name or the password. Does nothing if online.
    pub fn retry(&self, change: impl FnOnce(&mut Login)) {
        self.tell(|session| {
            change(&mut session.login);
            if !session.model.online() {
                session.set_status(Status::Connecting);
            }
        });
    }

    /// Sends a request. It acts once, however often the connection drops.
    pub fn call(&self, table: Option<TableId>, request: Request) -> Ticket {
        let ticket = Ticket::default();
        self.tell(|session| {
            session.push(Waiting::new(table, request, Purpose::Owner(ticket.clone())));
        });
        ticket
    }

    /// Keeps the model's lobby and games current, until told `None`.
    pub fn watch_lobby(&self, query: Option<LobbyQuery>) {
        self.tell(|session| session.watch_lists(Request::WatchLobby { query }));
    }

    /// Keeps only the model's games current, which costs a busy server far less. The entry for
    /// `besides` may go stale.
    pub fn watch_my_games(&self, besides: Option<TableId>) {
        self.tell(|session| session.watch_lists(Request::WatchMyGames { besides }));
    }

    /// Keeps a table current in the model. Call it again to give a password or change eyes.
    pub fn open(&self, table: TableId, password: Option<String>, eyes: Option<Viewer>) {
        self.tell(|session| session.open(table, password, eyes));
    }

    pub fn close(&self, table: TableId) {
        self.tell(|session| session.close(table));
    }

    /// Replaces the draft, unless its decision has passed.
    pub fn set_orders(
        &self,
        table: TableId,
        decision: DecisionId,
        orders: Vec<String>,
        ready: bool,
    ) {
        self.edit(table, decision, Some(orders), ready);
    }

    pub fn set_ready(&self, table: TableId, decision: DecisionId, ready: bool) {
        self.edit(table, decision, None, ready);
    }

    fn edit(&self, table: TableId, decision: DecisionId, orders: Option<Vec<String>>, ready: bool) {
        self.tell(|session| {
            let draft = session.table_mut(table).map(|table| &mut table.draft);
            if let Some(draft) = draft.filter(|draft| draft.decision == Some(decision)) {
                draft.edit(orders, ready);
            }
        });
    }

    /// Sends an order that shows at once. A refusal appears in the table's draft too.
    pub fn act(&self, table: TableId, decision: DecisionId, order: String) -> Ticket {
        let ticket = Ticket::default();
        let submit = Request::Submit { decision, orders: vec![order], ready: false };
        self.tell(|session| {
            session.push(Waiting::new(Some(table), submit, Purpose::Act(ticket.clone())));
        });
        ticket
    }

    /// Asks for a page of whichever of these steps the model lacks. Asking again is free while
    /// the page is on its way.
    pub fn fetch_frames(&self, table: TableId, steps: Range<u32>) {
        self.tell(|session| session.fetch_frames(table, steps));
    }

    pub fn fetch_earlier_chat(&self, table: TableId) {
        self.tell(|session| session.fetch_earlier_chat(table));
    }

    /// Marks this message and the earlier ones of its conversation.
    pub fn mark_read(&self, table: TableId, message: MessageId) {
        self.tell(|session| session.change(table, |table| table.mark_read(message)));
        self.call(Some(table), Request::MarkRead { message });
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.tell(|session| session.closing = true);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
