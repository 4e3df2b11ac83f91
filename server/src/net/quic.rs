//! QUIC, on the server's own port.

use std::io;
use std::net::UdpSocket;
use std::sync::Arc;
use std::time::Duration;

use brink_protocol::codec::{Encoding, QUIC_ALPN};
use quinn::crypto::rustls::QuicServerConfig;
use quinn::{Endpoint, EndpointConfig, Incoming, TransportConfig};
use quinn_proto::RandomConnectionIdGenerator;
use tokio::time::{timeout, timeout_at};

use super::conversation::{Opening, PARTING, handshake_deadline};
use super::framed;
use crate::hub::Hub;

pub(super) fn endpoint(socket: UdpSocket, mut tls: rustls::ServerConfig) -> io::Result<Endpoint> {
    tls.alpn_protocols = vec![QUIC_ALPN.to_vec()];
    // The defaults would let one peer hold 250 MB, and drop a quiet player after 30 seconds.
    let mut transport = TransportConfig::default();
    transport
        .max_concurrent_bidi_streams(1_u8.into())
        .max_concurrent_uni_streams(0_u8.into())
        .stream_receive_window((128_u32 << 10).into())
        .receive_window((256_u32 << 10).into())
        .send_window(1 << 20)
        .datagram_receive_buffer_size(None)
        .keep_alive_interval(Some(Duration::from_secs(10)));
    let crypto = QuicServerConfig::try_from(tls).map_err(io::Error::other)?;
    let mut config = quinn::ServerConfig::with_crypto(Arc::new(crypto));
    config.transport_config(Arc::new(transport)).max_incoming(4096);
    let mut endpoint = EndpointConfig::default();
    endpoint.cid_generator(|| Box::new(connection_ids()));
    Endpoint::new(endpoint, Some(config), socket, Arc::new(quinn::TokioRuntime))
}

/// The default ids have 24 random bits, and a retry's is not checked against those in use. Among
/// 10,000 connections, one handshake in 300 would be sent to a stranger's connection and lost.
fn connection_ids() -> RandomConnectionIdGenerator {
    RandomConnectionIdGenerator::new(8)
}

pub(super) async fn accept(hub: Arc<Hub>, endpoint: Endpoint) {
    loop {
        let incoming = tokio::select! {
            Some(incoming) = endpoint.accept() => incoming,
            () = hub.stopping() => break,
        };
        // Until it has answered a retry its address may be forged, and must not count against
        // that address's true owner.
        if incoming.remote_address_validated() {
            tokio::spawn(connection(hub.clone(), incoming));
        } else {
            incoming.retry().ok();
        }
    }
    // The port is free only once every connection has said goodbye, and `Server::stop` waits for
    // the hub.
    endpoint.set_server_config(None);
    timeout(PARTING * 2, endpoint.wait_idle()).await.ok();
    drop(endpoint);
    tokio::task::yield_now().await;
}

async fn connection(hub: Arc<Hub>, incoming: Incoming) -> Option<()> {
    let pass = hub.gate.admit(incoming.remote_address().ip())?;
    let opening = Opening { pass, encoding: Encoding::Binary, hello_by: handshake_deadline(&hub) };
    let handshake = async {
        let connection = incoming.await.ok()?;
        connection.accept_bi().await.ok().map(|streams| (connection, streams))
    };
    let (connection, (send, receive)) = tokio::select! {
        opened = timeout_at(opening.hello_by, handshake) => opened.ok()??,
        () = hub.stopping() => return None,
    };
    let _counted = hub.vitals.quic.open();
    // Closing discards what the peer has not yet read, so let it close first.
    if framed::converse(hub, &opening, send, receive).await.is_ok() {
        timeout(PARTING, connection.closed()).await.ok();
    }
    connection.close(0_u8.into(), b"");
    Some(())
}

#[cfg(test)]
mod tests {
    use quinn::ConnectionIdGenerator;

    #[test]
    fn a_full_server_never_draws_one_connection_id_twice() {
        let mut ids = super::connection_ids();
        let drawn: std::collections::HashSet<_> = (0..50_000).map(|_| ids.generate_cid()).collect();
        assert_eq!(drawn.len(), 50_000);
    }
}
