//! Which secret a host hears, and under which key, when a player who came by a pinned link comes
//! again by a link with no pin.

use std::process::Command;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use brink_protocol::codec::Encoding::Binary;
use brink_protocol::{Fingerprint, Hello, Link, Request, Secret};
use brink_remote::{ProfileFolder, Remote};
use futures_util::{SinkExt, StreamExt};
use rcgen::{KeyPair, PublicKeyData};
use rustls::ServerConfig;
use rustls::pki_types::PrivatePkcs8KeyDer;
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::LazyConfigAcceptor;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::server::{self, Callback, ErrorResponse, Response};

const PATIENCE: Duration = Duration::from_secs(120);
/// Set in the second run of this program, whose only root is a file that the test writes.
const INSIDE: &str = "BRINK_TEST_FOLDER";

struct Key {
    pin: Fingerprint,
    pem: String,
    tls: Arc<ServerConfig>,
}

fn key() -> Arc<Key> {
    let signing_key = KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap();
    let names = rcgen::CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    let cert = names.self_signed(&signing_key).unwrap();
    #[allow(deprecated)]
    let provider = rustls::crypto::ring::default_provider();
    let private = PrivatePkcs8KeyDer::from(signing_key.serialize_der());
    let tls = ServerConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![cert.der().clone()], private.into());
    let pin = Fingerprint::of_public_key(&signing_key.subject_public_key_info());
    Arc::new(Key { pin, pem: cert.pem(), tls: tls.unwrap().into() })
}

#[derive(Clone)]
struct Host {
    vouched: Arc<Key>,
    own: Arc<Key>,
    claim: Option<Fingerprint>,
}

impl Callback for Host {
    fn on_request(
        self,
        _: &server::Request,
        mut answer: Response,
    ) -> Result<Response, ErrorResponse> {
        let headers = answer.headers_mut();
        headers.insert("sec-websocket-protocol", Binary.subprotocol().parse().unwrap());
        if let Some(claim) = self.claim {
            headers.insert("brink-key", claim.to_string().parse().unwrap());
        }
        Ok(answer)
    }
}

impl Host {
    /// Gives the key that the connection was made under, and the secret that came down it.
    async fn hear(self, tcp: TcpStream) -> Option<(Fingerprint, Secret)> {
        let hello = LazyConfigAcceptor::new(Default::default(), tcp).await.ok()?;
        let pinning = hello.client_hello().alpn()?.any(|name| name == Link::OWN_KEY_ALPN);
        let key = if pinning { self.own.clone() } else { self.vouched.clone() };
        let tls = hello.into_stream(key.tls.clone()).await.ok()?;
        let mut socket = tokio_tungstenite::accept_hdr_async(tls, self).await.ok()?;
        socket.next().await?.ok()?;
        socket.send(Message::binary(Binary.encode_greeting(&Hello::OURS.answer()))).await.ok()?;
        match Binary.decode_call(&socket.next().await?.ok()?.into_data()).ok()?.request {
            Request::SignIn { secret, .. } => Some((key.pin, secret)),
            _ => None,
        }
    }

    /// What the host hears first from a player who knows `known`, and that player's secret there.
    fn visited_by_one_who_knows(self, known: &Key) -> ((Fingerprint, Secret), Secret) {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let link: Link = format!("brink://{}", listener.local_addr().unwrap()).parse().unwrap();
        let (report, heard) = mpsc::channel();
        runtime.spawn(async move {
            while let Ok((tcp, _)) = listener.accept().await {
                let (host, report) = (self.clone(), report.clone());
                tokio::spawn(async move { host.hear(tcp).await.map(|it| report.send(it)) });
            }
        });

        let folder = tempfile::TempDir::new().unwrap();
        let mut profile = ProfileFolder::open(Some(folder.path().into())).unwrap();
        let earlier = Link { host: "old.example".into(), fingerprint: Some(known.pin), ..link };
        let secret = profile.login(&earlier).unwrap().secret;
        let mut login = profile.login(&link).unwrap();
        login.transport = Some(brink_remote::Transport::WebSocket);
        let _remote = Remote::connect(login, || ());
        (heard.recv_timeout(PATIENCE).unwrap(), secret)
    }
}

#[test]
fn a_keys_secret_goes_only_to_a_host_that_names_that_key_and_only_under_it() {
    let Some(roots) = std::env::var_os(INSIDE).and(std::env::var_os("SSL_CERT_FILE")) else {
        let folder = tempfile::TempDir::new().unwrap();
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.env(INSIDE, folder.path()).env("SSL_CERT_FILE", folder.path().join("roots.pem"));
        return assert!(again.env_remove("SSL_CERT_DIR").status().unwrap().success());
    };
    let (vouched, known, stranger) = (key(), key(), key());
    std::fs::write(roots, &vouched.pem).unwrap();
    let host = |own: &Arc<Key>, claim| Host { vouched: vouched.clone(), own: own.clone(), claim };

    let (heard, secret) = host(&known, Some(known.pin)).visited_by_one_who_knows(&known);
    assert_eq!(heard, (known.pin, secret));

    let names_anothers_key = host(&stranger, Some(known.pin));
    let has_a_key_of_its_own = host(&stranger, Some(stranger.pin));
    // As when someone on the path answers the pinned handshakes, and the real host names no key.
    let names_no_key = host(&known, None);
    for host in [names_anothers_key, has_a_key_of_its_own, names_no_key] {
        let ((under, heard), secret) = host.visited_by_one_who_knows(&known);
        assert_eq!(under, vouched.pin);
        assert_ne!(heard, secret);
    }
}
