//! One connection from its hello to its goodbye, on any transport.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use brink_protocol::codec::{CodecError, Encoding};
use brink_protocol::{Greeting, Refused, Update, limits};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::Bytes;

use super::gate::Pass;
use crate::Limits;
use crate::hub::Hub;
use crate::net::peer::{Dialect, Farewell, Outgoing, Peer};
use crate::net::session::Session;

const IDLE: Duration = Duration::from_secs(limits::IDLE_SECONDS);
/// Refusing at full speed would let a flood keep a core busy.
const REBUKE: Duration = Duration::from_millis(10);
/// How long a closing connection gets to take its last message.
pub(crate) const PARTING: Duration = Duration::from_secs(2);

pub(super) enum Fault {
    Closed,
    Message(CodecError),
}

/// Whether it is any use for the client to come back.
pub(super) enum Ending {
    ForNow,
    ForGood,
}

pub(super) trait Inbound: Send {
    /// `None` is a sign of life with no message in it.
    fn receive(&mut self) -> impl Future<Output = Result<Option<Bytes>, Fault>> + Send;
}

pub(super) trait Outbound: Send {
    /// May keep the message until the next flush. Must leave the stream whole if it is cancelled,
    /// or make later messages fail.
    fn feed(&mut self, message: Bytes) -> impl Future<Output = io::Result<()>> + Send;

    /// Feeds a request for a sign of life. A browser answers it even for a tab whose timers sleep.
    fn probe(&mut self) -> impl Future<Output = io::Result<()>> + Send;

    fn flush(&mut self) -> impl Future<Output = io::Result<()>> + Send;
}

/// What is known of a connection once its transport is up.
pub(crate) struct Opening {
    pub pass: Pass,
    pub encoding: Encoding,
    pub hello_by: Instant,
}

pub(crate) fn handshake_deadline(hub: &Hub) -> Instant {
    Instant::now() + Duration::from_secs(hub.config.limits.handshake_seconds)
}

/// Returns when the transport should be closed.
pub(super) async fn converse(
    hub: Arc<Hub>,
    opening: &Opening,
    inbound: &mut impl Inbound,
    outbound: &mut impl Outbound,
) -> Ending {
    let encoding = opening.encoding;
    let refuse = |reason: String| Greeting::Refused { reason };
    let hello = tokio::select! {
        hello = timeout_at(opening.hello_by, first_message(inbound)) => hello,
        () = hub.stopping() => return Ending::ForNow,
    };
    let passing = hello.is_err() || opening.pass.refusal.is_some();
    let greeting = match (hello, &opening.pass.refusal) {
        (Ok(Err(Fault::Closed)), _) => return Ending::ForNow,
        (_, Some(refusal)) => refuse(refusal.clone()),
        (Err(_), _) => refuse(format!(
            "the handshake must finish in {} seconds",
            hub.config.limits.handshake_seconds
        )),
        (Ok(Err(Fault::Message(error))), _) => refuse(error.to_string()),
        (Ok(Ok(hello)), _) => encoding
            .decode_hello(&hello)
            .map_or_else(|error| refuse(error.to_string()), |hello| hello.answer()),
    };
    let sent = send_briefly(outbound, encoding.encode_greeting(&greeting).into()).await;
    let (true, Greeting::Welcome { version }) = (sent, greeting) else {
        return if passing { Ending::ForNow } else { Ending::ForGood };
    };
    let dialect = Dialect { encoding, version };

    let (peer, pulse) = (Peer::new(), Pulse::default());
    let session = Session::new(hub.clone(), peer.clone(), opening.pass.origin);
    let farewell = tokio::select! {
        // In this order a reply is in the outbox before the updates that came with it are written.
        biased;
        farewell = listen(session, &peer, &pulse, inbound, dialect, &hub.config.limits) => farewell,
        () = speak(&peer, &pulse, outbound, dialect) => None,
        farewell = peer.dismissed() => farewell,
        () = hub.stopping() => Some(Farewell::for_now("The server is stopping")),
    };
    let Some(Farewell { reason, retry }) = farewell else { return Ending::ForNow };
    if let Some(goodbye) = Outgoing::new(Update::Goodbye { reason, retry }).bytes(dialect) {
        send_briefly(outbound, goodbye).await;
    }
    if retry { Ending::ForNow } else { Ending::ForGood }
}

async fn first_message(inbound: &mut impl Inbound) -> Result<Bytes, Fault> {
    loop {
        match inbound.receive().await? {
            Some(message) => return Ok(message),
            None => tokio::time::sleep(REBUKE).await,
        }
    }
}

