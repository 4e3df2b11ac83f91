//! The loop that connects a session to the network, again and again.

use std::time::{Duration, Instant};

use brink_protocol::{Refused, Request, Update};
use futures_util::FutureExt;
use tokio::time::{sleep, timeout};

use crate::remote::Shared;
use crate::{Connection, ConnectionError, Status, dial};

/// A ping goes out after this long with nothing sent.
pub const PING_AFTER: Duration = Duration::from_secs(12);
/// A connection is dead when a call has waited this long and nothing at all has arrived.
const ANSWER_WITHIN: Duration = Duration::from_secs(10);
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
const LONGEST_BACKOFF: Duration = Duration::from_secs(10);
/// How long closing waits for the player's last edits to be stored.
const LAST_WORDS: Duration = Duration::from_secs(1);

enum Ended {
    Lost(String),
    /// Trying again as things stand would not help.
    Stopped(Refused),
    Closed,
}

impl From<ConnectionError> for Ended {
    fn from(error: ConnectionError) -> Self {
        Self::Lost(error.to_string())
    }
}

fn stopped(reason: impl ToString) -> Ended {
    Ended::Stopped(Refused::new(Refused::UNAVAILABLE, reason))
}

fn silent() -> Ended {
    Ended::Lost("the server stopped answering".to_owned())
}

pub(crate) async fn drive(shared: &Shared) {
    let mut backoff = FIRST_BACKOFF;
    loop {
        let ended = tokio::select! {
            connected = connect(shared) => connected,
            () = shared.until(|session| session.closing) => return,
        };
        let ended = match ended {
            Ok(mut connection) => {
                let began = Instant::now();
                let Err(ended) = converse(shared, &mut connection).await;
                if matches!(ended, Ended::Closed) {
                    connection.close().await;
                }
                if began.elapsed() > LONGEST_BACKOFF {
                    backoff = FIRST_BACKOFF;
                }
                ended
            }
            // A link that never worked is more likely wrong than unlucky, so the player is told.
            Err(Ended::Lost(reason)) if shared.lock().model.server.is_none() => stopped(reason),
            Err(ended) => ended,
        };

        let retried =
            shared.until(|session| session.closing || session.model.status == Status::Connecting);
        match ended {
            Ended::Closed => return,
            Ended::Stopped(refused) => {
                shared.announce(|session| session.set_status(Status::Stopped(refused)));
                retried.await;
            }
            Ended::Lost(reason) => {
                tracing::info!(?reason, "reconnecting");
                shared.announce(|session| session.set_status(Status::Reconnecting(reason)));
                // Jitter keeps a restarted server's clients from all coming back at once.
                let _ = timeout(backoff.mul_f64(rand::random_range(0.5..1.0)), retried).await;
                backoff = (backoff * 2).min(LONGEST_BACKOFF);
            }
        }
    }
}

async fn hear(connection: &mut Connection) -> Result<Update, Ended> {
    match connection.recv().await? {
        Update::Goodbye { reason, retry: true } => Err(Ended::Lost(reason)),
        Update::Goodbye { reason, retry: false } => Err(stopped(reason)),
        update => Ok(update),
    }
}

async fn connect(shared: &Shared) -> Result<Connection, Ended> {
    let (login, call) = {
        let session = shared.lock();
        (session.login.clone(), session.sign_in())
    };
    let mut connection = dial(&login.link, login.transport).await.map_err(|error| {
        if error.is_final() { stopped(error) } else { Ended::Lost(error.to_string()) }
    })?;
    let sent = Instant::now();
    connection.send(&call).await?;
    loop {
        match timeout(ANSWER_WITHIN, hear(&mut connection)).await.map_err(|_| silent())?? {
            Update::Done { id, reply } if id == call.id => {
                let by = connection.transport();
                shared.announce(|session| session.signed_in(reply, by, sent, Instant::now()));
                return Ok(connection);
            }
            Update::Refused { id, refused } if id == call.id => {
                let busy = [Refused::SLOW_DOWN, Refused::UNAVAILABLE].contains(&&*refused.code);
                return Err(if busy {
                    Ended::Lost(refused.reason)
                } else {
                    Ended::Stopped(refused)
                });
            }
            update => shared.announce(|session| session.hear(update, Instant::now())),
        }
    }
}

async fn converse(
    shared: &Shared,
    connection: &mut Connection,
) -> Result<std::convert::Infallible, Ended> {
    let (mut spoke, mut heard) = (Instant::now(), Instant::now());
    let mut closing_by = None;
    loop {
        let now = Instant::now();
        let (call, wait) = {
            let mut session = shared.lock();
            if session.closing
                && (session.settled() || now >= *closing_by.get_or_insert(now + LAST_WORDS))
            {
                return Err(Ended::Closed);
            }
            let oldest = session.outbox.iter().filter_map(|waiting| waiting.sent).min();
            let dead_at = oldest.map(|sent| sent.max(heard) + ANSWER_WITHIN);
            if dead_at.is_some_and(|dead_at| now >= dead_at) {
                return Err(silent());
            }
            if now >= spoke + PING_AFTER {
                session.upkeep(None, Request::Ping {});
                spoke = now;
            }
            let call = session.next_call(now);
            let paced = session.has_unsent().then(|| now + session.outbox.wait(now));
            let alarms = [dead_at, paced, closing_by].into_iter().flatten();
            (call, alarms.fold(spoke + PING_AFTER, Instant::min) - now)
        };
        if let Some(call) = call {
            timeout(ANSWER_WITHIN, connection.send(&call)).await.map_err(|_| silent())??;
            spoke = now;
            continue;
        }
        let first = tokio::select! {
            update = hear(connection) => update,
            () = shared.poked.notified() => continue,
            () = sleep(wait) => continue,
        };
        heard = Instant::now();
        // An idle window must not be woken to draw nothing new.
        if first.as_ref().is_ok_and(|update| shared.lock().is_heartbeat(update)) {
            shared.lock().hear(first?, heard);
            continue;
        }
        // One change is several updates. Taking them together keeps half of it off the screen.
        let mut updates = vec![first];
        while updates.last().is_some_and(Result::is_ok) && updates.len() < 256 {
            let Some(next) = hear(connection).now_or_never() else { break };
            updates.push(next);
        }
        shared.announce(|session| {
            updates.into_iter().try_for_each(|update| update.map(|it| session.hear(it, heard)))
        })?;
    }
}
