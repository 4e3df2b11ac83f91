//! From a link to a verified connection.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use brink_protocol::codec::{self, Encoding};
use brink_protocol::{Fingerprint, Hello, Link, limits};
use brink_relay::{Tunnel, TunnelError};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use quinn::crypto::rustls::QuicClientConfig;
use rustls::pki_types::ServerName;
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};
use tokio_tungstenite::tungstenite::ClientRequestBuilder;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::Connection;
use super::connection::{Carrier, Framed, Socket};
use super::trust::Trust;
use crate::{Transport, greeting};

/// In the answer to a WebSocket's upgrade: the fingerprint of the key that the server made.
const OWN_KEY_HEADER: &str = "brink-key";
const PATIENCE: Duration = Duration::from_secs(10);
/// A closed UDP port is silent, so once TCP has failed QUIC gets only this much longer.
const AFTER_TCP: Duration = Duration::from_millis(1500);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DialError {
    #[error("cannot find the host {host}; check the link and your network")]
    UnknownHost { host: String },
    #[error("{address} refused the connection; check that the server is running on that port")]
    Refused { address: String },
    #[error(
        "{address} does not answer; the server may be down, or a firewall or router in the way"
    )]
    Silent { address: String },
    #[error(
        "the server at {host} does not have the key that the link's fingerprint names; \
         ask the host for a fresh link"
    )]
    Fingerprint { host: String },
    #[error(
        "the certificate of {host} cannot be trusted ({cause}); \
         use the server's whole link, with the fingerprint after the #"
    )]
    Untrusted { host: String, cause: String },
    /// The server's own words, as when the two share no protocol version.
    #[error("the server turned this client away: {reason}")]
    TurnedAway { reason: String },
    #[error("cannot connect to {address}: {cause}")]
    Failed { address: String, cause: String },
    #[error(transparent)]
    Relay(#[from] TunnelError),
}

impl DialError {
    /// Whether the server answered, and trying again would get the same answer.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Fingerprint { .. } | Self::Untrusted { .. } | Self::TurnedAway { .. })
            || *self == Self::Relay(TunnelError::Damaged)
    }
}

/// Connects, checks the server's key or certificate, and says hello. With no transport named, both
/// are tried at once and the first to answer is kept. A link through a relay has only the one way.
pub async fn dial(link: &Link, transport: Option<Transport>) -> Result<Connection, DialError> {
    if link.relay().is_some() {
        let Tunnel { endpoint, connection, send, recv, .. } = Box::pin(Tunnel::open(link)).await?;
        let socket = Socket::Quic(Framed::new(send, recv), Carrier::Relay(endpoint, connection));
        return greet(link, socket, None).await;
    }
    let trust = Trust::of(link)?;
    let mut deadline = Instant::now() + PATIENCE;
    let addresses = timeout_at(deadline, addresses(link)).await.unwrap_or_default();
    if addresses.is_empty() {
        return Err(DialError::UnknownHost { host: link.host.clone() });
    }

    let both = [Transport::WebSocket, Transport::Quic];
    let transports = both.into_iter().filter(|&each| transport.is_none_or(|only| only == each));
    let mut attempts = FuturesUnordered::new();
    for transport in transports {
        for &address in &addresses {
            let attempt = Attempt { link, address, trust: &trust };
            attempts.push(async move { (transport, attempt.by(transport).await) });
        }
    }

    let mut failure = None;
    let mut tcp_failures = 0;
    while let Ok(Some((transport, result))) = timeout_at(deadline, attempts.next()).await {
        let error = match result {
            Ok(connection) => return Ok(connection),
            Err(error) => trust.objection().unwrap_or(error),
        };
        if error.is_final() {
            return Err(error);
        }
        if transport == Transport::WebSocket {
            tcp_failures += 1;
            if tcp_failures == addresses.len() {
                deadline = deadline.min(Instant::now() + AFTER_TCP);
            }
        }
        if failure.is_none() || matches!(error, DialError::Refused { .. }) {
            failure = Some(error);
        }
    }
    Err(failure.unwrap_or_else(|| DialError::Silent { address: link.authority() }))
}

fn failed<E: ToString>(link: &Link) -> impl Fn(E) -> DialError {
    |cause| DialError::Failed { address: link.authority(), cause: cause.to_string() }
}

