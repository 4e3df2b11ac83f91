//! One connection from its hello to its goodbye, on either transport.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use brink_protocol::codec::{CodecError, Encoding};
use brink_protocol::{Greeting, Refused, Update, limits};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::Bytes;

use super::gate::Pass;
use crate::Limits;
use crate::hub::Hub;
use crate::net::peer::{Dialect, Farewell, Outgoing, Peer};
use crate::net::session::Session;

const IDLE: Duration = Duration::from_secs(limits::IDLE_SECONDS);
/// How long a closing connection gets to take its last message.
pub(super) const PARTING: Duration = Duration::from_secs(2);

pub(super) enum Fault {
    Closed,
    Message(CodecError),
}

pub(super) trait Inbound: Send {
    fn receive(&mut self) -> impl Future<Output = Result<Bytes, Fault>> + Send;
}

pub(super) trait Outbound: Send {
    /// May keep the message until the next flush. Must leave the stream whole if it is cancelled,
    /// or make later messages fail.
    fn feed(&mut self, message: Bytes) -> impl Future<Output = io::Result<()>> + Send;

    fn flush(&mut self) -> impl Future<Output = io::Result<()>> + Send;
}

/// What is known of a connection once its transport is up.
pub(super) struct Opening {
    pub pass: Pass,
    pub encoding: Encoding,
    pub hello_by: Instant,
}

pub(super) fn handshake_deadline(hub: &Hub) -> Instant {
    Instant::now() + Duration::from_secs(hub.config.limits.handshake_seconds)
}

/// Returns when the transport should be closed.
pub(super) async fn converse(
    hub: Arc<Hub>,
    opening: &Opening,
    inbound: &mut impl Inbound,
    outbound: &mut impl Outbound,
) {
    let encoding = opening.encoding;
    let refuse = |reason: String| Greeting::Refused { reason };
    let hello = tokio::select! {
        hello = timeout_at(opening.hello_by, inbound.receive()) => hello,
        () = hub.stopping() => return,
    };
    let greeting = match (hello, &opening.pass.refusal) {
        (Ok(Err(Fault::Closed)), _) => return,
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
    let (true, Greeting::Welcome { version }) = (sent, greeting) else { return };
    let dialect = Dialect { encoding, version };

    let peer = Peer::new();
    let session = Session::new(hub.clone(), peer.clone(), opening.pass.address);
    let farewell = tokio::select! {
        // In this order a reply is in the outbox before the updates that came with it are written.
        biased;
        farewell = listen(session, &peer, inbound, encoding, &hub.config.limits) => farewell,
        () = speak(&peer, outbound, dialect) => None,
        farewell = peer.dismissed() => farewell,
        () = hub.stopping() => Some(Farewell::for_now("The server is stopping")),
    };
    if let Some(Farewell { reason, retry }) = farewell
        && let Some(goodbye) = Outgoing::new(Update::Goodbye { reason, retry }).bytes(dialect)
    {
        send_briefly(outbound, goodbye).await;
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
async fn speak(peer: &Peer, outbound: &mut impl Outbound, dialect: Dialect) {
    loop {
        peer.posted().await;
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
    inbound: &mut impl Inbound,
    encoding: Encoding,
    limits: &Limits,
) -> Option<Farewell> {
    let mut allowance = Allowance::new(limits);
    loop {
        let call = match timeout(IDLE, inbound.receive()).await {
            Err(_) => {
                return Some(Farewell::for_now(format!(
                    "Nothing came from you for {} seconds",
                    IDLE.as_secs()
                )));
            }
            Ok(Err(Fault::Closed)) => return None,
            Ok(Err(Fault::Message(error))) => Err(error),
            Ok(Ok(message)) => encoding.decode_call(&message),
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
        peer.send_and_wait(Outgoing::new(match answer {
            Ok(reply) => Update::Done { id, reply },
            Err(refused) => Update::Refused { id, refused },
        }))
        .await;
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
        // Refusing at full speed would let a flood keep a core busy.
        tokio::time::sleep(Duration::from_millis(10)).await;
        Err(Refused::new(
            Refused::SLOW_DOWN,
            format!("This server takes {rate} requests a second, in bursts of {burst}"),
        ))
    }
}
