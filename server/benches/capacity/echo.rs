//! The floor: a bare WebSocket echo over TLS, tuned as the server is, with a task and a 64-slot
//! queue for each connection.

use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt, stream};
use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use serde_json::{Value, json};
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use crate::percentile;
use crate::process::{Process, Usage};

const EVERY: Duration = Duration::from_secs(10);

fn provider() -> Arc<CryptoProvider> {
    #[allow(deprecated)]
    let provider = ring::default_provider();
    Arc::new(CryptoProvider { kx_groups: vec![ring::kx_group::X25519], ..provider })
}

fn tuned() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(4096).write_buffer_size(0))
}

/// Prints its port and its certificate.
#[tokio::main]
pub async fn serve() {
    let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap();
    let certificate =
        rcgen::CertificateParams::new(["localhost".to_owned()]).unwrap().self_signed(&key).unwrap();
    let tls = rustls::ServerConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .unwrap();
    let key = PrivateKeyDer::try_from(key.serialize_der()).unwrap();
    let tls =
        tls.with_no_client_auth().with_single_cert(vec![certificate.der().clone()], key).unwrap();
    let tls = tokio_rustls::TlsAcceptor::from(Arc::new(tls));
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let listener = socket.listen(4096).unwrap();
    println!("{}\n{}", listener.local_addr().unwrap(), hex::encode(certificate.der()));
    while let Ok((tcp, _)) = listener.accept().await {
        let tls = tls.clone();
        tokio::spawn(async move {
            tcp.set_nodelay(true).ok()?;
            let handshake = async {
                tokio_tungstenite::accept_async_with_config(tls.accept(tcp).await.ok()?, tuned())
                    .await
                    .ok()
            };
            let mut socket = Box::pin(handshake).await?;
            let (outbox, mut queue) = tokio::sync::mpsc::channel(64);
            loop {
                tokio::select! {
                    message = socket.next() => outbox.try_send(message?.ok()?).ok()?,
                    Some(message) = queue.recv() => socket.send(message).await.ok()?,
                    else => return Some(()),
                }
            }
        });
    }
}

/// Each connection sends 100 bytes every ten seconds.
#[tokio::main(flavor = "current_thread")]
pub async fn measure(connections: u32, seconds: u64) -> Value {
    let mut server =
        Process::run(Command::new(std::env::current_exe().unwrap()).arg("--echo-server"));
    let (address, mut roots) = (server.line(), rustls::RootCertStore::empty());
    roots.add(CertificateDer::from(hex::decode(server.line()).unwrap())).unwrap();
    let tls = rustls::ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .unwrap();
    let tls = tokio_rustls::TlsConnector::from(Arc::new(
        tls.with_root_certificates(roots).with_no_client_auth(),
    ));
    let idle = server.usage();
    let connect = async |_| {
        let tcp = TcpStream::connect(&address).await.unwrap();
        tcp.set_nodelay(true).unwrap();
        let stream = tls.connect("localhost".try_into().unwrap(), tcp).await.unwrap();
        tokio_tungstenite::client_async_with_config("wss://localhost/", stream, tuned())
            .await
            .unwrap()
            .0
    };
    let sockets: Vec<_> =
        stream::iter(0..connections).map(connect).buffer_unordered(16).collect().await;

    let (connected, start) = (server.usage(), Instant::now());
    let mut clients = tokio::task::JoinSet::new();
    for mut socket in sockets {
        clients.spawn(async move {
            let (mut due, mut trips) = (start + EVERY.mul_f64(rand::random()), Vec::new());
            while due < start + Duration::from_secs(seconds) {
                sleep_until(due).await;
                let sent = Instant::now();
                socket.send(Message::binary(vec![0; 100])).await.unwrap();
                socket.next().await.unwrap().unwrap();
                trips.push(sent.elapsed());
                due += EVERY;
            }
            (socket, trips)
        });
    }
    let finished = clients.join_all().await;
    let usage = Usage::summary([idle, connected, server.usage()], connections.into(), seconds);
    let trips: Vec<Duration> = finished.iter().flat_map(|(_, trips)| trips.clone()).collect();
    json!({"connected": connections, "p50_ms": percentile(trips.clone(), 50), "p99_ms": percentile(trips, 99), "server": usage})
}