async fn greet(
    link: &Link,
    socket: Socket,
    own_key: Option<Fingerprint>,
) -> Result<Connection, DialError> {
    let mut connection = Connection { socket, version: 0, own_key };
    let hello = Encoding::Binary.encode_hello(Hello::OURS);
    connection.send_bytes(hello).await.map_err(failed(link))?;
    let greeting = connection.recv_bytes().await.map_err(failed(link))?;
    let greeting = Encoding::Binary.decode_greeting(&greeting).map_err(failed(link))?;
    connection.version = greeting::agreed(greeting, greeting::UPDATE_CLIENT)
        .map_err(|reason| DialError::TurnedAway { reason })?;
    Ok(connection)
}

/// The host's first address of each family.
async fn addresses(link: &Link) -> Vec<SocketAddr> {
    let found = tokio::net::lookup_host((link.host.as_str(), link.port)).await;
    let mut found: Vec<SocketAddr> = found.into_iter().flatten().collect();
    found.sort_by_key(SocketAddr::is_ipv6);
    found.dedup_by_key(|address| address.is_ipv6());
    found
}

struct Attempt<'a> {
    link: &'a Link,
    address: SocketAddr,
    trust: &'a Arc<Trust>,
}

impl Attempt<'_> {
    async fn by(&self, transport: Transport) -> Result<Connection, DialError> {
        let (socket, own_key) = match transport {
            Transport::WebSocket => self.websocket().await?,
            Transport::Quic => (self.quic().await?, None),
        };
        greet(self.link, socket, own_key).await
    }

    fn failed<E: ToString>(&self) -> impl Fn(E) -> DialError {
        failed(self.link)
    }

    async fn websocket(&self) -> Result<(Socket, Option<Fingerprint>), DialError> {
        let tcp = TcpStream::connect(self.address).await.map_err(|error| match error.kind() {
            ErrorKind::ConnectionRefused => DialError::Refused { address: self.link.authority() },
            _ => self.failed()(error),
        })?;
        tcp.set_nodelay(true).map_err(self.failed())?;
        let name = ServerName::try_from(self.link.host.clone()).map_err(self.failed())?;
        let connector = tokio_rustls::TlsConnector::from(self.trust.config(b"http/1.1"));
        let tls = connector.connect(name, tcp).await.map_err(self.failed())?;

        let uri = format!("wss://{}{}", self.link.authority(), codec::WEBSOCKET_PATH);
        let request = ClientRequestBuilder::new(uri.parse().map_err(self.failed())?)
            .with_sub_protocol(Encoding::Binary.subprotocol());
        let config = WebSocketConfig::default()
            .read_buffer_size(4096)
            .write_buffer_size(0)
            .max_message_size(Some(limits::UPDATE_BYTES))
            .max_frame_size(Some(limits::UPDATE_BYTES));
        let upgrade = tokio_tungstenite::client_async_with_config(request, tls, Some(config));
        let (socket, answer) = upgrade.await.map_err(self.failed())?;
        let key = answer.headers().get(OWN_KEY_HEADER);
        let key = key.and_then(|key| hex::FromHex::from_hex(key).ok()).map(Fingerprint);
        Ok((Socket::WebSocket(Box::new(socket)), key))
    }

    async fn quic(&self) -> Result<Socket, DialError> {
        let local = match self.address {
            SocketAddr::V4(_) => SocketAddr::from((Ipv4Addr::UNSPECIFIED, 0)),
            SocketAddr::V6(_) => SocketAddr::from((Ipv6Addr::UNSPECIFIED, 0)),
        };
        let endpoint = quinn::Endpoint::client(local).map_err(self.failed())?;
        let tls = QuicClientConfig::try_from(self.trust.config(codec::QUIC_ALPN));
        let mut transport = quinn::TransportConfig::default();
        transport
            .keep_alive_interval(Some(Duration::from_secs(12)))
            .max_concurrent_bidi_streams(0u32.into())
            .max_concurrent_uni_streams(0u32.into())
            .datagram_receive_buffer_size(None);
        let mut config = quinn::ClientConfig::new(Arc::new(tls.map_err(self.failed())?));
        config.transport_config(Arc::new(transport));

        let connecting = endpoint.connect_with(config, self.address, &self.link.host);
        let connection = connecting.map_err(self.failed())?.await.map_err(self.failed())?;
        let (send, recv) = connection.open_bi().await.map_err(self.failed())?;
        Ok(Socket::Quic(Framed::new(send, recv), Carrier::Port(endpoint, connection)))
    }
}