/// How the half that listens has the half that speaks flush, with or without a probe.
#[derive(Default)]
struct Pulse {
    due: Notify,
    probe: AtomicBool,
}

impl Pulse {
    /// What comes next, or `None` after too long a silence, half-way through which it probes.
    async fn listen<T>(&self, next: impl Future<Output = T>) -> Option<T> {
        let mut next = pin!(next);
        for last in [false, true] {
            match timeout(IDLE / 2, &mut next).await {
                Ok(heard) => return Some(heard),
                Err(_) if last => {}
                Err(_) => {
                    self.probe.store(true, Relaxed);
                    self.due.notify_one();
                }
            }
        }
        None
    }
}

/// Says whether the message went, without waiting long for it.
async fn send_briefly(outbound: &mut impl Outbound, message: Bytes) -> bool {
    let send = async {
        outbound.feed(message).await?;
        outbound.flush().await
    };
    matches!(timeout(PARTING, Box::pin(send)).await, Ok(Ok(())))
}

/// Returns when the connection breaks, or its reader takes nothing for too long.
async fn speak(peer: &Peer, pulse: &Pulse, outbound: &mut impl Outbound, dialect: Dialect) {
    loop {
        tokio::select! {
            biased;
            () = peer.posted() => {}
            () = pulse.due.notified() => {}
        }
        if pulse.probe.swap(false, Relaxed) {
            let Ok(Ok(())) = timeout(IDLE, outbound.probe()).await else { return };
        }
        let mut waiting = Vec::new();
        while let Some((update, written)) = peer.take() {
            waiting.extend(written);
            let Some(message) = update.bytes(dialect) else { continue };
            let Ok(Ok(())) = timeout(IDLE, outbound.feed(message)).await else { return };
        }
        let Ok(Ok(())) = timeout(IDLE, outbound.flush()).await else { return };
    }
}

async fn listen(
    mut session: Session,
    peer: &Peer,
    pulse: &Pulse,
    inbound: &mut impl Inbound,
    dialect: Dialect,
    limits: &Limits,
) -> Option<Farewell> {
    let mut allowance = Allowance::new(limits);
    loop {
        let call = match pulse.listen(inbound.receive()).await {
            None => {
                return Some(Farewell::for_now(format!(
                    "Nothing came from you for {} seconds",
                    IDLE.as_secs()
                )));
            }
            Some(Err(Fault::Closed)) => return None,
            Some(Err(Fault::Message(error))) => Err(error),
            Some(Ok(Some(message))) => dialect.encoding.decode_call(&message),
            Some(Ok(None)) => {
                // The flush finds out a client that pings and never reads the answers.
                pulse.due.notify_one();
                allowance.spend().await.ok();
                continue;
            }
        };
        let (id, call) = match call {
            Ok(call) => (call.id, Ok(call)),
            Err(CodecError::UnknownKind { id: Some(id) }) => (
                id,
                Err(Refused::new(
                    Refused::UNKNOWN,
                    "This server does not know that kind of request; it may need updating",
                )),
            ),
            Err(error) => {
                return Some(Farewell::for_good(format!(
                    "The server has closed the connection: {error}"
                )));
            }
        };
        // Boxed, so that an idle connection does not hold room for its largest request.
        let answer = match allowance.spend().await.and(call) {
            Ok(call) => Box::pin(session.handle(call)).await,
            Err(refused) => Err(refused),
        };
        let answer = Outgoing::new(match answer {
            Ok(reply) => Update::Done { id, reply },
            Err(refused) => Update::Refused { id, refused },
        });
        Box::pin(session.encode(&answer, dialect)).await;
        peer.send_and_wait(answer).await;
    }
}

/// A token bucket.
struct Allowance {
    tokens: f64,
    counted: Instant,
    rate: u32,
    burst: u32,
}

impl Allowance {
    fn new(limits: &Limits) -> Self {
        let (rate, burst) = (limits.requests_per_second, limits.request_burst);
        Self { tokens: burst.into(), counted: Instant::now(), rate, burst }
    }

    async fn spend(&mut self) -> Result<(), Refused> {
        let (rate, burst) = (self.rate, self.burst);
        let earned = std::mem::replace(&mut self.counted, Instant::now()).elapsed().as_secs_f64()
            * f64::from(rate);
        self.tokens = (self.tokens + earned).min(burst.into());
        if self.tokens >= 1.0 {
            self.tokens -= 1.0;
            return Ok(());
        }
        tokio::time::sleep(REBUKE).await;
        Err(Refused::new(
            Refused::SLOW_DOWN,
            format!("This server takes {rate} requests a second, in bursts of {burst}"),
        ))
    }
}
