//! QUIC: one stream, each message behind its length.

use std::io;
use std::net::UdpSocket;
use std::sync::Arc;
use std::time::Duration;

use brink_protocol::codec::{CodecError, Encoding, QUIC_ALPN};
use quinn::crypto::rustls::QuicServerConfig;
use quinn::{Endpoint, EndpointConfig, Incoming, RecvStream, SendStream, TransportConfig};
use quinn_proto::RandomConnectionIdGenerator;
use tokio::io::AsyncReadExt;
use tokio::time::{timeout, timeout_at};
use tokio_tungstenite::tungstenite::Bytes;

use super::conversation::{
    Fault, Inbound, Opening, Outbound, PARTING, converse, handshake_deadline,
};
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
    let mut inbound = Frames { stream: receive, limit: hub.config.limits.message_bytes };
    let mut outbound = Sender { stream: send, torn: false };
    let _counted = hub.vitals.quic.open();
    converse(hub, &opening, &mut inbound, &mut outbound).await;
    // Closing discards what the peer has not yet read, so let it close first.
    if outbound.stream.finish().is_ok() {
        timeout(PARTING, connection.closed()).await.ok();
    }
    connection.close(0_u8.into(), b"");
    Some(())
}

struct Frames {
    stream: RecvStream,
    limit: usize,
}

impl Inbound for Frames {
    async fn receive(&mut self) -> Result<Option<Bytes>, Fault> {
        let size = self.stream.read_u32().await.map_err(|_| Fault::Closed)? as usize;
        if size > self.limit {
            return Err(Fault::Message(CodecError::TooLarge { size, limit: self.limit }));
        }
        let mut message = vec![0; size];
        self.stream.read_exact(&mut message).await.map_err(|_| Fault::Closed)?;
        Ok(Some(message.into()))
    }
}

struct Sender {
    stream: SendStream,
    /// A send was cancelled part-way, so nothing more can be framed.
    torn: bool,
}

impl Outbound for Sender {
    async fn feed(&mut self, message: Bytes) -> io::Result<()> {
        if std::mem::replace(&mut self.torn, true) {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        let length = u32::try_from(message.len()).map_err(io::Error::other)?;
        self.stream
            .write_all_chunks(&mut [Bytes::copy_from_slice(&length.to_be_bytes()), message])
            .await?;
        self.torn = false;
        Ok(())
    }

    /// QUIC's keep-alives are not seen here, so its clients must send their own requests.
    async fn probe(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// quinn's own task sends whatever has been written.
    async fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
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
