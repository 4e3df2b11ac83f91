//! Getting a certificate by ACME, and moving to a real one without losing links or players.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use brink_protocol::Link;
use brink_server::{Config, Server};
use rustls::crypto::ring::kx_group::{SECP256R1, SECP384R1, X25519};
use serde_json::json;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::client::TlsStream;

use crate::authority::{Authority, Root, provider};
use crate::program::Program;
use crate::rig::{Client, TRANSPORTS, config, sign_in, soon};

/// Whose TLS hello to send.
#[derive(Clone, Copy)]
enum Caller {
    Browser,
    FirstRelease,
    Hinting(&'static [u8]),
}

/// A connection, if that caller gets a certificate for `host` that the root vouches for.
async fn vouched(
    server: &Server,
    root: &Root,
    host: &str,
    caller: Caller,
) -> Option<TlsStream<TcpStream>> {
    let (mut provider, mut roots) = (provider(), rustls::RootCertStore::empty());
    provider.kx_groups = vec![X25519, SECP256R1, SECP384R1];
    let mut protocols = vec![b"http/1.1".to_vec()];
    match caller {
        // For a WebSocket, a browser's hello differs in little else.
        Caller::Browser => provider.cipher_suites.swap(0, 1),
        Caller::FirstRelease => {}
        Caller::Hinting(hint) => protocols.push(hint.into()),
    }
    roots.add(root.0.der().clone()).unwrap();
    let tls = rustls::ClientConfig::builder_with_provider(provider.into());
    let tls = tls.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots);
    let mut tls = tls.with_no_client_auth();
    tls.alpn_protocols = protocols;
    let tcp = TcpStream::connect(server.address()).await.unwrap();
    let name = host.to_owned().try_into().unwrap();
    tokio_rustls::TlsConnector::from(Arc::new(tls)).connect(name, tcp).await.ok()
}

/// Runs a server on its own key, at which Ada takes her name, and gives its link.
async fn first_evening(config: &Config) -> Link {
    let server = Server::start(config.clone()).await.unwrap();
    let link = server.link();
    Client::dial(&link, TRANSPORTS[0]).await.ask(None, sign_in("a", "Ada", None)).await.unwrap();
    server.stop().await;
    link
}

async fn old_link_still_finds_ada(server: &Server, old: &Link) {
    assert_eq!(server.link().fingerprint, old.fingerprint);
    for transport in TRANSPORTS {
        let old = Link { port: server.address().port(), ..old.clone() };
        let mut client = Client::dial(&old, transport).await;
        client.ask(None, sign_in("stranger", "Ada", None)).await.unwrap_err();
        client.ask(None, sign_in("a", "Ada", None)).await.unwrap();
    }
}

fn with_files(mut config: Config, folder: &TempDir, root: &Root) -> Config {
    let (key, file) = (rcgen::KeyPair::generate().unwrap(), folder.path().join("real.pem"));
    fs::write(&file, root.certify("localhost", &key).pem() + &key.serialize_pem()).unwrap();
    (config.certificate, config.key) = (Some(file.clone()), Some(file));
    config.public_address = Some("localhost".into());
    config
}

#[tokio::test]
async fn a_bare_address_is_certified_under_the_short_lived_profile() {
    let (folder, authority) = (TempDir::new().unwrap(), Authority::start().await);
    let mut config = config(&folder);
    authority.adopt(&mut config, folder.path());
    for _ in ["the first start", "a restart, which orders nothing"] {
        let server = soon(Server::start(config.clone())).await.unwrap();
        assert_eq!(server.link().fingerprint, None);
        assert!(vouched(&server, &authority.root, "127.0.0.1", Caller::Browser).await.is_some());
        server.stop().await;
    }
    let ledger = authority.ledger.lock().unwrap();
    let identifiers = json!([{"type": "ip", "value": "127.0.0.1"}]);
    assert_eq!(ledger.orders, [json!({"identifiers": identifiers, "profile": "shortlived"})]);
    // An address among the request's names has the tag 0x87 (RFC 5280, section 4.2.1.6).
    assert!(ledger.request.windows(6).any(|bytes| bytes == [0x87, 4, 127, 0, 0, 1]));
}

