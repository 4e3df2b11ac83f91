//! A guest's connection to a host.

use std::time::Duration;

use brink_protocol::codec::QUIC_ALPN;
use brink_protocol::{Link, Relay};
use iroh::endpoint::{Connection, RecvStream, SendStream};
use iroh::{Endpoint, EndpointAddr, EndpointId};
use n0_future::time::timeout;

use crate::endpoint::{bind, url, waiting_at};

/// A relay says nothing of a key that is not there, so only silence shows that a host is away.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TunnelError {
    #[error("this link is damaged, since its key cannot be anyone's; ask the host for it again")]
    Damaged,
    #[error("the relay {0} does not answer; it or your network may be down")]
    RelayDown(String),
    #[error("the host is offline; they need to open Brinkmanship and host again")]
    HostAway,
    #[error("cannot connect through the relay: {0}")]
    Failed(String),
}

fn failed(cause: impl ToString) -> TunnelError {
    TunnelError::Failed(cause.to_string())
}

/// It has proved that the other end holds the link's key. The guest's own key is new each time, so
/// that a relay cannot follow a player from one game to the next.
#[non_exhaustive]
pub struct Tunnel {
    pub endpoint: Endpoint,
    pub connection: Connection,
    pub send: SendStream,
    pub recv: RecvStream,
}

impl Tunnel {
    pub async fn open(link: &Link) -> Result<Self, TunnelError> {
        let (relay, host) = address(link).ok_or(TunnelError::Damaged)?;
        let endpoint = bind(std::slice::from_ref(&relay), None, None).await.map_err(failed)?;
        let error = match timeout(PATIENCE, endpoint.connect(host, QUIC_ALPN)).await {
            Ok(Ok(connection)) => {
                let (send, recv) = connection.open_bi().await.map_err(failed)?;
                return Ok(Self { endpoint, connection, send, recv });
            }
            Ok(Err(error)) => failed(error),
            Err(_) if waiting_at(&endpoint).is_some() => TunnelError::HostAway,
            Err(_) => TunnelError::RelayDown(relay.host().to_owned()),
        };
        n0_future::task::spawn(async move { endpoint.close().await });
        Err(error)
    }
}

fn address(link: &Link) -> Option<(Relay, EndpointAddr)> {
    let (relay, key) = (link.relay()?, EndpointId::from_bytes(&link.fingerprint?.0).ok()?);
    let host = EndpointAddr::new(key).with_relay_url(url(&relay)?);
    Some((relay, host))
}
