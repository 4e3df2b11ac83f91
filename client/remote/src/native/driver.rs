//! The thread that does on the network what the machine says.

use std::future::pending;
use std::io;
use std::sync::{Arc, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use tokio::time::{sleep, timeout};

use super::introduction::{Acquaintance, reach};
use super::{Connection, ConnectionError, DialError};
use crate::machine::{ANSWER_WITHIN, Event, Transmit};
use crate::remote::{Next, Shared};
use crate::{Model, Remote};

/// Timers stand still while the computer sleeps, so only a look at the clock shows that it has.
const LONGEST_NAP: Duration = Duration::from_secs(2);
const BATCH: usize = 256;

/// Dropping it waits for the machine to close.
pub(crate) struct Driver(Option<JoinHandle<()>>);

impl Driver {
    pub(crate) fn start(shared: Arc<Shared>) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let thread = std::thread::Builder::new().name("remote".to_owned()).spawn(move || {
            runtime.block_on(drive(&shared));
            // A name lookup cannot be cancelled, and nobody should wait for it.
            runtime.shutdown_background();
        })?;
        Ok(Self(Some(thread)))
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            let _ = thread.join();
        }
    }
}

impl Remote {
    /// Blocks until `found` gives something, asking it again after every change. A browser cannot
    /// block, and lacks this.
    pub fn wait_for<T>(
        &self,
        limit: Duration,
        mut found: impl FnMut(&Model) -> Option<T>,
    ) -> Option<T> {
        let began = Instant::now();
        let mut state = self.shared.lock();
        loop {
            if let Some(found) = found(&state.machine.session.model) {
                return Some(found);
            }
            let left = limit.checked_sub(began.elapsed())?;
            let woken = self.shared.changed.wait_timeout(state, left);
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

enum Line {
    Down,
    Dialling(LocalBoxFuture<'static, Result<(Connection, Acquaintance), DialError>>),
    Up(Connection),
}

async fn drive(shared: &Shared) {
    let (mut line, mut known) = (Line::Down, None);
    let mut relayed = false;
    loop {
        // A direct way comes and goes without a message, so it is looked for after every nap.
        if let Line::Up(connection) = &line
            && relayed != connection.is_relayed()
        {
            relayed = !relayed;
            shared.handle([Event::Relayed(relayed)]);
        }
        match shared.next() {
            Next::Do(Transmit::Dial) => {
                line = Line::Dialling(reach(shared.login(), known.clone()).boxed_local());
            }
            Next::Do(Transmit::Call(call)) => {
                let Line::Up(connection) = &mut line else { continue };
                match timeout(ANSWER_WITHIN, connection.send(&call)).await {
                    Ok(Ok(())) => {}
                    Ok(Err(error)) => shared.handle([lost(error)]),
                    Err(_) => shared.handle([lost("the server stopped answering")]),
                }
            }
            Next::Do(Transmit::HangUp) => line = Line::Down,
            Next::Do(Transmit::Close) => break,
            Next::Wait(wait) => tokio::select! {
                events = line.listen(&mut known) => shared.handle(events),
                () = shared.poked() => {}
                () = sleep(wait.map_or(Duration::MAX, |wait| wait.min(LONGEST_NAP))) => {}
            },
        }
    }
    if let Line::Up(connection) = line {
        connection.close().await;
    }
}

fn lost(cause: impl ToString) -> Event {
    Event::Lost(cause.to_string())
}

impl Line {
    /// Cancelling the wait loses nothing.
    async fn listen(&mut self, known: &mut Option<Acquaintance>) -> Vec<Event> {
        match self {
            Self::Down => pending().await,
            Self::Dialling(dialling) => {
                let dialled = dialling.await;
                *self = Self::Down;
                vec![match dialled {
                    Ok((connection, acquaintance)) => {
                        let (by, version) = (connection.transport(), connection.version());
                        *self = Self::Up(connection);
                        let credentials = known.insert(acquaintance).credentials();
                        Event::Connected { by, version, credentials }
                    }
                    Err(error) if error.is_final() => Event::TurnedAway(error.to_string()),
                    Err(error) => lost(error),
                }]
            }
            Self::Up(connection) => {
                let event =
                    |heard: Result<_, ConnectionError>| heard.map_or_else(lost, Event::Update);
                // One change is several updates. Taking them together keeps half of it off the
                // screen.
                let mut events = vec![event(connection.recv().await)];
                while matches!(events.last(), Some(Event::Update(_))) && events.len() < BATCH {
                    let Some(next) = connection.recv().now_or_never() else { break };
                    events.push(event(next));
                }
                events
            }
        }
    }
}