#[tokio::test]
async fn a_refused_first_order_is_explained_and_waited_out_in_the_process() {
    let (folder, authority) = (TempDir::new().unwrap(), Authority::start().await);
    authority.ledger.lock().unwrap().busy_for = Some(5000);
    let mut config = config(&folder);
    authority.adopt(&mut config, folder.path());
    let settings = folder.path().join("brink.toml");
    fs::write(&settings, toml::to_string(&config).unwrap()).unwrap();
    let mut server = Program::serve(&settings);
    assert!(server.until_logged("again_in_seconds=5000", 1).await.contains("too many"));
    assert!(server.is_running());
    assert_eq!(authority.ledger.lock().unwrap().orders.len(), 1);
}

#[tokio::test]
async fn acme_certifies_the_pinned_key_and_games_go_on_while_it_refuses() {
    let (folder, authority) = (TempDir::new().unwrap(), Authority::start().await);
    let mut config = config(&folder);
    let old = first_evening(&config).await;
    authority.adopt(&mut config, folder.path());
    authority.ledger.lock().unwrap().busy_for = Some(5000);
    let server = soon(Server::start(config.clone())).await.unwrap();
    old_link_still_finds_ada(&server, &old).await;
    server.stop().await;

    authority.ledger.lock().unwrap().busy_for = None;
    let server = Server::start(config).await.unwrap();
    soon(async {
        while vouched(&server, &authority.root, "127.0.0.1", Caller::Browser).await.is_none() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    })
    .await;
    // One certificate serves for both, so no client has to say which it wants.
    for caller in [Caller::FirstRelease, Caller::Hinting(Link::OWN_KEY_ALPN)] {
        assert!(vouched(&server, &authority.root, "127.0.0.1", caller).await.is_some());
    }
    old_link_still_finds_ada(&server, &old).await;
}

#[tokio::test]
async fn with_files_each_caller_gets_the_key_that_it_can_check() {
    let (folder, root) = (crate::pages::built(), Root::new());
    let mut config = config(&folder);
    config.web = Some(folder.path().join("web"));
    let old = first_evening(&config).await;
    let server = Server::start(with_files(config, &folder, &root)).await.unwrap();
    for host in ["127.0.0.1", "localhost"] {
        old_link_still_finds_ada(&server, &Link { host: host.into(), ..old.clone() }).await;
    }
    for (caller, real) in [
        (Caller::Browser, true),
        (Caller::Hinting(Link::VOUCHED_ALPN), true),
        (Caller::Hinting(Link::OWN_KEY_ALPN), false),
        (Caller::FirstRelease, false),
    ] {
        assert_eq!(vouched(&server, &root, "localhost", caller).await.is_some(), real);
    }
    assert_eq!(server.web_url(), Some(format!("https://localhost:{}/", server.address().port())));

    // Whoever comes by the real certificate is told which key their identity may go by.
    let pin = old.fingerprint.unwrap();
    for (request, told) in [
        (crate::websocket::UPGRADE, format!("brink-key: {pin}\r\n")),
        ("GET / HTTP/1.0\r\n\r\n", format!("<meta name=\"brink-key\" content=\"{pin}\">")),
    ] {
        let mut stream = vouched(&server, &root, "localhost", Caller::Browser).await.unwrap();
        stream.write_all(request.as_bytes()).await.unwrap();
        let mut answer = Vec::new();
        while !String::from_utf8_lossy(&answer).contains(&told) {
            assert_ne!(soon(stream.read_buf(&mut answer)).await.unwrap(), 0);
        }
    }
}

#[tokio::test]
async fn a_server_that_moved_under_the_first_release_keeps_its_unpinned_links() {
    let (folder, root) = (TempDir::new().unwrap(), Root::new());
    let config = with_files(config(&folder), &folder, &root);
    let key = rcgen::KeyPair::generate().unwrap();
    let set_aside = Root::new().certify("localhost", &key).pem() + &key.serialize_pem();
    fs::create_dir(&config.data).unwrap();
    fs::write(config.data.join("server.pem"), set_aside).unwrap();
    let server = Server::start(config).await.unwrap();
    assert_eq!(server.link().fingerprint, None);
    assert!(vouched(&server, &root, "localhost", Caller::FirstRelease).await.is_some());
}
