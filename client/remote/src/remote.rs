//! The handle that an interface, a bot or a test holds.

use std::future::poll_fn;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::time::Duration;

use brink_protocol::club::Personal;
use brink_protocol::{
    DecisionId, Frame, Link, LobbyQuery, MessageId, Request, Secret, TableId, Time, Viewer,
};
use futures_util::task::AtomicWaker;
use web_time::Instant;

use crate::clock::{self, Clock};
use crate::machine::{Event, Machine, Transmit, unavailable};
use crate::outbox::{Purpose, Waiting};
use crate::platform::Driver;
use crate::session::Session;
use crate::storage::Storage;
use crate::{Model, OpenTable, Ticket, Transport};

/// Given a table as it now stands, and those of its frames that are new, it says what is wrong
/// with them. A table that fails is emptied, and [`OpenTable::refused`] gives the reason.
pub type Inspector = fn(&OpenTable, &[Frame]) -> Result<(), String>;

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
    /// Looks over what arrives for a table, before the model shows it.
    pub inspector: Inspector,
    /// The profile to ask, if the link's host may be a server that it knows by its key.
    pub(crate) introduce_to: Option<Arc<dyn Storage>>,
}

impl Login {
    pub fn new(link: Link, secret: Secret, name: impl Into<String>) -> Self {
        Self {
            link,
            secret,
            name: name.into(),
            password: None,
            transport: None,
            bot: false,
            inspector: |_, _| Ok(()),
            introduce_to: None,
        }
    }
}

pub(crate) struct State {
    pub(crate) machine: Machine,
    clock: Clock,
}

/// What a driver does next.
pub(crate) enum Next {
    Do(Transmit),
    /// For this long at most, or until the network or a poke has something.
    Wait(Option<Duration>),
}

/// The machine and its clock, as the owner and the driver share them.
pub(crate) struct Shared {
    state: Mutex<State>,
    poked: AtomicBool,
    driver: AtomicWaker,
    /// The model has changed, and not by the owner's hand.
    pub(crate) changed: Condvar,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Shared {
    pub(crate) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The owner is woken with the lock released, since it may well look at the model.
    fn run<T>(&self, step: impl FnOnce(&mut Machine, Instant) -> T) -> T {
        let mut state = self.lock();
        let now = state.clock.now();
        let result = step(&mut state.machine, now);
        let changed = state.machine.take_changed();
        drop(state);
        if changed {
            self.changed.notify_all();
            (self.wake)();
        }
        result
    }

    pub(crate) fn login(&self) -> Login {
        self.lock().machine.session.login.clone()
    }

    pub(crate) fn handle(&self, events: impl IntoIterator<Item = Event>) {
        self.run(|machine, now| events.into_iter().for_each(|event| machine.handle(event, now)));
    }

    pub(crate) fn next(&self) -> Next {
        self.run(|machine, now| match machine.poll_transmit(now) {
            Some(transmit) => Next::Do(transmit),
            None => Next::Wait(machine.poll_timeout().map(|at| at.saturating_duration_since(now))),
        })
    }

    /// Tells the driver that there may be something to do.
    pub(crate) fn poke(&self) {
        self.poked.store(true, Ordering::SeqCst);
        self.driver.wake();
    }

    pub(crate) async fn poked(&self) {
        poll_fn(|context| {
            self.driver.register(context.waker());
            if self.poked.swap(false, Ordering::SeqCst) { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }
}

/// A connection that looks after itself, on a thread or a task of its own, whether or not its
/// owner is drawing. No method waits for the network but `wait_for`; what is asked while the
/// connection is down is sent when it is back.
///
/// Dropping it gives the last orders up to a second to be stored, and on a desktop waits for that.
pub struct Remote {
    pub(crate) shared: Arc<Shared>,
    driver: Option<Driver>,
}

impl Remote {
    /// `wake` is called from the connection's thread whenever the model or a ticket changes.
    pub fn connect(login: Login, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let mut remote = Self::undriven(login, wake);
        match Driver::start(remote.shared.clone()) {
            Ok(driver) => remote.driver = Some(driver),
            Err(error) => remote.shared.run(|machine, _| {
                machine.stop(unavailable(format!("cannot connect: {error}")), false);
            }),
        }
        remote
    }

    pub(crate) fn undriven(login: Login, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let mut clock = Clock::new();
        let machine = Machine::new(login, clock.now(), clock::wall());
        let shared = Shared {
            state: Mutex::new(State { machine, clock }),
            poked: AtomicBool::new(false),
            driver: AtomicWaker::new(),
            changed: Condvar::new(),
            wake: Box::new(wake),
        };
        Self { shared: Arc::new(shared), driver: None }
    }

    /// The owner is never woken from here: it may hold a lock that `wake` needs.
    fn command(&self, command: impl FnOnce(&mut Machine, Instant)) {
        let mut state = self.shared.lock();
        let now = state.clock.now();
        command(&mut state.machine, now);
        drop(state);
        self.shared.poke();
    }

    fn tell(&self, change: impl FnOnce(&mut Session)) {
        self.command(|machine, _| change(&mut machine.session));
    }

    /// Things as they stand. It does not change once taken.
    pub fn model(&self) -> Arc<Model> {
        self.shared.lock().machine.session.model.clone()
    }

    /// The server's time, whatever this computer's clock says.
    pub fn now(&self) -> Time {
        let mut state = self.shared.lock();
        let now = state.clock.now();
        state.machine.session.server_time(now)
    }

    /// Connects again now, after any change to the name or the password. Does nothing if online.
    pub fn retry(&self, change: impl FnOnce(&mut Login)) {
        self.command(|machine, now| machine.retry(change, now));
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

    /// Keeps the model's hall and lines current, and shows the player as online.
    pub fn watch_hall(&self, on: bool) {
        self.tell(|session| session.watch_hall(on));
    }

    pub fn dismiss_invitation(&self, invitation: TableId) {
        self.tell(|session| {
            Arc::make_mut(&mut session.model_mut().own)
                .invitations
                .retain(|it| it.table != invitation);
            session.upkeep(None, Request::Personal { act: Personal::Dismiss { invitation } });
        });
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
        self.command(Machine::close);
    }
}
